//! The pages about FactorFlow itself, which need no project.

mod about;
mod glossary;
mod language_models;
mod privacy;

pub use about::About;
pub use glossary::Glossary;
pub use language_models::LanguageModels;
pub use privacy::{Erased, Privacy};

use crate::state::Page;
use leptos::prelude::*;

#[component]
pub fn SiteLinks() -> impl IntoView {
    let link = |page: Page| view! { <a href=page.address()>{page.title()}</a> };
    view! { <p class="site-links">{Page::OF_SITE.map(link)}</p> }
}

/// A heading over terms and what there is to say about each.
fn terms(heading: impl IntoView + 'static, entries: &[(&'static str, &'static str)]) -> AnyView {
    let entry = |&(term, text): &(&'static str, &'static str)| view! { <dt>{term}</dt><dd>{text}</dd> };
    view! { <section><h2>{heading}</h2><dl>{entries.iter().map(entry).collect_view()}</dl></section> }.into_any()
}
