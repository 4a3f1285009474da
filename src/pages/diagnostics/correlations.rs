//! The heatmap of correlations.

use super::Subject;
use crate::state::use_style;
use crate::widgets::{ChartCard, Outcome, Segmented, Select, Warnings, When, Wiring, or_none};
use leptos::prelude::*;
use present::diagnostics::heatmap;
use protocol::{Correlation, MapCorrelations, Method, Missing};

#[component]
pub fn Correlations(subject: Subject) -> impl IntoView {
    let (workspace, style, wiring) = (subject.workspace, use_style(), Wiring::default());
    let (cluster, chosen_kind, chosen_part) = (RwSignal::new(false), RwSignal::new(None), RwSignal::new(None));
    let analysed = Memo::new(move |_| subject.spec.with(|spec| spec.analysed_correlation()));
    // A kind that was chosen here holds until the subject's own changes.
    let kind =
        move || chosen_kind.get().filter(|&(over, _)| over == analysed.get()).map_or(analysed.get(), |(_, kind)| kind);
    let close_ups = Memo::new(move |_| {
        heatmap::close_ups(subject.sample.with(|sample| sample.variables.as_ref().map_or(0, Vec::len)))
    });
    let part = move || chosen_part.get().filter(|part| close_ups.read().contains(part));
    let query = workspace.ask(move || {
        let mut sample = subject.sample.get();
        sample.correlation = Some(kind());
        sample.missing.take_if(|missing| *missing == Missing::Fiml && kind() != Correlation::Pearson);
        Some(MapCorrelations { sample, cluster: cluster.get(), part: part() })
    });

    let kinds: Vec<_> = Correlation::ALL.iter().map(|&kind| (kind, kind.label().to_owned())).collect();
    let parts = move || {
        let part = |[start, end]: [usize; 2]| ([start, end], format!("{} to {end}", start + 1));
        or_none("All", close_ups.get().into_iter().map(part))
    };
    // The page begins with the warnings about the analysed kind.
    let warnings = move || query.get().filter(|_| kind() != analysed.get()).map(|map| map.warnings.clone());
    let kinds = Signal::stored(kinds);
    let controls = move || {
        view! {
            <div class="toolbar">
                <Segmented
                    label="Order of the items"
                    options=vec![(false, "File order"), (true, "Clustered")]
                    value=move || cluster.get()
                    on_change=move |chosen| cluster.set(chosen)
                />
                <Show when=move || workspace.has_rows()>
                    <Select
                        label="Kind"
                        options=kinds
                        value=kind
                        on_change=move |kind| chosen_kind.set(Some((analysed.get_untracked(), kind)))
                    />
                </Show>
                <Show when=move || !close_ups.read().is_empty()>
                    <Select
                        label="Items"
                        options=Signal::derive(parts)
                        value=part
                        on_change=move |part| chosen_part.set(part)
                    />
                </Show>
            </div>
        }
    };
    view! {
        <Show when=move || query.get().is_none()>{controls}</Show>
        <Outcome run=query.run>
            <When some=move || query.get() let:map>
                <ChartCard
                    title="Correlations"
                    help=heatmap::HELP
                    reading=Signal::derive(move || heatmap::reading(&map.get(), style.get()))
                    wiring
                    figure=move |style| heatmap::figure(&map.get(), &workspace.items.get(), wiring.sheet(style))
                    table=Signal::derive(move || heatmap::table(&map.get(), &workspace.items.get(), style.get()))
                >
                    {controls}
                    <Warnings warnings=Signal::derive(move || warnings().unwrap_or_default()) />
                </ChartCard>
            </When>
        </Outcome>
    }
}
