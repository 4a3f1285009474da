//! The one matrix type, and the decompositions that the methods share.

mod cholesky;
mod eigenvectors;
pub mod kernels;
mod leading;
mod panels;
pub mod products;
mod spectrum;

pub use cholesky::Cholesky;
pub use leading::LeadingEigen;
use protocol::Rows;
pub use spectrum::eigenvalues;
use std::ops::Range;

pub type Matrix = nalgebra::DMatrix<f64>;
pub type Vector = nalgebra::DVector<f64>;

/// The eigenvalues of a symmetric matrix, largest first, with a column of `vectors` for each.
pub struct Eigen {
    pub values: Vec<f64>,
    pub vectors: Matrix,
}

impl Eigen {
    pub fn of(symmetric: Matrix) -> Self {
        let reduced = spectrum::Tridiagonal::of(&symmetric);
        let values = reduced.eigenvalues();
        if let Some(vectors) = eigenvectors::eigenvectors(&reduced, &values) {
            return Self { values: values.iter().map(|value| value * reduced.unit).collect(), vectors };
        }
        let eigen = symmetric.symmetric_eigen();
        let mut order: Vec<usize> = (0..eigen.eigenvalues.len()).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let values = order.iter().map(|&index| eigen.eigenvalues[index]).collect();
        Self { values, vectors: eigen.eigenvectors.select_columns(&order) }
    }

    /// V·f(Λ)·V′, which gives roots and other powers.
    pub fn rebuilt(&self, function: impl Fn(f64) -> f64) -> Matrix {
        let mut scaled = self.vectors.clone();
        scaled.column_iter_mut().zip(&self.values).for_each(|(mut column, &value)| column *= function(value));
        products::symmetric_cross(&scaled.transpose(), (&self.vectors.transpose()).into())
    }
}

/// The inverse and log determinant of a positive definite matrix.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Inverse {
    pub matrix: Matrix,
    pub log_determinant: f64,
}

impl Inverse {
    /// `None` unless the matrix is positive definite.
    pub fn of(symmetric: &Matrix) -> Option<Self> {
        Some(Cholesky::of(symmetric)?.inverse())
    }

    /// Each variable's R² on the others, where this is the inverse of a correlation matrix.
    pub fn squared_multiple_correlations(&self) -> Vector {
        self.matrix.map_diagonal(|precision| 1.0 - 1.0 / precision)
    }
}

/// A copy of some rows and columns. nalgebra copies a view one cell at a time.
pub fn part(matrix: &Matrix, rows: Range<usize>, columns: Range<usize>) -> Matrix {
    let mut cells = Vec::with_capacity(rows.len() * columns.len());
    columns
        .clone()
        .for_each(|column| cells.extend_from_slice(&matrix.as_slice()[column * matrix.nrows()..][rows.clone()]));
    Matrix::from_vec(rows.len(), columns.len(), cells)
}

/// Multiplies each row by its weight.
pub fn scale_rows(matrix: &Matrix, weights: &Vector) -> Matrix {
    let mut scaled = matrix.clone();
    for column in kernels::columns_mut(&mut scaled) {
        column.iter_mut().zip(weights.as_slice()).for_each(|(value, weight)| *value *= weight);
    }
    scaled
}

/// Multiplies each row and each column by its weight.
pub fn scale_both(symmetric: &Matrix, weights: &Vector) -> Matrix {
    let mut scaled = symmetric.clone();
    for (column, own) in kernels::columns_mut(&mut scaled).zip(weights.as_slice()) {
        column.iter_mut().zip(weights.as_slice()).for_each(|(value, weight)| *value *= weight * own);
    }
    scaled
}

pub fn row_sums_of_squares(matrix: &Matrix) -> Vector {
    let mut sums = vec![0.0; matrix.nrows()];
    for column in kernels::columns(matrix) {
        sums.iter_mut().zip(column).for_each(|(sum, cell)| *sum += cell * cell);
    }
    sums.into()
}

pub fn to_rows(matrix: &Matrix) -> Rows {
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

/// `None` if the rows differ in length.
pub fn from_rows(rows: &[Vec<f64>]) -> Option<Matrix> {
    let width = rows.first().map_or(0, Vec::len);
    rows.iter().all(|row| row.len() == width).then(|| Matrix::from_fn(rows.len(), width, |i, j| rows[i][j]))
}

/// A result as the protocol carries it: `None` for NaN and infinity.
pub fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
