//! The window and the document: their events, scrolling, the focus, and the root element.

use leptos::ev::EventDescriptor;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

/// Listens on the window for as long as the calling component lasts.
pub fn listen<E: EventDescriptor<EventType: JsCast> + 'static>(event: E, listener: impl Fn(E::EventType) + 'static) {
    let handle = window_event_listener(event, listener);
    on_cleanup(move || handle.remove());
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// The nearest element that matches `selector`, from the event's target outwards.
pub fn around(event: &Event, selector: &str) -> Option<HtmlElement> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()??.dyn_into().ok()
}

pub fn focused() -> Option<Element> {
    document().active_element()
}

/// `None` if no element has that id.
pub fn focus(id: &str) -> Option<()> {
    document().get_element_by_id(id)?.unchecked_into::<HtmlElement>().focus().ok()
}

/// Behind a modal dialog, the browser would search the whole page for the selection's place at every event.
pub fn drop_selection() -> Option<()> {
    window().get_selection().ok()??.remove_all_ranges().ok()
}

/// How far down an element starts, from 0 at the top of the window to 1 at its foot.
pub fn depth(element: &Element) -> Option<f64> {
    Some(element.get_bounding_client_rect().top() / window().inner_height().ok()?.as_f64()?)
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn scroll_to_centre(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn print() {
    window().print().ok();
}

pub fn set_title(title: &str) {
    document().set_title(title);
}

pub fn set_root_class(class: &str) {
    root().set_class_name(class);
}

pub fn set_root_style(property: &str, value: &str) {
    HtmlElement::style(&root()).set_property(property, value).ok();
}

fn root() -> HtmlElement {
    document().document_element().expect("a page has a root").unchecked_into()
}
