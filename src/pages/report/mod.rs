//! The Report page: what goes into the report, its downloads, and the report itself.

mod choices;
mod downloads;
mod gather;
mod paper;
mod rerun;

use crate::state::{Workspace, use_workspace};
use crate::widgets::{Empty, Message, Outcome, Paced, Tone};
use choices::Choices;
use downloads::Downloads;
use leptos::prelude::*;
use project::ModelId;

#[component]
pub fn Report() -> impl IntoView {
    let workspace = use_workspace();
    let has_models = Memo::new(move |_| !all_models(workspace).is_empty());
    view! {
        <h1 class="unseen">"Report"</h1>
        <Show when=move || has_models.get() fallback=super::NoModel>
            <Composer />
        </Show>
    }
}

#[component]
fn Composer() -> impl IntoView {
    let workspace = use_workspace();
    let choices = Memo::new(move |_| workspace.view.read().report.clone());
    let picked = Memo::new(move |_| picked(workspace));
    let gathered = gather::gather(picked, choices);
    let report = Memo::new(move |_| gathered.read().report.clone());
    let paper = paper::use_paper(report);
    let current = Memo::new(move |_| paper.get().filter(|paper| report.read().as_ref() == Some(&paper.report)));
    let awaited = Memo::new(move |_| gathered.read().awaited);
    let is_empty = Memo::new(move |_| awaited.read().is_none() && report.read().is_none());
    let is_busy = Memo::new(move |_| !is_empty.get() && current.read().is_none());
    let omission = |text: String| view! { <Message tone=Tone::Warning><p>{text}</p></Message> };
    let omissions = Memo::new(move |_| gathered.read().omissions.clone());
    let html = move || paper.get().map(|paper| paper.report.document.html(&paper.pictures)).unwrap_or_default();
    view! {
        <Downloads paper=current.into() />
        <div class="report">
            <div class="stack report-side">
                <Paced><Choices picked choices /></Paced>
            </div>
            <div class="stack">
                {move || awaited.get().map(|run| view! { <Outcome run>""</Outcome> })}
                {move || omissions.get().into_iter().map(omission).collect_view()}
                <Show when=move || is_empty.get()>
                    <Empty title="There is nothing to report yet">
                        <p>"Tick a model that has been fitted."</p>
                    </Empty>
                </Show>
                <Show when=move || !picked.read().is_empty()>
                    <Paced><rerun::Rerun models=picked /></Paced>
                </Show>
                <div class="sheet" hidden=move || is_empty.get() aria-busy=move || is_busy.get().to_string()>
                    <article class="paper" aria-label="The report" inner_html=html></article>
                </div>
            </div>
        </div>
    }
}

/// The exploratory ones, then the confirmatory ones.
fn all_models(workspace: Workspace) -> Vec<ModelId> {
    let project = workspace.project.read();
    project.models.iter().map(|model| model.id).chain(project.confirmatory.iter().map(|model| model.id)).collect()
}

/// The models in the report.
fn picked(workspace: Workspace) -> Vec<ModelId> {
    let chosen = workspace.view.read().report.models.clone();
    let wanted = chosen.unwrap_or_else(|| workspace.selected().into_iter().chain(workspace.confirmed()).collect());
    all_models(workspace).into_iter().filter(|id| wanted.contains(id)).collect()
}
