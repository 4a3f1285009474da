//! A model as an R script and as SPSS syntax: to read, to copy, and to download with the data.

use crate::browser::engine::{self, Message as Question};
use crate::browser::{Canceller, files};
use crate::state::{Job, Status, Workspace, use_notices, use_workspace};
use crate::widgets::{Card, JobProgress, Message, Outcome, Segmented, Select, Tone};
use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::*;
use project::{ModelId, Request};
use protocol::{Problem, Script, ZipPiece, ZipRerun};
use web_sys::Blob;

const HELP: &str = "The download is a zip file with an R script, SPSS syntax where SPSS has the method, and the data as \
                    they were analysed: filtered, recoded and reverse-scored. The script fits the model afresh, and \
                    ends by comparing its results with FactorFlow's. It holds the respondents' answers, so share it \
                    only where you may share those.";

#[derive(Clone, Copy, PartialEq)]
enum Analysis {
    Model(ModelId),
    Invariance(ModelId),
}

#[component]
pub fn Rerun(models: Memo<Vec<ModelId>>) -> impl IntoView {
    let (workspace, notices) = (use_workspace(), use_notices());
    let options =
        Memo::new(move |_| models.get().into_iter().flat_map(|id| analyses(workspace, id)).collect::<Vec<_>>());
    let (wanted, is_spss, is_open) = (RwSignal::new(None), RwSignal::new(false), RwSignal::new(false));
    let chosen = Memo::new(move |_| {
        let options = options.read();
        options.iter().find(|(analysis, _)| Some(*analysis) == wanted.get()).or(options.first()).cloned()
    });
    let request = Memo::new(move |_| request(workspace, chosen.get()?.0));
    let scripts = workspace.ask(move || request.get());
    let script = Memo::new(move |_| {
        let scripts = scripts.get()?;
        let reason = || scripts.unavailable.first().map(|lacking| lacking.reason.clone()).unwrap_or_default();
        Some(if is_spss.get() { scripts.spss.clone().ok_or_else(reason) } else { Ok(scripts.r.clone()) })
    });
    let copy = move |_| {
        let Some(Ok(Script { text, .. })) = script.get_untracked() else { return };
        leptos::task::spawn_local(async move {
            if files::copy_text(&text).await {
                notices.tell("Copied. It reads the files in the download.");
            } else {
                notices.fail("The browser refused. Select the text and copy it.");
            }
        });
    };

    let job = Job::with_notice("The script and data could not be written.");
    let download = move |_| {
        let (Some(rerun), Some((_, name))) = (request.get_untracked(), chosen.get_untracked()) else { return };
        let data = untrack(|| workspace.opened()).map(|opened| opened.id.clone());
        job.start(async move |canceller| {
            let zip = zip(data.as_deref(), ZipRerun { rerun, piece: 0 }, canceller).await?;
            files::download(&files::file_name(&format!("{name} script"), "zip"), &zip);
            Ok(())
        });
    };
    let is_stale = move || scripts.current().is_none();
    let shown = move || match script.get() {
        Some(Ok(script)) => Some(listing(script, is_open)),
        Some(Err(reason)) => Some(message(Tone::Note, format!("{reason} The R script reproduces this model."))),
        None if scripts.run.status() == Status::Idle => {
            Some(message(Tone::Note, "There is a script once the model has a result.".into()))
        }
        None => None,
    };
    let choices =
        Signal::derive(move || options.get().into_iter().map(|(analysis, name)| (Some(analysis), name)).collect());
    view! {
        <Card title="Reproduce in R or SPSS" help=HELP attr:class="card rerun">
            <div class="toolbar">
                <Select
                    label="Analysis"
                    options=choices
                    value=move || chosen.get().map(|(analysis, _)| analysis)
                    on_change=move |analysis| wanted.set(analysis)
                />
                <Segmented
                    label="Program"
                    options=vec![(false, "R"), (true, "SPSS")]
                    value=move || is_spss.get()
                    on_change=move |spss| is_spss.set(spss)
                />
                <button type="button" disabled=move || is_stale() || job.is_working() on:click=download>
                    "Download script and data"
                </button>
                <button type="button" disabled=move || is_stale() || !matches!(*script.read(), Some(Ok(_))) on:click=copy>
                    "Copy script"
                </button>
            </div>
            <JobProgress label="Writing the data" job />
            <Outcome run=scripts.run>{shown}</Outcome>
        </Card>
    }
}

fn message(tone: Tone, text: String) -> AnyView {
    view! { <Message tone><p>{text}</p></Message> }.into_any()
}

fn listing(Script { text, differences }: Script, is_open: RwSignal<bool>) -> AnyView {
    let toggled = move |event: web_sys::Event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open());
    let differences: Vec<AnyView> = differences.into_iter().map(|text| message(Tone::Warning, text)).collect();
    view! {
        {differences}
        <details open=is_open.get_untracked() on:toggle=toggled>
            <summary>"Read the script"</summary>
            <pre role="group" aria-label="Script" tabindex="0">{text}</pre>
        </details>
    }
    .into_any()
}

/// What there is to reproduce of a model, with its name.
fn analyses(workspace: Workspace, id: ModelId) -> Vec<(Analysis, String)> {
    let Some(spec) = workspace.cfa(id) else { return vec![(Analysis::Model(id), workspace.model_name(id))] };
    let name = present::confirm::title::name(&spec);
    let invariance = spec.group.map(|group| (Analysis::Invariance(id), format!("{name}: invariance across {group}")));
    [(Analysis::Model(id), name)].into_iter().chain(invariance).collect()
}

/// `None` while an exploratory model has no result, or a confirmatory one no valid syntax.
fn request(workspace: Workspace, analysis: Analysis) -> Option<protocol::Rerun> {
    let (Analysis::Model(id) | Analysis::Invariance(id)) = analysis;
    let mut rerun = protocol::Rerun::default();
    match (workspace.cfa(id), analysis) {
        (Some(spec), Analysis::Invariance(_)) => rerun.invariance = Some(spec.invariance(&workspace.project.read())?),
        (Some(spec), Analysis::Model(_)) => rerun.confirm = Some(spec.request(&workspace.project.read())?),
        (None, _) => {
            rerun.factor_names =
                workspace.current_solution(id)?.factors.iter().map(|factor| factor.label.clone()).collect();
            match workspace.request(id)? {
                Request::Fit(fit) => rerun.fit = Some(fit),
                Request::Rotate(rotate) => rerun.rotate = Some(rotate),
            }
        }
    }
    Some(rerun)
}

/// It comes in pieces, none of which is long enough to stall the page.
async fn zip(data: Option<&str>, mut request: ZipRerun, canceller: &Canceller) -> Result<Blob, Problem> {
    let parts = js_sys::Array::new();
    loop {
        let ZipPiece { pieces, base64, .. } = engine::send(&Question::new(data, &request), canceller, drop).await?;
        let bytes = BASE64_STANDARD.decode(base64).expect("the engine writes base 64");
        parts.push(&js_sys::Uint8Array::from(bytes.as_slice()));
        request.piece += 1;
        if request.piece == pieces {
            return Ok(Blob::new_with_u8_array_sequence(&parts).expect("bytes make a blob"));
        }
    }
}
