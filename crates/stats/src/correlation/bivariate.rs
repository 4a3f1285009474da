//! The probabilities of a table's cells under a bivariate normal distribution, and their derivatives by ρ.

use crate::distribution::{normal_density, normal_quantile};
use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;
use wide::f64x2;

/// The series serves up to this |ρ|, where it needs all its terms.
const SERIES_LIMIT: f64 = 0.9;
const TERMS: usize = 256;
/// The series' absolute error is about 10⁻¹⁴, which would spoil a probability below this.
const SMALL: f64 = 1e-8;

/// A standard normal variable cut into categories.
pub(crate) struct Margin {
    /// The share of rows below each edge of a category, from 0 to 1.
    pub below: Vec<f64>,
    /// Those edges, from −∞ to ∞.
    pub edges: Vec<f64>,
    /// For each category, the integrals over it of φ times each normalised Hermite polynomial.
    pub hermite: Vec<[f64; TERMS]>,
}

impl Margin {
    pub fn of(counts: &[f64]) -> Self {
        let total: f64 = counts.iter().sum();
        let below: Vec<f64> = (0..=counts.len()).map(|edge| counts[..edge].iter().sum::<f64>() / total).collect();
        let edges: Vec<f64> = below.iter().map(|&share| normal_quantile(share)).collect();
        let mut hermite = vec![[0.0; TERMS]; counts.len()];
        hermite.iter_mut().zip(counts).for_each(|(terms, count)| terms[0] = count / total);
        for (edge, &at) in edges.iter().enumerate().take(counts.len()).skip(1) {
            let (mut previous, mut current, mut root) = (0.0, normal_density(at), 0.0);
            let [under, over] = hermite.get_disjoint_mut([edge - 1, edge]).expect("two categories meet at an edge");
            for (m, (under, over)) in under.iter_mut().zip(over).enumerate().skip(1) {
                let next_root = (m as f64).sqrt();
                let reciprocal = 1.0 / next_root;
                *under -= current * reciprocal;
                *over += current * reciprocal;
                (previous, current, root) = (current, (at * current - root * previous) * reciprocal, next_root);
            }
        }
        Self { below, edges, hermite }
    }

    /// The variable's mean within a category.
    pub fn score(&self, category: usize) -> f64 {
        self.hermite[category][1] / self.hermite[category][0]
    }

    pub fn score_variance(&self) -> f64 {
        self.hermite.iter().map(|terms| terms[1] * terms[1] / terms[0]).sum()
    }
}

/// A cell's probability P and its first two derivatives, each multiplied by exp(`shift`) so that none underflows.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub probability: f64,
    pub slope: f64,
    pub bend: f64,
    pub shift: f64,
}

pub(crate) struct Bivariate<'a> {
    x: &'a Margin,
    y: &'a Margin,
    rho: f64,
    /// Two at a time, ρᵐ and its first two derivatives. Empty where the series does not serve.
    powers: Vec<[f64x2; 3]>,
    corners: Vec<Option<Cell>>,
}

impl<'a> Bivariate<'a> {
    pub fn new(x: &'a Margin, y: &'a Margin, rho: f64) -> Self {
        let terms = if rho.abs() > SERIES_LIMIT { 0 } else { TERMS.min((-26.0 / rho.abs().ln()) as usize + 6) };
        let (mut power, mut first, mut second) = (1.0, 0.0, 0.0);
        let mut next = || {
            let now = [power, first, second];
            (power, first, second) = (rho * power, rho * first + power, rho * second + 2.0 * first);
            now
        };
        let powers =
            (0..terms / 2).map(|_| (next(), next())).map(|(a, b)| [0, 1, 2].map(|d| f64x2::from_array([a[d], b[d]])));
        Self { x, y, rho, powers: powers.collect(), corners: Vec::new() }
    }

    /// By the tetrachoric series (Mehler's formula), P = Σ ρᵐ·xₘ·yₘ, wherever that is accurate.
    pub fn cell(&mut self, a: usize, b: usize) -> Cell {
        let terms = self.x.hermite[a].as_chunks().0.iter().zip(self.y.hermite[b].as_chunks().0);
        let mut sums = [f64x2::ZERO; 3];
        for (powers, (x, y)) in self.powers.iter().zip(terms) {
            let product = f64x2::from_array(*x) * f64x2::from_array(*y);
            sums = [sums[0] + powers[0] * product, sums[1] + powers[1] * product, sums[2] + powers[2] * product];
        }
        let [probability, slope, bend] = sums.map(f64x2::reduce_add);
        if probability > SMALL { Cell { probability, slope, bend, shift: 0.0 } } else { self.integrated(a, b) }
    }

    /// The cell's probability at ρ = ±1, less what each corner gains on the way there.
    fn integrated(&mut self, a: usize, b: usize) -> Cell {
        let (x, y, sign) = (self.x, self.y, self.rho.signum());
        let (low, high) =
            if sign > 0.0 { (y.below[b], y.below[b + 1]) } else { (1.0 - y.below[b + 1], 1.0 - y.below[b]) };
        let overlap = x.below[a + 1].min(high) - x.below[a].max(low);
        let overlap = if overlap > 1e-14 { overlap } else { 0.0 };
        self.corners.resize(x.edges.len() * y.edges.len(), None);
        let corners: Vec<(f64, Cell)> = [(a, b, sign), (a + 1, b + 1, sign), (a + 1, b, -sign), (a, b + 1, -sign)]
            .into_iter()
            .filter(|&(i, j, _)| x.edges[i].is_finite() && y.edges[j].is_finite())
            .map(|(i, j, weight)| {
                let known = &mut self.corners[i * y.edges.len() + j];
                (weight, *known.get_or_insert_with(|| corner(x.edges[i], sign * y.edges[j], self.rho.abs())))
            })
            .collect();
        let shift = if overlap > 0.0 { 0.0 } else { corners.iter().map(|(_, c)| c.shift).fold(f64::MAX, f64::min) };
        let mut cell = Cell { probability: overlap, slope: 0.0, bend: 0.0, shift };
        for (weight, corner) in corners {
            let weight = weight * (shift - corner.shift).exp();
            cell.probability -= weight * corner.probability;
            cell.slope += weight * sign * corner.slope;
            cell.bend += weight * corner.bend;
        }
        Cell { probability: cell.probability.max(1e-100), ..cell }
    }
}

/// The tanh-sinh rule on (0, 1), whose nodes crowd both ends, where the integrand of [`corner`] is steep.
static NODES: LazyLock<Vec<[f64x2; 2]>> = LazyLock::new(|| {
    let node = |index: i32| {
        let t = (f64::from(index) + 0.5) / 16.0;
        let u = FRAC_PI_2 * t.sinh();
        (1.0 / (1.0 + (-2.0 * u).exp()), FRAC_PI_2 * t.cosh() / u.cosh().powi(2) / 32.0)
    };
    (0..48)
        .map(|i| (node(i), node(-1 - i)))
        .map(|(a, b)| [f64x2::from_array([a.0, b.0]), f64x2::from_array([a.1, b.1])])
        .collect()
});

/// The integral of the density φ₂(h, k; r) over r from ρ ≥ 0 to 1, with that density and its derivative at ρ.
/// Substituting r = (1 − t²)/(1 + t²) leaves a smooth integrand.
fn corner(h: f64, k: f64, rho: f64) -> Cell {
    let (gap, rest) = ((h - k).powi(2), 1.0 - rho * rho);
    let shift = gap / (2.0 * rest) + h * k / (1.0 + rho);
    let end = ((1.0 - rho) / (1.0 + rho)).sqrt();
    let sum = NODES.iter().fold(f64x2::ZERO, |sum, &[node, weight]| {
        let square = node * node * (end * end);
        let more = square + 1.0;
        let exponent = more * (more * (gap / 8.0) / square + h * k / 2.0);
        sum + weight * (shift - exponent).max(f64x2::splat(-700.0)).exp() / more
    });
    let density = 1.0 / (TAU * rest.sqrt());
    let growth = (rho + h * k - 2.0 * rho * shift) / rest;
    Cell { probability: 2.0 * end * sum.reduce_add() / TAU, slope: density, bend: density * growth, shift }
}
