//! A row of tabs above a panel. The arrow keys, Home and End move between them.

use super::element_id;
use crate::browser::page;
use leptos::prelude::*;

/// Its children are the current tab's content.
#[component]
pub fn TabGroup<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    tabs: &'static [(T, &'static str)],
    current: Memo<T>,
    on_open: impl Fn(T) + Copy + 'static,
    children: Children,
) -> impl IntoView {
    let group = StoredValue::new(element_id());
    let id = move |place: usize| format!("{}-{place}", group.get_value());
    let place = move || tabs.iter().position(|(tab, _)| *tab == current.get()).unwrap_or(0);
    let pressed = move |event: leptos::ev::KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowRight" => (untrack(place) + 1) % tabs.len(),
            "ArrowLeft" => (untrack(place) + tabs.len() - 1) % tabs.len(),
            "Home" => 0,
            "End" => tabs.len() - 1,
            _ => return None,
        };
        event.prevent_default();
        on_open(tabs[next].0);
        page::focus(&id(next))
    };
    let button = move |(own, &(tab, text)): (usize, &(T, &'static str))| {
        view! {
            <button
                type="button"
                role="tab"
                id=id(own)
                aria-selected=move || (place() == own).to_string()
                tabindex=move || if place() == own { "0" } else { "-1" }
                on:click=move |_| on_open(tab)
            >
                {text}
            </button>
        }
    };
    view! {
        <div class="groups">
            <div role="tablist" aria-label=label on:keydown=move |event| pressed(event).unwrap_or(())>
                {tabs.iter().enumerate().map(button).collect_view()}
            </div>
            <div role="tabpanel" aria-labelledby=move || id(place())>{children()}</div>
        </div>
    }
}
