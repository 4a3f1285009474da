//! The state of both kinds of language model, in one place.

use crate::state::use_accounts;
use crate::widgets::EncoderPanel;
use leptos::prelude::*;

#[component]
pub fn LanguageModels() -> impl IntoView {
    let accounts = use_accounts();
    let status = move || match accounts.connection().filter(|_| accounts.choice().direct) {
        Some(it) if it.is_complete() => {
            let key = match accounts.key(&it.address) {
                key if key.secret.is_empty() => "",
                key if key.remembered => " Its key is remembered in this browser.",
                _ => " Its key is gone when this tab closes.",
            };
            format!("Prompts go to {} at {}, when you send them.{key}", it.model, it.address.host())
        }
        _ => "No provider is set up. You can still copy the prompt into any chat, and paste the answer.".to_owned(),
    };
    view! {
        <article class="prose">
            <h1>"Language models"</h1>
            <p class="lead">"Two optional features read the items' wording. Neither sees anyone's answers."</p>
            <section>
                <h2>"Comparing statements"</h2>
                <p>"This gives the semantic prior in the Dashboard's Meaning tab, and finds near-duplicate wording."</p>
                <EncoderPanel />
            </section>
            <section>
                <h2>"Drafting labels for factors"</h2>
                <p>"This is under Interpretation in the Meaning tab, where you also choose the provider and see each prompt first."</p>
                <p role="status"><strong>{status}</strong></p>
            </section>
        </article>
    }
}
