//! The sidebar of the Confirm page: the confirmatory models, and the selected one's options.

use super::model_row::ModelRow;
use super::rows::{HalfChoice, SubgroupChoice};
use crate::parts::Starters;
use crate::state::{CfaEditor, use_workspace};
use crate::widgets::{Icon, Menu, MethodSelect, Select, Shape, When, or_none};
use leptos::prelude::*;
use present::confirm::title;
use project::ModelId;
use project::confirm::CfaSpec;
use protocol::{Estimator, Method, Missing};

#[component]
pub fn Confirmatory() -> impl IntoView {
    let workspace = use_workspace();
    let ids =
        Memo::new(move |_| workspace.project.read().confirmatory.iter().map(|model| model.id).collect::<Vec<_>>());
    view! {
        <section>
            <header>
                <h2>"Confirmatory models"</h2>
                <Show when=move || workspace.opened().is_some()>
                    <Menu label="Add a confirmatory model" face=|| view! { <Icon shape=Shape::Plus /> }>
                        <Starters in_menu=true />
                    </Menu>
                </Show>
            </header>
            <ul class="models">
                <For each=move || ids.get() key=|&id| id let:id>
                    <Row id />
                </For>
            </ul>
        </section>
        <When some=move || workspace.cfa(workspace.confirmed()?).filter(|_| workspace.has_rows()) let:spec>
            <Options editor=CfaEditor { workspace, spec } />
        </When>
    }
}

#[component]
fn Row(id: ModelId) -> impl IntoView {
    let workspace = use_workspace();
    let spec = Memo::new(move |_| workspace.cfa(id).unwrap_or_default());
    view! {
        <ModelRow
            id
            name=Memo::new(move |_| spec.with(title::name))
            is_named=Signal::derive(move || spec.read().name.is_some())
            methods=Signal::derive(move || Some(spec.with(title::methods)))
            shown=Signal::derive(move || [workspace.confirmed(), workspace.rival()])
            on_select=move || workspace.select_cfa(id)
            on_compare=move |other| workspace.set_rival(other)
            on_rename=move |name| CfaEditor { workspace, spec }.edit("renaming a model", |spec| spec.name = name)
            on_duplicate=move |name| workspace.add_cfa(CfaSpec { name, ..spec.get_untracked() })
            on_delete=move || workspace.delete_cfa(id)
        />
    }
}

#[component]
fn Options(editor: CfaEditor) -> impl IntoView {
    let CfaEditor { workspace, spec } = editor;
    let treatments = [Missing::Fiml, Missing::Listwise].map(|missing| (missing, missing.label().to_owned()));
    let is_ordinal = Signal::derive(move || spec.read().estimator == Estimator::Wlsmv);
    let hint = move || match spec.read().missing() {
        Missing::Fiml => "Every row counts, with the answers that it has.".to_owned(),
        other => other.help().to_owned(),
    };
    let groupings =
        Memo::new(move |_| or_none("None", editor.groupings().into_iter().map(|name| (name.clone(), name))));
    let set_listwise = move |missing| {
        editor.edit("changing the missing values", |spec| spec.listwise = missing == Missing::Listwise);
    };
    let set_group = move |group| {
        editor.set_group(group);
        workspace.view.update(|view| view.confirm_tab = project::ConfirmTab::Invariance);
    };
    view! {
        <section class="options" aria-label="Options of the selected model">
            <MethodSelect
                label="Estimator"
                value=move || spec.read().estimator
                on_change=move |estimator| editor.edit("changing the estimator", |spec| spec.estimator = estimator)
            />
            <Select
                label="Missing"
                options=treatments.to_vec()
                value=move || spec.read().missing()
                on_change=set_listwise
                disabled=is_ordinal
                hint=Signal::derive(hint)
            />
            <SubgroupChoice
                value=move || spec.read().subgroup.clone()
                on_change=move |subgroup| editor.edit("changing the subgroup", |spec| spec.subgroup = subgroup)
            />
            <HalfChoice
                value=move || spec.read().half
                on_change=move |half| editor.edit("changing the half", |spec| spec.half = half)
            />
            <Show when=move || groupings.read().len() != 1>
                <Select
                    label="Groups"
                    options=groupings
                    value=move || spec.read().group.clone()
                    on_change=set_group
                    hint="Invariance is tested across this variable."
                />
            </Show>
        </section>
    }
}
