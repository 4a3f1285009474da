//! Things about the page that change, as signals.

use super::page::listen;
use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit};

/// Whether a media query matches.
pub fn use_media(query: &str) -> Signal<bool> {
    let Ok(Some(list)) = window().match_media(query) else { return false.into() };
    let matches = RwSignal::new(list.matches());
    let changed = list.clone();
    let listener = Closure::<dyn Fn()>::new(move || matches.set(changed.matches())).into_js_value();
    list.set_onchange(Some(listener.unchecked_ref()));
    on_cleanup(move || list.set_onchange(None));
    matches.into()
}

pub fn use_printing() -> Signal<bool> {
    let is_printing = RwSignal::new(false);
    listen(ev::beforeprint, move |_| is_printing.set(true));
    listen(ev::afterprint, move |_| is_printing.set(false));
    is_printing.into()
}

/// Whether an element is on screen or nearly so.
pub fn use_in_view(element: NodeRef<Div>) -> Signal<bool> {
    let in_view = RwSignal::new(false);
    let listener =
        Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(move |entries: Vec<IntersectionObserverEntry>| {
            in_view.try_set(entries.last().is_some_and(IntersectionObserverEntry::is_intersecting));
        });
    let options = IntersectionObserverInit::new();
    options.set_root_margin("100px");
    let observer = IntersectionObserver::new_with_options(listener.into_js_value().unchecked_ref(), &options);
    let observer = observer.expect("the options are valid");
    let watching = observer.clone();
    Effect::new(move |_| element.get().map(|element| watching.observe(&element)));
    on_cleanup(move || observer.disconnect());
    in_view.into()
}

/// The heights in an element between which it is on screen or nearly so. They move in steps as the page scrolls, and
/// stay as far apart.
pub fn use_band_in_view(element: NodeRef<Div>) -> Memo<[f64; 2]> {
    const STEP: f64 = 150.0;
    let moved = Trigger::new();
    listen(ev::scroll, move |_| moved.notify());
    listen(ev::resize, move |_| moved.notify());
    // What grows or shrinks above the element moves it too.
    on_resize(|| document().body().map(Into::into), move || moved.notify());
    Memo::new(move |_| {
        moved.track();
        let top = element.get().map_or(0.0, |element| -element.get_bounding_client_rect().top());
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        let start = STEP * ((top / STEP).floor() - 1.0);
        [start, start + height + 3.0 * STEP]
    })
}

/// An element's inner width and height, in whole pixels.
pub fn use_size(element: NodeRef<Div>) -> Signal<(usize, usize)> {
    let size = RwSignal::new((0, 0));
    on_resize(
        move || element.get().map(Into::into),
        move || {
            if let Some(Some(element)) = element.try_get_untracked() {
                size.set((element.client_width() as usize, element.client_height() as usize));
            }
        },
    );
    size.into()
}

fn on_resize(element: impl Fn() -> Option<web_sys::Element> + 'static, listener: impl Fn() + 'static) {
    let listener = Closure::<dyn Fn()>::new(listener).into_js_value();
    let observer = web_sys::ResizeObserver::new(listener.unchecked_ref()).expect("a listener");
    let watching = observer.clone();
    Effect::new(move |_| element().map(|element| watching.observe(&element)));
    on_cleanup(move || observer.disconnect());
}

/// The first element that a CSS selector matches, as elements come and go.
pub fn use_presence(selector: Signal<String>) -> Memo<Option<web_sys::Element>> {
    let changed = Trigger::new();
    let listener = Closure::<dyn Fn()>::new(move || changed.notify()).into_js_value();
    let observer = web_sys::MutationObserver::new(listener.unchecked_ref()).expect("a listener");
    let options = web_sys::MutationObserverInit::new();
    options.set_child_list(true);
    options.set_subtree(true);
    observer.observe_with_options(&document(), &options).expect("the options are valid");
    on_cleanup(move || observer.disconnect());
    Memo::new(move |_| {
        changed.track();
        document().query_selector(&selector.read()).ok()?
    })
}

/// Follows `source` a moment later. Leptos walks every path from a change to every reader, and this ends those paths.
pub fn relayed<T>(source: impl Fn() -> T + Send + Sync + 'static) -> Memo<T>
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let source = Memo::new(move |_| source());
    let relay = RwSignal::new(source.get_untracked());
    Effect::new(move |_| relay.set(source.get()));
    Memo::new(move |_| relay.get())
}

/// Follows `source` while `awake`, and keeps its last value otherwise. `None` until it first wakes.
pub fn while_awake<T>(awake: Signal<bool>, source: impl Fn() -> T + Send + Sync + 'static) -> Memo<Option<T>>
where
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new_owning(move |last: Option<Option<T>>| {
        let last = last.flatten();
        if !awake.get() {
            return (last, false);
        }
        let next = Some(source());
        let changed = next != last;
        (next, changed)
    })
}
