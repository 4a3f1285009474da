//! The project's confirmatory models: which is on show, and the changes that the user can make to them.

use super::Workspace;
use leptos::prelude::*;
use present::confirm::title;
use project::confirm::CfaSpec;
use project::{ConfirmTab, ModelId, ModelSpec, Project};
use protocol::{DEFAULT_SEED, Half};

impl Workspace {
    pub fn cfa(self, id: ModelId) -> Option<CfaSpec> {
        self.project.with(|project| project.cfa(id).cloned())
    }

    /// The selected one. `None` only when there is none.
    pub fn confirmed(self) -> Option<ModelId> {
        self.view.read().cfa(&self.project.read()).map(|model| model.id)
    }

    /// The one that it is tested against.
    pub fn rival(self) -> Option<ModelId> {
        self.view.read().rival_cfa(&self.project.read()).map(|model| model.id)
    }

    /// Selecting the rival swaps the two.
    pub fn select_cfa(self, id: ModelId) {
        let (selected, rival) = untrack(|| (self.confirmed(), self.rival()));
        let rival = if rival == Some(id) { selected } else { rival };
        self.view.update(|view| (view.confirmed, view.rival) = (Some(id), rival));
    }

    pub fn set_rival(self, id: Option<ModelId>) {
        let selected = untrack(|| self.confirmed());
        self.view.update(|view| (view.confirmed, view.rival, view.confirm_tab) = (selected, id, ConfirmTab::Compare));
    }

    /// Adds a model and selects it.
    pub fn add_cfa(self, spec: CfaSpec) {
        self.edit("adding a confirmatory model", |project| self.select_cfa(project.add_cfa(spec)));
    }

    pub fn delete_cfa(self, id: ModelId) {
        let name = untrack(|| self.cfa(id)).map(|spec| title::name(&spec)).unwrap_or_default();
        self.edit("deleting a model", |project| project.confirmatory.retain(|model| model.id != id));
        self.offer_undo(format!("Deleted {}.", protocol::quoted(&name)));
    }

    /// Whether the data hold an exploratory model's variables, which those of pasted loadings may not be.
    pub fn can_confirm(self, id: ModelId) -> bool {
        let (items, project) = (self.items.get(), self.project.read());
        let is_held = |name: &String| items.iter().any(|item| item.name == *name);
        project.model(id).is_some_and(|spec| spec.loadings.iter().flat_map(|pasted| &pasted.variables).all(is_held))
    }

    /// Explores a copy of `explored` on the first half of the rows, in order to confirm that on the second.
    pub fn confirm_by_halves(self, explored: ModelSpec) {
        self.edit("splitting the sample", |project| {
            project.split.get_or_insert(DEFAULT_SEED);
            let id = project.add_model(ModelSpec { half: Some(Half::First), ..explored });
            self.select(id);
            self.to_confirm.set(Some(id));
        });
    }
}

/// Reads and changes one confirmatory model.
#[derive(Clone, Copy)]
pub struct CfaEditor {
    pub workspace: Workspace,
    pub spec: Memo<CfaSpec>,
}

impl CfaEditor {
    pub fn edit(self, action: &str, change: impl FnOnce(&mut CfaSpec)) {
        self.workspace.edit(action, self.within_project(change));
    }

    /// See [`Workspace::amend`].
    pub fn amend(self, action: &str, change: impl FnOnce(&mut CfaSpec)) {
        self.workspace.amend(action, self.within_project(change));
    }

    fn within_project(self, change: impl FnOnce(&mut CfaSpec)) -> impl FnOnce(&mut Project) {
        let id = self.spec.with_untracked(|spec| spec.id);
        move |project| project.confirmatory.iter_mut().find(|model| model.id == id).map_or((), change)
    }

    /// The variables that can divide the rows into groups.
    pub fn groupings(self) -> Vec<String> {
        let (Some(opened), items) = (self.workspace.opened(), self.workspace.items.get()) else { return Vec::new() };
        let mut names: Vec<_> =
            present::data::grouping_columns(&opened, &items).map(|column| column.name.clone()).collect();
        let chosen = self.spec.read().group.clone().filter(|group| !names.contains(group));
        names.extend(chosen);
        names
    }

    /// What was freed for other groups is held equal again.
    pub fn set_group(self, group: Option<String>) {
        self.edit("changing the groups", |spec| (spec.group, spec.freed) = (group, Vec::new()));
    }
}
