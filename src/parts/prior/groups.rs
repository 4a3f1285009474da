//! The dialog in which the user puts items into groups.

use crate::state::use_workspace;
use crate::widgets::{Grid, ItemGrid};
use leptos::prelude::*;
use project::Item;
use project::tags::prefix;
use protocol::counted;
use std::collections::{BTreeMap, BTreeSet};

#[component]
pub fn GroupEditor(items: Vec<Item>, open: RwSignal<bool>) -> impl IntoView {
    let (workspace, items) = (use_workspace(), StoredValue::new(items));
    let by = move |group: fn(&Item) -> Option<&str>| -> BTreeMap<String, String> {
        items.read_value().iter().filter_map(|item| Some((item.name.clone(), group(item)?.to_owned()))).collect()
    };
    let own = workspace.prior_choice.get_untracked().groups;
    let has_tags = items.read_value().iter().any(|item| !item.tags.is_empty());
    let draft = RwSignal::new(own.unwrap_or_else(|| by(|item| item.tags.first().map(String::as_str))));
    let name = move |row: usize| items.read_value()[row].name.clone();
    let grid = Grid {
        label: Callback::new(|_| "group".to_owned()),
        placeholder: "none",
        read: Callback::new(move |[row, _]: [usize; 2]| draft.read().get(&name(row)).cloned().unwrap_or_default()),
        write: Callback::new(move |([row, _], group): ([usize; 2], String)| {
            match group.trim() {
                "" => draft.write().remove(&name(row)),
                group => draft.write().insert(name(row), group.to_owned()),
            };
            true
        }),
        rule: "",
    };
    let count = move || {
        let (draft, items) = (draft.read(), items.read_value());
        counted(items.iter().filter_map(|item| draft.get(&item.name)).collect::<BTreeSet<_>>().len(), "group")
    };
    let store = move |groups| {
        workspace.edit_prior("editing the groups", |prior| prior.groups = groups);
        open.set(false);
    };
    view! {
        <p>"Type the same name for items that belong together. An item without a group is left out of the prior."</p>
        <ItemGrid title="Groups" items=items.get_value() columns=vec!["Group".to_owned()] grid>
            <button type="button" on:click=move |_| draft.set(by(|item| prefix(&item.name)))>"From the names"</button>
            <button type="button" on:click=move |_| draft.set(BTreeMap::new())>"Clear"</button>
        </ItemGrid>
        <footer>
            <button type="button" on:click=move |_| open.set(false)>"Cancel"</button>
            <button type="button" disabled=!has_tags on:click=move |_| store(None)>"Follow the tags"</button>
            <button type="button" class="primary" on:click=move |_| store(Some(draft.get_untracked()))>
                "Use "{count}
            </button>
        </footer>
    }
}
