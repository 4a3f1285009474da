//! The item table: one row for each column of the file, with search, selection and changes to many at once.

mod bulk;
mod row;
mod wording;

use super::File;
use super::ordering::{OrderDialog, Orderer};
use crate::browser::observe::use_size;
use crate::browser::pace;
use crate::state::{Workspace, use_workspace};
use crate::widgets::Card;
use bulk::{Bulk, TagByPrefix};
use leptos::html::Div;
use leptos::prelude::*;
use present::data::items;
use project::ItemNotes;
use project::reading::set_kind;
use protocol::ColumnKind;
use row::Row;
use std::collections::BTreeSet;
use wording::LoadWording;

/// In pixels. Only the rows near the view exist, so all have one height.
const ROW: usize = 36;
const SPARE_ROWS: usize = 6;
/// What it costs to draw a row with its controls.
const ROW_AS_CELLS: usize = 45;
const HEADINGS: [&str; 7] = ["Name", "Include", "Statement", "Tags", "Type", "Reverse", "High answer"];

/// What the rows and the bulk actions share. Columns go by their place in the file.
#[derive(Clone, Copy)]
struct Editor {
    workspace: Workspace,
    file: File,
    orderer: Orderer,
    /// Those that match the search.
    found: Memo<Vec<usize>>,
    /// It outlasts a search, so that several searches can add to it.
    selected: RwSignal<BTreeSet<usize>>,
    last_clicked: StoredValue<Option<usize>>,
}

impl Editor {
    /// What a click on a row stands for: with Shift, every row found from the last click to this one.
    fn clicked(self, place: usize, with_shift: bool) -> Vec<usize> {
        let from = self.last_clicked.write_value().replace(place).filter(|_| with_shift).unwrap_or(place);
        self.found
            .get_untracked()
            .into_iter()
            .filter(|other| (from.min(place)..=from.max(place)).contains(other))
            .collect()
    }

    fn select(self, places: Vec<usize>, selected: bool) {
        let mut all = self.selected.write();
        if selected { all.extend(places) } else { all.retain(|place| places.binary_search(place).is_err()) }
    }

    fn note(self, action: &str, places: &[usize], change: impl Fn(&mut ItemNotes)) {
        let items = self.workspace.items.get_untracked();
        self.workspace.edit(action, |project| {
            places.iter().filter_map(|&place| items.get(place)).for_each(|item| change(project.notes_mut(&item.name)));
        });
    }

    /// Words cannot become numbers until they have an order, so that is asked for first.
    fn retype(self, places: &[usize], kind: ColumnKind) {
        let file = self.file.get_untracked();
        let columns: Vec<_> = places.iter().filter_map(|&place| file.columns.get(place)).collect();
        match items::words_to_order(&columns).filter(|_| kind.is_numeric()) {
            Some((variables, answers)) => self.orderer.order(variables, answers),
            None => self.workspace.reread("changing the type", |options| {
                columns.iter().for_each(|column| set_kind(options, &column.name, kind));
            }),
        }
    }
}

#[component]
pub fn Items(file: File) -> impl IntoView {
    let (workspace, search, frame) = (use_workspace(), RwSignal::new(String::new()), NodeRef::<Div>::new());
    let found = Memo::new(move |_| {
        let (items, search) = (workspace.items.get(), search.get());
        (0..items.len()).filter(|&place| items[place].matches(&search)).collect::<Vec<_>>()
    });
    let (selected, orderer) = (RwSignal::<BTreeSet<usize>>::default(), Orderer::new());
    let editor = Editor { workspace, file, orderer, found, selected, last_clicked: StoredValue::default() };
    let names = Memo::new(move |_| file.get().columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>());
    Effect::watch(move || names.get(), move |_, _, _| selected.write().clear(), false);

    let (size, scrolled) = (use_size(frame), RwSignal::new(0));
    Effect::watch(
        move || search.get(),
        move |_, _, _| frame.get_untracked().map(|frame| frame.set_scroll_top(0)),
        false,
    );
    let wanted = Memo::new(move |_| {
        let (count, fitting) = (found.read().len(), size.get().1 / ROW);
        let first = (scrolled.get() / ROW).min(count.saturating_sub(fitting));
        first.saturating_sub(SPARE_ROWS)..(first + fitting + SPARE_ROWS).min(count)
    });
    let allowed = pace::use_ration(move || wanted.read().len(), ROW_AS_CELLS);
    let near = Memo::new(move |_| wanted.get().start..wanted.get().end.min(wanted.get().start + allowed.get()));
    let is_busy = Memo::new(move |_| (wanted.get() != near.get()).to_string());
    let shown = move || found.get().into_iter().zip(2..).skip(near.get().start).take(near.get().len());
    let padding = Memo::new(move |_| {
        format!(
            "--row:{ROW}px;--above:{}px;--below:{}px",
            near.get().start * ROW,
            (found.read().len() - near.get().end) * ROW
        )
    });
    let picked = Memo::new(move |_| {
        selected.with(|selected| found.read().iter().filter(|place| selected.contains(place)).count())
    });
    let has_all = Memo::new(move |_| picked.get() > 0 && picked.get() == found.read().len());
    let select_all = move |event| editor.select(found.get_untracked(), event_target_checked(&event));
    let follow = move |event| scrolled.set(event_target::<web_sys::Element>(&event).scroll_top() as usize);
    let row = move |(place, index)| view! { <Row editor place index /> };
    view! {
        <Card title="Items" help=items::HELP reading=Signal::derive(move || items::reading(&workspace.items.get()))>
            <div class="toolbar">
                <input
                    type="search"
                    aria-label="Find a column"
                    placeholder="Find by name, wording or tag…"
                    bind:value=search
                />
                <LoadWording />
                <TagByPrefix editor />
            </div>
            <Bulk editor />
            <div class="item-table" node_ref=frame style=padding aria-busy=is_busy on:scroll=follow>
                <table aria-label="Items" aria-rowcount=move || found.read().len() + 1>
                    <thead>
                        <tr aria-rowindex="1">
                            <th scope="col">
                                <label>
                                    <input
                                        type="checkbox"
                                        aria-label="Select all that are listed"
                                        prop:checked=has_all
                                        prop:indeterminate=move || { picked.get() > 0 && !has_all.get() }
                                        on:change=select_all
                                    />
                                </label>
                            </th>
                            {HEADINGS.map(|text| view! { <th scope="col">{text}</th> })}
                        </tr>
                    </thead>
                    <tbody>
                        <For each=shown key=|row: &(usize, usize)| *row children=row />
                    </tbody>
                </table>
                <Show when=move || found.read().is_empty()><p class="hint">"No column matches the search."</p></Show>
            </div>
        </Card>
        <OrderDialog orderer />
    }
}
