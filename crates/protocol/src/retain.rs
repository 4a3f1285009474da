//! `retain`: how many factors?

use crate::declare::*;
use crate::{Basis, Extraction, FitIndices, RetentionRule, Sample, Unavailable, Warning};

#[apply(options!)]
pub struct Retain {
    #[serde(flatten)]
    pub sample: Sample,
    /// The number of random data sets in parallel analysis. Default: by their cost, and more for a close call.
    pub iterations: Option<usize>,
    /// Default: the quick ones, which are both parallel analyses, MAP and both Kaiser rules.
    pub methods: Option<Vec<RetentionRule>>,
    /// Also return `fits`, for 1 to this many factors, or as many as are identified.
    pub fit_up_to: Option<usize>,
    /// The extraction behind `fits`.
    pub extraction: Extraction,
    /// Recommend no factor that has the largest loading of fewer than two items.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drop_spare: bool,
}

#[apply(record!)]
pub struct Retention {
    pub variables: Vec<String>,
    pub n: Option<usize>,
    pub basis: Basis,
    pub suggestions: Suggestions,
    pub eigenvalues: Vec<f64>,
    pub parallel: Option<ParallelAnalysis>,
    pub parallel_reduced: Option<ParallelAnalysis>,
    pub fits: Vec<FitByFactors>,
    /// Why a rule that was asked for gave no answer.
    pub unavailable: Vec<Unavailable>,
    pub warnings: Vec<Warning>,
}

/// Each rule's number of factors, or `null` where it was not run. Zero is an answer.
#[apply(record!)]
#[derive(Default)]
pub struct Suggestions {
    /// The smallest number between the two parallel analyses that fits well, else the larger.
    pub recommended: Option<usize>,
    /// `recommended`, before `dropSpare` lowers it.
    pub with_spare: Option<usize>,
    pub parallel: Option<usize>,
    pub parallel_reduced: Option<usize>,
    pub map: Option<usize>,
    pub empirical_kaiser: Option<usize>,
    pub kaiser: Option<usize>,
    pub hull: Option<usize>,
    pub comparison_data: Option<usize>,
    pub chi_square: Option<usize>,
    pub bic: Option<usize>,
}

impl Suggestions {
    pub fn of(&self, rule: RetentionRule) -> Option<usize> {
        *self.clone().field(rule).1
    }

    /// A rule's field, with the name that `unavailable` knows it by.
    pub fn field(&mut self, rule: RetentionRule) -> (&'static str, &mut Option<usize>) {
        match rule {
            RetentionRule::Parallel => ("parallel", &mut self.parallel),
            RetentionRule::ParallelReduced => ("parallelReduced", &mut self.parallel_reduced),
            RetentionRule::Map => ("map", &mut self.map),
            RetentionRule::EmpiricalKaiser => ("empiricalKaiser", &mut self.empirical_kaiser),
            RetentionRule::Kaiser => ("kaiser", &mut self.kaiser),
            RetentionRule::Hull => ("hull", &mut self.hull),
            RetentionRule::ComparisonData => ("comparisonData", &mut self.comparison_data),
            RetentionRule::ChiSquare => ("chiSquare", &mut self.chi_square),
            RetentionRule::Bic => ("bic", &mut self.bic),
        }
    }
}

#[apply(record!)]
pub struct ParallelAnalysis {
    pub observed: Vec<f64>,
    /// The 95th percentile of each eigenvalue in random data.
    pub reference: Vec<f64>,
    pub iterations: usize,
}

#[apply(record!)]
pub struct FitByFactors {
    pub factors: usize,
    pub fit: FitIndices,
    /// The share of all variance that the factors explain.
    pub variance: f64,
    pub heywood: bool,
    pub converged: bool,
}
