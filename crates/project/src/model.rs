//! A model's specification, and the request that fits it.

use crate::{Arrangement, Interpretation, Item, Project, Resampled};
use protocol::{
    Correlation, Extraction, Fit, Half, InitialCommunalities, Loadings, Missing, Preset, Rotate, Rotation,
    RotationOptions, RowFilter, Sample,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub type ModelId = u32;

/// Options that the chosen methods do not use are kept, so that switching back restores them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ModelSpec {
    pub id: ModelId,
    /// `None` names the model by its options.
    pub name: Option<String>,
    /// Loadings from elsewhere, which take the place of the data and the extraction.
    pub loadings: Option<Loadings>,

    /// Variables beyond the project's included items.
    pub added: Vec<String>,
    /// Included items that this model goes without, in the order they were dropped.
    pub dropped: Vec<String>,
    pub subgroup: Option<RowFilter>,
    /// Applies once the project has a split.
    pub half: Option<Half>,
    pub correlation: Correlation,
    /// `None` follows the preset.
    pub missing: Option<Missing>,
    pub seed: Option<u32>,

    /// `None` follows the recommendation.
    pub factors: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drop_spare: bool,
    pub extraction: Extraction,
    pub covariance: bool,
    pub initial_communalities: InitialCommunalities,

    pub rotation: Rotation,
    pub oblique: Option<bool>,
    pub normalize: Option<bool>,
    pub gamma: Option<f64>,
    pub kappa: Option<f64>,
    /// Each variable's row of the target. A cell that is absent is free.
    pub target: BTreeMap<String, Vec<Option<f64>>>,
    pub preset: Preset,

    pub arrangement: Arrangement,
    /// Oldest first. One whose factor is absent is kept for when it returns.
    pub interpretations: Vec<Arc<Interpretation>>,
    /// The last bootstrap, which may be of other options.
    pub resampled: Option<Arc<Resampled>>,
}

/// The request that gives a model's result.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Fit(Fit),
    Rotate(Rotate),
}

impl Request {
    pub fn rotation_mut(&mut self) -> &mut RotationOptions {
        match self {
            Self::Fit(fit) => &mut fit.rotation,
            Self::Rotate(rotate) => &mut rotate.rotation,
        }
    }
}

impl ModelSpec {
    pub fn uses(&self, item: &Item) -> bool {
        item.numeric && (item.included || self.added.contains(&item.name)) && !self.dropped.contains(&item.name)
    }

    pub fn set_used(&mut self, item: &Item, used: bool) {
        self.added.retain(|name| *name != item.name);
        self.dropped.retain(|name| *name != item.name);
        match (used, item.included) {
            (true, false) => self.added.push(item.name.clone()),
            (false, true) => self.dropped.push(item.name.clone()),
            _ => {}
        }
    }

    pub fn variables(&self, items: &[Item]) -> Vec<String> {
        match &self.loadings {
            Some(loadings) => loadings.variables.clone(),
            None => items.iter().filter(|item| self.uses(item)).map(|item| item.name.clone()).collect(),
        }
    }

    /// The correlation that is analysed: DWLS always takes polychorics.
    pub fn analysed_correlation(&self) -> Correlation {
        if self.extraction == Extraction::Dwls { Correlation::Polychoric } else { self.correlation }
    }

    pub fn sample(&self, project: &Project, items: &[Item]) -> Sample {
        let sample = project.narrowed(project.sample(self.variables(items)), self.half, self.subgroup.as_ref());
        let missing = self.missing.or((self.preset != Preset::default()).then(|| self.preset.missing()));
        Sample { correlation: Some(self.analysed_correlation()), missing, seed: self.seed, ..sample }
    }

    pub fn request(&self, project: &Project, items: &[Item]) -> Request {
        let (variables, sample) = (self.variables(items), self.sample(project, items));
        let reversed = if self.loadings.is_none() { sample.reverse.as_slice() } else { &[] };
        let arrange_like = self.arrangement.reference(&variables, reversed);
        let rotation = RotationOptions { arrange_like, ..self.rotation_options(&variables) };
        if let Some(loadings) = self.loadings.clone() {
            return Request::Rotate(Rotate { loadings, rotation, seed: self.seed, ..Rotate::default() });
        }
        let is_paf = self.extraction == Extraction::Paf;
        Request::Fit(Fit {
            sample,
            factors: self.factors,
            drop_spare: self.drops_spare(),
            extraction: self.extraction,
            covariance: self.covariance && self.extraction == Extraction::Pca,
            initial_communalities: if is_paf { self.initial_communalities } else { InitialCommunalities::default() },
            rotation,
            ..Fit::default()
        })
    }

    /// The option counts only while the model follows the recommendation.
    pub fn drops_spare(&self) -> bool {
        self.drop_spare && self.factors.is_none()
    }

    /// The number of factors, unless it waits for the recommendation.
    pub fn fixed_factors(&self) -> Option<usize> {
        self.loadings.as_ref().map_or(self.factors, |loadings| loadings.pattern.first().map(Vec::len))
    }

    pub fn rotation_options(&self, variables: &[String]) -> RotationOptions {
        let is = |rotation| self.rotation == rotation;
        let target_row = |name: &String| {
            let mut row = self.target.get(name).cloned().unwrap_or_default();
            row.resize(self.fixed_factors().unwrap_or(row.len()), None);
            row
        };
        RotationOptions {
            rotation: self.rotation,
            oblique: self.oblique.filter(|_| matches!(self.rotation.geometry(), protocol::Geometry::Either { .. })),
            normalize: self.normalize.filter(|_| !is(Rotation::None)),
            gamma: self.gamma.filter(|_| is(Rotation::Oblimin)),
            kappa: self.kappa.filter(|_| is(Rotation::CrawfordFerguson)),
            target: is(Rotation::Target).then(|| variables.iter().map(target_row).collect()),
            // The workspace adds it, because a semantic prior has to be waited for.
            prior: None,
            preset: self.preset,
            arrange_like: None,
        }
    }
}
