//! The ways to take the report out.

use super::paper::{Paper, UNDRAWN, draw};
use crate::browser::echarts::Format;
use crate::browser::{Canceller, engine, files, page};
use crate::state::Job;
use crate::widgets::{Icon, JobProgress, Shape};
use leptos::prelude::*;
use protocol::{Problem, ProblemCode};
use std::sync::Arc;
use web_sys::Blob;

/// A figure is shrunk to fit the page, where this gives over 300 dpi.
const PRINTED: Format = Format::Png(2.75);

/// `paper` is `None` unless it shows the models as they are now.
#[component]
pub fn Downloads(paper: Signal<Option<Arc<Paper>>>) -> impl IntoView {
    let job = Job::with_notice("The file could not be written.");
    let download = move |format: &'static str| {
        let Some(paper) = untrack(|| paper.get().filter(|_| !job.is_working())) else { return };
        job.start(async move |canceller| {
            files::download(&files::file_name(&name(&paper), format), &file(&paper, format, canceller).await?);
            Ok(())
        });
    };
    let is_unready = move || paper.read().is_none();
    let button = move |(label, format, class): (&'static str, &'static str, &'static str)| {
        view! {
            <button type="button" class=class disabled=is_unready aria-label=format!("Download {label}") on:click=move |_| download(format)>
                <Icon shape=Shape::Download />
                {label}
            </button>
        }
    };
    view! {
        <div class="toolbar sticky report-downloads">
            {[("Word", "docx", "primary"), ("HTML", "html", ""), ("Excel tables", "xlsx", "")].map(button)}
            <button type="button" disabled=is_unready on:click=move |_| page::print()>"Print"</button>
            <JobProgress label="Writing the file" job />
        </div>
    }
}

fn name(paper: &Paper) -> String {
    let title = &paper.report.document.title;
    if title.contains(char::is_alphanumeric) { present::data::shortened(title, 80) } else { "report".to_owned() }
}

async fn file(paper: &Paper, format: &str, canceller: &Canceller) -> Result<Blob, Problem> {
    let report = &paper.report;
    if format == "html" {
        return Ok(files::text_blob(&report.document.html_file(&paper.pictures)));
    }
    let mut pictures = Vec::new();
    for picture in report.pictures.iter().filter(|_| format == "docx") {
        pictures.push(draw(picture, paper.style, PRINTED).await.ok_or(Problem::new(ProblemCode::Internal, UNDRAWN))?);
    }
    engine::write_office(format, &report.document, &pictures, canceller).await
}
