//! The charts of a model's factor scores.

use super::{FactorPair, NEEDS_TWO_FACTORS, NoPlot, PlotCard};
use crate::state::use_workspace;
use crate::widgets::{Outcome, Select, Warnings, When, or_none};
use leptos::prelude::*;
use present::data::grouping_columns;
use present::diagnostics::reason;
use present::model::Solution;
use present::plots::scores::{DISTRIBUTIONS_HELP, PAIR_HELP, Scored};
use project::Request;
use protocol::{Fit, Layout, ScoreMethod, ScoreSummary, SummarizeScores};
use std::sync::Arc;

const DISTRIBUTIONS: &str = "Score distributions";
const PAIR: &str = "Scores on two factors";

#[component]
pub fn Scores(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let workspace = use_workspace();
    let lack = Memo::new(move |_| match workspace.opened().map(|opened| opened.reading.layout) {
        _ if solution.read().spec.loadings.is_some() => Some("this model was pasted as loadings"),
        Some(Layout::Rows) => None,
        _ => Some("this project holds only correlations"),
    });
    move || match lack.get() {
        None => view! { <ScorePlots solution /> }.into_any(),
        Some(lack) => view! {
            <NoPlot title=DISTRIBUTIONS help=DISTRIBUTIONS_HELP>
                "Scores need each person's answers, and "{lack}". Fit a model to a file of answers to see them."
            </NoPlot>
        }
        .into_any(),
    }
}

#[component]
fn ScorePlots(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let workspace = use_workspace();
    let id = Memo::new(move |_| solution.read().spec.id);
    let fit = Memo::new(move |_| match workspace.request(id.get())? {
        Request::Fit(fit) => Some(Fit { weights: Some(ScoreMethod::Regression), ..fit }),
        Request::Rotate(_) => None,
    });
    let weighted = workspace.ask(move || fit.get());
    let groupings = Memo::new(move |_| {
        let (opened, items) = (workspace.opened(), workspace.items.get());
        let columns = opened.iter().flat_map(|opened| grouping_columns(opened, &items));
        or_none("Nothing", columns.map(|column| (column.name.clone(), column.name.clone())))
    });
    let group = Memo::new(move |_| {
        let wanted = workspace.view.read().score_group.clone();
        wanted.filter(|name| groupings.read().iter().any(|(known, _)| known.as_ref() == Some(name)))
    });
    // New rows must never meet the weights from before them.
    let request = Memo::new(move |last: Option<&Option<SummarizeScores>>| match weighted.is_current() {
        true => {
            let weights = Some(weighted.get()?.weights.clone()?);
            Some(SummarizeScores { sample: fit.get()?.sample, weights, group: group.get() })
        }
        false => last.cloned().flatten(),
    });
    let summary = workspace.ask(move || request.get());
    // A summary stays with the solution whose factors it describes.
    let scored = Memo::new(move |last: Option<&Option<_>>| {
        match workspace.is_current(id.get()) && weighted.is_current() && summary.is_current() {
            true => Some((solution.get(), summary.get()?)),
            false => last.cloned().flatten(),
        }
    });
    let run =
        Signal::derive(
            move || if weighted.is_current() && request.read().is_some() { summary.run } else { weighted.run },
        );
    let refusal = move || {
        let reason = reason(&weighted.get()?.unavailable, "weights")?.to_owned();
        Some(view! { <NoPlot title=DISTRIBUTIONS help=DISTRIBUTIONS_HELP>{reason}</NoPlot> })
    };
    let regroup = move |group| workspace.view.update(|view| view.score_group = group);
    view! {
        <Outcome run>
            {refusal}
            <When some=move || scored.get().filter(|both| scored_of(both).agree()) let:scored>
                <Warnings warnings=Signal::derive(move || scored.read().1.warnings.clone()) />
                <Charts scored>
                    <Show when=move || { groupings.read().len() > 1 }>
                        <div class="chart-controls">
                            <Select label="Group by" options=groupings value=move || group.get() on_change=regroup />
                        </div>
                    </Show>
                </Charts>
            </When>
        </Outcome>
    }
}

type Results = (Arc<Solution>, Arc<ScoreSummary>);

fn scored_of((solution, summary): &Results) -> Scored<'_> {
    Scored { solution, summary }
}

/// Its children choose the groups.
#[component]
fn Charts(scored: Memo<Results>, children: Children) -> impl IntoView {
    let solution = Memo::new(move |_| scored.read().0.clone());
    let pair = FactorPair::of(solution);
    view! {
        <PlotCard
            title=DISTRIBUTIONS
            help=DISTRIBUTIONS_HELP
            solution
            reading=move |style| scored_of(&scored.get()).reading(style)
            figure=move |sheet| scored_of(&scored.get()).distributions(sheet)
            table=move |style| scored_of(&scored.get()).table(style)
        >
            {children()}
        </PlotCard>
        <When some=move || pair.solution().map(|_| scored.get()) let:scored>
            <PlotCard
                title=PAIR
                help=PAIR_HELP
                solution
                reading=move |style| scored.with(|both| scored_of(both).pair_reading(pair.within(&both.0), style))
                figure=move |sheet| scored.with(|both| scored_of(both).pair(pair.within(&both.0), sheet))
                table=move |style| scored.with(|both| scored_of(both).pair_table(pair.within(&both.0), style))
            >
                {pair.controls()}
            </PlotCard>
        </When>
        <Show when=move || pair.solution().is_none()>
            <NoPlot title=PAIR help=PAIR_HELP>{NEEDS_TWO_FACTORS}</NoPlot>
        </Show>
    }
}
