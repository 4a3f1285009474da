//! Products of large matrices. nalgebra's reach less than half of this speed in WebAssembly, and use no symmetry.
//!
//! All are of the form A′B, whose cells are sums down two columns, so that a small one needs no copies.
//! Zeros at the ends of a column are passed over, which makes triangles and block-diagonal matrices cheap.

use super::Matrix;
use super::kernels::{add_scaled, columns, columns_mut};
use super::panels::{self, Panels};
use std::ops::Range;
use wide::f64x2;

/// A tile's sums and their terms just fit in the registers.
pub(super) const HEIGHT: usize = 3;
pub(super) const WIDTH: usize = 2;
/// So many rows and columns of A stay in the cache while B passes.
const CACHED: (usize, usize) = (512, 2 * HEIGHT * panels::HEIGHT);
/// From this many rows, and columns on each side, [`Panels`] are quicker.
const LARGE: usize = 96;

/// Whole columns, one after another.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    cells: &'a [f64],
    rows: usize,
    pub(super) count: usize,
}

impl<'a> From<&'a Matrix> for Columns<'a> {
    fn from(matrix: &'a Matrix) -> Self {
        Self::of(matrix, 0..matrix.ncols())
    }
}

impl<'a> Columns<'a> {
    pub fn of(matrix: &'a Matrix, range: Range<usize>) -> Self {
        let rows = matrix.nrows();
        Self { cells: &matrix.as_slice()[range.start * rows..range.end * rows], rows, count: range.len() }
    }

    /// For each `together` columns, the rows outside which they are all zero.
    fn filled(self, together: usize) -> Vec<Range<usize>> {
        let of_column = |column: &[f64]| {
            let first = column.iter().position(|&cell| cell != 0.0)?;
            Some(first..column.iter().rposition(|&cell| cell != 0.0)? + 1)
        };
        let of_run = |run: &[f64]| {
            let each = run.chunks_exact(self.rows).filter_map(of_column);
            each.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
        };
        self.cells.chunks(self.rows.max(1) * together).map(of_run).collect()
    }

    /// Past the end it repeats the last column, which needs no code for a remainder.
    #[inline(always)]
    pub(super) fn part(self, column: usize, rows: &Range<usize>) -> &'a [f64] {
        &self.cells[column.min(self.count - 1) * self.rows + rows.start..][..rows.len()]
    }
}

/// The sums over `rows` for the columns of `a` from `i` and those of `b` from `j`, column by column.
///
/// A browser optimises a function only between its calls, so inlined in a long loop this would run unoptimised.
#[inline(never)]
pub(super) fn tile(a: Columns, i: usize, b: Columns, j: usize, rows: Range<usize>) -> [[f64; HEIGHT]; WIDTH] {
    let a = [a.part(i, &rows), a.part(i + 1, &rows), a.part(i + 2, &rows)];
    let b = [b.part(j, &rows), b.part(j + 1, &rows)];
    let pairs = |column: &[f64], index: usize| f64x2::from_array(column.as_chunks::<2>().0[index]);
    let mut sums = [[f64x2::ZERO; HEIGHT]; WIDTH];
    for index in 0..rows.len() / 2 {
        for (sums, b) in sums.iter_mut().zip(b) {
            sums.iter_mut().zip(a).for_each(|(sum, a)| *sum += pairs(a, index) * pairs(b, index));
        }
    }
    let mut totals = [[0.0; HEIGHT]; WIDTH];
    for (j, i) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)] {
        let odd = if rows.len() % 2 == 1 { a[i][rows.len() - 1] * b[j][rows.len() - 1] } else { 0.0 };
        totals[j][i] = sums[j][i].reduce_add() + odd;
    }
    totals
}

/// Adds A′B, or just the tiles that reach its upper triangle.
fn add_product(a: Columns, b: Columns, sums: &mut Matrix, upper_only: bool) {
    assert!(a.rows == b.rows && sums.shape() == (a.count, b.count));
    if a.rows.min(a.count).min(b.count) < LARGE {
        add_tiles(a, b, sums, upper_only, |_| move |i, j, rows| tile(a, i, b, j, rows));
    } else {
        add_tiles(a, b, sums, upper_only, |rows| {
            let panels = Panels::of(a, b, rows);
            move |i, j, rows| panels.tile(i, j, rows)
        });
    }
}

/// `tiles_within` gives the function that makes the tiles within some rows.
fn add_tiles<const TALL: usize, Tile: Fn(usize, usize, Range<usize>) -> [[f64; TALL]; WIDTH]>(
    a: Columns,
    b: Columns,
    sums: &mut Matrix,
    upper_only: bool,
    tiles_within: impl Fn(Range<usize>) -> Tile,
) {
    let (sums, a_filled, b_filled) = (sums.as_mut_slice(), a.filled(TALL), b.filled(WIDTH));
    for top in (0..a.rows).step_by(CACHED.0) {
        let bottom = a.rows.min(top + CACHED.0);
        let tile = tiles_within(top..bottom);
        for first in (0..a.count).step_by(CACHED.1) {
            for (j, filled) in (0..b.count).step_by(WIDTH).zip(&b_filled) {
                let (start, end) = (filled.start.max(top), filled.end.min(bottom));
                let last = a.count.min(first + CACHED.1).min(if upper_only { j + WIDTH } else { usize::MAX });
                for (i, filled) in (first..last).step_by(TALL).zip(&a_filled[first / TALL..]) {
                    let rows = filled.start.max(start)..filled.end.min(end);
                    if !rows.is_empty() {
                        add_tile(&mut sums[j * a.count + i..], a.count, a.count - i, tile(i, j, rows));
                    }
                }
            }
        }
    }
}

/// Adds what fits of a tile at the start of `sums`, whose columns are `stride` long and have `room` rows from there.
#[inline(always)]
fn add_tile<const TALL: usize>(sums: &mut [f64], stride: usize, room: usize, tile: [[f64; TALL]; WIDTH]) {
    for (column, totals) in tile.iter().enumerate() {
        match sums.get_mut(column * stride..column * stride + room) {
            Some(sums) if room >= TALL => add_scaled(&mut sums[..TALL], 1.0, totals),
            Some(sums) => add_scaled(sums, 1.0, totals),
            None => {}
        }
    }
}

/// `sums` += A′B.
pub fn add_cross(a: Columns, b: Columns, sums: &mut Matrix) {
    add_product(a, b, sums, false);
}

/// A′B.
pub fn cross(a: &Matrix, b: &Matrix) -> Matrix {
    let mut sums = Matrix::zeros(a.ncols(), b.ncols());
    add_cross(a.into(), b.into(), &mut sums);
    sums
}

/// A′B, where that is known to be symmetric.
pub fn symmetric_cross(a: &Matrix, b: Columns) -> Matrix {
    symmetric(a.ncols(), |sums| add_product(a.into(), b, sums, true))
}

/// A′A.
pub fn gram(a: &Matrix) -> Matrix {
    gram_of_blocks(a.ncols(), [a])
}

/// A′A for a matrix that comes in blocks of rows.
pub fn gram_of_blocks(size: usize, blocks: impl IntoIterator<Item = impl std::borrow::Borrow<Matrix>>) -> Matrix {
    symmetric(size, |sums| {
        for block in blocks {
            add_product(block.borrow().into(), block.borrow().into(), sums, true);
        }
    })
}

fn symmetric(size: usize, add_upper_triangle: impl FnOnce(&mut Matrix)) -> Matrix {
    let mut sums = Matrix::zeros(size, size);
    add_upper_triangle(&mut sums);
    sums.fill_lower_triangle_with_upper_triangle();
    sums
}

/// AB, where most of B is zero.
pub fn times_sparse(a: &Matrix, b: &Matrix) -> Matrix {
    let mut product = Matrix::zeros(a.nrows(), b.ncols());
    for (sums, weights) in columns_mut(&mut product).zip(columns(b)) {
        let terms = weights.iter().zip(columns(a)).filter(|(weight, _)| **weight != 0.0);
        terms.for_each(|(&weight, column)| add_scaled(sums, weight, column));
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{normal_matrix, stream};

    #[test]
    fn every_product_equals_nalgebras_on_each_side_of_a_tile_and_a_block() {
        let random = &mut stream(1, 0);
        for (rows, size) in itertools::iproduct!([0, 1, 2, 7, 515], [0, 1, 2, 3, 4, 5, 50]).chain([(515, LARGE + 3)]) {
            let (a, b) = (normal_matrix(rows, size, random), normal_matrix(rows, 3, random));
            let square = normal_matrix(size, size, random);
            let (upper, lower) = (square.upper_triangle(), square.lower_triangle());
            let blocks = square.map_with_location(|i, j, cell| if i / 4 == j / 4 && j != 2 { cell } else { 0.0 });
            let cases = [
                (cross(&a, &b), a.tr_mul(&b)),
                (symmetric_cross(&(&a * 2.0), (&a).into()), a.tr_mul(&a) * 2.0),
                (gram(&a), a.tr_mul(&a)),
                (gram(&upper), upper.tr_mul(&upper)),
                (gram(&lower), lower.tr_mul(&lower)),
                (cross(&blocks, &upper), blocks.tr_mul(&upper)),
                (times_sparse(&a, &lower), &a * &lower),
            ];
            for (case, (ours, theirs)) in cases.into_iter().enumerate() {
                assert!((ours - theirs).norm() < 1e-9, "case {case} of {rows} × {size}");
            }
        }
    }
}
