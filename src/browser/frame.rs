//! The page that has the app in a frame.

use leptos::prelude::*;
use serde_json::json;

fn parent() -> Option<web_sys::Window> {
    window().parent().ok()?.filter(|parent| *parent != window())
}

pub fn is_framed() -> bool {
    parent().is_some()
}

/// Tells the page around the frame the height that it needs, at each change and whenever `embed.js` asks.
pub fn report_height(height: Memo<usize>) {
    let report = move || {
        let height = Some(height.get()).filter(|&height| height > 0)?;
        let message =
            js_sys::JSON::parse(&json!({ "type": "factorflow:height", "height": height }).to_string()).ok()?;
        // Any site may embed the app, and a height tells it nothing that it could not see.
        parent()?.post_message(&message, "*").ok()
    };
    Effect::new(move || _ = report());
    super::page::listen(leptos::ev::message, move |event| {
        if event.data().as_string().as_deref() == Some("factorflow:measure") {
            untrack(report);
        }
    });
}
