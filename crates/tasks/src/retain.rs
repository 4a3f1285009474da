//! `retain`: how many factors?

mod comparison;
mod fits;
mod parallel;
mod spare;

pub(crate) use comparison::{Compare, Populate};
pub(crate) use parallel::{Reduce, Replicates};

use crate::analysed::Analysed;
use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::{bad_request, not_applicable};
use crate::unavailable::explained;
use futures::future::OptionFuture;
use parallel::{Analyses, Both};
use protocol::{
    Correlation, Extraction, FitByFactors, Method, ParallelAnalysis, Problem, ProblemCode, Retain, Retention,
    RetentionRule, Sample, Suggestions, grouped,
};
use serde::{Deserialize, Serialize};
use stats::{Matrix, retention};
use std::rc::Rc;

const QUICK: [RetentionRule; 5] = {
    use RetentionRule::*;
    [Parallel, ParallelReduced, Map, EmpiricalKaiser, Kaiser]
};
const MOST_ITERATIONS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Retained {
    parallel: Memo<(Sample, Option<usize>, Both<bool>), Analyses, 6>,
    fits: Memo<(Sample, Extraction, usize), FitByFactors, 128>,
    /// The answers of the other slow rules.
    answers: Memo<(Sample, RetentionRule), usize, 16>,
}

/// One sample's correlations, on which the rules work.
struct Question<'a> {
    context: Context<'a>,
    sample: Sample,
    analysed: Rc<Analysed>,
    iterations: Option<usize>,
}

impl<'a> Context<'a> {
    pub async fn retain(self, request: Retain) -> Result<Retention, Problem> {
        let Retain { mut sample, iterations, methods, fit_up_to, extraction, drop_spare } = request;
        if iterations.is_some_and(|count| !(1..=MOST_ITERATIONS).contains(&count)) {
            let message = format!("Parallel analysis takes from 1 to {} `iterations`.", grouped(MOST_ITERATIONS));
            return Err(bad_request(message));
        }
        sample.correlation.get_or_insert(extraction.correlation());
        let question = self.question(sample, iterations).await?;
        let analysed = &question.analysed;
        let rules = methods.as_deref().unwrap_or(&QUICK);
        let variants = [RetentionRule::Parallel, RetentionRule::ParallelReduced].map(|rule| rules.contains(&rule));
        // MAP is one long job, so it starts first and runs beside the replicates.
        let map = rules
            .contains(&RetentionRule::Map)
            .then(|| question.cached(RetentionRule::Map, question.minimum_average_partial()));
        let (_, analyses) = futures::future::join(OptionFuture::from(map), question.parallel(variants)).await;
        let [parallel, parallel_reduced] = (*analyses?).clone();

        let (mut suggestions, mut unavailable) = (Suggestions::default(), Vec::new());
        for &rule in RetentionRule::ALL.iter().filter(|rule| rules.contains(rule)) {
            let answer = match rule {
                RetentionRule::Parallel => question.count(parallel.as_ref()),
                RetentionRule::ParallelReduced => question.count(parallel_reduced.as_ref()),
                RetentionRule::Kaiser => Ok(retention::kaiser(&analysed.eigenvalues)),
                RetentionRule::EmpiricalKaiser => {
                    question.n().map(|n| retention::empirical_kaiser(&analysed.eigenvalues, n))
                }
                RetentionRule::Map => question.cached(rule, question.minimum_average_partial()).await,
                RetentionRule::ComparisonData => question.cached(rule, self.comparison_data(&question.sample)).await,
                RetentionRule::Hull => question.hull(extraction).await,
                RetentionRule::ChiSquare => question.sequential_chi_square(extraction).await,
                RetentionRule::Bic => question.lowest_bic(extraction).await,
            };
            let (field, suggestion) = suggestions.field(rule);
            *suggestion = explained(field, answer, &mut unavailable)?;
        }
        if variants == [true, true] {
            suggestions.with_spare = explained("recommended", question.recommended().await, &mut unavailable)?;
            suggestions.recommended = match suggestions.with_spare {
                Some(factors) if drop_spare => Some(question.without_spare(factors).await?),
                found => found,
            };
        }
        let fits = question.fits(extraction, fit_up_to.unwrap_or(0)).await;
        Ok(Retention {
            variables: analysed.names.clone(),
            n: analysed.n,
            basis: analysed.basis.clone(),
            suggestions,
            eigenvalues: analysed.eigenvalues.clone(),
            parallel,
            parallel_reduced,
            fits: explained("fits", fits, &mut unavailable)?.unwrap_or_default(),
            unavailable,
            warnings: analysed.warnings.clone(),
        })
    }

    /// The number of factors for a model that is given none. Refused where it is zero or unknown.
    pub async fn recommended_factors(self, sample: &Sample, drop_spare: bool) -> Result<usize, Problem> {
        let question = self.question(sample.clone(), None).await?;
        let message = match question.recommended().await? {
            0 if question.most_factors(Extraction::Minres) == 0 => {
                "Two variables cannot identify a factor. Choose at least three."
            }
            0 => {
                "Parallel analysis finds no factor: these variables correlate no more than random data would. \
                To fit a model all the same, choose the number of factors."
            }
            factors if drop_spare => return question.without_spare(factors).await,
            factors => return Ok(factors),
        };
        Err(not_applicable(message))
    }

    /// Those that the recommendation rests on.
    pub async fn both_parallel_analyses(self, sample: &Sample) -> Result<Analyses, Problem> {
        Ok((*self.question(sample.clone(), None).await?.parallel([true, true]).await?).clone())
    }

    async fn question(self, sample: Sample, iterations: Option<usize>) -> Result<Question<'a>, Problem> {
        let analysed = self.analysed(&sample).await?;
        let sample =
            Sample { correlation: Some(analysed.basis.correlation), missing: Some(analysed.basis.missing), ..sample };
        Ok(Question { context: self, sample, analysed, iterations })
    }
}

impl Question<'_> {
    fn n(&self) -> Result<usize, Problem> {
        let message = "Finding the number of factors in this way needs the sample size behind the matrix. Enter it.";
        self.analysed.n.ok_or_else(|| Problem::new(ProblemCode::NeedsSampleSize, message))
    }

    fn shuffles_rows(&self) -> bool {
        self.analysed.basis.correlation != Correlation::Pearson
    }

    async fn parallel(&self, variants: Both<bool>) -> Result<Rc<Analyses>, Problem> {
        if let Some(summary) = self.context.summary().filter(|_| self.shuffles_rows()) {
            let sample = Sample { variables: Some(self.analysed.names.clone()), ..self.sample.clone() };
            let kept = summary.parallel(&sample).filter(|_| self.iterations.is_none());
            return Ok(Rc::new([0, 1].map(|variant| kept?[variant].clone().filter(|_| variants[variant]))));
        }
        let analyses = self.context.parallel_analyses(&self.analysed, self.iterations, variants);
        self.context.session.retained.parallel.get((self.sample.clone(), self.iterations, variants), analyses).await
    }

    /// A parallel analysis's answer, or why there is none.
    fn count(&self, analysis: Option<&ParallelAnalysis>) -> Result<usize, Problem> {
        if let Some(ParallelAnalysis { observed, reference, .. }) = analysis {
            return Ok(stats::parallel::factors(observed, reference));
        }
        self.n()?;
        self.analysed.require_independent()?;
        if self.shuffles_rows() && !self.analysed.smoothed {
            self.context.require_rows("Parallel analyses of such correlations")?;
        }
        let message = if self.analysed.smoothed {
            "The correlations had to be smoothed, which leaves no usable squared multiple correlations."
        } else {
            "There are too few rows for random data like these to give a usable correlation matrix."
        };
        Err(not_applicable(message))
    }

    /// The lower and the higher answer of the two parallel analyses, or the one answer twice.
    async fn parallel_range(&self) -> Result<(usize, usize), Problem> {
        let [full, reduced] = &*self.parallel([true, true]).await?;
        let first = self.count(full.as_ref())?;
        let second = self.count(reduced.as_ref()).unwrap_or(first);
        Ok((first.min(second), first.max(second)))
    }

    async fn cached(
        &self,
        rule: RetentionRule,
        answer: impl Future<Output = Result<usize, Problem>>,
    ) -> Result<usize, Problem> {
        Ok(*self.context.session.retained.answers.get((self.sample.clone(), rule), answer).await?)
    }

    async fn minimum_average_partial(&self) -> Result<usize, Problem> {
        let matrix = self.analysed.matrix.clone();
        self.context.run("Minimum average partial", (matrix.nrows() as f64).powi(3), Map(matrix)).await
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Map(Matrix);

impl Job for Map {
    type Output = usize;

    fn run(self) -> usize {
        retention::minimum_average_partial(self.0)
    }
}
