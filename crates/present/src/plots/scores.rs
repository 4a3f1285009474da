//! Factor scores: their distributions, and any two against each other, by group.

use super::guides::{Entry, legend, midpoint, wide_area};
use crate::figure::{Align, Area, Mark, Measure, Point, Sheet};
use crate::model::Solution;
use crate::{Cell, Figure, Number, Style, Table};
use itertools::Itertools;
use protocol::{Histogram, ScoreDistribution, ScoreGroup, ScorePoint, ScoreSummary, counted, grouped};

pub const DISTRIBUTIONS_HELP: &str = "A factor score estimates where a person stands on a factor, by the regression \
    method; the average is zero. Each curve is one group's distribution, scaled to the same area whatever the group's \
    size. Under it are the group's mean and its 95% interval. The intervals treat the scores as measured without \
    error, and comparing groups assumes that the items mean the same in each.";

pub const PAIR_HELP: &str = "Each point is a person, placed by their scores on two factors. Large symbols are the \
    groups' means, crossed by their 95% intervals. Look for clusters, curves and stray points, which the factors' \
    correlation hides. Of more than 2,000 people a random 2,000 are drawn, but the means use everyone.";

/// What the score plots draw from.
#[derive(Clone, Copy)]
pub struct Scored<'a> {
    pub solution: &'a Solution,
    pub summary: &'a ScoreSummary,
}

impl Scored<'_> {
    /// Whether the two have the same number of factors, which everything else here relies on.
    pub fn agree(self) -> bool {
        self.summary.groups.iter().all(|group| group.factors.len() == self.solution.factors.len())
    }

    fn is_grouped(self) -> bool {
        self.summary.groups.iter().any(|group| group.value.is_some())
    }

    fn name(self, group: &ScoreGroup) -> String {
        match group.label.as_ref().or(group.value.as_ref()) {
            Some(code) if code.parse::<i64>().is_ok() => format!("Group {code}"),
            Some(words) => words.clone(),
            None => if self.is_grouped() { "Not given" } else { "Everyone" }.to_owned(),
        }
    }

    fn entries(self) -> Vec<Entry> {
        let entry = |group| Entry::plain(&format!("{} (n = {})", self.name(group), grouped(group.n)));
        self.summary.groups.iter().map(entry).collect()
    }

    fn colour(self, group: usize, style: Style) -> &'static str {
        match self.summary.groups[group].value {
            Some(_) => style.series(group),
            None if self.is_grouped() => style.soft_ink(),
            None => style.accent(),
        }
    }

    fn mean_tip(self, group: &ScoreGroup, factor: usize, style: Style) -> String {
        let ScoreDistribution { mean, interval, .. } = group.factors[factor];
        let interval =
            interval.map(|[low, high]| format!(", 95% interval {} to {}", style.decimal(low), style.decimal(high)));
        format!("{}: mean {}{}", self.solution.factors[factor].label, style.decimal(mean), interval.unwrap_or_default())
    }

    pub fn reading(self, style: Style) -> String {
        let people = format!("Scores for {}", counted(self.summary.n, "row"));
        let given = self.summary.groups.iter().filter(|group| group.value.is_some());
        let extremes = |factor: usize| {
            let (low, high) = given.clone().minmax_by_key(|group| group.factors[factor].mean).into_option()?;
            Some((factor, low, high, high.factors[factor].mean - low.factors[factor].mean))
        };
        let gaps = (0..self.solution.factors.len()).filter_map(extremes).filter(|&(.., gap)| gap > 0.0);
        match gaps.max_by(|a, b| a.3.total_cmp(&b.3)) {
            Some((factor, low, high, gap)) => format!(
                "{people}. The means differ most on {}, where “{}” is {} above “{}”.",
                self.solution.factors[factor].label,
                self.name(high),
                style.decimal(gap),
                self.name(low),
            ),
            None if self.summary.partly_scored == 0 => format!("{people}."),
            None => format!("{people}, of which {} answered only some items.", grouped(self.summary.partly_scored)),
        }
    }

    pub fn distributions(self, mut sheet: Sheet) -> Figure {
        let (style, groups, factors) = (sheet.style, &self.summary.groups, Entry::factors(self.solution));
        let line = |group: usize, colour, points: Vec<Point>| Mark::line(points, colour, 1.8).dashed(group);
        let sample = |group: usize, ends: [Point; 2]| {
            let colour = self.colour(group, style);
            vec![line(group, colour, ends.into()), Mark::symbol(group, midpoint(ends), 3.5).fill(colour)]
        };
        let top = if self.is_grouped() { legend(&mut sheet, &self.entries(), sample) } else { 4.0 };
        let left = sheet.widest(factors.iter().map(|entry| &entry.label)).min(sheet.width / 4.0);
        let rise = if factors.len() > 10 { 36.0 } else { 56.0 };
        let pitch = rise + 24.0 + 9.0 * groups.len() as f64;
        let area =
            Area { x: left + 14.0, y: top, width: sheet.width - left - 30.0, height: pitch * factors.len() as f64 };
        let outlines =
            |factor: usize| groups.iter().map(|group| outline(&group.factors[factor].histogram)).collect_vec();
        let outlines = (0..factors.len()).map(outlines).collect_vec();
        let ends = outlines.iter().flatten().flatten().map(|[score, _]| *score);
        let (x, _) = sheet.axes(area, Some(score_measure("Score", ends)), None);
        for (factor, (entry, outlines)) in factors.iter().zip(outlines).enumerate() {
            let base = top + pitch * factor as f64 + rise + 4.0;
            // A tiny group's spike must not flatten the others.
            let sizeable =
                groups.iter().zip(&outlines).filter(|(group, _)| group.n * 20 * groups.len() >= self.summary.n);
            let peak =
                sizeable.flat_map(|(_, outline)| outline).fold(f64::MIN_POSITIVE, |peak, [_, share]| share.max(peak));
            sheet.add(entry.on(sheet.text(&entry.label, [left, base - rise / 3.0], Align::Right, left)));
            sheet.add(Mark::line([[area.x, base], [area.right(), base]], style.line(), 1.0).behind());
            for (index, (group, outline)) in groups.iter().zip(outlines).enumerate() {
                let own = self.solution.factor_colour(factor, style);
                let colour = if self.is_grouped() { self.colour(index, style) } else { own };
                let points = outline.iter().map(|&[score, share]| [x.at(score), base - rise * (share / peak).min(1.0)]);
                let (scores, y) = (&group.factors[factor], base + 7.0 + 9.0 * index as f64);
                let cap = |end: f64| [0.0, -4.0, 4.0, 0.0].map(|dy| [x.at(end).clamp(area.x, area.right()), y + dy]);
                let whisker = scores.interval.map(|ends| Mark::line(ends.into_iter().flat_map(cap), colour, 1.2));
                let marks = [
                    Mark::polygon(points.clone()).wash(colour, 0.25 / groups.len() as f64).behind(),
                    line(index, colour, points.collect()),
                    Mark::symbol(index, [x.at(scores.mean), y], 2.6).fill(colour),
                ];
                let tip = format!("{}\n{}", self.name(group), self.mean_tip(group, factor, style));
                marks.into_iter().chain(whisker).for_each(|mark| sheet.add(mark.about(entry.link.clone()).tip(&tip)));
            }
        }
        sheet.finish_below(area)
    }

    pub fn table(self, style: Style) -> Table {
        let row = |factor: usize, cell: &Cell, group: &ScoreGroup| {
            let ScoreDistribution { mean, sd, interval, .. } = group.factors[factor];
            let numbers = [Some(mean), sd, interval.map(|ends| ends[0]), interval.map(|ends| ends[1])];
            let start = [cell.clone(), self.name(group).into(), Number::count(group.n).into()];
            start.into_iter().chain(numbers.map(|value| style.decimal(value).into())).collect()
        };
        let cells = self.solution.factor_cells(style);
        let rows = cells.iter().enumerate().cartesian_product(&self.summary.groups);
        let head = ["Factor", "Group", "n", "Mean", "SD", "95% from", "95% to"];
        Table::new(head, rows.map(|((factor, cell), group)| row(factor, cell, group)))
    }

    pub fn pair_reading(self, pair: [usize; 2], style: Style) -> String {
        let [x, y] = pair.map(|factor| &self.solution.factors[factor].label);
        let drawn = match self.summary.points.len() {
            all if all == self.summary.n => format!("All {} rows are drawn", grouped(all)),
            some => format!("A random {} of the {} rows are drawn", grouped(some), grouped(self.summary.n)),
        };
        format!(
            "{drawn}. In the model, {x} and {y} correlate {}.",
            style.unit(self.solution.model.phi[pair[0]][pair[1]])
        )
    }

    pub fn pair(self, pair: [usize; 2], mut sheet: Sheet) -> Figure {
        let (style, ScoreSummary { groups, points, .. }) = (sheet.style, self.summary);
        let symbol = |group: usize, at: Point, radius| Mark::symbol(group, at, radius).fill(self.colour(group, style));
        let top = legend(&mut sheet, &self.entries(), |group, ends| vec![symbol(group, midpoint(ends), 4.5)]);
        let area = wide_area(&sheet, top, (0.7 * sheet.width).min(440.0));
        let [across, up] = pair.map(|factor| {
            let name = sheet.fit(&self.solution.factors[factor].label, area.height);
            let means = groups.iter().map(|group| group.factors[factor].mean);
            Some(score_measure(&name, points.iter().map(|point| point.scores[factor]).chain(means)))
        });
        let (x, y) = sheet.axes(area, across, up);
        let place = |row: &ScorePoint| [x.at(row.scores[pair[0]]), y.at(row.scores[pair[1]])];
        for (index, group) in groups.iter().enumerate() {
            let places = points.iter().filter(|row| row.group == index).map(place).collect_vec();
            sheet.add(Mark::dots(index, &places, 2.5).wash(self.colour(index, style), 0.45));

            let [a, b] = pair.map(|factor| &group.factors[factor]);
            let at = |a: f64, b: f64| [x.at(a).clamp(area.x, area.right()), y.at(b).clamp(area.y, area.bottom())];
            let bars = [
                a.interval.map(|ends| ends.map(|a| at(a, b.mean))),
                b.interval.map(|ends| ends.map(|b| at(a.mean, b))),
            ];
            bars.into_iter().flatten().for_each(|ends| sheet.add(Mark::line(ends, style.ink(), 1.5)));
            let tip =
                format!("{}\n{}", self.name(group), pair.map(|factor| self.mean_tip(group, factor, style)).join("\n"));
            sheet.add(symbol(index, at(a.mean, b.mean), 6.0).stroke(style.ink(), 1.5).tip(tip));
        }
        let spot = |row: &ScorePoint| {
            let [a, b] = pair.map(|factor| style.decimal(row.scores[factor]));
            (Area::around(place(row), 5.0, 5.0), format!("Row {}\n{a}, {b}", grouped(row.number)))
        };
        Figure { spots: points.iter().map(spot).collect(), ..sheet.finish_below(area) }
    }

    pub fn pair_table(self, pair: [usize; 2], style: Style) -> Table {
        let cells = self.solution.factor_cells(style);
        let rows = self.summary.points.iter().map(|row| {
            let scores = pair.map(|factor| Cell::from(style.decimal(row.scores[factor])));
            let start = [Number::count(row.number).into(), self.name(&self.summary.groups[row.group]).into()];
            start.into_iter().chain(scores).collect()
        });
        Table::new(["Row".into(), "Group".into(), cells[pair[0]].clone(), cells[pair[1]].clone()], rows)
    }
}

fn score_measure(name: &str, scores: impl IntoIterator<Item = f64>) -> Measure {
    Measure::covering(name, [-1.0, 1.0], 1.0, scores)
}

/// A frequency polygon: each bin's middle and share, between two ends at zero.
fn outline(Histogram { start, width, counts }: &Histogram) -> Vec<Point> {
    let total = counts.iter().sum::<usize>().max(1) as f64;
    let bins =
        counts.iter().enumerate().map(|(bin, &count)| [start + width * (bin as f64 + 0.5), count as f64 / total]);
    [[*start, 0.0]].into_iter().chain(bins).chain([[start + width * counts.len() as f64, 0.0]]).collect()
}
