//! The bootstrap, which waits to be asked, and what it finds.

use super::sections::{table_card, written};
use crate::state::use_workspace;
use crate::widgets::{FailureMessage, NumberField, ProgressBar, TableCard};
use leptos::prelude::*;
use present::model::{Solution, bootstrap};
use std::sync::Arc;

const USUAL_RESAMPLES: usize = 500;

#[component]
pub fn Bootstrap(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let reading = written(solution, |solution, _| bootstrap::reading(solution));
    let workspace = use_workspace();
    let has_rows = move || solution.read().spec.loadings.is_none() && workspace.has_rows();
    let no_rows = || view! { <p>"This model has no rows to resample. Open the raw data to run a bootstrap."</p> };
    view! {
        <TableCard title="Bootstrap" help=bootstrap::HELP reading table=written(solution, bootstrap::table)>
            <Show when=has_rows fallback=no_rows>
                <Controls solution />
            </Show>
        </TableCard>
    }
}

#[component]
fn Controls(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (workspace, typed) = (use_workspace(), RwSignal::new(None::<f64>));
    let resampling = move || workspace.resampling(solution.read().spec.id);
    let status = Memo::new(move |_| resampling().query.run.status());
    let last = move || solution.read().model.bootstrap.as_ref().map(|all| all.replicates);
    let resamples = move || typed.get().map(|typed| typed as usize).or_else(last).unwrap_or(USUAL_RESAMPLES);
    let progress = Signal::derive(move || status.get().progress());
    let form = move || {
        view! {
            <div class="toolbar">
                <NumberField
                    label="Resamples"
                    step=100.0
                    value=Signal::derive(move || Some(resamples() as f64))
                    on_change=move |count| typed.set(count)
                />
                <button
                    type="button"
                    class:primary=move || last().is_none()
                    on:click=move |_| untrack(|| resampling().ask(resamples()))
                >
                    "Run the bootstrap"
                </button>
            </div>
        }
    };
    view! {
        <Show when=move || status.read().is_working() fallback=form>
            <div class="resampling">
                <ProgressBar label="Resampling" progress on_cancel=move || untrack(resampling).cancel() />
            </div>
        </Show>
        <FailureMessage text=move || status.get().failure() />
    }
}

#[component]
pub fn LoadingIntervals(solution: Memo<Arc<Solution>>) -> impl IntoView {
    use bootstrap::{INTERVALS_HELP, loadings_reading, loadings_table};
    view! {
        <Show when=move || solution.read().model.bootstrap.is_some()>
            {table_card(solution, "Intervals of the loadings", INTERVALS_HELP, loadings_reading, loadings_table)}
        </Show>
    }
}

#[component]
pub fn CorrelationIntervals(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let reading = written(solution, |solution, _| bootstrap::correlations_reading(solution));
    let table = written(solution, bootstrap::correlations_table);
    view! {
        <Show when=move || reading.get().is_some()>
            <TableCard title="Intervals of the factor correlations" help=bootstrap::INTERVALS_HELP reading table />
        </Show>
    }
}
