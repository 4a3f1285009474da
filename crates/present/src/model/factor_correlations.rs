//! The correlations between factors.

use super::Solution;
use super::residuals::pairs;
use crate::{Cell, Style, Table};
use itertools::Itertools;

pub const HELP: &str = "An oblique rotation lets factors correlate. Where all correlations are below about .30, an \
    orthogonal rotation tells much the same story. From about .80, two factors may be one. An orthogonal rotation \
    sets them all to zero, which is an assumption and not a finding.";

/// Whether any two factors correlate by more than rounding error.
pub(crate) fn are_correlated(solution: &Solution) -> bool {
    pairs(&solution.model.phi).any(|(.., correlation)| correlation.abs() > 1e-9)
}

pub fn reading(solution: &Solution, style: Style) -> String {
    let (phi, noun) = (&solution.model.phi, solution.noun());
    let places = (0..phi.len()).tuple_combinations::<(usize, usize)>();
    let Some((a, b)) = places.max_by(|x, y| phi[x.0][x.1].abs().total_cmp(&phi[y.0][y.1].abs())) else {
        return format!("There is only one {noun}.");
    };
    if !are_correlated(solution) {
        return format!("This rotation keeps the {noun}s uncorrelated.");
    }
    let verdict = overlap(phi[a][b]);
    let (first, second) = (&solution.factors[a].label, &solution.factors[b].label);
    format!(
        "The {noun}s {verdict}: the strongest correlation is {}, between {first} and {second}.",
        style.unit(phi[a][b])
    )
}

/// What the strongest correlation says of the factors.
pub(crate) fn overlap(correlation: f64) -> &'static str {
    match correlation.abs() {
        ..0.3 => "are nearly independent",
        ..0.6 => "are related but distinct",
        ..0.8 => "overlap a good deal",
        _ => "may not all be distinct",
    }
}

pub fn table(solution: &Solution, style: Style) -> Table {
    Table::half_matrix(&solution.factor_cells(style), |i, j| Cell::Heat(style.unit(solution.model.phi[i][j])))
}

/// The correlations as a CSV file that can be factored in turn, or why they cannot be.
pub fn as_data(solution: &Solution) -> Result<String, &'static str> {
    let (phi, style) = (&solution.model.phi, Style::default());
    if phi.len() < 3 {
        return Err("A higher-order factor needs at least three factors below it. Fit more factors first.");
    }
    if !are_correlated(solution) {
        return Err("These factors are uncorrelated, so there is nothing to factor. Choose an oblique rotation first.");
    }
    let names = solution.factor_cells(style);
    let row = |(i, name): (usize, &Cell)| {
        name.clone().before((0..phi.len()).map(|j| style.unit(if i == j { 1.0 } else { phi[i][j] })))
    };
    Ok(Table::new(Cell::Empty.before(names.clone()), names.iter().enumerate().map(row)).csv())
}
