//! The Data page: what was read, the items, and the rows.

mod attention;
mod grid;
mod items;
mod missing;
mod options;
mod ordering;
mod reading;
mod refused;
mod rows;
mod scatter;
mod statistics;

pub use attention::{Attention, NothingToAnalyse, lacks_items};
pub use options::ReadingOptions;
pub use refused::RefusedFile;

use crate::state::{Page, Workspace, use_workspace};
use crate::widgets::{Empty, TabGroup, When};
use leptos::prelude::*;
use present::data::statistics::Described;
use project::{DataTab, Item};
use protocol::{Description, Layout, Opened, Sample};
use std::collections::HashMap;
use std::sync::Arc;

const TABS: &[(DataTab, &str)] = &[
    (DataTab::Items, "Items"),
    (DataTab::Grid, "Grid"),
    (DataTab::Statistics, "Statistics"),
    (DataTab::Missing, "Missing values"),
    (DataTab::Scatter, "Scatter"),
    (DataTab::Rows, "Rows"),
    (DataTab::Reading, "Reading"),
];

/// The file as it was read.
type File = Memo<Arc<Opened>>;

#[component]
pub fn Data() -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <h1 class="unseen">"Data"</h1>
        <When some=move || workspace.opened() let:file>
            <Summary file />
            <Attention />
            <Parts file />
        </When>
        <Show when=move || workspace.opened().is_none()>
            <Empty title="This project has no data">
                <p>"It holds only loadings from elsewhere."</p>
                <a class="button primary" href=Page::Overview.address()>"Open data"</a>
            </Empty>
        </Show>
    }
}

#[component]
fn Summary(file: File) -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <section class="understood" aria-label="What was read">
            <h2>{move || present::data::size(&file.get(), &workspace.items.get(), None)}</h2>
            <span>{move || present::data::reading::origin(&file.get().reading)}</span>
            <button type="button" class="link" hidden=move || file.get().is_summary() on:click=move |_| show(workspace, DataTab::Reading)>
                "Preview or correct"
            </button>
            <p>{move || present::data::reading::changes(&file.get(), &workspace.items.get())}</p>
        </section>
    }
}

#[component]
fn Parts(file: File) -> impl IntoView {
    let workspace = use_workspace();
    let current = Memo::new(move |_| workspace.view.with(|view| view.data_tab));
    let is_matrix = Memo::new(move |_| file.get().reading.layout == Layout::Matrix);
    let is_summary = file.get_untracked().is_summary();
    let part = move || match current.get() {
        DataTab::Items => view! { <items::Items file /> }.into_any(),
        _ if is_summary => view! { <NeedsRows title="This project was saved without its rows" /> }.into_any(),
        DataTab::Reading => view! { <reading::HowRead file /> }.into_any(),
        DataTab::Statistics => view! { <statistics::Statistics file /> }.into_any(),
        _ if is_matrix.get() => view! { <NeedsRows title="These data are a matrix" /> }.into_any(),
        DataTab::Grid => view! { <grid::Grid file /> }.into_any(),
        DataTab::Missing => view! { <missing::MissingValues /> }.into_any(),
        DataTab::Scatter => view! { <scatter::ScatterPlots /> }.into_any(),
        DataTab::Rows => view! { <rows::Rows file /> }.into_any(),
    };
    view! {
        <TabGroup label="Parts of the data" tabs=TABS current on_open=move |tab| show(workspace, tab)>{part}</TabGroup>
    }
}

#[component]
fn NeedsRows(title: &'static str) -> impl IntoView {
    view! {
        <Empty title>
            <p>"This part needs each respondent's answers. The correlations are under Diagnostics."</p>
            <a class="button" href=Page::Diagnostics.address()>"Go to Diagnostics"</a>
        </Empty>
    }
}

/// Stands in for a part that needs more items than are included.
#[component]
fn NeedsItems() -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <Empty title="Too few items are included">
            <button type="button" on:click=move |_| show(workspace, DataTab::Items)>"Choose the items"</button>
        </Empty>
    }
}

fn show(workspace: Workspace, tab: DataTab) {
    workspace.view.update(|view| view.data_tab = tab);
}

fn names_where(workspace: Workspace, test: impl Fn(&Item) -> bool) -> Vec<String> {
    workspace.items.get().iter().filter(|item| test(item)).map(|item| item.name.clone()).collect()
}

fn included(workspace: Workspace) -> Vec<String> {
    names_where(workspace, |item| item.included)
}

/// `variables` over the project's rows, or `None` if there are none.
fn sample(workspace: Workspace, variables: Vec<String>) -> Option<Sample> {
    (!variables.is_empty()).then(|| workspace.project.with(|project| project.sample(variables)))
}

fn described(workspace: Workspace, description: &Description) -> Arc<[Described]> {
    let items = workspace.items.get();
    let items: HashMap<&String, &Item> = items.iter().map(|item| (&item.name, item)).collect();
    description
        .variables
        .iter()
        .filter_map(|variable| Some((Item::clone(items.get(&variable.name)?), variable.clone())))
        .collect()
}
