//! Fetches a file that a link names.

use super::Canceller;
use gloo_net::http::Request;
use link::Address;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ReferrerPolicy, RequestCache, RequestCredentials, Response};

/// Sends no cookie or referrer. An error is a sentence that names the address.
pub async fn fetch(address: &Address, canceller: &Canceller) -> Result<Blob, String> {
    let named = link::quoted(address.as_str());
    let request = Request::get(address.as_str())
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .cache(RequestCache::NoCache)
        .abort_signal(Some(&canceller.signal()));
    // A browser does not tell a page which of these it was.
    let response = request.send().await.map_err(|_| {
        format!(
            "{named} could not be reached. You may be offline, or its server does not let other sites read it (CORS)."
        )
    })?;
    if !response.ok() {
        return Err(format!("The server did not give {named} (HTTP {}). The file must be public.", response.status()));
    }
    if response.headers().get("content-type").is_some_and(|kind| kind.starts_with("text/html")) {
        return Err(format!("{named} is a web page. Give the address of the file itself."));
    }
    let content = async { JsFuture::from(Response::from(response).blob()?).await };
    content.await.map(JsCast::unchecked_into).map_err(|_| format!("The download of {named} broke off."))
}
