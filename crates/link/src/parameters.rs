//! The one table of the parameters that set a choice. They have the names that they have in `factorflow.js`.

use crate::Values;
use crate::text::{Text, is_not};
use project::confirm::CfaSpec;
use project::{ModelSpec, View};
use protocol::{MOST_VARIABLES, Open};

/// Everything that the parameters can set, with one exploratory model.
#[derive(Clone, Default)]
pub struct Choices {
    pub reading: Open,
    pub model: ModelSpec,
    pub variables: Vec<String>,
    pub reverse: Vec<String>,
    pub cfa: CfaSpec,
    pub view: View,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Reading,
    /// The second model can have its own.
    Model,
    Project,
}

pub struct Parameter {
    pub name: &'static str,
    pub scope: Scope,
    pub get: fn(&Choices) -> String,
    /// An empty text is the default.
    pub set: fn(&mut Choices, &str) -> Result<(), String>,
}

macro_rules! parameters {
    ($($scope:ident $name:literal: $($field:ident).+ $(, $is_valid:expr, $expected:literal)?;)*) => {
        &[$(Parameter {
            name: $name,
            scope: Scope::$scope,
            get: |choices| choices.$($field).+.write(),
            set: |choices, text| {
                choices.$($field).+ = if text.is_empty() { Choices::default().$($field).+ } else { Text::read(text)? };
                $(if !$is_valid(&*choices) {
                    return Err(is_not(text, $expected));
                })?
                Ok(())
            },
        }),*]
    };
}

pub const PARAMETERS: &[Parameter] = parameters! {
    Reading "sampleSize": reading.sample_size;
    Reading "missingCodes": reading.missing_codes;
    Reading "layout": reading.layout;
    Reading "sheet": reading.sheet;
    Reading "headerRow": reading.header_row;
    Reading "separator": reading.separator;
    Reading "decimal": reading.decimal;
    Reading "encoding": reading.encoding;
    Model "factors": model.factors, has_usable_factors, "a number of factors from 1 to 1,000";
    Model "dropSpare": model.drop_spare;
    Model "extraction": model.extraction;
    Model "rotation": model.rotation;
    Model "correlation": model.correlation;
    Model "missing": model.missing;
    Model "preset": model.preset;
    Model "oblique": model.oblique;
    Model "normalize": model.normalize;
    Model "gamma": model.gamma;
    Model "kappa": model.kappa;
    Model "covariance": model.covariance;
    Model "initialCommunalities": model.initial_communalities;
    Model "seed": model.seed;
    Model "variables": variables;
    Project "reverse": reverse;
    Project "model": cfa.syntax;
    Project "estimator": cfa.estimator;
    Project "group": cfa.group;
    Project "threshold": view.threshold, has_usable_threshold, "a number from 0 to 1";
    Project "coefficients": view.matrix.coefficients;
    Project "shading": view.matrix.shading;
    Project "sort": view.matrix.sort;
    Project "top": view.matrix.top, has_usable_top, "a whole number from 1";
};

fn has_usable_factors(choices: &Choices) -> bool {
    choices.model.factors.is_none_or(|factors| (1..=MOST_VARIABLES).contains(&factors))
}

fn has_usable_threshold(choices: &Choices) -> bool {
    (0.0..=1.0).contains(&choices.view.threshold)
}

fn has_usable_top(choices: &Choices) -> bool {
    choices.view.matrix.top != Some(0)
}

impl Choices {
    pub fn with(mut self, values: &Values) -> Self {
        for (&place, text) in values {
            // Each was checked as the link was read, or written from a choice that a project holds.
            (PARAMETERS[place].set)(&mut self, text).ok();
        }
        self
    }

    /// The values that turn `base` into these choices.
    pub fn beyond(&self, base: &Self) -> Values {
        let values = PARAMETERS.iter().map(|parameter| (parameter.get)(self)).enumerate();
        values.filter(|(place, text)| *text != (PARAMETERS[*place].get)(base)).collect()
    }
}
