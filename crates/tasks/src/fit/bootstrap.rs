//! Refits a model to resamples of the rows, over the pool.

use super::extraction::Plan;
use crate::analysed::Analysed;
use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::{bad_request, not_applicable};
use columns::Column;
use protocol::{Basis, Bootstrap, Model, Problem, ProblemCode, Warning, WarningCode, counted, grouped};
use serde::{Deserialize, Serialize};
use stats::bootstrap::{Summary, aligned, resample};
use stats::extraction::{Input, Method, Solution, Start, extract_from, reweighted};
use stats::factors::{Factors, Place};
use stats::matrix::{Inverse, to_rows};
use stats::rotation::{Search, Settings};
use stats::weighted::Influences;
use stats::{Vector, correlation};
use std::ops::Range;
use std::rc::Rc;

const FEWEST_REPLICATES: usize = 2;
const MOST_REPLICATES: usize = 10_000;
/// Every replicate's loadings and factor correlations are held for the percentiles: 200 MB of them at most.
const MOST_VALUES: usize = 25_000_000;

pub type Cache = Memo<(Plan, Settings, usize), Resampled, 8>;

/// What it takes to fit the model again.
#[derive(Serialize, Deserialize)]
pub struct Refit {
    columns: Vec<Rc<Column>>,
    basis: Basis,
    method: Method,
    weighted: bool,
    uniquenesses: Vector,
    settings: Settings,
    /// In the standard order.
    model: Factors,
}

impl Refit {
    pub fn new(plan: &Plan, solution: &Solution, settings: Settings, model: Factors, analysed: &Analysed) -> Self {
        let (columns, basis) = (analysed.columns.clone(), analysed.basis.clone());
        Self {
            columns,
            basis,
            method: plan.method.clone(),
            weighted: plan.weighted,
            uniquenesses: solution.uniquenesses(),
            settings,
            model,
        }
    }

    fn cost(&self) -> f64 {
        let (variables, factors) = self.model.pattern.shape();
        let search = Search { loadings: self.model.pattern.clone(), settings: self.settings.clone() };
        let rotation = search.cost() + search.finishing_cost();
        let resampling = self.columns.iter().map(|column| column.len() as f64).sum::<f64>();
        let correlating = correlation::cost(&self.columns, self.basis.correlation, self.basis.missing);
        let weighting = if self.weighted { (variables * variables) as f64 * 1e4 } else { 0.0 };
        resampling + correlating + weighting + self.method.cost(variables, factors) + rotation
    }

    /// `None` where a correlation is undefined, or a stage does not converge.
    fn replicate(&self, index: usize) -> Option<Factors> {
        let columns = resample(&self.columns, self.basis.seed, index);
        let estimate = correlation::estimate(&columns, self.basis.correlation, self.basis.missing).ok();
        let mut correlations = estimate.filter(|estimate| estimate.converged)?.matrix;
        let weights = if self.weighted { Some(Influences::of(&columns, &correlations)?.weights) } else { None };
        correlation::smooth(&mut correlations);
        let inverse = Inverse::of(&correlations);
        let method = match self.method.sds() {
            Some(_) => {
                let sds: Vec<f64> = columns.iter().map(|column| correlation::mean_and_sd(column).1).collect();
                Method::CovarianceComponents(sds.into())
            }
            None => self.method.clone(),
        };
        let (input, factors) = (Input { correlations: &correlations, inverse: inverse.as_ref() }, self.model.count());
        let solution = extract_from(input, &method, factors, Start::Near(&self.uniquenesses))
            .map(|solution| match &weights {
                Some(weights) => reweighted(&correlations, weights, &solution.loadings),
                None => solution,
            })
            .filter(|solution| solution.converged && solution.rank() == factors)?;
        let rotated = method.search(&solution, self.settings.clone()).run_near(&self.model.pattern).ok()?;
        rotated.converged.then(|| aligned(&method.standardized(&rotated.factors), &self.model))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Resample {
    refit: Rc<Refit>,
    replicates: Range<usize>,
}

impl Job for Resample {
    type Output = Vec<Factors>;

    fn run(self) -> Vec<Factors> {
        self.replicates.filter_map(|index| self.refit.replicate(index)).collect()
    }
}

pub struct Resampled {
    replicates: usize,
    failed: usize,
    summary: Summary,
}

impl Context<'_> {
    pub(super) async fn resampled(
        self,
        plan: &Plan,
        refit: Refit,
        replicates: usize,
    ) -> Result<Rc<Resampled>, Problem> {
        let (key, refit) = ((plan.clone(), refit.settings.clone(), replicates), Rc::new(refit));
        let resample = async {
            let piece = |replicates| Resample { refit: refit.clone(), replicates };
            let pieces = self.split("Resampling", replicates, refit.cost(), piece).await?;
            let fitted: Vec<Factors> = pieces.into_iter().flatten().collect();
            let summary = Summary::of(&fitted, &refit.model).ok_or_else(|| {
                not_applicable("The model could not be fitted to the resamples. Use more rows, or fewer factors.")
            })?;
            Ok(Resampled { replicates, failed: replicates - fitted.len(), summary })
        };
        self.session.models.bootstraps.get(key, Box::pin(resample)).await
    }
}

pub fn check(replicates: usize, analysed: &Analysed, factors: usize) -> Result<(), Problem> {
    let most = MOST_REPLICATES.min(MOST_VALUES / ((analysed.names.len() + factors) * factors));
    if analysed.columns.is_empty() {
        let message = "The bootstrap resamples rows, and these data have none. Open the raw data.";
        Err(Problem::new(ProblemCode::NeedsRows, message))
    } else if replicates < FEWEST_REPLICATES {
        Err(bad_request(format!("The bootstrap needs at least {FEWEST_REPLICATES} resamples; 1,000 is usual.")))
    } else if replicates > most {
        let message = format!("The bootstrap takes at most {} for this model.", counted(most, "resample"));
        Err(Problem::new(ProblemCode::TooLarge, message))
    } else {
        Ok(())
    }
}

impl Resampled {
    pub fn add_to(&self, model: &mut Model, places: &[Place]) {
        let (&Self { replicates, failed, .. }, Summary { pattern, phi, stability }) =
            (self, self.summary.arranged(places));
        model.standard_errors = Some(to_rows(&pattern.errors));
        model.bootstrap = Some(Bootstrap {
            replicates,
            failed,
            pattern_lower: to_rows(&pattern.lower),
            pattern_upper: to_rows(&pattern.upper),
            phi_errors: to_rows(&phi.errors),
            phi_lower: to_rows(&phi.lower),
            phi_upper: to_rows(&phi.upper),
            stability,
        });
        if failed > 0 {
            let message = format!(
                "The model could not be fitted to {} of {}. They are left out, so the intervals may be too narrow.",
                grouped(failed),
                counted(replicates, "resample")
            );
            model.warnings.push(Warning::new(WarningCode::NotConverged, message));
        }
    }
}
