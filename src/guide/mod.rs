//! Guidance for a newcomer: a walk through a sample that points at the real controls, and each page's next step.

mod next_step;
mod steps;

pub use next_step::NextStep;

use crate::browser::observe::use_presence;
use crate::browser::page;
use crate::state::{Workspace, samples, use_library, use_notices, use_router};
use crate::widgets::{IconButton, Shape};
use leptos::html::Section;
use leptos::prelude::*;
use link::Sample;
use steps::{SAMPLE, STEPS, Step};

const ROOM_FOR_BAR: &str = "html { scroll-padding-bottom: 140px; } body { padding-bottom: 120px; }";

/// The step on show. It outlives the screen, which is rebuilt when the sample opens.
#[derive(Clone, Copy, Default)]
pub struct Guide(RwSignal<Option<usize>>);

#[component]
pub fn StartGuide() -> impl IntoView {
    let (Guide(place), library, notices) = (expect_context(), use_library(), use_notices());
    let sample = Sample::named(SAMPLE).expect("it comes with the site");
    let start = move |_| samples::open(sample, library, notices, move || place.set(Some(0)));
    view! {
        <p class="start-guide">
            "New to factor analysis? "
            <button type="button" on:click=start>"Take the five-minute guide"</button>
        </p>
    }
}

#[component]
pub fn GuideBar() -> impl IntoView {
    let Guide(place) = expect_context();
    let is_about_this = |workspace: Workspace| workspace.project.read_untracked().sample.as_deref() == Some(SAMPLE);
    if !use_context().is_some_and(is_about_this) {
        place.set(None);
    }
    let is_on = Memo::new(move |_| place.get().is_some());
    move || is_on.get().then(|| view! { <Bar place /> })
}

#[component]
fn Bar(place: RwSignal<Option<usize>>) -> impl IntoView {
    let (router, bar) = (use_router(), NodeRef::<Section>::new());
    let index = Memo::new(move |last: Option<&usize>| place.get().or(last.copied()).unwrap_or(0));
    let step = move || -> &'static Step { &STEPS[index.get()] };
    // While sections are still being computed or drawn, the target keeps moving.
    const SETTLED: &str = "body:not(:has(.working, .paced, .table:empty[aria-busy=true]))";
    let target = use_presence(Signal::derive(move || format!("{SETTLED} :is({})", step().target)));
    let is_revealed = StoredValue::new(false);
    let show = move || {
        router.go(step().page);
        page::scroll_to_top();
        is_revealed.set_value(false);
    };
    Effect::new(show);
    Effect::new(move |_| {
        let target = target.get().filter(|_| !is_revealed.get_value())?;
        is_revealed.set_value(true);
        (page::depth(&target)? > 0.5).then(|| target.scroll_into_view())
    });
    // The bar lies in the room kept for it, so taking the focus scrolls the page, which has to be taken back.
    Effect::new(move |_| bar.get()?.focus().ok().map(|()| page::scroll_to_top()));
    let go_to = move |index: Option<usize>| place.set(index.filter(|&index| index < STEPS.len()));
    let leave_on_escape = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Escape" {
            go_to(None);
        }
    };
    view! {
        <section class="guide" aria-label="Guide" tabindex="-1" node_ref=bar on:keydown=leave_on_escape>
            <style>{move || format!("{} {{ outline: 3px solid var(--pointer); outline-offset: 3px; }}", step().target)}</style>
            <style>{ROOM_FOR_BAR}</style>
            <div aria-live="polite">
                <h2>
                    <small>{move || format!("Step {} of {}", index.get() + 1, STEPS.len())}</small>
                    {move || step().title}
                </h2>
                <p>{move || step().text}</p>
            </div>
            <div class="buttons">
                <button type="button" hidden=move || router.page() == step().page on:click=move |_| show()>
                    "Show me"
                </button>
                <button type="button" hidden=move || index.get() == 0 on:click=move |_| go_to(index.get().checked_sub(1))>
                    "Back"
                </button>
                <button type="button" class="primary" on:click=move |_| go_to(Some(index.get() + 1))>
                    {move || if index.get() + 1 < STEPS.len() { "Next" } else { "Finish" }}
                </button>
                <IconButton shape=Shape::Close label="Leave the guide" on_press=move || go_to(None) />
            </div>
        </section>
    }
}
