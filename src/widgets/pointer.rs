//! The pointer over a chart's marks: hovering, clicking and dragging, with the tooltip and the brush that show them.

use crate::browser::echarts::Canvas;
use leptos::ev::PointerEvent;
use leptos::html::Div;
use leptos::prelude::*;
use present::figure::{Area, Drag, Gesture, Mark, Part, Point};
use present::{Figure, Link, Style};

/// A press that moves fewer pixels than this is a click.
const SLACK: f64 = 4.0;

#[derive(Clone, Copy)]
struct Press {
    at: Point,
    has_moved: bool,
}

#[derive(Clone, PartialEq)]
struct Tip {
    text: String,
    /// Its place, as CSS.
    position: String,
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    element: NodeRef<Div>,
    canvas: Memo<Option<Canvas>>,
    drawn: Memo<Option<(Figure, Style)>>,
    part: Memo<Part>,
    on_gesture: Callback<Gesture>,
    press: StoredValue<Option<Press>>,
    hovered: StoredValue<Option<Link>>,
    tip: RwSignal<Option<Tip>>,
    brush: RwSignal<Option<Area>>,
}

impl Pointer {
    pub fn new(
        element: NodeRef<Div>,
        canvas: Memo<Option<Canvas>>,
        drawn: Memo<Option<(Figure, Style)>>,
        part: Memo<Part>,
        on_gesture: Callback<Gesture>,
    ) -> Self {
        let (press, hovered, tip, brush) = Default::default();
        let pointer = Self { element, canvas, drawn, part, on_gesture, press, hovered, tip, brush };
        on_cleanup(move || pointer.hover(None));
        pointer
    }

    pub fn pressed(self, event: &PointerEvent) {
        if event.button() == 0 {
            self.press.set_value(Some(Press { at: self.place(event).0, has_moved: false }));
        }
        if let Some((element, _)) = self.element.get_untracked().zip(self.with_figure(|figure| figure.drag)) {
            element.set_pointer_capture(event.pointer_id()).ok();
        }
    }

    pub fn moved(self, event: &PointerEvent) {
        let (at, width) = self.place(event);
        let is_drag = |press: &Press| press.has_moved || (at[0] - press.at[0]).hypot(at[1] - press.at[1]) > SLACK;
        if let Some(press) = self.press.get_value().filter(is_drag) {
            self.press.set_value(Some(Press { has_moved: true, ..press }));
            self.point_at(None, at, width);
            if self.with_figure(|figure| figure.drag) == Some(Drag::Brush) {
                self.brush.set(Some(Area::between(press.at, at)));
            }
            self.report(self.with_figure(|figure| figure.dragged(press.at, at)));
        } else {
            self.point_at(self.mark_at(at), at, width);
        }
    }

    pub fn released(self, event: &PointerEvent) {
        if self.press.get_value().is_some_and(|press| !press.has_moved) {
            let (at, _) = self.place(event);
            let mark = self.mark_at(at);
            self.report(self.with_figure(|figure| figure.clicked(at, mark.as_ref())));
        }
        self.let_go();
    }

    pub fn left(self) {
        self.let_go();
        self.tip.set(None);
        self.hover(None);
    }

    pub fn overlay(self) -> impl IntoView {
        let tip = |Tip { text, position }| view! { <div class="tip" role="tooltip" style=position>{text}</div> };
        let brush = |Area { x, y, width, height }| {
            view! { <div class="brush" style=format!("left:{x}px;top:{y}px;width:{width}px;height:{height}px")></div> }
        };
        (move || self.tip.get().map(tip), move || self.brush.get().map(brush))
    }

    fn let_go(self) {
        self.press.set_value(None);
        self.brush.set(None);
    }

    /// The tooltip opens towards the side that has more room.
    fn point_at(self, mark: Option<Mark>, [x, y]: Point, width: f64) {
        let (side, offset) = if x < width / 2.0 { ("left", x) } else { ("right", width - x) };
        let position = format!("top:{}px;{side}:{}px", y + 14.0, offset + 12.0);
        let (subject, text) = mark.map(|mark| (mark.subject, mark.tip)).unwrap_or_default();
        let of_place = || self.with_figure(|figure| figure.tip_at([x, y]));
        self.tip.set(Some(text).filter(|text| !text.is_empty()).or_else(of_place).map(|text| Tip { text, position }));
        self.hover(subject);
    }

    fn hover(self, subject: Option<Link>) {
        let before = self.hovered.try_update_value(|hovered| std::mem::replace(hovered, subject.clone()));
        self.report(before.filter(|before| *before != subject).map(|_| Gesture::Hover(subject)));
    }

    fn report(self, gesture: Option<Gesture>) {
        gesture.and_then(|gesture| self.on_gesture.try_run(gesture));
    }

    /// Where the pointer is in the chart, and the chart's width.
    fn place(self, event: &PointerEvent) -> (Point, f64) {
        let Some(element) = self.element.get_untracked() else { return Default::default() };
        let frame = element.get_bounding_client_rect();
        ([f64::from(event.client_x()) - frame.left(), f64::from(event.client_y()) - frame.top()], frame.width())
    }

    fn mark_at(self, [x, y]: Point) -> Option<Mark> {
        let place = *self.part.read_untracked().places.get(self.canvas.get_untracked()?.mark_at(x, y)?)?;
        self.with_figure(|figure| figure.marks.get(place).cloned())
    }

    fn with_figure<T>(self, read: impl FnOnce(&Figure) -> Option<T>) -> Option<T> {
        self.drawn.with_untracked(|drawn| read(&drawn.as_ref()?.0))
    }
}
