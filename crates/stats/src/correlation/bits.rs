//! Sets of rows as bits, so that 64 rows are compared at once.

use columns::{Column, MISSING};
use std::borrow::Borrow;
use wide::{u8x16, u64x2};

pub(crate) struct RowSet(Vec<u64>);

impl RowSet {
    /// The rows that hold `code`.
    pub fn holding(codes: &[u8], code: u8) -> Self {
        let wanted = u8x16::splat(code);
        let (words, rest) = codes.as_chunks::<64>();
        let word = |codes: &[u8; 64]| {
            let quarters = codes.as_chunks::<16>().0.iter().rev();
            quarters
                .fold(0, |word, &codes| word << 16 | u64::from(u8x16::from_array(codes).simd_eq(wanted).to_bitmask()))
        };
        let last = (!rest.is_empty()).then(|| packed(rest, |&other| other == code));
        Self(words.iter().map(word).chain(last).collect())
    }

    pub fn gaps(column: &Column) -> Self {
        match column {
            Column::Coded { codes, .. } => Self::holding(codes, MISSING),
            Column::Real(values) => Self(values.chunks(64).map(|chunk| packed(chunk, |v| v.is_nan())).collect()),
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many rows are in both sets. Carry-save adders leave one word in four to be counted, as in Harley and Seal's
    /// method.
    pub fn shared(&self, other: &Self) -> usize {
        let added = |a: u64x2, b: u64x2, c: u64x2| (a & b | (a ^ b) & c, a ^ b ^ c);
        let count = |bits: u64x2| bits.to_array().iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let ((runs, rest), (other_runs, other_rest)) = (self.0.as_chunks::<8>(), other.0.as_chunks::<8>());
        let (mut ones, mut twos, mut fours) = (u64x2::ZERO, u64x2::ZERO, 0);
        for (a, b) in runs.iter().zip(other_runs) {
            let both = |at: usize| u64x2::from([a[at], a[at + 1]]) & u64x2::from([b[at], b[at + 1]]);
            let (first, second, carried);
            (first, ones) = added(ones, both(0), both(2));
            (second, ones) = added(ones, both(4), both(6));
            (carried, twos) = added(twos, first, second);
            fours += count(carried);
        }
        let last: u32 = rest.iter().zip(other_rest).map(|(a, b)| (a & b).count_ones()).sum();
        4 * fours + 2 * count(twos) + count(ones) + last as usize
    }

    pub fn rows(&self) -> Vec<u32> {
        rows_of(self.0.iter().copied()).collect()
    }

    /// The rows below `rows` that are not in the set.
    pub fn other_rows(&self, rows: usize) -> Vec<u32> {
        rows_of(self.0.iter().map(|word| !word)).take_while(|&row| (row as usize) < rows).collect()
    }
}

fn packed<T>(values: &[T], test: impl Fn(&T) -> bool) -> u64 {
    values.iter().rev().fold(0, |word, value| word << 1 | u64::from(test(value)))
}

fn rows_of(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
    words.zip(0..).flat_map(|(mut word, index): (u64, u32)| {
        (0..word.count_ones()).map(move |_| {
            let bit = word.trailing_zeros();
            word &= word - 1;
            64 * index + bit
        })
    })
}

/// How many rows have both values, for each of [`super::all_pairs`].
pub fn shared_rows(columns: &[impl Borrow<Column>]) -> Vec<usize> {
    let gaps: Vec<RowSet> = columns.iter().map(|column| RowSet::gaps(column.borrow())).collect();
    let counts: Vec<usize> = gaps.iter().map(RowSet::count).collect();
    let shared = |[i, j]: [usize; 2]| columns[i].borrow().len() + gaps[i].shared(&gaps[j]) - counts[i] - counts[j];
    super::all_pairs(columns.len()).map(shared).collect()
}

/// The rows that have every variable, or `None` if all rows do.
pub fn complete_rows(columns: &[impl Borrow<Column>]) -> Option<Vec<u32>> {
    let gaps = columns.iter().map(|column| RowSet::gaps(column.borrow())).reduce(|mut all, gaps| {
        all.0.iter_mut().zip(gaps.0).for_each(|(all, word)| *all |= word);
        all
    })?;
    (gaps.count() > 0).then(|| gaps.other_rows(columns[0].borrow().len()))
}
