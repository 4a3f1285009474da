//! A summary stands in for a data file. It holds each sample's correlations, from which models are fitted as ever,
//! and the results of those steps that need the rows. `docs/projects.md` describes the file.

mod anonymous;
mod check;
mod correlations;
mod make;
mod overlap;

use crate::context::Context;
use correlations::SampleCorrelations;
use protocol::{
    ColumnSummary, Confirm, Confirmed, FitIndices, Invariance, InvarianceSteps, Layout, Nested, NestedComparison,
    ParallelAnalysis, Problem, ProblemCode, Reading, Rows, SUMMARY_FORMAT, Sample,
};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::extraction::Solution;
use std::collections::BTreeMap;
use tables::{Dataset, Variable};

/// How the file starts, since `factorflow_summary` is its first field.
const MARK: &[u8] = br#"{"factorflowSummary":"#;
const FORMAT: u32 = 1;

/// It is stored in projects, so it must open in every later release, with the protocol's types that it holds.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SummaryFile {
    /// The version of the format.
    factorflow_summary: u32,
    /// How many the data had.
    rows: usize,
    columns: Vec<ColumnSummary>,
    /// What each correlated variable is subtracted from to reverse it.
    pivots: BTreeMap<String, f64>,
    samples: Vec<SampleCorrelations>,
    /// Those that shuffle the rows, as all but Pearson correlations do.
    parallel: Vec<(Sample, [Option<ParallelAnalysis>; 2])>,
    dwls: Vec<(Sample, Weighted)>,
    confirms: Vec<(Confirm, Confirmed)>,
    invariances: Vec<(Invariance, InvarianceSteps)>,
    nested: Vec<(Nested, NestedComparison)>,
}

/// An unrotated DWLS solution, whose weights and test come from the rows.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Weighted {
    loadings: Rows,
    criterion: f64,
    converged: bool,
    heywood: Vec<usize>,
    local_optima: bool,
    fit: FitIndices,
}

impl SummaryFile {
    /// `None` for any other kind of file.
    pub fn read(file: &dyn tables::File) -> Option<Result<Self, Problem>> {
        let bytes = (*file.read(0, MARK.len()) == *MARK).then(|| file.whole())?;
        let version = bytes.strip_prefix(MARK)?;
        if !version.starts_with(format!("{FORMAT},").as_bytes()) {
            let message = "A newer FactorFlow saved these correlations. Reload the page to update.";
            return Some(Err(Problem::new(ProblemCode::UnsupportedFile, message)));
        }
        Some(serde_json::from_slice(&bytes).ok().filter(Self::is_sound).ok_or_else(damaged))
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The columns, without a value.
    pub fn dataset(&self) -> Dataset {
        Dataset {
            variables: self.columns.iter().cloned().map(Variable::without_values).collect(),
            rows: 0,
            matrix: None,
            reading: Reading { layout: Layout::Matrix, ..tables::reading(SUMMARY_FORMAT) },
            doubts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn pivot(&self, name: &str) -> Option<f64> {
        self.pivots.get(name).copied()
    }

    pub fn parallel(&self, sample: &Sample) -> Option<&[Option<ParallelAnalysis>; 2]> {
        answer(&self.parallel, sample)
    }

    pub fn dwls(&self, sample: &Sample, factors: usize) -> Result<(Solution, FitIndices), Problem> {
        let mut kept = self.dwls.iter().filter(|(own, _)| own == sample).map(|(_, weighted)| weighted);
        let Weighted { loadings, criterion, converged, heywood, local_optima, fit } = kept
            .find(|weighted| weighted.loadings[0].len() == factors)
            .ok_or_else(|| lacks("DWLS solutions other than those that were saved"))?;
        let solution = Solution {
            loadings: Matrix::from_fn(loadings.len(), factors, |row, factor| loadings[row][factor]),
            criterion: *criterion,
            converged: *converged,
            heywood: heywood.clone(),
            local_optima: *local_optima,
        };
        Ok((solution, fit.clone()))
    }

    pub fn confirmed(&self, request: &Confirm) -> Option<Confirmed> {
        let kept = answer(&self.confirms, &Confirm { modifications: true, ..request.clone() })?.clone();
        Some(Confirmed { modifications: kept.modifications.filter(|_| request.modifications), ..kept })
    }

    pub fn invariance(&self, request: &Invariance) -> Option<InvarianceSteps> {
        answer(&self.invariances, request).cloned()
    }

    pub fn nested(&self, request: &Nested) -> Option<NestedComparison> {
        answer(&self.nested, request).cloned()
    }
}

impl<'a> Context<'a> {
    /// The open file, if it is a summary.
    pub fn summary(self) -> Option<&'a SummaryFile> {
        self.session.summary.as_ref()
    }
}

fn answer<'a, Q: PartialEq, A>(kept: &'a [(Q, A)], question: &Q) -> Option<&'a A> {
    kept.iter().find(|(own, _)| own == question).map(|(_, answer)| answer)
}

/// `purpose` is the plural subject of the message.
pub(crate) fn lacks(purpose: &str) -> Problem {
    let message = format!("{purpose} need each respondent's answers, and this project was saved without its rows.");
    Problem::new(ProblemCode::NeedsRows, message)
}

fn damaged() -> Problem {
    Problem::new(ProblemCode::DamagedFile, "The saved correlations are damaged. Download or save the file again.")
}
