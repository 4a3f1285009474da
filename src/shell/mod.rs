//! What surrounds every page: the top bar, the sidebar and the floating status.

mod projects;
mod save_file;
mod settings;
mod status;
mod top_bar;

pub use status::StatusArea;

use crate::browser::observe::use_media;
use crate::browser::page;
use crate::browser::storage::SaveState;
use crate::embed::LinkStatus;
use crate::guide::{GuideBar, NextStep};
use crate::pages::CurrentPage;
use crate::sidebar::Sidebar;
use crate::state::{Page, Workspace, use_library, use_router};
use crate::widgets::{Message, Tone};
use leptos::prelude::*;
use top_bar::TopBar;

#[component]
pub fn Shell() -> impl IntoView {
    let (router, has_project) = (use_router(), use_context::<Workspace>().is_some());
    let has_room = use_media("(min-width: 780px)");
    let sidebar_open = RwSignal::new(has_room.get_untracked());
    let has_sidebar = Memo::new(move |_| has_project && router.page().needs_project() && router.page() != Page::Report);
    let shows_sidebar = move || has_sidebar.get() && sidebar_open.get();
    let main = NodeRef::<leptos::html::Main>::new();
    // A link would change the address, whose hash is the route.
    let skip = move |_| main.get_untracked().and_then(|main| main.focus().ok()).unwrap_or(());
    view! {
        <button type="button" class="primary skip" on:click=skip>"Skip to the content"</button>
        <TopBar has_sidebar sidebar_open />
        <div class="layout" class:with-sidebar=shows_sidebar>
            <Show when=shows_sidebar>
                <Sidebar />
            </Show>
            <main tabindex="-1" node_ref=main>
                <StorageWarning />
                <LinkStatus />
                <CurrentPage />
                {has_project.then(|| view! { <NextStep /> })}
            </main>
        </div>
        <GuideBar />
    }
}

#[component]
fn StorageWarning() -> impl IntoView {
    let storage = use_library().storage;
    let cause = Memo::new(move |_| match storage.state() {
        SaveState::Full => Some("This browser's storage is full. Deleting a project frees some."),
        SaveState::Blocked => Some("This browser blocks storage for this page."),
        SaveState::Saved | SaveState::Saving => None,
    });
    // Where storage is blocked, as in a course page, leaving is expected to lose the changes.
    page::listen(leptos::ev::beforeunload, move |event| {
        if untrack(|| storage.state()) == SaveState::Full {
            event.prevent_default();
        }
    });
    move || {
        cause.get().map(|cause| {
            view! {
                <Message tone=Tone::Warning>
                    <p>{cause}" You can carry on, but your changes last only until this tab closes. To keep them, save a project file from the project's menu."</p>
                </Message>
            }
        })
    }
}
