//! Computes pairs of correlations over the pool, and remembers them while they stay valid.

use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use columns::Column;
use futures::lock::Mutex;
use protocol::{Correlation, MOST_VARIABLES, Missing, Problem};
use serde::{Deserialize, Serialize};
use stats::correlation::{self, Coefficient, Error, Estimate, pair_count, pair_index};
use std::rc::Rc;

/// Pairs are listed in square tiles of this many variables a side, so that a run of them needs few columns.
const TILE: usize = 64;
pub(super) const STAGE: &str = "Correlating";

/// A variable's place in the data set, and whether it is reversed.
type Identity = (usize, bool);
type Rows = Option<Rc<Vec<u32>>>;

/// A correlation depends on its kind, on the rows and on its two variables, and on nothing else.
pub(super) type Known = Memo<(Correlation, Rows), Mutex<Triangle>, 4>;

#[derive(Default)]
pub(super) struct Triangle {
    variables: Vec<Identity>,
    coefficients: Vec<Option<Coefficient>>,
}

impl Triangle {
    /// Each variable's place here, after making room for the new ones.
    fn places(&mut self, identities: &[Identity]) -> Vec<usize> {
        if self.variables.len() > MOST_VARIABLES + MOST_VARIABLES / 2 {
            *self = Self::default();
        }
        let mut place = |identity: &Identity| {
            self.variables.iter().position(|known| known == identity).unwrap_or_else(|| {
                self.variables.push(*identity);
                self.variables.len() - 1
            })
        };
        let places = identities.iter().map(&mut place).collect();
        self.coefficients.resize(pair_count(self.variables.len()), None);
        places
    }
}

impl Context<'_> {
    pub(super) async fn pairwise(
        self,
        columns: &[Rc<Column>],
        identities: &[Identity],
        rows: &Rows,
        kind: Correlation,
    ) -> Result<Result<Estimate, Error>, Problem> {
        let known = self.session.matrices.known.get((kind, rows.clone()), async { Ok(Mutex::default()) }).await?;
        let mut known = known.lock().await;
        let places = known.places(identities);
        let slot = |i: usize, j: usize| pair_index(places[i], places[j]);

        // A pair is always taken in the file's order, so that not even its rounding depends on earlier requests.
        let wanted: Vec<[usize; 2]> = tiled_pairs(columns.len())
            .filter(|&[i, j]| known.coefficients[slot(i, j)].is_none())
            .map(|[i, j]| if identities[i] < identities[j] { [i, j] } else { [j, i] })
            .collect();
        let found = match self.by_slabs(columns, kind, &wanted).await? {
            Some(found) => found,
            None => {
                let each = correlation::cost(columns, kind, Missing::Pairwise) / pair_count(columns.len()) as f64;
                self.split(STAGE, wanted.len(), each, |run| Pairs::new(columns, kind, &wanted[run])).await?.concat()
            }
        };
        for (&[i, j], coefficient) in wanted.iter().zip(found) {
            known.coefficients[slot(i, j)] = Some(coefficient);
        }
        let undefined = Coefficient { r: f64::NAN, rows: 0 };
        Ok(correlation::assemble(columns, |i, j| known.coefficients[slot(i, j)].unwrap_or(undefined)))
    }
}

fn tiled_pairs(variables: usize) -> impl Iterator<Item = [usize; 2]> {
    let tiles = (0..variables).step_by(TILE).flat_map(|left| (0..=left).step_by(TILE).map(move |top| (top, left)));
    tiles.flat_map(move |(top, left)| {
        (left..variables.min(left + TILE)).flat_map(move |j| (top..j.min(top + TILE)).map(move |i| [i, j]))
    })
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Pairs {
    pub(super) columns: Vec<Rc<Column>>,
    kind: Correlation,
    pub(super) pairs: Vec<[usize; 2]>,
}

impl Pairs {
    /// Carries only the columns that `pairs` use.
    pub(super) fn new(all: &[Rc<Column>], kind: Correlation, pairs: &[[usize; 2]]) -> Self {
        let (mut columns, mut places) = (Vec::new(), vec![None; all.len()]);
        let mut place = |index: usize| {
            *places[index].get_or_insert_with(|| {
                columns.push(all[index].clone());
                columns.len() - 1
            })
        };
        let pairs = pairs.iter().map(|pair| pair.map(&mut place)).collect();
        Self { columns, kind, pairs }
    }
}

impl Job for Pairs {
    type Output = Vec<Coefficient>;

    fn run(self) -> Self::Output {
        correlation::coefficients(&self.columns, self.kind, &self.pairs)
    }
}
