//! Eigenvalues without eigenvectors. Parallel analysis does little else, and nalgebra's are scalar in WebAssembly.

use super::Matrix;
use super::kernels::{add_scaled, dot};
use wide::f64x2;

/// QL converges in two or three sweeps for each eigenvalue. The limit only ends the loop for NaN.
const MOST_SWEEPS: usize = 60;

/// The eigenvalues of a symmetric matrix, largest first.
pub fn eigenvalues(symmetric: &Matrix) -> Vec<f64> {
    let reduced = Tridiagonal::of(symmetric);
    reduced.eigenvalues().iter().map(|value| value * reduced.unit).collect()
}

/// A symmetric matrix after Householder's reduction (Golub and Van Loan, section 8.3.1).
#[derive(Default)]
pub(super) struct Tridiagonal {
    /// A power of two that the matrix was divided by, so that squares stay in range.
    pub unit: f64,
    pub diagonal: Vec<f64>,
    /// Ends with a zero.
    pub beside: Vec<f64>,
    /// The u of each reflection, end to end. Each is one shorter than the one before.
    pub reflectors: Vec<f64>,
}

impl Tridiagonal {
    /// Largest first, in units of `unit`.
    pub fn eigenvalues(&self) -> Vec<f64> {
        let (mut values, mut squares) =
            (self.diagonal.clone(), self.beside.iter().map(|cell| cell * cell).collect::<Vec<_>>());
        diagonalize(&mut values, &mut squares);
        values.sort_unstable_by(|a, b| b.total_cmp(a));
        values
    }

    /// Each reflection I − uu′ needs Au, and then turns A into A − uw′ − wu′. That update is put off, so that a single
    /// pass over the lower triangle makes it and finds the next product.
    pub fn of(symmetric: &Matrix) -> Self {
        // An empty first row and column make the size even, so that the pass works on whole 2 × 2 blocks.
        let padding = symmetric.nrows() % 2;
        let size = symmetric.nrows() + padding;
        let largest = symmetric
            .as_slice()
            .iter()
            .fold(f64::MIN_POSITIVE, |most, cell| if cell.abs() > most { cell.abs() } else { most });
        let unit = largest.log2().floor().exp2();
        let (mut blocks, mut beside) = (lower_blocks(symmetric, unit.recip()), vec![Beside::default(); size / 2]);
        let mut strips = blocks.as_mut_slice();
        let [mut v, mut w, mut u, mut product] = std::array::from_fn(|_| vec![0.0; size]);
        let mut reduced = Self { unit, reflectors: Vec::with_capacity(size * size / 2), ..Self::default() };
        for step in padding..size {
            let next = step + 1;
            let own = u.as_chunks_mut().0[step / 2..].iter_mut().zip(&*strips);
            own.for_each(|(pair, block)| *pair = block[step % 2].to_array());
            add_scaled(&mut u[step..], -w[step], &v[step..]);
            add_scaled(&mut u[step..], -v[step], &w[step..]);
            reduced.diagonal.push(std::mem::take(&mut u[step]));
            reduced.beside.push(into_reflector(&mut u[next..]));
            reduced.reflectors.extend_from_slice(&u[next..]);

            if next.is_multiple_of(2) {
                strips = &mut strips[size / 2 - step / 2..];
            }
            let pair = |vector: &[f64], index: usize| f64x2::from_array(vector.as_chunks().0[index]);
            for (index, beside) in beside.iter_mut().enumerate().skip(next / 2) {
                *beside = Beside { v: pair(&v, index), w: pair(&w, index), u: pair(&u, index), product: f64x2::ZERO };
            }
            let mut start = 0;
            for first in next / 2..size / 2 {
                update_and_multiply(&mut strips[start..], &mut beside[first..]);
                start += size / 2 - first;
                product.as_chunks_mut().0[first] = beside[first].product.to_array();
            }
            let half = dot(&u[next..], &product[next..]) / 2.0;
            add_scaled(&mut product[next..], -half, &u[next..]);
            std::mem::swap(&mut v, &mut u);
            std::mem::swap(&mut w, &mut product);
        }
        reduced
    }
}

/// Turns x into the u for which (I − uu′)x lies along the first axis, and returns where.
fn into_reflector(x: &mut [f64]) -> f64 {
    let square = dot(x, x);
    if square < 1e-200 {
        return 0.0;
    }
    let length = square.sqrt().copysign(x[0]);
    let scale = (square + length * x[0]).sqrt().recip();
    x[0] += length;
    x.iter_mut().for_each(|value| *value *= scale);
    -length
}

/// Two rows of two columns.
type Block = [f64x2; 2];

/// The lower triangle times `scale`, after any empty row and column, in the order that a pass reads it: a strip of
/// blocks for each two columns, from the diagonal down.
fn lower_blocks(symmetric: &Matrix, scale: f64) -> Vec<Block> {
    let (given, padding, pairs) = (symmetric.nrows(), symmetric.nrows() % 2, symmetric.nrows().div_ceil(2));
    let cell = |i: usize, j: usize| {
        if i.min(j) < padding { 0.0 } else { scale * symmetric.as_slice()[(j - padding) * given + i - padding] }
    };
    let mut blocks = Vec::with_capacity(pairs * (pairs + 1) / 2);
    for first in 0..pairs {
        let column = |pair: usize, j: usize| f64x2::from_array([cell(2 * pair, j), cell(2 * pair + 1, j)]);
        blocks.extend((first..pairs).map(|pair| [column(pair, 2 * first), column(pair, 2 * first + 1)]));
    }
    blocks
}

/// Two rows of each vector in a pass.
#[derive(Clone, Copy, Default)]
struct Beside {
    v: f64x2,
    w: f64x2,
    u: f64x2,
    product: f64x2,
}

/// For the first strip of `blocks`: subtracts vw′ + wv′, and adds its part of Au to the product. Inlined, it would
/// compete with its caller for the registers.
#[inline(never)]
fn update_and_multiply(blocks: &mut [Block], beside: &mut [Beside]) {
    let Beside { v, w, u, product: before } = beside[0];
    let own = |column: usize| [v, w, u].map(|pair| f64x2::splat(pair.as_array()[column]));
    let (own, mut sums) = ([own(0), own(1)], [f64x2::ZERO; 2]);
    for (block, beside) in blocks.iter_mut().zip(&mut *beside) {
        let Beside { v, w, u, mut product } = *beside;
        for (column, cells) in block.iter_mut().enumerate() {
            let [own_v, own_w, own_u] = own[column];
            *cells -= v * own_w + w * own_v;
            sums[column] += *cells * u;
            product += *cells * own_u;
        }
        beside.product = product;
    }
    // The diagonal block is its own mirror image, so it counts only in the sums.
    beside[0].product = before + f64x2::from_array([sums[0].reduce_add(), sums[1].reduce_add()]);
}

/// The QL iteration with Wilkinson's shift, in the form without square roots of Pal, Walker and Kahan (Parlett,
/// The Symmetric Eigenvalue Problem, section 8.15). `squares` ends with a zero.
fn diagonalize(diagonal: &mut [f64], squares: &mut [f64]) {
    let largest = diagonal.iter().zip(&*squares).map(|(value, square)| value * value + square).fold(0.0, f64::max);
    let negligible = largest * f64::EPSILON * f64::EPSILON;
    for top in 0..diagonal.len() {
        for _ in 0..MOST_SWEEPS {
            let bottom = top + squares[top..].iter().take_while(|&&square| square > negligible).count();
            if bottom == top {
                break;
            }
            let beside = squares[top].sqrt();
            let ratio = (diagonal[top + 1] - diagonal[top]) / (2.0 * beside);
            let shift = diagonal[top] - beside / (ratio + (ratio * ratio + 1.0).sqrt().copysign(ratio));
            let (mut cosine, mut sine, mut gamma) = (1.0, 0.0, diagonal[bottom] - shift);
            let mut pivot = gamma * gamma;
            for index in (top..bottom).rev() {
                let (square, old_cosine, old_gamma) = (squares[index], cosine, gamma);
                let radius = pivot + square;
                squares[index + 1] = sine * radius;
                // The next pivot is γ²/cosine, written so that it waits for one division and not two.
                let (scaled, reciprocal) = (pivot * (diagonal[index] - shift) - square * old_gamma, 1.0 / radius);
                (cosine, sine, gamma) = (pivot * reciprocal, square * reciprocal, scaled * reciprocal);
                diagonal[index + 1] = old_gamma + (diagonal[index] - gamma);
                pivot = if pivot < 1e-200 { old_cosine * square } else { scaled * scaled / (radius * pivot) };
            }
            squares[top] = sine * pivot;
            diagonal[top] = shift + gamma;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{normal_matrix, stream};

    #[test]
    fn equals_nalgebra_for_full_singular_and_repeated_spectra() {
        for size in (1..20).chain([64, 101]) {
            let noise = normal_matrix(size, size, &mut stream(1, size));
            let narrow = noise.columns(0, size.div_ceil(3));
            let equal = Matrix::repeat(size, size, 0.3) + Matrix::identity(size, size) * 0.7;
            let blocks = Matrix::from_fn(size, size, |i, j| f64::from(i % 3 == j % 3));
            let plain = [Matrix::identity(size, size), Matrix::zeros(size, size), equal, blocks];
            for symmetric in plain.into_iter().chain([&noise + noise.transpose(), narrow * narrow.transpose()]) {
                let (ours, theirs) = (eigenvalues(&symmetric), symmetric.symmetric_eigenvalues());
                let theirs = itertools::Itertools::sorted_by(theirs.iter(), |a, b| b.total_cmp(a)).collect::<Vec<_>>();
                assert_eq!(ours.len(), size);
                assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - *b).abs() < 1e-10), "{ours:?} against {theirs:?}");
            }
        }
    }
}
