//! The matrix that every analysis starts from: estimated, examined, and smoothed if need be.

mod estimated;
mod pairs;
mod slabs;
mod trouble;

pub(crate) use estimated::{Estimated, Fiml, GivenMoments};
pub(crate) use pairs::Pairs;
pub(crate) use slabs::{SolveTally, SumSlab, TallySlab};

use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use columns::Column;
use protocol::{Basis, Correlation, Missing, Problem, Sample, Warning, WarningCode};
use serde::{Deserialize, Serialize};
use stats::correlation::{self, Smoothed};
use stats::factorability::Adequacy;
use stats::matrix::{Inverse, eigenvalues};
use stats::{Matrix, dependence};
use std::rc::Rc;

/// An eigenvalue above this is zero or positive, but for rounding.
const ROUNDING: f64 = -1e-8;

#[derive(Default)]
pub(crate) struct Matrices {
    known: pairs::Known,
    estimated: Memo<Sample, Estimated, 4>,
    analysed: Memo<Sample, Analysed, 6>,
}

pub(crate) struct Analysed {
    pub names: Vec<String>,
    /// The rows that were analysed, so after any listwise deletion. Empty for a given matrix.
    pub columns: Vec<Rc<Column>>,
    /// Smoothed where it was indefinite.
    pub matrix: Matrix,
    pub smoothed: bool,
    /// `None` for a singular matrix. It is present whenever [`Self::require_independent`] passes.
    pub inverse: Option<Inverse>,
    /// Largest first.
    pub eigenvalues: Vec<f64>,
    pub n: Option<usize>,
    pub basis: Basis,
    /// Of each variable's own values in `columns`.
    pub means: Option<Vec<f64>>,
    /// With n − 1 as the divisor.
    pub sds: Option<Vec<f64>>,
    /// Whether the χ² of normal theory applies: the correlations are Pearson's, and were not smoothed.
    pub normal_theory: bool,
    /// `None`, as each of `msa` is, for a singular or smoothed matrix.
    pub kmo: Option<f64>,
    pub msa: Vec<Option<f64>>,
    pub warnings: Vec<Warning>,
    dependence: Option<Problem>,
}

impl Analysed {
    /// Refuses variables that depend on each other exactly, as they must when there are too few rows.
    pub fn require_independent(&self) -> Result<(), Problem> {
        self.dependence.clone().map_or(Ok(()), Err)
    }
}

impl Context<'_> {
    /// Unset options mean Pearson correlations and pairwise deletion, so callers apply their presets first.
    pub async fn analysed(self, sample: &Sample) -> Result<Rc<Analysed>, Problem> {
        self.session.matrices.analysed.get(with_defaults(sample), Box::pin(self.analyse(sample))).await
    }

    async fn analyse(self, sample: &Sample) -> Result<Analysed, Problem> {
        let estimated = self.estimated(sample).await?;
        let Estimated { names, columns, basis, .. } = &*estimated;
        let size = names.len();
        let rows = columns.first().map(|column| column.len()).or(estimated.n);
        let too_few_rows = rows.filter(|&rows| rows <= size);
        let pearson = basis.correlation == Correlation::Pearson;
        let given = estimated.given.as_ref();
        let complete_rows = correlation::complete_rows(columns);
        let complete = given.map_or(complete_rows.is_none(), |given| !given.has_gaps);
        let (means, sds) = match given {
            Some(given) => (given.means.clone(), given.sds.clone()),
            None => {
                let (means, sds) = self.by_column(columns, correlation::mean_and_sd).await.into_iter().unzip();
                (Some(means), Some(sds))
            }
        };

        let mut examine = Examine { matrix: estimated.matrix.clone(), columns: Vec::new(), complete, too_few_rows };
        let mut nanoseconds = 0.4 * (size as f64).powi(3);
        if too_few_rows.is_none()
            && !(pearson && complete)
            && !self.rules_out_dependence(columns, complete_rows, sds.as_deref().unwrap_or_default()).await?
        {
            examine.columns.clone_from(columns);
            nanoseconds += correlation::cost(columns, Correlation::Pearson, Missing::Listwise);
        }
        let found = self.run("Examining the correlations", nanoseconds, examine).await?;

        let mut warnings = estimated.warnings.clone();
        let dependence = if let Some(rows) = too_few_rows {
            Some((WarningCode::FewRows, trouble::fewer_rows_than_variables(rows, size)))
        } else {
            warnings.extend(estimated.n.filter(|&n| n <= size).map(|n| trouble::few_shared_rows(n, size)));
            let in_matrix = (!found.dependent.is_empty()).then(|| trouble::dependent(&found.dependent, names));
            let known = given.and_then(|given| given.dependence.clone());
            known.or(in_matrix).map(|problem| (WarningCode::Dependent, problem))
        };
        if let Some((code, problem)) = &dependence {
            warnings.push(Warning::new(*code, &problem.message).about(problem.variables.clone()));
        }
        warnings.extend(found.smoothed.map(|smoothed| trouble::smoothed(smoothed, names)));

        let smoothed = found.smoothed.is_some();
        let trusted = found.inverse.as_ref().filter(|_| !smoothed && dependence.is_none());
        let adequacy = trusted.map(|inverse| Adequacy::of(&found.matrix, inverse));
        Ok(Analysed {
            names: names.clone(),
            columns: columns.clone(),
            matrix: found.matrix,
            smoothed,
            inverse: found.inverse,
            eigenvalues: found.eigenvalues,
            n: estimated.n,
            basis: basis.clone(),
            means,
            sds,
            normal_theory: pearson && !smoothed,
            kmo: adequacy.as_ref().and_then(|adequacy| adequacy.kmo),
            msa: adequacy.map_or(vec![None; size], |adequacy| adequacy.msa),
            warnings,
            dependence: dependence.map(|(_, problem)| problem),
        })
    }

    /// Usually a few of the complete rows suffice, which saves correlating them all.
    async fn rules_out_dependence(
        self,
        columns: &[Rc<Column>],
        complete: Option<Vec<u32>>,
        sds: &[f64],
    ) -> Result<bool, Problem> {
        let (all, enough) = (columns.first().map_or(0, |column| column.len()), 2 * columns.len() + 500);
        let complete = complete.unwrap_or_else(|| (0..all as u32).collect());
        if complete.len() < 2 * enough {
            return Ok(false);
        }
        let few: Vec<u32> = complete.iter().copied().step_by(complete.len() / enough).collect();
        let rows: Vec<Column> = columns.iter().map(|column| column.take(&few)).collect();
        let cost = correlation::cost(&rows, Correlation::Pearson, Missing::Pairwise);
        let spreads = sds.iter().map(|sd| sd * (all as f64).sqrt()).collect();
        self.run("Examining the correlations", cost, RuleOut { rows, spreads }).await
    }
}

/// So that a default and the same choice spelled out share a place in the caches.
fn with_defaults(sample: &Sample) -> Sample {
    Sample {
        correlation: Some(sample.correlation.unwrap_or_default()),
        missing: Some(sample.missing.unwrap_or_default()),
        ..sample.clone()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RuleOut {
    rows: Vec<Column>,
    spreads: Vec<f64>,
}

impl Job for RuleOut {
    type Output = bool;

    fn run(self) -> bool {
        dependence::is_ruled_out(&self.rows, &self.spreads)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Examine {
    matrix: Matrix,
    /// Given where the matrix itself would not show a copy or a total.
    columns: Vec<Rc<Column>>,
    /// Whether every correlation is from the same rows.
    complete: bool,
    too_few_rows: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Examined {
    matrix: Matrix,
    smoothed: Option<Smoothed>,
    inverse: Option<Inverse>,
    eigenvalues: Vec<f64>,
    dependent: Vec<Vec<usize>>,
}

impl Job for Examine {
    type Output = Examined;

    fn run(self) -> Examined {
        let Self { mut matrix, columns, complete, too_few_rows } = self;
        let mut values = eigenvalues(&matrix);
        let smallest = values[values.len() - 1];
        let definite = smallest > -ROUNDING;
        let mut dependent = if columns.is_empty() { Vec::new() } else { dependence::in_columns(&columns, &matrix) };
        if dependent.is_empty() && complete && !definite && too_few_rows.is_none() {
            dependent = correlation::dependent_sets(&matrix);
        }
        // Components can be taken from a singular matrix as it is.
        let singular = !definite && smallest > ROUNDING && (too_few_rows.is_some() || !dependent.is_empty());
        let smoothed = if definite || singular { None } else { correlation::smooth(&mut matrix) };
        if smoothed.is_some() {
            values = eigenvalues(&matrix);
        }
        values.iter_mut().for_each(|value| *value = value.max(0.0));
        let inverse = if singular { None } else { Inverse::of(&matrix) };
        Examined { matrix, smoothed, inverse, eigenvalues: values, dependent }
    }
}
