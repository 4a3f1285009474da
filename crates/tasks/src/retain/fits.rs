//! The rules that compare models with different numbers of factors.

use super::Question;
use crate::refusal::not_applicable;
use futures::{StreamExt, TryStreamExt, stream};
use protocol::{Extraction, FitByFactors, FitIndices, Problem, ProblemCode};
use stats::extraction::Input;
use stats::{Matrix, fit, retention};

/// The RMSEA, or failing that the RMSR, of a model that fits well.
const GOOD_FIT: f64 = 0.06;
/// The most factors in the table of fits, and in any rule that fits one model after another.
const MOST_SEARCHED: usize = 60;
/// The search for the lowest BIC ends after this many models in a row that are no better.
const PATIENCE: usize = 3;

impl Question<'_> {
    pub(super) fn most_factors(&self, extraction: Extraction) -> usize {
        extraction.most_factors(self.analysed.names.len()).min(MOST_SEARCHED)
    }

    /// `None` where fewer factors already leave nothing to explain.
    async fn fit(&self, extraction: Extraction, factors: usize) -> Result<Option<FitByFactors>, Problem> {
        let compute = self.context.unrotated_fit(&self.sample, extraction, factors);
        match self.context.session.retained.fits.get((self.sample.clone(), extraction, factors), compute).await {
            Err(problem) if problem.code == ProblemCode::TooManyFactors => Ok(None),
            found => Ok(Some((*found?).clone())),
        }
    }

    /// For 1 to `last` factors, or as many as can be fitted.
    pub(super) async fn fits(&self, extraction: Extraction, last: usize) -> Result<Vec<FitByFactors>, Problem> {
        let counts = stream::iter(1..=last.min(self.most_factors(extraction)));
        let fits = counts.map(|factors| self.fit(extraction, factors)).buffered(self.context.host.workers());
        Ok(fits.try_collect::<Vec<_>>().await?.into_iter().map_while(|fit| fit).collect())
    }

    /// Zero factors is the model of no correlations.
    async fn indices(&self, extraction: Extraction, factors: usize) -> Result<Option<FitIndices>, Problem> {
        if factors > 0 {
            return Ok(self.fit(extraction, factors).await?.map(|row| row.fit));
        }
        let analysed = &self.analysed;
        let input = Input { correlations: &analysed.matrix, inverse: analysed.inverse.as_ref() };
        Ok(Some(fit::indices(input, &Matrix::zeros(analysed.names.len(), 0), analysed.n, analysed.normal_theory)))
    }

    /// The smallest number between the two parallel analyses whose minres model fits well, else the larger.
    pub(super) async fn recommended(&self) -> Result<usize, Problem> {
        let (low, high) = self.parallel_range().await?;
        let bound = Extraction::Minres.most_factors(self.analysed.names.len());
        let (mut low, mut high) = (low.min(bound), high.min(bound));
        // Fit improves with each factor, and the answer is usually near the low end: stride up, then halve.
        let mut stride = 0;
        while low < high {
            let probe = (low + stride).min(low.midpoint(high));
            let indices = self.indices(Extraction::Minres, probe).await?;
            if indices.and_then(|fit| fit.rmsea.or(fit.rmsr)).is_none_or(|misfit| misfit <= GOOD_FIT) {
                high = probe;
            } else {
                (low, stride) = (probe + 1, 2 * stride + 1);
            }
        }
        Ok(low)
    }

    /// Over 0 to one more than the higher parallel analysis, by CFI or, without it, the off-diagonal fit.
    pub(super) async fn hull(&self, extraction: Extraction) -> Result<usize, Problem> {
        let (low, high) = self.parallel_range().await?;
        if low == 0 && self.recommended().await? == 0 {
            return Ok(0);
        }
        if high >= MOST_SEARCHED {
            return Err(past_the_limit());
        }
        let last = (high + 1).min(self.most_factors(Extraction::Minres));
        let fits = self.fits(extraction, last).await?;
        let each = |index: fn(&FitIndices) -> Option<f64>| {
            fits.iter().map(|row| index(&row.fit)).collect::<Option<Vec<f64>>>()
        };
        let goodness = each(|fit| fit.cfi).or_else(|| each(|fit| fit.off_diagonal_fit)).unwrap_or_default();
        let parameters = (0..).map(|factors| -fit::degrees_of_freedom(self.analysed.names.len(), factors));
        let solutions: Vec<(f64, f64)> = parameters.zip([0.0].into_iter().chain(goodness)).collect();
        // Where the factors leave nothing to explain, the fit is level from there on.
        let exhausted = (fits.len() < last).then_some(fits.len());
        exhausted
            .or_else(|| retention::hull(&solutions))
            .ok_or_else(|| not_applicable("The fit has no elbow among the models that these variables identify."))
    }

    /// The fewest factors with p above .05.
    pub(super) async fn sequential_chi_square(&self, extraction: Extraction) -> Result<usize, Problem> {
        for factors in self.testable(extraction)? {
            if self.indices(extraction, factors).await?.and_then(|fit| fit.p).ok_or_else(untested)? > 0.05 {
                return Ok(factors);
            }
        }
        Err(self.limit_reached().unwrap_or_else(|| not_applicable("The χ² test rejects every model that it can test.")))
    }

    pub(super) async fn lowest_bic(&self, extraction: Extraction) -> Result<usize, Problem> {
        let (mut best, mut lowest) = (0, f64::INFINITY);
        for factors in self.testable(extraction)? {
            let Some(indices) = self.indices(extraction, factors).await? else { return Ok(best) };
            let bic = indices.bic.ok_or_else(untested)?;
            if bic < lowest {
                (best, lowest) = (factors, bic);
            } else if factors == best + PATIENCE {
                return Ok(best);
            }
        }
        // A model without degrees of freedom fits exactly, so its BIC is 0.
        let last = self.most_factors(Extraction::Minres);
        let saturated = fit::degrees_of_freedom(self.analysed.names.len(), last) == 0.0;
        self.limit_reached().map_or(Ok(if saturated && lowest > 0.0 { last } else { best }), Err)
    }

    /// The numbers of factors, from zero, whose models have a test.
    fn testable(&self, extraction: Extraction) -> Result<impl Iterator<Item = usize>, Problem> {
        self.n()?;
        self.analysed.require_independent()?;
        let dwls = extraction == Extraction::Dwls;
        if !self.analysed.normal_theory && !dwls {
            return Err(not_applicable("The χ² test holds only for Pearson correlations that needed no smoothing."));
        }
        let counts = usize::from(dwls)..=MOST_SEARCHED;
        Ok(counts.take_while(|&factors| fit::degrees_of_freedom(self.analysed.names.len(), factors) > 0.0))
    }

    fn limit_reached(&self) -> Option<Problem> {
        (self.most_factors(Extraction::Minres) == MOST_SEARCHED).then(past_the_limit)
    }
}

fn past_the_limit() -> Problem {
    Problem::new(ProblemCode::TooLarge, format!("This rule looks at up to {MOST_SEARCHED} factors, and needs more."))
}

fn untested() -> Problem {
    not_applicable("These models lack the statistic that this rule needs. Try maximum likelihood, or more rows.")
}
