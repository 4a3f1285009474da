//! How much of each factor comes from the items of each tag.

use super::guides::Entry;
use crate::figure::{Align, Area, Mark, Measure, Sheet};
use crate::model::Solution;
use crate::{Cell, Figure, Link, Number, Style, Table};
use itertools::Itertools;
use protocol::listed;

pub const HELP: &str = "Tags say what you expect each item to measure. A factor's bar is the sum of its squared \
    loadings, divided among the tags of the items that they come from, largest first. An item with several tags is \
    shared equally among them, and one with none counts as untagged. Every loading counts, whatever the threshold. A \
    factor that is mostly one tag agrees with your expectation.";

/// A tag, or `None` for the items without one, and its sum of squared loadings on each factor.
type Share<'a> = (Option<&'a str>, Vec<f64>);

const UNTAGGED: &str = "(untagged)";

pub fn has_tags(solution: &Solution) -> bool {
    solution.items.iter().any(|item| !item.tags.is_empty())
}

pub(super) fn breakdown(solution: &Solution) -> Vec<Share<'_>> {
    let mut shares: Vec<Share> = Vec::new();
    for (item, loadings) in solution.items.iter().zip(&solution.model.pattern) {
        let tags = item.tags.iter().map(|tag| Some(tag.as_str())).unique().pad_using(1, |_| None).collect_vec();
        for &tag in &tags {
            let place = shares.iter().position(|(known, _)| *known == tag).unwrap_or_else(|| {
                shares.push((tag, vec![0.0; loadings.len()]));
                shares.len() - 1
            });
            shares[place].1.iter_mut().zip(loadings).for_each(|(sum, l)| *sum += l * l / tags.len() as f64);
        }
    }
    shares.sort_by_key(|(tag, _)| tag.is_none());
    shares
}

/// One factor's parts, largest first, and their total.
fn parts<'a>(shares: &[Share<'a>], factor: usize) -> (Vec<(Option<&'a str>, f64)>, f64) {
    let parts = shares.iter().map(|(tag, sums)| (*tag, sums[factor])).sorted_by(|a, b| b.1.total_cmp(&a.1));
    (parts.collect(), shares.iter().map(|(_, sums)| sums[factor]).sum())
}

pub fn reading(solution: &Solution) -> String {
    let shares = breakdown(solution);
    let leader = |factor: usize| {
        let ((parts, total), label) = (parts(&shares, factor), &solution.factors[factor].label);
        let (tag, sum) = parts.first().filter(|(_, sum)| *sum > total / 2.0)?;
        Some(format!("{label} is {} {}", Number::percent(sum / total), (*tag)?))
    };
    let (noun, factors) = (solution.noun(), solution.factors.len());
    let led = (0..factors).filter_map(leader).collect_vec();
    match (led.len(), factors - led.len()) {
        (0, _) => format!("No tag makes up more than half of any {noun}."),
        (7.., _) => format!("One tag makes up more than half of {} of the {factors} {noun}s.", led.len()),
        (_, 0) => format!("{}.", listed(&led)),
        _ => format!("{}. No tag makes up more than half of any other {noun}.", listed(&led)),
    }
}

pub fn figure(solution: &Solution, mut sheet: Sheet) -> Figure {
    let (style, shares, entries) = (sheet.style, breakdown(solution), Entry::factors(solution));
    let bars = (0..entries.len()).map(|factor| parts(&shares, factor)).collect_vec();
    let (left, pitch) = (sheet.widest(entries.iter().map(|e| &e.label)).min(sheet.width / 4.0), 2.4 * sheet.font);
    let area = Area { x: left + 10.0, y: 4.0, width: sheet.width - left - 26.0, height: pitch * bars.len() as f64 };
    let measure = Measure::covering("Sum of squared loadings", [0.0, 0.5], 0.5, bars.iter().map(|(_, total)| *total));
    let (x, _) = sheet.axes(area, Some(measure.with_leading_zeros()), None);
    for (factor, (entry, (parts, total))) in entries.iter().zip(bars).enumerate() {
        let (y, mut start) = (area.y + pitch * (factor as f64 + 0.5), 0.0);
        sheet.add(entry.on(sheet.text(&entry.label, [left, y], Align::Right, left)));
        for (rank, (tag, sum)) in parts.into_iter().enumerate() {
            let bar = Area::between([x.at(start), y - 0.38 * pitch], [x.at(start + sum), y + 0.38 * pitch]);
            start += sum;
            let (name, share) = (tag.unwrap_or(UNTAGGED), Number::percent(sum / total));
            let tip = format!("{name}\n{}, or {share} of {}", style.decimal(sum), entry.label);
            let linked = |mark: Mark| {
                mark.about(tag.map(|tag| Link::Tag(tag.to_owned()))).related_to(entry.link.clone()).tip(&tip)
            };
            let colour = if tag.is_some() { solution.factor_colour(factor, style) } else { style.soft_ink() };
            let mark = Mark::rect(bar).wash(colour, if rank == 0 { 0.55 } else { 0.28 });
            sheet.add(linked(if bar.width > 2.0 { mark.stroke(style.surface(), 1.5) } else { mark }));
            let (full, room) = (format!("{name} {share}"), bar.width - 12.0);
            if room >= sheet.measure(name).min(3.0 * sheet.font) {
                let text = if sheet.measure(&full) <= room { &full } else { name };
                sheet.add(linked(sheet.text(text, [bar.x + 6.0, y], Align::Left, room)));
            }
        }
    }
    sheet.finish_below(area)
}

pub fn table(solution: &Solution, style: Style) -> Table {
    let row =
        |(tag, sums): Share| Cell::from(tag.unwrap_or(UNTAGGED)).before(sums.iter().map(|&sum| style.decimal(sum)));
    Table::new(Cell::from("Tag").before(solution.factor_cells(style)), breakdown(solution).into_iter().map(row))
}
