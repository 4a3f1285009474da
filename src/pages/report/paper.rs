//! The report with its figures drawn.

use crate::browser::echarts::{self, Format};
use crate::state::{use_notices, use_style};
use leptos::prelude::*;
use present::Style;
use present::report::{Picture, Report};
use std::sync::Arc;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

pub const UNDRAWN: &str = "A figure could not be drawn. Leave it out of the report, or try again.";

#[derive(PartialEq)]
pub struct Paper {
    pub report: Arc<Report>,
    pub style: Style,
    /// Each figure as the `data:` address of an SVG file.
    pub pictures: Vec<String>,
}

pub async fn draw(picture: &Picture, style: Style, format: Format) -> Option<Blob> {
    echarts::picture(&picture.figure, style, picture.width as i32, format).await
}

/// The latest report whose figures are ready. It stays while the next one is on its way.
pub fn use_paper(report: Memo<Option<Arc<Report>>>) -> ReadSignal<Option<Arc<Paper>>> {
    let ((paper, set_paper), style, notices) = (signal(None), use_style(), use_notices());
    Effect::new(move |_| {
        let (wanted, style, last) = (report.get()?, style.get_untracked().printed(), paper.get_untracked());
        leptos::task::spawn_local(async move {
            match Paper::drawn(wanted.clone(), style, last).await {
                _ if report.try_get_untracked() != Some(Some(wanted)) => {}
                Some(drawn) => set_paper.set(Some(Arc::new(drawn))),
                None => notices.fail(UNDRAWN),
            }
        });
        Some(())
    });
    paper
}

impl Paper {
    async fn drawn(report: Arc<Report>, style: Style, last: Option<Arc<Self>>) -> Option<Self> {
        let mut pictures = Vec::new();
        for picture in &report.pictures {
            let known = last.as_ref().filter(|last| last.style == style).and_then(|last| {
                Some(last.pictures[last.report.pictures.iter().position(|other| other == picture)?].clone())
            });
            pictures.push(match known {
                Some(address) => address,
                None => address(&draw(picture, style, Format::Svg).await?).await?,
            });
        }
        Some(Self { report, style, pictures })
    }
}

async fn address(svg: &Blob) -> Option<String> {
    let text = document::printable(&JsFuture::from(svg.text()).await.ok()?.as_string()?);
    Some(format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(&text))))
}
