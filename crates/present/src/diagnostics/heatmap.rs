//! The correlations as a half matrix.

use crate::figure::Sheet;
use crate::model::title::in_text;
use crate::plots::half_matrix::{CLOSE_UP, HalfMatrix};
use crate::{Cell, Figure, Style, Table};
use itertools::Itertools;
use project::Item;
use protocol::{CorrelationMap, grouped, mentioned};

pub const HELP: &str = "Factors show as triangles of strong colour along the diagonal: groups of items that correlate \
    with each other more than with the rest. Clustering puts such items side by side. An item whose row and column \
    are pale shares little with the others. Choosing another kind of correlation here changes no model.";

/// The stretches of the diagonal that can be looked at closely, as the places of their first item and past their last.
pub fn close_ups(variables: usize) -> Vec<[usize; 2]> {
    let starts = (0..variables - variables.min(CLOSE_UP)).step_by(CLOSE_UP - 5).chain(variables.checked_sub(CLOSE_UP));
    starts.filter(|_| variables > CLOSE_UP).map(|start| [start, start + CLOSE_UP]).collect()
}

/// Each row's item or, in a map of runs, its first and last names.
fn headings(map: &CorrelationMap, items: &[Item]) -> Vec<Item> {
    if map.run == 1 {
        return Item::named(items, &map.variables);
    }
    let name = |run: &[String]| [&run[0], &run[run.len() - 1]].into_iter().dedup().join(" … ");
    map.variables.chunks(map.run).map(|run| Item { name: name(run), ..Item::default() }).collect()
}

fn pairs(map: &CorrelationMap) -> impl Iterator<Item = (usize, usize, f64)> {
    map.lower.iter().enumerate().flat_map(|(i, row)| row.iter().enumerate().map(move |(j, &r)| (i, j, r)))
}

pub fn reading(map: &CorrelationMap, style: Style) -> String {
    let kind = in_text(map.basis.correlation);
    if map.run > 1 {
        return format!(
            "{} items are too many to draw singly, so each cell is the mean absolute {kind} correlation between two \
            runs of {}. Choose fewer items to see each pair.",
            grouped(map.variables.len()),
            map.run
        );
    }
    let Some((i, j, r)) = pairs(map).max_by(|a, b| a.2.abs().total_cmp(&b.2.abs())) else { return String::new() };
    format!(
        "{} of the {} {kind} correlations reach ±{}. The strongest is {}, between {} and {}.",
        grouped(pairs(map).filter(|(.., r)| r.abs() >= 0.3).count()),
        grouped(pairs(map).count()),
        style.unit(0.3),
        style.unit(r),
        mentioned(&map.variables[j]),
        mentioned(&map.variables[i]),
    )
}

pub fn figure(map: &CorrelationMap, items: &[Item], sheet: Sheet) -> Figure {
    let half = HalfMatrix { items: &headings(map, items), ends: ["−1", "+1"].map(String::from), lowest: -1.0 };
    half.figure(&|i, j| Some((map.lower[i][j], map.lower[i][j])), sheet)
}

pub fn table(map: &CorrelationMap, items: &[Item], style: Style) -> Table {
    let headings = headings(map, items).iter().map(Cell::from).collect_vec();
    Table::half_matrix(&headings, |i, j| Cell::Heat(style.unit(map.lower[i][j])))
}

#[test]
fn close_ups_overlap_and_reach_the_last_item() {
    assert!(close_ups(9).is_empty() && close_ups(30).is_empty());
    assert_eq!(close_ups(36), [[0, 30], [6, 36]]);
    assert_eq!(close_ups(80), [[0, 30], [25, 55], [50, 80]]);
}
