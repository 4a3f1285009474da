//! A model's agreement with its prior, and `vByRotation`.

use super::prior;
use crate::context::Context;
use crate::job::Job;
use crate::refusal::{bad_request, not_applicable};
use crate::unavailable::explained;
use protocol::{DEFAULT_SEED, RotationV, RotationVs, VByRotation};
use protocol::{Fit, Interpretability, Method, Model, PairSimilarity, Problem, Rotate, Rotation, RotationOptions};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::interpretability::{Judge, Prior, lowess::lowess};
use stats::matrix::{defined, from_rows};
use stats::random::subset;
use std::rc::Rc;

const STAGE: &str = "Comparing with the prior";
const MOST_POINTS: usize = 10_000;
const UNDEFINED: &str = "V is undefined, because every pair of items has the same loading similarity.";

impl Context<'_> {
    pub(super) async fn interpret(self, model: &mut Model, prior: Option<Rc<Prior>>) -> Result<(), Problem> {
        let Some(prior) = prior else { return Ok(()) };
        let comparison = Comparison::new(model, prior);
        let found = self.run(STAGE, 8.0 * comparison.cost(), Interpret(comparison)).await?;
        let found = found.ok_or_else(|| not_applicable(UNDEFINED));
        model.interpretability = explained("interpretability", found, &mut model.unavailable)?;
        Ok(())
    }

    pub async fn v_by_rotation(self, request: VByRotation) -> Result<RotationVs, Problem> {
        let own = match (&request.fit, &request.rotate) {
            (Some(fit), None) => &fit.rotation,
            (None, Some(rotate)) => &rotate.rotation,
            _ => return Err(bad_request("Give either `fit` or `rotate`, and not both.")),
        };
        let model_under = async |rotation: RotationOptions| match request.fit.clone() {
            Some(fit) => {
                let (bootstrap, scores) = (None, None);
                Box::pin(self.fit(Fit { rotation, bootstrap, scores, ..fit })).await
            }
            None => Box::pin(self.rotate(Rotate { rotation, ..request.rotate.clone().unwrap_or_default() })).await,
        };
        let plain = |rotation| RotationOptions { rotation, preset: own.preset, ..RotationOptions::default() };
        let unrotated = model_under(plain(Rotation::None)).await?;
        let prior = prior::resolved(own, &unrotated.variables)?.ok_or_else(|| bad_request("V needs a `prior`."))?;

        let mut rotations = Vec::new();
        for &rotation in Rotation::ALL.iter().filter(|&&other| other != Rotation::Target || other == own.rotation) {
            let mut options = if rotation == own.rotation { own.clone() } else { plain(rotation) };
            options.prior = own.prior.clone().filter(|_| rotation == Rotation::Priorimax);
            let (oblique, mut reasons) = (options.is_oblique(), Vec::new());
            let v = async {
                let comparison = Comparison::new(&model_under(options).await?, prior.clone());
                self.run(STAGE, comparison.cost(), FindV(comparison)).await?.ok_or_else(|| not_applicable(UNDEFINED))
            };
            let v_index = explained("vIndex", v.await, &mut reasons)?;
            rotations.push(RotationV { rotation, oblique, v_index, reason: reasons.pop().map(|why| why.reason) });
        }
        rotations.sort_by(|a, b| b.v_index.unwrap_or(-1.0).total_cmp(&a.v_index.unwrap_or(-1.0)));
        Ok(RotationVs { rotations, warnings: Vec::new() })
    }
}

#[derive(Serialize, Deserialize)]
struct Comparison {
    prior: Rc<Prior>,
    structure: Matrix,
}

impl Comparison {
    fn new(model: &Model, prior: Rc<Prior>) -> Self {
        Self { prior, structure: from_rows(&model.structure).expect("a model's rows have one length") }
    }

    fn cost(&self) -> f64 {
        self.prior.pairs.len() as f64 * (150.0 + self.structure.ncols() as f64)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindV(Comparison);

impl Job for FindV {
    type Output = Option<f64>;

    fn run(self) -> Option<f64> {
        let Comparison { prior, structure } = self.0;
        defined(Judge::new(&prior.values).agreement(&prior.loading_similarities(&structure)).v())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Interpret(Comparison);

impl Job for Interpret {
    type Output = Option<Interpretability>;

    fn run(self) -> Self::Output {
        let Comparison { prior, structure } = self.0;
        let (judge, similarities) = (Judge::new(&prior.values), prior.loading_similarities(&structure));
        let whole = judge.agreement(&similarities);
        let v_index = defined(whole.v())?;
        let without = judge.leaving_out(&prior, &similarities, structure.nrows());
        let leave_one_out: Vec<Option<f64>> = without.iter().map(|rest| defined(rest.v())).collect();
        let raising =
            (0..).zip(&leave_one_out).filter_map(|(variable, v)| Some((variable, v.filter(|&v| v > v_index)?)));
        let least_consistent = raising.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(variable, _)| variable);

        let drawn = subset(prior.pairs.len(), MOST_POINTS, DEFAULT_SEED);
        let is_shown = |&index: &usize| {
            least_consistent.is_some_and(|variable| prior.pairs[index].contains(&variable))
                || drawn.binary_search(&index).is_ok()
        };
        let point = |index: usize| PairSimilarity {
            variables: prior.pairs[index],
            prior: prior.values[index],
            loading: similarities[index],
        };
        Some(Interpretability {
            v_index,
            tau_b: whole.tau_b(),
            slope: whole.slope(),
            leave_one_out,
            least_consistent,
            pairs: prior.pairs.len(),
            points: (0..prior.pairs.len()).filter(is_shown).map(point).collect(),
            curve: lowess(&prior.values, &similarities),
        })
    }
}
