//! Where values are missing: by variable, by row, and in which combinations.

use super::statistics::Described;
use crate::figure::{Area, Lattice, Mark, Sheet};
use crate::plots::guides::{Columns, Entry, area_beside, label_rows, legend, swatch, tips};
use crate::{Cell, Figure, Number, Table};
use itertools::Itertools;
use protocol::{GapPattern, GapPatterns, counted, grouped, listed};

pub const HELP: &str = "Each line is one combination of missing answers, with the number of rows that have it. \
    Scattered gaps are usually slips. A block at the end suggests that people gave up, and a block elsewhere that they \
    were not asked. Pairwise deletion uses every answer given; listwise deletion uses only the complete rows.";

pub const VARIABLES_HELP: &str = "A few per cent of missing answers changes little. An item that many people skip may \
    be unclear, sensitive or not apply to them, and its correlations rest on fewer and perhaps different people.";

pub const ROWS_HELP: &str = "Rows that miss most answers say little, and often come from people who gave up. A filter \
    on the share missing leaves them out.";

/// More variables than this leave no room for their names.
const MOST_DRAWN: usize = 60;

fn complete(gaps: &GapPatterns) -> usize {
    gaps.rows_by_gaps.first().copied().unwrap_or(0)
}

pub fn are_absent(gaps: &GapPatterns) -> bool {
    complete(gaps) == gaps.rows
}

fn share(part: usize, whole: usize) -> Number {
    let share = part as f64 / whole.max(1) as f64;
    Number { value: Some(share), text: format!("{}%", Number::fixed(100.0 * share, 1)) }
}

pub fn reading(gaps: &GapPatterns) -> String {
    let cells: usize = gaps.rows_by_gaps.iter().enumerate().map(|(missing, rows)| missing * rows).sum();
    let others = (gaps.other_rows > 0)
        .then(|| format!(" Rarer patterns, in {}, are not shown.", counted(gaps.other_rows, "row")));
    format!(
        "{} of the answers are missing ({}), and {} of {} are complete.{}",
        share(cells, gaps.rows * gaps.variables.len()),
        grouped(cells),
        grouped(complete(gaps)),
        counted(gaps.rows, "row"),
        others.unwrap_or_default(),
    )
}

fn missing_in(gaps: &GapPatterns, pattern: &GapPattern) -> String {
    let names = pattern.missing.iter().map(|&place| &gaps.variables[place]).collect_vec();
    if names.is_empty() { "Nothing".to_owned() } else { listed(&names) }
}

pub fn table(gaps: &GapPatterns) -> Table {
    let row = |pattern| {
        Cell::from(missing_in(gaps, pattern)).before([Number::count(pattern.rows), share(pattern.rows, gaps.rows)])
    };
    Table::new(["Missing", "Rows", "Share"], gaps.patterns.iter().map(row))
}

pub fn figure(gaps: &GapPatterns, mut sheet: Sheet) -> Figure {
    let (style, count) = (sheet.style, gaps.variables.len());
    let misses = |pattern: &GapPattern, place: &usize| pattern.missing.binary_search(place).is_ok();
    let has_gaps = |place: &usize| gaps.patterns.iter().any(|pattern| misses(pattern, place));
    let drawn = (0..count).filter(|place| count <= MOST_DRAWN || has_gaps(place)).collect_vec();
    let states = [("Missing", style.negative(), 16.0), ("Answered", style.line(), 6.0)];
    let state = |pattern: &GapPattern, place: &usize| usize::from(!misses(pattern, place));
    let entries = states.map(|(name, ..)| Entry::plain(name));
    let top = legend(&mut sheet, &entries, |state, ends| vec![swatch(ends).fill(states[state].1)]);

    let rows = gaps.patterns.iter().map(|pattern| Entry::plain(&counted(pattern.rows, "row"))).collect_vec();
    let columns = drawn.iter().map(|&place| Entry::plain(&gaps.variables[place])).collect_vec();
    let area = area_beside(&sheet, &rows, sheet.width, top, 20.0 * rows.len() as f64);
    label_rows(&mut sheet, area, &rows);
    let bottom = Columns::draw(&mut sheet, area, &columns).bottom;
    let texts = |pattern| drawn.iter().map(|place| states[state(pattern, place)].0.into()).collect();
    let lattice =
        Lattice { area, rows: tips(&rows), columns: tips(&columns), cells: gaps.patterns.iter().map(texts).collect() };
    for (name, colour, height) in states {
        let tile = |(row, column)| {
            let cell = lattice.cell(row, column);
            Area::around(cell.centre(), (0.8 * cell.width).clamp(2.0, 16.0), height)
        };
        let cells = (0..rows.len()).cartesian_product(0..columns.len());
        sheet
            .add(Mark::tiles(cells.filter(|&(row, column)| lattice.cells[row][column] == name).map(tile)).fill(colour));
    }
    Figure { lattice: Some(lattice), ..sheet.finish(bottom) }
}

fn most_missing_first(all: &[Described]) -> impl Iterator<Item = &Described> {
    all.iter().filter(|(_, variable)| variable.missing > 0).sorted_by_key(|(_, variable)| usize::MAX - variable.missing)
}

pub fn variables_reading(all: &[Described]) -> Option<String> {
    let (item, worst) = most_missing_first(all).next()?;
    Some(format!(
        "Answers are missing for {} of {}, most of all for {} ({}).",
        grouped(most_missing_first(all).count()),
        counted(all.len(), "variable"),
        item.name,
        share(worst.missing, worst.missing + worst.n),
    ))
}

pub fn variables_table(all: &[Described]) -> Table {
    let row = |(item, variable): &Described| {
        vec![
            item.into(),
            Number::count(variable.missing).into(),
            share(variable.missing, variable.missing + variable.n).into(),
        ]
    };
    Table::new(["Variable", "Missing", "Share"], most_missing_first(all).map(row))
}

pub fn rows_reading(gaps: &GapPatterns) -> String {
    match gaps.rows_by_gaps.iter().skip(gaps.variables.len() / 2 + 1).sum() {
        0 => "No row misses more than half of its answers.".to_owned(),
        rows => format!("More than half of the answers are missing in {}.", counted(rows, "row")),
    }
}

pub fn rows_table(gaps: &GapPatterns) -> Table {
    let row = |(missing, &rows): (usize, &usize)| {
        Cell::from(missing.to_string()).before([Number::count(rows), share(rows, gaps.rows)])
    };
    Table::new(
        ["Answers missing", "Rows", "Share"],
        gaps.rows_by_gaps.iter().enumerate().filter(|(_, rows)| **rows > 0).map(row),
    )
}
