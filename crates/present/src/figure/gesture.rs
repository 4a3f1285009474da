//! What the pointer does to a figure, and what lights up in it.

use super::mark::Shape;
use super::{Area, Figure, Mark, Point, Scale};
use crate::model::Solution;
use crate::{Highlight, Link};
use itertools::Itertools;
use std::collections::BTreeSet;

/// What dragging across a figure does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    /// Moves the threshold along the horizontal scale.
    Threshold(Scale),
    /// Selects the items that a box touches.
    Brush,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Hover(Option<Link>),
    Toggle(Link),
    Select(Vec<String>),
    Threshold(f64),
    /// Opens the model with this many factors.
    Open(usize),
}

/// Everything that a highlight lights in some models.
#[derive(Clone, Debug, PartialEq)]
pub struct Lit {
    highlight: Highlight,
    links: BTreeSet<Link>,
}

impl Lit {
    /// `None` while nothing is picked, so that nothing is dimmed.
    pub fn new(highlight: Highlight, solution: &Solution) -> Option<Self> {
        highlight.is_active().then(|| {
            let items = solution.items.iter().enumerate().filter(|&(item, _)| highlight.item(solution, item));
            let factors = (0..solution.factors.len()).filter(|&factor| highlight.factor(solution, factor));
            let tags = solution.items.iter().flat_map(|item| &item.tags).unique();
            let links = (highlight.links().cloned())
                .chain(items.map(|(_, item)| Link::Item(item.name.clone())))
                .chain(factors.map(|factor| Link::Factor(solution.factors[factor].colour)))
                .chain(tags.filter(|tag| highlight.tag(solution, tag)).map(|tag| Link::Tag(tag.clone())))
                .collect();
            Self { highlight, links }
        })
    }

    fn lights(&self, mark: &Mark) -> bool {
        mark.subject.iter().chain(&mark.partner).any(|subject| self.links.contains(subject))
            || mark.related.iter().any(|link| self.highlight.has(link))
    }
}

impl Figure {
    /// A figure in which nothing is lit should not be dimmed.
    pub fn has_any(&self, lit: &Lit) -> bool {
        self.marks.iter().any(|mark| lit.lights(mark))
    }

    /// Each mark's opacity. Marks that stand for nothing are never dimmed.
    pub fn opacities(&self, lit: Option<&Lit>) -> Vec<f32> {
        let opacity = |mark: &Mark| match lit {
            Some(lit) if lit.lights(mark) => 1.0,
            _ if mark.only_when_lit => 0.0,
            Some(_) if mark.subject.is_none() && mark.related.is_empty() => 1.0,
            Some(_) if mark.shape == Shape::Text => 0.4,
            Some(_) => 0.15,
            None => 1.0,
        };
        self.marks.iter().map(opacity).collect()
    }

    /// The tooltip at a point where there is no mark with one of its own.
    pub fn tip_at(&self, at: Point) -> Option<String> {
        let near = self.spots.iter().filter(|(area, _)| area.meets(Area::around(at, 5.0, 5.0)));
        let distances =
            near.map(|(area, tip)| (area.centre(), tip)).map(|([x, y], tip)| ((x - at[0]).hypot(y - at[1]), tip));
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, tip)| tip.clone()).or_else(|| self.lattice.as_ref()?.tip(at))
    }

    /// A click at a point, on the mark there if there is one.
    pub fn clicked(&self, at: Point, mark: Option<&Mark>) -> Option<Gesture> {
        match (mark.and_then(|mark| mark.opens), mark.and_then(|mark| mark.subject.clone())) {
            (Some(factors), _) => Some(Gesture::Open(factors)),
            (_, Some(subject)) => Some(Gesture::Toggle(subject)),
            _ => self.dragged(at, at),
        }
    }

    pub fn dragged(&self, from: Point, to: Point) -> Option<Gesture> {
        Some(match self.drag? {
            Drag::Threshold(scale) => Gesture::Threshold((scale.value(to[0]).clamp(0.0, 1.0) * 100.0).round() / 100.0),
            Drag::Brush => {
                let touched = self.marks.iter().filter(|mark| touches(&mark.shape, Area::between(from, to)));
                let name = |mark: &Mark| match &mark.subject {
                    Some(Link::Item(name)) => Some(name.clone()),
                    _ => None,
                };
                Gesture::Select(touched.filter_map(name).unique().collect())
            }
        })
    }
}

fn touches(shape: &Shape, brush: Area) -> bool {
    match shape {
        Shape::Polyline { points } => points.iter().tuple_windows().any(|(&from, &to)| crosses(from, to, brush)),
        Shape::Polygon { points } => points.iter().any(|&point| brush.meets(Area::between(point, point))),
        &Shape::Ellipse { cx, cy, rx, ry } => brush.meets(Area::around([cx, cy], rx, ry)),
        Shape::Rect(area) => brush.meets(*area),
        Shape::Text | Shape::Tiles { .. } | Shape::Dots { .. } => false,
    }
}

/// Whether the part of a segment that is between the brush's sides is level with it.
fn crosses([x1, y1]: Point, [x2, y2]: Point, brush: Area) -> bool {
    let clipped = |x: f64, y: f64| {
        let inside = x.clamp(brush.x, brush.right());
        [inside, if x1 == x2 { y } else { y1 + (y2 - y1) * (inside - x1) / (x2 - x1) }]
    };
    brush.meets(Area::between([x1, y1], [x2, y2])) && brush.meets(Area::between(clipped(x1, y1), clipped(x2, y2)))
}
