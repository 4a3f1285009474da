//! An open data set with its caches, and the dispatch of requests to tasks.

use crate::context::{Context, Host};
use crate::refusal::bad_request;
use crate::request;
use crate::summary::SummaryFile;
use protocol::{Problem, ProblemCode};
use tables::{Dataset, File};

/// The default session holds no data, and answers the tasks that need none.
#[derive(Default)]
pub struct Session {
    dataset: Option<Dataset>,
    /// What stands in for the values, where `dataset` has none.
    pub(crate) summary: Option<SummaryFile>,
    pub(crate) archives: crate::rerun::Archives,
    pub(crate) matrices: crate::analysed::Matrices,
    pub(crate) models: crate::fit::Models,
    pub(crate) retained: crate::retain::Retained,
    pub(crate) row_sets: crate::filters::RowSets,
    pub(crate) selections: crate::selection::Selections,
    pub(crate) sheets: crate::score_sheet::Sheets,
}

impl Session {
    /// Reads a file. Returns the session and the `open` result as JSON.
    pub fn open(id: &str, options: &str, file: &dyn File, host: &dyn Host) -> Result<(Self, String), Problem> {
        let (dataset, summary, opened) = crate::open::open(id, options, file, host)?;
        Ok((Self { dataset: Some(dataset), summary, ..Self::default() }, opened))
    }

    /// Answers one request. `options` and the result are JSON.
    pub async fn answer(&self, task: &str, options: &str, host: &dyn Host) -> Result<String, Problem> {
        let context = Context { session: self, host };
        match task {
            "loadings" => request::answer(options, async |request| crate::open::loadings(request)).await,
            "wording" => request::answer(options, async |request| tables::read_wording(&request)).await,
            "diagnose" => request::answer(options, async |request| context.diagnose(request).await).await,
            "correlate" => request::answer(options, async |request| context.correlate(request).await).await,
            "prior" => request::answer(options, async |request| crate::fit::read_prior(&request)).await,
            "describe" => request::answer(options, async |request| context.describe(request).await).await,
            "fit" => request::answer(options, async |request| context.fit(request).await).await,
            "hierarchy" => request::answer(options, async |request| context.hierarchy(request).await).await,
            "rotate" => request::answer(options, async |request| context.rotate(request).await).await,
            "congruence" => request::answer(options, async |request| crate::fit::compare_factors(request)).await,
            "vByRotation" => request::answer(options, async |request| context.v_by_rotation(request).await).await,
            "retain" => request::answer(options, async |request| context.retain(request).await).await,
            "score" => request::answer(options, async |request| context.score(request).await).await,
            "scoreSheet" => request::answer(options, async |request| context.score_sheet(request).await).await,
            "correlationMap" => request::answer(options, async |request| context.correlation_map(request).await).await,
            "scoreSummary" => request::answer(options, async |request| context.score_summary(request).await).await,
            "rerun" => request::answer(options, async |request| context.rerun(request).await).await,
            "rerunZip" => request::answer(options, async |request| context.rerun_zip(request).await).await,
            "cells" => request::answer(options, async |request| context.cells(request).await).await,
            "rows" => request::answer(options, async |request| context.count_rows(request).await).await,
            "gaps" => request::answer(options, async |request| context.gaps(request).await).await,
            "scatter" => request::answer(options, async |request| context.scatter(request).await).await,
            "confirm" => request::answer(options, async |request| context.confirm(request).await).await,
            "invariance" => request::answer(options, async |request| context.invariance(request).await).await,
            "nested" => request::answer(options, async |request| context.nested(request).await).await,
            "summarize" => request::answer(options, async |request| context.summarize(request).await).await,
            _ => Err(bad_request(format!("There is no task named {task}."))),
        }
    }

    pub(crate) fn dataset(&self) -> Result<&Dataset, Problem> {
        let message = "This task needs `data`: the id that `open` returned.";
        self.dataset.as_ref().ok_or_else(|| Problem::new(ProblemCode::UnknownData, message))
    }
}
