//! Sends requests to the workers, by the same route as `factorflow.js`.

use super::{Canceller, pace};
use document::Document;
use js_sys::{Array, JSON, JsString, Object, Reflect};
use protocol::{Open, Opened, Problem, ProblemCode, Task};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File};

/// Reading a reply of more characters than this, and showing it, are too long for one step.
const LONG_REPLY: u32 = 400_000;

#[wasm_bindgen(raw_module = "./engine/requests.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn request(request: JsValue, options: Object) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up();
}

#[wasm_bindgen(raw_module = "./encoder/requests.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = askEncoder)]
    async fn ask_encoder(request: JsValue, options: Object) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./engine/project-file.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn archive(call: JsValue, options: Object) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./office/write.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = write)]
    async fn ask_office(call: JsValue, options: Object) -> Result<JsValue, JsValue>;
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Progress {
    pub stage: String,
    pub fraction: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Recipient {
    Engine,
    Encoder,
    Archive,
    Office,
}

/// A request as JSON. Two that are equal have the same result.
#[derive(Clone, Debug, PartialEq)]
pub struct Message(Recipient, String);

impl Message {
    pub fn new<T: Task>(data: Option<&str>, options: &T) -> Self {
        #[derive(Serialize)]
        struct Envelope<'a, T> {
            task: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            data: Option<&'a str>,
            #[serde(flatten)]
            options: &'a T,
        }
        let envelope = Envelope { task: T::NAME, data, options };
        Self(Recipient::Engine, serde_json::to_string(&envelope).expect("a request is plain data"))
    }

    /// A request for `public/encoder/requests.js`.
    pub fn to_encoder(request: serde_json::Value) -> Self {
        Self(Recipient::Encoder, request.to_string())
    }

    fn parsed(&self) -> JsValue {
        JSON::parse(&self.1).expect("serde wrote it")
    }
}

pub async fn send<T: DeserializeOwned>(
    message: &Message,
    canceller: &Canceller,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<T, Problem> {
    read(&reply(message.0, message.parsed(), canceller, Box::new(on_progress)).await?).await
}

pub async fn open(
    file: &Blob,
    options: &Open,
    canceller: &Canceller,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<Opened, Problem> {
    let message = Message::new(None, options).parsed();
    set(&message, "bytes", file);
    read(&reply(Recipient::Engine, message, canceller, Box::new(on_progress)).await?).await
}

/// Like [`send`], for a request that takes `files`.
pub async fn send_files<T: DeserializeOwned>(
    message: &Message,
    files: &[File],
    canceller: &Canceller,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<T, Problem> {
    let request = message.parsed();
    set(&request, "files", &files.iter().collect::<Array>());
    read(&reply(message.0, request, canceller, Box::new(on_progress)).await?).await
}

/// A project file of a record and its data.
pub async fn pack(
    record: &str,
    data: Option<&Blob>,
    canceller: &Canceller,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<Blob, Problem> {
    let call = archive_call("pack", data);
    set(&call, "record", &record.into());
    Ok(reply(Recipient::Archive, call, canceller, Box::new(on_progress)).await?.unchecked_into())
}

/// A project file's record and data.
pub async fn unpack(
    file: &Blob,
    canceller: &Canceller,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<(String, Option<Blob>), Problem> {
    let parts = reply(Recipient::Archive, archive_call("unpack", Some(file)), canceller, Box::new(on_progress));
    let parts: Array = parts.await?.unchecked_into();
    Ok((parts.get(0).as_string().unwrap_or_default(), parts.get(1).dyn_into().ok()))
}

fn archive_call(kind: &str, file: Option<&Blob>) -> JsValue {
    let call = Object::new().into();
    set(&call, "kind", &kind.into());
    set(&call, "file", &file.cloned().into());
    call
}

/// A "docx" file, with a PNG for each figure, or an "xlsx" file.
pub async fn write_office(
    format: &str,
    document: &Document,
    pictures: &[Blob],
    canceller: &Canceller,
) -> Result<Blob, Problem> {
    let call = Object::new().into();
    set(&call, "format", &format.into());
    set(&call, "document", &serde_json::to_string(document).expect("a document is plain data").into());
    set(&call, "pictures", &pictures.iter().collect::<Array>());
    Ok(reply(Recipient::Office, call, canceller, Box::new(drop)).await?.unchecked_into())
}

/// Frees a data set's worker.
pub fn close(data: &str) {
    let message = Object::new();
    set(&message, "task", &"close".into());
    set(&message, "data", &data.into());
    leptos::task::spawn_local(async { drop(request(message.into(), Object::new()).await) });
}

async fn reply(
    recipient: Recipient,
    message: JsValue,
    canceller: &Canceller,
    on_progress: Box<dyn Fn(Progress)>,
) -> Result<JsValue, Problem> {
    let report = Closure::<dyn Fn(JsValue)>::new(move |progress| from_js(&progress).into_iter().for_each(&on_progress));
    let options = Object::new();
    set(&options, "signal", &canceller.signal());
    set(&options, "onProgress", report.as_ref());
    let reply = match recipient {
        Recipient::Engine => request(message, options).await,
        Recipient::Encoder => ask_encoder(message, options).await,
        Recipient::Archive => archive(message, options).await,
        Recipient::Office => ask_office(message, options).await,
    };
    reply.map_err(|error| problem(&error))
}

fn problem(error: &JsValue) -> Problem {
    // An Error's message is not enumerable, so it is copied by name.
    let fields = Object::assign(&Object::new(), error.unchecked_ref());
    let message = Reflect::get(error, &"message".into()).unwrap_or_default();
    set(&fields, "message", &message);
    from_js(&fields).unwrap_or_else(|_| Problem::new(ProblemCode::Internal, message.as_string().unwrap_or_default()))
}

fn set(object: &JsValue, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).expect("a plain object");
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, Problem> {
    parse(&JSON::stringify(value).map(JsValue::from).unwrap_or_default())
}

async fn read<T: DeserializeOwned>(json: &JsValue) -> Result<T, Problem> {
    pace::begin();
    let result = parse(json);
    if json.dyn_ref::<JsString>().is_some_and(|json| json.length() > LONG_REPLY) {
        pace::sleep(Duration::ZERO).await;
    }
    result
}

fn parse<T: DeserializeOwned>(json: &JsValue) -> Result<T, Problem> {
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(|error| {
        let message = format!("The engine's answer could not be read ({error}). Reload the page.");
        Problem::new(ProblemCode::Internal, message)
    })
}
