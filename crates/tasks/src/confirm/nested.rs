//! `nested`: the χ² difference test of two models.

use super::data::Data;
use super::fitting::{Fitter, Spec, difference};
use super::trouble;
use crate::context::Context;
use crate::job::Job;
use crate::refusal::not_applicable;
use protocol::{Nested, NestedComparison, Problem, listed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

impl Context<'_> {
    pub async fn nested(self, request: Nested) -> Result<NestedComparison, Problem> {
        if let Some(kept) = self.summary().and_then(|summary| summary.nested(&request)) {
            return Ok(kept);
        }
        let spec = |text| {
            Ok(Spec { terms: self.read_model(text)?, equal: request.equal.clone(), partial: request.partial.clone() })
        };
        let specs = [spec(&request.model)?, spec(&request.other)?];
        let [first, second] = specs.each_ref().map(|spec| BTreeSet::from_iter(syntax::observed(&spec.terms)));
        let unshared: Vec<String> = first.symmetric_difference(&second).map(|&name| name.to_owned()).collect();
        if !unshared.is_empty() {
            let message =
                format!("Models can be compared only on the same variables, and just one has {}.", listed(&unshared));
            return Err(not_applicable(message).about(unshared));
        }
        let data =
            self.confirmatory_data(&request.sample, &specs[0], request.estimator, request.group.as_ref()).await?;
        self.run("Fitting the models", 3.0 * data.cost(&specs[0]), FitPair { data, specs }).await?
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FitPair {
    data: Data,
    specs: [Spec; 2],
}

impl Job for FitPair {
    type Output = Result<NestedComparison, Problem>;

    fn run(self) -> Self::Output {
        let Self { data, specs: [first, second] } = self;
        let (fitter, models) = (Fitter::new(&data)?, [data.model(&first)?, data.model_of(&first.terms, &second)?]);
        let fitted = [fitter.fit(&models[0])?, fitter.fit(&models[1])?];
        let restricted = usize::from(fitted[1].1.df > fitted[0].1.df);
        let is_nested = fitted[restricted].0.solution.is_nested_in(&models[1 - restricted]);
        Ok(NestedComparison {
            variables: models[0].observed_names().to_vec(),
            n: fitter.n(),
            fits: fitted.each_ref().map(|(_, fit)| fit.clone()),
            restricted,
            difference: is_nested.then(|| difference(&fitted[restricted], &fitted[1 - restricted])),
            warnings: fitted.iter().flat_map(|(tested, _)| trouble::inadmissible(tested)).collect(),
        })
    }
}
