//! The list of models, with what can be done to each.

use super::model_row::ModelRow;
use super::second_order::FactorTheFactors;
use crate::parts::{PasteLoadings, use_confirm};
use crate::state::use_workspace;
use crate::widgets::{IconButton, MenuItem, Shape};
use leptos::prelude::*;
use present::model::title;
use project::ModelId;

#[component]
pub fn ModelList() -> impl IntoView {
    let workspace = use_workspace();
    let ids = Memo::new(move |_| {
        workspace.project.with(|project| project.models.iter().map(|model| model.id).collect::<Vec<_>>())
    });
    view! {
        <section>
            <header>
                <h2>"Models"</h2>
                <IconButton
                    shape=Shape::Plus
                    label="Add a model"
                    disabled=Signal::derive(move || workspace.opened().is_none())
                    on_press=move || workspace.add_model(workspace.new_spec())
                />
            </header>
            <ul class="models">
                <For each=move || ids.get() key=|&id| id let:id>
                    <Exploratory id />
                </For>
            </ul>
            <PasteLoadings workspace class="link" />
        </section>
    }
}

#[component]
fn Exploratory(id: ModelId) -> impl IntoView {
    let (workspace, confirm) = (use_workspace(), use_confirm());
    let duplicate = move |name| workspace.add_variant(id, |copy| copy.name = name);
    let actions = move || {
        view! {
            <FactorTheFactors id />
            <Show when=move || workspace.can_confirm(id)>
                <MenuItem on_press=move || confirm(id)>"Confirm with a CFA"</MenuItem>
            </Show>
        }
    };
    view! {
        <ModelRow
            id
            name=Memo::new(move |_| workspace.model_name(id))
            is_named=Signal::derive(move || workspace.spec(id).is_some_and(|spec| spec.name.is_some()))
            methods=Signal::derive(move || workspace.spec(id).map(|spec| title::methods(&spec)))
            shown=Signal::derive(move || [workspace.selected(), workspace.compared()])
            on_select=move || workspace.select(id)
            on_compare=move |other| workspace.compare(other)
            on_rename=move |name| workspace.edit_model(id, "renaming a model", |spec| spec.name = name)
            on_duplicate=duplicate
            on_delete=move || workspace.delete_model(id)
            actions
        />
    }
}
