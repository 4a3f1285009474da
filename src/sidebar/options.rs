//! The selected model's options. The common ones come first; the rest are one click deeper.

use super::Editor;
use super::rotation::{RotationChoice, RotationDetails};
use super::rows::RowChoice;
use super::variables::Variables;
use crate::state::use_workspace;
use crate::widgets::{Checkbox, MethodSelect, NumberField, Stepper};
use leptos::prelude::*;
use link::Control;
use project::ModelSpec;
use protocol::{DEFAULT_SEED, Extraction, Rotation};

#[component]
pub fn Options(editor: Editor) -> impl IntoView {
    let is_fitted = editor.get(|spec| spec.loadings.is_none());
    let has_rows = move || editor.has_rows();
    let common = [Control::Factors, Control::Extraction, Control::Rotation, Control::Correlation];
    view! {
        <section class="options" aria-label="Options of the selected model">
            {common.map(|each| control(editor, each))}
        </section>
        {control(editor, Control::Variables)}
        <details>
            <summary>"More options"</summary>
            <div class="options">
                <Show when=has_rows>
                    <RowChoice editor />
                </Show>
                <MethodSelect
                    label="Match"
                    value=editor.get(|spec| spec.preset)
                    on_change=editor.set("changing the preset", |spec, preset| spec.preset = preset)
                />
                <Show when=is_fitted>
                    <ExtractionDetails editor />
                </Show>
                <RotationDetails editor />
                <NumberField
                    label="Seed"
                    placeholder=DEFAULT_SEED.to_string()
                    value=Signal::derive(editor.get(|spec| spec.seed.map(f64::from)))
                    on_change=editor.set("changing the seed", |spec, seed: Option<f64>| spec.seed = seed.map(|seed| seed as u32))
                />
            </div>
        </details>
    }
}

/// Some of a model's options, outside the sidebar.
#[component]
pub fn ModelControls(spec: Memo<ModelSpec>, controls: Vec<Control>) -> impl IntoView {
    let editor = Editor { workspace: use_workspace(), spec };
    controls.into_iter().map(|each| control(editor, each)).collect_view()
}

/// One option, while the model has it.
fn control(editor: Editor, control: Control) -> AnyView {
    let applies = move || match control {
        Control::Rotation => true,
        Control::Correlation => editor.has_rows(),
        _ => editor.spec.read().loadings.is_none(),
    };
    let field = move || match control {
        Control::Factors => view! { <Factors editor /> }.into_any(),
        Control::Extraction => view! {
            <MethodSelect
                label="Extraction"
                value=editor.get(|spec| spec.extraction)
                on_change=editor.set("changing the extraction", |spec, extraction| spec.extraction = extraction)
            />
        }
        .into_any(),
        Control::Rotation => view! { <RotationChoice editor /> }.into_any(),
        Control::Correlation => view! {
            <MethodSelect
                label="Correlation"
                value=editor.get(|spec| spec.analysed_correlation())
                on_change=editor.set("changing the correlation", |spec, correlation| spec.correlation = correlation)
                disabled=Signal::derive(editor.get(|spec| spec.extraction == Extraction::Dwls))
            />
        }
        .into_any(),
        Control::Variables => view! { <Variables editor /> }.into_any(),
        // These are not options of a model.
        Control::Threshold | Control::Search | Control::Names | Control::Groups | Control::Model => ().into_any(),
    };
    view! { <Show when=applies>{field()}</Show> }.into_any()
}

#[component]
fn Factors(editor: Editor) -> impl IntoView {
    let Editor { workspace, spec } = editor;
    let most = move || spec.with(|spec| spec.extraction.most_factors(spec.variables(&workspace.items.get()).len()));
    // A target has a column for each factor, so their number cannot float.
    let has_target = editor.get(|spec| spec.rotation == Rotation::Target);
    let source =
        editor.get(|spec| if spec.drop_spare { "As recommended for these data." } else { "From parallel analysis." });
    let recommend =
        move |_| editor.edit("using the recommended factors", |spec| (spec.factors, spec.drop_spare) = (None, true));
    view! {
        <div class="factors-row">
            <Stepper
                label="Factors"
                value=Signal::derive(move || workspace.factors(spec.with(|spec| spec.id)))
                most=Signal::derive(most)
                on_change=editor.set("changing the factors", |spec, factors| spec.factors = Some(factors))
            />
            <Show when=editor.get(|spec| spec.factors.is_some()) fallback=move || view! { <p class="hint">{source}</p> }>
                <button type="button" class="link" hidden=has_target on:click=recommend>"Use the recommended number"</button>
            </Show>
        </div>
    }
}

#[component]
fn ExtractionDetails(editor: Editor) -> impl IntoView {
    view! {
        <Show when=editor.get(|spec| spec.extraction == Extraction::Paf)>
            <MethodSelect
                label="Start from"
                value=editor.get(|spec| spec.initial_communalities)
                on_change=editor.set("changing the start", |spec, start| spec.initial_communalities = start)
            />
        </Show>
        <Show when=editor.get(|spec| spec.extraction == Extraction::Pca)>
            <Checkbox
                checked=Signal::derive(editor.get(|spec| spec.covariance))
                on_change=editor.set("changing the matrix", |spec, covariance| spec.covariance = covariance)
            >
                "Analyse covariances"
            </Checkbox>
        </Show>
    }
}
