//! Opens the link in the address, as a project that is the user's own only once they change it.

use super::lasting::Lasting;
use super::library::{OpenProject, new_id};
use super::{Library, Notices, Reader, Router, samples, use_library, use_notices, use_reader, use_router};
use crate::browser::{Canceller, address, engine, published};
use leptos::prelude::*;
use link::{Link, Source};
use project::{Project, Record, View};
use protocol::{Open, Problem, ProblemCode};
use std::sync::Arc;
use web_sys::Blob;

#[derive(Clone, PartialEq)]
pub enum Opening {
    Nothing,
    /// With what is being fetched.
    Fetching(String),
    Reading,
    /// With a sentence for each cause.
    Failed(Vec<String>),
}

/// The link that a project came by.
pub struct Followed {
    pub link: Link,
    pub is_project_file: bool,
}

#[derive(Clone, Copy)]
pub struct Links {
    opening: Lasting<RwSignal<Opening>>,
    canceller: StoredValue<Canceller>,
    library: Library,
    reader: Reader,
    router: Router,
    notices: Notices,
}

pub fn use_links() -> Links {
    expect_context()
}

const CANCELLED: &str = "It was cancelled. Reload the page to try again.";

impl Links {
    pub fn follow() -> Self {
        let links = Self {
            opening: Lasting(RwSignal::new(Opening::Nothing)),
            canceller: StoredValue::new(Canceller::new()),
            library: use_library(),
            reader: use_reader(),
            router: use_router(),
            notices: use_notices(),
        };
        // The project needs a name that no stored one has, so it waits for their list.
        let query = Memo::new(move |_| links.router.query().filter(|_| !links.library.is_restoring()));
        Effect::new(move || {
            links.cancel();
            links.opening.set(Opening::Nothing);
            if let Some(query) = query.get() {
                leptos::task::spawn_local(links.open(query));
            }
        });
        links
    }

    pub fn opening(self) -> Opening {
        self.opening.get()
    }

    pub fn cancel(self) {
        self.canceller.with_value(Canceller::cancel);
    }

    async fn open(self, query: String) {
        let canceller = Canceller::new();
        self.canceller.set_value(canceller.clone());
        self.library.close();
        let outcome = match Link::parse(&query, &address::site()) {
            Ok(link) => self.load(link, &canceller).await.map_err(|cause| vec![cause]),
            Err(faults) => Err(faults),
        };
        if untrack(|| self.router.query()) != Some(query) {
            return;
        }
        self.opening.set(outcome.clone().map_or_else(Opening::Failed, |()| Opening::Nothing));
        if outcome.is_err() {
            self.notices.dismiss();
        }
    }

    async fn load(self, link: Link, canceller: &Canceller) -> Result<(), String> {
        let fetched = self.fetch(&link, canceller).await;
        if canceller.is_cancelled() {
            return Err(CANCELLED.to_owned());
        }
        let Fetched { file, mut project, mut view, is_project_file } = fetched?;
        self.opening.set(Opening::Reading);
        project.reading = project.reading.map(|reading| link.reading(reading));
        let name = project.reading.as_ref().map_or("", |reading| &reading.name);
        let data = self.reader.read_for(&project, file).await.map_err(|problem| unread(name, &problem))?;
        let columns = data.as_ref().map_or(&[][..], |(_, opened)| &opened.columns);
        let applied = if canceller.is_cancelled() {
            Err(CANCELLED.to_owned())
        } else {
            link.apply(&mut project, &mut view, columns)
        };
        if applied.is_err() {
            data.iter().for_each(|(_, opened)| engine::close(&opened.id));
            return applied;
        }
        project.name = self.library.unused_name(&project.name);
        let followed = Some(Arc::new(Followed { link, is_project_file }));
        self.library.show(OpenProject { visit: 0, id: new_id(), project, view, data, stored: None, followed });
        Ok(())
    }

    async fn fetch(self, link: &Link, canceller: &Canceller) -> Result<Fetched, String> {
        let of_data =
            |file, project| Fetched { file: Some(file), project, view: View::default(), is_project_file: false };
        match &link.source {
            Source::Sample(sample) => {
                self.opening.set(Opening::Fetching(sample.title.to_owned()));
                let (file, project) = samples::fetch(sample).await?;
                Ok(of_data(file, project))
            }
            Source::File(address) => {
                let name = address.file_name();
                self.opening.set(Opening::Fetching(format!("{name} from {}", address.host())));
                let file = published::fetch(address, canceller).await?;
                if Reader::is_project_file(&file, &name).await {
                    return self.unpack(link, &file, &name).await;
                }
                Ok(of_data(file, Project::of_file(Open { name, ..Open::default() })))
            }
        }
    }

    async fn unpack(self, link: &Link, file: &Blob, name: &str) -> Result<Fetched, String> {
        if let Some(parameter) = link.reading_parameter() {
            return Err(format!("“{parameter}” is for a data file, and {} is a project file.", link::quoted(name)));
        }
        self.opening.set(Opening::Reading);
        let (Record { project, view }, file) =
            self.reader.unpack(file, name).await.map_err(|problem| unread(name, &problem))?;
        Ok(Fetched { file, project, view, is_project_file: true })
    }
}

fn unread(name: &str, problem: &Problem) -> String {
    match problem.code {
        ProblemCode::Cancelled => CANCELLED.to_owned(),
        _ => format!("{} could not be read. {problem}", link::quoted(name)),
    }
}

struct Fetched {
    file: Option<Blob>,
    project: Project,
    view: View,
    is_project_file: bool,
}
