//! Links the tables. One set of listeners reports what is pointed at, and one style sheet lights it wherever it stands.

use super::Pair;
use crate::browser::page;
use crate::state::use_focus;
use crate::widgets::find_row;
use leptos::prelude::*;
use leptos::task::spawn_local;
use present::Link;
use web_sys::{Element, Event};

fn link_at(event: &Event) -> Option<Link> {
    let element = page::around(event, "[data-item], [data-factor], [data-tag]")?;
    let factor = || Some(Link::Factor(element.get_attribute("data-factor")?.parse().ok()?));
    let tag = || element.get_attribute("data-tag").map(Link::Tag);
    element.get_attribute("data-item").map(Link::Item).or_else(factor).or_else(tag)
}

#[component]
pub fn Linked(pair: Pair, children: Children) -> impl IntoView {
    let focus = use_focus();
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
        let text = Some(search.get()).filter(|text| !text.trim().is_empty())?;
        let found = pair.first.get_untracked();
        let found = found.items.iter().filter(|item| item.matches(&text));
        let selector =
            found.map(|item| Link::Item(item.name.clone()).selector()).reduce(|all, next| all + "," + &next)?;
        spawn_local(async move {
            matrix_row(&selector).await.filter(|_| search.try_get_untracked() == Some(text)).and_then(reveal);
        });
        Some(())
    });
    on_cleanup(move || focus.hover(None));
    view! {
        <div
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

async fn matrix_row(selector: &str) -> Option<Element> {
    find_row(&page::find(".matrices .matrix")?, selector).await
}

/// Scrolls a row's table to it, but not the page.
fn reveal(row: Element) -> Option<()> {
    let table = row.closest(".table").ok()??;
    let (outer, inner) = (table.get_bounding_client_rect(), row.get_bounding_client_rect());
    table.scroll_by_with_x_and_y(0.0, inner.top() - outer.top() - outer.height() / 3.0);
    Some(())
}

/// Scrolls the loading matrix, and the page if need be, to an item.
pub fn show_in_matrix(name: String) {
    spawn_local(async { matrix_row(&Link::Item(name).selector()).await.iter().for_each(page::scroll_to_centre) });
}
