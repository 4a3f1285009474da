//! Parallel coordinates of the loadings: a line for each item across the factors, or the other way round.

use super::guides::{Columns, Entry, below_threshold, factor_line, legend, loading_measure, wide_area};
use super::item_link;
use crate::figure::{Area, Drag, Mark, Sheet};
use crate::model::Solution;
use crate::{Figure, Style, Table};
use itertools::Itertools;
use protocol::mentioned;

pub const HELP: &str = "Across factors, each line is an item, coloured by the factor on which it peaks: items that \
    measure the same thing travel together. Across items, each line is a factor: two that rise and fall together, or \
    mirror each other, are defined by the same items. Loadings in the shaded band are below the threshold. Drag a box \
    to select the items that it touches; click on empty space to let them go.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Across {
    Factors,
    Items,
}

pub fn reading(solution: &Solution, across: Across, style: Style) -> String {
    let (pattern, noun) = (&solution.model.pattern, solution.noun());
    let column = |factor: usize| pattern.iter().map(|row| row[factor]).collect_vec();
    let (lines, names): (Vec<Vec<f64>>, Vec<&String>) = match across {
        Across::Factors => pattern.iter().cloned().zip(solution.items.iter().map(|item| &item.name)).unzip(),
        Across::Items => solution.factors.iter().enumerate().map(|(index, f)| (column(index), &f.label)).unzip(),
    };
    let Some((a, b, gap)) = closest(&lines) else {
        return format!("There is one {noun}, so there is one line.");
    };
    let (a, b, gap) = (mentioned(names[a]), mentioned(names[b]), style.unit(gap));
    match across {
        Across::Factors => format!("{a} and {b} are the most alike: their loadings differ by at most {gap}."),
        Across::Items => format!("Even the closest {noun}s, {a} and {b}, differ by {gap} on some item."),
    }
}

/// The two lines whose widest gap is the narrowest, and that gap.
fn closest(lines: &[Vec<f64>]) -> Option<(usize, usize, f64)> {
    let mut best: Option<(usize, usize, f64)> = None;
    for (a, b) in (0..lines.len()).tuple_combinations() {
        let gaps = || lines[a].iter().zip(&lines[b]).map(|(a, b)| (a - b).abs());
        // Most pairs are ruled out by their first gap.
        if best.is_none_or(|(.., least)| gaps().all(|gap| gap < least)) {
            best = Some((a, b, gaps().fold(0.0, f64::max)));
        }
    }
    best
}

pub fn figure(solution: &Solution, across: Across, threshold: f64, mut sheet: Sheet) -> Figure {
    let (style, pattern) = (sheet.style, &solution.model.pattern);
    let (factors, order) = (Entry::factors(solution), solution.items_by_factor());
    let top = match across {
        Across::Factors => sheet.font,
        Across::Items => legend(&mut sheet, &factors, |f, ends| vec![factor_line(solution, f, ends.into(), style)]),
    };
    let area = wide_area(&sheet, top, 280.0);
    let (_, y) = sheet.axes(area, None, Some(loading_measure("Loading", pattern.iter().flatten().copied())));
    below_threshold(&mut sheet, Area::between([area.x, y.at(threshold)], [area.right(), y.at(-threshold)]));
    let columns = match across {
        Across::Factors => Columns::draw(&mut sheet, area, &factors),
        Across::Items => {
            Columns::draw(&mut sheet, area, &order.iter().map(|&i| Entry::item(&solution.items[i])).collect_vec())
        }
    };
    if across == Across::Items {
        for (factor, entry) in factors.iter().enumerate() {
            let points =
                order.iter().enumerate().map(|(place, &item)| [columns.at(place), y.at(pattern[item][factor])]);
            sheet.add(entry.on(factor_line(solution, factor, points.collect(), style)));
        }
    } else {
        for x in (0..factors.len()).map(|factor| columns.at(factor)) {
            sheet.add(Mark::line([[x, area.y], [x, area.bottom()]], style.line(), 1.0).behind());
        }
        for (item, row) in pattern.iter().enumerate() {
            let points = match row.as_slice() {
                &[only] => [-40.0, 40.0].map(|offset| [columns.at(0) + offset, y.at(only)]).to_vec(),
                _ => row.iter().enumerate().map(|(factor, &loading)| [columns.at(factor), y.at(loading)]).collect(),
            };
            let colour = solution.factor_colour(solution.main_factor(item), style);
            let line = Mark::line(points, colour, if pattern.len() > 50 { 1.0 } else { 1.5 });
            sheet.add(line.about(item_link(&solution.items[item])).tip(solution.item_tip(item, style)));
        }
    }
    sheet.drag = Some(Drag::Brush);
    sheet.finish(columns.bottom)
}

pub fn table(solution: &Solution, style: Style) -> Table {
    solution.loading_table(&(0..solution.factors.len()).collect_vec(), style)
}
