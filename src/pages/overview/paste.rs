//! Opens rows or a matrix from the clipboard: through a dialog, or at once with Ctrl+V.

use crate::browser::{files, page};
use crate::pages::data::ReadingOptions;
use crate::state::{use_library, use_notices};
use crate::widgets::{Dialog, FailureMessage};
use leptos::prelude::*;
use protocol::Open;

#[component]
pub fn Paste() -> impl IntoView {
    let (library, notices) = (use_library(), use_notices());
    let unguided = || Open { name: "Pasted data".to_owned(), ..Open::default() };
    let (open, text, options) = (RwSignal::new(false), RwSignal::new(String::new()), RwSignal::new(unguided()));
    page::listen(leptos::ev::paste, move |event| {
        let is_typing = page::around(&event, "input, textarea, dialog").is_some();
        let Some(clipboard) = event.clipboard_data().filter(|_| !is_typing) else { return };
        // A spreadsheet copies a picture of its cells as well as their text.
        match clipboard.get_data("text/plain").ok().filter(|text| text.trim().contains(['\n', '\r'])) {
            Some(text) => library.open_file(files::text_blob(&text), unguided()),
            None => match files::first(clipboard.files()) {
                Some(file) => library.open_picked(file),
                None => {
                    notices.tell("The clipboard holds no table. Copy rows of answers, or a matrix, and paste again.")
                }
            },
        }
    });

    let has_tried = RwSignal::new(false);
    let submit = move |_| {
        has_tried.set(true);
        library.open_file(files::text_blob(&text.get_untracked()), options.get_untracked());
    };
    let problem = move || library.refusal().filter(|_| has_tried.get()).map(|refusal| refusal.problem.message);
    Effect::new(move || {
        if !open.get() {
            has_tried.set(false);
        } else if problem().is_some() {
            notices.dismiss();
        }
    });
    view! {
        <button type="button" on:click=move |_| open.set(true)>"Paste data"</button>
        <Dialog title="Paste data" open wide=true>
            <p>
                "Paste rows of answers from a spreadsheet, or a correlation or covariance matrix, "
                "whole or triangular, as printed in a paper."
            </p>
            <textarea
                class="pasted"
                aria-label="Pasted data"
                rows="12"
                wrap="off"
                spellcheck="false" autofocus
                bind:value=text
            ></textarea>
            <FailureMessage text=problem />
            <details>
                <summary>"Reading options"</summary>
                <ReadingOptions options on_change=move |_, changed| options.set(changed) />
            </details>
            <footer>
                <button type="button" class="primary" disabled=move || text.read().trim().is_empty() on:click=submit>
                    "Open"
                </button>
            </footer>
        </Dialog>
    }
}
