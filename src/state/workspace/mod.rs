//! The open project: its state, the one way to change it, and the way to ask the engine about it.

mod confirmatory;
mod data;
mod factors;
mod fitted;
mod models;
mod prior;
mod project_file;
mod trial;

pub use confirmatory::CfaEditor;

use super::lasting::Lasting;
use super::library::OpenProject;
use super::query::Question;
use super::{Focus, Notice, Notices, Query, saving, use_notices};
use crate::browser::engine::Message;
use crate::browser::pace;
use data::Data;
use leptos::prelude::*;
use project::{History, Item, PriorChoice, Project, View};
use protocol::{Opened, Task};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Workspace {
    /// Change it with [`Workspace::edit`].
    pub project: Lasting<ReadSignal<Project>>,
    pub view: Lasting<RwSignal<View>>,
    /// Every column of the file, with the user's notes.
    pub items: Lasting<Memo<Arc<[Item]>>>,
    pub threshold: Lasting<Memo<f64>>,
    pub prior_choice: Lasting<Memo<PriorChoice>>,
    pub semantic: prior::Semantic,
    /// The exploratory model that becomes a confirmatory one as soon as it has been fitted.
    pub to_confirm: Lasting<RwSignal<Option<project::ModelId>>>,
    pub(super) focus: Focus,
    editable: RwSignal<Project>,
    history: Lasting<RwSignal<History<Project>>>,
    data: Data,
    models: models::Models,
    notices: Notices,
}

pub fn use_workspace() -> Workspace {
    expect_context()
}

impl Workspace {
    pub fn start(open: &Arc<OpenProject>) -> Self {
        let (project, view) = (RwSignal::new(open.project.clone()), RwSignal::new(open.view.clone()));
        saving::start(open, project, view);
        let data = Data::start(open, project);
        let columns = move |opened: Arc<Opened>| project.with(|project| project.items(&opened.columns));
        let items = Lasting(Memo::new(move |_| data.opened().map(columns).unwrap_or_default().into()));
        let prior_choice = Lasting(Memo::new(move |_| project.with(|project| project.prior.clone())));
        Self {
            project: Lasting(project.read_only()),
            view: Lasting(view),
            items,
            prior_choice,
            semantic: prior::Semantic::start(project, items),
            threshold: Lasting(Memo::new(move |_| view.with(|view| view.threshold))),
            to_confirm: Lasting(RwSignal::new(None)),
            focus: Focus::default(),
            editable: project,
            history: Lasting(RwSignal::default()),
            data,
            models: models::Models::start(project, view),
            notices: use_notices(),
        }
    }

    /// The file as it was read. `None` in a project of pasted loadings.
    pub fn opened(self) -> Option<Arc<Opened>> {
        self.data.opened()
    }

    /// Whether the file holds each respondent's answers, and not a matrix or a summary.
    pub fn has_rows(self) -> bool {
        self.opened().is_some_and(|opened| opened.rows > 0)
    }

    /// Changes the project, as one step that can be undone. `action` completes "Undo …".
    pub fn edit(self, action: &str, change: impl FnOnce(&mut Project)) {
        pace::begin();
        let before = self.editable.get_untracked();
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            self.notices.dismiss();
            self.history.update(|history| history.record(action, before));
            self.editable.set(after);
        }
    }

    /// Like [`Workspace::edit`], but it joins the last step if that was the same action, as a run of typing does.
    pub fn amend(self, action: &str, change: impl FnOnce(&mut Project)) {
        match self.history.with_untracked(|history| history.undoable() == Some(action) && history.redoable().is_none())
        {
            true => self.editable.update(change),
            false => self.edit(action, change),
        }
    }

    /// Goes back to the project as it was opened.
    pub fn reset(self, open: &OpenProject) {
        self.edit("the reset", |project| project.clone_from(&open.project));
        self.view.set(open.view.clone());
        self.focus.select_items([]);
        self.focus.search(String::new());
    }

    /// Says what the last edit did, with a button that undoes it.
    pub fn offer_undo(self, text: String) {
        self.notices.show(Notice { text, failure: false, action: Some(("Undo", Arc::new(move || self.undo()))) });
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    fn travel(self, step: fn(&mut History<Project>, &mut Project)) {
        self.notices.dismiss();
        self.history.try_update(|history| self.editable.update(|project| step(history, project)));
    }

    pub fn undoable(self) -> Option<String> {
        self.history.with(|history| history.undoable().map(str::to_owned))
    }

    pub fn redoable(self) -> Option<String> {
        self.history.with(|history| history.redoable().map(str::to_owned))
    }

    /// The answer to `request` on the project's data, asked again whenever either changes. `None` asks nothing.
    pub fn ask<T>(self, request: impl Fn() -> Option<T> + Send + Sync + 'static) -> Query<T::Output>
    where
        T: Task<Output: Send + Sync>,
    {
        Query::new(move || request().map_or(Question::Nothing, |request| self.question(&request)))
    }

    fn question(self, request: &impl Task) -> Question {
        if self.data.is_outdated() {
            return Question::Soon;
        }
        Question::Ask(Message::new(self.opened().as_ref().map(|opened| opened.id.as_str()), request))
    }
}
