//! tr(A⁻¹B) of the saturated model of rows with gaps, for the Hessian A and the scores' cross-products B.
//!
//! At the maximum the trace is the same in any parameters, so it is taken in the natural ones. With z a row's
//! standardised deviations and then a 1, their statistics are the products zᵢzⱼ, halved where i = j. A score is their
//! expectation given what the row has, less that given nothing. A is their covariance given nothing, less that given
//! what each row has (Louis, 1982).

use super::Normal;
use super::normal::{BLOCK, deviations};
use crate::correlation::pair_count;
use crate::gaps::Pattern;
use crate::matrix::kernels::{add_scaled, columns, columns_mut};
use crate::matrix::products::{cross, gram_of_blocks};
use crate::matrix::{Inverse, scale_both, scale_rows};
use crate::{Matrix, Vector};
use itertools::Itertools;

/// What is known of z in the rows of one pattern.
struct Known {
    missing: Vec<usize>,
    /// The covariances of the `missing` values.
    covariance: Matrix,
    /// A column with the expectation of z for each row.
    means: Matrix,
}

impl Normal {
    /// `None` unless the data determine the saturated model.
    pub(super) fn saturated_trace(&self) -> Option<f64> {
        let (variables, units) = (self.means.len(), self.covariance.map_diagonal(|variance| variance.sqrt().recip()));
        let correlations = scale_both(&self.covariance, &units);
        let precision = Inverse::of(&correlations)?.matrix;
        let patterns = self.rows.patterns.iter().map(|pattern| self.known(pattern, &units, &precision));
        let patterns: Vec<Known> = patterns.collect::<Option<_>>()?;
        let means = Matrix::from_fn(variables + 1, 1, |variable, _| f64::from(variable == variables));
        let nothing = [Known { missing: (0..variables).collect(), covariance: correlations, means }];

        let count = place(variables, variables);
        let mut hessian = Matrix::zeros(count, count);
        add_covariances(&mut hessian, self.n as f64, &nothing);
        add_covariances(&mut hessian, -1.0, &patterns);

        let centre = nothing[0].statistics().next()?;
        let rows = patterns.iter().flat_map(Known::statistics).chunks(BLOCK);
        let blocks = rows.into_iter().map(|rows| rows.map(|row| row - &centre).collect_vec());
        let products = gram_of_blocks(count, blocks.map(|scores| Matrix::from_columns(&scores).transpose()));
        Some(Inverse::of(&hessian)?.matrix.dot(&products))
    }

    fn known(&self, Pattern { missing, rows, .. }: &Pattern, units: &Vector, precision: &Matrix) -> Option<Known> {
        let mut means = scale_rows(&deviations(&self.columns, rows, &self.means), units);
        let beside = precision.select_columns(missing);
        let covariance = Inverse::of(&beside.select_rows(missing))?.matrix;
        let filled = -cross(&covariance, &cross(&beside, &means));
        missing.iter().zip(filled.row_iter()).for_each(|(&gap, values)| means.set_row(gap, &values));
        Some(Known { missing: missing.clone(), covariance, means: means.insert_row(units.len(), 1.0) })
    }
}

impl Known {
    /// Each row's expected statistics.
    fn statistics(&self) -> impl Iterator<Item = Vector> {
        let last = self.means.nrows() - 1;
        columns(&self.means).map(move |z| {
            let products = (0..=last).flat_map(|j| (0..=j).map(move |i| z[i] * z[j] * if i == j { 0.5 } else { 1.0 }));
            let mut statistics = Vector::from_iterator(place(last, last), products.take(place(last, last)));
            self.visit_covariances(|i, j, covariance| statistics[place(i, j)] += covariance / 2.0);
            statistics
        })
    }

    fn visit_covariances(&self, mut visit: impl FnMut(usize, usize, f64)) {
        for (&j, column) in self.missing.iter().zip(columns(&self.covariance)) {
            self.missing.iter().zip(column).for_each(|(&i, &covariance)| visit(i, j, covariance));
        }
    }
}

/// The place of zᵢzⱼ. That of the constant's square, which is no statistic, is their number.
fn place(i: usize, j: usize) -> usize {
    pair_count(i.max(j) + 1) + i.min(j)
}

/// Adds each row's covariances of the statistics. For normal values with means μ and covariances C, that of zᵢzⱼ and
/// zₖzₗ is the sum of Cᵢₖ(μⱼμₗ + Cⱼₗ/2) over both orders of each pair (Isserlis, 1918).
fn add_covariances(sums: &mut Matrix, weight: f64, patterns: &[Known]) {
    let size = patterns.first().map_or(0, |pattern| pattern.means.nrows());
    let mut missing_both = vec![Vec::new(); place(0, size)];
    for pattern in patterns {
        pattern.visit_covariances(|i, k, covariance| {
            missing_both[place(i, k)].extend((i <= k).then_some((pattern, covariance)))
        });
    }
    for (i, k) in (0..size).flat_map(|k| (0..=k).map(move |i| (i, k))) {
        let mut products = Matrix::zeros(size, size);
        for &(pattern, covariance) in &missing_both[place(i, k)] {
            let rows = pattern.means.ncols() as f64;
            add_products(&mut products, covariance, &pattern.means);
            pattern.visit_covariances(|j, l, other| products[(j, l)] += covariance * rows * other / 2.0);
        }
        for (j, l) in (0..size).cartesian_product(0..size).filter(|_| k + 1 < size) {
            sums[(place(i, j), place(k, l))] += weight * products[(j, l)];
            if i < k {
                sums[(place(k, l), place(i, j))] += weight * products[(j, l)];
            }
        }
    }
}

/// `sums` += `weight`·ZZ′.
fn add_products(sums: &mut Matrix, weight: f64, z: &Matrix) {
    for z in columns(z) {
        columns_mut(sums).zip(z).for_each(|(sums, value)| add_scaled(sums, weight * value, z));
    }
}
