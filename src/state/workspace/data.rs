//! The project's file in the engine, read again whenever the way to read it changes.

use super::Workspace;
use crate::browser::engine;
use crate::state::lasting::Lasting;
use crate::state::library::OpenProject;
use crate::state::{Reader, use_reader};
use leptos::prelude::*;
use leptos::task::spawn_local;
use project::Project;
use protocol::{Layout, Open, Opened};
use std::sync::Arc;
use web_sys::Blob;

/// The options that the file was read with, and what the engine made of it.
type Held = (Open, Arc<Opened>);

#[derive(Clone, Copy)]
pub(super) struct Data {
    file: StoredValue<Option<Blob>>,
    held: Lasting<RwSignal<Option<Held>>>,
    outdated: Lasting<Memo<bool>>,
    reader: Reader,
}

impl Data {
    pub fn start(open: &OpenProject, project: RwSignal<Project>) -> Self {
        let (file, opened) = open.data.clone().unzip();
        let held = RwSignal::new(open.project.reading.clone().zip(opened));
        let read_with = move || held.with(|held| held.as_ref().map(|(options, _)| options.clone()));
        let wanted = Memo::new(move |_| project.with(|project| project.reading.clone()));
        let outdated = Memo::new(move |_| wanted.get() != read_with());
        let data = Self {
            file: StoredValue::new(file),
            held: Lasting(held),
            outdated: Lasting(outdated),
            reader: use_reader(),
        };

        Effect::new(move || {
            if let Some(opened) = data.opened() {
                on_cleanup(move || engine::close(&opened.id));
            }
        });
        // Undo and redo can bring back other options.
        Effect::new(move || {
            let Some(options) = wanted.get().filter(|_| outdated.get_untracked()) else { return };
            spawn_local(async move {
                let opened = data.read(&options).await;
                let is_still_wanted =
                    wanted.try_with_untracked(|wanted| wanted.as_ref() == Some(&options)) == Some(true);
                match opened {
                    Some(opened) if is_still_wanted => held.set(Some((options, opened))),
                    Some(opened) => engine::close(&opened.id),
                    None if is_still_wanted => project.update(|project| project.reading = untrack(read_with)),
                    None => {}
                }
            });
        });
        data
    }

    pub fn opened(self) -> Option<Arc<Opened>> {
        self.held.with(|held| held.as_ref().map(|(_, opened)| opened.clone()))
    }

    pub fn file(self) -> Option<Blob> {
        self.file.get_value()
    }

    pub fn is_outdated(self) -> bool {
        self.outdated.get()
    }

    async fn read(self, options: &Open) -> Option<Arc<Opened>> {
        self.reader.read(&self.file.try_get_value()??, options).await.ok().map(Arc::new)
    }
}

impl Workspace {
    /// How the file is read, or is being read just now.
    pub fn reading_options(self) -> Option<Open> {
        let kept = self.project.with(|project| project.reading.clone())?;
        let under_way = self.data.reader.reading().map(|reading| reading.options);
        Some(under_way.filter(|options| options.name == kept.name).unwrap_or(kept))
    }

    /// Reads the file again with changed options, and keeps them only if that works.
    pub fn reread(self, action: &'static str, change: impl FnOnce(&mut Open)) {
        let Some((current, before)) = untrack(|| self.reading_options().zip(self.opened())) else { return };
        let mut options = current.clone();
        change(&mut options);
        if options == current {
            return;
        }
        project::reading::forget_renamed(&mut options, &current);
        spawn_local(async move {
            let Some(after) = self.data.read(&options).await else { return };
            match self.data.held.try_set(Some((options.clone(), after.clone()))) {
                None => self.adopt(action, options, &before, &after),
                // The project has closed meanwhile.
                Some(_) => engine::close(&after.id),
            }
        });
    }

    fn adopt(self, action: &str, options: Open, before: &Opened, after: &Opened) {
        let mut lost = 0;
        self.edit(action, |project| {
            project.reading = Some(options);
            lost = project.reconcile(&before.columns, &after.columns, after.reading.layout == Layout::Rows);
        });
        if lost > 0 {
            let lost = if lost == 1 {
                "a row filter or subgroup".to_owned()
            } else {
                format!("{lost} row filters or subgroups")
            };
            self.offer_undo(format!("Removed {lost} whose columns or values are no longer in the data."));
        }
    }
}
