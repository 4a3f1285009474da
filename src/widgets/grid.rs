//! A grid of text fields with a row for each item. It is one stop for Tab, and arrow keys move within it.

use super::element_id;
use crate::browser::page;
use leptos::ev::{Event, FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use project::Item;
use web_sys::HtmlInputElement;

/// A larger grid is narrowed by searching.
const MOST_CELLS: usize = 4000;

/// The cells, each known by its row and column.
#[derive(Clone, Copy)]
pub struct Grid {
    /// What follows the item's name in the label of a column's cell.
    pub label: Callback<usize, String>,
    pub placeholder: &'static str,
    pub read: Callback<[usize; 2], String>,
    /// Says whether the text was accepted.
    pub write: Callback<([usize; 2], String), bool>,
    /// Shown when it was not.
    pub rule: &'static str,
}

/// Its children are buttons that fill the grid.
#[component]
pub fn ItemGrid(
    title: &'static str,
    items: Vec<Item>,
    #[prop(into)] columns: Signal<Vec<String>>,
    grid: Grid,
    children: Children,
) -> impl IntoView {
    let (items, search, refused) = (StoredValue::new(items), RwSignal::new(String::new()), RwSignal::new(false));
    let (width, name) = (Memo::new(move |_| columns.read().len()), StoredValue::new(element_id()));
    let found = Memo::new(move |_| {
        let (search, items) = (search.get(), items.read_value());
        (0..items.len()).filter(|&row| items[row].matches(&search)).collect::<Vec<_>>()
    });
    let most_rows = move || MOST_CELLS / width.get().max(1);
    let row = move |(place, row): (usize, usize)| {
        let item = items.read_value()[row].clone();
        let cell = |column| {
            let label = format!("{} {}", item.name, grid.label.run(column));
            view! { <td>{field(grid, name, [row, column], place, label, refused)}</td> }
        };
        let cells = (0..width.get()).map(cell).collect_view();
        let wording = item.wording().cloned();
        view! {
            <tr>
                <th scope="row"><span class="item"><b>{item.name}</b>" "<span>{wording}</span></span></th>
                {cells}
            </tr>
        }
    };
    let heads = move || columns.get().into_iter().map(|head| view! { <th scope="col">{head}</th> }).collect_view();
    let hidden = move || found.read().len().checked_sub(most_rows()).filter(|&hidden| hidden > 0);
    view! {
        <div class="toolbar">
            {children()}
            <input type="search" aria-label="Find an item" placeholder="Find…" bind:value=search />
        </div>
        <div class="table item-grid">
            <table aria-label=title>
                <thead><tr><th scope="col">"Item"</th>{heads}</tr></thead>
                <tbody>{move || found.get().into_iter().take(most_rows()).enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="hint" role="status">
            {move || if refused.get() { grid.rule } else { "Arrow keys move between cells." }}
            {move || hidden().map(|hidden| format!(" {hidden} more items: search to find them."))}
        </p>
    }
}

/// `place` is the row's place among those on show.
fn field(
    grid: Grid,
    name: StoredValue<String>,
    cell @ [_, column]: [usize; 2],
    place: usize,
    label: String,
    refused: RwSignal<bool>,
) -> impl IntoView {
    let id = move |place: usize, column: usize| format!("{}-{place}-{column}", *name.read_value());
    let text = move || grid.read.run(cell);
    let changed = move |event: Event| {
        let is_accepted = grid.write.run((cell, event_target_value(&event)));
        refused.set(!is_accepted);
        event_target::<HtmlInputElement>(&event).set_value(&untrack(text));
    };
    let select = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let pressed = move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowUp" => id(place.wrapping_sub(1), column),
            "ArrowDown" | "Enter" => id(place + 1, column),
            "ArrowLeft" => id(place, column.wrapping_sub(1)),
            "ArrowRight" => id(place, column + 1),
            _ => return,
        };
        // Where there is no cell to go to, the key keeps its usual meaning.
        if page::focus(&next).is_some() {
            event.prevent_default();
        }
    };
    view! {
        <input
            type="text"
            id=id(place, column)
            aria-label=label
            placeholder=grid.placeholder
            autocomplete="off"
            tabindex=if place + column == 0 { "0" } else { "-1" }
            prop:value=text
            on:focus=select
            on:change=changed
            on:keydown=pressed
        />
    }
}
