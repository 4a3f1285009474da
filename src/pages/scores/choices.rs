//! The kind of score, its method and its scale.

use super::use_scoring;
use crate::state::use_workspace;
use crate::widgets::{MethodSelect, NumberField, Segmented, Select, worded};
use leptos::prelude::*;
use project::{ScoreKind, ScoreScale, Scoring};

#[component]
pub fn Choices() -> impl IntoView {
    let (view, scoring) = (use_workspace().view, use_scoring());
    let kinds = vec![(ScoreKind::Factor, "Factor scores"), (ScoreKind::Sum, "Sums"), (ScoreKind::Mean, "Means")];
    let scales =
        [(ScoreScale::Z, "z (0, 1)"), (ScoreScale::T, "T (50, 10)"), (ScoreScale::Custom, "Other mean and SD")];
    let scales = Signal::stored(worded(&scales));
    let number = move |label, field: fn(&mut Scoring) -> &mut f64| {
        let default = *field(&mut Scoring::default());
        let on_change = move |value: Option<f64>| *field(&mut view.write().scoring) = value.unwrap_or(default);
        view! {
            <NumberField
                label
                placeholder=default.to_string()
                value=Signal::derive(move || Some(*field(&mut scoring.get())))
                on_change
            />
        }
    };
    view! {
        <div class="toolbar sticky score-choices">
            <Segmented
                label="Kind of score"
                options=kinds
                value=move || scoring.get().kind
                on_change=move |kind| view.write().scoring.kind = kind
            />
            <Show when=move || scoring.get().kind == ScoreKind::Factor>
                <Select
                    label="Scale"
                    options=scales
                    value=move || scoring.get().scale
                    on_change=move |scale| view.write().scoring.scale = scale
                />
                <Show when=move || scoring.get().scale == ScoreScale::Custom>
                    {number("Mean", |scoring| &mut scoring.mean)}
                    {number("SD", |scoring| &mut scoring.sd)}
                </Show>
                <MethodSelect
                    label="Method"
                    value=move || scoring.get().method
                    on_change=move |method| view.write().scoring.method = method
                />
            </Show>
        </div>
    }
}
