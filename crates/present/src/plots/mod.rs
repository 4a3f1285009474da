//! The Dashboard's charts. Each `figure` lays itself out on a [`Sheet`](crate::figure::Sheet) of a known width.

pub mod communalities;
pub mod diagram;
pub mod distribution;
pub mod factor_models;
pub(crate) mod guides;
pub(crate) mod half_matrix;
pub mod interpretability;
pub mod network;
pub mod parallel;
pub mod paths;
pub mod plane;
pub mod scores;
pub mod tags;
#[cfg(test)]
mod tests;
pub mod tree;

use crate::model::Solution;
use crate::{Cell, Link, Style, Table};
use itertools::Itertools;
use project::Item;
use protocol::{counted, listed};
use std::sync::Arc;

/// A saved model, with what it is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub solution: Arc<Solution>,
}

/// Every item of the models: those of `reference` by factor, then the rest.
fn all_items<'a>(reference: &'a Solution, models: &'a [Named]) -> Vec<&'a Item> {
    let ordered = reference.items_by_factor().into_iter().map(|item| &reference.items[item]);
    ordered.chain(models.iter().flat_map(|model| &model.solution.items)).unique_by(|item| &item.name).collect()
}

fn item_link(item: &Item) -> Link {
    Link::Item(item.name.clone())
}

/// "N1: Get angry easily".
pub(crate) fn item_title(item: &Item) -> String {
    [&item.name].into_iter().chain(item.wording()).join(": ")
}

/// "A1 and A2", or "12 items" where there are too many to name.
fn some_items(names: &[&str]) -> String {
    if names.len() > 5 { counted(names.len(), "item") } else { listed(names) }
}

impl Solution {
    fn factor_link(&self, factor: usize) -> Link {
        Link::Factor(self.factors[factor].colour)
    }

    fn factor_colour(&self, factor: usize, style: Style) -> &'static str {
        style.series(self.factors[factor].colour)
    }

    /// The item's wording, and its three largest loadings.
    fn item_tip(&self, item: usize, style: Style) -> String {
        let row = &self.model.pattern[item];
        let largest = (0..row.len()).k_largest_by(3, |&a, &b| row[a].abs().total_cmp(&row[b].abs()));
        let loadings = largest.map(|factor| format!("{} {}", self.factors[factor].label, style.unit(row[factor])));
        format!("{}\n{}", item_title(&self.items[item]), loadings.format(" · "))
    }

    /// A row for each loading that reaches the threshold, of the items that pass `test`.
    fn salient_table(&self, threshold: f64, style: Style, test: impl Fn(usize) -> bool) -> Table {
        let factors = self.factor_cells(style);
        let row = |item: usize, factor: usize| {
            let loading = Cell::Heat(style.unit(self.model.pattern[item][factor]));
            vec![Cell::from(&self.items[item]), factors[factor].clone(), loading]
        };
        let items = self.items_by_factor().into_iter().filter(|&item| test(item));
        let rows = items.flat_map(|item| self.factors_of(item, threshold).map(move |factor| row(item, factor)));
        Table::new(["Item", "Factor", "Loading"], rows)
    }

    /// The loadings on some of the factors.
    fn loading_table(&self, factors: &[usize], style: Style) -> Table {
        let cells = self.factor_cells(style);
        let row = |item: usize| {
            let loadings = factors.iter().map(|&factor| Cell::Heat(style.unit(self.model.pattern[item][factor])));
            Cell::from(&self.items[item]).before(loadings)
        };
        let head = Cell::from("Item").before(factors.iter().map(|&factor| cells[factor].clone()));
        Table::new(head, self.items_by_factor().into_iter().map(row))
    }
}
