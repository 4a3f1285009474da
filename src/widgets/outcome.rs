//! Shows a query in each of its states: working, done, cancelled and failed.

use super::{Message, ProgressBar, Tone};
use crate::browser::pace::use_slowness;
use crate::state::{Run, Status, may_change, use_workspace};
use leptos::prelude::*;
use link::Control;
use protocol::{Problem, ProblemCode};

/// Wraps the views of a query's result. An outdated result is dimmed, under the progress or the reason.
#[component]
pub fn Outcome(
    #[prop(into)] run: Signal<Run>,
    /// Leaves out a variable that a refusal names.
    #[prop(into, optional)]
    on_drop: Option<Callback<(String,)>>,
    children: Children,
) -> impl IntoView {
    let status = Memo::new(move |_| run.get().status());
    let is_working = move || status.read().is_working();
    let is_slow = use_slowness(is_working);
    let has_trouble = move || status.read().is_trouble();
    let progress = move || status.get().progress();
    let trouble = move || match (run.get(), status.get()) {
        (run, Status::Cancelled) => Some(view! { <Cancelled run /> }.into_any()),
        (run, Status::Failed(problem)) => Some(view! { <Failed problem run on_drop /> }.into_any()),
        _ => None,
    };
    view! {
        <div class="outcome" class:slow=is_slow aria-busy=move || is_working().to_string()>
            <Show when=is_working>
                <ProgressBar label="Working" progress=Signal::derive(progress) on_cancel=move || run.get_untracked().cancel() />
            </Show>
            {trouble}
            <div class="result" class:outdated=move || is_slow.get() || has_trouble() class:after-trouble=has_trouble>
                {children()}
            </div>
        </div>
    }
}

#[component]
fn Cancelled(run: Run) -> impl IntoView {
    view! {
        <Message tone=Tone::Warning>
            <p>"Cancelled. Anything dimmed here is from the earlier options."</p>
            <button type="button" on:click=move |_| run.retry()>"Resume"</button>
            <UndoButton />
        </Message>
    }
}

#[component]
fn Failed(problem: Problem, run: Run, on_drop: Option<Callback<(String,)>>) -> impl IntoView {
    let on_drop = on_drop.filter(|_| may_change(Control::Variables));
    let drop_button = |name: &String| {
        let (on_drop, name, label) = (on_drop?, name.clone(), format!("Drop {name}"));
        Some(view! { <button type="button" on:click=move |_| on_drop.run((name.clone(),))>{label}</button> })
    };
    // A total score or a copy usually comes last.
    let drop_buttons = problem.variables.iter().rev().take(2).filter_map(drop_button).collect_view();
    let may_pass = matches!(problem.code, ProblemCode::Internal | ProblemCode::Unavailable);
    // Nothing has gone wrong where the app has yet to be told the sample size, or was never given the rows.
    let lacks_input = matches!(problem.code, ProblemCode::NeedsSampleSize | ProblemCode::NeedsRows);
    let tone = if lacks_input { Tone::Note } else { Tone::Failure };
    view! {
        <Message tone>
            <p>{problem.message}</p>
            {drop_buttons}
            {may_pass.then(|| view! { <button type="button" on:click=move |_| run.retry()>"Try again"</button> })}
            <UndoButton />
        </Message>
    }
}

#[component]
fn UndoButton() -> impl IntoView {
    let workspace = use_workspace();
    move || {
        workspace
            .undoable()
            .map(|action| view! { <button type="button" on:click=move |_| workspace.undo()>"Undo "{action}</button> })
    }
}
