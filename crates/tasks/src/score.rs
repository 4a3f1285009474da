//! `score`: applies a model's weights, or its keys, to the open data.

use crate::context::Context;
use crate::job::Job;
use crate::refusal::{bad_request, bug};
use crate::selection::{Selection, pivot};
use columns::Column;
use itertools::Itertools;
use protocol::{Missing, Problem, ProblemCode, Rescale, Sample, ScaleKeys, Score, ScoreWeights, Scores, Total, listed};
use serde::{Deserialize, Serialize};
use stats::matrix::from_rows;
use stats::scores::{Scorer, prorated};
use stats::screening::gaps_per_row;
use stats::standardized::Scaling;
use std::rc::Rc;

/// About how many numbers are sent in one message, which the page reads in a few milliseconds.
const SCORES_AT_ONCE: usize = 50_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct ScoreRows {
    scorer: Scorer,
    columns: Vec<Column>,
}

impl Job for ScoreRows {
    type Output = Vec<f64>;

    fn run(self) -> Self::Output {
        self.scorer.score(&self.columns)
    }
}

/// The scores of a selection's rows.
pub(crate) struct Scored {
    /// The number of factors or scales, which is at least 1.
    pub width: usize,
    /// Row after row.
    values: Vec<f64>,
    selection: Rc<Selection>,
    listwise: bool,
}

pub(crate) struct ScoredRow<'a> {
    /// In the file, counting from 0.
    pub row: usize,
    pub scores: &'a [f64],
    pub has_gaps: bool,
}

impl Scored {
    /// Passes over the rows without an answer and, under listwise deletion, those with any gap.
    pub fn rows(&self) -> impl Iterator<Item = ScoredRow<'_>> {
        let too_many = if self.listwise { 1 } else { self.selection.columns.len() };
        let rows = self.values.chunks_exact(self.width).zip(gaps_per_row(&self.selection.columns)).enumerate();
        rows.filter(move |(_, (_, gaps))| usize::from(*gaps) < too_many).map(|(place, (scores, gaps))| ScoredRow {
            row: self.selection.file_row(place),
            scores,
            has_gaps: gaps > 0,
        })
    }
}

impl Context<'_> {
    pub async fn score(self, request: Score) -> Result<Scores, Problem> {
        self.require_rows("Scores")?;
        let partly_scored = self.send_scores(&self.scored(&request).await?).await?;
        Ok(Scores { scores: Vec::new(), partly_scored, warnings: Vec::new() })
    }

    /// Sends an entry for each row of the file, in steps. Returns the rows that were scored despite gaps.
    pub(crate) async fn send_scores(self, scored: &Scored) -> Result<Vec<usize>, Problem> {
        let (mut entries, mut partly) = (vec![None; self.session.dataset()?.rows], Vec::new());
        for ScoredRow { row, scores, has_gaps } in scored.rows() {
            entries[row] = Some(scores);
            partly.extend(has_gaps.then_some(row));
        }
        let send = |rows| serde_json::to_string(rows).map(|json| self.host.scores(&json));
        let steps = entries.chunks(SCORES_AT_ONCE.div_ceil(scored.width));
        self.stepwise(steps, 150.0 * SCORES_AT_ONCE as f64, send)
            .await
            .into_iter()
            .try_collect::<_, (), _>()
            .map_err(bug)?;
        Ok(partly)
    }

    pub(crate) async fn scored(self, Score { sample, weights, keys, rescale }: &Score) -> Result<Scored, Problem> {
        let mut scored = match (weights, keys, rescale) {
            (_, _, Some(Rescale { sd, .. })) if *sd <= 0.0 => {
                return Err(bad_request("`rescale` needs an SD above 0."));
            }
            (Some(weights), None, _) => self.factor_scores(sample, weights).await?,
            (None, Some(keys), None) => self.totals(sample, keys).await?,
            (None, Some(_), Some(_)) => {
                return Err(bad_request("`rescale` applies to factor scores, not to sums and means."));
            }
            _ => return Err(bad_request("Scoring needs either `weights` or `keys`.")),
        };
        if let Some(Rescale { mean, sd }) = rescale {
            scored.values.iter_mut().for_each(|score| *score = mean + sd * *score);
        }
        Ok(scored)
    }

    pub async fn factor_scores(self, sample: &Sample, weights: &ScoreWeights) -> Result<Scored, Problem> {
        self.require_rows("Scores")?;
        let selection = self.select_as_read(sample, weights.variables.clone()).await?;
        let scorer = scorer(weights, &selection, weights.reversed.as_ref().unwrap_or(&sample.reverse))?;
        let (variables, width) = scorer.weights.shape();
        let job = |columns| ScoreRows { scorer: scorer.clone(), columns };
        let cost = variables as f64 * (3.0 + width as f64 / 2.0);
        let values = self.split_rows("Scoring", &selection.columns, cost, job).await?;
        Ok(Scored { width, values, selection, listwise: sample.missing == Some(Missing::Listwise) })
    }

    /// A gap counts as the mean of the row's other answers on that scale, so a sum is prorated.
    async fn totals(self, sample: &Sample, keys: &ScaleKeys) -> Result<Scored, Problem> {
        let names = keys.scales.iter().flatten().map(|item| item.variable.clone()).unique().collect_vec();
        if names.is_empty() {
            return Err(bad_request("`keys` needs a scale with at least one item."));
        }
        let selection = self.select_as_read(sample, names).await?;
        let all = &self.session.dataset()?.variables;
        let (rows, width) = (selection.columns[0].len(), keys.scales.len());
        let mut values = vec![0.0; rows * width];
        for (scale, items) in keys.scales.iter().enumerate() {
            let keyed = items.iter().filter_map(|item| {
                let place = selection.names.iter().position(|name| *name == item.variable)?;
                let (column, variable) = (&*selection.columns[place], &all[selection.indices[place]]);
                let reversed = item.reversed != sample.reverse.contains(&item.variable);
                let pivot = || item.scale.map_or_else(|| pivot(variable), |[low, high]| low + high);
                Some(if reversed { column.reversed(pivot()) } else { column.clone() })
            });
            let times = if keys.total == Total::Sum { items.len() as f64 } else { 1.0 };
            let totals = prorated(&keyed.collect_vec(), rows, times);
            values.iter_mut().skip(scale).step_by(width).zip(totals).for_each(|(value, total)| *value = total);
        }
        Ok(Scored { width, values, selection, listwise: sample.missing == Some(Missing::Listwise) })
    }

    async fn select_as_read(self, sample: &Sample, variables: Vec<String>) -> Result<Rc<Selection>, Problem> {
        self.select(&Sample { variables: Some(variables), reverse: Vec::new(), ..sample.clone() }).await
    }
}

/// Checks weights that may have been typed or edited, and completes them from the scored rows where they lack means.
fn scorer(given: &ScoreWeights, selection: &Selection, reversed: &[String]) -> Result<Scorer, Problem> {
    let variables = selection.names.len();
    let matrix = |rows, field: &str| {
        let matrix = from_rows(rows).filter(|matrix| matrix.nrows() == variables && !matrix.is_empty());
        matrix.ok_or_else(|| bad_request(format!("`{field}` needs a row for each variable, all of the same length.")))
    };
    let weights = matrix(&given.weights, "weights")?;
    let predictors = given.predictors.as_ref().map(|rows| matrix(rows, "predictors")).transpose()?;

    let own = std::cell::LazyCell::new(|| Scaling::of(&selection.columns));
    let means = given.means.clone().unwrap_or_else(|| own.means.clone());
    let mut sds = given.sds.clone().unwrap_or_else(|| own.sds.clone());
    if means.len() != variables || sds.len() != variables {
        return Err(bad_request("`means` and `sds` need one number for each variable."));
    }
    let flat = selection.names.iter().zip(&sds).filter(|(_, sd)| !sd.is_normal() || **sd < 0.0);
    let flat = flat.map(|(name, _)| name.clone()).collect_vec();
    if !flat.is_empty() {
        let message =
            format!("There is no positive SD for {}. Give the original sample's means and SDs.", listed(&flat));
        return Err(Problem::new(ProblemCode::ConstantVariable, message).about(flat));
    }
    selection.names.iter().zip(&mut sds).filter(|(name, _)| reversed.contains(name)).for_each(|(_, sd)| *sd = -*sd);
    Ok(Scorer { scaling: Scaling { means, sds }, weights, predictors })
}
