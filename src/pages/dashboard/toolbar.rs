//! The controls that stay in view and drive every section.

use crate::parts::use_confirm;
use crate::state::{use_focus, use_style, use_workspace};
use crate::widgets::{Icon, Select, Shape, or_none};
use leptos::prelude::*;
use present::model::title;
use protocol::counted;

#[component]
pub fn Toolbar() -> impl IntoView {
    view! {
        <div class="toolbar sticky dashboard-tools">
            <Threshold />
            <Search />
            <SecondModel />
            <ConfirmButton />
        </div>
    }
}

#[component]
pub fn Threshold() -> impl IntoView {
    let (workspace, style) = (use_workspace(), use_style());
    let dragged = move |event| {
        if let Ok(threshold) = event_target_value(&event).parse() {
            workspace.view.update(|view| view.threshold = threshold);
        }
    };
    view! {
        <label for="threshold">"Threshold"</label>
        <input
            id="threshold"
            type="range"
            min="0"
            max="1"
            step="0.01"
            prop:value=move || workspace.threshold.get()
            on:input=dragged
        />
        <output for="threshold">{move || style.get().unit(workspace.threshold.get()).text}</output>
    }
}

#[component]
fn ConfirmButton() -> impl IntoView {
    let (workspace, confirm) = (use_workspace(), use_confirm());
    move || {
        let id = workspace.selected().filter(|&id| workspace.can_confirm(id))?;
        let hint = "Test the loadings that reach the threshold in a confirmatory model";
        Some(view! { <button type="button" title=hint on:click=move |_| confirm(id)>"Confirm"</button> })
    }
}

#[component]
pub fn Search() -> impl IntoView {
    let (workspace, focus) = (use_workspace(), use_focus());
    let search = Memo::new(move |_| focus.highlight().search);
    let selected = Memo::new(move |_| focus.highlight().selected.len());
    let found = move || {
        let search = Some(search.get()).filter(|search| !search.trim().is_empty())?;
        let shown = [workspace.selected(), workspace.compared()].map(|id| workspace.solution(id?));
        let found = shown.iter().flatten().flat_map(|solution| &solution.items).filter(|item| item.matches(&search));
        let names: std::collections::BTreeSet<&String> = found.map(|item| &item.name).collect();
        Some(counted(names.len(), "item"))
    };
    view! {
        <input
            type="search"
            aria-label="Find items"
            placeholder="Find items…"
            prop:value=search
            on:input=move |event| focus.search(event_target_value(&event))
        />
        <span class="found" role="status">
            {found}
            <Show when=move || { selected.get() > 0 }>
                <button
                    type="button"
                    class="small"
                    title="Clear the selection"
                    on:click=move |_| focus.select_items([])
                >
                    {selected}" selected"
                    <Icon shape=Shape::Close />
                </button>
            </Show>
        </span>
    }
}

#[component]
fn SecondModel() -> impl IntoView {
    let workspace = use_workspace();
    let options = Memo::new(move |_| {
        let others = workspace.project.with(|project| project.models.clone());
        let others = others.iter().filter(|spec| Some(spec.id) != workspace.selected());
        let option = |spec: &project::ModelSpec| {
            (spec.id, format!("{} · {}", workspace.model_name(spec.id), title::methods(spec)))
        };
        or_none("Nothing", others.map(option))
    });
    view! {
        <Show when=move || options.read().len() != 1>
            <Select
                label="Compare with"
                options
                value=move || workspace.compared()
                on_change=move |id| workspace.compare(id)
            />
        </Show>
    }
}
