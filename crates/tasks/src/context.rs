//! What a task works with: the open data, the caches, and a pool for long jobs.

use crate::job::{self, Job};
use crate::session::Session;
use columns::Column;
use futures::future::LocalBoxFuture;
use futures::{Stream, StreamExt, TryStreamExt, stream};
use protocol::Problem;
use stats::standardized::BLOCK_ROWS;
use std::ops::Range;
use std::rc::Rc;

/// The world outside the worker that owns the data.
pub trait Host {
    /// How many jobs can run at once.
    fn workers(&self) -> usize;
    /// Has another worker call [`crate::run_job`] on these bytes. Fails once the request is cancelled.
    fn offload(&self, job: Vec<u8>) -> LocalBoxFuture<'_, Result<Vec<u8>, Problem>>;
    fn progress(&self, stage: &str, fraction: f64);
    /// Sends the next rows of the result's `scores` ahead of it, as a JSON array. The result then has none of them.
    fn scores(&self, rows: &str);
    /// Lets the worker answer any requests that are waiting.
    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

/// Work below this many nanoseconds stays in the owning worker: sending it away would take as long.
const BRIEF: f64 = 6e6;
/// About how long one piece of split work takes, which is how often progress moves.
const PIECE: f64 = 2e8;
/// The most cells in one piece of work that is split by rows.
const MOST_CELLS: usize = 8_000_000;
/// How long the owning worker works on its columns between pauses.
const STEP: f64 = 2.5e7;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub session: &'a Session,
    pub host: &'a dyn Host,
}

impl Context<'_> {
    /// Runs a job that takes roughly `nanoseconds`. A long one goes to a worker that cancelling can stop.
    pub async fn run<J: Job>(self, stage: &str, nanoseconds: f64, job: J) -> Result<J::Output, Problem> {
        if nanoseconds < BRIEF {
            return Ok(job.run());
        }
        self.host.progress(stage, 0.0);
        self.offload(job).await
    }

    /// Spreads `count` units of roughly `nanoseconds_each` over the pool, and returns the pieces' outputs in order.
    /// A unit's result must not depend on the piece that it falls in.
    pub async fn split<J: Job>(
        self,
        stage: &str,
        count: usize,
        nanoseconds_each: f64,
        piece: impl Fn(Range<usize>) -> J,
    ) -> Result<Vec<J::Output>, Problem> {
        let nanoseconds = count as f64 * nanoseconds_each;
        if nanoseconds < BRIEF {
            return Ok(vec![piece(0..count).run()]);
        }
        let workers = self.host.workers().min((2.0 * nanoseconds / BRIEF) as usize);
        let pieces = ((nanoseconds / PIECE / workers as f64).ceil() as usize * workers).min(count);
        let edge = |index: usize| (index as u64 * count as u64 / pieces as u64) as usize;
        let mut done = 0;
        self.host.progress(stage, 0.0);
        let mut outputs: Vec<(usize, J::Output)> = stream::iter(0..pieces)
            .map(|index| (index, piece(edge(index)..edge(index + 1))))
            .map(|(index, job)| async move { self.offload(job).await.map(|output| (index, output)) })
            .buffer_unordered(workers)
            .inspect_ok(|_| {
                done += 1;
                self.host.progress(stage, f64::from(done) / pieces as f64);
            })
            .try_collect()
            .await?;
        outputs.sort_by_key(|&(index, _)| index);
        Ok(outputs.into_iter().map(|(_, output)| output).collect())
    }

    /// Runs `count` jobs over the pool, and gives their outputs in order. Only those that are running take memory.
    pub fn each<J: Job>(
        self,
        stage: &str,
        count: usize,
        job: impl Fn(usize) -> J,
    ) -> impl Stream<Item = Result<J::Output, Problem>> {
        self.host.progress(stage, 0.0);
        let outputs = stream::iter(0..count).map(move |index| self.offload(job(index))).buffered(self.host.workers());
        outputs.enumerate().map(move |(index, output)| {
            self.host.progress(stage, (index + 1) as f64 / count as f64);
            output
        })
    }

    /// Maps items on the spot, with pauses. It is for work that takes no longer than sending the items away would.
    pub async fn stepwise<T, U>(
        self,
        items: impl IntoIterator<Item = T>,
        nanoseconds_each: f64,
        mut work: impl FnMut(T) -> U,
    ) -> Vec<U> {
        let (mut outputs, mut spent) = (Vec::new(), 0.0);
        for item in items {
            outputs.push(work(item));
            spent += nanoseconds_each;
            if spent > STEP {
                self.host.pause().await;
                spent = 0.0;
            }
        }
        outputs
    }

    /// Maps columns with a pass or two over each.
    pub async fn by_column<T>(self, columns: &[Rc<Column>], mut work: impl FnMut(&Column) -> T) -> Vec<T> {
        let cost =
            |column: &Rc<Column>| column.len() as f64 * if matches!(**column, Column::Real(_)) { 8.0 } else { 1.5 };
        let each = columns.iter().map(cost).sum::<f64>() / columns.len() as f64;
        self.stepwise(columns, each, |column| work(column)).await
    }

    /// Spreads the columns' rows over the pool, and joins the pieces' outputs.
    pub async fn split_rows<T: Clone, J: Job<Output = Vec<T>>>(
        self,
        stage: &str,
        columns: &[Rc<Column>],
        nanoseconds_per_row: f64,
        piece: impl Fn(Vec<Column>) -> J,
    ) -> Result<Vec<T>, Problem> {
        let rows = columns.first().map_or(0, |column| column.len());
        let of_blocks = |blocks: Range<usize>| {
            let range = blocks.start * BLOCK_ROWS..rows.min(blocks.end * BLOCK_ROWS);
            piece(columns.iter().map(|column| column.slice(range.clone())).collect())
        };
        // The owner copies each piece twice, and must not be long about it.
        let nanoseconds_per_row = nanoseconds_per_row.max(if rows * columns.len() > MOST_CELLS {
            PIECE * columns.len() as f64 / MOST_CELLS as f64
        } else {
            0.0
        });
        let outputs = self.split(stage, rows.div_ceil(BLOCK_ROWS), nanoseconds_per_row * BLOCK_ROWS as f64, of_blocks);
        Ok(outputs.await?.concat())
    }

    /// [`Self::split`], for units that are not numbered from 0.
    pub async fn split_range<J: Job>(
        self,
        stage: &str,
        units: Range<usize>,
        nanoseconds_each: f64,
        piece: impl Fn(Range<usize>) -> J,
    ) -> Result<Vec<J::Output>, Problem> {
        let shifted = |part: Range<usize>| piece(units.start + part.start..units.start + part.end);
        self.split(stage, units.len(), nanoseconds_each, shifted).await
    }

    async fn offload<J: Job>(self, job: J) -> Result<J::Output, Problem> {
        let request = job::encode(&job)?;
        drop(job);
        job::decode(&self.host.offload(request).await?)
    }
}
