//! Factors a model's factor correlations, as a new project.

use crate::browser::files;
use crate::state::{use_library, use_notices, use_workspace};
use crate::widgets::MenuItem;
use leptos::prelude::*;
use present::model::factor_correlations;
use project::{ModelId, Project};
use protocol::{Extraction, Layout, Open};

#[component]
pub fn FactorTheFactors(id: ModelId) -> impl IntoView {
    let (workspace, library, notices) = (use_workspace(), use_library(), use_notices());
    let start = move || {
        let solution = workspace.current_solution(id);
        let Some(solution) = solution else { return notices.fail("Select this model and let it be fitted first.") };
        let matrix = match factor_correlations::as_data(&solution) {
            Ok(matrix) => files::text_blob(&matrix),
            Err(why) => return notices.fail(why),
        };
        let (factors, n) = (solution.factors.len(), solution.model.n);
        let name =
            workspace.project.with(|project| format!("Factors of {} in {}", workspace.model_name(id), project.name));
        let options = Open { name, sample_size: n, layout: Some(Layout::Matrix), ..Open::default() };
        let only_one = n.is_none() || Extraction::default().most_factors(factors) == 1;
        let mut project = Project::of_file(options);
        project.models[0].factors = only_one.then_some(1);
        library.open_prepared(matrix, project, || {});
    };
    view! { <MenuItem on_press=move || untrack(start)>"Factor the factor correlations"</MenuItem> }
}
