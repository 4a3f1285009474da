//! Statistics for each variable, the chart of Likert answers, and the tests against a value.

use super::{File, NeedsItems, described, names_where, sample};
use crate::state::{use_style, use_workspace};
use crate::widgets::{Card, ChartCard, DataTable, ExportMenu, NumberField, Outcome, Segmented, Select, When, Wiring};
use leptos::prelude::*;
use present::data::likert;
use present::data::statistics::{self, Described};
use present::{Style, Table};
use protocol::{Describe, grouped};
use std::sync::Arc;

/// How many variables are drawn at a time. A table's downloads hold them all.
const PAGE: usize = 150;

type All = Memo<Arc<[Described]>>;

#[component]
pub fn Statistics(file: File) -> impl IntoView {
    let (workspace, only_included, typed) = (use_workspace(), RwSignal::new(true), RwSignal::new(None::<f64>));
    let names = Memo::new(move |_| {
        names_where(workspace, |item| if only_included.get() { item.included } else { item.numeric })
    });
    let middle = Memo::new(move |_| {
        let (file, items) = (file.get(), workspace.items.get());
        let scale = file
            .columns
            .iter()
            .zip(items.iter())
            .filter(|(_, item)| item.included)
            .find_map(|(column, _)| column.scale);
        scale.map_or(0.0, |[low, high]| f64::midpoint(low, high))
    });
    let value = Memo::new(move |_| typed.get().unwrap_or(middle.get()));
    let description = workspace
        .ask(move || Some(Describe { sample: sample(workspace, names.get())?, test_value: Some(value.get()) }));

    let (count, wanted) = (Memo::new(move |_| names.read().len()), RwSignal::new(0));
    let start = Memo::new(move |_| if wanted.get() < count.get() { wanted.get() } else { 0 });
    let pages = Memo::new(move |_| {
        let page =
            |start: usize| (start, format!("{} to {}", grouped(start + 1), grouped((start + PAGE).min(count.get()))));
        (0..count.get()).step_by(PAGE).map(page).collect::<Vec<_>>()
    });
    let sections = move |all: All| {
        let (style, page) =
            (use_style(), Memo::new(move |_| all.get().iter().skip(start.get()).take(PAGE).cloned().collect()));
        let summary = Signal::derive(move || statistics::reading(&all.get(), style.get()));
        let tested = Signal::derive(move || statistics::tests_reading(&all.get(), value.get()));
        view! {
            <Paged title="Statistics" help=statistics::HELP reading=summary all page table=statistics::table />
            <Likert file page />
            <Paged
                title="Tests against a value"
                help=statistics::TESTS_HELP
                reading=tested all page
                table=statistics::tests_table
            >
                <NumberField
                    label="Test value"
                    step=0.5
                    value=Signal::derive(move || Some(value.get()))
                    on_change=move |value| typed.set(value)
                />
            </Paged>
        }
    };
    view! {
        <div class="toolbar">
            <Segmented
                label="Variables described"
                options=vec![(true, "Included items"), (false, "Every numeric column")]
                value=move || only_included.get()
                on_change=move |only| only_included.set(only)
            />
            <Show when=move || { count.get() > PAGE }>
                <Select
                    label="Show variables"
                    options=pages
                    value=move || start.get()
                    on_change=move |start| wanted.set(start)
                />
            </Show>
        </div>
        <Show when=move || count.get() == 0><NeedsItems /></Show>
        <Outcome run=description.run>
            <When
                some=move || description.get().map(|description| described(workspace, &description))
                children=sections
            />
        </Outcome>
    }
}

#[component]
fn Paged(
    title: &'static str,
    help: &'static str,
    reading: Signal<String>,
    all: All,
    page: All,
    table: fn(&[Described], Style) -> Table,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let style = use_style();
    let of = move |variables: All| Signal::derive(move || table(&variables.get(), style.get()));
    view! {
        <Card
            title help reading
            actions=move || view! { <ExportMenu title=Signal::stored(title.to_owned()) table=of(all) /> }
        >
            {children.map(|children| children())}
            <DataTable title table=of(page) on_action=None />
        </Card>
    }
}

#[component]
fn Likert(file: File, page: All) -> impl IntoView {
    let scales = Memo::new(move |_| likert::scales(&page.get(), &file.get().columns));
    view! {
        <For each=move || 0..scales.read().len() key=|place| *place let:place>
            <When some=move || scales.read().get(place).cloned() let:scale>
                <Answers scale />
            </When>
        </For>
    }
}

#[component]
fn Answers(scale: Memo<likert::Scale>) -> impl IntoView {
    let wiring = Wiring::default();
    view! {
        <ChartCard
            title=Signal::derive(move || likert::title(&scale.read()))
            help=likert::HELP
            reading=Signal::derive(move || likert::reading(&scale.read()))
            wiring
            figure=move |style| likert::figure(&scale.read(), wiring.sheet(style))
            table=Signal::derive(move || likert::table(&scale.read()))
        />
    }
}
