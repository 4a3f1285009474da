//! The scatter plot of any pair, and the matrix of plots for a few variables.

use super::{NeedsItems, sample};
use crate::state::{Query, Workspace, use_style, use_workspace};
use crate::widgets::{ChartCard, IconButton, Outcome, Select, Shape, When, Wiring, or_none};
use leptos::prelude::*;
use present::data::{label, scatter, shortened};
use project::Item;
use protocol::{MOST_SCATTERED, Scatter};
use std::sync::Arc;

/// Each numeric column's name and label, the included ones first.
type Choices = Memo<Vec<(String, String)>>;

type Plots = Memo<Arc<protocol::ScatterPlots>>;

#[component]
pub fn ScatterPlots() -> impl IntoView {
    let workspace = use_workspace();
    let choices = Memo::new(move |_| {
        let items = workspace.items.get();
        let (included, others): (Vec<&Item>, Vec<&Item>) =
            items.iter().filter(|item| item.numeric).partition(|item| item.included);
        included.into_iter().chain(others).map(|item| (item.name.clone(), label(item, 60))).collect::<Vec<_>>()
    });
    view! {
        <Show when=move || { choices.read().len() > 1 } fallback=NeedsItems>
            <div class="scatter">
                <Pair plotted=Plotted::new(workspace, choices, 2) choices />
                <Matrix plotted=Plotted::new(workspace, choices, 4) choices />
            </div>
        </Show>
    }
}

/// The variables that are plotted, and their plots.
#[derive(Clone, Copy)]
struct Plotted {
    wanted: RwSignal<Vec<String>>,
    names: Memo<Vec<String>>,
    plots: Query<protocol::ScatterPlots>,
}

impl Plotted {
    /// Starts with the first `count` variables, and returns to them if the chosen ones leave the data.
    fn new(workspace: Workspace, choices: Choices, count: usize) -> Self {
        let wanted = RwSignal::new(Vec::new());
        let names = Memo::new(move |_| {
            let (choices, mut names): (_, Vec<String>) = (choices.read(), wanted.get());
            names.retain(|name| choices.iter().any(|(choice, _)| choice == name));
            if names.len() > 1 { names } else { choices.iter().take(count).map(|(name, _)| name.clone()).collect() }
        });
        Self { wanted, names, plots: workspace.ask(move || Some(Scatter { sample: sample(workspace, names.get())? })) }
    }

    fn change(self, change: impl FnOnce(&mut Vec<String>)) {
        let mut names = self.names.get_untracked();
        change(&mut names);
        self.wanted.set(names);
    }
}

fn items(workspace: Workspace, plots: Plots) -> Vec<Item> {
    Item::named(&workspace.items.get(), &plots.get().variables)
}

#[component]
fn Pair(plotted: Plotted, choices: Choices) -> impl IntoView {
    let (workspace, style, wiring) = (use_workspace(), use_style(), Wiring::default());
    let axis = move |label: &'static str, place: usize| {
        let value = move || plotted.names.read().get(place).cloned().unwrap_or_default();
        let on_change = move |name: String| {
            plotted.change(|names| if names.contains(&name) { names.reverse() } else { names[place] = name })
        };
        view! { <Select label options=choices value on_change /> }
    };
    view! {
        <Outcome run=plotted.plots.run>
            <When some=move || plotted.plots.get() let:plots>
                <ChartCard
                    title="Scatter plot"
                    help=scatter::HELP
                    reading=Signal::derive(move || scatter::reading(&plots.get(), style.get()))
                    wiring
                    figure=move |style| scatter::figure(&plots.get(), &items(workspace, plots), wiring.sheet(style))
                    table=Signal::derive(move || scatter::table(&plots.get(), style.get()))
                >
                    <div class="toolbar">{axis("Across", 0)} {axis("Up", 1)}</div>
                </ChartCard>
            </When>
        </Outcome>
    }
}

#[component]
fn Matrix(plotted: Plotted, choices: Choices) -> impl IntoView {
    let (workspace, style, names) = (use_workspace(), use_style(), plotted.names);
    let wiring = Wiring::default();
    let chip = move |name: String| {
        let (text, label) = (shortened(&name, 16), format!("Remove {name}"));
        let remove = move || plotted.change(|names| names.retain(|other| *other != name));
        view! {
            <span class="chip">
                {text}
                <IconButton
                    shape=Shape::Close label
                    disabled=Signal::derive(move || names.read().len() <= 2)
                    on_press=remove
                />
            </span>
        }
    };
    let others = Memo::new(move |_| {
        let (names, choices) = (names.get(), choices.get());
        or_none("Choose…", choices.into_iter().filter(|(name, _)| !names.contains(name)))
    });
    let table = move |plots: Plots| scatter::matrix_table(&plots.get(), &items(workspace, plots), style.get());
    let is_full = Signal::derive(move || names.read().len() >= MOST_SCATTERED);
    view! {
        <Outcome run=plotted.plots.run>
            <When some=move || plotted.plots.get() let:plots>
                <ChartCard
                    title="Scatter-plot matrix"
                    help=scatter::MATRIX_HELP
                    reading=Signal::derive(move || scatter::matrix_reading(&plots.get(), style.get()))
                    wiring
                    figure=move |style| scatter::matrix_figure(&plots.get(), &items(workspace, plots), wiring.sheet(style))
                    table=Signal::derive(move || table(plots))
                >
                    <div class="toolbar">
                        <Select
                            label="Add"
                            options=others
                            value=|| None
                            disabled=is_full
                            on_change=move |name| plotted.change(|names| names.extend(name))
                        />
                        <For each=move || names.get() key=String::clone children=chip />
                    </div>
                </ChartCard>
            </When>
        </Outcome>
    }
}
