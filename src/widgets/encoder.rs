//! Gets the language model onto this device, with the user's consent, and removes it again.

use super::{FailureMessage, Icon, JobProgress, Shape, When};
use crate::browser::files;
use crate::state::{Kept, LanguageModel, ModelFile, use_encoder};
use leptos::prelude::*;

#[component]
pub fn EncoderPanel() -> impl IntoView {
    let encoder = use_encoder();
    encoder.refresh();
    view! {
        <div class="encoder" role="group" aria-label="Language model">
            <When some=move || encoder.model() let:model>
                <Show when=move || model.read().kept() == Kept::Nowhere fallback=move || view! { <Present model /> }>
                    <Offer model />
                </Show>
            </When>
            <JobProgress label="Getting the model" job=encoder.job />
            <FailureMessage text=move || encoder.job.status().failure() />
        </div>
    }
}

#[component]
fn Offer(model: Memo<LanguageModel>) -> impl IntoView {
    let encoder = use_encoder();
    let LanguageModel { name, languages, host, .. } = model.get_untracked();
    let missing = move || model.get().files.into_iter().filter(|file| file.kept == Kept::Nowhere).collect::<Vec<_>>();
    let size = move || format!("{:.0} MB", missing().iter().map(|file| file.bytes).sum::<f64>() / 1e6);
    let links = move || {
        let link = |(place, file): (usize, ModelFile)| {
            view! {
                {(place > 0).then_some(" and ")}
                <a href=file.address target="_blank" rel="noreferrer">{file.name}</a>
            }
        };
        missing().into_iter().enumerate().map(link).collect_view()
    };
    let picked = move |event| encoder.adopt(files::picked(&event));
    view! {
        <p>
            "Comparing statements by their meaning takes a language model, "<strong>{name}</strong>", which knows "
            {languages}" only. It is downloaded once from "{host}" and kept in this browser."
        </p>
        <p class="private"><Icon shape=Shape::Lock />"It runs on this computer. Your statements are sent nowhere."</p>
        <Show when=move || !encoder.job.is_working()>
            <div class="toolbar">
                <button type="button" class="primary" on:click=move |_| encoder.download()>
                    <Icon shape=Shape::Download />"Download the model ("{size}")"
                </button>
                <label class="button">
                    "Choose its files" <input type="file" multiple class="unseen" on:change=picked />
                </label>
                <p class="hint">"Needed: "{links}</p>
            </div>
        </Show>
    }
}

#[component]
fn Present(model: Memo<LanguageModel>) -> impl IntoView {
    let encoder = use_encoder();
    let status = move || {
        let model = model.read();
        let place = match model.kept() {
            Kept::Stored => "is kept in this browser",
            _ => "is here until this tab closes, as the browser would not store it",
        };
        format!("The language model {} ({} only) {place}. ", model.name, model.languages)
    };
    view! {
        <p class="hint">
            {status}<button type="button" class="link" on:click=move |_| encoder.remove()>"Remove the model"</button>
        </p>
    }
}
