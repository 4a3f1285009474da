//! The interpretability plot: each pair of items, by its prior similarity and its loading similarity.

use super::guides::{Entry, legend, midpoint, wide_area};
use super::{item_link, item_title};
use crate::figure::{Mark, Measure, Point, Sheet, round_step};
use crate::model::Solution;
use crate::{Cell, Figure, Style, Table};
use itertools::Itertools;
use protocol::{Interpretability, PairSimilarity, Rotation, grouped};

pub const HELP: &str = "Each point is a pair of items: across, how alike the prior expects them to be; up, how alike \
    their loadings are, whatever the signs. Where the model bears the prior out, the curve rises. V sums this up from \
    0 to 1, and is .5 where the two are unrelated. It has no cut-off, and depends on the prior's scale, so use it to \
    compare models of the same items under the same prior. Where the prior has only a few values, points are spread \
    sideways so that they can be seen.";

/// A prior with no more values than this has its points spread sideways.
const FEW_VALUES: usize = 7;
/// A τ-b nearer to zero than this is called no relation.
const SLIGHT: f64 = 0.05;

pub fn reading(solution: &Solution, found: &Interpretability, style: Style) -> String {
    let trend = match found.tau_b {
        SLIGHT.. => "items that the prior calls alike tend to load alike",
        tau if tau > -SLIGHT => "the loadings have little to do with the prior",
        _ => "items that the prior calls alike tend to load differently",
    };
    let mut reading =
        format!("V = {}: {trend} (Kendall's τ\u{a0}=\u{a0}{}).", style.index(found.v_index), style.unit(found.tau_b));
    if solution.spec.rotation == Rotation::Priorimax {
        reading += " Priorimax made V as high as it can be, so this is no evidence for the model.";
    }
    if found.points.len() < found.pairs {
        reading += &format!(" {} of the {} pairs are drawn.", grouped(found.points.len()), grouped(found.pairs));
    }
    reading
}

pub fn figure(solution: &Solution, found: &Interpretability, mut sheet: Sheet) -> Figure {
    let (style, points) = (sheet.style, &found.points);
    let radius = (14.0 / (points.len() as f64).powf(0.25)).clamp(1.5, 4.0);
    let dot = |at: Point, radius| Mark::symbol(0, at, radius).wash(style.soft_ink(), 0.45);
    let diamond = |at: Point| Mark::symbol(3, at, 3.8).fill(style.negative()).stroke(style.surface(), 0.8).in_front();
    let curve = |points: Vec<Point>| Mark::line(points, style.accent(), 3.0).in_front().in_front().in_front();
    let odd = found.least_consistent.map(|item| Entry {
        label: format!("Pairs of {}, the least consistent item", solution.items[item].name),
        ..Entry::item(&solution.items[item])
    });
    let entries = [Entry::plain("A pair of items"), Entry::plain("Trend")].into_iter().chain(odd).collect_vec();
    let top = legend(&mut sheet, &entries, |entry, ends| match entry {
        0 => vec![dot(midpoint(ends), 3.5)],
        1 => vec![curve(ends.to_vec())],
        _ => vec![diamond(midpoint(ends))],
    });

    let area = wide_area(&sheet, top, (0.62 * sheet.width).min(420.0));
    let spread = spread(points);
    let (low, high) = (found.curve[0][0], found.curve[found.curve.len() - 1][0]);
    let across = Measure::covering("Prior similarity", [low - spread, high + spread], round_step(high - low), []);
    let heights = points.iter().map(|point| point.loading).chain(found.curve.iter().map(|corner| corner[1].min(1.0)));
    let (x, y) =
        sheet.axes(area, Some(across), Some(Measure::covering("Loading similarity", [0.5, 1.0], 0.1, heights)));
    let titles = solution.items.iter().map(item_title).collect_vec();
    for &PairSimilarity { variables: mut pair, prior, loading } in points {
        let at = [x.at(prior + spread * scatter(pair)), y.at(loading)];
        let (first, second) = (&titles[pair[0]], &titles[pair[1]]);
        let tip = format!("{first}\n{second}\nPrior {} · loadings {}", style.unit(prior), style.unit(loading));
        let is_odd = found.least_consistent.is_some_and(|item| pair.contains(&item));
        // Pointing at a pair picks the less consistent of its two items.
        if found.leave_one_out[pair[0]] < found.leave_one_out[pair[1]] {
            pair.reverse();
        }
        let [subject, partner] = pair.map(|item| item_link(&solution.items[item]));
        sheet.add(if is_odd { diamond(at) } else { dot(at, radius) }.about(subject).shared_with(partner).tip(tip));
    }
    sheet.add(curve(found.curve.iter().map(|&[prior, loading]| [x.at(prior), y.at(loading.min(1.0))]).collect()));
    let height = area.bottom() + sheet.margin() - 8.0;
    sheet.finish(height)
}

pub fn table(solution: &Solution, found: &Interpretability, style: Style) -> Table {
    let row = |point: &PairSimilarity| {
        let [first, second] = point.variables.map(|item| solution.items[item].name.as_str().into());
        vec![first, second, Cell::from(style.unit(point.prior)), style.unit(point.loading).into()]
    };
    Table::new(["Item", "Other item", "Prior similarity", "Loading similarity"], found.points.iter().rev().map(row))
}

/// How far a point may be moved to either side. The points ascend by their prior.
fn spread(points: &[PairSimilarity]) -> f64 {
    let values = points.iter().map(|point| point.prior).dedup().take(FEW_VALUES + 1).collect_vec();
    let narrowest = values.iter().tuple_windows().map(|(low, high)| high - low).reduce(f64::min);
    narrowest.filter(|_| values.len() <= FEW_VALUES && points.len() > 2 * values.len()).map_or(0.0, |gap| 0.18 * gap)
}

/// From −1 to 1, and always the same for a pair. Multiples of irrational numbers fall evenly.
fn scatter([first, second]: [usize; 2]) -> f64 {
    2.0 * (0.754_877_666 * first as f64 + 0.569_840_291 * second as f64).fract() - 1.0
}
