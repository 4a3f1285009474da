//! What the browser holds for this copy of the app as a whole: how much, how lastingly, and erasing it.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./app/stored.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub(super) async fn persist() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = usage)]
    async fn usage_as_json() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch)]
    pub(super) async fn erase() -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./encoder/store.js")]
extern "C" {
    /// Lets the sentence encoder be kept from one visit to the next.
    #[wasm_bindgen(js_name = allowStoring)]
    pub fn keep_encoder();
}

/// In bytes, for all the sites on the origin.
#[derive(Clone, Copy, Deserialize)]
pub struct Usage {
    pub persistent: bool,
    pub usage: f64,
    pub quota: f64,
}

pub async fn usage() -> Option<Usage> {
    serde_json::from_str(&usage_as_json().await.ok()?.as_string()?).ok()
}
