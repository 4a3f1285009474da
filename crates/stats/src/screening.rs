//! Measures of single rows, by which they are screened.

use crate::correlation::bits::RowSet;
use crate::matrix::products::cross;
use crate::standardized::{BLOCK_ROWS, Scaling, take_gaps};
use crate::{Matrix, distribution, random};
use columns::Column;
use itertools::Itertools;
use rand::Rng;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::rc::Rc;

/// How many of the columns each row misses.
pub fn gaps_per_row(columns: &[Rc<Column>]) -> Vec<u16> {
    let mut gaps = vec![0; columns.first().map_or(0, |column| column.len())];
    for column in columns {
        RowSet::gaps(column).rows().into_iter().for_each(|row| gaps[row as usize] += 1);
    }
    gaps
}

/// Each pattern of gaps as its first row and its number of rows, commonest first.
pub fn gap_patterns(columns: &[Rc<Column>]) -> Vec<(usize, usize)> {
    let mut patterns = FxHashMap::<u64, (usize, usize)>::default();
    for (row, key) in pattern_keys(&crate::correlation::borrowed(columns)).into_iter().enumerate() {
        patterns.entry(key).or_insert((row, 0)).1 += 1;
    }
    patterns.into_values().sorted_unstable_by_key(|&(first, count)| (Reverse(count), first)).collect()
}

/// The rows of each pattern of gaps.
pub(crate) fn rows_by_pattern(columns: &[&Column]) -> Vec<Vec<u32>> {
    // Complete rows have the key 0, and are already in order.
    let keyed = pattern_keys(columns).into_iter().zip(0..);
    let (mut rows, mut gappy): (Vec<(u64, u32)>, Vec<_>) = keyed.partition(|&(key, _)| key == 0);
    gappy.sort_unstable();
    rows.append(&mut gappy);
    rows.chunk_by(|a, b| a.0 == b.0).map(|run| run.iter().map(|&(_, row)| row).collect()).collect()
}

/// A key for each row's pattern. By Zobrist hashing, two patterns share a key with probability 2⁻⁶⁴.
fn pattern_keys(columns: &[&Column]) -> Vec<u64> {
    let mut keys = vec![0_u64; columns.first().map_or(0, |column| column.len())];
    let mut random = random::stream(0, 0);
    for column in columns {
        let mark = random.next_u64();
        RowSet::gaps(column).rows().into_iter().for_each(|row| keys[row as usize] ^= mark);
    }
    keys
}

/// Whether each row's squared Mahalanobis distance has a χ² probability below `p`. `precision` is P = R⁻¹.
///
/// A row with gaps is measured on the variables that it has, with as many degrees of freedom. With z zero at the
/// gaps m and y = Pz, that distance is z′y − yₘ′(Pₘₘ)⁻¹yₘ.
pub fn outliers(columns: &[Column], scaling: &Scaling, precision: &Matrix, p: f64) -> Vec<bool> {
    let mut flags = Vec::new();
    for mut block in scaling.blocks(columns) {
        let gaps = take_gaps(&mut block);
        let solved = cross(precision, &block);
        let pairs = block.column_iter().zip(solved.column_iter());
        let mut distances: Vec<(f64, usize)> = pairs.map(|(z, y)| (z.dot(&y), columns.len())).collect();
        for (row, missing) in gaps {
            let at_gaps = solved.column(row).select_rows(&missing);
            let among_gaps = Matrix::from_fn(missing.len(), missing.len(), |i, j| precision[(missing[i], missing[j])]);
            distances[row].0 -= among_gaps.cholesky().map_or(0.0, |root| root.solve(&at_gaps).dot(&at_gaps));
            distances[row].1 -= missing.len();
        }
        flags.extend(distances.iter().map(|&(distance, df)| distribution::chi_square_tail(distance, df as f64) < p));
    }
    flags
}

/// For each row, the share of its answers that equal its commonest one. `None` with fewer than two answers.
pub fn commonest_answer_shares(columns: &[Column]) -> Vec<Option<f64>> {
    let rows = columns.first().map_or(0, Column::len);
    let share = |commonest: usize, answers: usize| (answers > 1).then(|| commonest as f64 / answers as f64);
    let Some(Coding { columns, answers }) = Coding::shared(columns) else {
        let of_row = |row: usize| {
            let values = columns.iter().map(|column| column.value(row));
            let counts = Column::Real(values.collect()).frequencies().into_iter().map(|(_, count)| count);
            share(counts.clone().max()?, counts.sum())
        };
        return (0..rows).map(of_row).collect();
    };
    let mut shares = Vec::with_capacity(rows);
    for block in (0..rows).step_by(BLOCK_ROWS).map(|first| first..rows.min(first + BLOCK_ROWS)) {
        let mut counts = vec![0_u16; block.len() * (answers + 1)];
        for (codes, shared) in &columns {
            for (&code, counts) in codes[block.clone()].iter().zip(counts.chunks_exact_mut(answers + 1)) {
                counts[usize::from(shared[usize::from(code)])] += 1;
            }
        }
        shares.extend(counts.chunks_exact(answers + 1).map(|counts| {
            let counts = counts[..answers].iter().map(|&count| usize::from(count));
            share(counts.clone().max()?, counts.sum())
        }));
    }
    shares
}

/// Columns whose values all fit one list of `answers`: each one's codes, and their places in that list.
/// A gap's place is just past the end.
struct Coding<'a> {
    columns: Vec<(&'a [u8], [u8; 256])>,
    answers: usize,
}

impl<'a> Coding<'a> {
    fn shared(columns: &'a [Column]) -> Option<Self> {
        let coded = |column: &'a Column| match column {
            Column::Coded { codes, levels } => Some((codes.as_slice(), levels)),
            Column::Real(_) => None,
        };
        let coded: Vec<_> = columns.iter().map(coded).collect::<Option<_>>()?;
        let every_level = coded.iter().flat_map(|(_, levels)| levels.iter().copied()).collect();
        let Column::Coded { levels: answers, .. } = Column::from_values(every_level) else { return None };
        let place = |level: Option<&f64>| level.map_or(answers.len(), |level| answers.partition_point(|a| a < level));
        let columns =
            coded.iter().map(|(codes, levels)| (*codes, std::array::from_fn(|code| place(levels.get(code)) as u8)));
        Some(Self { columns: columns.collect(), answers: answers.len() })
    }
}
