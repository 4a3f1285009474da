//! Files in and out: picked, dropped, fetched, downloaded and copied.

use gloo_net::http::Request;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileList, Response};

#[wasm_bindgen(raw_module = "./app/save.js")]
extern "C" {
    /// Offers `content` as a download.
    pub fn download(name: &str, content: &Blob);

    #[wasm_bindgen(catch, js_name = copy)]
    async fn copy_both(text: &str, html: &str) -> Result<JsValue, JsValue>;
}

/// Puts both forms on the clipboard, and says whether the browser allowed it.
pub async fn copy(text: &str, html: &str) -> bool {
    copy_both(text, html).await.is_ok()
}

/// Puts plain text on the clipboard, and says whether the browser allowed it.
pub async fn copy_text(text: &str) -> bool {
    let navigator = leptos::prelude::window().navigator();
    !navigator.clipboard().is_undefined() && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}

pub fn text_blob(text: &str) -> Blob {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).expect("text makes a blob")
}

pub fn joined(parts: &[Blob]) -> Blob {
    Blob::new_with_blob_sequence(&parts.iter().collect::<Array>()).expect("blobs make a blob")
}

pub fn first(files: Option<FileList>) -> Option<File> {
    files?.get(0)
}

/// The files chosen in a file input, which is cleared so that the same ones can be picked again.
pub fn picked(event: &web_sys::Event) -> Vec<File> {
    let input: web_sys::HtmlInputElement = leptos::prelude::event_target(event);
    let files =
        input.files().iter().flat_map(|files| (0..files.length()).filter_map(|place| files.get(place))).collect();
    input.set_value("");
    files
}

/// A file's first bytes, up to `most`.
pub async fn start(file: &Blob, most: usize) -> Option<Vec<u8>> {
    let content = file.slice_with_f64_and_f64(0.0, most as f64).ok()?.array_buffer();
    Some(js_sys::Uint8Array::new(&JsFuture::from(content).await.ok()?).to_vec())
}

/// A copy of a file's content, which stays readable when the file on disk changes or moves.
pub async fn snapshot(file: &Blob) -> Option<Blob> {
    let content = Response::new_with_opt_readable_stream(Some(&file.stream())).ok()?.blob().ok()?;
    JsFuture::from(content).await.ok().map(JsCast::unchecked_into)
}

/// A text file of the site, by its relative address.
pub async fn fetch_text(address: &str) -> Option<String> {
    Request::get(address).send().await.ok().filter(|response| response.ok())?.text().await.ok()
}

/// "Factor correlations" becomes "factor-correlations.csv".
pub fn file_name(title: &str, extension: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.{extension}", words.join("-").to_lowercase())
}
