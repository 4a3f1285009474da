//! The Dashboard: one model dissected, or two side by side.

mod compare;
mod contents;
mod extras;
mod heading;
mod interpretation;
mod linking;
mod matrix;
mod naming;
mod plots;
mod recommendation;
mod sections;
mod stability;
mod tabs;
mod toolbar;

pub use toolbar::{Search, Threshold};

use super::data::Attention;
use crate::browser::observe::relayed;
use crate::browser::pace::use_slowness;
use crate::parts::ModelOutcome;
use crate::state::{Status, use_workspace};
use crate::widgets::{Paced, When};
use heading::{ModelHeading, ModelWarnings};
use leptos::prelude::*;
use link::Panel;
use linking::Linked;
use matrix::Loadings;
use present::model::Solution;
use recommendation::Recommendation;
use std::sync::Arc;
use tabs::Tabs;
use toolbar::Toolbar;

/// With more factors than this, the loadings need the whole width.
const MOST_FACTORS_BESIDE_TABS: usize = 6;
/// The same, where each loading has its interval under it.
const MOST_FACTORS_WITH_INTERVALS: usize = 4;

/// The models on screen.
#[derive(Clone, Copy)]
pub struct Pair {
    first: Memo<Arc<Solution>>,
    second: Memo<Option<Arc<Solution>>>,
}

#[component]
pub fn Dashboard() -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <h1 class="unseen">"Dashboard"</h1>
        <When some=move || workspace.selected() let:id>
            <Toolbar />
            <Attention />
            <Recommendation id>
                <ModelOutcome id>
                    <When some=move || workspace.solution(id.get()) let:first>
                        <Board first only=None />
                    </When>
                </ModelOutcome>
                <plots::PriorOfFailed id />
            </Recommendation>
        </When>
        <Show when=move || workspace.selected().is_none()>
            <super::NoModel />
        </Show>
    }
}

#[component]
pub fn Chosen(panels: StoredValue<Vec<Panel>>) -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <When some=move || workspace.selected() let:id>
            <ModelOutcome id>
                <When some=move || workspace.solution(id.get()) let:first>
                    <Board first only=Some(panels) />
                </When>
            </ModelOutcome>
            <plots::PriorOfFailed id />
        </When>
    }
}

/// The loadings and the tabs, or `only` some sections, one under another.
#[component]
fn Board(first: Memo<Arc<Solution>>, only: Option<StoredValue<Vec<Panel>>>) -> impl IntoView {
    let workspace = use_workspace();
    let second = relayed(move || workspace.solution(workspace.compared()?));
    let pair = Pair { first, second };
    let is_paired = move || workspace.compared().is_some();
    let has_intervals = Memo::new(move |_| {
        let is_resampled =
            [Some(first.get()), second.get()].iter().flatten().any(|each| each.model.bootstrap.is_some());
        is_resampled && !workspace.view.with(|view| view.matrix.hide_intervals)
    });
    let is_narrow = Memo::new(move |_| {
        let first = first.get();
        let most = if has_intervals.get() { MOST_FACTORS_WITH_INTERVALS } else { MOST_FACTORS_BESIDE_TABS };
        only.is_none() && !is_paired() && first.factors.len() <= most
    });
    let second_status = move || workspace.compared().map_or(Status::Idle, |id| workspace.fit(id).run.status());
    let is_second_slow = use_slowness(move || second_status().is_working());
    let is_second_outdated = move || is_second_slow.get() || second_status().is_trouble();
    let id = Memo::new(move |_| first.read().spec.id);
    let layout = matrix::use_layout(pair);
    let matrices = move || {
        view! {
            <SideBySide
                pair
                view=move |solution| view! { <Loadings pair solution layout /> }.into_any()
                class:matrices=true
                on:scroll:capture=|event| matrix::scroll_together(&event).unwrap_or(())
            />
        }
        .into_any()
    };
    let chosen = move |panel: Panel| match contents::SECTIONS.iter().find(|(listed, _)| *listed == panel) {
        Some(&(_, section)) => tabs::section(section, pair),
        None => matrices(),
    };
    view! {
        <Linked pair>
            <div
                class="board"
                class:beside=move || is_narrow.get()
                class:paired=is_paired
                class:with-intervals=move || has_intervals.get()
                class:second-outdated=is_second_outdated
            >
                <div class="side-by-side headings">
                    <div class="side first">
                        <ModelHeading id />
                        <ModelWarnings id />
                    </div>
                    <When some=move || workspace.compared() let:id>
                        <div class="side second">
                            <ModelHeading id />
                            <ModelOutcome id>
                                <ModelWarnings id />
                            </ModelOutcome>
                        </div>
                    </When>
                </div>
                {match only {
                    Some(panels) => panels.get_value().into_iter().map(chosen).collect_view().into_any(),
                    None => (matrices(), view! { <Paced><Tabs pair /></Paced> }).into_any(),
                }}
            </div>
        </Linked>
    }
}

/// A section, for each model on screen.
#[component]
fn SideBySide(
    pair: Pair,
    view: impl Fn(Memo<Arc<Solution>>) -> AnyView + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let is_paired = Memo::new(move |_| pair.second.read().is_some());
    let when_paired = move |text: &'static str| move || is_paired.get().then_some(text);
    view! {
        <div class="side-by-side">
            <div class="side first" role=when_paired("group") aria-label=when_paired("Model A")>{view(pair.first)}</div>
            <When some=move || pair.second.get() let:second>
                <div class="side second" role="group" aria-label="Model B">{view(second)}</div>
            </When>
        </div>
    }
}
