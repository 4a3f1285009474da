//! The tree of how the factors split, from which any of its solutions can be opened.

use super::{NoPlot, PlotCard, WORDED_WIDTH};
use crate::browser::observe::use_in_view;
use crate::state::{Workspace, may_change, use_workspace};
use crate::widgets::{Outcome, Stepper, Warnings, When};
use leptos::html::Div;
use leptos::prelude::*;
use link::Control;
use present::Style;
use present::model::Solution;
use present::plots::tree::{self, HELP};
use project::{ModelId, Request};
use protocol::{Fit, Hierarchy, MOST_LEVELS, Rotation, RotationOptions, SplitFactors, counted};
use std::sync::Arc;

const TITLE: &str = "How the factors split";

/// A model's methods and data, whatever its number of factors and their order.
fn methods(workspace: Workspace, id: ModelId) -> Option<Fit> {
    let Request::Fit(fit) = workspace.request(id)? else { return None };
    Some(Fit { factors: None, rotation: RotationOptions { arrange_like: None, ..fit.rotation.clone() }, ..fit })
}

pub fn open(workspace: Workspace, solution: &Solution, factors: usize) {
    workspace.select_variant(solution.spec.id, |spec| spec.factors = Some(factors));
}

#[component]
pub fn Tree(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let lack = Memo::new(move |_| {
        match solution.with(|solution| (solution.spec.loadings.is_some(), solution.spec.rotation)) {
            (true, _) => {
                Some("Pasted loadings cannot be fitted again with other numbers of factors. Select a fitted model.")
            }
            (_, Rotation::Target | Rotation::Bifactor) => {
                Some("This rotation does not suit every number of factors. Choose another, such as oblimin.")
            }
            _ => None,
        }
    });
    move || match lack.get() {
        Some(lack) => view! { <NoPlot title=TITLE help=HELP>{lack}</NoPlot> }.into_any(),
        None => view! { <Levels solution /> }.into_any(),
    }
}

#[component]
fn Levels(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (workspace, element) = (use_workspace(), NodeRef::<Div>::new());
    let depth = Memo::new(move |_| {
        workspace.view.read().tree_levels.unwrap_or_else(|| (solution.read().factors.len() + 2).clamp(4, 8))
    });
    let deepen = move |levels: usize| workspace.view.update(|view| view.tree_levels = Some(levels.min(MOST_LEVELS)));
    let (in_view, may_open) = (use_in_view(element), may_change(Control::Factors));
    let request = Memo::new(move |last: Option<&Option<SplitFactors>>| match in_view.get() {
        true => Some(SplitFactors {
            model: Fit { factors: Some(depth.get()), ..methods(workspace, solution.read().spec.id)? },
        }),
        false => last.cloned().flatten(),
    });
    let query = workspace.ask(move || request.get());
    let button = move |factors: usize| {
        let label = move || format!("Open {}", counted(factors, solution.read().noun()));
        let pressed = move |_| open(workspace, &solution.get_untracked(), factors);
        view! { <button type="button" class="small" aria-label=label on:click=pressed>{factors}</button> }
    };
    view! {
        <div class="tree" node_ref=element>
            <Outcome run=query.run>
                <When some=move || query.get() let:hierarchy>
                    <PlotCard
                        title=TITLE
                        help=HELP
                        print_width=WORDED_WIDTH
                        solution
                        reading=move |_: Style| tree::Tree::of(&solution.get(), &hierarchy.get()).reading()
                        figure=move |sheet| tree::Tree::of(&solution.get(), &hierarchy.get()).figure(sheet, may_open)
                        table=move |style| tree::Tree::of(&solution.get(), &hierarchy.get()).table(style)
                    >
                        <div class="chart-controls">
                            <Stepper
                                label="Levels"
                                value=Signal::derive(move || Some(depth.get()))
                                most=MOST_LEVELS
                                on_change=deepen
                            />
                            {may_open.then(|| view! {
                                <div role="group" aria-label="Open a solution">
                                    <span>"Open"</span>
                                    {move || (1..=hierarchy.read().levels.len()).map(button).collect_view()}
                                </div>
                            })}
                        </div>
                        <Cautions hierarchy />
                    </PlotCard>
                </When>
            </Outcome>
        </div>
    }
}

/// Deep levels often have something wrong with them, so their warnings are folded away.
#[component]
fn Cautions(hierarchy: Memo<Arc<Hierarchy>>) -> impl IntoView {
    let warnings = Signal::derive(move || hierarchy.read().warnings.clone());
    view! {
        <details class="cautions" hidden=move || warnings.read().is_empty()>
            <summary>{move || counted(warnings.read().len(), "warning")}" about these solutions"</summary>
            <Warnings warnings />
        </details>
    }
}
