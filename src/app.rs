//! The root: starts the state that outlives any project, and rebuilds the screen for each project that opens.

use crate::browser::{engine, frame, offline, pace, storage::Storage, stored};
use crate::embed::{Embedded, EmbeddedFrame};
use crate::guide::Guide;
use crate::pages::{Erased, RefusedFile};
use crate::shell::{Shell, StatusArea};
use crate::state::{
    Accounts, Encoder, Interpreter, Library, Links, Notices, Preferences, Reader, Router, Workspace, use_library,
    use_router,
};
use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    engine::warm_up();
    pace::allow_for_scrolling();
    let notices = Notices::default();
    provide_context(notices);
    let router = Router::start();
    provide_context(router);
    // No other site's page gets to show, or to steer clicks on, what the user has stored.
    let storage = if router.is_embedded || frame::is_framed() { Storage::in_memory() } else { start_storing(notices) };
    provide_context(Reader::new());
    provide_context(Encoder::new());
    provide_context(Guide::default());
    provide_context(Preferences::load(storage));
    provide_context(Accounts::load(storage));
    provide_context(Library::load(storage));
    provide_context(Links::follow());

    let is_erased = Memo::new(move |_| storage.is_erased());
    move || match router.is_embedded {
        _ if is_erased.get() => view! { <Erased /> }.into_any(),
        true => view! { <EmbeddedFrame><Screen /><StatusArea /></EmbeddedFrame> }.into_any(),
        false => view! { <Screen /><StatusArea /><RefusedFile /> }.into_any(),
    }
}

/// All that the app keeps in the browser: the site's own files, the sentence encoder and the database.
fn start_storing(notices: Notices) -> Storage {
    offline::keep(move || {
        notices.tell("A new version of FactorFlow is ready. It starts when you next load this page.")
    });
    stored::keep_encoder();
    Storage::new()
}

#[component]
fn Screen() -> impl IntoView {
    let (library, router) = (use_library(), use_router());
    view! {
        <For each=move || [library.current()] key=|current| current.as_ref().map(|open| open.visit) let:current>
            {
                if let Some(open) = &current {
                    let workspace = Workspace::start(open);
                    provide_context(workspace);
                    provide_context(Interpreter::new(workspace));
                }
                let link = current.as_ref().and_then(|open| Some(open.followed.as_ref()?.link.clone()));
                match router.is_embedded {
                    true => current.zip(link).map(|(open, link)| view! { <Embedded open link /> }).into_any(),
                    false => view! { <Shell /> }.into_any(),
                }
            }
        </For>
    }
}
