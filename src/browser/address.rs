//! The page's address, and its entry in the history.

use leptos::prelude::{location, window};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./app/site.js")]
extern "C" {
    /// The address of the app's folder, with its closing slash.
    #[wasm_bindgen(js_name = folder)]
    pub fn site() -> String;

    #[wasm_bindgen(js_name = storageName)]
    pub(super) fn storage_name() -> String;
}

pub fn hash() -> String {
    location().hash().unwrap_or_default()
}

pub fn set_hash(hash: &str) {
    location().set_hash(hash).expect("a hash is a valid address");
}

pub fn reload() {
    location().reload().ok();
}

pub fn open_in_new_tab(address: &str) {
    window().open_with_url_and_target_and_features(address, "_blank", "noopener").ok();
}

/// Changes the address without adding an entry to the history.
pub fn rewrite(address: &str) {
    window().history().and_then(|history| history.replace_state_with_url(&JsValue::TRUE, "", Some(address))).ok();
}

/// Whether this entry of the history has been through [`rewrite`], and so has been seen before.
pub fn is_rewritten() -> bool {
    window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_truthy())
}
