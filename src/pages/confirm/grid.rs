//! The item-by-factor grid, and the adding, naming and removing of its factors.

use crate::state::{CfaEditor, use_notices, use_style};
use crate::widgets::{DataTable, Icon, IconButton, Menu, Shape};
use leptos::prelude::*;
use present::confirm::grid;
use project::confirm::{Structure, unused_name};

/// The grid's columns. Syntax cannot hold a factor without items, so those are kept here.
#[derive(Clone, Copy)]
struct Columns {
    editor: CfaEditor,
    structure: Memo<Structure>,
    unfilled: RwSignal<Vec<String>>,
}

impl Columns {
    fn empty(self) -> Vec<String> {
        let (structure, mut names) = (self.structure.read(), self.unfilled.get());
        names.retain(|name| !structure.factors().contains(&name.as_str()));
        if names.is_empty() && structure.terms.is_empty() {
            names.push(unused_name("F1", |name| self.is_column_of_data(name)));
        }
        names
    }

    fn all(self) -> Vec<String> {
        self.structure.read().factors().into_iter().map(String::from).chain(self.empty()).collect()
    }

    fn is_column_of_data(self, name: &str) -> bool {
        self.editor.workspace.items.read().iter().any(|item| item.name == name)
    }

    fn is_taken(self, name: &str) -> bool {
        self.is_column_of_data(name) || self.all().iter().any(|factor| factor == name)
    }

    fn change_empty(self, change: impl FnOnce(&mut Vec<String>)) {
        let mut names = untrack(|| self.empty());
        change(&mut names);
        self.unfilled.set(names);
    }

    fn add(self) {
        let name = untrack(|| unused_name(&format!("F{}", self.all().len() + 1), |name| self.is_taken(name)));
        self.change_empty(|names| names.push(name));
    }

    fn rename(self, old: &str, new: &str) {
        self.change_empty(|names| names.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into()));
        self.editor.edit("renaming a factor", |spec| spec.rename_factor(old, new));
    }

    fn remove(self, factor: &str) {
        self.change_empty(|names| names.retain(|name| name != factor));
        let change = |structure: &Structure| structure.without(|term| term.left == factor);
        self.editor.edit("removing a factor", |spec| spec.restructure(change));
    }

    fn toggle(self, factor: &str, indicator: &str) {
        // A factor that loses its last item keeps its column.
        self.change_empty(|names| {
            names.retain(|name| name != factor);
            names.insert(0, factor.to_owned());
        });
        let change = |structure: &Structure| structure.toggled(factor, indicator);
        self.editor.edit(&format!("changing {indicator} on {factor}"), |spec| spec.restructure(change));
        if self.structure.with_untracked(|structure| structure.factors().contains(&factor)) {
            self.change_empty(|_| {});
        }
    }
}

/// Its children are further controls.
#[component]
pub fn Grid(
    editor: CfaEditor,
    structure: Memo<Structure>,
    is_locked: Signal<bool>,
    children: Children,
) -> impl IntoView {
    let (columns, style) = (Columns { editor, structure, unfilled: RwSignal::default() }, use_style());
    let table = move || grid::table(&structure.read(), &columns.empty(), &editor.workspace.items.get(), style.get());
    let pressed = move |key: String| {
        if let Some((factor, indicator)) = grid::pressed(&key) {
            columns.toggle(factor, indicator);
        }
    };
    let names = Memo::new(move |_| columns.all());
    let name = move |place: usize| Memo::new(move |_| names.read().get(place).cloned().unwrap_or_default());
    let (table, on_action) = (Signal::derive(table), Some(Callback::new(pressed)));
    view! {
        <div class="loading-grid" inert=move || is_locked.get()>
            <div class="toolbar">
                {children()}
                <Menu class="small" face=|| view! { "Factors"<Icon shape=Shape::Chevron /> }>
                    <For each=move || 0..names.read().len() key=|&place| place let:place>
                        <FactorName columns name=name(place) />
                    </For>
                    <button type="button" class="menu-item" on:click=move |_| columns.add()>
                        <Icon shape=Shape::Plus />"Add a factor"
                    </button>
                </Menu>
            </div>
            <DataTable title="Items by factors" table on_action threshold=None />
        </div>
    }
}

#[component]
fn FactorName(columns: Columns, name: Memo<String>) -> impl IntoView {
    let notices = use_notices();
    let renamed = move |event| {
        let (old, new) = (name.get_untracked(), event_target_value(&event).trim().to_owned());
        if !new.is_empty() && !untrack(|| columns.is_taken(&new)) {
            return columns.rename(&old, &new);
        }
        if !new.is_empty() && new != old {
            notices.fail(format!("“{new}” is already the name of a factor or a variable."));
        }
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&old);
    };
    view! {
        <div class="naming-controls">
            <input type="text" aria-label=move || format!("Name of {}", name.get()) prop:value=name on:change=renamed />
            <IconButton
                shape=Shape::Trash
                label=Signal::derive(move || format!("Remove {}", name.get()))
                on_press=move || columns.remove(&name.get_untracked())
            />
        </div>
    }
}
