//! Saves the open project as a file.

use super::Workspace;
use crate::browser::engine::{self, Message, Progress};
use crate::browser::{Canceller, files};
use leptos::prelude::*;
use project::{FILE_EXTENSION, Record};
use protocol::{Problem, Summary, Warning};

impl Workspace {
    /// Whether the project has all that goes in its file.
    pub fn is_ready_to_save(self) -> bool {
        !self.data.is_outdated() && !self.semantic.is_on_its_way()
    }

    /// Downloads the file, and returns what the user should know about it.
    pub async fn save_file(
        self,
        with_rows: bool,
        canceller: &Canceller,
        report: impl Fn(Progress) + Copy + 'static,
    ) -> Result<Vec<Warning>, Problem> {
        let mut record = Record { project: self.project.get_untracked(), view: self.view.get_untracked() };
        record.project.prior.similarities =
            untrack(|| self.semantic.by_statement()).or(record.project.prior.similarities);
        let (mut data, mut warnings) = (self.data.file(), Vec::new());
        let mut title = record.project.title().to_owned();
        if let Some(opened) = untrack(|| self.opened()).filter(|_| !with_rows) {
            let request = Message::new(Some(&opened.id), &record.summarize(&self.items.get_untracked()));
            let summary: Summary = engine::send(&request, canceller, report).await?;
            record = record.without_rows(summary.filters);
            (data, warnings) = (Some(files::text_blob(&summary.file)), summary.warnings);
            title += " without rows";
        }
        let file = engine::pack(&record.to_json(), data.as_ref(), canceller, report).await?;
        let title = if title.contains(char::is_alphanumeric) { &title } else { "project" };
        files::download(&files::file_name(title, FILE_EXTENSION), &file);
        Ok(warnings)
    }
}
