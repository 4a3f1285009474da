//! The bar at the top: the project, the pages, undo, and the settings.

use super::projects::ProjectMenu;
use super::settings::SettingsMenu;
use crate::browser::page;
use crate::browser::storage::SaveState;
use crate::state::{Page, Workspace, use_library, use_router};
use crate::widgets::{Icon, IconButton, Shape};
use leptos::ev::{KeyboardEvent, keydown};
use leptos::prelude::*;

#[component]
pub fn TopBar(has_sidebar: Memo<bool>, sidebar_open: RwSignal<bool>) -> impl IntoView {
    let (router, workspace) = (use_router(), use_context::<Workspace>());
    let link = move |page: Page| {
        view! { <a href=page.address() aria-current=move || (router.page() == page).then_some("page")>{page.title()}</a> }
    };
    view! {
        <header class="top-bar">
            <div class="identity">
                <a class="brand" href=Page::Overview.address() aria-label="FactorFlow">
                    <img src="icon.svg" alt="" width="26" height="26" />
                    <span>"FactorFlow"</span>
                </a>
                {workspace.map(|workspace| view! { <ProjectMenu workspace /> })}
            </div>
            <nav aria-label="Pages">{Page::ALL.map(link)}</nav>
            <div class="tools">
                {workspace.map(|workspace| view! { <SaveBadge /> <UndoRedo workspace /> })}
                <IconButton
                    shape=Shape::Sidebar
                    label="Sidebar"
                    disabled=Signal::derive(move || !has_sidebar.get())
                    on_press=move || sidebar_open.update(|open| *open = !*open)
                    attr:aria-expanded=move || (has_sidebar.get() && sidebar_open.get()).to_string()
                />
                <SettingsMenu />
            </div>
        </header>
    }
}

#[component]
fn SaveBadge() -> impl IntoView {
    let library = use_library();
    move || {
        let (text, shape, class) = match library.storage.state() {
            _ if library.is_visiting() => ("From a link", Shape::Info, "visiting"),
            SaveState::Saved => ("Saved", Shape::Check, "saved"),
            SaveState::Saving => ("Saved", Shape::Check, "saving"),
            SaveState::Full | SaveState::Blocked => ("Not saved", Shape::Warning, "unsaved"),
        };
        view! { <span class=format!("save-badge {class}")><Icon shape /><span>{text}</span></span> }
    }
}

#[component]
fn UndoRedo(workspace: Workspace) -> impl IntoView {
    page::listen(keydown, move |event: KeyboardEvent| {
        let is_typing =
            page::around(&event, "input[type=text], input[type=search], input[type=password], textarea").is_some();
        if (event.ctrl_key() || event.meta_key()) && !is_typing {
            match (event.key().to_lowercase().as_str(), event.shift_key()) {
                ("z", false) => workspace.undo(),
                ("z", true) | ("y", false) => workspace.redo(),
                _ => return,
            }
            event.prevent_default();
        }
    });

    let button = move |shape, verb: &'static str, action: fn(Workspace) -> Option<String>, step: fn(Workspace)| {
        let label =
            Signal::derive(move || action(workspace).map_or(verb.to_owned(), |action| format!("{verb} {action}")));
        let disabled = Signal::derive(move || action(workspace).is_none());
        view! { <IconButton shape label disabled on_press=move || step(workspace) /> }
    };
    (
        button(Shape::Undo, "Undo", Workspace::undoable, Workspace::undo),
        button(Shape::Redo, "Redo", Workspace::redoable, Workspace::redo),
    )
}
