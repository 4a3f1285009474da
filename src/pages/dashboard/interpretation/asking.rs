//! The dialog that shows what would be sent, beside the two ways to send it.

use super::Drafts;
use super::account::Account;
use crate::browser::files;
use crate::state::{use_accounts, use_interpreter};
use crate::widgets::{Dialog, Message, Segmented, TextInput, Tone};
use interpret::{Connection, Prompt, Question};
use leptos::prelude::*;
use protocol::counted;

#[component]
pub(super) fn Asking(drafts: Drafts) -> impl IntoView {
    let accounts = use_accounts();
    let is_direct = Memo::new(move |_| accounts.choice().direct);
    let questions = Memo::new(move |_| {
        let standings = drafts.standings.read();
        drafts.chosen.get().into_iter().filter_map(|factor| standings.get(factor)?.question.clone()).collect::<Vec<_>>()
    });
    let title =
        Memo::new(move |_| format!("Interpret {}", counted(questions.read().len(), drafts.solution.read().noun())));
    view! {
        <Dialog title open=drafts.open wide=true>
            <div class="asking">
                <div class="route">
                    <Segmented
                        label="How to ask"
                        options=vec![(false, "Copy and paste"), (true, "API key or local model")]
                        value=move || is_direct.get()
                        on_change=move |direct| accounts.choose(|choice| choice.direct = direct)
                    />
                    <Show when=move || is_direct.get() fallback=move || view! { <ByHand drafts questions /> }>
                        <Account />
                        <SendButton drafts questions />
                    </Show>
                </div>
                <Preview questions is_direct />
            </div>
        </Dialog>
    }
}

#[component]
fn Preview(questions: Memo<Vec<Question>>, is_direct: Memo<bool>) -> impl IntoView {
    let accounts = use_accounts();
    let provider = Memo::new(move |_| is_direct.get().then(|| accounts.choice().provider));
    let texts = Memo::new(move |_| {
        let questions = questions.get();
        let whole = Prompt(&questions);
        let parts = provider.get().map_or(vec![whole], |provider| whole.split(provider));
        parts.into_iter().map(Prompt::text).collect::<Vec<_>>()
    });
    let destination = move || match accounts.connection() {
        _ if !is_direct.get() => "FactorFlow sends nothing: you take this text to a chat of your choice.".to_owned(),
        None => "This text goes to the address that you enter.".to_owned(),
        Some(connection) => format!(
            "This text goes to {} in {}, with a JSON schema of the answer. Parts may be sent again if a reply fails.",
            connection.address.as_str(),
            counted(texts.read().len(), "request")
        ),
    };
    view! {
        <div class="preview">
            <h3>"What is sent"</h3>
            <p class="hint">{destination}" It holds item names, wording and signs, and no participant's answers."</p>
            <div tabindex="0" role="group" aria-label="The prompt">
                {move || texts.get().into_iter().map(|text| view! { <pre>{text}</pre> }).collect_view()}
            </div>
        </div>
    }
}

#[component]
fn SendButton(drafts: Drafts, questions: Memo<Vec<Question>>) -> impl IntoView {
    let (accounts, interpreter) = (use_accounts(), use_interpreter());
    let ready = move || accounts.connection().filter(Connection::is_complete);
    let text = move || accounts.connection().map_or("Send".to_owned(), |it| format!("Send to {}", it.address.host()));
    let send = move |_| {
        if let Some(connection) = untrack(ready) {
            interpreter.start(drafts.solution.get_untracked(), connection, questions.get_untracked());
            drafts.open.set(false);
        }
    };
    view! {
        <footer>
            <button type="button" class="primary" disabled=move || ready().is_none() on:click=send>{text}</button>
        </footer>
    }
}

#[component]
fn ByHand(drafts: Drafts, questions: Memo<Vec<Question>>) -> impl IntoView {
    let interpreter = use_interpreter();
    let (pasted, model) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (copied, trouble) = (RwSignal::new(""), RwSignal::new(None::<(Tone, String)>));
    let copy = move |_| {
        let text = Prompt(&questions.get_untracked()).text();
        leptos::task::spawn_local(async move {
            let is_copied = files::copy_text(&text).await;
            copied.try_set(if is_copied { "Copied." } else { "The browser refused. Select the text and copy it." });
        });
    };
    // An answer counts for any factor that it fits, even if the dialog was opened for others since.
    let read = move || {
        let all: Vec<Question> = drafts.standings.get().into_iter().filter_map(|standing| standing.question).collect();
        let answers = match interpret::read_pasted(Prompt(&all), &pasted.get(), &model.get()) {
            Ok(answers) => answers,
            Err(reason) => return trouble.set(Some((Tone::Failure, reason.to_owned()))),
        };
        let (solution, mut missing) = (drafts.solution.get(), drafts.chosen.get());
        missing.retain(|factor| answers.iter().all(|(answered, _)| answered != factor));
        interpreter.cancel(solution.spec.id);
        interpreter.keep(&solution, answers);
        if missing.is_empty() {
            return drafts.open.set(false);
        }
        let count = counted(missing.len(), solution.noun());
        trouble.set(Some((
            Tone::Warning,
            format!("Saved, but it leaves out {count}. The prompt now asks only for the rest."),
        )));
        drafts.chosen.set(missing);
        pasted.set(String::new());
        copied.set("");
    };
    view! {
        <p><b>"1. "</b>"Send the prompt in any chat, such as ChatGPT, Claude or Gemini."</p>
        <div class="toolbar">
            <button type="button" class:primary=move || copied.get().is_empty() on:click=copy>"Copy the prompt"</button>
            <span class="hint" role="status">{copied}</span>
        </div>
        <label class="pasting">
            <span><b>"2. "</b>"Paste its whole answer"</span>
            <textarea rows="6" spellcheck="false" prop:value=pasted on:input=move |event| pasted.set(event_target_value(&event)) />
        </label>
        <TextInput label="Which model wrote it?" placeholder="Optional, for the record" value=model on_input=move |text| model.set(text) />
        {move || trouble.get().map(|(tone, text)| view! { <Message tone><p>{text}</p></Message> })}
        <footer>
            <button type="button" class="primary" disabled=move || pasted.read().trim().is_empty() on:click=move |_| untrack(read)>
                "Check and save"
            </button>
        </footer>
    }
}
