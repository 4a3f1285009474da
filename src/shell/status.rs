//! What floats over the page: a file being read, the latest notice, and the target for a dropped file.

use crate::browser::{files, page};
use crate::state::{Notice, use_library, use_notices, use_reader, use_router};
use crate::widgets::{Icon, IconButton, ProgressBar, Shape, When};
use leptos::ev::{DragEvent, dragleave, dragover, drop};
use leptos::prelude::*;

#[component]
pub fn StatusArea() -> impl IntoView {
    let (reader, notices) = (use_reader(), use_notices());
    let progress = Signal::derive(move || reader.reading()?.progress);
    view! {
        <aside class="status-area" aria-label="Status" aria-live="polite">
            <When some=move || reader.reading().map(|reading| format!("Reading {}", reading.options.name)) let:label>
                <ProgressBar label progress on_cancel=move || reader.cancel() />
            </When>
            {move || notices.current().map(|notice| view! { <Toast notice=(*notice).clone() /> })}
            {(!use_router().is_embedded).then(DropTarget)}
        </aside>
    }
}

#[component]
fn Toast(notice: Notice) -> impl IntoView {
    let notices = use_notices();
    let action =
        notice.action.map(|(label, act)| view! { <button type="button" on:click=move |_| act()>{label}</button> });
    view! {
        <div class="toast" class:failure=notice.failure role=if notice.failure { "alert" } else { "status" }>
            {notice.failure.then(|| view! { <Icon shape=Shape::Failure /> })}
            <p>{notice.text}</p>
            {action}
            <IconButton shape=Shape::Close label="Dismiss" on_press=move || notices.dismiss() />
        </div>
    }
}

/// A file can be dropped anywhere, on any page.
#[component]
fn DropTarget() -> impl IntoView {
    let (library, hovering) = (use_library(), RwSignal::new(false));
    let carries_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    page::listen(dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
            hovering.set(true);
        }
    });
    page::listen(dragleave, move |event| hovering.update(|hovering| *hovering &= event.related_target().is_some()));
    page::listen(drop, move |event| {
        hovering.set(false);
        if let Some(file) = files::first(event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
            library.open_picked(file);
        }
    });
    view! { <div class="drop-overlay" hidden=move || !hovering.get()>"Drop the file to open it as a new project"</div> }
}
