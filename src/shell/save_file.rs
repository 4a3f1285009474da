//! The dialog that saves the project as a file.

use crate::state::{Job, Workspace, use_notices};
use crate::widgets::{Checkbox, Dialog, FailureMessage, JobProgress};
use leptos::prelude::*;

const WITH_ROWS: &str = "The file will hold your whole data file, with every column and every respondent's answers. \
    Share it only with people who may see those.";
const WITHOUT_ROWS: &str = "The file will hold each model's correlations, means and SDs, and no respondent's row. \
    The models give the same results, but scores and new bootstraps need the rows, so keep a full copy too. \
    Names and wording that you typed stay as they are.";

#[component]
pub fn SaveFile(workspace: Workspace, open: RwSignal<bool>) -> impl IntoView {
    view! { <Dialog title="Save as a project file" open>{view! { <Form workspace open /> }.into_any()}</Dialog> }
}

#[component]
fn Form(workspace: Workspace, open: RwSignal<bool>) -> impl IntoView {
    let (notices, without_rows, job) = (use_notices(), RwSignal::new(false), Job::new());
    // Closing the dialog cancels.
    on_cleanup(move || job.cancel());
    let save = move |_| {
        let with_rows = !without_rows.get_untracked();
        job.start(async move |canceller| {
            let warnings = workspace.save_file(with_rows, canceller, move |step| job.report(step)).await?;
            open.try_set(false);
            warnings.into_iter().for_each(|warning| notices.fail(warning.message));
            Ok(())
        });
    };
    let rows = untrack(|| workspace.has_rows()).then(|| {
        view! {
            <Checkbox checked=without_rows on_change=move |checked| without_rows.set(checked)>
                "Leave out the rows, for safe sharing"
            </Checkbox>
            <p class="hint" aria-live="polite">{move || if without_rows.get() { WITHOUT_ROWS } else { WITH_ROWS }}</p>
        }
    });
    view! {
        <p>
            "One file holds the data, wording, tags, priors, models and interpretations, and never an API key. "
            "Drop it on FactorFlow on any computer to carry on."
        </p>
        {rows}
        <FailureMessage text=move || job.status().failure() />
        <JobProgress label="Saving" job />
        <footer>
            <button type="button" class="primary" disabled=move || job.is_working() || !workspace.is_ready_to_save() on:click=save>
                "Save file"
            </button>
        </footer>
    }
}
