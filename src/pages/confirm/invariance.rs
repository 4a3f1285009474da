//! Measurement invariance across the groups, partial invariance, and how the groups differ.

use super::Changes;
use super::results::section;
use crate::state::{CfaEditor, Page, may_change, use_style};
use crate::widgets::{Card, Outcome, Select, TableCard, Warnings, When};
use leptos::prelude::*;
use link::Control;
use present::confirm::{Confirmation, groups, invariance};
use protocol::{Confirm, InvarianceLevel, InvarianceSteps};
use std::sync::Arc;

const TITLE: &str = "Measurement invariance";

type Steps = Memo<Arc<InvarianceSteps>>;

#[component]
pub fn Invariance(editor: CfaEditor) -> impl IntoView {
    let CfaEditor { workspace, spec } = editor;
    let query = workspace.ask(move || spec.read().invariance(&workspace.project.read()));
    let names = Signal::derive(move || {
        spec.read().freed_in_force().into_iter().map(|freed| freed.name.clone()).collect::<Vec<_>>()
    });
    let hold = move |place: usize| {
        if let Some(name) = names.get_untracked().get(place) {
            editor.edit(&format!("holding {name} equal"), |spec| spec.freed.retain(|freed| freed.name != *name));
        }
    };
    view! {
        <Show when=move || spec.read().group.is_none()>
            <NoGroups editor />
        </Show>
        <Changes label="Free to differ" verb="Hold equal" names on_press=hold />
        <Outcome run=query.run>
            <When some=move || query.get() let:steps>
                <Warnings warnings=Signal::derive(move || steps.read().warnings.clone()) />
                <Levels steps names />
                <Releases steps editor />
                <Means steps />
                <GroupLoadings editor />
            </When>
        </Outcome>
    }
}

#[component]
fn NoGroups(editor: CfaEditor) -> impl IntoView {
    let is_fixed = !may_change(Control::Groups);
    let offer = move |name: String| {
        let label = format!("Across {name}");
        view! { <button type="button" disabled=is_fixed on:click=move |_| editor.set_group(Some(name.clone()))>{label}</button> }
    };
    let none = || {
        view! {
            <p>
                "That needs rows of answers and a variable with 2 to 12 values that is not an item. The "
                <a href=Page::Data.address()>"Data page"</a>" says which variables are items."
            </p>
        }
    };
    view! {
        <Card title=TITLE help=invariance::HELP reading="Test whether the model measures the same thing in every group.">
            <Show when=move || !editor.groupings().is_empty() fallback=none>
                <div class="toolbar">{move || editor.groupings().into_iter().map(offer).collect_view()}</div>
            </Show>
        </Card>
    }
}

#[component]
fn Levels(steps: Steps, names: Signal<Vec<String>>) -> impl IntoView {
    let style = use_style();
    let reading = Signal::derive(move || invariance::reading(&steps.read(), names.read().len(), style.get()));
    let table = Signal::derive(move || invariance::table(&steps.read(), style.get()));
    view! { <TableCard title=TITLE help=invariance::HELP reading table /> }
}

#[component]
fn Releases(steps: Steps, editor: CfaEditor) -> impl IntoView {
    let (style, chosen) = (use_style(), RwSignal::new(None::<InvarianceLevel>));
    let step = Memo::new(move |_| {
        let steps = steps.get();
        let place = |level| steps.steps.iter().position(|step| step.level == level);
        let shown = chosen.get().and_then(place).or(invariance::first_failure(&steps.steps));
        steps.steps[shown.or(place(InvarianceLevel::Scalar)).unwrap_or(0)].clone()
    });
    let options = Memo::new(move |_| {
        let steps = steps.get();
        steps
            .steps
            .iter()
            .skip(1)
            .map(|step| (step.level, invariance::level_name(step.level).to_owned()))
            .collect::<Vec<_>>()
    });
    let may_free = may_change(Control::Model);
    let free = move |name: String| {
        if let Some(release) = step.get_untracked().releases.iter().find(|release| release.name == name) {
            editor.edit(&format!("freeing {name}"), |spec| spec.free(release));
        }
    };
    view! {
        <TableCard
            title="Partial invariance"
            help=invariance::PARTIAL_HELP
            reading=Signal::derive(move || invariance::releases_reading(&step.read()))
            table=Signal::derive(move || invariance::releases(&step.read(), style.get()).with_actions(may_free))
            on_action=Callback::new(free)
        >
            <Select label="Level" options value=move || step.read().level on_change=move |level| chosen.set(Some(level)) />
        </TableCard>
    }
}

#[component]
fn Means(steps: Steps) -> impl IntoView {
    let style = use_style();
    let reading = Signal::derive(move || groups::means_reading(&steps.read()));
    let table = Signal::derive(move || groups::means(&steps.read(), style.get()));
    view! { <TableCard title="Latent means" help=groups::MEANS_HELP reading table /> }
}

#[component]
fn GroupLoadings(editor: CfaEditor) -> impl IntoView {
    let CfaEditor { workspace, spec } = editor;
    let query = workspace.ask(move || {
        let spec = spec.read();
        Some(Confirm { group: Some(spec.group.clone()?), ..spec.request(&workspace.project.read())? })
    });
    view! {
        <Outcome run=query.run>
            <When some=move || Some(Arc::new(Confirmation::new(query.get()?, &workspace.items.get()))) let:model>
                {section("Loadings by group", groups::LOADINGS_HELP, model, groups::loadings_reading, groups::loadings)}
            </When>
        </Outcome>
    }
}
