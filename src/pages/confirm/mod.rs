//! The Confirm page: a confirmatory model as a grid and as syntax, and its results.

mod compare;
mod grid;
mod invariance;
mod model;
mod origin;
mod results;
mod start;
mod syntax_field;

use crate::state::{CfaEditor, Page, Status, may_change, use_workspace};
use crate::widgets::{Empty, Outcome, Paced, TabGroup, Warnings, When};
use leptos::prelude::*;
use link::{Control, Panel, Place};
use present::confirm::Confirmation;
use project::ConfirmTab;
use std::sync::Arc;

type Fitted = Memo<Arc<Confirmation>>;

const TABS: &[(ConfirmTab, &str)] = &[
    (ConfirmTab::Fit, "Fit"),
    (ConfirmTab::Estimates, "Estimates"),
    (ConfirmTab::Factors, "Validity"),
    (ConfirmTab::Misfit, "Misfit"),
    (ConfirmTab::Compare, "Compare"),
    (ConfirmTab::Invariance, "Invariance"),
];

#[component]
pub fn Confirm() -> impl IntoView {
    let workspace = use_workspace();
    let (id, has_data) = (Memo::new(move |_| workspace.confirmed()), Memo::new(move |_| workspace.opened().is_some()));
    on_cleanup(move || _ = workspace.to_confirm.try_set(None));
    // Each model has a view of its own, so that nothing typed or fitted for one shows under another.
    let content = move || match (workspace.to_confirm.get(), id.get()) {
        _ if !has_data.get() => view! { <NoData /> }.into_any(),
        (Some(id), _) => view! { <start::Awaited id /> }.into_any(),
        (None, None) => view! { <start::NoModel /> }.into_any(),
        (None, Some(id)) => view! {
            <When some=move || workspace.cfa(id) let:spec>
                <Board editor=CfaEditor { workspace, spec } only=None />
            </When>
        }
        .into_any(),
    };
    view! {
        <h1 class="unseen">"Confirm"</h1>
        <div class="stack confirm">{content}</div>
    }
}

#[component]
pub fn Chosen(panels: StoredValue<Vec<Panel>>) -> impl IntoView {
    let workspace = use_workspace();
    view! {
        <div class="stack confirm">
            <When some=move || workspace.cfa(workspace.confirmed()?) let:spec>
                <Board editor=CfaEditor { workspace, spec } only=Some(panels) />
            </When>
        </div>
    }
}

#[component]
fn NoData() -> impl IntoView {
    view! {
        <Empty title="A confirmatory model needs data">
            <p>"Loadings alone are not enough. Open the answers, or a matrix with its sample size."</p>
            <a class="button primary" href=Page::Overview.address()>"Open data"</a>
        </Empty>
    }
}

/// The model and the tabs, or `only` some sections, one under another.
#[component]
fn Board(editor: CfaEditor, only: Option<StoredValue<Vec<Panel>>>) -> impl IntoView {
    let CfaEditor { workspace, spec } = editor;
    let request = Memo::new(move |_| spec.read().request(&workspace.project.read()));
    let fit = workspace.ask(move || Some(protocol::Confirm { modifications: true, ..request.get()? }));
    let model = Memo::new(move |_| Some(Arc::new(Confirmation::new(fit.get()?, &workspace.items.get()))));
    let fault = Memo::new(move |_| match (syntax::parse(&spec.read().syntax), fit.run.status()) {
        (Err(error), _) => Some(error),
        (_, Status::Failed(problem)) => syntax::SyntaxError::in_message(&problem.message),
        _ => None,
    });
    let is_current = Signal::derive(move || fit.is_current());
    let current = Memo::new(move |_| workspace.view.read().confirm_tab);
    let open = move |tab| workspace.view.update(|view| view.confirm_tab = tab);
    let sections = move |tab| match tab {
        ConfirmTab::Compare => view! { <compare::Compare editor /> }.into_any(),
        ConfirmTab::Invariance => view! { <invariance::Invariance editor /> }.into_any(),
        tab => view! {
            <Show when=move || tab == ConfirmTab::Misfit>
                <results::AppliedChanges editor />
            </Show>
            <Outcome run=fit.run>
                <When some=move || model.get() let:model>
                    <Warnings warnings=Signal::derive(move || model.read().result.warnings.clone()) />
                    {results::sections(tab, model, editor, is_current)}
                </When>
            </Outcome>
        }
        .into_any(),
    };
    let waiting = move || {
        let text = move || match fault.read().as_ref() {
            Some(fault) => format!("The results return when line {} is corrected.", fault.line),
            None => "Tick the items of a factor, or type a model, and its results appear here.".to_owned(),
        };
        view! { <p class="awaiting">{text}</p> }
    };
    let has_results = move || fault.read().is_none() && request.read().is_some();
    if let Some(panels) = only {
        let section = move |panel: Panel| match panel.place() {
            Place::Confirm(Some(tab)) => {
                view! { <Show when=has_results fallback=waiting>{sections(tab)}</Show> }.into_any()
            }
            _ => view! { <model::Model editor fault model /> }.into_any(),
        };
        return panels.get_value().into_iter().map(section).collect_view().into_any();
    }
    view! {
        <origin::Origin editor />
        <Paced><model::Model editor fault model /></Paced>
        <Show when=has_results fallback=waiting>
            <Paced>
                <TabGroup label="Results" tabs=TABS current on_open=open>{move || sections(current.get())}</TabGroup>
            </Paced>
        </Show>
    }
    .into_any()
}

/// Changes that the user made with a click, each with the button that takes it back.
#[component]
fn Changes(
    label: &'static str,
    verb: &'static str,
    names: Signal<Vec<String>>,
    /// It gets the change's place in `names`.
    #[prop(into)]
    on_press: Callback<(usize,)>,
) -> impl IntoView {
    let is_fixed = !may_change(Control::Model);
    let change = move |(place, name): (usize, String)| {
        let (label, pressed) = (format!("{verb}: {name}"), move |_| on_press.run((place,)));
        view! {
            <li>
                <code>{name}</code>
                <button type="button" class="small" hidden=is_fixed aria-label=label on:click=pressed>{verb}</button>
            </li>
        }
    };
    view! {
        <Show when=move || !names.read().is_empty()>
            <div class="changes">
                <strong>{label}</strong>
                <ul aria-label=label>{move || names.get().into_iter().enumerate().map(change).collect_view()}</ul>
            </div>
        </Show>
    }
}
