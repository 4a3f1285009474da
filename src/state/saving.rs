//! Saves the open project whenever it changes.

use super::library::{OpenProject, new_id};
use super::{Library, Notices, use_library, use_notices, use_router};
use crate::browser::pace;
use crate::browser::storage::{Conflict, Shelf};
use leptos::prelude::*;
use project::{Project, View};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use web_sys::Blob;

/// It outlives the project's signals, so that the last change is saved even as another project opens.
struct Saver {
    library: Library,
    notices: Notices,
    file: Option<Blob>,
    id: RefCell<String>,
    /// The record as this tab last read or wrote it.
    stored: RefCell<Option<String>>,
    /// The newest state that has not been written.
    waiting: RefCell<Option<(Project, View)>>,
    turn: futures::lock::Mutex<()>,
}

pub(super) fn start(open: &Arc<OpenProject>, project: RwSignal<Project>, view: RwSignal<View>) {
    match open.followed {
        Some(_) => keep_once_changed(open.clone(), project, view),
        None => keep_saved(open, project, view),
    }
}

/// Looking at a link stores nothing, however often it is reloaded. The first change makes it a project like any other.
fn keep_once_changed(open: Arc<OpenProject>, project: RwSignal<Project>, view: RwSignal<View>) {
    if use_router().is_embedded {
        return;
    }
    let (library, owner) = (use_library(), Owner::new());
    Effect::new(move |is_kept: Option<bool>| {
        let is_changed = is_kept != Some(true) && *project.read() != open.project;
        if is_changed {
            library.mark_current(&open.id);
            owner.with(|| untrack(|| keep_saved(&open, project, view)));
        }
        is_changed || is_kept == Some(true)
    });
}

fn keep_saved(open: &OpenProject, project: RwSignal<Project>, view: RwSignal<View>) {
    let saver = Rc::new(Saver {
        library: use_library(),
        notices: use_notices(),
        file: open.data.as_ref().map(|(file, _)| file.clone()),
        id: RefCell::new(open.id.clone()),
        stored: RefCell::new(open.stored.clone()),
        waiting: RefCell::default(),
        turn: futures::lock::Mutex::default(),
    });
    let view = at_rest(view);
    Effect::new(move || {
        if saver.waiting.replace(Some((project.get(), view.get()))).is_none() {
            leptos::task::spawn_local(saver.clone().save(project));
        }
    });
}

/// The view, with a threshold that is being dragged held back until it rests, so that a drag is not saved every frame.
fn at_rest(view: RwSignal<View>) -> Memo<View> {
    let rested = RwSignal::new(view.with_untracked(|view| view.threshold));
    Effect::new(move || {
        let threshold = view.with(|view| view.threshold);
        pace::unless_superseded(150, move || rested.set(threshold));
    });
    Memo::new(move |_| View { threshold: rested.get(), ..view.get() })
}

impl Saver {
    async fn save(self: Rc<Self>, live: RwSignal<Project>) {
        let _one_at_a_time = self.turn.lock().await;
        let Some((mut project, view)) = self.waiting.take() else { return };
        if self.write(&project, &view).await.is_err() {
            project.name = self.library.unused_name(&project.name);
            live.try_update(|live| live.name.clone_from(&project.name));
            self.library.mark_current(&self.id.borrow());
            let name = &project.name;
            self.notices
                .fail(format!("Another tab has changed this project, so your changes here are saved as “{name}”."));
            self.write(&project, &view).await.ok();
        }
    }

    /// After a conflict, the next write goes to a new project.
    async fn write(&self, project: &Project, view: &View) -> Result<(), Conflict> {
        let (id, stored, json) = (self.id.borrow().clone(), self.stored.borrow().clone(), project.to_json());
        self.library.list(&id, &project.name);
        let mut changes = vec![(Shelf::Views, serde_json::to_string(view).ok().map(Into::into))];
        let mut unchanged = None;
        if stored.as_ref() != Some(&json) {
            changes.push((Shelf::Projects, Some(json.as_str().into())));
            changes
                .extend(self.file.clone().filter(|_| stored.is_none()).map(|file| (Shelf::Files, Some(file.into()))));
            unchanged = stored.map(|stored| (Shelf::Projects, stored));
        }
        let outcome = self.library.storage.write(&id, changes, unchanged).await;
        if outcome.is_err() {
            self.id.replace(new_id());
        }
        self.stored.replace(outcome.is_ok().then_some(json));
        outcome
    }
}
