//! The loading matrix, and the choices of how it is shown.

use super::Pair;
use super::naming::NameFactors;
use crate::browser::observe::use_size;
use crate::state::{Workspace, use_style, use_workspace};
use crate::widgets::{Card, Checkbox, DataTable, ExportMenu, Icon, Menu, NumberField, Segmented, Select, Shape};
use leptos::prelude::*;
use present::model::headings::Headings;
use present::model::layout::Layout;
use present::model::{Solution, loadings};
use project::{Coefficients, MatrixView, Shading, Sort};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::Element;

/// With more factors than this, the columns are narrower.
const MOST_ROOMY_FACTORS: usize = 16;

fn use_options() -> Memo<MatrixView> {
    let workspace = use_workspace();
    Memo::new(move |_| workspace.view.with(|view| view.matrix))
}

fn change(workspace: Workspace, change: impl FnOnce(&mut MatrixView)) {
    workspace.view.update(|view| change(&mut view.matrix));
}

pub fn use_layout(pair: Pair) -> Memo<Layout> {
    let options = use_options();
    Memo::new(move |_| Layout::new(&pair.first.get(), pair.second.get().as_deref(), options.get()))
}

/// Keeps the rows of two matrices level.
pub fn scroll_together(event: &web_sys::Event) -> Option<()> {
    let scrolled = event.target()?.dyn_into::<Element>().ok().filter(|target| target.class_list().contains("table"))?;
    let side = scrolled.closest(".side").ok()??;
    let other = side.next_element_sibling().or(side.previous_element_sibling())?.query_selector(".table").ok()??;
    // Where one is the taller, the other's scrolling must not pull it back.
    let reachable = other.scroll_top().min(scrolled.scroll_height() - scrolled.client_height());
    (reachable != scrolled.scroll_top()).then(|| other.set_scroll_top(scrolled.scroll_top()))
}

#[component]
pub fn Loadings(pair: Pair, solution: Memo<Arc<Solution>>, layout: Memo<Layout>) -> impl IntoView {
    let (workspace, style, options) = (use_workspace(), use_style(), use_options());
    let is_structure = Memo::new(move |_| options.get().coefficients == Coefficients::Structure);
    let title = Signal::derive(move || if is_structure.get() { "Structure" } else { "Loadings" }.to_owned());
    let reading = Signal::derive(move || match is_structure.get() {
        true => loadings::STRUCTURE_READING.to_owned(),
        false => loadings::reading(&solution.read(), workspace.threshold.get(), style.get()),
    });
    let table = Signal::derive(move || loadings::table(&solution.read(), &layout.read(), options.get(), style.get()));
    let threshold =
        Signal::derive(move || if options.get().shading == Shading::Exact { 0.0 } else { workspace.threshold.get() });
    let exported = Signal::derive(move || table.get().faded_below(threshold.get()));
    let sort = Callback::new(move |key: String| {
        let sort: Sort = serde_json::from_str(&key).unwrap_or_default();
        change(workspace, |options| options.sort = if options.sort == sort { Sort::Factor } else { sort });
    });
    let factors = move || solution.read().factors.len();
    let element = NodeRef::new();
    let size = use_size(element);
    let headings = Memo::new(move |_| {
        let shown: Vec<_> = [Some(pair.first.get()), pair.second.get()].into_iter().flatten().collect();
        let labels: Vec<_> = shown.iter().flat_map(|each| &each.factors).map(|factor| factor.label.clone()).collect();
        Headings::new(&labels, shown.iter().map(|each| each.factors.len()).max().unwrap_or(1), size.get().0)
    });
    let room = move || headings.with(|room| format!("--name-width:{}px;--name-height:{}px", room.width, room.height));
    let actions = move || {
        view! {
            <ExportMenu title table=exported />
            <Display solution />
            <NameFactors solution />
        }
    };
    view! {
        <Card title help=loadings::HELP reading actions>
            <div
                class="matrix"
                class:dichotomised=move || options.get().shading == Shading::Dichotomised
                class:dense=move || { factors() > MOST_ROOMY_FACTORS }
                class:upright=move || headings.get().is_upright
                style=room
                node_ref=element
            >
                <DataTable title table threshold=Some(threshold) on_action=Some(sort) />
            </div>
        </Card>
    }
}

#[component]
fn Display(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (workspace, options) = (use_workspace(), use_options());
    let sorts = Memo::new(move |_| {
        let solution = solution.read();
        let named = [
            (Sort::Factor, "Factor"),
            (Sort::File, "File order"),
            (Sort::Tag, "Tag"),
            (Sort::Communality, "Communality"),
        ];
        let columns =
            solution.factors.iter().map(|factor| (Sort::Column(factor.colour), format!("Loading on {}", factor.label)));
        named.into_iter().map(|(sort, label)| (sort, label.to_owned())).chain(columns).collect::<Vec<_>>()
    });
    let shadings = vec![(Shading::Exact, "Exact"), (Shading::Faded, "Faded"), (Shading::Dichotomised, "Dichotomised")];
    let set_top = move |top: Option<f64>| {
        change(workspace, |options| options.top = top.map(|top| top as usize).filter(|&top| top > 0));
    };
    let face = move || {
        view! {
            {move || options.get().top.map_or("Display".to_owned(), |top| format!("Top {top}"))}
            <Icon shape=Shape::Chevron />
        }
    };
    view! {
        <Menu class="small" face>
            <div class="matrix-options">
                <Segmented
                    label="Coefficients"
                    options=vec![(Coefficients::Pattern, "Pattern"), (Coefficients::Structure, "Structure")]
                    value=move || options.get().coefficients
                    on_change=move |coefficients| change(workspace, |options| options.coefficients = coefficients)
                />
                <Segmented
                    label="Shading"
                    options=shadings
                    value=move || options.get().shading
                    on_change=move |shading| change(workspace, |options| options.shading = shading)
                />
                <Select
                    label="Sort by"
                    options=sorts
                    value=move || options.get().sort
                    on_change=move |sort| change(workspace, |options| options.sort = sort)
                />
                <NumberField
                    label="Top items per factor"
                    placeholder="All".to_owned()
                    value=Signal::derive(move || options.get().top.map(|top| top as f64))
                    on_change=set_top
                />
                <Show when=move || solution.read().model.bootstrap.is_some()>
                    <Checkbox
                        checked=Signal::derive(move || !options.get().hide_intervals)
                        on_change=move |shown: bool| change(workspace, |options| options.hide_intervals = !shown)
                    >
                        "Bootstrap intervals and stability"
                    </Checkbox>
                </Show>
            </div>
        </Menu>
    }
}
