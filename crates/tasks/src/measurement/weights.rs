//! Score weights, with all that another file needs to be scored by them.

use super::implied;
use crate::analysed::Analysed;
use crate::context::Context;
use crate::job::Job;
use crate::refusal::not_applicable;
use crate::selection::pivot;
use protocol::{Problem, Sample, ScoreMethod, ScoreWeights};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::factors::Factors;
use stats::matrix::to_rows;
use stats::scores::Weights;

#[derive(Serialize, Deserialize)]
pub(crate) struct Weigh {
    factors: Factors,
    method: ScoreMethod,
    correlations: Matrix,
}

impl Job for Weigh {
    type Output = Option<Weights>;

    fn run(self) -> Self::Output {
        Weights::of(&self.factors, self.method, &self.correlations)
    }
}

impl Context<'_> {
    pub(super) async fn weights(
        self,
        factors: &Factors,
        method: ScoreMethod,
        correlations: Matrix,
        names: &[String],
    ) -> Result<ScoreWeights, Problem> {
        let job = Weigh { factors: factors.clone(), method, correlations };
        let message =
            "Some factor is empty, or a mix of the others, so no scores can tell them apart. Fit fewer factors.";
        let found = self.run("Finding score weights", (names.len() as f64).powi(3) / 2.0, job).await?;
        let Weights { weights, determinacy, predictors } = found.ok_or_else(|| not_applicable(message))?;
        Ok(ScoreWeights {
            method,
            variables: names.to_vec(),
            weights: to_rows(&weights),
            means: None,
            sds: None,
            determinacy,
            reversed: None,
            predictors: Some(to_rows(&predictors)),
        })
    }

    pub(super) async fn fitted_weights(
        self,
        factors: &Factors,
        method: ScoreMethod,
        analysed: &Analysed,
        sample: &Sample,
    ) -> Result<ScoreWeights, Problem> {
        // A smoothed matrix is all but singular, and its inverse would swamp the weights.
        let correlations = if analysed.smoothed { implied(factors) } else { analysed.matrix.clone() };
        let weights = self.weights(factors, method, correlations, &analysed.names).await?;
        let (mut means, mut reversed) = (analysed.means.clone(), Vec::new());
        for (place, name) in analysed.names.iter().enumerate().filter(|(_, name)| sample.reverse.contains(name)) {
            reversed.push(name.clone());
            if let Some(means) = &mut means {
                let kept = self.summary().and_then(|summary| summary.pivot(name));
                means[place] = kept.unwrap_or(pivot(self.variable(name)?)) - means[place];
            }
        }
        Ok(ScoreWeights { means, sds: analysed.sds.clone(), reversed: Some(reversed), ..weights })
    }
}
