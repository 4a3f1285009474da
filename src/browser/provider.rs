//! Calls to a provider of language models.

use super::Canceller;
use gloo_net::http::{Method, RequestBuilder};
use interpret::{Cause, Request, Response};
use leptos::prelude::window;
use web_sys::{ReferrerPolicy, RequestCache, RequestCredentials, RequestRedirect, ResponseType};

struct CancelOnDrop(Canceller);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Sends no cookie or referrer, and follows no redirect, which would take the key along. Dropping it ends the call.
pub async fn send(request: Request) -> Result<Response, Cause> {
    // A server on this computer can be reached offline, so this is asked only after a failure.
    let unreachable = |_| if window().navigator().on_line() { Cause::Blocked } else { Cause::Offline };
    let guard = CancelOnDrop(Canceller::new());
    let builder = RequestBuilder::new(&request.url)
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .redirect(RequestRedirect::Manual)
        .cache(RequestCache::NoStore)
        .abort_signal(Some(&guard.0.signal()));
    let builder = request.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value));
    let built = match request.body {
        Some(body) => builder.method(Method::POST).body(body),
        None => builder.build(),
    };
    let response = built.map_err(unreachable)?.send().await.map_err(unreachable)?;
    if response.type_() == ResponseType::Opaqueredirect {
        return Err(Cause::Redirected);
    }
    let body = response.text().await.map_err(unreachable)?;
    Ok(Response { status: response.status(), retry_after: response.headers().get("retry-after"), body })
}
