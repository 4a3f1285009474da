//! The comparison-data rule: adds factors for as long as simulated eigenvalues come nearer to the data's.

use crate::context::Context;
use crate::job::Job;
use crate::refusal::not_applicable;
use columns::Column;
use protocol::{Correlation, Extraction, Missing, Problem, ProblemCode, Sample, grouped};
use serde::{Deserialize, Serialize};
use stats::comparison::{SAMPLES, improves, population, population_size, sample_error};
use stats::{Matrix, correlation, random};
use std::ops::Range;
use std::rc::Rc;

const MOST_VARIABLES: usize = 100;
const MOST_ROWS: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Populate {
    columns: Vec<Rc<Column>>,
    correlations: Matrix,
    factors: usize,
    seed: u32,
}

impl Job for Populate {
    type Output = Option<Vec<Column>>;

    fn run(self) -> Self::Output {
        // The streams below this one draw the samples.
        let random = &mut random::stream(self.seed, self.factors * (SAMPLES + 1) + SAMPLES);
        population(&self.columns, &self.correlations, self.factors, random)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Compare {
    population: Rc<Vec<Column>>,
    rows: usize,
    observed: Vec<f64>,
    seed: u32,
    streams: Range<usize>,
}

impl Job for Compare {
    type Output = Vec<f64>;

    fn run(self) -> Self::Output {
        let error =
            |index| sample_error(&self.population, self.rows, &self.observed, &mut random::stream(self.seed, index));
        self.streams.clone().filter_map(error).collect()
    }
}

impl Context<'_> {
    /// Always on the Pearson correlations of the complete rows, as in the paper.
    pub(super) async fn comparison_data(self, sample: &Sample) -> Result<usize, Problem> {
        const STAGE: &str = "Simulating comparison data";
        self.require_rows("Comparison data")?;
        let complete =
            Sample { correlation: Some(Correlation::Pearson), missing: Some(Missing::Listwise), ..sample.clone() };
        let analysed = self.analysed(&complete).await?;
        analysed.require_independent()?;
        let (columns, seed) = (&analysed.columns, analysed.basis.seed);
        let (variables, rows) = (columns.len(), analysed.n.unwrap_or(0));
        if variables > MOST_VARIABLES || rows > MOST_ROWS {
            let message = format!(
                "Comparison data take up to {MOST_VARIABLES} variables and {} complete rows.",
                grouped(MOST_ROWS)
            );
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        let population_cost = 300.0 * (population_size(rows) * variables) as f64;
        let sample_cost = correlation::cost(columns, Correlation::Pearson, Missing::Pairwise)
            + (variables * (2 * rows + 100 * variables)) as f64;

        let most = Extraction::Minres.most_factors(variables);
        let mut earlier = None;
        for factors in 1..=most {
            let populate = Populate { columns: columns.clone(), correlations: analysed.matrix.clone(), factors, seed };
            let population = self.run(STAGE, population_cost, populate).await?.map(Rc::new).ok_or_else(too_sparse)?;
            let first = factors * (SAMPLES + 1);
            let compare = |range: Range<usize>| Compare {
                population: population.clone(),
                rows,
                observed: analysed.eigenvalues.clone(),
                seed,
                streams: first + range.start..first + range.end,
            };
            let errors = self.split(STAGE, SAMPLES, sample_cost, compare).await?.concat();
            if errors.len() < SAMPLES / 10 {
                return Err(too_sparse());
            }
            if earlier.is_some_and(|earlier: Vec<f64>| !improves(&errors, &earlier)) {
                return Ok(factors - 1);
            }
            earlier = Some(errors);
        }
        Ok(most)
    }
}

fn too_sparse() -> Problem {
    let message = "Comparison data cannot be simulated, as some variables barely vary in the complete rows.";
    not_applicable(message)
}
