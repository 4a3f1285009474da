//! Finds the rows that pass a list of filters.

use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::{bad_request, not_applicable};
use columns::Column;
use protocol::{Half, Problem, ProblemCode, RowFilter, Sample};
use serde::{Deserialize, Serialize};
use stats::matrix::Inverse;
use stats::standardized::Scaling;
use stats::{Matrix, random, screening};
use std::collections::HashSet;
use std::rc::Rc;
use tables::Variable;

/// The rows that remain after each list of filters, so that editing the last filter repeats only that one.
pub(crate) type RowSets = Memo<Vec<RowFilter>, Vec<u32>, { MOST_FILTERS + 4 }>;

const MOST_FILTERS: usize = 16;

impl Context<'_> {
    /// The file's rows that pass every filter, ascending, or `None` where there are no filters.
    pub async fn passing(self, filters: &[RowFilter]) -> Result<Option<Rc<Vec<u32>>>, Problem> {
        if filters.len() > MOST_FILTERS {
            let message = format!("Up to {MOST_FILTERS} row filters can be applied at once. Remove some.");
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        let mut remaining: Option<Rc<Vec<u32>>> = None;
        for applied in (1..=filters.len()).map(|count| &filters[..count]) {
            let narrow = async {
                let all = self.require_rows("Row filters")? as u32;
                let rows = remaining.take().unwrap_or_else(|| Rc::new((0..all).collect()));
                let keeps = self.last_keeps(applied, &rows).await?;
                Ok(rows.iter().zip(keeps).filter_map(|(&row, keep)| keep.then_some(row)).collect())
            };
            remaining = Some(self.session.row_sets.get(applied.to_vec(), narrow).await?);
        }
        Ok(remaining)
    }

    /// Whether the last of the filters keeps each of `rows`, which passed the others.
    async fn last_keeps(self, filters: &[RowFilter], rows: &[u32]) -> Result<Vec<bool>, Problem> {
        let Some((filter, earlier)) = filters.split_last() else { return Ok(vec![true; rows.len()]) };
        let columns = |names: &[String]| self.numbers(&self.places(names)?);
        let places = rows.iter().map(|&row| row as usize);
        Ok(match filter {
            RowFilter::Values { variable, keep } => {
                let keep: HashSet<&String> = keep.iter().collect();
                let kept = by_text(self.variable(variable)?, |text| text.is_some_and(|text| keep.contains(&text)));
                places.map(kept).collect()
            }
            RowFilter::Range { variable, min, max } => {
                let column = columns(std::slice::from_ref(variable))?.remove(0);
                let range = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
                places.map(|row| range.contains(&column.value(row))).collect()
            }
            RowFilter::Gaps { variables, max_share } => {
                require_share("maxShare", *max_share)?;
                let gaps = screening::gaps_per_row(&columns(variables)?);
                let share = |row| gaps.get(row).map_or(0.0, |&count| f64::from(count) / variables.len() as f64);
                places.map(|row| share(row) <= *max_share).collect()
            }
            RowFilter::StraightLining { variables, min_share } => {
                require_share("minShare", *min_share)?;
                let columns = columns(variables)?;
                let job = |columns| FindStraightLiners { columns, min_share: *min_share };
                let straight = self.split_rows("Screening the rows", &columns, 2.0 * columns.len() as f64, job).await?;
                places.map(|row| straight.get(row) != Some(&true)).collect()
            }
            RowFilter::Outliers { variables, p } => {
                require_share("p", *p)?;
                // Boxed, as the correlations are those of the rows that pass the earlier filters.
                Box::pin(self.outliers(variables, earlier, *p)).await?.into_iter().map(|outlier| !outlier).collect()
            }
            RowFilter::Half { half, seed } => {
                let mut keeps = vec![*half == Half::Second; rows.len()];
                random::subset(rows.len(), rows.len().div_ceil(2), *seed)
                    .into_iter()
                    .for_each(|first| keeps[first] ^= true);
                keeps
            }
        })
    }

    async fn outliers(self, variables: &[String], filters: &[RowFilter], p: f64) -> Result<Vec<bool>, Problem> {
        let sample = Sample { variables: Some(variables.to_vec()), filters: filters.to_vec(), ..Sample::default() };
        let analysed = self.analysed(&sample).await?;
        analysed.require_independent()?;
        let Some(Inverse { matrix: precision, .. }) = analysed.inverse.as_ref().filter(|_| !analysed.smoothed) else {
            let message = "Outliers cannot be measured, as the gaps in these variables make their correlations \
                contradict each other. Drop the rows with many gaps first.";
            return Err(not_applicable(message));
        };
        let (columns, scaling) = (
            &analysed.columns,
            Scaling {
                means: analysed.means.clone().unwrap_or_default(),
                sds: analysed.sds.clone().unwrap_or_default(),
            },
        );
        let job = |columns| FindOutliers { columns, scaling: scaling.clone(), precision: precision.clone(), p };
        self.split_rows("Finding outliers", columns, 300.0 + precision.len() as f64 / 2.0, job).await
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindOutliers {
    columns: Vec<Column>,
    scaling: Scaling,
    precision: Matrix,
    p: f64,
}

impl Job for FindOutliers {
    type Output = Vec<bool>;

    fn run(self) -> Self::Output {
        screening::outliers(&self.columns, &self.scaling, &self.precision, self.p)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindStraightLiners {
    columns: Vec<Column>,
    min_share: f64,
}

impl Job for FindStraightLiners {
    type Output = Vec<bool>;

    fn run(self) -> Self::Output {
        let shares = screening::commonest_answer_shares(&self.columns);
        shares.into_iter().map(|share| share.is_some_and(|share| share >= self.min_share)).collect()
    }
}

fn require_share(option: &str, share: f64) -> Result<(), Problem> {
    let message = || format!("A filter's `{option}` must lie between 0 and 1, not {share}.");
    (0.0..=1.0).contains(&share).then_some(()).ok_or_else(|| bad_request(message()))
}

/// A function from a row to `judge` of its cell as text. It judges each level of a coded column only once.
pub(crate) fn by_text<T: Copy>(
    variable: &Variable,
    mut judge: impl FnMut(Option<String>) -> T,
) -> impl FnMut(usize) -> T {
    let mut known = [None; 256];
    move |row| match variable.numbers.as_deref() {
        Some(Column::Coded { codes, .. }) => {
            *known[usize::from(codes[row])].get_or_insert_with(|| judge(variable.text(row)))
        }
        _ => judge(variable.text(row)),
    }
}
