//! The first page: what FactorFlow is for, and the ways to open data.

mod paste;
mod samples;
mod tour;

use crate::guide::StartGuide;
use crate::parts::{PasteLoadings, ProjectList};
use crate::state::use_library;
use crate::widgets::{FileButton, Icon, Shape};
use leptos::prelude::*;
use paste::Paste;
use samples::Samples;
use tour::Tour;

#[component]
pub fn Overview() -> impl IntoView {
    let library = use_library();
    view! {
        <div class="overview">
            <section class="welcome">
                <div>
                    <h1>"See what your questionnaire measures"</h1>
                    <p class="lead">
                        "FactorFlow does exploratory factor analysis in your browser. Open a survey file as it is, and "
                        "read a rotated solution a second later, with numbers that are tested against R."
                    </p>
                    <p class="promise"><Icon shape=Shape::Lock />"Your data never leave this computer."</p>
                    <StartGuide />
                </div>
                <DropZone />
            </section>
            <Show when=move || !library.listings().is_empty()>
                <section class="stored">
                    <h2>"Your projects"</h2>
                    <ProjectList />
                </section>
            </Show>
            <Samples />
            <Tour />
            <super::SiteLinks />
        </div>
    }
}

#[component]
fn DropZone() -> impl IntoView {
    let library = use_library();
    view! {
        <div class="drop-zone">
            <Icon shape=Shape::Upload />
            <strong>"Drop a data or project file here"</strong>
            <div class="buttons">
                <FileButton label="Choose a file" primary=true on_pick=move |file| library.open_picked(file) />
                <Paste />
            </div>
            <p class="hint">"CSV, Excel, SPSS or Stata, or an export from Qualtrics, Google Forms and the like"</p>
            <PasteLoadings class="link" />
        </div>
    }
}
