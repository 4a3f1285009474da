//! The sections that show one fitted model.

use super::{Changes, Fitted};
use crate::state::{CfaEditor, may_change, use_style};
use crate::widgets::{ChartCard, Checkbox, Message, Segmented, TableCard, Tone, Wiring};
use leptos::prelude::*;
use link::Control;
use present::confirm::{Confirmation, estimates, factors, fit, misfit, paths};
use present::{Style, Table};
use project::ConfirmTab;

/// `is_current` is whether `model` is the result of the syntax as it now stands.
pub fn sections(tab: ConfirmTab, model: Fitted, editor: CfaEditor, is_current: Signal<bool>) -> AnyView {
    let card = move |title, help, reading, table| section(title, help, model, reading, table);
    match tab {
        ConfirmTab::Estimates => (
            card("Loadings", estimates::LOADINGS_HELP, estimates::loadings_reading, estimates::loadings),
            card(
                "Variances and covariances",
                estimates::VARIANCES_HELP,
                |model, _| estimates::variances_reading(model),
                estimates::variances,
            ),
        )
            .into_any(),
        ConfirmTab::Factors => view! {
            {card("Reliability", factors::RELIABILITY_HELP, factors::reliability_reading, factors::reliability)}
            <div class="side-by-side">
                {card(
                    "Factor correlations",
                    factors::CORRELATIONS_HELP,
                    factors::correlations_reading,
                    factors::correlations,
                )}
                {card("HTMT", factors::HTMT_HELP, factors::htmt_reading, factors::htmt)}
            </div>
        }
        .into_any(),
        ConfirmTab::Misfit => view! {
            <div class="side-by-side"><Modifications model editor is_current /><Residuals model /></div>
        }
        .into_any(),
        _ => view! {
            <div class="stack fit">
                {card("Fit", fit::HELP, |model, _| fit::basis(model), fit::table)}
                <PathDiagram model editor />
            </div>
        }
        .into_any(),
    }
}

pub fn section(
    title: &'static str,
    help: &'static str,
    model: Fitted,
    reading: fn(&Confirmation, Style) -> String,
    table: fn(&Confirmation, Style) -> Table,
) -> AnyView {
    let style = use_style();
    let reading = Signal::derive(move || reading(&model.read(), style.get()));
    view! { <TableCard title help reading table=Signal::derive(move || table(&model.read(), style.get())) /> }
        .into_any()
}

#[component]
fn PathDiagram(model: Fitted, editor: CfaEditor) -> impl IntoView {
    let (style, wiring, worded) = (use_style(), Wiring::default(), RwSignal::new(false));
    let general = Memo::new(move |_| {
        model.track();
        editor.spec.read_untracked().structure()?.general_factor().map(String::from)
    });
    let figure = move |style| {
        let diagram = paths::diagram(&model.read(), general.read().as_deref(), worded.get(), style);
        diagram.figure(wiring.sheet(style))
    };
    let reading = Signal::derive(move || paths::reading(&model.read()));
    let table = Signal::derive(move || paths::table(&model.read(), style.get()));
    view! {
        <ChartCard title="Path diagram" help=paths::HELP reading figure table wiring>
            <Show when=move || model.read().items.iter().any(|item| item.statement.is_some())>
                <Checkbox checked=worded on_change=move |checked| worded.set(checked)>"Show the wording"</Checkbox>
            </Show>
        </ChartCard>
    }
}

#[component]
fn Modifications(model: Fitted, editor: CfaEditor, is_current: Signal<bool>) -> impl IntoView {
    let (style, may_apply) = (use_style(), may_change(Control::Model));
    let apply = move |name: String| {
        let result = model.read_untracked().result.clone();
        let found = result.modifications.iter().flatten().find(|modification| modification.name == name);
        if let Some(modification) = found.filter(|_| is_current.get_untracked()) {
            editor.edit(&format!("adding {name}"), |spec| spec.apply(modification));
        }
    };
    view! {
        <TableCard
            title="Modification indices"
            help=misfit::MODIFICATIONS_HELP
            reading=Signal::derive(move || misfit::modifications_reading(&model.read(), style.get()))
            table=Signal::derive(move || misfit::modifications(&model.read(), style.get()).with_actions(may_apply))
            on_action=Callback::new(apply)
        >
            <Message tone=Tone::Note><p>{misfit::CAUTION}</p></Message>
        </TableCard>
    }
}

#[component]
pub fn AppliedChanges(editor: CfaEditor) -> impl IntoView {
    let applied = Memo::new(move |_| editor.spec.read().applied_in_force().into_iter().cloned().collect::<Vec<_>>());
    let names = Signal::derive(move || applied.read().iter().map(|applied| applied.term.name()).collect::<Vec<_>>());
    let take_back = move |place: usize| {
        if let Some(applied) = applied.get_untracked().get(place) {
            editor.edit("taking back a modification", |spec| spec.take_back(applied));
        }
    };
    view! { <Changes label="Applied" verb="Take back" names on_press=take_back /> }
}

#[component]
fn Residuals(model: Fitted) -> impl IntoView {
    let (style, is_whole) = (use_style(), RwSignal::new(false));
    view! {
        <TableCard
            title="Residuals"
            help=misfit::RESIDUALS_HELP
            reading=Signal::derive(move || misfit::residuals_reading(&model.read(), style.get()))
            table=Signal::derive(move || misfit::residual_table(&model.read(), is_whole.get(), style.get()))
        >
            <div>
                <Segmented
                    label="Residuals to show"
                    options=vec![(false, "Largest"), (true, "All")]
                    value=move || is_whole.get()
                    on_change=move |choice| is_whole.set(choice)
                />
            </div>
        </TableCard>
    }
}
