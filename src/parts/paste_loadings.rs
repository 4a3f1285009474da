//! Adds a model from pasted loadings, to the open project or as a project of its own.

use crate::browser::engine::Message as Request;
use crate::state::{Page, Query, Workspace, use_library, use_router, use_style};
use crate::widgets::{DataTable, Dialog, FailureMessage, When};
use leptos::prelude::*;
use present::model::pasted;
use project::{ModelSpec, Project};
use protocol::{PastedLoadings, ReadLoadings, Rotation};

/// Without a `workspace`, it makes a new project.
#[component]
pub fn PasteLoadings(#[prop(optional)] workspace: Option<Workspace>, class: &'static str) -> impl IntoView {
    let (library, router, open) = (use_library(), use_router(), RwSignal::new(false));
    let add = Callback::new(move |spec: ModelSpec| {
        open.set(false);
        if let Some(workspace) = workspace {
            workspace.add_model(spec);
            return router.go(Page::Dashboard);
        }
        let mut project = Project::new("Pasted loadings", None);
        project.add_model(spec);
        library.create(project, None);
    });
    view! {
        <button type="button" class=class on:click=move |_| open.set(true)>"Paste loadings"</button>
        <Dialog title="Paste loadings" open wide=true>
            <Form add />
        </Dialog>
    }
}

#[component]
fn Form(add: Callback<ModelSpec>) -> impl IntoView {
    let (style, text, phi) = (use_style(), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let read = Query::<PastedLoadings>::of(move || {
        let request = ReadLoadings { text: text.get(), phi: Some(phi.get()).filter(|phi| !phi.trim().is_empty()) };
        (!request.text.trim().is_empty()).then(|| Request::new(None, &request))
    });
    let submit = move |_| {
        if let Some(pasted) = untrack(|| read.current()) {
            add.run(ModelSpec {
                loadings: Some(pasted.loadings.clone()),
                rotation: Rotation::None,
                ..ModelSpec::default()
            });
        }
    };
    view! {
        <p>
            "Paste a pattern matrix from a paper, SPSS or R, to view it, rotate it or score a file with it. "
            "Columns headed M and SD are taken as the items' means and SDs."
        </p>
        <label class="paste-field">
            <span>"Loadings, with a row for each item"</span>
            <textarea rows="8" wrap="off" spellcheck="false" autofocus bind:value=text></textarea>
        </label>
        <label class="paste-field">
            <span>"Factor correlations, if the rotation was oblique"</span>
            <textarea rows="3" wrap="off" spellcheck="false" bind:value=phi></textarea>
        </label>
        <FailureMessage text=move || read.run.status().failure() />
        <When some=move || read.get() let:read>
            <div class="paste-preview">
                <p role="status">{move || pasted::reading(&read.get().loadings)}</p>
                <DataTable
                    title="The loadings as read"
                    table=Signal::derive(move || pasted::table(&read.get().loadings, style.get()))
                    on_action=None
                />
            </div>
        </When>
        <footer>
            <button type="button" class="primary" disabled=move || read.current().is_none() on:click=submit>
                "Add the model"
            </button>
        </footer>
    }
}
