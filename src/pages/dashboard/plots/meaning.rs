//! The sections that set a model against the project's prior.

use super::PlotCard;
use crate::parts::PriorChooser;
use crate::state::{Status, Workspace, may_change, use_style, use_workspace};
use crate::widgets::{Card, ChartCard, Message, Outcome, Select, TableCard, Tone, When, Wiring};
use leptos::prelude::*;
use link::Control;
use present::diagnostics::heatmap::close_ups;
use present::diagnostics::reason;
use present::model::prior::{self, Excerpt};
use present::model::{Solution, v_index};
use present::plots::interpretability as plot;
use project::{ModelId, Request};
use protocol::{
    Interpretability, Loadings, MOST_MAPPED, Prior, Rotate, Rotation, RotationOptions, RotationVs, VByRotation,
};
use std::sync::Arc;

fn use_prior(solution: Memo<Arc<Solution>>) -> Memo<Option<Arc<Prior>>> {
    let (workspace, items) = (use_workspace(), Memo::new(move |_| solution.read().items.clone()));
    Memo::new(move |_| workspace.prior(&items.read()).ok().map(Arc::new))
}

#[component]
fn PriorCard(id: Signal<ModelId>) -> impl IntoView {
    view! { <Card title="Prior" help=prior::HELP><PriorChooser id /></Card> }
}

#[component]
pub fn ChosenPrior(solution: Memo<Arc<Solution>>) -> impl IntoView {
    view! { <PriorCard id=Signal::derive(move || solution.read().spec.id) /> }
}

/// A priorimax model that fails has no tabs, so its prior is offered in their place.
#[component]
pub fn PriorOfFailed(id: Memo<ModelId>) -> impl IntoView {
    let workspace = use_workspace();
    let is_needed = move || {
        let is_priorimax = workspace.spec(id.get()).is_some_and(|spec| spec.rotation == Rotation::Priorimax);
        let has_failed = matches!(workspace.fit(id.get()).run.status(), Status::Failed(_));
        let is_lacking = || workspace.prior(&workspace.items_of(id.get())).is_err();
        is_priorimax && workspace.solution(id.get()).is_none() && (has_failed || is_lacking())
    };
    view! { <Show when=is_needed><PriorCard id=id.into() /></Show> }
}

#[component]
pub fn Agreement(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (workspace, prior) = (use_workspace(), use_prior(solution));
    let loadings =
        Memo::new(move |_| solution.with(|shown| Loadings { phi: Some(shown.model.phi.clone()), ..shown.loadings() }));
    let query = workspace.ask(move || {
        let prior = Some(Prior::clone(&*prior.get()?));
        let rotation = RotationOptions { rotation: Rotation::None, prior, ..RotationOptions::default() };
        Some(Rotate { loadings: loadings.get(), rotation, ..Rotate::default() })
    });
    // A result counts items by their places, so it stays with the solution that it was asked for.
    let shown = Memo::new(move |last: Option<&Option<_>>| match query.is_current() {
        true => Some((solution.get(), Arc::new(query.get()?.interpretability.clone()?))),
        false => last.cloned().flatten(),
    });
    let undefined = move || {
        let why = reason(&query.get()?.unavailable, "interpretability")?.to_owned();
        Some(view! { <Message tone=Tone::Note><p>{why}</p></Message> })
    };
    view! {
        <Show when=move || prior.read().is_some()>
            <Outcome run=query.run>
                {undefined}
                <When some=move || shown.get() let:shown>
                    <Plot solution=Memo::new(move |_| shown.get().0) found=Memo::new(move |_| shown.get().1) />
                </When>
            </Outcome>
        </Show>
    }
}

#[component]
fn Plot(solution: Memo<Arc<Solution>>, found: Memo<Arc<Interpretability>>) -> impl IntoView {
    let style = use_style();
    view! {
        <PlotCard
            title="Interpretability"
            help=plot::HELP
            solution
            reading=move |style| plot::reading(&solution.get(), &found.get(), style)
            figure=move |sheet| plot::figure(&solution.get(), &found.get(), sheet)
            table=move |style| plot::table(&solution.get(), &found.get(), style)
        />
        <div class="brief">
            <TableCard
                title="V without each item"
                help=v_index::ITEMS_HELP
                reading=Signal::derive(move || v_index::items_reading(&solution.get(), &found.get(), style.get()))
                table=Signal::derive(move || v_index::items_table(&solution.get(), &found.get(), style.get()))
            />
        </div>
    }
}

#[component]
pub fn Rotations(solution: Memo<Arc<Solution>>) -> impl IntoView {
    const TITLE: &str = "V under every rotation";
    let (workspace, style, asked) = (use_workspace(), use_style(), RwSignal::new(false));
    let id = Memo::new(move |_| solution.read().spec.id);
    let items = Memo::new(move |_| workspace.items_of(id.get()));
    let prior = Memo::new(move |_| workspace.prior(&items.read()).ok());
    let query = workspace.ask(move || {
        let mut request = asked.get().then(|| workspace.request(id.get()))??;
        let options = request.rotation_mut();
        (options.prior, options.arrange_like) = (Some(prior.get()?), None);
        Some(match request {
            Request::Fit(fit) => VByRotation { fit: Some(fit), rotate: None },
            Request::Rotate(rotate) => VByRotation { fit: None, rotate: Some(rotate) },
        })
    });
    let table = move |found: Memo<Arc<RotationVs>>| {
        let make = move |key: String| {
            let chosen =
                key.parse().ok().and_then(|row: usize| Some(found.read_untracked().rotations.get(row)?.rotation));
            chosen.into_iter().for_each(|rotation| open(workspace, id.get_untracked(), rotation));
        };
        let reading = Signal::derive(move || v_index::rotations_reading(&found.get(), style.get()));
        let (own, may_make) = (move || solution.read().spec.rotation, may_change(Control::Rotation));
        let table =
            Signal::derive(move || v_index::rotations_table(&found.get(), own(), style.get()).with_actions(may_make));
        view! { <TableCard title=TITLE help=v_index::ROTATIONS_HELP reading table on_action=make /> }
    };
    view! {
        <Show when=move || { prior.read().is_some() && solution.read().factors.len() > 1 }>
            <Show when=move || query.get().is_none()>
                <Card title=TITLE help=v_index::ROTATIONS_HELP>
                    <div class="toolbar">
                        <button type="button" disabled=asked on:click=move |_| asked.set(true)>
                            "Compare the rotations"
                        </button>
                    </div>
                </Card>
            </Show>
            <Show when=move || asked.get()>
                <Outcome run=query.run><When some=move || query.get() children=table /></Outcome>
            </Show>
        </Show>
    }
}

fn open(workspace: Workspace, id: ModelId, rotation: Rotation) {
    workspace.select_variant(id, |spec| {
        spec.rotation = rotation;
        (spec.oblique, spec.normalize, spec.gamma, spec.kappa) = (None, None, None, None);
    });
}

#[component]
pub fn PriorMatrix(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (style, wiring, prior) = (use_style(), Wiring::default(), use_prior(solution));
    let parts = Memo::new(move |_| {
        let count = solution.read().items.len();
        let part = |[start, end]: [usize; 2]| ([start, end], format!("{} to {end}", start + 1));
        let all = (count <= MOST_MAPPED).then(|| ([0, count], "All".to_owned()));
        all.into_iter().chain(close_ups(count).into_iter().map(part)).collect::<Vec<_>>()
    });
    let chosen = RwSignal::new([0, 0]);
    let part = move || parts.with(|parts| parts.iter().find(|(part, _)| *part == chosen.get()).unwrap_or(&parts[0]).0);
    let excerpt = move || Some(Arc::new(Excerpt::new(&solution.get(), &*prior.get()?, part()[0]..part()[1])));
    view! {
        <When some=excerpt let:excerpt>
            <ChartCard
                title="The prior's values"
                help=prior::MATRIX_HELP
                reading=Signal::derive(move || excerpt.get().reading(style.get()))
                wiring
                figure=move |style| excerpt.get().figure(wiring.sheet(style))
                table=Signal::derive(move || excerpt.get().table(style.get()))
            >
                <Show when=move || { parts.read().len() > 1 }>
                    <div class="chart-controls">
                        <Select label="Items" options=parts value=part on_change=move |part| chosen.set(part) />
                    </div>
                </Show>
            </ChartCard>
        </When>
    }
}
