//! The sections that set two models against each other, and the ways to get a second model.

use crate::state::{may_change, use_style, use_workspace};
use crate::widgets::{Card, Message, Outcome, TableCard, Tone, When};
use leptos::prelude::*;
use link::Control;
use present::Style;
use present::model::{Solution, comparison, congruence, title};
use project::ModelSpec;
use protocol::{ColumnSummary, CompareFactors, RowFilter, counted};
use std::sync::Arc;

const HELP: &str = "Two models are shown side by side in every section. The second's factors are matched to the \
    first's, so that the same factor has the same place, direction and colour in both. To compare groups, give each \
    model a subgroup.";

#[component]
pub fn Comparison(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <When some=move || workspace.solution(workspace.compared()?) let:second>
            <Differences first=solution second />
        </When>
        <Show when=move || workspace.compared().is_none()>
            <Invitation solution />
        </Show>
    }
}

#[component]
fn Differences(first: Memo<Arc<Solution>>, second: Memo<Arc<Solution>>) -> impl IntoView {
    use comparison::*;
    let (workspace, style) = (use_workspace(), use_style());
    let card = move |title: &'static str, help, reading: Write<String>, table: Write<present::Table>| {
        let reading = Signal::derive(move || reading(&first.read(), &second.read(), style.get()));
        let table = Signal::derive(move || table(&first.read(), &second.read(), style.get()));
        view! { <TableCard title help reading table /> }
    };
    let unmatched = || {
        view! {
            <Message tone=Tone::Note>
                <p>"These models have fewer than three items in common, so their factors cannot be matched."</p>
            </Message>
        }
    };
    let is_matched = Memo::new(move |_| workspace.matched_to(second.read().spec.id).is_some());
    view! {
        <div class="side-by-side">
            <div class="stack">
                <Show when=move || is_matched.get() fallback=unmatched>
                    <Congruence first second />
                    {card("Items that change factor", CHANGES_HELP, |a, b, _| changes_reading(a, b), changes_table)}
                </Show>
                {card("Fit side by side", FIT_HELP, fit_reading, fit_table)}
            </div>
            <Show when=move || is_matched.get()>
                <div class="stack">
                    {card("Differences in loadings", DIFFERENCES_HELP, differences_reading, differences_table)}
                </div>
            </Show>
        </div>
    }
}

type Write<T> = fn(&Solution, &Solution, Style) -> T;

#[component]
fn Congruence(first: Memo<Arc<Solution>>, second: Memo<Arc<Solution>>) -> impl IntoView {
    let (workspace, style) = (use_workspace(), use_style());
    let query = workspace
        .ask(move || Some(CompareFactors { first: first.read().loadings(), second: second.read().loadings() }));
    let shown = Memo::new(move |last: Option<&Option<_>>| {
        if !query.is_current() {
            return last.cloned().flatten();
        }
        let (first, second, found, style) = (first.get(), second.get(), query.get()?, style.get());
        Some((congruence::reading(&first, &second, &found, style), congruence::table(&first, &second, &found, style)))
    });
    let reading = Signal::derive(move || shown.read().as_ref().map(|(reading, _)| reading.clone()));
    let table = Signal::derive(move || shown.get().map(|(_, table)| table).unwrap_or_default());
    view! {
        <Outcome run=query.run>
            <TableCard title="Congruence" help=congruence::HELP reading table />
        </Outcome>
    }
}

#[component]
fn Invitation(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let workspace = use_workspace();
    let offer = move |label: String, first: Option<ModelSpec>, second: ModelSpec| {
        let add = move |_| workspace.add_comparison(first.clone(), second.clone());
        view! { <button type="button" on:click=add>{label}</button> }
    };
    let (may_refit, may_divide) = (may_change(Control::Factors), may_change(Control::Groups));
    let offers = move || {
        let (items, solution) = (workspace.items.get(), solution.get());
        let (factors, most) = (solution.factors.len(), solution.spec.extraction.most_factors(solution.items.len()));
        let like = |factors| ModelSpec { name: None, resampled: None, factors: Some(factors), ..solution.spec.clone() };
        let counts = [factors - 1, factors + 1].into_iter().filter(|count| may_refit && (1..=most).contains(count));
        let counts = counts.map(|count| offer(counted(count, title::noun(&solution.spec)), None, like(count)));
        let halves = |column: &ColumnSummary| {
            let [one, other] = column.levels.as_slice() else { return None };
            let [one, other] = [one, other].map(|level| ModelSpec {
                subgroup: Some(RowFilter::Values { variable: column.name.clone(), keep: vec![level.value.clone()] }),
                ..like(factors)
            });
            Some(offer(format!("The two groups of {}", column.name), Some(one), other))
        };
        let opened = workspace.opened().filter(|_| solution.spec.loadings.is_none())?;
        let groups = present::data::grouping_columns(&opened, &items).filter(|_| may_divide).filter_map(halves).take(4);
        Some(counts.chain(groups).collect_view())
    };
    let reading = "One model is on show. Choose or make a second one to set beside it.".to_owned();
    view! {
        <Card title="Compare two models" help=HELP reading>
            <div class="toolbar">{offers}</div>
        </Card>
    }
}
