//! The scaled-and-shifted test (Asparouhov and Muthén, 2010), which Mplus and lavaan call WLSMV.
//!
//! With Z the standardised influences, M = Z′Z, and H the projection on the model's Jacobian, the test needs the
//! traces of (I − H)M and of its square. M, which has a row for each pair, is never held whole.

use super::Influences;
use crate::Matrix;
use crate::fit::{incremental, test_with_rmsea};
use crate::matrix::Inverse;
use crate::matrix::kernels::add_scaled;
use crate::matrix::products::{Columns, add_cross, cross, gram, gram_of_blocks};
use protocol::FitIndices;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Z is made this many rows, or pairs, at a time.
const AT_ONCE: usize = 500;
/// M is squared in panels of this many columns.
const PANEL: usize = 256;
/// Lets the Jacobian have directions that change nothing, as rotations do.
const RIDGE: f64 = 1e-9;

/// The derivatives of the correlations, each divided by its standard error, by the model's parameters.
#[derive(Serialize, Deserialize)]
pub struct Jacobian {
    pub parameters: usize,
    /// For each correlation, the derivatives that are not zero, each with its parameter. Repeats add up.
    pub rows: Vec<Vec<(usize, f64)>>,
}

impl Jacobian {
    /// `matrix` × Δ.
    pub(crate) fn after(&self, matrix: &Matrix) -> Matrix {
        let height = matrix.nrows();
        let mut product = Matrix::zeros(height, self.parameters);
        for (column, row) in matrix.as_slice().chunks(height.max(1)).zip(&self.rows) {
            for &(parameter, slope) in row {
                add_scaled(&mut product.as_mut_slice()[parameter * height..][..height], slope, column);
            }
        }
        product
    }

    /// Δ′ × `other`.
    pub(crate) fn cross(&self, other: &Self) -> Matrix {
        let mut product = Matrix::zeros(self.parameters, other.parameters);
        for (own, others) in self.rows.iter().zip(&other.rows) {
            others.iter().for_each(|b| own.iter().for_each(|a| product[(a.0, b.0)] += a.1 * b.1));
        }
        product
    }

    fn inverse_information(&self) -> Option<Matrix> {
        let mut information = self.cross(self);
        information.set_diagonal(&information.diagonal().add_scalar(RIDGE * information.diagonal().mean()));
        Some(Inverse::of(&information)?.matrix)
    }
}

/// tr(UΓ) and tr(UΓUΓ): the statistic's mean, and half its variance, where the model holds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Traces {
    pub first: f64,
    pub second: f64,
}

impl Traces {
    pub fn panels(pairs: usize, rows: usize) -> usize {
        pairs.min(rows).div_ceil(PANEL)
    }

    /// Those of a model, from the baseline's and what [`Influences::absorbed`] gives.
    pub fn less(self, absorbed: Self) -> Self {
        Self { first: self.first - absorbed.first, second: self.second - absorbed.second }
    }

    fn adjusted(self, statistic: f64, df: f64) -> f64 {
        ((df / self.second).sqrt() * (statistic - self.first) + df).max(0.0)
    }
}

fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(AT_ONCE).map(move |start| start..count.min(start + AT_ONCE))
}

impl Influences<'_> {
    /// M itself, for a model that needs more than its traces, with any `thresholds` after the pairs.
    pub(crate) fn dependence(&self, thresholds: usize) -> Matrix {
        let size = self.pair_count() + thresholds;
        let block = |rows: Range<usize>| {
            let mut block = self.block(rows.clone(), 0..self.pair_count()).resize_horizontally(size, 0.0);
            if thresholds > 0 {
                block.columns_range_mut(self.pair_count()..).copy_from(&self.threshold_block(rows));
            }
            block
        };
        gram_of_blocks(size, runs(self.rows).map(block))
    }

    /// One panel's part of the traces for the model of no correlations, tr M and tr M². ZZ′ has the same traces as
    /// Z′Z, so the smaller of them is taken.
    pub fn baseline_part(&self, panel: usize) -> Traces {
        let (pairs, rows) = (self.pair_count(), self.rows);
        // Long and short panels alternate, so that equal runs of them are equal work.
        let panel = if panel.is_multiple_of(2) { panel / 2 } else { Traces::panels(pairs, rows) - 1 - panel / 2 };
        let later = panel * PANEL..pairs.min(rows);
        let own = PANEL.min(later.len());
        let mut products = Matrix::zeros(own, later.len());
        for run in runs(pairs.max(rows)) {
            let block =
                if pairs <= rows { self.block(run, later.clone()) } else { self.block(later.clone(), run).transpose() };
            add_cross(Columns::of(&block, 0..own), (&block).into(), &mut products);
        }
        let square = products.columns(0, own);
        Traces { first: square.trace(), second: 2.0 * products.norm_squared() - square.norm_squared() }
    }

    /// What fitting a model takes from the baseline's traces: tr HM, and 2·tr HM² − tr (HM)².
    pub fn absorbed(&self, jacobian: &Jacobian) -> Option<Traces> {
        let mut moved = Matrix::zeros(jacobian.parameters, self.pair_count());
        for rows in runs(self.rows) {
            let block = self.block(rows, 0..self.pair_count());
            add_cross((&jacobian.after(&block)).into(), (&block).into(), &mut moved);
        }
        let inverse = jacobian.inverse_information()?;
        let projected = cross(&inverse, &jacobian.after(&moved));
        Some(Traces {
            first: projected.trace(),
            second: 2.0 * inverse.dot(&gram(&moved.transpose())) - projected.tr_dot(&projected),
        })
    }
}

/// χ², RMSEA, CFI and TLI. The model and its baseline each give their discrepancy, traces and degrees of freedom.
pub fn robust_indices(model: (f64, Traces, f64), baseline: (f64, Traces, f64), rows: usize) -> FitIndices {
    let n = rows as f64;
    let [(chi_square, df), (baseline, baseline_df)] =
        [model, baseline].map(|(discrepancy, traces, df)| (traces.adjusted(discrepancy * (n - 1.0) / n, df), df));
    if df <= 0.0 || model.1.second <= 0.0 {
        return FitIndices::default();
    }
    let (cfi, tli) = incremental(chi_square, df, baseline, baseline_df);
    FitIndices { cfi, tli, ..test_with_rmsea(chi_square, df, n) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{normal_matrix, stream};
    use columns::Column;

    #[test]
    fn the_panels_sum_to_the_whole_matrixs_traces_with_more_rows_than_pairs_or_fewer() {
        for rows in [270, 300] {
            let values = normal_matrix(rows, 24, &mut stream(1, rows)).map(|z| z.round().clamp(-1.0, 1.0));
            let columns: Vec<Column> =
                values.as_slice().chunks(rows).map(|own| Column::from_values(own.into())).collect();
            let influences = Influences::of(&columns, &Matrix::repeat(24, 24, 0.1)).unwrap();
            let parts = (0..Traces::panels(276, rows)).map(|panel| influences.baseline_part(panel));
            let (first, second) = parts.fold((0.0, 0.0), |sums, part| (sums.0 + part.first, sums.1 + part.second));
            let z = influences.block(0..rows, 0..276);
            assert!((first - 276.0).abs() < 1e-9 && (second - z.tr_mul(&z).norm_squared()).abs() < 1e-8);
        }
    }
}
