//! What the scores are made with: weights, or the keys of sums and means.

use crate::state::{Query, use_style};
use crate::widgets::{FailureMessage, TableCard, When};
use leptos::prelude::*;
use present::diagnostics::reason;
use present::model::Solution;
use present::scores;
use protocol::{Model, ScaleKeys};
use std::sync::Arc;

#[component]
pub fn Weights(weighted: Query<Model>, solution: Memo<Arc<Solution>>) -> impl IntoView {
    let style = use_style();
    let refusal = move || Some(reason(&weighted.get()?.unavailable, "weights")?.to_owned());
    view! {
        <FailureMessage text=refusal />
        <When some=move || weighted.get()?.weights.clone() let:weights>
            <div class="columns weights">
                <TableCard
                    title="Weights"
                    help=scores::WEIGHTS_HELP
                    reading=Signal::derive(move || scores::weights_reading(&weights.read()))
                    table=Signal::derive(move || scores::weights_table(&weights.read(), &solution.get(), style.get()))
                />
                <TableCard
                    title="Determinacy"
                    help=scores::DETERMINACY_HELP
                    reading=Signal::derive(move || {
                        scores::determinacy_reading(&weights.read(), &solution.get(), style.get())
                    })
                    table=Signal::derive(move || {
                        scores::determinacy_table(&weights.read(), &solution.get(), style.get())
                    })
                />
            </div>
        </When>
    }
}

#[component]
pub fn Keys(keys: Memo<ScaleKeys>, solution: Memo<Arc<Solution>>) -> impl IntoView {
    let style = use_style();
    view! {
        <div class="keys">
            <TableCard
                title="Scoring key"
                help=scores::KEYS_HELP
                reading=Signal::derive(move || scores::keys_reading(&keys.read(), &solution.get()))
                table=Signal::derive(move || scores::keys_table(&keys.read(), &solution.get(), style.get()))
            />
        </div>
    }
}
