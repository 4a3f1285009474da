//! The embedded view: the chosen controls and views, without the app around them.

use super::{LinkStatus, in_full_app, with_snapshot};
use crate::browser::{frame, observe::use_size, page};
use crate::pages::{self, Search, Threshold};
use crate::sidebar::ModelControls;
use crate::state::{Allowed, OpenProject, Page, Workspace, use_preferences, use_router, use_workspace};
use crate::widgets::{Icon, Shape, When};
use leptos::html::Div;
use leptos::prelude::*;
use link::{Control, Link, Panel, Place, Snapshot, Source};
use present::model::title;
use project::ModelId;
use std::sync::Arc;

/// Holds all that the embedded view draws, and reports its height.
#[component]
pub fn EmbeddedFrame(children: Children) -> impl IntoView {
    let (router, element) = (use_router(), NodeRef::<Div>::new());
    page::set_root_class("embedded");
    let size = use_size(element);
    frame::report_height(Memo::new(move |_| size.get().1));
    // A section's link to another page would otherwise replace the view.
    let follow = move |event: leptos::ev::MouseEvent| {
        let anchor = page::around(&event, "a[href]")?;
        let page = Page::at(&anchor.get_attribute("href")?)?;
        event.prevent_default();
        router.go(page);
        Some(())
    };
    view! {
        <div node_ref=element on:click=move |event| follow(event).unwrap_or(())>
            <main>
                <h1 class="unseen">"FactorFlow"</h1>
                <LinkStatus />
                {children()}
            </main>
        </div>
    }
}

#[component]
pub fn Embedded(open: Arc<OpenProject>, link: Link) -> impl IntoView {
    let (workspace, resets) = (use_workspace(), RwSignal::new(0));
    if let Some(theme) = link.theme {
        use_preferences().change(|settings| settings.theme = theme);
    }
    // The model's editor is a control in itself.
    let editor = link.views.contains(&Panel::CfaModel).then_some(Control::Model);
    provide_context(Allowed(link.controls.iter().copied().chain(editor).collect()));
    let views = if link.views.is_empty() { vec![Panel::Loadings] } else { link.views.clone() };
    let shows_model = views.iter().any(|panel| matches!(panel.place(), Place::Dashboard(_)));
    let name = match &link.source {
        Source::Sample(sample) => sample.title.to_owned(),
        Source::File(_) => open.project.name.clone(),
    };
    // Two models have headings of their own.
    let model = move || {
        let id = workspace.selected().filter(|_| shows_model && workspace.compared().is_none())?;
        Some(format!("{} · {}", workspace.model_name(id), title::methods(&workspace.spec(id)?)))
    };
    let start = open.clone();
    let reset = move |_| {
        workspace.reset(&start);
        *resets.write() += 1;
    };
    let controls = link.controls.clone();
    let full_app = Memo::new(move |_| {
        let mut address = String::new();
        with_snapshot(workspace, Page::Dashboard, &mut |now| {
            let before = Snapshot { project: &open.project, view: &open.view, ..now };
            address = in_full_app(&link.clone().following(before, now));
        });
        address
    });
    // Sections keep small choices of their own, which go when they are built again.
    let sections = move || {
        resets.track();
        untrack(|| views.chunk_by(|a, b| a.place().shares_page_with(b.place())).map(pages::panels).collect_view())
    };
    view! {
        <header class="embed-bar">
            <p class="subject"><strong>{name}</strong>" "<span>{model}</span></p>
            <div class="toolbar">
                <button type="button" class="small" on:click=reset><Icon shape=Shape::Undo />"Reset"</button>
                <a class="button small" href=full_app target="_blank" rel="noopener">
                    "Open in FactorFlow"<Icon shape=Shape::Outside />
                </a>
            </div>
        </header>
        <Controls controls />
        {sections}
    }
}

#[component]
fn Controls(controls: Vec<Control>) -> impl IntoView {
    let workspace = use_workspace();
    let (threshold, search) = (controls.contains(&Control::Threshold), controls.contains(&Control::Search));
    let is_option = |control: &Control| {
        use Control::{Correlation, Extraction, Factors, Rotation, Variables};
        matches!(control, Factors | Extraction | Rotation | Correlation | Variables)
    };
    let of_models: Vec<_> = controls.into_iter().filter(is_option).collect();
    let of_models = StoredValue::new(of_models);
    let row = move |letter: &'static str, id: fn(Workspace) -> Option<ModelId>| {
        let is_paired = move || workspace.compared().is_some();
        let label = move || if is_paired() { format!("Model {letter}") } else { "Model".to_owned() };
        view! {
            <When some=move || workspace.spec(id(workspace).filter(|_| !of_models.read_value().is_empty())?) let:spec>
                <div class="toolbar" class:lettered=is_paired role="group" aria-label=label>
                    <span class="letter" aria-hidden="true" hidden=move || !is_paired()>{letter}</span>
                    <ModelControls spec controls=of_models.get_value() />
                </div>
            </When>
        }
    };
    view! {
        <div class="embed-controls">
            {row("A", |workspace| workspace.selected())}
            {row("B", |workspace| workspace.compared())}
            {(threshold || search).then(|| view! {
                <div class="toolbar dashboard-tools">{threshold.then(Threshold)} {search.then(Search)}</div>
            })}
        </div>
    }
}
