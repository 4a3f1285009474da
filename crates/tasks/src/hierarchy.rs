//! `hierarchy`: fits 1, 2, 3… factors, and correlates each solution's scores with the next one's.

use crate::context::Context;
use crate::fit::analysed_sample;
use crate::job::Job;
use crate::refusal::{bad_request, not_applicable};
use crate::unavailable::explained;
use protocol::{Fit, Hierarchy, HierarchyLevel, MOST_LEVELS, Model, Problem, Rotation, RotationOptions};
use protocol::{ScoreMethod, SplitFactors, Warning, WarningCode, counted};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::matrix::{from_rows, to_rows};

#[derive(Serialize, Deserialize)]
pub(crate) struct LinkLevels {
    correlations: Matrix,
    weights: Vec<Matrix>,
}

impl Job for LinkLevels {
    type Output = Vec<Matrix>;

    fn run(self) -> Vec<Matrix> {
        stats::hierarchy::links(&self.correlations, &self.weights)
    }
}

impl Context<'_> {
    pub async fn hierarchy(self, SplitFactors { model: request }: SplitFactors) -> Result<Hierarchy, Problem> {
        let deepest = deepest(&request)?;
        let (mut models, mut weights, mut stop) = (Vec::new(), Vec::new(), Vec::new());
        for factors in 1..=deepest {
            let level = self.level(&request, factors).await;
            let level = if factors == 1 { Some(level?) } else { explained("levels", level, &mut stop)? };
            let Some((model, level_weights)) = level else { break };
            models.push(model);
            weights.push(level_weights);
        }

        let analysed = self.analysed(&analysed_sample(&request)).await?;
        let nanoseconds = (analysed.names.len() * models.len()).pow(2) as f64;
        let job = LinkLevels { correlations: analysed.matrix.clone(), weights };
        let links = self.run("Linking the solutions", nanoseconds, job).await?;

        let mut warnings = Vec::new();
        for model in &models {
            let own = model.warnings.iter().filter(|warning| !analysed.warnings.contains(warning));
            let own = own.filter(|warning| warning.code != WarningCode::FittedToPrior);
            let at_level = |message: &str| format!("With {}: {message}", counted(model.factors, "factor"));
            warnings.extend(own.map(|warning| Warning { message: at_level(&warning.message), ..warning.clone() }));
        }
        let ended = |reason: &str| format!("The solutions end at {}. {reason}", counted(models.len(), "factor"));
        warnings.extend(stop.iter().map(|stop| Warning::new(WarningCode::FewerLevels, ended(&stop.reason))));
        warnings.splice(0..0, analysed.warnings.iter().cloned());
        let links = [Vec::new()].into_iter().chain(links.iter().map(to_rows));
        let level = |(Model { factors, pattern, .. }, links)| HierarchyLevel { factors, pattern, links };
        let levels = models.into_iter().zip(links).map(level).collect();
        Ok(Hierarchy { variables: analysed.names.clone(), levels, warnings })
    }

    /// One solution, in the standard order, and its score weights.
    async fn level(self, request: &Fit, factors: usize) -> Result<(Model, Matrix), Problem> {
        let Fit { sample, extraction, covariance, initial_communalities, rotation, .. } = request.clone();
        let (factors, weights) = (Some(factors), Some(ScoreMethod::TenBerge));
        let rotation = RotationOptions { arrange_like: None, ..rotation };
        let fit =
            Fit { sample, factors, extraction, covariance, initial_communalities, rotation, weights, ..Fit::default() };
        let model = Box::pin(self.fit(fit)).await?;
        match model.weights.as_ref().and_then(|weights| from_rows(&weights.weights)) {
            Some(weights) => Ok((model, weights)),
            None => {
                let why = model.unavailable.into_iter().find(|part| part.field == "weights");
                Err(not_applicable(why.map(|part| part.reason).unwrap_or_default()))
            }
        }
    }
}

fn deepest(request: &Fit) -> Result<usize, Problem> {
    if matches!(request.rotation.rotation, Rotation::Target | Rotation::Bifactor) {
        let message =
            "A target or bifactor rotation does not suit every number of factors. Choose another, such as oblimin.";
        return Err(not_applicable(message));
    }
    request
        .factors
        .filter(|factors| (1..=MOST_LEVELS).contains(factors))
        .ok_or_else(|| bad_request(format!("Give the last level as `factors`, from 1 to {MOST_LEVELS}.")))
}
