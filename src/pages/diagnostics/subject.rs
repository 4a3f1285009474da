//! What is being diagnosed: the selected model or the trial.

use crate::state::{Query, Workspace, use_workspace};
use crate::widgets::Segmented;
use leptos::prelude::*;
use present::model::title;
use project::{ModelId, ModelSpec, TRIAL};
use protocol::{Diagnose, Diagnosis, Model, Retention, Sample, counted};
use std::sync::Arc;

/// The subject, and the results that several sections share.
#[derive(Clone, Copy)]
pub struct Subject {
    pub workspace: Workspace,
    pub id: Memo<ModelId>,
    pub spec: Memo<ModelSpec>,
    pub sample: Memo<Sample>,
    /// Without the slow tests of normality.
    pub diagnosis: Query<Diagnosis>,
    pub normality: Query<Diagnosis>,
    /// By the quick rules.
    pub retention: Query<Retention>,
}

impl Subject {
    pub fn start() -> Self {
        let workspace = use_workspace();
        let id = Memo::new(move |_| workspace.diagnosed());
        let spec = Memo::new(move |_| workspace.spec(id.get()).unwrap_or_default());
        let sample =
            Memo::new(move |_| workspace.project.with(|project| spec.get().sample(project, &workspace.items.get())));
        let diagnose =
            |normality| workspace.ask(move || Some(Diagnose { sample: sample.get(), normality: Some(normality) }));
        Self {
            workspace,
            id,
            spec,
            sample,
            diagnosis: diagnose(false),
            retention: workspace.ask(move || Some(project::recommendation(sample.get()))),
            normality: diagnose(true),
        }
    }

    pub fn model(self) -> Option<Arc<Model>> {
        self.workspace.fit(self.id.get()).current()
    }

    pub fn factors(self) -> Option<usize> {
        self.workspace.factors(self.id.get())
    }

    pub fn drop_variable(self, name: String) {
        self.workspace.drop_variable(self.id.get_untracked(), &name);
    }
}

/// Says what the page shows, and stays in view.
#[component]
pub fn SubjectBar() -> impl IntoView {
    let workspace = use_workspace();
    let is_trial = move || workspace.diagnosed() == TRIAL;
    let choose = move |trial| if trial { workspace.start_trial() } else { workspace.end_trial() };
    let summary = move || {
        let (id, items) = (workspace.diagnosed(), workspace.items.get());
        let spec = workspace.spec(id)?;
        let name = workspace.model_name(id);
        let details = format!("{} · {}", counted(spec.variables(&items).len(), "variable"), title::methods(&spec));
        Some(view! {
            <p class="subject">
                <strong>{if id == TRIAL { format!("Trial: {name}") } else { name }}</strong>" "<span>{details}</span>
            </p>
        })
    };
    view! {
        <div class="toolbar sticky" class:trial=is_trial>
            <Show when=move || workspace.selected().is_some()>
                <Segmented
                    label="What to diagnose"
                    options=vec![(false, "Selected model"), (true, "Try other choices")]
                    value=is_trial
                    on_change=choose
                />
            </Show>
            {summary}
        </div>
    }
}
