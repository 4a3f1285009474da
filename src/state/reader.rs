//! Reads one file at a time, with progress, a way to cancel, and a message if it fails.

use super::{Notices, use_notices};
use crate::browser::engine::{self, Progress};
use crate::browser::{Canceller, files};
use leptos::prelude::*;
use project::{FILE_EXTENSION, Project, Record, Unreadable};
use protocol::{Open, Opened, PROJECT_MARK_BYTES, Problem, ProblemCode};
use std::sync::Arc;
use web_sys::Blob;

pub(super) const NEWER: &str = "A newer FactorFlow saved this project. Reload the page to update, then open it again.";
const DAMAGED: &str = "The project file is damaged. Download or save it again.";

#[derive(Clone)]
pub struct Reading {
    pub options: Open,
    pub progress: Option<Progress>,
    canceller: Canceller,
}

#[derive(Clone, Copy)]
pub struct Reader {
    reading: RwSignal<Option<Reading>>,
    notices: Notices,
}

pub fn use_reader() -> Reader {
    expect_context()
}

impl Reader {
    pub fn new() -> Self {
        Self { reading: RwSignal::new(None), notices: use_notices() }
    }

    pub fn reading(self) -> Option<Reading> {
        self.reading.get()
    }

    pub fn cancel(self) {
        self.reading.with_untracked(|reading| reading.as_ref().map(|reading| reading.canceller.cancel()));
    }

    /// A reading that another replaces counts as cancelled. The user is told of any other problem.
    pub async fn read(self, file: &Blob, options: &Open) -> Result<Opened, Problem> {
        let canceller = self.begin(options.clone());
        let opened = engine::open(file, options, &canceller, move |step| self.report(step)).await;
        self.end(&canceller, &options.name, opened.as_ref().err());
        opened
    }

    /// Reads a project's data file, if it has one.
    pub async fn read_for(self, project: &Project, file: Option<Blob>) -> Result<Option<(Blob, Arc<Opened>)>, Problem> {
        let Some((file, options)) = file.zip(project.reading.as_ref()) else { return Ok(None) };
        let opened = self.read(&file, options).await?;
        Ok(Some((file, Arc::new(opened))))
    }

    /// A project file is known by its content or, when that is damaged, by its name.
    pub async fn is_project_file(file: &Blob, name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, end)| end == FILE_EXTENSION)
            || files::start(file, PROJECT_MARK_BYTES).await.is_some_and(|start| protocol::is_project_file(&start))
    }

    /// Like [`Self::read`], for a project file: its record and its data.
    pub async fn unpack(self, file: &Blob, name: &str) -> Result<(Record, Option<Blob>), Problem> {
        let canceller = self.begin(Open { name: name.to_owned(), ..Open::default() });
        let parts = engine::unpack(file, &canceller, move |step| self.report(step)).await;
        let parts = parts.and_then(|(json, data)| match Record::from_json(&json, data.is_some()) {
            Ok(record) => Ok((record, data)),
            Err(Unreadable::Newer) => Err(Problem::new(ProblemCode::UnsupportedFile, NEWER)),
            Err(Unreadable::Damaged) => Err(Problem::new(ProblemCode::DamagedFile, DAMAGED)),
        });
        self.end(&canceller, name, parts.as_ref().err());
        parts
    }

    fn begin(self, options: Open) -> Canceller {
        self.cancel();
        self.notices.dismiss();
        let canceller = Canceller::new();
        self.reading.set(Some(Reading { options, progress: None, canceller: canceller.clone() }));
        canceller
    }

    fn report(self, progress: Progress) {
        self.reading.update(|reading| reading.iter_mut().for_each(|reading| reading.progress = Some(progress.clone())));
    }

    fn end(self, canceller: &Canceller, name: &str, problem: Option<&Problem>) {
        self.reading.update(|reading| drop(reading.take_if(|reading| reading.canceller == *canceller)));
        if let Some(problem) = problem.filter(|problem| problem.code != ProblemCode::Cancelled) {
            self.notices.fail(format!("{name} could not be read. {problem}"));
        }
    }
}
