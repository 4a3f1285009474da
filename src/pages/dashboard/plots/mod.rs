//! The sections that are charts. `present::plots` lays them out; these tie them to the page.

mod loadings;
mod meaning;
mod models;
mod scores;
mod tree;

pub use loadings::{Network, Parallel, PathDiagram, Plane, Tags, Threshold};
pub use meaning::{Agreement, ChosenPrior, PriorMatrix, PriorOfFailed, Rotations};
pub use models::{CommunalityPlot, FactorModelPlot};
pub use scores::Scores;
pub use tree::Tree;

use crate::state::{use_focus, use_style, use_workspace};
use crate::widgets::{Card, ChartCard, Select, Wiring};
use leptos::prelude::*;
use present::figure::{Gesture, Lit, Sheet};
use present::model::Solution;
use present::{Figure, Style, Table};
use std::sync::Arc;

/// A chart of a model that follows, and drives, the focus and the threshold.
#[component]
fn PlotCard(
    title: &'static str,
    help: &'static str,
    solution: Memo<Arc<Solution>>,
    #[prop(into)] reading: Callback<(Style,), String>,
    #[prop(into)] figure: Callback<(Sheet,), Figure>,
    #[prop(into)] table: Callback<(Style,), Table>,
    #[prop(optional)] print_width: i32,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (workspace, focus, style) = (use_workspace(), use_focus(), use_style());
    let on_gesture = Callback::new(move |gesture| match gesture {
        Gesture::Hover(link) => focus.hover(link),
        Gesture::Toggle(link) => focus.toggle(link),
        Gesture::Select(names) => focus.select_items(names),
        Gesture::Threshold(threshold) => workspace.view.update(|view| view.threshold = threshold),
        Gesture::Open(factors) => tree::open(workspace, &solution.get_untracked(), factors),
    });
    let lit = Signal::derive(move || Lit::new(focus.highlight(), &solution.read()));
    let reading = Signal::derive(move || reading.run((style.get(),)));
    let table = Signal::derive(move || table.run((style.get(),)));
    let wiring = Wiring { width: RwSignal::new(0.0), print_width, lit, on_gesture };
    let figure = move |style| figure.run((wiring.sheet(style),));
    view! {
        <ChartCard title help reading figure table wiring>
            {children.map(|children| children())}
        </ChartCard>
    }
}

/// Stands in for a chart that cannot be drawn, and says why.
#[component]
fn NoPlot(title: &'static str, help: &'static str, children: Children) -> impl IntoView {
    view! { <Card title help><p class="no-plot">{children()}</p></Card> }
}

/// In a download, this leaves room for the items' wording.
const WORDED_WIDTH: i32 = 900;

const NEEDS_TWO_FACTORS: &str = "This plot needs a model with two factors or more.";

/// Two different factors, remembered by their colours so that the choice survives reordering.
#[derive(Clone, Copy)]
struct FactorPair {
    solution: Memo<Arc<Solution>>,
    chosen: RwSignal<[Option<usize>; 2]>,
}

impl FactorPair {
    fn of(solution: Memo<Arc<Solution>>) -> Self {
        Self { solution, chosen: RwSignal::default() }
    }

    /// The solution, while it has two factors to choose.
    fn solution(self) -> Option<Arc<Solution>> {
        Some(self.solution.get()).filter(|solution| solution.factors.len() > 1)
    }

    fn within(self, solution: &Solution) -> [usize; 2] {
        let [across, up] = self.chosen.get().map(|colour| solution.coloured(colour?));
        let across = across.unwrap_or(0);
        [across, up.filter(|&up| up != across).unwrap_or(usize::from(across == 0))]
    }

    /// Choosing the factor of the other axis swaps the two.
    fn choose(self, axis: usize, factor: usize) {
        let solution = self.solution.get_untracked();
        let mut pair = untrack(|| self.within(&solution));
        if pair[1 - axis] == factor {
            pair.reverse();
        }
        pair[axis] = factor;
        self.chosen.set(pair.map(|factor| solution.factors.get(factor).map(|factor| factor.colour)));
    }

    fn controls(self) -> impl IntoView {
        let labels =
            move || self.solution.read().factors.iter().map(|factor| factor.label.clone()).enumerate().collect();
        let select = move |axis: usize, label| {
            let (options, value) = (Signal::<Vec<_>>::derive(labels), move || self.within(&self.solution.read())[axis]);
            view! { <Select label options value on_change=move |factor| self.choose(axis, factor) /> }
        };
        view! { <div class="chart-controls">{select(0, "Across")} {select(1, "Up")}</div> }
    }
}
