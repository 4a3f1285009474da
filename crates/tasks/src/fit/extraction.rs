//! The unrotated solution, with everything about it that no rotation changes.

use crate::analysed::Analysed;
use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::{bug, not_applicable};
use protocol::{Extraction, Fit, FitIndices, Preset, Problem, ProblemCode, Sample, Warning, WarningCode};
use protocol::{counted, listed};
use serde::{Deserialize, Serialize};
use stats::extraction::{Input, Method, Solution, Start, extract_from};
use stats::matrix::{Inverse, eigenvalues, scale_both};
use stats::{Matrix, Vector};
use std::ops::Range;
use std::rc::Rc;

pub type Cache = Memo<Plan, Extracted, 24>;

/// All that an extraction depends on.
#[derive(Clone, PartialEq)]
pub struct Plan {
    sample: Sample,
    pub method: Method,
    /// For DWLS, which starts from the solution of `method`.
    pub weighted: bool,
    pub factors: usize,
}

impl Plan {
    pub fn new(request: &Fit, sample: Sample, factors: usize, analysed: &Analysed) -> Result<Self, Problem> {
        if request.extraction != Extraction::Pca {
            analysed.require_independent()?;
        }
        check_count(request.extraction, analysed.names.len(), factors)?;
        let method = match request.extraction {
            Extraction::Minres => Method::Minres,
            Extraction::Ml => Method::Ml,
            Extraction::Gls => Method::Gls,
            Extraction::Alpha => Method::Alpha,
            Extraction::Paf if request.rotation.preset == Preset::Spss => {
                Method::SpssPaf(request.initial_communalities)
            }
            Extraction::Paf => Method::Paf(request.initial_communalities),
            Extraction::Pca if request.covariance => {
                let message = "Components of covariances need the variables' SDs, which a correlation matrix lacks.";
                Method::CovarianceComponents(Vector::from(analysed.sds.clone().ok_or_else(|| not_applicable(message))?))
            }
            Extraction::Pca => Method::Components,
            Extraction::Dwls => super::dwls::check(analysed.names.len(), &sample).map(|()| Method::Minres)?,
        };
        Ok(Self { sample, method, weighted: request.extraction == Extraction::Dwls, factors })
    }
}

fn check_count(extraction: Extraction, variables: usize, factors: usize) -> Result<(), Problem> {
    let most = extraction.most_factors(variables);
    let given = counted(variables, "variable");
    if most == 0 {
        let message = format!("A common factor needs at least 3 variables, not {variables}. Choose more.");
        return Err(Problem::new(ProblemCode::TooFewVariables, message));
    }
    let bound = match extraction {
        _ if factors <= most => return Ok(()),
        Extraction::Pca => format!("{given} have only {}", counted(most, "component")),
        _ => format!("{given} can identify at most {} (the Ledermann bound)", counted(most, "factor")),
    };
    Err(Problem::new(ProblemCode::TooManyFactors, format!("{bound}. Ask for fewer, or add variables.")))
}

pub struct Extracted {
    pub solution: Solution,
    pub measures: Measures,
}

impl Extracted {
    pub fn warnings(&self, names: &[String]) -> Vec<Warning> {
        let Solution { heywood, converged, local_optima, .. } = &self.solution;
        let bounded: Vec<String> = heywood.iter().map(|&index| names[index].clone()).collect();
        let heywood = (!bounded.is_empty()).then(|| {
            let message = format!(
                "The uniqueness of {} is at its lower bound of .005 (a Heywood case). There may be too many factors, \
                 too few rows, or items that nearly repeat each other.",
                listed(&bounded)
            );
            Warning::new(WarningCode::Heywood, message).about(bounded)
        });
        let unfinished = "The extraction did not converge, so the loadings are unreliable. Try fewer factors.";
        let several = "Different starts of the extraction reached different solutions, and the best is shown. \
                       This usually means that there are too many factors.";
        let unfinished = (!converged).then(|| Warning::new(WarningCode::NotConverged, unfinished));
        let several = local_optima.then(|| Warning::new(WarningCode::LocalOptima, several));
        [unfinished, heywood, several].into_iter().flatten().collect()
    }
}

impl Context<'_> {
    pub(super) async fn extracted(self, plan: &Plan, analysed: &Analysed) -> Result<Rc<Extracted>, Problem> {
        self.session.models.extractions.get(plan.clone(), Box::pin(self.extract(plan, analysed))).await
    }

    async fn extract(self, plan: &Plan, analysed: &Analysed) -> Result<Extracted, Problem> {
        let (variables, factors) = (analysed.names.len(), plan.factors);
        let (correlations, inverse) = (analysed.matrix.clone(), analysed.inverse.clone());
        let case = Rc::new(Case { correlations, inverse, method: plan.method.clone() });
        let cost = plan.method.cost(variables, factors);
        let best_with = async |best: Option<Solution>, starts: Range<usize>| {
            let piece = |starts| Extract { case: case.clone(), factors, starts };
            let found = self.split_range("Extracting factors", starts, cost, piece).await?.into_iter().flatten();
            Solution::best_of(best.into_iter().chain(found)).ok_or_else(|| bug("a singular matrix"))
        };
        let mut solution = best_with(None, 0..plan.method.starts()).await?;
        if let Some(starts) = plan.method.further_starts(&solution) {
            solution = best_with(Some(solution), starts).await?;
        }
        if solution.rank() < factors {
            let message = match solution.rank() {
                0 => "These variables do not correlate, so they have no common factor.".to_owned(),
                rank => format!("Nothing is left to explain after {}. Ask for no more.", counted(rank, "factor")),
            };
            return Err(Problem::new(ProblemCode::TooManyFactors, message));
        }
        let mut test = None;
        if plan.weighted {
            let (weighted, indices) = self.dwls(&plan.sample, analysed, solution.loadings).await?;
            (solution, test) = (weighted, Some(indices));
        }
        let Analysed { n, normal_theory, .. } = *analysed;
        let measure = Measure { case, loadings: solution.loadings.clone(), n, normal_theory };
        let mut measures = self.run("Measuring the fit", (variables as f64).powi(3), measure).await?;
        if let Some(test) = test {
            let FitIndices { df, rmsr, corrected_rmsr, off_diagonal_fit, .. } = measures.indices;
            measures.indices = FitIndices { df, rmsr, corrected_rmsr, off_diagonal_fit, ..test };
        }
        Ok(Extracted { solution, measures })
    }
}

#[derive(Serialize, Deserialize)]
struct Case {
    correlations: Matrix,
    inverse: Option<Inverse>,
    method: Method,
}

impl Case {
    fn input(&self) -> Input<'_> {
        Input { correlations: &self.correlations, inverse: self.inverse.as_ref() }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Extract {
    case: Rc<Case>,
    factors: usize,
    starts: Range<usize>,
}

impl Job for Extract {
    type Output = Vec<Solution>;

    fn run(self) -> Vec<Solution> {
        let from = |start| extract_from(self.case.input(), &self.case.method, self.factors, Start::Numbered(start));
        self.starts.clone().filter_map(from).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measure {
    case: Rc<Case>,
    loadings: Matrix,
    n: Option<usize>,
    normal_theory: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measures {
    pub indices: FitIndices,
    pub common_eigenvalues: Vec<f64>,
    pub covariance_eigenvalues: Option<Vec<f64>>,
}

impl Job for Measure {
    type Output = Measures;

    fn run(self) -> Measures {
        let Case { correlations, method, .. } = &*self.case;
        let mut reduced = correlations.clone();
        reduced.set_diagonal(&stats::matrix::row_sums_of_squares(&self.loadings));
        let covariance_eigenvalues = |matrix| method.sds().map(|sds| eigenvalues(&scale_both(matrix, sds)));
        Measures {
            indices: stats::fit::indices(self.case.input(), &self.loadings, self.n, self.normal_theory),
            common_eigenvalues: covariance_eigenvalues(&reduced).unwrap_or_else(|| eigenvalues(&reduced)),
            covariance_eigenvalues: covariance_eigenvalues(correlations),
        }
    }
}
