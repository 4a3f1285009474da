//! The words of the item table.

use crate::{Cell, Table};
use itertools::Itertools;
use project::{Direction, Item};
use protocol::{ColumnKind, ColumnSummary, ItemWording, counted, grouped};

pub const HELP: &str = "Every model starts from the included items. Reverse-scoring mirrors an item on its scale, \
    which flips the signs of its correlations and loadings. “High answer” says whether a high answer, as given, \
    agrees with the statement; it changes no number. Tags group items by what they were meant to measure: separate \
    several with commas. Hold Shift as you click a box or a switch to reach every row since your last click.";

pub const KINDS: [(ColumnKind, &str); 4] = [
    (ColumnKind::Ordinal, "Ordinal"),
    (ColumnKind::Continuous, "Continuous"),
    (ColumnKind::Category, "Category"),
    (ColumnKind::Text, "Text"),
];

pub const DIRECTIONS: [(Direction, &str); 2] =
    [(Direction::Agreement, "Agrees"), (Direction::Disagreement, "Disagrees")];

pub fn reading(items: &[Item]) -> String {
    let count = |test: fn(&Item) -> bool| items.iter().filter(|item| item.included && test(item)).count();
    let parts = [
        (count(|item| item.statement.is_some()), "with a statement"),
        (count(|item| !item.tags.is_empty()), "tagged"),
        (count(|item| item.reversed), "reverse-scored"),
    ];
    let parts: String = parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {} {what}", grouped(*count)))
        .collect();
    format!("{} of {} included{parts}.", grouped(count(|_| true)), counted(items.len(), "column"))
}

/// "The highest answer is 5, “Strongly agree”."
pub fn highest_answer(column: &ColumnSummary) -> Option<String> {
    let level = column.levels.last()?;
    Some(format!("The highest answer given is {}, {}.", level.value, protocol::quoted(level.label.as_ref()?)))
}

/// The columns that hold mostly words, and those words, once each whatever their case.
pub fn words_to_order(columns: &[&ColumnSummary]) -> Option<(Vec<String>, Vec<String>)> {
    let is_worded = |column: &&&ColumnSummary| {
        let words = column.levels.iter().filter(|level| level.value.replace(',', ".").parse::<f64>().is_err());
        2 * words.count() > column.levels.len()
    };
    let worded = columns.iter().filter(is_worded).collect_vec();
    let answers = worded.iter().flat_map(|column| &column.levels).map(|level| level.value.clone());
    let answers = answers.unique_by(|answer| answer.to_lowercase()).collect();
    (!worded.is_empty()).then(|| (worded.iter().map(|column| column.name.clone()).collect(), answers))
}

/// What a file of statements or tags would change.
pub fn wording_table(found: &[ItemWording]) -> Table {
    let row = |item: &ItemWording| {
        let texts = [item.statement.clone(), item.tags.as_ref().map(|tags| tags.join(", "))];
        Cell::from(item.variable.as_str()).before(texts.map(|text| text.unwrap_or_else(|| "(unchanged)".to_owned())))
    };
    Table::new(["Item", "Statement", "Tags"], found.iter().map(row))
}
