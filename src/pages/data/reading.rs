//! How the file is read: the overrides with a preview, the missing codes, and the answers in words.

use super::ordering::{OrderDialog, Orderer};
use super::{File, ReadingOptions};
use crate::state::use_workspace;
use crate::widgets::{Card, DataTable, Select, worded};
use leptos::prelude::*;
use present::data::reading::{self, Code};
use present::data::{named_or_counted, shortened};
use project::reading::{Meaning, set_meaning};
use protocol::{Layout, Open, Recoded};

#[component]
pub fn HowRead(file: File) -> impl IntoView {
    let workspace = use_workspace();
    let options = Memo::new(move |_| workspace.reading_options().unwrap_or_default());
    let change = move |action, changed: Open| workspace.reread(action, |options| *options = changed);
    let origin = Signal::derive(move || format!("{}: {}.", options.read().name, reading::origin(&file.get().reading)));
    let preview = Signal::derive(move || reading::preview(&file.get().reading));
    view! {
        <Card title="How the file is read" help=reading::HELP reading=origin>
            <ReadingOptions options reading=Signal::derive(move || file.get().reading.clone()) on_change=change />
            <Show when=move || !file.get().reading.preview.is_empty()>
                <div class="preview">
                    <h3>"The first rows, as the file has them"</h3>
                    <DataTable title="The first rows of the file" table=preview on_action=None />
                </div>
            </Show>
        </Card>
        <Show when=move || file.get().reading.layout == Layout::Rows>
            <Codes file options />
        </Show>
        <Show when=move || !file.get().reading.recoded.is_empty()>
            <Scales file />
        </Show>
    }
}

#[component]
fn Codes(file: File, options: Memo<Open>) -> impl IntoView {
    let workspace = use_workspace();
    let codes = Memo::new(move |_| reading::codes(&file.get(), &options.get()));
    let row = move |Code { value, columns, chosen }: Code| {
        let (shown, places) = (shortened(&value, 40), named_or_counted(&columns, "column"));
        let undecided = if chosen.is_none() { "Missing, by the file or a rule" } else { "Undecided" };
        let choices = [(None, undecided), (Some(Meaning::Missing), "Missing"), (Some(Meaning::Value), "A real value")];
        // Text cannot be a value among numbers.
        let offered = if value.parse::<f64>().is_ok() { 3 } else { 2 };
        let options = worded(&choices[..offered]);
        let on_change = move |meaning| {
            workspace.reread("changing a code's meaning", |options| {
                columns.iter().for_each(|column| set_meaning(options, column, &value, meaning));
            });
        };
        view! {
            <li>
                <p><b>{shown}</b>" in "{places}</p>
                <Select label="Counts as" options value=move || chosen on_change />
            </li>
        }
    };
    view! {
        <Card
            title="Missing codes"
            help=reading::CODES_HELP
            reading=Signal::derive(move || reading::codes_reading(&codes.get()))
        >
            <ul class="settled">{move || codes.get().into_iter().map(row).collect_view()}</ul>
        </Card>
    }
}

#[component]
fn Scales(file: File) -> impl IntoView {
    let orderer = Orderer::new();
    let row = move |recoded: Recoded| {
        let (items, coding) = (named_or_counted(&recoded.variables, "item"), reading::coding(&recoded.scale));
        view! {
            <li>
                <p><b>{items}</b>": "{coding}</p>
                <button type="button" on:click=move |_| orderer.reorder(recoded.clone())>"Change the order"</button>
            </li>
        }
    };
    view! {
        <Card
            title="Answers in words"
            help=reading::SCALES_HELP
            reading=Signal::derive(move || reading::scales_reading(&file.get().reading))
        >
            <ul class="settled">{move || file.get().reading.recoded.iter().cloned().map(row).collect_view()}</ul>
        </Card>
        <OrderDialog orderer />
    }
}
