//! The prior: what it is, what it lacks, and its values as a half matrix.

use super::Solution;
use crate::figure::{Scale, Sheet};
use crate::plots::half_matrix::HalfMatrix;
use crate::{Cell, Figure, Style, Table};
use itertools::Itertools;
use project::{Item, PriorChoice, PriorKind, PriorLack};
use protocol::{Prior, counted, grouped, listed};
use std::ops::Range;

pub const HELP: &str = "A prior says how alike each pair of items is expected to be, before the answers are looked \
    at. It comes from the meaning of the statements, from groups such as a theory's subscales, or from a matrix of \
    your own. One prior serves all the project's models. It changes no model, unless the rotation is priorimax.";

pub const MATRIX_HELP: &str = "The stronger the colour, the more alike the prior expects two items to be. The scale \
    runs from the lowest value shown to the highest. A pair without a cell is blank, and takes no part in V.";

pub fn lack(lack: PriorLack) -> &'static str {
    match lack {
        PriorLack::Statements => "Fewer than three of these items have a statement. Add them on the Data page.",
        PriorLack::Similarities => "The statements have not been compared yet.",
        PriorLack::Groups => "A grouped prior needs at least two groups. Make them here, or tag the items.",
        PriorLack::Matrix => "Load, paste or type a matrix of similarities.",
    }
}

/// What the prior of `items` is made from, and which of them it leaves out.
pub fn source(choice: &PriorChoice, kind: PriorKind, items: &[Item]) -> String {
    let groups = choice.groups(items);
    let (source, lacking) = match kind {
        PriorKind::Semantic => ("Items are alike as far as their statements mean the same".to_owned(), "no statement"),
        PriorKind::Custom => ("Items are as alike as your matrix says".to_owned(), "no row in it"),
        PriorKind::Grouped => {
            let noun = if choice.groups.is_some() { "group" } else { "tag" };
            (format!("Items are alike if they share a {noun}: {}", listed(&groups.keys().collect_vec())), "none")
        }
    };
    let is_covered = |item: &Item| match kind {
        PriorKind::Semantic => item.statement.is_some(),
        PriorKind::Grouped => groups.values().any(|members| members.contains(&item.name)),
        PriorKind::Custom => choice.custom.as_ref().is_some_and(|custom| custom.variables.contains(&item.name)),
    };
    match items.iter().filter(|item| !is_covered(item)).map(|item| &item.name).collect_vec().as_slice() {
        [] => format!("{source}."),
        [one] => format!("{source}. {one} has {lacking}, and is left out."),
        many => format!("{source}. {} have {lacking}, and are left out.", listed(many)),
    }
}

/// The prior among a stretch of a model's items.
#[derive(Clone, PartialEq)]
pub struct Excerpt {
    items: Vec<Item>,
    /// Row i has i cells.
    lower: Vec<Vec<Option<f64>>>,
}

impl Excerpt {
    pub fn new(solution: &Solution, prior: &Prior, part: Range<usize>) -> Self {
        let similarity = prior.similarity(&solution.model.variables);
        let lower = part.clone().map(|i| (part.start..i).map(|j| similarity(i, j)).collect()).collect();
        Self { items: solution.items[part].to_vec(), lower }
    }

    fn range(&self) -> Option<(f64, f64)> {
        self.lower.iter().flatten().flatten().copied().minmax().into_option()
    }

    pub fn reading(&self, style: Style) -> String {
        let Some((low, high)) = self.range() else { return "All these pairs are blank.".to_owned() };
        let (given, blank) = self.lower.iter().flatten().partition::<Vec<&Option<f64>>, _>(|cell| cell.is_some());
        let blank = if blank.is_empty() { String::new() } else { format!(" Blank pairs: {}.", grouped(blank.len())) };
        format!(
            "The prior runs from {} to {} over {}.{blank}",
            style.unit(low),
            style.unit(high),
            counted(given.len(), "pair")
        )
    }

    pub fn figure(&self, sheet: Sheet) -> Figure {
        // The lowest value keeps some colour, so that it differs from a blank.
        const FAINTEST: f64 = 0.12;
        let (low, high) = self.range().unwrap_or((0.0, 1.0));
        let range = [if low < high { low } else { high - 1.0 }, high];
        let strength = Scale { values: range, pixels: [FAINTEST, 1.0] };
        let map =
            HalfMatrix { items: &self.items, ends: range.map(|end| sheet.style.unit(end).text), lowest: FAINTEST };
        map.figure(&|i, j| self.lower[i][j].map(|value| (value, strength.at(value))), sheet)
    }

    pub fn table(&self, style: Style) -> Table {
        let cell = |i: usize, j: usize| self.lower[i][j].map_or(Cell::Empty, |value| style.unit(value).into());
        Table::half_matrix(&self.items.iter().map(Cell::from).collect_vec(), cell)
    }
}
