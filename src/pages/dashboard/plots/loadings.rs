//! The charts of one model's loadings.

use super::{FactorPair, NEEDS_TWO_FACTORS, NoPlot, PlotCard, WORDED_WIDTH};
use crate::state::{Page, may_change, use_workspace};
use crate::widgets::{Checkbox, Segmented, When};
use leptos::prelude::*;
use link::Control;
use present::Style;
use present::figure::Sheet;
use present::model::Solution;
use present::plots::parallel::Across;
use present::plots::{distribution, network, parallel, paths, plane, tags};
use std::sync::Arc;

#[component]
pub fn Threshold(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (threshold, may_drag) = (use_workspace().threshold, may_change(Control::Threshold));
    let cost =
        |(caption, number): (String, present::Number)| view! { <div><dt>{caption}</dt><dd>{number.text}</dd></div> };
    let costs = move || distribution::cost_figures(&solution.read(), threshold.get()).map(cost);
    view! {
        <PlotCard
            title="Sizes of the loadings"
            help=distribution::HELP
            solution
            reading=move |style| distribution::reading(&solution.read(), threshold.get(), style)
            figure=move |sheet| distribution::figure(&solution.read(), threshold.get(), may_drag, sheet)
            table=move |style| distribution::table(&solution.read(), style)
        >
            <dl class="costs">{costs}</dl>
        </PlotCard>
    }
}

#[component]
pub fn Tags(solution: Memo<Arc<Solution>>) -> impl IntoView {
    const TITLE: &str = "Factors by tag";
    let untagged = || {
        view! {
            <NoPlot title=TITLE help=tags::HELP>
                "No item has a tag. Tag each item with what you expect it to measure on the "
                <a href=Page::Data.address()>"Data page"</a>
                ", and this shows how far each factor agrees."
            </NoPlot>
        }
    };
    view! {
        <Show when=move || tags::has_tags(&solution.read()) fallback=untagged>
            <PlotCard
                title=TITLE
                help=tags::HELP
                solution
                reading=move |_: Style| tags::reading(&solution.read())
                figure=move |sheet| tags::figure(&solution.read(), sheet)
                table=move |style| tags::table(&solution.read(), style)
            />
        </Show>
    }
}

#[component]
pub fn Parallel(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (threshold, across) = (use_workspace().threshold, RwSignal::new(Across::Factors));
    let options = vec![(Across::Factors, "Across factors"), (Across::Items, "Across items")];
    view! {
        <PlotCard
            title="Loading profiles"
            help=parallel::HELP
            solution
            reading=move |style| parallel::reading(&solution.read(), across.get(), style)
            figure=move |sheet| parallel::figure(&solution.read(), across.get(), threshold.get(), sheet)
            table=move |style| parallel::table(&solution.read(), style)
        >
            <div class="chart-controls">
                <Segmented label="Profiles" options value=move || across.get() on_change=move |new| across.set(new) />
                <span class="hint">"Drag a box to select items."</span>
            </div>
        </PlotCard>
    }
}

#[component]
pub fn Network(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let threshold = use_workspace().threshold;
    view! {
        <PlotCard
            title="Cross-loading network"
            help=network::HELP
            solution
            reading=move |style| network::reading(&solution.read(), threshold.get(), style)
            figure=move |sheet| network::figure(&solution.read(), threshold.get(), sheet)
            table=move |style| network::table(&solution.read(), threshold.get(), style)
        />
    }
}

#[component]
pub fn PathDiagram(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (threshold, worded) = (use_workspace().threshold, RwSignal::new(true));
    let figure =
        move |sheet: Sheet| paths::diagram(&solution.read(), threshold.get(), worded.get(), sheet.style).figure(sheet);
    view! {
        <PlotCard
            title="Path diagram"
            help=paths::HELP
            print_width=WORDED_WIDTH
            solution
            reading=move |style| paths::reading(&solution.read(), threshold.get(), style)
            figure
            table=move |style| paths::table(&solution.read(), threshold.get(), style)
        >
            <Show when=move || solution.read().items.iter().any(|item| item.wording().is_some())>
                <Checkbox checked=worded on_change=move |checked| worded.set(checked)>"Show the wording"</Checkbox>
            </Show>
        </PlotCard>
    }
}

#[component]
pub fn Plane(solution: Memo<Arc<Solution>>) -> impl IntoView {
    const TITLE: &str = "Two factors at a time";
    let (threshold, pair) = (use_workspace().threshold, FactorPair::of(solution));
    view! {
        <When some=move || pair.solution() let:solution>
            <PlotCard
                title=TITLE
                help=plane::HELP
                solution
                reading=move |style| solution.with(|s| plane::reading(s, pair.within(s), threshold.get(), style))
                figure=move |sheet| solution.with(|s| plane::figure(s, pair.within(s), threshold.get(), sheet))
                table=move |style| solution.with(|s| plane::table(s, pair.within(s), style))
            >
                {pair.controls()}
            </PlotCard>
        </When>
        <Show when=move || pair.solution().is_none()>
            <NoPlot title=TITLE help=plane::HELP>{NEEDS_TWO_FACTORS}</NoPlot>
        </Show>
    }
}
