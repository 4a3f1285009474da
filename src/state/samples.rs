//! Fetches and opens a sample.

use super::{Library, Notices};
use crate::browser::files;
use link::Sample;
use project::Project;
use protocol::Open;
use web_sys::Blob;

/// How a sample's file is read.
pub fn reading(sample: &Sample) -> Open {
    Open { name: format!("{}.csv", sample.file), sample_size: sample.sample_size, ..Open::default() }
}

/// Its file, and a project with its items' wording and a first model.
pub async fn fetch(sample: &Sample) -> Result<(Blob, Project), &'static str> {
    let (data, items) = (format!("samples/{}.csv", sample.file), format!("samples/{}-items.json", sample.file));
    let (data, items) = futures::future::join(files::fetch_text(&data), files::fetch_text(&items)).await;
    let (data, items) = data
        .zip(items.and_then(|json| serde_json::from_str(&json).ok()))
        .ok_or("The sample could not be loaded. Check the connection, then try again.")?;
    let mut project = Project::of_file(reading(sample));
    (project.items, project.sample) = (items, Some(sample.file.to_owned()));
    Ok((files::text_blob(&data), project))
}

/// Opens it as a new project. `on_read` is called just before that appears.
pub fn open(sample: &'static Sample, library: Library, notices: Notices, on_read: impl FnOnce() + 'static) {
    leptos::task::spawn_local(async move {
        match fetch(sample).await {
            Ok((file, project)) => library.open_prepared(file, project, on_read),
            Err(cause) => notices.fail(cause),
        }
    });
}
