//! `scoreSummary`: factor scores in a form that is small enough to draw.

use crate::context::Context;
use crate::filters::by_text;
use crate::refusal::{bad_request, not_applicable};
use crate::score::ScoredRow;
use itertools::Itertools;
use protocol::{
    DEFAULT_SEED, Level, Problem, ScoreDistribution, ScoreGroup, ScorePoint, ScoreSummary, SummarizeScores,
};
use stats::descriptives::{Bins, Moments, Tally, mean_interval};
use stats::random;
use stats::scatter::MOST_POINTS;

impl Context<'_> {
    pub async fn score_summary(self, request: SummarizeScores) -> Result<ScoreSummary, Problem> {
        let SummarizeScores { sample, weights, group } = request;
        let weights = weights.ok_or_else(|| bad_request("A summary of scores needs `weights`."))?;
        let grouping = group.as_ref().map(|name| self.variable(name)).transpose()?;
        let levels: &[Level] = grouping.map_or(&[], |variable| &variable.summary.levels);
        let scored = self.factor_scores(&sample, &weights).await?;
        if let Some(name) = group.filter(|_| levels.is_empty()) {
            let message = format!("{name} does not have a few values to group by. Choose a variable with up to 50.");
            return Err(not_applicable(message).about(vec![name]));
        }

        // The rows that miss the grouping variable come after its levels.
        let level_of = |text: Option<String>| levels.iter().position(|level| Some(&level.value) == text.as_ref());
        let mut level_of_row = grouping.map(|variable| by_text(variable, level_of));
        let placed = |row: &ScoredRow| level_of_row.as_mut().and_then(|of| of(row.row)).unwrap_or(levels.len());
        let rows = scored.rows().collect_vec();
        let row_levels = rows.iter().map(placed).collect_vec();
        let mut members = vec![Vec::new(); levels.len() + 1];
        rows.iter().zip(&row_levels).for_each(|(row, &level)| members[level].push(row.scores));
        let occupied = members.iter().positions(|rows| !rows.is_empty()).collect_vec();

        let everyone = rows.iter().map(|row| row.scores).collect_vec();
        // One factor's moments and histogram, for each row.
        let cost = |rows: usize| 30.0 * rows as f64;
        let covering = |factor| Some(Bins::covering(&Moments::of(tally(&everyone, factor))?));
        let bins = self.stepwise(0..scored.width, cost(rows.len()), covering).await.into_iter().flatten().collect_vec();
        let mut groups = Vec::new();
        for &level in &occupied {
            let own = |(bins, factor)| distribution(tally(&members[level], factor), bins);
            let factors = self.stepwise(bins.iter().zip(0..), cost(members[level].len()), own).await;
            groups.push(ScoreGroup {
                value: levels.get(level).map(|level| level.value.clone()),
                label: levels.get(level).and_then(|level| level.label.clone()),
                n: members[level].len(),
                factors: factors.into_iter().flatten().collect(),
            });
        }
        let chosen = random::subset(rows.len(), MOST_POINTS, sample.seed.unwrap_or(DEFAULT_SEED));
        let points = chosen.into_iter().map(|place| ScorePoint {
            number: rows[place].row + 1,
            group: occupied.partition_point(|&level| level < row_levels[place]),
            scores: rows[place].scores.to_vec(),
        });
        Ok(ScoreSummary {
            n: rows.len(),
            partly_scored: rows.iter().filter(|row| row.has_gaps).count(),
            groups,
            points: points.collect(),
            warnings: Vec::new(),
        })
    }
}

fn tally(rows: &[&[f64]], factor: usize) -> impl Tally {
    rows.iter().map(move |scores| (scores[factor], 1))
}

fn distribution(scores: impl Tally, bins: &Bins) -> Option<ScoreDistribution> {
    let moments = Moments::of(scores.clone())?;
    let interval = mean_interval(&moments);
    Some(ScoreDistribution { mean: moments.mean, sd: moments.sd(), interval, histogram: bins.histogram(scores) })
}
