//! The state of a model's fit, around the views of its result.

use crate::state::use_workspace;
use crate::widgets::Outcome;
use leptos::prelude::*;
use project::ModelId;

/// A refusal that names a variable offers to drop it from the model.
#[component]
pub fn ModelOutcome(id: Memo<ModelId>, children: Children) -> impl IntoView {
    let workspace = use_workspace();
    let run = Signal::derive(move || workspace.fit(id.get()).run);
    let on_drop = move |name: String| workspace.drop_variable(id.get_untracked(), &name);
    view! { <Outcome run on_drop>{children()}</Outcome> }
}
