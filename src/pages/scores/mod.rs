//! Scores: each respondent's standing on the selected model's factors, in this file or another.

mod choices;
mod sheet;
mod source;
mod weights;

use crate::parts::ModelOutcome;
use crate::state::use_workspace;
use crate::widgets::{Outcome, When};
use choices::Choices;
use leptos::prelude::*;
use present::model::Solution;
use present::scores;
use project::{ModelId, Request, Scoring};
use protocol::{Describe, Fit, Rotate, Sample};
use sheet::{Recipe, Sheet};
use source::Source;
use std::sync::Arc;
use weights::{Keys, Weights};

#[component]
pub fn Scores() -> impl IntoView {
    let workspace = use_workspace();
    // Another file stays open from one model to the next.
    let source = Source::start();
    view! {
        <h1 class="unseen">"Scores"</h1>
        <When some=move || workspace.selected() let:id>
            <Choices />
            <ModelOutcome id>
                <When some=move || workspace.solution(id.get()) let:solution>
                    <ModelScores id solution source />
                </When>
            </ModelOutcome>
        </When>
        <Show when=move || workspace.selected().is_none()>
            <super::NoModel />
        </Show>
    }
}

fn use_scoring() -> Memo<Scoring> {
    let view = use_workspace().view;
    Memo::new(move |_| view.with(|view| view.scoring))
}

#[component]
fn ModelScores(id: Memo<ModelId>, solution: Memo<Arc<Solution>>, source: Source) -> impl IntoView {
    let (workspace, scoring) = (use_workspace(), use_scoring());
    let weighted = workspace.ask_model(move || {
        let weights = Some(scoring.get().method);
        Some(match workspace.request(id.get()).filter(|_| scoring.get().total().is_none())? {
            Request::Fit(fit) => Request::Fit(Fit { weights, ..fit }),
            Request::Rotate(rotate) => Request::Rotate(Rotate { weights, ..rotate }),
        })
    });
    // Reversing needs the ends of each item's scale in the original file, which a few new rows may not reach.
    let ranges = workspace.ask(move || {
        let (items, variables) = (workspace.items.get(), solution.get().model.variables.clone());
        let present = items.iter().filter(|item| item.numeric && variables.contains(&item.name));
        let variables: Vec<String> = present.map(|item| item.name.clone()).collect();
        let sample = Sample { variables: Some(variables).filter(|names| !names.is_empty()), ..Sample::default() };
        (scoring.get().total().is_some() && sample.variables.is_some()).then_some(Describe { sample, test_value: None })
    });
    let keys = Memo::new(move |_| {
        let (opened, ranges) = (workspace.opened(), ranges.get());
        Some(scores::keys(&solution.get(), scoring.get().total()?, opened.as_deref().zip(ranges.as_deref())))
    });
    let weights = Memo::new(move |_| weighted.get()?.weights.clone().filter(|_| keys.read().is_none()));
    let is_current = move || workspace.is_current(id.get()) && weighted.is_current() && ranges.is_current();
    let recipe = Recipe { solution, weights, keys, is_current: Signal::derive(is_current) };
    view! {
        <Outcome run=weighted.run>
            <Show when=move || weights.read().is_some() || keys.read().is_some()>
                <Sheet recipe source />
            </Show>
            <Weights weighted solution />
            <When some=move || keys.get() let:keys>
                <Keys keys solution />
            </When>
        </Outcome>
    }
}
