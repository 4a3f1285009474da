//! Advice, with the buttons that apply it.

use super::Subject;
use crate::state::may_change;
use crate::widgets::{Card, When};
use leptos::prelude::*;
use link::Control;
use present::diagnostics::advice::{self, Evidence, Remedy};

#[component]
pub fn Advice(subject: Subject) -> impl IntoView {
    let workspace = subject.workspace;
    let found = move || {
        let (spec, opened, diagnosis) = (subject.spec.get(), workspace.opened()?, subject.diagnosis.current()?);
        let (normality, retention) = (subject.normality.current(), subject.retention.current());
        let solution = workspace.current_solution(subject.id.get());
        let evidence = Evidence {
            spec: &spec,
            columns: &opened.columns,
            diagnosis: &diagnosis,
            normality: normality.as_deref(),
            solution: solution.as_deref(),
            suggestions: retention.as_ref().map(|retention| &retention.suggestions),
        };
        // Having no advice is only good news once there is a model.
        Some(evidence.advice()).filter(|advice| !advice.is_empty() || solution.is_some())
    };
    let button = move |remedy: Remedy| {
        let apply = move |_| {
            let action = format!("using {}", remedy.object());
            workspace.edit_model(subject.id.get_untracked(), &action, |spec| remedy.apply(spec));
            workspace.offer_undo(format!("Now {action}."));
        };
        view! { <button type="button" class="small" on:click=apply>"Use "{remedy.object()}</button> }
    };
    view! {
        <When some=found let:found>
            <Card title="Advice" help=advice::HELP reading=Signal::derive(move || advice::reading(&found.read()))>
                <ul class="advice">
                    <For each=move || found.get() key=|advice| format!("{advice:?}") let:advice>
                        <li>
                            <p>{advice.text}</p>
                            {advice.remedies.into_iter().filter(|&remedy| may_change(control(remedy))).map(button).collect_view()}
                        </li>
                    </For>
                </ul>
            </Card>
        </When>
    }
}

fn control(remedy: Remedy) -> Option<Control> {
    match remedy {
        Remedy::Correlation(_) => Some(Control::Correlation),
        Remedy::Extraction(_) => Some(Control::Extraction),
        Remedy::Factors(..) => Some(Control::Factors),
        Remedy::Missing(_) => None,
    }
}
