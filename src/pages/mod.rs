//! The pages, one folder each.

mod confirm;
mod dashboard;
mod data;
mod diagnostics;
mod overview;
mod report;
mod scores;
mod site;

pub use dashboard::{Search, Threshold};
pub use data::RefusedFile;
pub use site::{Erased, SiteLinks};

use crate::browser::pace;
use crate::state::{Opening, Page, Workspace, use_library, use_links, use_router, use_workspace};
use crate::widgets::Empty;
use leptos::prelude::*;
use link::{Panel, Place};

#[component]
pub fn CurrentPage() -> impl IntoView {
    let (router, workspace) = (use_router(), use_context::<Workspace>());
    let (has_project, lacks_items) =
        (workspace.is_some(), Memo::new(move |_| workspace.is_some_and(data::lacks_items)));
    let page = move || match router.page() {
        Page::Overview => view! { <overview::Overview /> }.into_any(),
        Page::Glossary => view! { <site::Glossary /> }.into_any(),
        Page::LanguageModels => view! { <site::LanguageModels /> }.into_any(),
        Page::Privacy => view! { <site::Privacy /> }.into_any(),
        Page::About => view! { <site::About /> }.into_any(),
        _ if !has_project => view! { <NoProject /> }.into_any(),
        Page::Data => view! { <data::Data /> }.into_any(),
        _ if lacks_items.get() => view! { <data::NothingToAnalyse /> }.into_any(),
        Page::Diagnostics => view! { <diagnostics::Diagnostics /> }.into_any(),
        Page::Dashboard => view! { <dashboard::Dashboard /> }.into_any(),
        Page::Scores => view! { <scores::Scores /> }.into_any(),
        Page::Confirm => view! { <confirm::Confirm /> }.into_any(),
        Page::Report => view! { <report::Report /> }.into_any(),
    };
    move || {
        pace::begin();
        page()
    }
}

/// Sections that all belong to one page, without the rest of it.
pub fn panels(panels: &[Panel]) -> AnyView {
    let panels = StoredValue::new(panels.to_vec());
    let place = panels.read_value().first().map(|panel| panel.place());
    match place {
        Some(Place::Diagnostics) => view! { <diagnostics::Chosen panels /> }.into_any(),
        Some(Place::Dashboard(_)) => view! { <dashboard::Chosen panels /> }.into_any(),
        Some(Place::Confirm(_)) => view! { <confirm::Chosen panels /> }.into_any(),
        None => ().into_any(),
    }
}

#[component]
fn NoProject() -> impl IntoView {
    let (library, links) = (use_library(), use_links());
    let is_awaited =
        move || library.is_restoring() || matches!(links.opening(), Opening::Fetching(_) | Opening::Reading);
    view! {
        <h1 class="unseen">"No data"</h1>
        <Show when=move || !is_awaited()>
            <Empty title="No data are open yet">
                <p>"Drop a file anywhere on this page, or start with a sample."</p>
                <a class="button primary" href=Page::Overview.address()>"Open data"</a>
            </Empty>
        </Show>
    }
}

#[component]
fn NoModel() -> impl IntoView {
    let workspace = use_workspace();
    let without_data = || view! { <p>"Paste loadings in the sidebar."</p> };
    view! {
        <Empty title="There is no model">
            <Show when=move || workspace.opened().is_some() fallback=without_data>
                <button type="button" class="primary" on:click=move |_| workspace.add_model(workspace.new_spec())>
                    "Add a model"
                </button>
            </Show>
        </Empty>
    }
}
