//! One shape or label of a figure, with what it stands for. It serialises as one of ECharts' graphic elements.

use crate::Link;
use serde::Serialize;
use std::borrow::Cow;
use std::f64::consts::TAU;

/// In CSS pixels from the top left.
pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn between([x1, y1]: Point, [x2, y2]: Point) -> Self {
        Self { x: x1.min(x2), y: y1.min(y2), width: (x2 - x1).abs(), height: (y2 - y1).abs() }
    }

    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn meets(self, other: Self) -> bool {
        self.x <= other.right() && other.x <= self.right() && self.y <= other.bottom() && other.y <= self.bottom()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "shape")]
pub(super) enum Shape {
    Polyline {
        points: Vec<Point>,
    },
    Polygon {
        points: Vec<Point>,
    },
    Ellipse {
        cx: f64,
        cy: f64,
        rx: f64,
        ry: f64,
    },
    Rect(Area),
    /// Each is its left, top, width and height, in whole pixels so that neighbours meet without a seam.
    Tiles {
        tiles: Vec<[i32; 4]>,
    },
    /// One outline, drawn around each of many centres.
    Dots {
        outline: Vec<Point>,
        centres: Vec<[i32; 2]>,
    },
    Text,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Paint {
    fill: Option<Cow<'static, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fill_opacity: Option<f64>,
    stroke: Option<&'static str>,
    line_width: f64,
    #[serde(skip_serializing_if = "<[u8]>::is_empty")]
    line_dash: &'static [u8],
    #[serde(flatten)]
    lettering: Option<Lettering>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Lettering {
    text: String,
    align: Align,
    font_size: f64,
    font_weight: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    background_color: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Placement {
    x: f64,
    y: f64,
    /// Anticlockwise, in radians.
    rotation: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    #[serde(flatten)]
    pub(super) shape: Shape,
    style: Paint,
    #[serde(flatten)]
    placement: Option<Placement>,
    z: i8,
    /// The pointer passes through it.
    silent: bool,
    /// What hovering over it or clicking on it picks. It is lit whenever that is.
    #[serde(skip)]
    pub subject: Option<Link>,
    /// Lights it as its subject does.
    #[serde(skip)]
    pub(super) partner: Option<Link>,
    /// Other things that light it, when they themselves are picked.
    #[serde(skip)]
    pub(super) related: Vec<Link>,
    #[serde(skip)]
    pub(super) only_when_lit: bool,
    /// The number of factors of the model that a click opens.
    #[serde(skip)]
    pub(super) opens: Option<usize>,
    #[serde(skip)]
    pub tip: String,
}

/// Patterns that tell lines apart without their colours.
const DASHES: [&[u8]; 5] = [&[], &[7, 3], &[2, 2], &[9, 3, 2, 3], &[14, 4]];

impl Mark {
    fn new(shape: Shape, z: i8) -> Self {
        let (style, related, tip) = Default::default();
        let (placement, subject, partner, opens) = (None, None, None, None);
        Self { shape, style, placement, z, silent: true, subject, partner, related, only_when_lit: false, opens, tip }
    }

    pub fn line(points: impl IntoIterator<Item = Point>, colour: &'static str, width: f64) -> Self {
        Self::new(Shape::Polyline { points: rounded(points) }, 3).stroke(colour, width)
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(Shape::Polygon { points: rounded(points) }, 4)
    }

    pub fn ellipse(centre: Point, rx: f64, ry: f64) -> Self {
        let [cx, cy] = centre.map(round);
        Self::new(Shape::Ellipse { cx, cy, rx, ry }, 4)
    }

    pub fn rect(area: Area) -> Self {
        Self::new(Shape::Rect(area), 4)
    }

    /// Many rectangles of one colour, which are far quicker to draw as one shape.
    pub fn tiles(areas: impl IntoIterator<Item = Area>) -> Self {
        let snapped = |area: Area| {
            let [left, top, right, bottom] = [area.x, area.y, area.right(), area.bottom()].map(|at| at.round() as i32);
            [left, top, (right - left).max(1), (bottom - top).max(1)]
        };
        Self::new(Shape::Tiles { tiles: areas.into_iter().map(snapped).collect() }, 4)
    }

    /// A circle, square, triangle or diamond, by `index`. They tell points apart without their colours.
    pub fn symbol(index: usize, [x, y]: Point, radius: f64) -> Self {
        match index % 4 {
            0 => Self::ellipse([x, y], radius, radius),
            _ => Self::polygon(outline(index, radius).into_iter().map(|[dx, dy]| [x + dx, y + dy])),
        }
    }

    /// Many of one [`Mark::symbol`], as one shape.
    pub fn dots(index: usize, centres: &[Point], radius: f64) -> Self {
        let centres = centres.iter().map(|centre| centre.map(|at| at.round() as i32)).collect();
        Self::new(Shape::Dots { outline: rounded(outline(index, radius)), centres }, 2)
    }

    /// One line of text, centred on `y`.
    pub(super) fn text(text: String, at: Point, align: Align, font_size: f64) -> Self {
        let ([x, y], mut mark) = (at.map(round), Self::new(Shape::Text, 6));
        mark.style.lettering = Some(Lettering { text, align, font_size, font_weight: 400, background_color: None });
        Self { placement: Some(Placement { x, y, rotation: 0.0 }), ..mark }
    }

    pub fn fill(mut self, colour: impl Into<Cow<'static, str>>) -> Self {
        self.style.fill = Some(colour.into());
        self
    }

    /// A fill that lets what is behind it through.
    pub fn wash(mut self, colour: &'static str, opacity: f64) -> Self {
        self.style.fill_opacity = Some(opacity);
        self.fill(colour)
    }

    pub fn stroke(mut self, colour: &'static str, width: f64) -> Self {
        (self.style.stroke, self.style.line_width) = (Some(colour), round(width));
        self
    }

    /// Pattern 0 is solid.
    pub fn dashed(mut self, pattern: usize) -> Self {
        self.style.line_dash = DASHES[pattern % DASHES.len()];
        self
    }

    pub fn bold(mut self) -> Self {
        self.style.lettering.iter_mut().for_each(|lettering| lettering.font_weight = 600);
        self
    }

    /// Hides whatever is behind the text, since a bit of line beside a number would read as a minus sign.
    pub fn backed(mut self, colour: &'static str) -> Self {
        self.style.lettering.iter_mut().for_each(|lettering| lettering.background_color = Some(colour));
        self
    }

    pub fn turned(mut self, anticlockwise: f64) -> Self {
        self.placement.iter_mut().for_each(|placement| placement.rotation = anticlockwise);
        self
    }

    /// Under the axes and every other mark.
    pub fn behind(self) -> Self {
        Self { z: -1, ..self }
    }

    pub fn in_front(self) -> Self {
        Self { z: self.z + 1, ..self }
    }

    pub fn about(self, subject: impl Into<Option<Link>>) -> Self {
        let subject = subject.into();
        Self { silent: self.silent && subject.is_none(), subject, ..self }
    }

    pub fn shared_with(self, partner: Link) -> Self {
        Self { partner: Some(partner), ..self }
    }

    pub fn related_to(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.related.extend(links);
        self
    }

    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self { tip: tip.into(), silent: false, ..self }
    }

    pub fn only_when_lit(self) -> Self {
        Self { only_when_lit: true, ..self }
    }

    pub fn opens(self, factors: usize) -> Self {
        Self { opens: Some(factors), silent: false, ..self }
    }

    /// Whether it reaches between two heights. A text counts as the point where it stands.
    pub(super) fn meets(&self, [top, bottom]: [f64; 2]) -> bool {
        match &self.shape {
            Shape::Polyline { points } | Shape::Polygon { points } => {
                points.iter().any(|[_, y]| *y >= top) && points.iter().any(|[_, y]| *y <= bottom)
            }
            Shape::Ellipse { cy, ry, .. } => cy + ry >= top && cy - ry <= bottom,
            Shape::Rect(area) => area.bottom() >= top && area.y <= bottom,
            Shape::Tiles { .. } | Shape::Dots { .. } => true,
            Shape::Text => self.placement.as_ref().is_some_and(|at| (top..=bottom).contains(&at.y)),
        }
    }
}

/// A symbol's corners around the origin. A larger circle takes more of them.
fn outline(index: usize, radius: f64) -> Vec<Point> {
    let sides = 6 + radius as u16;
    let around = |side| TAU * f64::from(side) / f64::from(sides);
    let corners: &[Point] = match index % 4 {
        0 => &(0..sides).map(around).map(|angle| [angle.cos(), angle.sin()]).collect::<Vec<_>>(),
        1 => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
        2 => &[[0.0, -1.3], [1.3, 1.0], [-1.3, 1.0]],
        _ => &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
    };
    corners.iter().map(|corner| corner.map(|at| at * radius)).collect()
}

/// To a tenth of a pixel, which keeps the JSON short.
fn round(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn rounded(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    points.into_iter().map(|point| point.map(round)).collect()
}
