//! The charts across all the saved models.

use super::PlotCard;
use crate::state::use_workspace;
use leptos::prelude::*;
use present::Style;
use present::model::{Solution, title};
use present::plots::{Named, communalities, factor_models};
use project::ModelId;
use protocol::counted;
use std::sync::Arc;

/// The saved models that have a result, and a line about the others.
fn use_models() -> (Memo<Vec<Named>>, impl IntoView) {
    let workspace = use_workspace();
    let ids = Memo::new(move |_| workspace.project.read().models.iter().map(|model| model.id).collect::<Vec<_>>());
    let named = move |id: ModelId| {
        let solution = workspace.solution(id)?;
        Some(Named { name: format!("{} · {}", workspace.model_name(id), title::methods(&solution.spec)), solution })
    };
    let models = Memo::new(move |_| ids.get().into_iter().filter_map(named).collect::<Vec<_>>());
    let missing = move || {
        let is_working = |id| workspace.fit(id).run.status().is_working();
        let missing = ids.read().len().checked_sub(models.read().len()).filter(|&missing| missing > 0)?;
        let why = if ids.get().into_iter().any(is_working) { "still being fitted" } else { "without a result" };
        Some(view! { <p class="hint">"Not shown: "{counted(missing, "model")}" "{why}"."</p> })
    };
    (models, missing)
}

#[component]
pub fn FactorModelPlot(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (threshold, (models, missing)) = (use_workspace().threshold, use_models());
    view! {
        <PlotCard
            title="Factors in every model"
            help=factor_models::HELP
            solution
            reading=move |style| factor_models::reading(&solution.get(), &models.get(), threshold.get(), style)
            figure=move |sheet| factor_models::figure(&solution.get(), &models.get(), threshold.get(), sheet)
            table=move |_: Style| factor_models::table(&solution.get(), &models.get(), threshold.get())
        >
            {missing}
        </PlotCard>
    }
}

#[component]
pub fn CommunalityPlot(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (models, missing) = use_models();
    view! {
        <PlotCard
            title="Communalities in every model"
            help=communalities::HELP
            solution
            reading=move |style| communalities::reading(&solution.get(), &models.get(), style)
            figure=move |sheet| communalities::figure(&solution.get(), &models.get(), sheet)
            table=move |style| communalities::table(&solution.get(), &models.get(), style)
        >
            {missing}
        </PlotCard>
    }
}
