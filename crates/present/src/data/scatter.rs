//! The scatter plot of a pair, and the matrix of scatter plots.

use super::label;
use crate::figure::{self, Align, Area, Mark, Measure, Scale, Sheet, round_step};
use crate::{Cell, Figure, Number, Style, Table};
use itertools::Itertools;
use project::Item;
use protocol::{Point, ScatterPlot, ScatterPlots, counted};
use serde_json::json;

pub const HELP: &str = "Factor analysis assumes that variables are related along straight lines. Look for a curve, \
    separate clusters or far-off points, which a correlation hides. Where several people gave the same two answers, \
    the circle's area shows how many.";

pub const MATRIX_HELP: &str = "Every pair among a few variables: the scatter plot below the diagonal and Pearson's \
    correlation above it. A plot has its column's variable across and its row's variable up.";

const HEIGHT: f64 = 480.0;
/// The most points in the whole matrix, which keeps it quick to draw.
const MOST_IN_MATRIX: usize = 6000;

pub fn reading(plots: &ScatterPlots, style: Style) -> Option<String> {
    let plot = plots.pairs.first()?;
    let (x, y, rows) = (&plots.variables[plot.x], &plots.variables[plot.y], counted(plot.n, "row"));
    let sampled = if plot.sampled { " The plot shows a random sample of them." } else { "" };
    Some(match plot.r {
        Some(r) => format!("{x} and {y} correlate {} over {rows}.{sampled}", style.unit(r)),
        None => format!("{x} and {y} have no correlation, as one does not vary in the {rows} with both."),
    })
}

pub fn table(plots: &ScatterPlots, style: Style) -> Table {
    let row =
        |point: &Point| Cell::from(style.decimal(point.x)).before([style.decimal(point.y), Number::count(point.count)]);
    let head = plots.variables.iter().map(String::as_str).chain(["Rows"]);
    Table::new(head, plots.pairs.iter().flat_map(|plot| &plot.points).map(row))
}

/// A plot's points, at their places on a sheet.
struct Cloud<'a> {
    plot: &'a ScatterPlot,
    items: &'a [Item],
    scales: (Scale, Scale),
    /// Only one point in so many is drawn.
    every: usize,
    /// The room between neighbours on a scale of five.
    widest: f64,
}

impl Cloud<'_> {
    /// Draws circles whose areas are their counts, and gives their tooltips.
    fn draw(self, sheet: &mut Sheet) -> Vec<(Area, String)> {
        let Self { plot, items, scales: (x, y), every, widest } = self;
        let most = plot.points.iter().map(|point| point.count).max().unwrap_or(1) as f64;
        let least = (widest / 10.0).max(2.5);
        let largest = (widest * 5.0 / (plot.points.len() as f64).sqrt().max(5.0)).min(least * most.sqrt() * 2.0);
        let size = |point: &Point| (largest * (point.count as f64 / most).sqrt()).min(widest).max(least).round();
        let place = |point: &Point| -> figure::Point { [x.at(point.x), y.at(point.y)] };
        let drawn = || plot.points.iter().step_by(every);
        let mut by_size = vec![Vec::new(); widest.max(least).round() as usize + 1];
        drawn().for_each(|point| by_size[size(point) as usize].push(place(point)));
        for (size, places) in by_size.iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            sheet.add(Mark::dots(0, places, size as f64 / 2.0).wash(sheet.style.accent(), 0.55));
        }
        let (across, up) = (&items[plot.x].name, &items[plot.y].name);
        let spot = |point: &Point| {
            let tip = format!("{across}: {}\n{up}: {}\n{}", point.x, point.y, counted(point.count, "row"));
            (Area::around(place(point), size(point), size(point)), tip)
        };
        drawn().map(spot).collect()
    }
}

/// An axis with a margin, so that the outermost circles stay inside.
fn extent(plot: &ScatterPlot, value: fn(&Point) -> f64) -> [f64; 2] {
    let (low, high) = plot.points.iter().map(value).minmax().into_option().unwrap_or((0.0, 1.0));
    let margin = if high > low { (high - low) / 10.0 } else { (low.abs() / 10.0).max(1.0) };
    [low - margin, high + margin]
}

/// `items` are the plots' variables.
pub fn figure(plots: &ScatterPlots, items: &[Item], mut sheet: Sheet) -> Figure {
    let Some(plot) = plots.pairs.first() else { return sheet.finish(0.0) };
    let height = HEIGHT - 4.0 * sheet.font;
    let measure = |item: &Item, value: fn(&Point) -> f64| {
        let [low, high] = extent(plot, value);
        let is_whole = plot.points.iter().all(|point| value(point).fract() == 0.0);
        let step = round_step(high - low).max(if is_whole { 1.0 } else { 0.0 });
        let name = sheet.fit(&label(item, 60), height.min(0.8 * sheet.width));
        Measure::covering(&name, [low, high], step, []).with_leading_zeros()
    };
    let (across, up) = (measure(&items[plot.x], |point| point.x), measure(&items[plot.y], |point| point.y));
    let decimals = (-up.step.log10()).ceil().clamp(0.0, 9.0) as usize;
    let gap = sheet.widest(up.range.map(|end| Number::fixed(end, decimals).text)).min(sheet.width / 4.0) + 16.0;
    let left = gap + sheet.leading();
    let area = Area { x: left, y: 8.0, width: sheet.width - left - 2.0 * sheet.font, height };
    let scales = sheet.axes(area, Some(across), Some(up));
    let spots = Cloud { plot, items, scales, every: 1, widest: 56.0 }.draw(&mut sheet);
    Figure { spots, ..sheet.finish_below(area).with(json!({ "yAxis": { "nameGap": gap } })) }
}

fn every(plots: &ScatterPlots, plot: &ScatterPlot) -> usize {
    plot.points.len().div_ceil(MOST_IN_MATRIX / plots.pairs.len()).max(1)
}

pub fn matrix_reading(plots: &ScatterPlots, style: Style) -> Option<String> {
    let (r, plot) =
        plots.pairs.iter().filter_map(|plot| Some((plot.r?, plot))).max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
    let is_sampled = plots.pairs.iter().any(|plot| plot.sampled || every(plots, plot) > 1);
    let sampled = if is_sampled { " The plots show a sample of the rows." } else { "" };
    let (x, y) = (&plots.variables[plot.x], &plots.variables[plot.y]);
    Some(format!("The strongest correlation here is {}, between {x} and {y}.{sampled}", style.unit(r)))
}

pub fn matrix_table(plots: &ScatterPlots, items: &[Item], style: Style) -> Table {
    let r = |y, x| plots.pairs.iter().find(|plot| (plot.x, plot.y) == (x, y)).and_then(|plot| plot.r);
    Table::half_matrix(&items.iter().map(Cell::from).collect_vec(), |y, x| Cell::Heat(style.unit(r(y, x))))
}

pub fn matrix_figure(plots: &ScatterPlots, items: &[Item], mut sheet: Sheet) -> Figure {
    let (style, width, height) = (sheet.style, sheet.width / items.len() as f64, HEIGHT / items.len() as f64);
    let centre = |column: usize, row: usize| [width * (column as f64 + 0.5), height * (row as f64 + 0.5)];
    for (place, item) in items.iter().enumerate() {
        sheet.add(sheet.text(&item.name, centre(place, place), Align::Center, 0.9 * width).bold());
    }
    let mut spots = Vec::new();
    for plot in &plots.pairs {
        let area = Area::around(centre(plot.x, plot.y), 0.94 * width, 0.94 * height);
        sheet.add(Mark::rect(area).stroke(style.line(), 1.0));
        sheet.add(sheet.text(&style.unit(plot.r).text, centre(plot.y, plot.x), Align::Center, width));
        let x = Scale { values: extent(plot, |point| point.x), pixels: [area.x, area.right()] };
        let y = Scale { values: extent(plot, |point| point.y), pixels: [area.bottom(), area.y] };
        let cloud = Cloud { plot, items, scales: (x, y), every: every(plots, plot), widest: height / 5.5 };
        spots.extend(cloud.draw(&mut sheet));
    }
    Figure { spots, ..sheet.finish(HEIGHT) }
}
