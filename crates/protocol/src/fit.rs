//! `fit` and `rotate`: the specification of a factor model.

use crate::declare::*;
use crate::{Extraction, Geometry, InitialCommunalities, Preset, Prior, Rotation, Rows, Sample, ScoreMethod};

#[apply(options!)]
pub struct Fit {
    #[serde(flatten)]
    pub sample: Sample,
    /// Default: the recommended number.
    pub factors: Option<usize>,
    /// Without `factors`: as in `retain`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drop_spare: bool,
    pub extraction: Extraction,
    /// For `pca`: analyse the covariances, so that variables count by their variance.
    pub covariance: bool,
    /// For `paf`.
    pub initial_communalities: InitialCommunalities,
    #[serde(flatten)]
    pub rotation: RotationOptions,
    /// Also return `weights`, and `scores` where there are rows.
    pub scores: Option<ScoreMethod>,
    /// Also return `weights` for this method, without scoring the rows.
    pub weights: Option<ScoreMethod>,
    /// The number of resamples for `standardErrors` and `bootstrap`.
    pub bootstrap: Option<usize>,
    /// Also return `higherOrder`.
    pub higher_order: bool,
    /// Also return `reliability`.
    pub reliability: bool,
    /// Also return `reproduced` and `residuals`.
    pub residuals: bool,
}

/// Rotates loadings from elsewhere. It needs no `data`.
#[apply(options!)]
pub struct Rotate {
    pub loadings: Loadings,
    #[serde(flatten)]
    pub rotation: RotationOptions,
    pub seed: Option<u32>,
    /// Also return `weights`, from the correlations that the loadings imply.
    pub weights: Option<ScoreMethod>,
    pub higher_order: bool,
}

/// A pattern matrix, with a row for each variable.
#[apply(options!)]
pub struct Loadings {
    pub variables: Vec<String>,
    pub pattern: Rows,
    /// The factors' correlations. Default: none.
    pub phi: Option<Rows>,
    pub means: Option<Vec<f64>>,
    pub sds: Option<Vec<f64>>,
}

#[apply(options!)]
pub struct RotationOptions {
    pub rotation: Rotation,
    /// Whether factors may correlate, for rotations that have both forms.
    pub oblique: Option<bool>,
    /// Kaiser normalisation. Default: on for `varimax` and `promax`.
    pub normalize: Option<bool>,
    /// For `oblimin`; SPSS calls it delta. Default: 0.
    pub gamma: Option<f64>,
    /// For `crawford-ferguson`, from 0 to 1. Default: 0.
    pub kappa: Option<f64>,
    /// For `target`: a row for each variable. A `null` cell is free.
    pub target: Option<Vec<Vec<Option<f64>>>>,
    /// For `priorimax`. With any rotation, it also returns `interpretability`.
    pub prior: Option<Prior>,
    pub preset: Preset,
    /// Order and sign the factors like these, matching them by congruence over the shared variables.
    pub arrange_like: Option<Loadings>,
}

impl RotationOptions {
    pub fn is_oblique(&self) -> bool {
        match self.rotation.geometry() {
            Geometry::Orthogonal => false,
            Geometry::Oblique => true,
            Geometry::Either { oblique } => self.oblique.unwrap_or(oblique),
        }
    }

    pub fn is_normalized(&self) -> bool {
        self.normalize.unwrap_or(self.rotation.normalizes(self.preset))
    }
}
