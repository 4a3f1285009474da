//! The tiles of a product with many rows and columns. There it pays to copy each few columns into the order in which a
//! tile reads them (Goto and van de Geijn, 2008).

use super::products::{Columns, WIDTH};
use std::ops::Range;
use wide::f64x2;

pub(super) const HEIGHT: usize = 8;

/// Some rows of A and of B.
pub(super) struct Panels {
    rows: Range<usize>,
    a: Vec<[f64x2; HEIGHT / 2]>,
    b: Vec<[f64; WIDTH]>,
}

impl Panels {
    pub fn of(a: Columns, b: Columns, rows: Range<usize>) -> Self {
        let in_pairs = |row: [f64; HEIGHT]| std::array::from_fn(|pair| f64x2::from([row[2 * pair], row[2 * pair + 1]]));
        Self { a: interleaved(a, &rows, in_pairs), b: interleaved(b, &rows, |row| row), rows }
    }

    /// As [`super::products::tile`].
    #[inline(never)]
    pub fn tile(&self, i: usize, j: usize, rows: Range<usize>) -> [[f64; HEIGHT]; WIDTH] {
        let start = |panel: usize| panel * self.rows.len() + rows.start - self.rows.start;
        let mut sums = [[f64x2::ZERO; HEIGHT / 2]; WIDTH];
        for (a, b) in self.a[start(i / HEIGHT)..][..rows.len()].iter().zip(&self.b[start(j / WIDTH)..]) {
            for (sums, &b) in sums.iter_mut().zip(b) {
                sums.iter_mut().zip(a).for_each(|(sum, &a)| *sum += a * f64x2::splat(b));
            }
        }
        sums.map(|pairs| std::array::from_fn(|cell| pairs[cell / 2].as_array()[cell % 2]))
    }
}

/// The rows of the first `N` columns, then those of the next `N`, and so on.
fn interleaved<const N: usize, T>(columns: Columns, rows: &Range<usize>, row: impl Fn([f64; N]) -> T) -> Vec<T> {
    let mut panels = Vec::with_capacity(columns.count.div_ceil(N) * rows.len());
    for first in (0..columns.count).step_by(N) {
        let parts: [&[f64]; N] = std::array::from_fn(|column| columns.part(first + column, rows));
        panels.extend((0..rows.len()).map(|index| row(std::array::from_fn(|column| parts[column][index]))));
    }
    panels
}
