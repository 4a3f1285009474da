//! What a model says about measuring its factors: score weights and scores, reliability, and a general factor.

mod general;
mod reliability;
mod weights;

pub(crate) use reliability::JudgeScales;
pub(crate) use weights::Weigh;

use crate::context::Context;
use crate::refusal::not_applicable;
use crate::unavailable::explained;
use general::{add_higher_order, schmid_leiman};
use protocol::{Extraction, Fit, Model, Problem, Rotate, Sample, ScoreWeights};
use stats::Matrix;
use stats::factors::Factors;

const NO_GENERAL_COMPONENT: &str = "Components would overstate a general factor and its ω. Choose another extraction.";

impl Context<'_> {
    /// Adds what `request` asks for to its fitted model. `sample` is the one that was analysed.
    pub async fn measure_fitted(
        self,
        model: &mut Model,
        factors: &Factors,
        request: &Fit,
        sample: &Sample,
    ) -> Result<(), Problem> {
        let analysed = self.analysed(sample).await?;
        if request.higher_order {
            let found = match request.extraction {
                Extraction::Pca => Err(not_applicable(NO_GENERAL_COMPONENT)),
                _ => schmid_leiman(factors, &request.rotation, &analysed.matrix),
            };
            add_higher_order(model, found)?;
        }
        if request.reliability {
            model.reliability = Some(self.reliability(model, factors, request.extraction, sample).await?);
        }
        let Some(method) = request.scores.or(request.weights) else { return Ok(()) };
        let weights = self.fitted_weights(factors, method, &analysed, sample).await;
        model.weights = explained("weights", weights.clone(), &mut model.unavailable)?;
        if request.scores.is_some() {
            let scored = async { self.factor_scores(sample, &weights?).await }.await;
            if let Some(scored) = explained("scores", scored, &mut model.unavailable)? {
                (model.scores, model.partly_scored) = (Some(Vec::new()), Some(self.send_scores(&scored).await?));
            }
        }
        Ok(())
    }

    /// The same for loadings from elsewhere, whose correlations are taken to be those that they imply.
    pub async fn measure_rotated(self, model: &mut Model, factors: &Factors, request: &Rotate) -> Result<(), Problem> {
        let correlations = || {
            let message = "With a communality above 1, the loadings imply no correlations to work from.";
            (factors.communalities().max() <= 1.0 + 1e-6)
                .then(|| implied(factors))
                .ok_or_else(|| not_applicable(message))
        };
        if request.higher_order {
            add_higher_order(
                model,
                correlations().and_then(|matrix| schmid_leiman(factors, &request.rotation, &matrix)),
            )?;
        }
        if let Some(method) = request.weights {
            let (means, sds) = (request.loadings.means.clone(), request.loadings.sds.clone());
            let weights = async { self.weights(factors, method, correlations()?, &model.variables).await }.await;
            let weights = weights.map(|weights| ScoreWeights { means, sds, ..weights });
            model.weights = explained("weights", weights, &mut model.unavailable)?;
        }
        Ok(())
    }
}

fn implied(factors: &Factors) -> Matrix {
    let mut correlations = factors.reproduced();
    correlations.fill_diagonal(1.0);
    correlations
}
