//! Work under way, with the button that cancels it.

use crate::browser::engine::Progress;
use crate::state::Job;
use leptos::prelude::*;

/// It appears only after a moment, so that quick work does not flicker.
#[component]
pub fn ProgressBar(
    #[prop(into)] label: Signal<String>,
    progress: Signal<Option<Progress>>,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    let stage = move || progress.get().map_or_else(|| label.get(), |progress| progress.stage);
    let fraction = move || progress.get().map(|progress| progress.fraction).filter(|&fraction| fraction > 0.0);
    view! {
        <div class="working" role="status">
            <span>{stage}"…"</span>
            <progress value=fraction aria-label=stage></progress>
            <button type="button" class="small" on:click=move |_| on_cancel.run(())>"Cancel"</button>
        </div>
    }
}

#[component]
pub fn JobProgress(label: &'static str, job: Job) -> impl IntoView {
    let progress = Signal::derive(move || job.status().progress());
    view! { <Show when=move || job.is_working()><ProgressBar label progress on_cancel=move || job.cancel() /></Show> }
}
