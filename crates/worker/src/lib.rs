//! The engine as a WebAssembly module. `public/engine/worker.js` calls it with each message.

#[cfg(target_arch = "wasm32")]
mod allocator;

use futures::future::LocalBoxFuture;
use js_sys::{JSON, Promise, Uint8Array};
use protocol::{Problem, ProblemCode};
use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use tasks::{File, Host, Session};
use wasm_bindgen::prelude::*;

thread_local! {
    static SESSION: RefCell<Rc<Session>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// One request's line to the pool on the page.
    pub type Line;

    #[wasm_bindgen(method, getter, js_name = workers)]
    fn pool_size(this: &Line) -> usize;

    #[wasm_bindgen(method, js_name = offload)]
    fn send_job(this: &Line, job: Uint8Array) -> Promise;

    #[wasm_bindgen(method, js_name = pause)]
    fn next_turn(this: &Line) -> Promise;

    #[wasm_bindgen(method, js_name = progress)]
    fn send_progress(this: &Line, stage: &str, fraction: f64);

    #[wasm_bindgen(method, js_name = scores)]
    fn send_scores(this: &Line, rows: &str);
}

impl Host for Line {
    fn workers(&self) -> usize {
        self.pool_size()
    }

    fn offload(&self, job: Vec<u8>) -> LocalBoxFuture<'_, Result<Vec<u8>, Problem>> {
        let output = wasm_bindgen_futures::JsFuture::from(self.send_job(job.as_slice().into()));
        Box::pin(async { Ok(output.await.map_err(from_js)?.unchecked_into::<Uint8Array>().to_vec()) })
    }

    fn progress(&self, stage: &str, fraction: f64) {
        self.send_progress(stage, fraction);
    }

    fn scores(&self, rows: &str) {
        self.send_scores(rows);
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(async { drop(wasm_bindgen_futures::JsFuture::from(self.next_turn()).await) })
    }
}

/// A file that stays in JavaScript's memory, since this module's never shrinks.
struct Outside(Uint8Array);

impl File for Outside {
    fn size(&self) -> usize {
        self.0.length() as usize
    }

    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        self.0.subarray(range.start as u32, range.end as u32).to_vec().into()
    }
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Reads a file, which this worker then owns.
#[wasm_bindgen]
pub fn open(id: &str, options: &str, bytes: Uint8Array, line: &Line) -> Result<String, JsValue> {
    let (session, opened) = Session::open(id, options, &Outside(bytes), line).map_err(to_js)?;
    SESSION.set(Rc::new(session));
    Ok(opened)
}

#[wasm_bindgen]
pub fn close() {
    SESSION.take();
}

#[wasm_bindgen]
pub async fn answer(task: String, options: String, line: Line) -> Result<String, JsValue> {
    SESSION.with_borrow(Rc::clone).answer(&task, &options, &line).await.map_err(to_js)
}

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(job: &[u8]) -> Result<Vec<u8>, JsValue> {
    tasks::run_job(job).map_err(to_js)
}

/// A project file of a record and its data.
#[wasm_bindgen]
pub fn pack(record: String, data: Option<Vec<u8>>, line: &Line) -> Result<Vec<u8>, JsValue> {
    let progress = |fraction| line.progress("Packing the project", fraction);
    archive::pack(&archive::Contents { record, data }, &progress).map_err(to_js)
}

/// A project file's record, and its data or `undefined`.
#[wasm_bindgen]
pub fn unpack(file: Vec<u8>, line: &Line) -> Result<Vec<JsValue>, JsValue> {
    let contents =
        archive::unpack(&file, &|fraction| line.progress("Unpacking the project", fraction)).map_err(to_js)?;
    Ok(vec![contents.record.into(), contents.data.as_deref().map(Uint8Array::from).into()])
}

fn to_js(problem: Problem) -> JsValue {
    JSON::parse(&serde_json::to_string(&problem).unwrap_or_default()).unwrap_or_else(|error| error)
}

fn from_js(problem: JsValue) -> Problem {
    let json = JSON::stringify(&problem).map(String::from).unwrap_or_default();
    serde_json::from_str(&json).unwrap_or_else(|_| Problem::new(ProblemCode::Internal, format!("{problem:?}")))
}
