//! Statements and tags from pasted text or a file, shown before they are applied.

use crate::browser::files;
use crate::pages::data::names_where;
use crate::state::{Status, use_workspace};
use crate::widgets::{DataTable, Dialog, FailureMessage, FileButton, Select, Warnings, worded};
use leptos::prelude::*;
use present::data::items;
use project::Item;
use protocol::{MOST_WORDING_BYTES, ReadWording, WordingKind, counted};

#[component]
pub fn LoadWording() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button type="button" on:click=move |_| open.set(true)>"Load statements or tags"</button>
        <Dialog title="Load statements or tags" open wide=true><Form open /></Dialog>
    }
}

#[component]
fn Form(open: RwSignal<bool>) -> impl IntoView {
    let (workspace, text, picked) =
        (use_workspace(), RwSignal::new(String::new()), RwSignal::new(None::<(String, Vec<u8>)>));
    let (kind, only_included) = (RwSignal::new(None), RwSignal::new(true));
    let wording = workspace.ask(move || {
        let bytes = picked.get().map(|(_, bytes)| bytes);
        let text = Some(text.get()).filter(|text| bytes.is_none() && !text.trim().is_empty());
        let variables = names_where(workspace, |item| item.included || !only_included.get());
        let statements =
            Item::named(&workspace.items.get(), &variables).into_iter().map(|item| item.statement).collect();
        (bytes.is_some() || text.is_some()).then(|| ReadWording {
            bytes,
            text,
            variables,
            statements,
            kind: kind.get(),
        })
    });
    let pick = move |file: web_sys::File| {
        leptos::task::spawn_local(async move {
            // One byte past the limit is enough for the engine to refuse the file.
            let bytes = files::start(&file, MOST_WORDING_BYTES + 1).await.unwrap_or_default();
            picked.try_set(Some((file.name(), bytes)));
        });
    };
    let found = move || wording.get().map(|wording| wording.items.clone()).unwrap_or_default();
    let apply = move |_| {
        let found = untrack(found);
        let told = format!("Updated {}.", counted(found.len(), "item"));
        workspace.edit("loading statements or tags", |project| {
            for item in found {
                let notes = project.notes_mut(&item.variable);
                notes.statement = item.statement.or(notes.statement.take());
                notes.tags = item.tags.unwrap_or(notes.tags.clone());
            }
        });
        open.set(false);
        workspace.offer_undo(told);
    };
    let kinds = [(None, "Automatic"), (Some(WordingKind::Statements), "Statements"), (Some(WordingKind::Tags), "Tags")];
    let scopes = [(true, "The included items"), (false, "Every column")];
    let file_name = move || picked.read().as_ref().map(|(name, _)| name.clone());
    let typed = move || {
        view! {
            <textarea
                class="pasted"
                aria-label="Statements or tags"
                rows="6"
                wrap="off" autofocus
                bind:value=text
            ></textarea>
        }
    };
    let source = move || {
        let forget = move |_| picked.set(None);
        view! {
            <p><b>{file_name}</b>" "<button type="button" class="link" on:click=forget>"Paste text instead"</button></p>
        }
    };
    view! {
        <p>
            "Give one statement per line, in the items' order, or a codebook in which each line starts with "
            "an item's name. Tags follow a name or a statement, separated by commas."
        </p>
        <Show when=move || file_name().is_some() fallback=typed>{source()}</Show>
        <div class="toolbar">
            <FileButton label="Choose a file" on_pick=pick />
            <Select
                label="It holds"
                options=worded(&kinds)
                value=move || kind.get()
                on_change=move |chosen| kind.set(chosen)
            />
            <Select
                label="For"
                options=worded(&scopes)
                value=move || only_included.get()
                on_change=move |only| only_included.set(only)
            />
        </div>
        <FailureMessage text=move || wording.run.status().failure() />
        <Warnings
            warnings=Signal::derive(move || wording.get().map(|wording| wording.warnings.clone()).unwrap_or_default())
        />
        <div class="preview">
            <DataTable
                title="What was found"
                table=Signal::derive(move || items::wording_table(&found()))
                on_action=None
            />
        </div>
        <footer>
            <button
                type="button"
                class="primary"
                disabled=move || wording.run.status() != Status::Done || found().is_empty()
                on:click=apply
            >
                "Apply"
            </button>
        </footer>
    }
}
