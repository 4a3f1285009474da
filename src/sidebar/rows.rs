//! Which rows the selected model uses.

use super::Editor;
use crate::state::use_workspace;
use crate::widgets::{MethodSelect, Select, or_none, worded};
use leptos::prelude::*;
use protocol::{Half, RowFilter};

#[component]
pub fn RowChoice(editor: Editor) -> impl IntoView {
    view! {
        <MethodSelect
            label="Missing"
            value=editor.get(|spec| spec.missing.unwrap_or(spec.preset.missing()))
            on_change=editor.set("changing the missing values", |spec, missing| spec.missing = Some(missing))
        />
        <SubgroupChoice
            value=editor.get(|spec| spec.subgroup.clone())
            on_change=editor.set("changing the subgroup", |spec, subgroup| spec.subgroup = subgroup)
        />
        <HalfChoice
            value=editor.get(|spec| spec.half)
            on_change=editor.set("changing the half", |spec, half| spec.half = half)
        />
    }
}

#[component]
pub fn SubgroupChoice(
    value: impl Fn() -> Option<RowFilter> + Copy + Send + Sync + 'static,
    on_change: impl Fn(Option<RowFilter>) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let workspace = use_workspace();
    let subgroups = Memo::new(move |_| {
        let subgroups = workspace.opened().map(|opened| present::data::subgroups(&opened, &workspace.items.get()));
        or_none("Everyone", subgroups.into_iter().flatten())
    });
    view! {
        <Show when=move || subgroups.with(|subgroups| subgroups.len() != 1)>
            <Select label="Subgroup" options=subgroups value on_change />
        </Show>
    }
}

#[component]
pub fn HalfChoice(
    value: impl Fn() -> Option<Half> + Copy + Send + Sync + 'static,
    on_change: impl Fn(Option<Half>) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let workspace = use_workspace();
    let halves = [(None, "Both halves"), (Some(Half::First), "First half"), (Some(Half::Second), "Second half")];
    view! {
        <Show when=move || workspace.project.with(|project| project.split.is_some())>
            <Select label="Split" options=worded(&halves) value on_change />
        </Show>
    }
}
