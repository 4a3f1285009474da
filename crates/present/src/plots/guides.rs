//! Legends, and axes of items or factors, whose entries are linked like the data.

use super::{item_link, item_title};
use crate::figure::{Align, Area, Mark, Measure, Point, Scale, Sheet};
use crate::model::Solution;
use crate::{Link, Style};
use project::Item;
use std::f64::consts::FRAC_PI_2;

const LABEL_GAP: f64 = 8.0;

/// One entry of a legend or of an axis.
pub struct Entry {
    pub label: String,
    pub tip: String,
    pub link: Option<Link>,
}

impl Entry {
    pub fn plain(label: &str) -> Self {
        Self { label: label.to_owned(), tip: label.to_owned(), link: None }
    }

    pub fn item(item: &Item) -> Self {
        Self { label: item.name.clone(), tip: item_title(item), link: Some(item_link(item)) }
    }

    pub fn factors(solution: &Solution) -> Vec<Self> {
        let entry =
            |factor| Self { link: Some(solution.factor_link(factor)), ..Self::plain(&solution.factors[factor].label) };
        (0..solution.factors.len()).map(entry).collect()
    }

    pub fn on(&self, mark: Mark) -> Mark {
        mark.about(self.link.clone()).tip(&self.tip)
    }
}

pub fn tips(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| entry.tip.clone()).collect()
}

/// Rows of entries across the top, each after what `sample` draws between two points. Returns where the plot may start.
pub fn legend(sheet: &mut Sheet, entries: &[Entry], sample: impl Fn(usize, [Point; 2]) -> Vec<Mark>) -> f64 {
    const SAMPLE: f64 = 24.0;
    let (room, pitch) = (sheet.width.min(640.0) - 2.0 * SAMPLE, sheet.leading() + 4.0);
    let (mut x, mut y) = (0.0, pitch / 2.0);
    for (index, entry) in entries.iter().enumerate() {
        let width = SAMPLE + 5.0 + sheet.measure(&entry.label).min(room);
        if x + width > sheet.width {
            (x, y) = (0.0, y + pitch);
        }
        let label = sheet.text(&entry.label, [x + SAMPLE + 5.0, y], Align::Left, room);
        for mark in sample(index, [[x, y], [x + SAMPLE, y]]).into_iter().chain([label]) {
            sheet.add(entry.on(mark));
        }
        x += width + 12.0;
    }
    y + pitch + 4.0
}

/// A patch of colour for a legend.
pub fn swatch(ends: [Point; 2]) -> Mark {
    Mark::rect(Area::around(along(ends, 0.65), 16.0, 12.0))
}

/// The point that is `share` of the way from one end to the other.
pub fn along([from, to]: [Point; 2], share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn midpoint(ends: [Point; 2]) -> Point {
    along(ends, 0.5)
}

/// The line of a factor, in its colour and its pattern.
pub fn factor_line(solution: &Solution, factor: usize, points: Vec<Point>, style: Style) -> Mark {
    Mark::line(points, solution.factor_colour(factor, style), 2.0).dashed(solution.factors[factor].colour)
}

/// Shades the loadings that are short of the threshold.
pub fn below_threshold(sheet: &mut Sheet, area: Area) {
    sheet.add(Mark::rect(area).wash(sheet.style.soft_ink(), 0.09).behind());
}

pub fn loading_measure(name: &str, loadings: impl IntoIterator<Item = f64>) -> Measure {
    Measure::covering(name, [-1.0, 1.0], 0.25, loadings)
}

/// A column for each entry.
pub struct Columns {
    x: Scale,
    /// The height of the figure, with the labels.
    pub bottom: f64,
}

impl Columns {
    /// Labels the columns below `area`: across if they fit, otherwise upright, and then only as many as have room.
    /// An item's column is shaded while it is lit.
    pub fn draw(sheet: &mut Sheet, area: Area, entries: &[Entry]) -> Self {
        let x = Scale { values: [-0.5, entries.len() as f64 - 0.5], pixels: [area.x, area.right()] };
        let (pitch, widest) = (area.width / entries.len() as f64, sheet.widest(entries.iter().map(|e| &e.label)));
        let is_across = widest.min(6.0 * sheet.font) <= pitch - 6.0;
        let every = if is_across { 1 } else { ((sheet.font + 0.5) / pitch).ceil() as usize };
        let depth = if is_across { sheet.leading() } else { widest.min(8.0 * sheet.font) };
        for (index, entry) in entries.iter().enumerate() {
            let (centre, top) = (x.at(index as f64), area.bottom() + 6.0);
            if let Some(Link::Item(_)) = entry.link {
                let column = Mark::rect(Area { x: centre - pitch / 2.0, width: pitch, ..area });
                sheet.add(entry.on(column.wash(sheet.style.accent(), 0.14).behind().only_when_lit()));
            }
            if is_across {
                sheet.add(entry.on(sheet.text(&entry.label, [centre, top + depth / 2.0], Align::Center, pitch - 6.0)));
            } else if index % every == 0 {
                sheet.add(entry.on(sheet.text(&entry.label, [centre, top], Align::Right, depth).turned(FRAC_PI_2)));
            }
        }
        Self { x, bottom: area.bottom() + depth + 10.0 }
    }

    pub fn at(&self, column: usize) -> f64 {
        self.x.at(column as f64)
    }

    pub fn pitch(&self) -> f64 {
        self.at(1) - self.at(0)
    }
}

/// Labels equal rows to the left of `area`, as many as have room.
pub fn label_rows(sheet: &mut Sheet, area: Area, entries: &[Entry]) {
    let pitch = area.height / entries.len() as f64;
    for (index, entry) in entries.iter().enumerate().step_by((sheet.leading() / pitch).ceil().max(1.0) as usize) {
        let at = [area.x - LABEL_GAP, area.y + pitch * (index as f64 + 0.5)];
        sheet.add(entry.on(sheet.text(&entry.label, at, Align::Right, at[0])));
    }
}

/// What is left of the width beside the rows' labels, which take at most `room`.
pub fn area_beside(sheet: &Sheet, rows: &[Entry], room: f64, top: f64, height: f64) -> Area {
    let x = sheet.widest(rows.iter().map(|entry| &entry.label)).min(room) + LABEL_GAP;
    Area { x, y: top, width: sheet.width - x - LABEL_GAP, height }
}

/// The area of a plot that has a vertical axis and fills the width.
pub fn wide_area(sheet: &Sheet, top: f64, height: f64) -> Area {
    Area { x: sheet.margin(), y: top, width: sheet.width - sheet.margin() - 1.4 * sheet.font, height }
}
