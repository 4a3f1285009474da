//! Correlation matrices from columns with gaps. See `docs/methods/correlations.md`.

pub(crate) mod bits;
pub(crate) mod bivariate;
pub(crate) mod fiml;
pub(crate) mod latent;
mod pearson;
mod ranks;
mod repair;
pub(crate) mod table;
mod tally;

pub use bits::{complete_rows, shared_rows};
pub use pearson::{Part, mean_and_sd, parts};
pub(crate) use repair::UNEXPLAINED;
pub use repair::{Smoothed, dependent_sets, smooth};
pub use tally::Tally;

use crate::Matrix;
use columns::Column;
use protocol::{Correlation, Missing};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

/// Two rows always correlate perfectly, so a correlation needs three.
pub const FEWEST_ROWS: usize = 3;
/// The most values that a variable can have for polychoric correlations.
pub const MOST_CATEGORIES: usize = 20;
/// Mixed correlations take a variable with up to this many values as ordinal.
const MOST_ORDINAL: usize = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Estimate {
    pub matrix: Matrix,
    /// The rows used. Where pairs differ, the rounded harmonic mean of their counts.
    pub n: usize,
    /// The fewest rows behind any correlation, where pairs differ.
    pub smallest_pair: Option<usize>,
    /// Only FIML can fail to converge.
    pub converged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Error {
    /// There are only this many rows.
    TooFewRows(usize),
    /// These variables have one value, or none.
    Constant(Vec<usize>),
    /// The first variable has one value in the rows that it shares with the second.
    ConstantInPair(usize, usize),
    /// These pairs share fewer than [`FEWEST_ROWS`] rows.
    NeverTogether(Vec<[usize; 2]>),
    /// These variables have more than [`MOST_CATEGORIES`] values.
    TooManyCategories(Vec<usize>),
    /// FIML estimates Pearson correlations only.
    FimlNeedsPearson,
}

/// One pair's correlation, which is NaN where it is undefined, and the rows that the pair shares.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Coefficient {
    pub r: f64,
    pub rows: usize,
}

/// The whole matrix in one call. [`check`], [`coefficients`] and [`assemble`] are its steps.
pub fn estimate(columns: &[impl Borrow<Column>], kind: Correlation, missing: Missing) -> Result<Estimate, Error> {
    let columns = borrowed(columns);
    if missing == Missing::Listwise
        && let Some(rows) = complete_rows(&columns)
    {
        let complete: Vec<Column> = columns.iter().map(|column| column.take(&rows)).collect();
        return estimate(&complete, kind, Missing::Pairwise);
    }
    check(&columns, kind, missing)?;
    let found = coefficients(&columns, kind, &all_pairs(columns.len()).collect::<Vec<_>>());
    let pairwise = assemble(&columns, |i, j| found[pair_index(i, j)])?;
    Ok(if missing == Missing::Fiml && complete_rows(&columns).is_some() { fiml::estimate(&columns) } else { pairwise })
}

/// Roughly how many nanoseconds [`estimate`] takes.
pub fn cost(columns: &[impl Borrow<Column>], kind: Correlation, missing: Missing) -> f64 {
    let size = columns.len() as f64;
    let per_pair = |column: &Column| {
        let rows = column.len() as f64;
        let categories = match column {
            Column::Coded { levels, .. } if levels.len() <= MOST_CATEGORIES => Some(levels.len() as f64),
            _ => None,
        };
        let table = |categories: f64| rows * (categories * categories / 300.0).min(1.5);
        match (kind, categories) {
            _ if missing == Missing::Fiml => {
                pearson::cost(column) + 400.0 * column.missing_count() as f64 + 20.0 * size
            }
            (Correlation::Pearson, _) => pearson::cost(column),
            (Correlation::Spearman | Correlation::Kendall, Some(categories)) => 400.0 + table(categories),
            (Correlation::Spearman, None) => 15.0 * rows,
            (Correlation::Kendall, None) => 25.0 * rows,
            (_, Some(categories)) => 500.0 + 60.0 * categories * categories + table(categories),
            (_, None) => 400.0 * rows,
        }
    };
    columns.iter().map(|column| per_pair(column.borrow())).sum::<f64>() * (size - 1.0) / 2.0
}

/// Finds what rules a matrix out before any pair is looked at.
pub fn check(columns: &[impl Borrow<Column>], kind: Correlation, missing: Missing) -> Result<(), Error> {
    let columns = borrowed(columns);
    let rows = columns.first().map_or(0, |column| column.len());
    let those = |fault: fn(&Column) -> bool| {
        Some((0..columns.len()).filter(|&index| fault(columns[index])).collect::<Vec<_>>()).filter(|v| !v.is_empty())
    };
    if missing == Missing::Fiml && kind != Correlation::Pearson {
        Err(Error::FimlNeedsPearson)
    } else if rows < FEWEST_ROWS {
        Err(Error::TooFewRows(rows))
    } else if let Some(constant) = those(|column| is_constant(column.values())) {
        Err(Error::Constant(constant))
    } else if kind == Correlation::Polychoric
        && let Some(continuous) = those(|column| {
            !matches!(column, Column::Coded { levels, .. } if levels.len() <= MOST_CATEGORIES)
                && table::Categories::of(column, MOST_CATEGORIES).is_none()
        })
    {
        Err(Error::TooManyCategories(continuous))
    } else {
        Ok(())
    }
}

/// The correlation of each of `pairs`, over the rows that it shares. No pair's result depends on the others.
pub fn coefficients(columns: &[impl Borrow<Column>], kind: Correlation, pairs: &[[usize; 2]]) -> Vec<Coefficient> {
    let columns = borrowed(columns);
    match kind {
        Correlation::Pearson => pearson::coefficients(&columns, pairs),
        Correlation::Spearman => ranks::coefficients(&columns, ranks::Measure::Spearman, pairs),
        Correlation::Kendall => ranks::coefficients(&columns, ranks::Measure::Kendall, pairs),
        Correlation::Polychoric => latent::coefficients(&columns, MOST_CATEGORIES, pairs),
        Correlation::Mixed => latent::coefficients(&columns, MOST_ORDINAL, pairs),
    }
}

/// Builds the matrix from each pair's coefficient, or says why some pair has none.
pub fn assemble(
    columns: &[impl Borrow<Column>],
    coefficient: impl Fn(usize, usize) -> Coefficient,
) -> Result<Estimate, Error> {
    let size = columns.len();
    let mut matrix = Matrix::identity(size, size);
    let (mut apart, mut undefined) = (Vec::new(), None);
    let (mut fewest, mut most, mut reciprocals) = (usize::MAX, 0, 0.0);
    for [i, j] in all_pairs(size) {
        let Coefficient { r, rows } = coefficient(i, j);
        if rows < FEWEST_ROWS {
            apart.push([i, j]);
        } else if r.is_nan() {
            undefined.get_or_insert([i, j]);
        }
        (matrix[(i, j)], matrix[(j, i)]) = (r, r);
        (fewest, most, reciprocals) = (fewest.min(rows), most.max(rows), reciprocals + 1.0 / rows as f64);
    }
    if !apart.is_empty() {
        return Err(Error::NeverTogether(apart));
    }
    if let Some([i, j]) = undefined {
        let first = is_constant(shared_values(columns[i].borrow(), columns[j].borrow()).map(|(x, _)| x));
        return Err(if first { Error::ConstantInPair(i, j) } else { Error::ConstantInPair(j, i) });
    }
    let n = (pair_count(size) as f64 / reciprocals).round() as usize;
    Ok(Estimate { matrix, n, smallest_pair: (fewest < most).then_some(fewest), converged: true })
}

/// Every pair i < j, in the order of [`pair_index`].
pub fn all_pairs(variables: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..variables).flat_map(|j| (0..j).map(move |i| [i, j]))
}

pub fn pair_count(variables: usize) -> usize {
    variables * variables.saturating_sub(1) / 2
}

/// A pair's place in a packed triangle. More variables leave it unchanged.
pub fn pair_index(i: usize, j: usize) -> usize {
    pair_count(i.max(j)) + i.min(j)
}

pub(crate) fn borrowed(columns: &[impl Borrow<Column>]) -> Vec<&Column> {
    columns.iter().map(Borrow::borrow).collect()
}

pub(crate) fn is_constant(values: impl Iterator<Item = f64>) -> bool {
    itertools::Itertools::all_equal(&mut values.filter(|value| !value.is_nan()))
}

/// The two values of each row that has both.
fn shared_values<'a>(x: &'a Column, y: &'a Column) -> impl Iterator<Item = (f64, f64)> + 'a {
    x.values().zip(y.values()).filter(|(x, y)| !x.is_nan() && !y.is_nan())
}

/// Prepares the columns that `pairs` use, and no others.
fn prepared<'a, T>(
    columns: &[&'a Column],
    pairs: &[[usize; 2]],
    prepare: impl Fn(&'a Column) -> Option<T>,
) -> Vec<Option<T>> {
    let mut used = vec![false; columns.len()];
    pairs.iter().flatten().for_each(|&index| used[index] = true);
    columns.iter().zip(used).map(|(column, used)| if used { prepare(column) } else { None }).collect()
}

/// Gives the pairs that pass `test` to `these` and the others to `those`, and returns the results in order.
fn either<T>(
    pairs: &[[usize; 2]],
    test: impl Fn([usize; 2]) -> bool,
    these: impl FnOnce(&[[usize; 2]]) -> Vec<T>,
    those: impl FnOnce(&[[usize; 2]]) -> Vec<T>,
) -> Vec<T> {
    let (passing, failing): (Vec<_>, Vec<_>) = pairs.iter().partition(|&&pair| test(pair));
    let (mut these, mut those) = (these(&passing).into_iter(), those(&failing).into_iter());
    pairs.iter().filter_map(|&pair| if test(pair) { these.next() } else { those.next() }).collect()
}
