//! Parallel analysis (Horn, 1965): the eigenvalues that variables without factors would have.

use crate::distribution::quantile;
use crate::matrix::kernels::{columns, columns_mut, dot, orthonormalize};
use crate::matrix::products::gram;
use crate::matrix::{Cholesky, eigenvalues};
use crate::random::Random;
use crate::{Matrix, Vector, correlation};
use columns::{Column, MISSING};
use protocol::{Correlation, Missing};
use rand::seq::SliceRandom;
use rand_distr::{ChiSquared, Distribution, StandardNormal};
use std::rc::Rc;

/// The correlations of random data.
pub struct Replicate {
    pub correlations: Matrix,
    /// Where drawing them gave it.
    root: Option<Cholesky>,
}

impl Replicate {
    /// Of `n` rows of independent normal variables, at a cost that does not grow with `n`.
    ///
    /// By Bartlett's decomposition, a Wishart matrix with ν = n − 1 degrees of freedom is AA′, where the lower triangle
    /// of A is standard normal and aᵢᵢ² is χ² with ν − i. With ν < p, only ν columns are not zero. Rows of unit length
    /// make it a correlation matrix.
    pub fn normal(variables: usize, n: usize, random: &mut Random) -> Self {
        let freedom = n.saturating_sub(1).max(1);
        let mut root = Matrix::zeros(variables, variables);
        for (j, column) in columns_mut(&mut root).enumerate().take(freedom) {
            column[j] = ChiSquared::new((freedom - j) as f64).map_or(1.0, |chi| chi.sample(random).sqrt());
            column[j + 1..].fill_with(|| StandardNormal.sample(random));
        }
        let mut upper = root.transpose();
        for (j, column) in columns_mut(&mut upper).enumerate() {
            orthonormalize(&mut column[..=j], &[]);
        }
        Self { correlations: gram(&upper), root: Some(Cholesky { upper }) }
    }

    /// Of the columns, each shuffled by itself. `None` where that leaves some pair without a correlation.
    pub fn permuted(columns: &[Rc<Column>], kind: Correlation, random: &mut Random) -> Option<Self> {
        let columns: Vec<Column> = columns.iter().map(|column| permuted(column, random)).collect();
        Some(Self { correlations: correlation::estimate(&columns, kind, Missing::Pairwise).ok()?.matrix, root: None })
    }

    /// `None` unless the correlations are positive definite.
    pub fn reduced_eigenvalues(self) -> Option<Vec<f64>> {
        let root = self.root.or_else(|| Cholesky::of(&self.correlations)).filter(|root| root.least_pivot() > 0.0)?;
        // The diagonal of R⁻¹ holds the squared lengths of the columns of A⁻¹.
        let inverse_root = root.inverse_root();
        let communalities = columns(&inverse_root).map(|column| 1.0 - 1.0 / dot(column, column));
        Some(reduced_eigenvalues(self.correlations, &communalities.collect::<Vec<_>>().into()))
    }
}

/// The column with its answers shuffled. Gaps stay in place, so that every pair keeps its number of rows.
fn permuted(column: &Column, random: &mut Random) -> Column {
    fn shuffled<T: Copy>(cells: &[T], present: impl Fn(&T) -> bool, random: &mut Random) -> Vec<T> {
        let mut answers: Vec<T> = cells.iter().copied().filter(&present).collect();
        answers.shuffle(random);
        if answers.len() == cells.len() {
            return answers;
        }
        cells.iter().map(|cell| if present(cell) { answers.pop().unwrap_or(*cell) } else { *cell }).collect()
    }
    match column {
        Column::Coded { codes, levels } => {
            Column::Coded { codes: shuffled(codes, |&code| code != MISSING, random), levels: levels.clone() }
        }
        Column::Real(values) => Column::Real(shuffled(values, |value| !value.is_nan(), random)),
    }
}

/// The eigenvalues with each variable's squared multiple correlation on the diagonal.
pub fn reduced_eigenvalues(mut correlations: Matrix, communalities: &Vector) -> Vec<f64> {
    correlations.set_diagonal(communalities);
    eigenvalues(&correlations)
}

/// Each eigenvalue's distribution over the replicates.
pub struct Reference {
    /// The 95th percentiles.
    pub percentiles: Vec<f64>,
    /// Their Monte Carlo standard errors.
    errors: Vec<f64>,
}

impl Reference {
    /// `replicates` has each random data set's eigenvalues.
    pub fn of(replicates: &[Vec<f64>]) -> Self {
        let of_rank = |rank: usize| {
            let mut values: Vec<f64> = replicates.iter().map(|eigenvalues| eigenvalues[rank]).collect();
            values.sort_unstable_by(f64::total_cmp);
            // A normal sample's 95th percentile has the error 2.11σ/√m, and its 5th lies 3.29σ below.
            let (low, high) = (quantile(&values, 0.05), quantile(&values, 0.95));
            (high, 2.11 * (high - low) / 3.29 / (values.len() as f64).sqrt())
        };
        let (percentiles, errors) = (0..replicates.first().map_or(0, Vec::len)).map(of_rank).unzip();
        Self { percentiles, errors }
    }

    /// Whether other random data could well give another answer.
    pub fn is_borderline(&self, observed: &[f64]) -> bool {
        let deciding = factors(observed, &self.percentiles) + 1;
        let mut ranks = itertools::izip!(observed, &self.percentiles, &self.errors).take(deciding);
        ranks.any(|(observed, percentile, error)| (observed - percentile).abs() < 4.0 * error)
    }
}

/// How many eigenvalues beat their reference before the first that does not.
pub fn factors(observed: &[f64], reference: &[f64]) -> usize {
    // The margin keeps rounding from deciding between eigenvalues that are equal, as the zeros of singular matrices are.
    observed.iter().zip(reference).take_while(|&(observed, reference)| *observed > reference + 1e-9).count()
}
