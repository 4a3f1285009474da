//! A figure being laid out at a known width: its axes, its marks, and labels that keep clear of each other.

use super::{Align, Area, Drag, Figure, Mark, Point, font_size};
use crate::Style;
use charming::Chart;
use charming::component::{Axis, Grid};
use charming::element::{AxisLabel, AxisType, NameLocation};
use serde_json::json;

/// A linear map from values to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub values: [f64; 2],
    pub pixels: [f64; 2],
}

impl Scale {
    pub fn at(self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.pixels);
        start + (end - start) * (value - low) / (high - low)
    }

    pub fn value(self, pixel: f64) -> f64 {
        Self { values: self.pixels, pixels: self.values }.at(pixel)
    }
}

/// What an axis measures.
pub struct Measure {
    pub name: String,
    pub range: [f64; 2],
    pub step: f64,
    /// An ECharts formatter, or one that `public/app/chart.js` names.
    pub format: &'static str,
}

impl Measure {
    /// From `ends`, widened by whole steps to take in all the `values`.
    pub fn covering(name: &str, ends: [f64; 2], step: f64, values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = values.into_iter().fold(ends, |[low, high], value| [low.min(value), high.max(value)]);
        let step = step * ((high - low) / step / 12.0).ceil().max(1.0);
        let range = [(low / step + 1e-9).floor() * step, (high / step - 1e-9).ceil() * step];
        Self { name: name.to_owned(), range, step, format: "{unit}" }
    }

    /// From 0 to at least `last`, in whole steps.
    pub fn counting(name: &str, last: usize) -> Self {
        let step = round_step(last as f64 / 2.0).max(1.0);
        Self {
            name: name.to_owned(),
            range: [0.0, step * (last as f64 / step).ceil().max(1.0)],
            step,
            format: "{value}",
        }
    }

    /// For a quantity that can pass 1.
    pub fn with_leading_zeros(self) -> Self {
        Self { format: "{decimal}", ..self }
    }

    fn axis(&self, name_gap: f64) -> Axis {
        let axis = value_axis(&self.name).name_gap(name_gap).axis_label(AxisLabel::new().formatter(self.format));
        axis.min(self.range[0]).max(self.range[1]).interval(self.step)
    }
}

fn value_axis(name: &str) -> Axis {
    Axis::new().type_(AxisType::Value).name(name).name_location(NameLocation::Middle)
}

/// A round step that cuts `range` into four to ten parts.
pub fn round_step(range: f64) -> f64 {
    let power = 10f64.powf((range / 4.0).log10().floor());
    power * [5.0, 2.0].into_iter().find(|multiple| multiple * power <= range / 4.0).unwrap_or(1.0)
}

pub struct Sheet {
    pub style: Style,
    pub width: f64,
    /// The size of its type.
    pub font: f64,
    /// The axes.
    chart: Chart,
    pub drag: Option<Drag>,
    marks: Vec<Mark>,
    has_axes: bool,
    /// Where no further label may go.
    taken: Vec<Area>,
}

impl Sheet {
    pub fn new(style: Style, width: f64) -> Self {
        let (chart, marks, taken) = (Chart::new(), Vec::new(), Vec::new());
        Self {
            style,
            width: width.max(280.0),
            font: font_size(style),
            chart,
            drag: None,
            marks,
            has_axes: false,
            taken,
        }
    }

    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn finish(self, height: f64) -> Figure {
        let options = serde_json::to_value(&self.chart).expect("chart options are plain data");
        let (height, marks, drag) = (height.ceil() as u32, self.marks, self.drag);
        let figure = Figure { options, height, marks, drag, lattice: None, spots: Vec::new() };
        if !self.has_axes {
            return figure;
        }
        let axis = json!({ "axisLine": { "onZero": false }, "nameMoveOverlap": false });
        // The marks are placed by the plot's area, so ECharts must not shrink it.
        figure.with(json!({ "grid": [{ "outerBoundsMode": "none" }], "xAxis": axis, "yAxis": axis }))
    }

    /// Ends below the horizontal axis of a plot.
    pub fn finish_below(self, plot: Area) -> Figure {
        let height = plot.bottom() + 3.5 * self.font;
        self.finish(height)
    }

    /// The height of a line of text.
    pub fn leading(&self) -> f64 {
        self.font + 3.0
    }

    /// The room that an axis's values and name need, to the left of a plot.
    pub fn margin(&self) -> f64 {
        self.font * 4.9
    }

    /// Puts axes around `area`. A side without a measure has no axis, and runs from 0 to 1.
    pub fn axes(&mut self, area: Area, x: Option<Measure>, y: Option<Measure>) -> (Scale, Scale) {
        let axis = |measure: &Option<Measure>, gap: f64| match measure {
            Some(measure) => measure.axis(gap * self.font),
            None => value_axis("").show(false),
        };
        let grid = Grid::new().left(area.x).top(area.y).width(area.width).height(area.height);
        self.chart = Chart::new().grid(grid).x_axis(axis(&x, 2.2)).y_axis(axis(&y, 3.8));
        self.has_axes = true;
        let scale =
            |measure: Option<Measure>, pixels| Scale { values: measure.map_or([0.0, 1.0], |m| m.range), pixels };
        (scale(x, [area.x, area.right()]), scale(y, [area.bottom(), area.y]))
    }

    /// A generous estimate of a text's width in Inter or Arial.
    pub fn measure(&self, text: &str) -> f64 {
        text.chars().map(ems).sum::<f64>() * self.font
    }

    pub fn widest<T: AsRef<str>>(&self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts.into_iter().map(|text| self.measure(text.as_ref())).fold(0.0, f64::max)
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(&self, text: &str, room: f64) -> String {
        if self.measure(text) <= room + 0.01 {
            return text.to_owned();
        }
        let mut left = room / self.font - ems('…');
        let kept: String = (text.chars())
            .take_while(|&letter| {
                left -= ems(letter);
                left >= 0.0
            })
            .collect();
        format!("{}…", kept.trim_end())
    }

    /// A line of text that is no wider than `room`.
    pub fn text(&self, text: &str, at: Point, align: Align, room: f64) -> Mark {
        Mark::text(self.fit(text, room).replace(char::is_control, " "), at, align, self.font).fill(self.style.ink())
    }

    /// Keeps [`Sheet::label`] away from an area.
    pub fn reserve(&mut self, area: Area) {
        self.taken.push(area);
    }

    /// Text centred on the first of `places` that is free and on the sheet, or `None` if none is.
    pub fn label(&mut self, text: &str, places: impl IntoIterator<Item = Point>) -> Option<Mark> {
        let width = self.measure(text);
        let is_free = |area: &Area| {
            area.x >= 0.0 && area.y >= 0.0 && area.right() <= self.width && !self.taken.iter().any(|t| t.meets(*area))
        };
        let mut areas = places.into_iter().map(|place| (place, Area::around(place, width + 4.0, self.font + 1.0)));
        let (place, area) = areas.find(|(_, area)| is_free(area))?;
        self.reserve(area);
        Some(self.text(text, place, Align::Center, width))
    }
}

fn ems(letter: char) -> f64 {
    match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' | 'i' | 'j' | 'l' | 'I' => 0.3,
        'f' | 'r' | 't' | '(' | ')' | '/' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.98,
        'a'..='z' => 0.6,
        'A'..='Z' => 0.73,
        '\u{2e80}'.. => 1.25,
        '\u{400}'..='\u{4ff}' => 0.75,
        _ => 0.66,
    }
}

#[test]
fn steps_are_round_at_any_scale() {
    for (range, expected) in [(1.0, 0.2), (0.35, 0.05), (100.0, 20.0), (6.0, 1.0)] {
        assert!((round_step(range) / expected - 1.0).abs() < 1e-12);
    }
}
