//! A chart: the options that ECharts draws, and marks on top of them.
//!
//! New options make ECharts lay out the whole chart again, which takes longer than a frame. So whatever follows the
//! pointer or the threshold is a [`Mark`], placed here in pixels, and only the marks that changed are touched.

mod gesture;
mod lattice;
mod mark;
mod sheet;

pub use gesture::{Drag, Gesture, Lit};
pub use lattice::Lattice;
pub use mark::{Align, Area, Mark, Point};
pub use sheet::{Measure, Scale, Sheet, round_step};

use crate::Style;
use charming::Chart;
use charming::component::{Axis, Grid};
use charming::datatype::{CompositeValue, DataPointItem};
use charming::element::{AxisType, NameLocation};
use project::ChartStyle;
use serde_json::{Value, json};

/// A datum's tooltip is its `name`, shown as plain text. The formatter `{b}` gives a datum's name as it is, and
/// `{unit}` writes an axis's values without a leading zero. Never put a user's text in a formatter.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub options: Value,
    /// In CSS pixels.
    pub height: u32,
    pub marks: Vec<Mark>,
    pub drag: Option<Drag>,
    pub lattice: Option<Lattice>,
    /// The tooltips of points that are drawn as [`Mark::dots`].
    pub spots: Vec<(Area, String)>,
    /// It is drawn on a canvas, which is quicker than SVG once there are many hundreds of shapes.
    pub dense: bool,
}

impl Figure {
    pub fn new(chart: &Chart, height: u32) -> Self {
        let options = serde_json::to_value(chart).expect("chart options are plain data");
        Self { options, height, marks: Vec::new(), drag: None, lattice: None, spots: Vec::new(), dense: false }
    }

    pub fn dense(self) -> Self {
        Self { dense: true, ..self }
    }

    /// Without the marks that only show what is picked.
    pub fn printed(mut self) -> Self {
        self.marks.retain(|mark| !mark.only_when_lit);
        self
    }

    /// With only the marks that reach between two heights.
    pub fn band(&self, heights: [f64; 2]) -> Self {
        let marks = self.marks.iter().filter(|mark| mark.meets(heights)).cloned().collect();
        Self { options: self.options.clone(), marks, lattice: self.lattice.clone(), spots: self.spots.clone(), ..*self }
    }

    /// The marks as JSON, one to a line.
    pub fn mark_lines(&self) -> String {
        let mut lines = Vec::new();
        for mark in &self.marks {
            serde_json::to_writer(&mut lines, mark).expect("marks are plain data");
            lines.push(b'\n');
        }
        String::from_utf8(lines).expect("JSON is UTF-8")
    }

    /// Merges in options that charming has no builder for. Lists merge element by element.
    pub fn with(mut self, options: Value) -> Self {
        merge(&mut self.options, options);
        self
    }
}

fn merge(base: &mut Value, extra: Value) {
    match (base, extra) {
        (Value::Object(base), Value::Object(extra)) => {
            extra.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (Value::Array(base), Value::Array(extra)) => {
            base.resize(base.len().max(extra.len()), Value::Null);
            base.iter_mut().zip(extra).for_each(|(base, extra)| merge(base, extra));
        }
        (base, extra) => *base = extra,
    }
}

/// A plot area with room for a legend above it. ECharts shrinks it further to fit the axes' labels.
pub fn plot_area() -> Grid {
    Grid::new().left(8).right(20).top(44).bottom(8)
}

pub fn value_axis(name: &str) -> Axis {
    Axis::new().type_(AxisType::Value).name(name).name_location(NameLocation::Middle).name_gap(28)
}

pub fn point(x: f64, y: f64, tip: String) -> DataPointItem {
    DataPointItem::new(CompositeValue::from(vec![x, y])).name(tip)
}

fn font_size(style: Style) -> f64 {
    if style.settings.chart_style == ChartStyle::Lecture { 16.0 } else { 13.0 }
}

/// The ECharts theme: type, axes and tooltips, so that a figure only has to give its data.
pub fn theme(style: Style) -> Value {
    let journal = style.settings.chart_style == ChartStyle::Journal;
    let size = font_size(style);
    let text = |colour| json!({ "color": colour, "fontSize": size });
    let axis = |grid: bool| {
        json!({
            "axisLine": { "show": journal || !grid, "lineStyle": { "color": style.soft_ink() } },
            "axisTick": { "show": journal, "lineStyle": { "color": style.soft_ink() } },
            "axisLabel": { "color": style.soft_ink(), "fontSize": size, "hideOverlap": true },
            "splitLine": { "show": grid && !journal, "lineStyle": { "color": style.line() } },
            "nameTextStyle": text(style.soft_ink()),
        })
    };
    json!({
        "color": (0..8).map(|index| style.series(index)).collect::<Vec<_>>(),
        "backgroundColor": style.surface(),
        "textStyle": { "fontFamily": "Inter, Arial, sans-serif", "color": style.ink(), "fontSize": size },
        "legend": { "top": 0, "left": 0, "bottom": "auto", "textStyle": text(style.ink()), "pageTextStyle": text(style.ink()) },
        "tooltip": { "backgroundColor": style.surface(), "borderColor": style.line(), "textStyle": text(style.ink()) },
        "valueAxis": axis(true),
        "logAxis": axis(true),
        "categoryAxis": axis(false),
    })
}
