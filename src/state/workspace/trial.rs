//! The trial: the Diagnostics' own choice of variables and options, which changes no model.

use super::Workspace;
use leptos::prelude::*;
use project::{ModelId, Project, TRIAL};

impl Workspace {
    /// What the Diagnostics show: the trial while there is one, or else the selected model.
    pub fn diagnosed(self) -> ModelId {
        self.selected().filter(|_| !self.project.with(Project::has_trial)).unwrap_or(TRIAL)
    }

    /// Starts from the selected model, unless that is pasted and so has no data.
    pub fn start_trial(self) {
        let selected = untrack(|| self.spec(self.selected()?)).filter(|spec| spec.loadings.is_none());
        self.edit("starting a trial", |project| project.start_trial(selected.unwrap_or_else(|| self.new_spec())));
    }

    pub fn end_trial(self) {
        self.edit("leaving the trial", Project::end_trial);
    }
}
