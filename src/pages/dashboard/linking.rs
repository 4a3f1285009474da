//! Links the tables. One set of listeners reports what is pointed at, and one style sheet lights it wherever it stands.

use super::Pair;
use crate::browser::page;
use crate::state::use_focus;
use leptos::html::Div;
use leptos::prelude::*;
use present::Link;
use present::model::Solution;
use web_sys::{Element, Event};

fn link_at(event: &Event) -> Option<Link> {
    let element = page::around(event, "[data-item], [data-factor], [data-tag]")?;
    let factor = || Some(Link::Factor(element.get_attribute("data-factor")?.parse().ok()?));
    let tag = || element.get_attribute("data-tag").map(Link::Tag);
    element.get_attribute("data-item").map(Link::Item).or_else(factor).or_else(tag)
}

#[component]
pub fn Linked(pair: Pair, children: Children) -> impl IntoView {
    let (focus, frame) = (use_focus(), NodeRef::<Div>::new());
    // Charts report their own hovering, so only what happens in a table counts here.
    let hover = move |event: &Event, is_over: bool| {
        if page::around(event, ".table").is_some() {
            focus.hover(link_at(event).filter(|_| is_over));
        }
    };
    let select = move |event: &Event| {
        if let Some(link) = link_at(event).filter(|_| page::around(event, "button").is_none()) {
            focus.toggle(link);
        }
    };
    let stylesheet = move || {
        let highlight = focus.highlight();
        let second = pair.second.get().map(|second| highlight.stylesheet(&second, ".second"));
        highlight.stylesheet(&pair.first.read(), ".first") + &second.unwrap_or_default()
    };
    let search = Memo::new(move |_| focus.highlight().search);
    Effect::new(move |_| {
        let (search, frame) = (Some(search.get()).filter(|text| !text.trim().is_empty())?, frame.get_untracked()?);
        reveal(&frame, &pair.first.read_untracked(), &search)
    });
    on_cleanup(move || focus.hover(None));
    view! {
        <div
            node_ref=frame
            on:pointerover=move |event| hover(&event, true)
            on:pointerout=move |event| hover(&event, false)
            on:focusin=move |event| hover(&event, true)
            on:focusout=move |event| hover(&event, false)
            on:click=move |event| select(&event)
        >
            <style>{stylesheet}</style>
            {children()}
        </div>
    }
}

/// Scrolls the loading matrix, but not the page, to the first item that is found.
fn reveal(frame: &Element, solution: &Solution, search: &str) -> Option<()> {
    let found =
        solution.items.iter().filter(|item| item.matches(search)).map(|item| Link::Item(item.name.clone()).selector());
    let table = frame.query_selector(".matrices .table").ok()??;
    let row = table.query_selector(&found.reduce(|all, next| all + "," + &next)?).ok()??;
    let (outer, inner) = (table.get_bounding_client_rect(), row.get_bounding_client_rect());
    table.scroll_by_with_x_and_y(0.0, inner.top() - outer.top() - outer.height() / 3.0);
    Some(())
}

/// Scrolls the loading matrix, and the page if need be, to an item.
pub fn show_in_matrix(name: String) -> Option<()> {
    page::find(&format!(".matrices {}", Link::Item(name).selector())).map(|row| page::scroll_to_centre(&row))
}
