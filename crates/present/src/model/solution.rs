//! A model's result, joined with what the user knows it by.

use crate::{Cell, Style};
use project::{Item, ModelSpec};
use protocol::{Extraction, Loadings, Model, Placement, Warning, WarningCode, listed};
use std::sync::Arc;

/// From this congruence, two factors are fairly similar (Lorenzo-Seva and ten Berge, 2006).
pub const SIMILAR: f64 = 0.85;

/// What every view of a model draws from.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub spec: ModelSpec,
    pub model: Arc<Model>,
    /// One for each row of the loadings.
    pub items: Vec<Item>,
    /// One for each column.
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Factor {
    pub label: String,
    /// Its place in the palette. It stays with the factor when that moves, and its match in another model shares it.
    pub colour: usize,
    /// The user's name for it.
    pub name: Option<String>,
    /// Its congruence with the factor that was given the name, where that is too low to trust the name.
    pub drift: Option<f64>,
}

impl Solution {
    /// `model` answers the request of `spec`.
    pub fn new(spec: ModelSpec, model: Arc<Model>, items: &[Item]) -> Self {
        let kept = &spec.arrangement.0;
        let mut unused = (0..).filter(|&colour| kept.iter().all(|factor| factor.colour != colour));
        let factor = |index: usize| {
            let place = model.arrangement.get(index);
            let kept = place.and_then(|place| kept.get(place.matches?));
            let name = kept.and_then(|kept| kept.name.clone());
            let drift = place.and_then(|place| place.congruence).filter(|&phi| name.is_some() && phi < SIMILAR);
            Factor {
                label: match &name {
                    Some(name) if drift.is_some() => format!("{name}?"),
                    Some(name) => name.clone(),
                    None => numbered(&spec, &model, index),
                },
                colour: kept.map(|kept| kept.colour).or_else(|| unused.next()).unwrap_or(index),
                name,
                drift,
            }
        };
        let factors = (0..model.factors).map(factor).collect();
        Self { items: Item::named(items, &model.variables), factors, spec, model }
    }

    /// The same solution as `model`, which was arranged like `first`. Matched factors share a colour and a number.
    pub fn matched(&self, model: Arc<Model>, first: &Self) -> Self {
        let mut unused = (0..).filter(|&colour| first.factors.iter().all(|factor| factor.colour != colour));
        let factor = |(index, place): (usize, &Placement)| {
            let mut own = self.model.arrangement.iter().zip(&self.factors);
            let own = own.find(|(own, _)| own.standard == place.standard);
            let label = match own.filter(|(_, factor)| factor.name.is_some()) {
                Some((own, factor)) if own.reflected == place.reflected => factor.label.clone(),
                Some((_, factor)) => format!("{} (reversed)", factor.label),
                None => numbered(&self.spec, &model, place.matches.unwrap_or(index)),
            };
            let partner = place.matches.and_then(|index| first.factors.get(index));
            let colour = partner.map(|partner| partner.colour).or_else(|| unused.next()).unwrap_or(index);
            Factor { label, colour, ..own.map(|(_, factor)| factor.clone()).unwrap_or_default() }
        };
        Self { factors: model.arrangement.iter().enumerate().map(factor).collect(), model, ..self.clone() }
    }

    pub fn loadings(&self) -> Loadings {
        Loadings { variables: self.model.variables.clone(), pattern: self.model.pattern.clone(), ..Loadings::default() }
    }

    /// "factor" or "component".
    pub fn noun(&self) -> &'static str {
        super::title::noun(&self.spec)
    }

    pub fn factor_cell(&self, factor: usize, style: Style) -> Cell {
        let Factor { label, colour, .. } = &self.factors[factor];
        Cell::Factor { label: label.clone(), colour: style.series(*colour), link: *colour }
    }

    pub fn factor_cells(&self, style: Style) -> Vec<Cell> {
        (0..self.factors.len()).map(|factor| self.factor_cell(factor, style)).collect()
    }

    /// The factor that has this colour.
    pub fn coloured(&self, colour: usize) -> Option<usize> {
        self.factors.iter().position(|factor| factor.colour == colour)
    }

    /// The row of the item that has this name.
    pub fn row_of(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name == name)
    }

    /// The engine's warnings, with "Factor 6" put as the page labels that factor, and those of thin factors as one.
    pub fn warnings(&self) -> Vec<Warning> {
        let is_thin = |warning: &Warning| warning.code == WarningCode::ThinFactor;
        let thin = self.model.warnings.iter().filter(|warning| is_thin(warning));
        let labels: Vec<&str> = thin.clone().filter_map(|warning| Some(self.subject_of(warning)?.0)).collect();
        let relabelled = |warning: &Warning| match self.subject_of(warning) {
            Some((label, rest)) => Warning { message: format!("{label} {rest}"), ..warning.clone() },
            None => warning.clone(),
        };
        let mut warnings: Vec<Warning> = self.model.warnings.iter().map(relabelled).collect();
        if labels.len() > 1 {
            let message = format!("{} have fewer than three items each, so they may not replicate.", listed(&labels));
            let items = thin.flat_map(|warning| warning.variables.clone()).collect();
            warnings.retain(|warning| !is_thin(warning));
            warnings.push(Warning::new(WarningCode::ThinFactor, message).about(items));
        }
        warnings
    }

    /// The label of the factor that a warning starts with, and the rest of its message.
    fn subject_of<'a>(&'a self, warning: &'a Warning) -> Option<(&'a str, &'a str)> {
        let (number, rest) = warning.message.strip_prefix("Factor ")?.split_once(' ')?;
        Some((&self.factors.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.label, rest))
    }

    /// Why a field of the result is missing.
    pub fn why_no(&self, field: &str) -> Option<&str> {
        crate::diagnostics::reason(&self.model.unavailable, field)
    }

    /// The factor of the item's largest loading.
    pub fn main_factor(&self, item: usize) -> usize {
        let row = &self.model.pattern[item];
        (0..row.len()).max_by(|&a, &b| row[a].abs().total_cmp(&row[b].abs())).unwrap_or(0)
    }

    /// The factors on which the item loads at `threshold` or above.
    pub fn factors_of(&self, item: usize, threshold: f64) -> impl Iterator<Item = usize> + '_ {
        (0..self.factors.len()).filter(move |&factor| self.model.pattern[item][factor].abs() >= threshold)
    }

    /// The names of the items that pass `test`.
    pub fn names_where(&self, test: impl Fn(usize) -> bool) -> Vec<&str> {
        (0..self.items.len()).filter(|&item| test(item)).map(|item| self.items[item].name.as_str()).collect()
    }

    /// The items, grouped by their main factor, strongest first.
    pub fn items_by_factor(&self) -> Vec<usize> {
        let main: Vec<usize> = (0..self.items.len()).map(|item| self.main_factor(item)).collect();
        // Loadings that differ only by the error of convergence keep the file's order.
        let strength =
            |item: usize| self.model.pattern[item].get(main[item]).map_or(0.0, |loading| (loading.abs() * 1e5).round());
        let mut order: Vec<usize> = (0..self.items.len()).collect();
        order.sort_by(|&a, &b| main[a].cmp(&main[b]).then(strength(b).total_cmp(&strength(a))));
        order
    }
}

/// "F1", or "Factor 1" where items have names like that.
fn numbered(spec: &ModelSpec, model: &Model, index: usize) -> String {
    let (short, long) = if spec.extraction == Extraction::Pca { ("PC", "Component ") } else { ("F", "Factor ") };
    let is_taken = |name: &String| name.strip_prefix(short).is_some_and(|rest| rest.parse::<u8>().is_ok());
    format!("{}{}", if model.variables.iter().any(is_taken) { long } else { short }, index + 1)
}
