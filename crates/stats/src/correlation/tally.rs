//! The tables behind polychoric correlations, in a form that adds up over runs of rows.

use super::bivariate::Margin;
use super::latent::polychoric;
use super::table::{Categories, Table};
use super::{Coefficient, MOST_CATEGORIES};
use crate::matrix::kernels::add_scaled;
use columns::Column;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

/// Counts for every level of the columns, whether or not it occurs.
#[derive(Serialize, Deserialize)]
pub struct Tally {
    margins: Vec<Vec<f64>>,
    /// Each pair's table, row by row.
    tables: Vec<Vec<f64>>,
}

impl Tally {
    /// How many counts a tally would hold. `None` unless every column is stored with few levels.
    pub fn size(columns: &[impl Borrow<Column>], pairs: &[[usize; 2]]) -> Option<usize> {
        let levels = |index: usize| match columns[index].borrow() {
            Column::Coded { levels, .. } if levels.len() <= MOST_CATEGORIES => Some(levels.len()),
            _ => None,
        };
        pairs.iter().map(|&[i, j]| Some(levels(i)? * levels(j)?)).sum()
    }

    /// `None` where some column is not stored by levels.
    pub fn of(columns: &[Column], pairs: &[[usize; 2]]) -> Option<Self> {
        let variables: Vec<Categories> = columns.iter().map(Categories::of_every_level).collect::<Option<_>>()?;
        let tables = pairs.iter().map(|&[i, j]| Table::of(&variables[i], &variables[j]).counts).collect();
        Some(Self { margins: variables.into_iter().map(|variable| variable.counts).collect(), tables })
    }

    /// Of the rows of both.
    pub fn joined(mut self, other: Self) -> Self {
        let both = self.margins.iter_mut().zip(other.margins).chain(self.tables.iter_mut().zip(other.tables));
        both.for_each(|(sums, counts)| add_scaled(sums, 1.0, &counts));
        self
    }

    /// Of the `pairs` that were counted.
    pub fn polychorics(&self, pairs: &[[usize; 2]]) -> Vec<Coefficient> {
        let occurring = self.margins.iter().map(|counts| counts.iter().positions(|&count| count > 0.0).collect_vec());
        let occurring = occurring.collect_vec();
        let margin = |(counts, levels): (&Vec<f64>, &Vec<usize>)| {
            Margin::of(&levels.iter().map(|&level| counts[level]).collect_vec())
        };
        let margins = self.margins.iter().zip(&occurring).map(margin).collect_vec();
        let coefficient = |(&[i, j], counts): (&[usize; 2], &Vec<f64>)| {
            let cells = occurring[i].iter().cartesian_product(&occurring[j]);
            let counts = cells.map(|(a, b)| counts[a * self.margins[j].len() + b]).collect();
            polychoric(Table { counts, width: occurring[j].len() }, &margins[i], &margins[j])
        };
        pairs.iter().zip(&self.tables).map(coefficient).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::correlation::{all_pairs, coefficients};
    use crate::random::{normal_matrix, stream};
    use protocol::Correlation;

    #[test]
    fn joined_runs_equal_the_whole_where_levels_and_gaps_miss_some_runs_or_all() {
        let z = normal_matrix(1400, 4, &mut stream(1, 0));
        let answer = |row: usize, item: usize| match (row, item) {
            (1399, _) => -0.5,
            (0..40, 1) => f64::NAN,
            (900.., 2) => 0.0,
            _ => ((z[(row, 0)] + z[(row, item)]) * item as f64 / 2.0).round().clamp(-7.0, 7.0),
        };
        let column = |item| Column::from_values((0..1400).map(|row| answer(row, item)).collect()).slice(0..1399);
        let (columns, pairs) = ([1, 2, 3].map(column), all_pairs(3).collect_vec());
        let runs = [0..40, 40..900, 900..1399].map(|rows| columns.each_ref().map(|column| column.slice(rows.clone())));
        let tally = runs.iter().map(|run| Tally::of(run, &pairs).unwrap()).reduce(Tally::joined).unwrap();
        for (ours, whole) in
            tally.polychorics(&pairs).iter().zip_eq(coefficients(&columns, Correlation::Polychoric, &pairs))
        {
            assert_eq!((ours.r, ours.rows), (whole.r, whole.rows));
        }
    }
}
