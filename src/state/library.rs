//! The user's projects: listing, creating, opening and deleting them.

use super::lasting::Lasting;
use super::links::Followed;
use super::reader::NEWER;
use super::{Notices, Page, Reader, Router, use_notices, use_reader, use_router};
use crate::browser::files;
use crate::browser::storage::{Shelf, Storage};
use leptos::prelude::*;
use leptos::task::spawn_local;
use project::{Project, Record, Unreadable, View};
use protocol::{Open, Opened, Problem, ProblemCode};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::Blob;

#[derive(Clone, PartialEq)]
pub struct Listing {
    pub id: String,
    pub name: String,
}

/// A project as it was when it was opened.
pub struct OpenProject {
    /// Differs each time that any project is opened.
    pub visit: u32,
    pub id: String,
    pub project: Project,
    pub view: View,
    pub data: Option<(Blob, Arc<Opened>)>,
    /// Its record as it was read, or `None` if it is new.
    pub stored: Option<String>,
    /// The link that it came by.
    pub followed: Option<Arc<Followed>>,
}

/// A file that could not be opened, kept so that it can be tried with other options.
#[derive(Clone, PartialEq)]
pub struct Refusal {
    pub file: Blob,
    pub options: Open,
    pub problem: Problem,
}

#[derive(Clone, Copy)]
pub struct Library {
    pub storage: Storage,
    listings: Lasting<RwSignal<Vec<Listing>>>,
    current: Lasting<RwSignal<Option<Arc<OpenProject>>>>,
    /// The id that the open project is saved under.
    current_id: Lasting<RwSignal<Option<String>>>,
    visits: StoredValue<u32>,
    restoring: Lasting<RwSignal<bool>>,
    refusal: Lasting<RwSignal<Option<Refusal>>>,
    reader: Reader,
    router: Router,
    notices: Notices,
}

pub fn use_library() -> Library {
    expect_context()
}

const LAST_OPENED: &str = "last-opened";

/// Ids sort by when they were made.
pub(super) fn new_id() -> String {
    format!("{}-{:08x}", js_sys::Date::now(), (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
}

impl Library {
    /// Lists the stored projects, and opens the one that was open last.
    pub fn load(storage: Storage) -> Self {
        let library = Self {
            storage,
            listings: Lasting(RwSignal::default()),
            current: Lasting(RwSignal::default()),
            current_id: Lasting(RwSignal::default()),
            visits: StoredValue::new(0),
            restoring: Lasting(RwSignal::new(true)),
            refusal: Lasting(RwSignal::default()),
            reader: use_reader(),
            router: use_router(),
            notices: use_notices(),
        };
        spawn_local(async move {
            for id in storage.keys(Shelf::Projects).await {
                let project = storage.text(Shelf::Projects, &id).await.map(|json| Project::from_json(&json));
                library.list(&id, &project.and_then(Result::ok).map_or("Unreadable project".to_owned(), |p| p.name));
            }
            let is_listed = |id: &String| library.listings.with_untracked(|all| all.iter().any(|each| each.id == *id));
            let is_idle = |_: &String| {
                untrack(|| {
                    library.current().is_none()
                        && library.reader.reading().is_none()
                        && library.router.query().is_none()
                })
            };
            if let Some(id) = storage.text(Shelf::App, LAST_OPENED).await.filter(is_listed).filter(is_idle) {
                library.restore(id).await;
            }
            library.restoring.set(false);
        });
        library
    }

    pub fn current(self) -> Option<Arc<OpenProject>> {
        self.current.get()
    }

    pub fn is_current(self, id: &str) -> bool {
        self.current_id.with(|current| current.as_deref() == Some(id))
    }

    /// Whether the open project came by a link and is unchanged, so that nothing of it is stored.
    pub fn is_visiting(self) -> bool {
        self.current_id.read().is_none() && self.current.read().is_some()
    }

    /// Whether the last project may yet appear.
    pub fn is_restoring(self) -> bool {
        self.restoring.get()
    }

    /// Why the last file that was to become a project did not.
    pub fn refusal(self) -> Option<Refusal> {
        self.refusal.get()
    }

    /// Newest first.
    pub fn listings(self) -> Vec<Listing> {
        self.listings.get().into_iter().rev().collect()
    }

    /// Makes a project of a data file. If the file is refused, the open project stays as it is.
    pub fn open_file(self, file: Blob, options: Open) {
        self.open_prepared(file, Project::of_file(options), || {});
    }

    /// Like [`Self::open_file`], for a project that is already made. `on_read` is called just before it appears.
    pub fn open_prepared(self, file: Blob, mut project: Project, on_read: impl FnOnce() + 'static) {
        let options = project.reading.clone().unwrap_or_default();
        spawn_local(async move {
            self.refusal.set(None);
            let opened = match self.reader.read(&file, &options).await {
                Ok(opened) => opened,
                Err(problem) if problem.code == ProblemCode::Cancelled => return,
                Err(problem) => return self.refusal.set(Some(Refusal { file, options, problem })),
            };
            let file = files::snapshot(&file).await.unwrap_or(file);
            project.suit_to(&opened);
            on_read();
            self.create(project, Some((file, Arc::new(opened))));
        });
    }

    /// Opens a data file or a project file.
    pub fn open_picked(self, file: web_sys::File) {
        spawn_local(async move {
            let name = file.name();
            if Reader::is_project_file(&file, &name).await {
                self.open_project_file(&file, &name).await;
            } else {
                self.open_file(file.into(), Open { name, ..Open::default() });
            }
        });
    }

    /// It always becomes a new project, and only once all of it has been read.
    async fn open_project_file(self, file: &Blob, name: &str) -> Option<()> {
        self.refusal.set(None);
        let (Record { mut project, view }, file) = self.reader.unpack(file, name).await.ok()?;
        let data = self.reader.read_for(&project, file).await.ok()?;
        project.name = self.unused_name(&project.name);
        self.enter(new_id(), project, view, data, None);
        self.router.go(Page::Dashboard);
        Some(())
    }

    pub fn create(self, mut project: Project, data: Option<(Blob, Arc<Opened>)>) {
        project.name = self.unused_name(&project.name);
        self.enter(new_id(), project, View::default(), data, None);
        self.router.go(Page::Dashboard);
    }

    pub fn switch_to(self, id: String) {
        spawn_local(async move {
            if self.restore(id).await.is_some() && !untrack(|| self.router.page()).needs_project() {
                self.router.go(Page::Dashboard);
            }
        });
    }

    pub fn delete(self, id: String) {
        if untrack(|| self.is_current(&id)) {
            self.close();
            self.router.go(Page::Overview);
        }
        self.listings.update(|listings| listings.retain(|listing| listing.id != id));
        spawn_local(async move { self.storage.remove(&id).await });
    }

    pub(super) fn close(self) {
        self.current.set(None);
        self.current_id.set(None);
    }

    /// Notes the name of a project that is being saved.
    pub(super) fn list(self, id: &str, name: &str) {
        let listing = Listing { id: id.to_owned(), name: name.to_owned() };
        if !self.listings.with_untracked(|listings| listings.contains(&listing)) {
            self.listings.update(|listings| match listings.iter_mut().find(|known| known.id == id) {
                Some(known) => *known = listing,
                None => listings.push(listing),
            });
        }
    }

    pub(super) fn mark_current(self, id: &str) {
        self.router.release_link();
        self.current_id.set(Some(id.to_owned()));
        self.storage.put(Shelf::App, LAST_OPENED, id.to_owned());
    }

    pub(super) fn unused_name(self, wanted: &str) -> String {
        let is_free = |name: &String| self.listings.with_untracked(|all| all.iter().all(|each| each.name != *name));
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} ({number})")));
        names.find(is_free).expect("the numbers never run out")
    }

    async fn restore(self, id: String) -> Option<()> {
        let stored = self.storage.text(Shelf::Projects, &id).await.unwrap_or_default();
        let project = Project::from_json(&stored).inspect_err(|why| self.notices.fail(explain(why))).ok()?;
        let view = self.storage.json(Shelf::Views, &id).await;
        let file = self.storage.get(Shelf::Files, &id).await.map(JsCast::unchecked_into);
        if project.reading.is_some() && file.is_none() {
            self.notices.fail(explain(&Unreadable::Damaged));
            return None;
        }
        let data = self.reader.read_for(&project, file).await.ok()?;
        self.enter(id, project, view.unwrap_or_default(), data, Some(stored));
        Some(())
    }

    fn enter(
        self,
        id: String,
        project: Project,
        view: View,
        data: Option<(Blob, Arc<Opened>)>,
        stored: Option<String>,
    ) {
        self.mark_current(&id);
        self.show(OpenProject { visit: 0, id, project, view, data, stored, followed: None });
    }

    pub(super) fn show(self, open: OpenProject) {
        *self.visits.write_value() += 1;
        self.current.set(Some(Arc::new(OpenProject { visit: self.visits.get_value(), ..open })));
    }
}

fn explain(why: &Unreadable) -> &'static str {
    match why {
        Unreadable::Newer => NEWER,
        Unreadable::Damaged => "This project is damaged or was deleted in another tab. Open its data file again.",
    }
}
