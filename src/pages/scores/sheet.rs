//! The scores themselves: the first rows, and the download of all of them.

use super::source::{File, Source};
use super::use_scoring;
use crate::browser::engine::{self, Message as Request, Progress};
use crate::browser::{Canceller, files};
use crate::state::{Job, Query, use_style, use_workspace};
use crate::widgets::{
    Card, DataTable, FileButton, JobProgress, Message, Outcome, Select, Tone, Warnings, When, worded,
};
use leptos::prelude::*;
use present::model::Solution;
use present::{Table, scores};
use project::Beside;
use protocol::{MOST_CELLS, Problem, ScaleKeys, Score, ScoreSheet, ScoreWeights, TabulateScores, WarningCode, counted};
use std::sync::Arc;
use web_sys::Blob;

const PREVIEW_ROWS: usize = 10;

/// What the scores are made with: `weights` or `keys`.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub solution: Memo<Arc<Solution>>,
    pub weights: Memo<Option<ScoreWeights>>,
    pub keys: Memo<Option<ScaleKeys>>,
    /// Whether they follow from the present options, and not from earlier ones.
    pub is_current: Signal<bool>,
}

#[component]
pub fn Sheet(recipe: Recipe, source: Source) -> impl IntoView {
    let (view, scoring, style) = (use_workspace().view, use_scoring(), use_style());
    let (solution, file) = (recipe.solution, Memo::new(move |_| source.file()));
    let obstacle = Memo::new(move |_| match (file.get(), source.own()) {
        _ if scoring.get().rescale().is_some_and(|scale| scale.sd <= 0.0) => Some("The SD must be above 0.".to_owned()),
        (Some(File { name, opened }), _) => scores::lacking(&opened, &name, &solution.get().model.variables),
        (None, Some(_)) => Some(format!("A matrix has no rows to score. {OPEN_ANSWERS}")),
        (None, None) => Some(format!("This project holds only loadings. {OPEN_ANSWERS}")),
    });
    let request = Memo::new(move |_| {
        let (file, solution) = (file.get().filter(|_| obstacle.read().is_none())?, solution.get());
        let (sample, rescale) = (source.sample(&solution.spec), scoring.get().rescale());
        let score = Score { sample, weights: recipe.weights.get(), keys: recipe.keys.get(), rescale };
        let beside = scores::beside(&file.opened, &solution.model.variables, scoring.get().beside);
        Some((file, TabulateScores { score, beside, ..TabulateScores::default() }))
    });
    let preview = Query::<ScoreSheet>::of(move || {
        let (file, mut request) = request.get()?;
        request.beside.truncate(scores::MOST_BESIDE);
        Some(Request::new(Some(&file.opened.id), &TabulateScores { count: PREVIEW_ROWS, ..request }))
    });

    let title = move || file.get().map_or("Scores".to_owned(), |file| format!("Scores for {}", file.name));
    let columns =
        [(Beside::Identifiers, "ID columns"), (Beside::AllButItems, "All but the items"), (Beside::All, "All columns")];
    let columns = Signal::stored(worded(&columns));
    let warnings = move || {
        let warnings = source.other().map(|file| file.opened.warnings.clone()).unwrap_or_default();
        warnings.into_iter().filter(|warning| warning.code != WarningCode::LeftOut).collect::<Vec<_>>()
    };
    let back = move || {
        let own = source.other().and(source.own()).filter(|own| own.opened.rows > 0)?;
        Some(view! { <button type="button" on:click=move |_| source.close()>"Back to "{own.name}</button> })
    };
    let explanation = move || {
        let tone = if file.read().is_some() { Tone::Failure } else { Tone::Note };
        obstacle.get().map(|text| view! { <Message tone><p>{text}</p></Message> })
    };
    let ready = Memo::new(move |_| request.get().filter(|_| recipe.is_current.get() && preview.current().is_some()));
    view! {
        <Card
            title=Signal::derive(title)
            help=scores::HELP
            reading=Signal::derive(move || preview.get().map(|sheet| scores::reading(&sheet)))
        >
            <div class="toolbar score-tools">
                <Show when=move || request.read().is_some()>
                    <Download ready solution />
                    <Select
                        label="Include"
                        options=columns
                        value=move || scoring.get().beside
                        on_change=move |beside| view.write().scoring.beside = beside
                    />
                </Show>
                <FileButton label="Score another file…" on_pick=move |file| source.open(file) />
                {back}
            </div>
            {explanation}
            <Warnings warnings=Signal::derive(warnings) />
            <Outcome run=preview.run>
                <When some=move || preview.get() let:sheet>
                    <DataTable
                        title="The first rows of scores"
                        table=Signal::derive(move || scores::table(&sheet.get(), &solution.get(), style.get()))
                        on_action=None
                    />
                    <Show when=move || { sheet.get().total > PREVIEW_ROWS }>
                        <p class="hint">
                            "The first "{PREVIEW_ROWS}". The download has all "{move || counted(sheet.get().total, "row")}
                            ", in the file's order."
                        </p>
                    </Show>
                </When>
            </Outcome>
        </Card>
    }
}

const OPEN_ANSWERS: &str = "Choose a file of answers whose columns have the same names as the model's variables.";

#[component]
fn Download(ready: Memo<Option<(File, TabulateScores)>>, solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (job, style) = (Job::with_notice("The scores could not be written."), use_style());
    let start = move |_| {
        let Some((file, request)) = ready.get_untracked() else { return };
        let head = untrack(|| scores::head(&request.beside, &solution.get(), style.get()));
        job.start(async move |canceller| {
            let report = |fraction| job.report(Progress { stage: "Writing".to_owned(), fraction });
            let csv = csv(&file, request, Table::new(head, []), canceller, report).await?;
            let stem = file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem);
            files::download(&files::file_name(&format!("{stem} scores"), "csv"), &csv);
            Ok(())
        });
    };
    view! {
        <button type="button" class="primary" disabled=move || job.is_working() || ready.read().is_none() on:click=start>
            "Download scores"
        </button>
        <JobProgress label="Writing" job />
    }
}

/// The engine writes it in pieces, none of which is long enough to stall the page.
async fn csv(
    file: &File,
    mut request: TabulateScores,
    head: Table,
    canceller: &Canceller,
    report: impl Fn(f64),
) -> Result<Blob, Problem> {
    let mut pieces = vec![files::text_blob(&head.csv())];
    (request.csv, request.count) = (true, MOST_CELLS / head.head.len());
    for start in (0..file.opened.rows).step_by(request.count.max(1)) {
        report(start as f64 / file.opened.rows as f64);
        request.start = start;
        let piece: ScoreSheet = engine::send(&Request::new(Some(&file.opened.id), &request), canceller, drop).await?;
        pieces.push(files::text_blob(&piece.csv.unwrap_or_default()));
    }
    Ok(files::joined(&pieces))
}
