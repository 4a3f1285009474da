//! What is stored, what can leave, and the button that erases everything.

use super::terms;
use crate::browser::address;
use crate::browser::stored::{self, Usage};
use crate::state::{Page, use_encoder, use_library, use_notices, use_reader};
use crate::widgets::{Dialog, Empty};
use leptos::prelude::*;
use leptos::task::spawn_local;

const STORED: &[(&str, &str)] = &[
    (
        "Your projects",
        "In IndexedDB: a whole copy of each data file that you opened, with its wording, tags, filters, priors, \
         models, bootstraps, interpretations and view. It stays until you delete the project.",
    ),
    (
        "Your settings",
        "In IndexedDB: the theme and the like, the project that was open last, and your choice of language model.",
    ),
    (
        "API keys",
        "In IndexedDB, and only those that you asked to have remembered. Any other is gone when the tab closes. No \
         key is ever part of a project or a project file.",
    ),
    ("The site's files", "In Cache Storage, so that FactorFlow works without a network."),
    (
        "The sentence encoder",
        "In Cache Storage, if you asked for it: the model (91 MB), and the numbers that it gave for each statement. \
         Those are filed under a digest, without the wording.",
    ),
    (
        "Who can read it",
        "None of it is encrypted. Anyone who uses this browser profile can read it, and so can other sites under the \
         same host name. FactorFlow sets no cookie.",
    ),
];

const LEAVING: &[(&str, &str)] = &[
    (
        "Respondents' answers",
        "Never. Every statistic is computed in this browser, and there is no account, tracking or analytics.",
    ),
    (
        "When the site loads",
        "Its host is asked for the site's files and for updates, and sees your IP address as any website does.",
    ),
    (
        "When you download the encoder",
        "huggingface.co and its file servers are asked for two files, and see your IP address. Statements are \
         compared here, and are not sent.",
    ),
    (
        "When you ask a language model",
        "The provider that you chose gets your key and the prompt, which you see first: the names and wording of each \
         factor's items, and the signs of their loadings. Listing its models sends only the key.",
    ),
    (
        "When a link names an address",
        "A link to FactorFlow can name a data or project file on the web. That server is asked for the file, and sees \
         your IP address. It is sent nothing of your projects.",
    ),
    (
        "When you save or copy",
        "What you download or copy goes where you put it. A project file holds the whole data file, unless you leave \
         out the rows.",
    ),
];

#[component]
pub fn Privacy() -> impl IntoView {
    let usage = RwSignal::new(String::new());
    spawn_local(async move { drop(usage.try_set(describe(stored::usage().await))) });
    view! {
        <article class="prose">
            <h1>"Privacy"</h1>
            <p class="lead">"FactorFlow runs wholly in your browser. Your data are read, analysed and kept on this computer."</p>
            {terms("What is stored in this browser", STORED)}
            {terms("What can leave, and when", LEAVING)}
            <section>
                <h2>"Storage now"</h2>
                <p>{usage}</p>
                <Erase />
            </section>
        </article>
    }
}

fn describe(usage: Option<Usage>) -> String {
    let Some(Usage { persistent, usage, quota }) = usage else {
        return "This browser does not say how much is stored, or whether it will be kept.".to_owned();
    };
    let lasting = if persistent {
        "Storage is persistent: the browser clears it only when you ask."
    } else {
        "Storage is not persistent: the browser may clear it when the disk runs low, or after a time without a visit. \
         FactorFlow asks for persistence whenever it stores a new project, but the browser decides. Save a project \
         file of any work that matters."
    };
    let allowed = protocol::grouped((quota / 1e6) as usize);
    format!("The sites under this host name use {:.1} MB of the {allowed} MB that they may. {lasting}", usage / 1e6)
}

#[component]
fn Erase() -> impl IntoView {
    let (storage, notices, confirming) = (use_library().storage, use_notices(), RwSignal::new(false));
    let erase = move |_| {
        confirming.set(false);
        spawn_local(async move {
            if !storage.erase().await {
                notices.fail("The browser refused to erase everything. Clear this site's data in its settings.");
            }
        });
    };
    view! {
        <button type="button" class="danger" on:click=move |_| confirming.set(true)>"Erase everything…"</button>
        <Dialog title="Erase everything?" open=confirming>
            <p>
                "All projects, settings and remembered keys, the sentence encoder and the offline copy will be removed "
                "from this browser, and FactorFlow will stop in every tab. This cannot be undone. Files on your "
                "computer stay as they are."
            </p>
            <footer>
                <button type="button" on:click=move |_| confirming.set(false)>"Keep it all"</button>
                <button type="button" class="danger" on:click=erase>"Erase everything"</button>
            </footer>
        </Dialog>
    }
}

/// Takes the app's place in every tab. It does not reload by itself, which would store the site's files again.
#[component]
pub fn Erased() -> impl IntoView {
    use_encoder().job.cancel();
    use_reader().cancel();
    let restart = |_| {
        address::set_hash(&Page::Overview.address());
        address::reload();
    };
    view! {
        <main>
            <h1 class="unseen">"Erased"</h1>
            <Empty title="Everything has been erased">
                <p role="status">"FactorFlow keeps nothing in this browser now. You can close this tab."</p>
                <button type="button" on:click=restart>"Start again"</button>
            </Empty>
        </main>
    }
}
