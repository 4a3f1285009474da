//! Stopping what the browser or a worker is doing.

use web_sys::{AbortController, AbortSignal};

/// Stops the calls that it was passed to.
#[derive(Clone, PartialEq)]
pub struct Canceller(AbortController);

impl Canceller {
    pub fn new() -> Self {
        Self(AbortController::new().expect("every browser with WebAssembly SIMD has AbortController"))
    }

    pub fn cancel(&self) {
        self.0.abort();
    }

    pub fn is_cancelled(&self) -> bool {
        self.signal().aborted()
    }

    pub(super) fn signal(&self) -> AbortSignal {
        self.0.signal()
    }
}
