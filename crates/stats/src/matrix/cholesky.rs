//! Cholesky's factorisation and the inverse that follows from it, a tile of [`super::products`] at a time.
//! The zeros that head a column stay zero, and cost nothing.

use super::kernels::{add_scaled, columns, dot};
use super::products::{HEIGHT, WIDTH, gram, tile};
use super::{Inverse, Matrix, Vector};

/// A = U′U.
pub struct Cholesky {
    pub upper: Matrix,
}

impl Cholesky {
    /// `None` unless the matrix is positive definite.
    pub fn of(symmetric: &Matrix) -> Option<Self> {
        let size = symmetric.nrows();
        let mut upper = symmetric.upper_triangle();
        let heads = Heads::of(&upper);
        for left in (0..size).step_by(WIDTH) {
            let head = heads.least(left, WIDTH);
            for top in (head..size.min(left + WIDTH)).step_by(HEIGHT) {
                let above = tile((&upper).into(), top, (&upper).into(), left, head.max(heads.least(top, HEIGHT))..top);
                let cells = upper.as_mut_slice();
                for (j, above) in (left..size).zip(above) {
                    for (i, above) in (top..=j).zip(above) {
                        let near: f64 = (top..i).map(|row| cells[i * size + row] * cells[j * size + row]).sum();
                        let rest = cells[j * size + i] - above - near;
                        cells[j * size + i] =
                            if i < j { rest / cells[i * size + i] } else { (rest > 0.0).then(|| rest.sqrt())? };
                    }
                }
            }
        }
        Some(Self { upper })
    }

    /// The least standard deviation that a variable keeps, given those before it.
    pub fn least_pivot(&self) -> f64 {
        self.upper.diagonal().min()
    }

    /// U′⁻¹, a lower triangle.
    pub fn inverse_root(&self) -> Matrix {
        let (size, upper) = (self.upper.nrows(), self.upper.as_slice());
        let (mut lower, heads) = (Matrix::identity(size, size), Heads::of(&self.upper));
        for left in (0..size).step_by(WIDTH) {
            // From this row down, these columns are still zero.
            let mut end = left + WIDTH;
            for top in (left..size).step_by(HEIGHT) {
                let head = heads.least(top, HEIGHT);
                if head >= end {
                    continue;
                }
                end = top + HEIGHT;
                let above = tile((&self.upper).into(), top, (&lower).into(), left, left.max(head)..top);
                for (column, above) in lower.as_mut_slice()[left * size..].chunks_exact_mut(size).zip(above) {
                    for (i, above) in (top..size).zip(above) {
                        let near: f64 = (top..i).map(|row| upper[i * size + row] * column[row]).sum();
                        column[i] = (column[i] - above - near) / upper[i * size + i];
                    }
                }
            }
        }
        lower
    }

    pub fn inverse(&self) -> Inverse {
        let log_determinant = 2.0 * self.upper.map_diagonal(f64::ln).sum();
        Inverse { matrix: gram(&self.inverse_root()), log_determinant }
    }

    /// A⁻¹b.
    pub fn solve(&self, mut vector: Vector) -> Vector {
        let x = vector.as_mut_slice();
        for (i, column) in columns(&self.upper).enumerate() {
            x[i] = (x[i] - dot(&column[..i], &x[..i])) / column[i];
        }
        for (i, column) in columns(&self.upper).enumerate().rev() {
            x[i] /= column[i];
            let solved = x[i];
            add_scaled(&mut x[..i], -solved, column);
        }
        vector
    }
}

/// The first row that is not zero in each column of an upper triangle.
struct Heads(Vec<usize>);

impl Heads {
    fn of(upper: &Matrix) -> Self {
        let head = |(index, column): (usize, &[f64])| column[..index].iter().take_while(|&&cell| cell == 0.0).count();
        Self(columns(upper).enumerate().map(head).collect())
    }

    fn least(&self, first: usize, count: usize) -> usize {
        self.0[first..].iter().take(count).fold(first, |least, &head| least.min(head))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{normal_matrix, stream};

    #[test]
    fn equals_nalgebra_at_every_small_size_and_refuses_an_indefinite_matrix() {
        // Dense, diagonal, in blocks and in interleaved blocks, which the last variable may join.
        let blocks: [fn(usize) -> usize; 4] = [|_| 0, |i| i, |i| i / 5, |i| i % 3];
        for (size, block, joined) in itertools::iproduct!(1..15, blocks, [false, true]) {
            let data = normal_matrix(size + 5, size, &mut stream(1, size));
            let is_kept = |i: usize, j: usize| block(i) == block(j) || joined && i.max(j) == size - 1;
            let mut symmetric =
                data.tr_mul(&data).map_with_location(|i, j, cell| if is_kept(i, j) { cell } else { 0.0 });
            symmetric[(size - 1, size - 1)] += if joined { 100.0 } else { 0.0 };
            let (ours, theirs) = (Cholesky::of(&symmetric).unwrap(), symmetric.clone().cholesky().unwrap());
            let vector = data.row(0).transpose();
            assert!((&ours.upper - theirs.l().transpose()).amax() < 1e-12);
            assert!((ours.inverse().matrix - theirs.inverse()).amax() < 1e-10);
            assert!((ours.inverse().log_determinant - theirs.ln_determinant()).abs() < 1e-10);
            assert!((ours.solve(vector.clone()) - theirs.solve(&vector)).amax() < 1e-10);
            symmetric[(size - 1, size - 1)] -= 1.001 * theirs.l()[(size - 1, size - 1)].powi(2);
            assert!(Cholesky::of(&symmetric).is_none());
        }
    }
}
