//! Offers the reading options for a file that was refused, where other options could help.

use super::ReadingOptions;
use crate::browser::files;
use crate::state::{use_library, use_notices, use_reader};
use crate::widgets::{Dialog, FailureMessage, TextInput};
use leptos::prelude::*;
use project::Project;
use protocol::{Open, ProblemCode};

const PREVIEWED_BYTES: usize = 4000;
const PREVIEWED_LINES: usize = 12;

#[component]
pub fn RefusedFile() -> impl IntoView {
    let (library, reader, notices) = (use_library(), use_reader(), use_notices());
    let (open, options, start) = (RwSignal::new(false), RwSignal::new(Open::default()), RwSignal::new(String::new()));
    let offer = move || {
        let Some(refusal) = untrack(|| library.refusal()) else { return };
        notices.dismiss();
        options.set(refusal.options);
        open.set(true);
        leptos::task::spawn_local(async move {
            let bytes = files::start(&refusal.file, PREVIEWED_BYTES).await.unwrap_or_default();
            start.set(String::from_utf8_lossy(&bytes).into_owned());
        });
    };
    Effect::new(move || {
        use ProblemCode::{BadRequest, BadTable, EmptyFile, TooLarge};
        let Some(refusal) = library.refusal() else { return };
        if open.get_untracked() {
            notices.dismiss();
        } else if matches!(refusal.problem.code, BadRequest | BadTable | EmptyFile | TooLarge)
            && refusal.file.size() > 0.0
        {
            notices.offer("Reading options", offer);
        }
    });
    let file = Memo::new(move |last: Option<&Option<_>>| {
        library.refusal().map(|refusal| refusal.file).or_else(|| last?.clone())
    });
    let retry = move |_| {
        if let Some(file) = file.get_untracked() {
            library.open_prepared(file, Project::of_file(options.get_untracked()), move || open.set(false));
        }
    };
    let is_text = move || !start.read().contains('\0');
    let lines = move || {
        start.read().lines().take(PREVIEWED_LINES).map(|line| view! { <li>{line.to_owned()}</li> }).collect_view()
    };
    let sheet = move || {
        let value = Signal::derive(move || options.read().sheet.clone().unwrap_or_default());
        let change = move |name: String| options.write().sheet = Some(name).filter(|name| !name.is_empty());
        view! { <TextInput label="Sheet" placeholder="Automatic" value on_change=change /> }
    };
    view! {
        <Dialog title=Signal::derive(move || format!("How to read {}", options.read().name)) open wide=true>
            <FailureMessage text=move || library.refusal().map(|refusal| refusal.problem.message) />
            <Show when=is_text fallback=sheet>
                <ol class="first-lines" tabindex="0" aria-label="The file's first lines">{lines}</ol>
            </Show>
            <ReadingOptions options on_change=move |_, changed| options.set(changed) />
            <footer>
                <button
                    type="button"
                    class="primary"
                    disabled=move || file.read().is_none() || reader.reading().is_some()
                    on:click=retry
                >
                    "Read again"
                </button>
            </footer>
        </Dialog>
    }
}
