//! Which items are weak, and which have been dropped.

use super::Subject;
use crate::parts::ModelOutcome;
use crate::state::{may_change, use_style};
use crate::widgets::{TableCard, Warnings, When};
use leptos::prelude::*;
use link::Control;
use present::diagnostics::{adequacy, weak_items};
use present::model::Solution;
use std::sync::Arc;

#[component]
pub fn WeakItems(subject: Subject) -> impl IntoView {
    let Subject { workspace, id, .. } = subject;
    view! {
        <ModelOutcome id>
            <When some=move || workspace.solution(id.get()) let:solution>
                <WeakTable subject solution />
            </When>
        </ModelOutcome>
        <Dropped subject />
    }
}

#[component]
fn WeakTable(subject: Subject, solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (style, threshold) = (use_style(), subject.workspace.threshold);
    let may_drop = may_change(Control::Variables);
    let weak = Memo::new(move |_| {
        let duplicates = subject.diagnosis.current().map(|found| found.near_duplicates.clone()).unwrap_or_default();
        weak_items::find(&solution.get(), &duplicates, threshold.get(), style.get())
    });
    // The page begins with the warnings about the correlations.
    let warnings = move || {
        let above = subject.diagnosis.get().map(|diagnosis| diagnosis.warnings.clone()).unwrap_or_default();
        solution.get().warnings().into_iter().filter(|warning| !above.contains(warning)).collect::<Vec<_>>()
    };
    view! {
        <Warnings warnings=Signal::derive(warnings) />
        <TableCard
            title="Weak items"
            help=weak_items::HELP
            reading=Signal::derive(move || {
                weak_items::reading(&solution.get(), weak.read().len(), threshold.get(), style.get())
            })
            table=Signal::derive(move || weak_items::table(&solution.get(), &weak.read(), style.get()).with_actions(may_drop))
            on_action=move |name| subject.drop_variable(name)
        />
    }
}

#[component]
fn Dropped(subject: Subject) -> impl IntoView {
    let may_restore = may_change(Control::Variables);
    let dropped = Memo::new(move |_| subject.spec.with(|spec| spec.dropped.clone()));
    let button = move |label: String, names: Vec<String>| {
        let action = format!("restoring {}", protocol::listed(&names));
        let restore = move |_| {
            let id = subject.id.get_untracked();
            subject.workspace.edit_model(id, &action, |spec| spec.dropped.retain(|name| !names.contains(name)));
        };
        view! { <button type="button" class="small" on:click=restore>{label}</button> }
    };
    let buttons = move || {
        let each =
            dropped.get().into_iter().map(|name| button(format!("Restore {}", protocol::mentioned(&name)), vec![name]));
        let all = (dropped.read().len() > 1).then(|| button("Restore all".to_owned(), dropped.get()));
        all.into_iter().chain(each).collect_view()
    };
    view! {
        <Show when=move || may_restore && !dropped.read().is_empty()>
            <section class="card dropped" aria-label="Dropped items">
                <h2>"Dropped, in this order"</h2>
                <div class="toolbar">{buttons}</div>
            </section>
        </Show>
    }
}

#[component]
pub fn Adequacy(subject: Subject) -> impl IntoView {
    let (style, items) = (use_style(), subject.workspace.items);
    view! {
        <When some=move || subject.diagnosis.get() let:diagnosis>
            <div class="result adequacy" class:outdated=move || subject.diagnosis.current().is_none()>
                <TableCard
                    title="Sampling adequacy of each item"
                    help=adequacy::HELP
                    reading=Signal::derive(move || adequacy::reading(&diagnosis.get(), style.get()))
                    table=Signal::derive(move || adequacy::table(&diagnosis.get(), subject.model().as_deref(), &items.get(), style.get()))
                />
            </div>
        </When>
    }
}
