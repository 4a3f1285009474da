//! The ways to take the report out.

use super::paper::{Paper, UNDRAWN, draw};
use crate::browser::{files, office, page};
use crate::state::use_notices;
use crate::widgets::{Icon, Shape};
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::Blob;

/// `paper` is `None` unless it shows the models as they are now.
#[component]
pub fn Downloads(paper: Signal<Option<Arc<Paper>>>) -> impl IntoView {
    let (writing, notices) = (RwSignal::new(false), use_notices());
    let download = move |format: &'static str| {
        let Some(paper) = paper.get_untracked().filter(|_| !writing.get_untracked()) else { return };
        writing.set(true);
        leptos::task::spawn_local(async move {
            match file(&paper, format).await {
                Ok(file) => files::download(&files::file_name(&name(&paper), format), &file),
                Err(message) => notices.fail(&message),
            }
            writing.try_set(false);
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
            <span class="hint" role="status">{move || writing.get().then_some("Writing the file…")}</span>
        </div>
    }
}

fn name(paper: &Paper) -> String {
    let title = &paper.report.document.title;
    if title.contains(char::is_alphanumeric) { present::data::shortened(title, 80) } else { "report".to_owned() }
}

async fn file(paper: &Paper, format: &str) -> Result<Blob, String> {
    let report = &paper.report;
    if format == "html" {
        return Ok(files::text_blob(&report.document.html_file(&paper.pictures)));
    }
    let mut pictures = Vec::new();
    for picture in report.pictures.iter().filter(|_| format == "docx") {
        pictures.push(draw(picture, paper.style, "png").await.ok_or(UNDRAWN)?);
    }
    office::write(format, &report.document, pictures).await
}
