//! The pattern of missing values among the included items.

use super::{NeedsItems, described, included, sample, show};
use crate::state::use_workspace;
use crate::widgets::{ChartCard, Empty, Outcome, TableCard, When, Wiring};
use leptos::prelude::*;
use present::data::gaps;
use project::DataTab;
use protocol::{Describe, FindGaps, GapPatterns, Sample};
use std::sync::Arc;

#[component]
pub fn MissingValues() -> impl IntoView {
    let workspace = use_workspace();
    let sample = Memo::new(move |_| sample(workspace, included(workspace)));
    let found = workspace.ask(move || Some(FindGaps { sample: sample.get()? }));
    view! {
        <Show when=move || sample.read().is_none()><NeedsItems /></Show>
        <Outcome run=found.run>
            <Show when=move || found.get().is_some_and(|found| gaps::are_absent(&found))>
                <Empty title="No value is missing"><p>"Every row has an answer to every included item."</p></Empty>
            </Show>
            <When some=move || found.get().filter(|found| !gaps::are_absent(found)) let:found>
                <Gaps found sample />
            </When>
        </Outcome>
    }
}

#[component]
fn Gaps(found: Memo<Arc<GapPatterns>>, sample: Memo<Option<Sample>>) -> impl IntoView {
    let (workspace, wiring) = (use_workspace(), Wiring::default());
    let description = workspace.ask(move || Some(Describe { sample: sample.get()?, test_value: None }));
    let filter = move |_| show(workspace, DataTab::Rows);
    view! {
        <ChartCard
            title="Patterns of missing values"
            help=gaps::HELP
            reading=Signal::derive(move || gaps::reading(&found.get()))
            wiring
            figure=move |style| gaps::figure(&found.get(), wiring.sheet(style))
            table=Signal::derive(move || gaps::table(&found.get()))
        />
        <div class="columns">
            <Outcome run=description.run>
                <When some=move || description.get().map(|description| described(workspace, &description)) let:all>
                    <TableCard
                        title="Missing by variable"
                        help=gaps::VARIABLES_HELP
                        reading=Signal::derive(move || gaps::variables_reading(&all.get()))
                        table=Signal::derive(move || gaps::variables_table(&all.get()))
                    />
                </When>
            </Outcome>
            <TableCard
                title="Missing by row"
                help=gaps::ROWS_HELP
                reading=Signal::derive(move || gaps::rows_reading(&found.get()))
                table=Signal::derive(move || gaps::rows_table(&found.get()))
            >
                <p><button type="button" class="link" on:click=filter>"Filter the rows"</button></p>
            </TableCard>
        </div>
    }
}
