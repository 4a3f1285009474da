//! Where a model came from: what was left out, and whether its rows are a fair test.

use crate::state::CfaEditor;
use crate::widgets::{Message, Tone};
use leptos::prelude::*;
use present::confirm::start;
use present::model::title;
use project::confirm::Evidence;

#[component]
pub fn Origin(editor: CfaEditor) -> impl IntoView {
    let CfaEditor { workspace, spec } = editor;
    let evidence = Memo::new(move |_| spec.read().evidence(&workspace.project.read()));
    let split = move |_| {
        if let Some(explored) = spec.get_untracked().explored {
            workspace.confirm_by_halves(explored.spec);
        }
    };
    let message = move |evidence: Evidence| {
        let remedy = match evidence {
            Evidence::WrongHalf(half) => {
                let change = move |_| editor.edit("changing the half", |spec| spec.half = Some(half));
                view! { <button type="button" on:click=change>"Use the "{title::half(half)}</button> }.into_any()
            }
            Evidence::SameRows if workspace.has_rows() => {
                view! { <button type="button" on:click=split>"Explore one half, confirm on the other"</button> }
                    .into_any()
            }
            _ => ().into_any(),
        };
        let tone = if evidence == Evidence::FreshRows { Tone::Note } else { Tone::Warning };
        let text = move || start::evidence(evidence, !spec.read().applied_in_force().is_empty());
        view! { <Message tone><p>{text}</p>{remedy}</Message> }
    };
    let dismiss = move |_| editor.edit("dismissing a note", |spec| spec.notes.clear());
    view! {
        {move || evidence.get().map(message)}
        <Show when=move || !spec.read().notes.is_empty()>
            <Message tone=Tone::Note>
                <p>{move || spec.read().notes.join(" ")}</p>
                <button type="button" on:click=dismiss>"Dismiss"</button>
            </Message>
        </Show>
    }
}
