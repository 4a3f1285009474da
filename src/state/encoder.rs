//! The language model on this device, and the similarities of statements by it.

use super::lasting::Lasting;
use super::{Job, Query, Run};
use crate::browser::Canceller;
use crate::browser::engine::{self, Message};
use leptos::prelude::*;
use protocol::Rows;
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;
use web_sys::File;

/// From the least lasting to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kept {
    Nowhere,
    Memory,
    Stored,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct ModelFile {
    pub name: String,
    pub address: String,
    pub bytes: f64,
    pub kept: Kept,
}

/// As `public/encoder/files.js` describes it.
#[derive(Clone, PartialEq, Deserialize)]
pub struct LanguageModel {
    pub name: String,
    pub languages: String,
    pub host: String,
    pub files: Vec<ModelFile>,
}

impl LanguageModel {
    pub fn kept(&self) -> Kept {
        self.files.iter().map(|file| file.kept).min().unwrap_or(Kept::Nowhere)
    }
}

/// It outlives pages and projects, so that a download goes on while the user looks elsewhere.
#[derive(Clone, Copy)]
pub struct Encoder {
    model: Lasting<RwSignal<Option<LanguageModel>>>,
    /// The last download, choice of files or removal.
    pub job: Job,
    /// How often the model has become usable.
    arrivals: Lasting<RwSignal<u32>>,
}

pub fn use_encoder() -> Encoder {
    expect_context()
}

impl Encoder {
    pub fn new() -> Self {
        Self { model: Lasting(RwSignal::new(None)), job: Job::new(), arrivals: Lasting(RwSignal::new(0)) }
    }

    /// Known after the first [`Self::refresh`].
    pub fn model(self) -> Option<LanguageModel> {
        self.model.get()
    }

    /// Looks at storage again, which the browser or another tab may have changed.
    pub fn refresh(self) {
        leptos::task::spawn_local(self.look());
    }

    /// Call this only on the user's say.
    pub fn download(self) {
        self.change("download", Vec::new());
    }

    pub fn adopt(self, files: Vec<File>) {
        self.change("adopt", files);
    }

    pub fn remove(self) {
        self.change("remove", Vec::new());
    }

    fn change(self, task: &'static str, files: Vec<File>) {
        let message = Message::to_encoder(json!({ "task": task }));
        self.job.start(async move |canceller| {
            let report = move |step| self.job.report(step);
            let outcome = engine::send_files::<LanguageModel>(&message, &files, canceller, report).await;
            // One file may have arrived even if another did not.
            self.look().await;
            outcome.map(drop)
        });
    }

    async fn look(self) {
        let message = Message::to_encoder(json!({ "task": "describe" }));
        let model: Option<LanguageModel> = engine::send(&message, &Canceller::new(), drop).await.ok();
        let is_usable = |model: &Option<LanguageModel>| model.as_ref().map(|model| model.kept() > Kept::Nowhere);
        if self.model.with_untracked(is_usable) == Some(false) && is_usable(&model) == Some(true) {
            *self.arrivals.write() += 1;
        }
        self.model.set(model);
    }
}

/// The matrix of 1 − arccos(cosine)/π between the embeddings of some statements, in their order.
#[derive(Clone, Copy)]
pub struct Similarities {
    query: Query<Option<Arc<Rows>>>,
    /// For [`crate::widgets::Outcome`]. Wording that the model cannot read fails as `NotApplicable`.
    pub run: Run,
}

impl Similarities {
    /// The matrix, only while it is that of the present statements.
    pub fn current(self) -> Option<Arc<Rows>> {
        self.answer()?
    }

    /// Whether it waits for the user to get the model, for which there is [`crate::widgets::EncoderPanel`].
    pub fn needs_model(self) -> bool {
        matches!(self.answer(), Some(None))
    }

    fn answer(self) -> Option<Option<Arc<Rows>>> {
        self.query.current().map(Arc::unwrap_or_clone)
    }
}

/// Follows `statements`, none of which may be blank. It never starts a download, and needs the model only for a
/// statement that this browser has not embedded before.
pub fn use_similarities(statements: impl Fn() -> Option<Vec<String>> + Send + Sync + 'static) -> Similarities {
    let encoder = use_encoder();
    let query = Query::of(move || {
        let request = |statements| {
            // The count makes it a new request once the model has arrived.
            json!({ "task": "similarities", "statements": statements, "arrivals": encoder.arrivals.get() })
        };
        statements().map(request).map(Message::to_encoder)
    });
    let similarities = Similarities { query, run: query.run };
    Effect::new(move || {
        if similarities.needs_model() {
            encoder.refresh();
        }
    });
    similarities
}
