//! `fit`: correlate, extract, rotate, arrange. Each long stage is cached, so a change redoes only what follows it.

mod arrangement;
mod bootstrap;
mod dwls;
mod extraction;
mod indices;
mod interpretability;
mod model;
mod options;
mod prior;
mod rotate;
mod rotation;

pub(crate) use arrangement::compare_factors;
pub(crate) use bootstrap::Resample;
pub(crate) use dwls::{Baseline, Reweigh};
pub(crate) use extraction::{Extract, Measure};
pub(crate) use interpretability::{FindV, Interpret};
pub(crate) use prior::read as read_prior;
pub(crate) use rotation::{FinishRotation, TryStarts};

use crate::context::Context;
use arrangement::Arrangement;
use protocol::{Extraction, Fit, FitByFactors, FitIndices, Model, Problem, Sample};
use stats::extraction::Solution;
use stats::matrix::to_rows;
use stats::rotation::Settings;

#[derive(Default)]
pub(crate) struct Models {
    extractions: extraction::Cache,
    baselines: dwls::Cache,
    rotations: rotation::Cache,
    bootstraps: bootstrap::Cache,
}

impl Context<'_> {
    pub async fn fit(self, request: Fit) -> Result<Model, Problem> {
        options::check_fit(&request)?;
        let sample = analysed_sample(&request);
        if request.extraction == Extraction::Dwls {
            dwls::check(self.select(&sample).await?.names.len(), &sample)?;
        }
        let analysed = self.analysed(&sample).await?;
        let names = &analysed.names;
        let prior = prior::resolved(&request.rotation, names)?;
        let factors = self.factors_of(&request).await?;
        let plan = extraction::Plan::new(&request, sample.clone(), factors, &analysed)?;
        options::check_shape(&request.rotation, names.len(), factors)?;
        request.bootstrap.map_or(Ok(()), |replicates| bootstrap::check(replicates, &analysed, factors))?;

        let extracted = self.extracted(&plan, &analysed).await?;
        let settings = Settings::new(&request.rotation, analysed.basis.seed).with_prior(prior.clone());
        let search = plan.method.search(&extracted.solution, settings.clone());
        let rotated = self.rotated(search, &request.rotation).await?;
        let standard = plan.method.standardized(&rotated.factors);
        let arrangement = Arrangement::new(&standard, names, request.rotation.arrange_like.as_ref())?;
        let arranged = standard.arranged(&arrangement.places);

        let mut model = model::describe(names, &arranged, &rotated, &arrangement, &request.rotation);
        model.n = analysed.n;
        model.basis = Some(analysed.basis.clone());
        model.msa.clone_from(&analysed.msa);
        model.warnings.splice(0..0, analysed.warnings.iter().cloned().chain(extracted.warnings(names)));
        model.eigenvalues = extracted.measures.covariance_eigenvalues.as_ref().unwrap_or(&analysed.eigenvalues).clone();
        model.common_eigenvalues.clone_from(&extracted.measures.common_eigenvalues);
        model.fit = extracted.measures.indices.clone();
        model.unavailable = indices::unavailable(&model.fit, &analysed, plan.weighted);
        if let Some(sds) = plan.method.sds() {
            let raw = arranged.with_rows_scaled(sds);
            model.variance = model::variance(&raw, sds.norm_squared());
            model.raw_pattern = Some(to_rows(&raw.pattern));
        }
        if request.residuals {
            let reproduced = arranged.reproduced();
            model.residuals = Some(to_rows(&(&analysed.matrix - &reproduced)));
            model.reproduced = Some(to_rows(&reproduced));
        }
        if let Some(replicates) = request.bootstrap {
            let refit = bootstrap::Refit::new(&plan, &extracted.solution, settings, standard, &analysed);
            self.resampled(&plan, refit, replicates).await?.add_to(&mut model, &arrangement.places);
        }
        self.interpret(&mut model, prior).await?;
        self.measure_fitted(&mut model, &arranged, &request, &sample).await?;
        Ok(model)
    }

    async fn factors_of(self, request: &Fit) -> Result<usize, Problem> {
        match request.factors {
            Some(factors) => Ok(factors),
            None => self.recommended_factors(&analysed_sample(request), request.drop_spare).await,
        }
    }

    /// The request's solution before any rotation.
    pub async fn unrotated(self, request: &Fit) -> Result<(Solution, FitIndices), Problem> {
        options::check_fit(request)?;
        let sample = analysed_sample(request);
        let analysed = self.analysed(&sample).await?;
        let plan = extraction::Plan::new(request, sample, self.factors_of(request).await?, &analysed)?;
        let extracted = self.extracted(&plan, &analysed).await?;
        Ok((extracted.solution.clone(), extracted.measures.indices.clone()))
    }

    /// A row of the table of fits. `fit` reuses its extraction.
    pub async fn unrotated_fit(
        self,
        sample: &Sample,
        extraction: Extraction,
        factors: usize,
    ) -> Result<FitByFactors, Problem> {
        let analysed = self.analysed(sample).await?;
        let plan = extraction::Plan::new(&Fit { extraction, ..Fit::default() }, sample.clone(), factors, &analysed)?;
        let extraction::Extracted { solution, measures } = &*self.extracted(&plan, &analysed).await?;
        Ok(FitByFactors {
            factors,
            fit: measures.indices.clone(),
            variance: solution.communalities().mean(),
            heywood: !solution.heywood.is_empty(),
            converged: solution.converged,
        })
    }
}

/// The sample, with the defaults that follow from the extraction and the preset.
pub(crate) fn analysed_sample(request: &Fit) -> Sample {
    Sample {
        correlation: Some(request.sample.correlation.unwrap_or(request.extraction.correlation())),
        missing: Some(request.sample.missing.unwrap_or(request.rotation.preset.missing())),
        ..request.sample.clone()
    }
}
