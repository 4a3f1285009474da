//! The cumulative distribution of the absolute loadings, and what a threshold costs.

use super::guides::{Entry, factor_line, legend, wide_area};
use crate::figure::{Align, Area, Drag, Mark, Measure, Point, Scale, Sheet};
use crate::model::Solution;
use crate::{Cell, Figure, Number, Style, Table};
use itertools::Itertools;

pub const HELP: &str = "Each curve rises by the share of loadings that are no larger than a given size, ignoring their \
    sign. A flat stretch is a gap between small and large loadings, where the exact threshold hardly matters. The upright \
    line is the threshold. The variance kept is the share of the common variance that is still reproduced once every loading \
    below the threshold is set to zero.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub on_none: usize,
    /// The items that are on more than one factor.
    pub crossing: usize,
    /// 1 − tr(DΦD′) / Σh², where D holds the loadings below the threshold.
    pub variance_kept: f64,
}

pub fn cost(solution: &Solution, threshold: f64) -> Cost {
    let model = &solution.model;
    let variance = |row: &[f64]| -> f64 {
        let with = |(a, phi): (&f64, &Vec<f64>)| a * row.iter().zip(phi).map(|(b, phi)| b * phi).sum::<f64>();
        row.iter().zip(&model.phi).map(with).sum()
    };
    let dropped = |row: &Vec<f64>| row.iter().map(|&l| if l.abs() < threshold { l } else { 0.0 }).collect_vec();
    let lost: f64 = model.pattern.iter().map(|row| variance(&dropped(row))).sum();
    let common: f64 = model.communalities.iter().sum();
    let on = (0..solution.items.len()).map(|item| solution.factors_of(item, threshold).count()).collect_vec();
    Cost {
        on_none: on.iter().filter(|&&factors| factors == 0).count(),
        crossing: on.iter().filter(|&&factors| factors > 1).count(),
        variance_kept: (1.0 - lost / common).max(0.0),
    }
}

/// Each part of the cost, with its caption.
pub fn cost_figures(solution: &Solution, threshold: f64) -> [(String, Number); 3] {
    let cost = cost(solution, threshold);
    [
        (format!("Items on no {}", solution.noun()), Number::count(cost.on_none)),
        ("Cross-loading items".to_owned(), Number::count(cost.crossing)),
        ("Common variance kept".to_owned(), Number::percent(cost.variance_kept)),
    ]
}

/// The sizes of one factor's loadings, or of all.
fn sizes(solution: &Solution, factor: Option<usize>) -> Vec<f64> {
    let rows = solution.model.pattern.iter();
    rows.flat_map(|row| factor.map_or(&row[..], |factor| &row[factor..=factor])).map(|loading| loading.abs()).collect()
}

fn share_below(sizes: &[f64], threshold: f64) -> Number {
    Number::percent(sizes.iter().filter(|&&size| size < threshold).count() as f64 / sizes.len() as f64)
}

pub fn reading(solution: &Solution, threshold: f64, style: Style) -> String {
    let sizes = sizes(solution, None);
    let near = match sizes.iter().filter(|&&size| (size - threshold).abs() <= 0.05).count() {
        0 => "none is".to_owned(),
        1 => "1 is".to_owned(),
        many => format!("{} are", Number::count(many)),
    };
    let (below, total) = (share_below(&sizes, threshold), Number::count(sizes.len()));
    format!("{below} of the {total} loadings are below {}, and {near} within .05 of it.", style.unit(threshold))
}

/// A step for each pixel at which the curve rises.
fn steps(mut sizes: Vec<f64>, x: Scale, y: Scale) -> Vec<Point> {
    sizes.sort_unstable_by(f64::total_cmp);
    let height = |count: usize| y.at(100.0 * count as f64 / sizes.len() as f64);
    let (mut points, mut count) = (vec![[x.pixels[0], height(0)]], 0);
    for (here, pixel) in sizes.iter().map(|&size| x.at(size).round()).dedup_with_count() {
        points.extend([[pixel, height(count)], [pixel, height(count + here)]]);
        count += here;
    }
    points.push([x.pixels[1], height(count)]);
    points
}

pub fn figure(solution: &Solution, threshold: f64, may_drag: bool, mut sheet: Sheet) -> Figure {
    let (style, factors) = (sheet.style, solution.factors.len());
    let entries = Entry::factors(solution).into_iter().chain([Entry::plain("All loadings")]).collect_vec();
    let line = |index: usize, points: Vec<Point>| match index < factors {
        true => factor_line(solution, index, points, style),
        false => Mark::line(points, style.ink(), 3.0).in_front(),
    };
    let top = legend(&mut sheet, &entries, |index, ends| vec![line(index, ends.into())]) + sheet.leading();
    let area = wide_area(&sheet, top, 240.0);
    let size = Measure::covering("Size of loading", [0.0, 1.0], 0.1, sizes(solution, None));
    let share =
        Measure { name: "Loadings up to that size".into(), range: [0.0, 100.0], step: 25.0, format: "{value}%" };
    let (x, y) = sheet.axes(area, Some(size), Some(share));
    for (index, entry) in entries.iter().enumerate() {
        let curve = steps(sizes(solution, (index < factors).then_some(index)), x, y);
        sheet.add(entry.on(line(index, curve)));
    }

    let at = x.at(threshold);
    let handle = Area::around([at, top - sheet.leading() / 2.0 - 4.0], 3.4 * sheet.font, sheet.leading() + 4.0);
    let handle = Area { x: handle.x.min(sheet.width - handle.width), ..handle };
    let centre = [handle.x + handle.width / 2.0, handle.y + handle.height / 2.0];
    sheet.add(Mark::line([[at, handle.bottom()], [at, area.bottom()]], style.accent(), 2.0).in_front());
    sheet.add(Mark::rect(handle).fill(style.accent()).tip(if may_drag {
        "Drag to move the threshold"
    } else {
        "Threshold"
    }));
    sheet
        .add(sheet.text(&style.unit(threshold).text, centre, Align::Center, handle.width).fill(style.surface()).bold());
    sheet.drag = may_drag.then_some(Drag::Threshold(x));
    sheet.finish_below(area)
}

pub fn table(solution: &Solution, style: Style) -> Table {
    let columns = [None].into_iter().chain((0..solution.factors.len()).map(Some));
    let columns = columns.map(|factor| sizes(solution, factor)).collect_vec();
    let row = |step: u32| {
        let threshold = f64::from(step) / 20.0;
        let costs = cost_figures(solution, threshold).map(|(_, number)| number);
        let shares = columns.iter().map(|sizes| share_below(sizes, threshold));
        Cell::from(style.unit(threshold)).before(costs.into_iter().chain(shares))
    };
    let captions = cost_figures(solution, 0.0).map(|(caption, _)| caption);
    let curves = ["all"].into_iter().chain(solution.factors.iter().map(|factor| factor.label.as_str()));
    let head = captions.into_iter().chain(curves.map(|curve| format!("Below: {curve}")));
    Table::new(Cell::from("Threshold").before(head), (1..=20).map(row))
}
