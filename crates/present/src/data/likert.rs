//! The answers to the items on one scale, as bars that diverge from its middle.

use super::label;
use super::statistics::Described;
use crate::figure::{self, Align, Area, Mark, Sheet};
use crate::plots::guides::{Entry, area_beside, label_rows, legend, swatch};
use crate::{Cell, Figure, Number, Table};
use itertools::Itertools;
use project::Item;
use protocol::{ColumnKind, ColumnSummary};
use std::collections::HashMap;

pub const HELP: &str = "Each bar shows how an item was answered, before any reverse-scoring. Answers below the middle \
    of the scale extend to the left and those above it to the right; a middle answer is split between the two. An item \
    that nearly everyone answers alike tells people apart poorly, and items that lean the same way can form a factor \
    for that reason alone.";

const MOST_STEPS: i64 = 11;
const ROW_HEIGHT: f64 = 24.0;
const BAR_HEIGHT: f64 = 18.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub ends: (i64, i64),
    /// Each answer's code, with its words where the items agree on them.
    answers: Vec<String>,
    /// Each item's share of each answer.
    items: Vec<(Item, Vec<f64>)>,
}

/// The ordinal items, by the ends of their scale.
pub fn scales(all: &[Described], columns: &[ColumnSummary]) -> Vec<Scale> {
    let columns: HashMap<&String, &ColumnSummary> = columns.iter().map(|column| (&column.name, column)).collect();
    let on_scale = all.iter().filter_map(|described| {
        let column = *columns.get(&described.0.name)?;
        Some((ends(column).filter(|_| described.1.n > 0)?, (column, described)))
    });
    let scale = |((low, high), members): ((i64, i64), Vec<(&ColumnSummary, &Described)>)| {
        let answer = |code: i64| {
            let levels =
                members.iter().flat_map(|(column, _)| &column.levels).filter(|level| level.value == code.to_string());
            let words = levels.map(|level| level.label.as_ref()).all_equal_value().ok().flatten();
            words.map_or_else(|| code.to_string(), |words| format!("{code} {words}"))
        };
        let shares = |(item, variable): &Described| {
            let share = |code: i64| {
                let scored = if item.reversed { low + high - code } else { code } as f64;
                variable
                    .counts
                    .iter()
                    .find(|each| each.value == scored)
                    .map_or(0.0, |each| each.count as f64 / variable.n as f64)
            };
            (Item { reversed: false, ..item.clone() }, (low..=high).map(share).collect())
        };
        Scale {
            ends: (low, high),
            answers: (low..=high).map(answer).collect(),
            items: members.iter().map(|(_, described)| shares(described)).collect(),
        }
    };
    on_scale
        .into_group_map()
        .into_iter()
        .map(scale)
        .sorted_by_key(|scale| (usize::MAX - scale.items.len(), scale.ends))
        .collect()
}

fn ends(column: &ColumnSummary) -> Option<(i64, i64)> {
    let codes: Vec<i32> = column.levels.iter().map(|level| level.value.parse().ok()).collect::<Option<_>>()?;
    let own = codes.into_iter().map(i64::from).minmax().into_option()?;
    let (low, high) = column.scale.map_or(own, |[low, high]| (low as i64, high as i64));
    (column.kind == ColumnKind::Ordinal && (1..MOST_STEPS).contains(&(high - low))).then_some((low, high))
}

pub fn title(scale: &Scale) -> String {
    format!("Answers from {} to {}", scale.ends.0, scale.ends.1)
}

pub fn reading(scale: &Scale) -> String {
    let upper =
        |(item, shares): &(Item, Vec<f64>)| (shares[shares.len().div_ceil(2)..].iter().sum::<f64>(), item.name.clone());
    let ends = scale.items.iter().map(upper).minmax_by(|a, b| a.0.total_cmp(&b.0)).into_option();
    let Some(((least, lowest), (most, highest))) = ends else { return String::new() };
    let (least, most) = (Number::percent(least), Number::percent(most));
    if lowest == highest {
        return format!("For {highest}, {most} of the answers lie above the middle of the scale.");
    }
    format!(
        "The share of answers above the middle of the scale runs from {least} for {lowest} to {most} for {highest}."
    )
}

pub fn table(scale: &Scale) -> Table {
    let row =
        |(item, shares): &(Item, Vec<f64>)| Cell::from(item).before(shares.iter().map(|&share| Number::percent(share)));
    Table::new(Cell::from("Item").before(scale.answers.clone()), scale.items.iter().map(row))
}

pub fn figure(scale: &Scale, mut sheet: Sheet) -> Figure {
    let (style, steps) = (sheet.style, scale.answers.len());
    let colour = |step: usize| style.diverging(2.0 * step as f64 / (steps - 1) as f64 - 1.0);
    let answers = scale.answers.iter().map(|answer| Entry::plain(answer)).collect_vec();
    let top = legend(&mut sheet, &answers, |step, ends| vec![swatch(ends).fill(colour(step))]);
    let entry = |(item, _): &(Item, _)| Entry { label: label(item, 38), ..Entry::plain(&label(item, 200)) };
    let rows = scale.items.iter().map(entry).collect_vec();
    let area = area_beside(&sheet, &rows, 0.4 * sheet.width, top, ROW_HEIGHT * rows.len() as f64);
    label_rows(&mut sheet, area, &rows);

    // A middle answer is half on each side.
    let left_of_middle =
        |shares: &[f64]| shares[..steps / 2].iter().chain(&shares[..steps.div_ceil(2)]).sum::<f64>() / 2.0;
    let starts = scale.items.iter().map(|(_, shares)| -left_of_middle(shares)).collect_vec();
    let (first, last) = starts.iter().copied().minmax().into_option().unwrap_or_default();
    let x = figure::Scale { values: [first, last + 1.0], pixels: [area.x, area.right()] };
    for (row, ((_, shares), mut start)) in scale.items.iter().zip(starts).enumerate() {
        let y = area.y + ROW_HEIGHT * (row as f64 + 0.5);
        for (step, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let (centre, width) = ([x.at(start + share / 2.0), y], x.at(share) - x.at(0.0));
            let percent = Number::percent(share).text;
            let tip = format!("{}\n{}: {percent}", rows[row].tip, scale.answers[step]);
            sheet.add(Mark::rect(Area::around(centre, width, BAR_HEIGHT)).fill(colour(step)).tip(tip));
            if sheet.measure(&percent) + 4.0 <= width {
                sheet.add(sheet.text(&percent, centre, Align::Center, width));
            }
            start += share;
        }
    }
    sheet.finish(area.bottom() + 8.0)
}

#[test]
fn a_reversed_item_is_shown_as_it_was_answered() {
    use protocol::{Level, ValueCount, VariableDescription};
    let levels = ["1", "2"].map(|value| Level { value: value.into(), label: None, count: 1 }).to_vec();
    let (name, kind) = ("a".to_owned(), ColumnKind::Ordinal);
    let item = Item { name: name.clone(), reversed: true, ..Item::default() };
    let column = ColumnSummary {
        name,
        statement: None,
        kind,
        left_out: None,
        levels,
        scale: Some([1.0, 3.0]),
        missing_codes: Vec::new(),
        guessed_codes: Vec::new(),
    };
    let counts = vec![ValueCount { value: 2.0, count: 1 }, ValueCount { value: 3.0, count: 3 }];
    let found = scales(&[(item, VariableDescription { n: 4, counts, ..Default::default() })], &[column]);
    assert_eq!(found[0].items[0].1, [0.75, 0.25, 0.0]);
}
