//! The normal likelihood of one group, over rows that may have gaps. Complete data are the case of one pattern.

use super::implied::{Direction, Implied};
use super::model::Place;
use crate::correlation::{borrowed, fiml};
use crate::gaps::{Gappy, Pattern};
use crate::matrix::kernels::{add_scaled, columns, columns_mut, dot};
use crate::matrix::products::{cross, gram_of_blocks, symmetric_cross, times_sparse};
use crate::matrix::{Inverse, part, scale_both};
use crate::{Matrix, Vector};
use columns::Column;
use itertools::Itertools;
use std::rc::Rc;

/// Rows are turned into a matrix this many at a time.
pub(super) const BLOCK: usize = 256;
/// The information is summed over this many patterns at a time.
const PATTERNS_AT_ONCE: usize = 32;

pub struct Normal {
    pub(super) n: usize,
    /// The estimates of the saturated model, with n as the divisor.
    pub(super) means: Vector,
    pub(super) covariance: Matrix,
    /// Minus the saturated model's log likelihood.
    pub(super) least_deviance: f64,
    pub(super) rows: Gappy,
    /// See [`Gappy::constant`].
    constant: f64,
    /// Empty for a given matrix.
    pub(super) columns: Vec<Rc<Column>>,
}

/// Minus the log likelihood, which changes by ½·tr(`by_covariance`·dΣ) + `by_mean`′dμ.
struct Deviance {
    value: f64,
    by_covariance: Matrix,
    by_mean: Vector,
}

impl Normal {
    /// From complete data. `covariance` has n − 1 as its divisor. `None` if it is singular.
    pub fn complete(n: usize, means: Vector, covariance: &Matrix, columns: Vec<Rc<Column>>) -> Option<Self> {
        let covariance = covariance * ((n as f64 - 1.0) / n as f64);
        let rows = Gappy::complete(n, columns.first().map_or(0, |column| column.len()), &means, &covariance);
        Self::new(rows, means, covariance, columns)
    }

    /// From rows with gaps. `None` if the saturated model is singular or does not converge.
    pub fn with_gaps(columns: Vec<Rc<Column>>) -> Option<Self> {
        let rows = Gappy::of(&borrowed(&columns));
        let fiml::Moments { means, covariances, converged } = fiml::moments(&rows);
        Self::new(rows, means, covariances, columns).filter(|_| converged)
    }

    fn new(rows: Gappy, means: Vector, covariance: Matrix, columns: Vec<Rc<Column>>) -> Option<Self> {
        let normal =
            Self { n: rows.n, constant: rows.constant(), rows, means, covariance, least_deviance: 0.0, columns };
        Some(Self { least_deviance: normal.deviance(&normal.means, &normal.covariance)?.value, ..normal })
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.rows.patterns.iter().any(|pattern| !pattern.missing.is_empty())
    }

    /// A model without means fits them perfectly.
    fn fitted_means(&self, implied: &Implied) -> Vector {
        if implied.has_means { implied.observed_means() } else { self.means.clone() }
    }

    /// By Fisher's identity, the slope is that of complete rows with the expected products T: nK − KTK.
    fn deviance(&self, means: &Vector, covariance: &Matrix) -> Option<Deviance> {
        let (size, moments) = (means.len(), self.rows.second_moments(means, covariance));
        // Rounding can let a singular matrix through its factorisation.
        let precision =
            Inverse::of(&moments).filter(|inverse| inverse.matrix.diagonal().dot(&moments.diagonal()) < 1e13)?;
        let expected = self.rows.expected(&moments, &precision)?;
        let residuals = &moments * self.n as f64 - expected.products;
        let slopes = symmetric_cross(&cross(&residuals, &precision.matrix), (&precision.matrix).into());
        let units = self.rows.sds().map(f64::recip);
        Some(Deviance {
            value: 0.5 * (expected.misfit + self.constant),
            by_covariance: scale_both(&part(&slopes, 0..size, 0..size), &units),
            by_mean: (slopes.rows(0, size) * moments.column(size)).component_mul(&units),
        })
    }

    pub(super) fn loss(&self, implied: &Implied, places: &[Place]) -> Option<(f64, Vec<f64>)> {
        let deviance = self.deviance(&self.fitted_means(implied), &implied.observed_covariance())?;
        let basis = implied.basis();
        let (pulled, by_shift) = (times_sparse(&deviance.by_covariance, &basis), basis.tr_mul(&deviance.by_mean));
        let [basis, pulled] = [&basis, &pulled].map(|matrix| columns(matrix).collect_vec());
        let slope = |Direction { u, v, weight, shift }| weight * dot(basis[u], pulled[v]) + shift * by_shift[u];
        Some((
            deviance.value - self.least_deviance,
            places.iter().map(|&place| slope(implied.direction(place))).collect(),
        ))
    }

    /// n·(½·tr(Σ⁻¹dΣᵢΣ⁻¹dΣⱼ) + dμᵢ′Σ⁻¹dμⱼ), summed over the patterns if `exact`.
    pub(super) fn information(
        &self,
        implied: &Implied,
        rows: &[Place],
        columns: &[Place],
        exact: bool,
    ) -> Option<Matrix> {
        let whole = inner_products(implied)?;
        let directions = |places: &[Place]| places.iter().map(|&place| implied.direction(place)).collect_vec();
        let (rows, columns) = (directions(rows), directions(columns));
        let patterns = self.rows.patterns.iter().map(|pattern| (pattern.count, &pattern.missing[..]));
        let patterns = if exact { patterns.collect() } else { vec![(self.n as f64, &[][..])] };
        let mut total = Matrix::zeros(rows.len(), columns.len());
        for patterns in patterns.chunks(PATTERNS_AT_ONCE) {
            // Each inner product has its values in these patterns side by side, so that the sum over them is quick.
            let (depth, roots) = (patterns.len(), patterns.iter().map(|(count, _)| count.sqrt()).collect_vec());
            let mut stacked = vec![0.0; whole.len() * depth];
            for (layer, ((_, missing), root)) in patterns.iter().zip(&roots).enumerate() {
                let own = without(&whole, missing);
                stacked.chunks_exact_mut(depth).zip(own.as_slice()).for_each(|(cells, own)| cells[layer] = root * own);
            }
            let inner = |a: usize, b: usize| &stacked[(b * whole.nrows() + a) * depth..][..depth];
            for (b, cells) in columns.iter().zip(columns_mut(&mut total)) {
                for (a, cell) in rows.iter().zip(cells) {
                    if a.weight * b.weight != 0.0 {
                        let crossed = dot(inner(a.u, b.u), inner(a.v, b.v)) + dot(inner(a.u, b.v), inner(a.v, b.u));
                        *cell += a.weight * b.weight * crossed;
                    }
                    if a.shift * b.shift != 0.0 {
                        *cell += a.shift * b.shift * dot(inner(a.u, b.u), &roots);
                    }
                }
            }
        }
        Some(total)
    }

    /// The sum over the rows of the outer product of each row's own gradient.
    pub(super) fn score_products(&self, implied: &Implied, places: &[Place]) -> Option<Matrix> {
        let (whole, means) = (inner_products(implied)?, &self.fitted_means(implied));
        let directions = &places.iter().map(|&place| implied.direction(place)).collect_vec();
        let scores = self.rows.patterns.iter().flat_map(|Pattern { missing, rows, .. }| {
            let inner = without(&whole, missing);
            rows.iter().map(move |&row| {
                let deviations = deviations(&self.columns, &[row], means);
                let along =
                    columns(&inner).map(|column| dot(&column[..means.len()], deviations.as_slice())).collect_vec();
                let score = |&Direction { u, v, weight, shift }: &Direction| {
                    weight * (along[u] * along[v] - inner[(u, v)]) + shift * along[u]
                };
                directions.iter().map(score).collect_vec()
            })
        });
        let blocks = scores.chunks(BLOCK);
        let blocks = blocks.into_iter().map(Itertools::collect_vec);
        Some(gram_of_blocks(
            places.len(),
            blocks.map(|rows| Matrix::from_fn(rows.len(), places.len(), |i, j| rows[i][j])),
        ))
    }

    /// Mardia's kurtosis: the mean fourth power of the rows' Mahalanobis distances.
    pub(super) fn kurtosis(&self) -> Option<f64> {
        let precision = Inverse::of(&self.covariance)?.matrix;
        let blocks = self.rows.patterns.iter().flat_map(|pattern| pattern.rows.chunks(BLOCK));
        let blocks = blocks.map(|rows| deviations(&self.columns, rows, &self.means));
        let fourth_powers =
            blocks.map(|block| cross(&precision, &block).component_mul(&block).row_sum().norm_squared());
        Some(fourth_powers.sum::<f64>() / self.n as f64)
    }

    /// Browne's (1974) χ² with normal-theory weights, and Jöreskog and Sörbom's (1981) GFI.
    pub(super) fn weighted_residuals(&self, implied: &Implied) -> Option<(f64, f64)> {
        let precision = Inverse::of(&implied.observed_covariance())?.matrix;
        let (ratio, gap) = (cross(&precision, &self.covariance), &self.means - self.fitted_means(implied));
        let excess = &ratio - Matrix::identity(gap.len(), gap.len());
        let squared = excess.tr_dot(&excess);
        Some((self.n as f64 * (0.5 * squared + gap.dot(&(precision * &gap))), 1.0 - squared / ratio.tr_dot(&ratio)))
    }

    pub(super) fn reproduced(&self, implied: &Implied) -> Option<Self> {
        let covariance = implied.observed_covariance() * (self.n as f64 / (self.n as f64 - 1.0));
        Self::complete(self.n, self.fitted_means(implied), &covariance, Vec::new())
    }
}

/// B′Σ⁻¹B, for the columns B of [`Implied::basis`]. Its first rows and columns are Σ⁻¹ itself.
fn inner_products(implied: &Implied) -> Option<Matrix> {
    let (inverse, basis) = (Inverse::of(&implied.observed_covariance())?, implied.basis());
    Some(times_sparse(&times_sparse(&inverse.matrix, &basis).transpose(), &basis))
}

/// The same on the variables that are present. Sweeping each missing one out costs p² and not p³.
fn without(inner_products: &Matrix, missing: &[usize]) -> Matrix {
    let mut own = inner_products.clone();
    for &variable in missing {
        let swept = own.column(variable).into_owned();
        for (column, weight) in columns_mut(&mut own).zip(&swept) {
            add_scaled(column, -weight / swept[variable], swept.as_slice());
        }
    }
    own
}

/// A column for each of `rows`, with 0 for a gap.
pub(super) fn deviations(columns: &[Rc<Column>], rows: &[u32], means: &Vector) -> Matrix {
    Matrix::from_fn(columns.len(), rows.len(), |variable, i| {
        let deviation = columns[variable].value(rows[i] as usize) - means[variable];
        if deviation.is_nan() { 0.0 } else { deviation }
    })
}
