//! Tables on screen, with their downloads.

mod cells;
mod drawing;
mod patch;

use super::{Card, Icon, Menu, MenuItem, Paced, Shape};
use crate::browser::{files, pace};
use crate::state::use_notices;
use leptos::html::Div;
use leptos::prelude::*;
use present::Table;
use protocol::grouped;
use std::time::Duration;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// A longer table is shown so many cells, or rows, at a time, since the browser slows down with each.
const CELLS_AT_A_TIME: usize = 4500;
const ROWS_AT_A_TIME: usize = 300;

const NOT_COPIED: &str = "The browser did not allow copying. Download the table instead.";

/// A table that scrolls under sticky headings. `on_action` gets the key of a pressed `Cell::Action` or `Sorter`.
#[component]
pub fn DataTable(
    #[prop(into)] title: Signal<String>,
    #[prop(into)] table: Signal<Table>,
    #[prop(optional_no_strip)] on_action: Option<Callback<String>>,
    /// Signed values that are smaller than this are faded, without drawing the table again.
    #[prop(optional_no_strip)]
    threshold: Option<Signal<f64>>,
) -> impl IntoView {
    view! { <Paced>{rows(title, table, on_action, threshold)}</Paced> }
}

fn rows(
    title: Signal<String>,
    table: Signal<Table>,
    on_action: Option<Callback<String>>,
    threshold: Option<Signal<f64>>,
) -> impl IntoView {
    let (frame, batches) = (NodeRef::<Div>::new(), RwSignal::new(1));
    let table = Memo::new(move |_| table.get());
    let batch = move || table.with(|table| CELLS_AT_A_TIME.div_ceil(drawing::cost_of_row(table)).min(ROWS_AT_A_TIME));
    let shown = Memo::new(move |_| table.with(|table| table.rows.len()).min(batches.get() * batch()));
    drawing::keep_drawn(frame, table, shown, title, threshold);
    let clicked = move |event: leptos::ev::MouseEvent| {
        let button = event_target::<Element>(&event).closest("[data-action]").ok()??;
        on_action?.try_run(button.get_attribute("data-action")?)
    };
    let pressed = move |event| cells::navigate(&*frame.get_untracked()?, &event);
    let total = Memo::new(move |_| table.with(|table| table.rows.len()));
    let extent =
        move || format!("The first {} of {} rows. Downloads have all.", grouped(shown.get()), grouped(total.get()));
    view! {
        <div
            class="table"
            role="group"
            tabindex="0"
            aria-label=title
            node_ref=frame
            on:click=move |event| clicked(event).unwrap_or(())
            on:keydown=move |event| pressed(event).unwrap_or(())
        ></div>
        <Show when=move || { shown.get() < total.get() }>
            <p class="more-rows">
                {extent}
                <button type="button" class="small" on:click=move |_| *batches.write() += 1>"Show more"</button>
            </p>
        </Show>
    }
}

/// The first row that matches `selector` in the [`DataTable`] under `parent`, which shows more until it has one.
pub async fn find_row(parent: &Element, selector: &str) -> Option<Element> {
    let find = |selector| parent.query_selector(selector).ok().flatten();
    while find(selector).is_none() && parent.is_connected() {
        if find("[aria-busy=true]").is_none() {
            find(".more-rows button")?.unchecked_into::<HtmlElement>().click();
        }
        pace::sleep(Duration::ZERO).await;
    }
    find(selector)
}

/// A section whose result is a table. Its children, such as controls, go above the table.
#[component]
pub fn TableCard(
    #[prop(into)] title: Signal<String>,
    help: &'static str,
    #[prop(into, optional)] reading: MaybeProp<String>,
    #[prop(into)] table: Signal<Table>,
    #[prop(into, optional)] on_action: Option<Callback<String>>,
    #[prop(into, optional)] threshold: Option<Signal<f64>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <Card title help reading actions=move || view! { <ExportMenu title table /> }>
            {children.map(|children| children())}
            <DataTable title table on_action threshold />
        </Card>
    }
}

/// The ways to take a table out. Its children are further [`MenuItem`]s.
#[component]
pub fn ExportMenu(
    title: Signal<String>,
    table: Signal<Table>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let notices = use_notices();
    let download = move || {
        let csv = files::text_blob(&table.with_untracked(Table::csv));
        files::download(&files::file_name(&title.get_untracked(), "csv"), &csv);
    };
    let copy = move || {
        let table = table.get_untracked();
        leptos::task::spawn_local(async move {
            match files::copy(&table.tsv(), &table.html_for_pasting()).await {
                true => notices.tell("Copied. Paste it into a document or a spreadsheet."),
                false => notices.fail(NOT_COPIED),
            }
        });
    };
    let copy_markup = move |write: fn(&Table, &str) -> String, language: &'static str| {
        let text = untrack(|| write(&table.read(), &title.read()));
        leptos::task::spawn_local(async move {
            match files::copy_text(&text).await {
                true => notices.tell(format!("Copied as {language}.")),
                false => notices.fail(NOT_COPIED),
            }
        });
    };
    let label = Signal::derive(move || format!("Export: {}", title.get()));
    view! {
        <Menu label face=|| view! { <Icon shape=Shape::Download /> }>
            {children.map(|children| children())}
            <MenuItem on_press=copy>"Copy table"</MenuItem>
            <MenuItem on_press=move || copy_markup(Table::latex, "LaTeX")>"Copy as LaTeX"</MenuItem>
            <MenuItem on_press=move || copy_markup(|table, _| table.markdown(), "Markdown")>"Copy as Markdown"</MenuItem>
            <MenuItem on_press=download>"Download CSV"</MenuItem>
        </Menu>
    }
}
