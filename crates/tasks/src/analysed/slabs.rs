//! Correlations of long columns, divided by their rows, so that each cell is sent once and no worker holds many.

use super::pairs::{Pairs, STAGE};
use crate::context::Context;
use crate::job::Job;
use crate::refusal::bug;
use columns::Column;
use futures::TryStreamExt;
use protocol::{Correlation, Problem};
use serde::{Deserialize, Serialize};
use stats::correlation::{self, Coefficient, Part, Tally};
use std::rc::Rc;

/// The most rows in one job.
const SLAB: usize = 50_000;
/// Adding up larger tallies would keep the owning worker too long.
const MOST_COUNTS: usize = 1_000_000;

impl Context<'_> {
    /// `None` where the columns are short, or these correlations cannot be put together from runs of rows.
    pub(super) async fn by_slabs(
        self,
        columns: &[Rc<Column>],
        kind: Correlation,
        pairs: &[[usize; 2]],
    ) -> Result<Option<Vec<Coefficient>>, Problem> {
        if columns[0].len() <= SLAB || pairs.is_empty() {
            return Ok(None);
        }
        let Pairs { columns, pairs, .. } = Pairs::new(columns, kind, pairs);
        let pairs = Rc::new(pairs);
        match (kind, Tally::size(&columns, &pairs)) {
            (Correlation::Pearson, _) => {
                let join = |a: Vec<Part>, b: Vec<Part>| a.into_iter().zip(b).map(|(a, b)| a.joined(b)).collect();
                let whole = self.over_slabs(&columns, &pairs, SumSlab, join).await?;
                Ok(Some(whole.into_iter().map(|part| part.coefficient).collect()))
            }
            (Correlation::Polychoric, Some(counts @ ..=MOST_COUNTS)) => {
                let tally = self.over_slabs(&columns, &pairs, TallySlab, |a, b| Some(a?.joined(b?))).await?;
                let tally = tally.ok_or_else(|| bug("no levels to count"))?;
                self.run(STAGE, 100.0 * counts as f64, SolveTally { tally, pairs }).await.map(Some)
            }
            _ => Ok(None),
        }
    }

    async fn over_slabs<J: Job>(
        self,
        columns: &[Rc<Column>],
        pairs: &Rc<Vec<[usize; 2]>>,
        job: fn(Slab) -> J,
        join: fn(J::Output, J::Output) -> J::Output,
    ) -> Result<J::Output, Problem> {
        let rows = columns[0].len();
        let slabs = rows.div_ceil(SLAB);
        let edge = |slab: usize| rows.min(slab * rows.div_ceil(slabs));
        let slab = |slab| {
            let columns = columns.iter().map(|column| column.slice(edge(slab)..edge(slab + 1))).collect();
            job(Slab { columns, pairs: pairs.clone() })
        };
        let mut outputs = std::pin::pin!(self.each(STAGE, slabs, slab));
        let first = outputs.try_next().await?.ok_or_else(|| bug("no rows"))?;
        outputs.try_fold(first, async |whole, output| Ok(join(whole, output))).await
    }
}

#[derive(Serialize, Deserialize)]
struct Slab {
    columns: Vec<Column>,
    pairs: Rc<Vec<[usize; 2]>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SumSlab(Slab);

impl Job for SumSlab {
    type Output = Vec<Part>;

    fn run(self) -> Self::Output {
        correlation::parts(&self.0.columns.iter().collect::<Vec<_>>(), &self.0.pairs)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TallySlab(Slab);

impl Job for TallySlab {
    type Output = Option<Tally>;

    fn run(self) -> Self::Output {
        Tally::of(&self.0.columns, &self.0.pairs)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SolveTally {
    tally: Tally,
    pairs: Rc<Vec<[usize; 2]>>,
}

impl Job for SolveTally {
    type Output = Vec<Coefficient>;

    fn run(self) -> Self::Output {
        self.tally.polychorics(&self.pairs)
    }
}
