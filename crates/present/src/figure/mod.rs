//! A chart: the axes that ECharts draws, and marks on top of them.
//!
//! New options make ECharts lay out the whole chart again, which takes longer than a frame. So the data are [`Mark`]s,
//! placed here in pixels, and only the marks that changed are touched.

mod gesture;
mod lattice;
mod mark;
mod sheet;

pub use gesture::{Drag, Gesture, Lit};
pub use lattice::Lattice;
pub use mark::{Align, Area, Mark, Point};
pub use sheet::{Measure, Scale, Sheet, round_step};

use crate::Style;
use itertools::Itertools;
use project::ChartStyle;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Never put a user's text in a formatter.
    pub options: Value,
    /// In CSS pixels.
    pub height: u32,
    pub marks: Vec<Mark>,
    pub drag: Option<Drag>,
    pub lattice: Option<Lattice>,
    /// The tooltips of points that are drawn as [`Mark::dots`].
    pub spots: Vec<(Area, String)>,
}

/// A horizontal strip of a figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub top: f64,
    pub height: f64,
    /// Which of the figure's marks reach into it.
    pub places: Vec<usize>,
}

impl Figure {
    /// Without the marks that only show what is picked.
    pub fn printed(mut self) -> Self {
        self.marks.retain(|mark| !mark.only_when_lit);
        self
    }

    pub fn whole(&self) -> Part {
        Part { top: 0.0, height: self.height.into(), places: (0..self.marks.len()).collect() }
    }

    /// The part between two heights, moved to lie within the figure.
    pub fn part(&self, [top, bottom]: [f64; 2]) -> Part {
        let height = (bottom - top).min(self.height.into());
        let top = top.min(f64::from(self.height) - height).max(0.0);
        Part { top, height, places: self.marks.iter().positions(|mark| mark.meets([top, top + height])).collect() }
    }

    /// A part's marks as JSON, one to a line.
    pub fn mark_lines(&self, part: &Part) -> String {
        let mut lines = Vec::new();
        for &place in &part.places {
            serde_json::to_writer(&mut lines, &self.marks[place]).expect("marks are plain data");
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

fn font_size(style: Style) -> f64 {
    if style.settings.chart_style == ChartStyle::Lecture { 16.0 } else { 13.0 }
}

/// The ECharts theme: type and axes.
pub fn theme(style: Style) -> Value {
    let (journal, size) = (style.settings.chart_style == ChartStyle::Journal, font_size(style));
    json!({
        "backgroundColor": style.surface(),
        "textStyle": { "fontFamily": "Inter, Arial, sans-serif", "color": style.ink(), "fontSize": size },
        "valueAxis": {
            "axisLine": { "show": journal, "lineStyle": { "color": style.soft_ink() } },
            "axisTick": { "show": journal, "lineStyle": { "color": style.soft_ink() } },
            "axisLabel": { "color": style.soft_ink(), "fontSize": size, "hideOverlap": true },
            "splitLine": { "show": !journal, "lineStyle": { "color": style.line() } },
            "nameTextStyle": { "color": style.soft_ink(), "fontSize": size },
        },
    })
}
