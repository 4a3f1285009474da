//! Polychoric and polyserial correlations in two steps: thresholds from the margins, then ρ by maximum likelihood
//! (Olsson, 1979; Olsson, Drasgow and Dorans, 1982).

use super::bivariate::{Bivariate, Margin};
use super::table::{Categories, Table};
use super::{Coefficient, either, is_constant, mean_and_sd, pearson, prepared};
use crate::distribution::{normal_between, normal_density};
use columns::Column;
use itertools::Itertools;

/// The largest estimate, as in lavaan. The likelihood of a sparse table can rise all the way to ±1.
pub(crate) const BOUND: f64 = 0.999;
const MOST_STEPS: usize = 100;

pub(crate) struct Ordinal<'a> {
    pub categories: Categories<'a>,
    pub margin: Margin,
}

impl<'a> Ordinal<'a> {
    pub fn of(column: &'a Column, most_categories: usize) -> Option<Self> {
        Categories::of(column, most_categories)
            .map(|categories| Self { margin: Margin::of(&categories.counts), categories })
    }
}

/// A variable with more than `most_categories` values is taken as continuous.
pub(super) fn coefficients(columns: &[&Column], most_categories: usize, pairs: &[[usize; 2]]) -> Vec<Coefficient> {
    let ordinal = prepared(columns, pairs, |column| Ordinal::of(column, most_categories));
    let latent = |&[i, j]: &[usize; 2]| match (&ordinal[i], &ordinal[j]) {
        (Some(x), Some(y)) => Some(polychoric(Table::of(&x.categories, &y.categories), &x.margin, &y.margin)),
        (Some(x), None) => Some(polyserial(x, columns[j])),
        (None, y) => y.as_ref().map(|y| polyserial(y, columns[i])),
    };
    either(
        pairs,
        |[i, j]| ordinal[i].is_none() && ordinal[j].is_none(),
        |pairs| pearson::coefficients(columns, pairs),
        |pairs| pairs.iter().filter_map(latent).collect(),
    )
}

pub(super) fn polychoric(mut table: Table, x: &Margin, y: &Margin) -> Coefficient {
    let rows = table.total() as usize;
    if table.filled().map(|cell| cell.0).all_equal() || table.filled().map(|cell| cell.1).all_equal() {
        return Coefficient { r: f64::NAN, rows };
    }
    if let [a, b, c, d] = &mut table.counts[..] {
        let towards = if *a * *d == 0.0 { 1.0 } else { -1.0 };
        match [*a, *b, *c, *d].iter().filter(|&&count| count == 0.0).count() {
            2 => return Coefficient { r: -towards, rows },
            1 => (*a, *b, *c, *d) = (*a + towards / 2.0, *b - towards / 2.0, *c - towards / 2.0, *d + towards / 2.0),
            _ => {}
        }
    }
    let covariance = table.filled().map(|(a, b, count)| count * x.score(a) * y.score(b)).sum::<f64>() / rows as f64;
    let r = maximize(covariance / (x.score_variance() * y.score_variance()), |rho| {
        let mut normal = Bivariate::new(x, y, rho);
        table.filled().fold((0.0, 0.0), |(slope, bend), (a, b, count)| {
            let cell = normal.cell(a, b);
            let score = cell.slope / cell.probability;
            (slope + count * score, bend + count * (cell.bend / cell.probability - score * score))
        })
    });
    Coefficient { r, rows }
}

fn polyserial(ordinal: &Ordinal, continuous: &Column) -> Coefficient {
    let (mean, sd) = mean_and_sd(continuous);
    let present = (continuous.len() - continuous.missing_count()) as f64;
    let sd = sd * (1.0 - 1.0 / present).sqrt();
    let cases = ordinal.categories.by_row().zip(continuous.values().map(|value| (value - mean) / sd));
    let cases: Vec<(usize, f64)> = cases.filter(|(a, z)| *a < ordinal.categories.size() && !z.is_nan()).collect();
    let rows = cases.len();
    if cases.iter().map(|case| case.0).all_equal() || is_constant(cases.iter().map(|case| case.1)) {
        return Coefficient { r: f64::NAN, rows };
    }
    let covariance = cases.iter().map(|&(a, z)| ordinal.margin.score(a) * z).sum::<f64>() / rows as f64;
    let r = maximize(covariance / ordinal.margin.score_variance(), |rho| {
        let scale = 1.0 / (1.0 - rho * rho).sqrt();
        cases.iter().fold((0.0, 0.0), |(slope, bend), &(a, z)| {
            // An edge given z, with its first two derivatives by ρ.
            let [low, high] = [ordinal.margin.edges[a], ordinal.margin.edges[a + 1]].map(|edge| {
                let rate = (rho * edge - z) * scale.powi(3);
                [(edge - rho * z) * scale, rate, edge * scale.powi(3) + 3.0 * rho * rate * scale * scale]
            });
            let probability = normal_between(low[0], high[0]);
            if probability < 1e-280 {
                // So far out, ln P is −u²/2 of the nearer edge.
                let [u, rate, change] = if low[0] > 0.0 { low } else { high };
                return (slope - u * rate, bend - rate * rate - u * change);
            }
            let [low, high] = [low, high].map(|[u, rate, change]| {
                let density = normal_density(u) / probability;
                if u.is_finite() { (density * rate, density * (change - u * rate * rate)) } else { (0.0, 0.0) }
            });
            let score = high.0 - low.0;
            (slope + score, bend + high.1 - low.1 - score * score)
        })
    });
    Coefficient { r, rows }
}

/// Newton's method on a log-likelihood's first two derivatives, with bisection wherever it would stray or crawl.
fn maximize(start: f64, derivatives: impl Fn(f64) -> (f64, f64)) -> f64 {
    let (mut low, mut high, mut rho, mut last_step) = (-1.0, 1.0, start.clamp(-0.88, 0.88), 2.0_f64);
    for _ in 0..MOST_STEPS {
        let (slope, bend) = derivatives(rho);
        // A slope that has vanished belongs to a likelihood that still rises towards the bound.
        let flat = slope.abs() < 1e-9 && bend.abs() < 1e-5;
        let step = if bend < 0.0 && !flat { -slope / bend } else { f64::INFINITY };
        // Convergence is quadratic, so what remains after this step is below 10⁻⁸.
        if step.abs() < 5e-5 * (1.0 - rho * rho) {
            return (rho + step).clamp(-BOUND, BOUND);
        }
        *(if (if flat { rho } else { slope }) > 0.0 { &mut low } else { &mut high }) = rho;
        let trusted = low < rho + step && rho + step < high && step.abs() < last_step.abs() / 2.0;
        let next = (if trusted { rho + step } else { low.midpoint(high) }).clamp(-BOUND, BOUND);
        (last_step, rho) = (next - rho, next);
        if last_step.abs() < 1e-10 {
            break;
        }
    }
    rho
}
