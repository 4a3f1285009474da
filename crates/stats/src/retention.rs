//! Rules for the number of factors that need no random data.

use crate::Matrix;
use crate::correlation::pair_count;
use crate::matrix::Eigen;
use crate::matrix::kernels::{add_scaled, columns_mut, dot};
use crate::parallel::factors;

/// The number of eigenvalues above 1.
pub fn kaiser(eigenvalues: &[f64]) -> usize {
    factors(eigenvalues, &vec![1.0; eigenvalues.len()])
}

/// The empirical Kaiser criterion (Braeken and van Assen, 2017). The reference for λⱼ is the upper edge of the
/// Marchenko–Pastur law, (1 + √(p/n))², times the mean of λⱼ … λₚ, and at least 1.
pub fn empirical_kaiser(eigenvalues: &[f64], n: usize) -> usize {
    let edge = (1.0 + (eigenvalues.len() as f64 / n as f64).sqrt()).powi(2);
    let rests = (0..eigenvalues.len()).map(|rank| &eigenvalues[rank..]);
    let reference = rests.map(|rest| (edge * rest.iter().sum::<f64>() / rest.len() as f64).max(1.0));
    factors(eigenvalues, &reference.collect::<Vec<_>>())
}

/// Velicer's (1976) rule: the number of components whose removal leaves the least of the [`average_partials`].
pub fn minimum_average_partial(correlations: Matrix) -> usize {
    let p = correlations.nrows() as f64;
    // Without m components the partial correlations have rank p − m and trace p, so their squares sum to p²/(p − m)
    // or more. Once that bound passes the least average so far, no later one can be less.
    let bound = |removed: f64| removed / ((p - removed) * (p - 1.0));
    let (mut best, mut least) = (0, f64::INFINITY);
    for (removed, average) in average_partials(correlations).enumerate() {
        if average < least {
            (best, least) = (removed, average);
        } else if bound(removed as f64) > least {
            break;
        }
    }
    best
}

/// The mean squared partial correlation after removing 0, 1, … components, while variance remains.
pub fn average_partials(mut residual: Matrix) -> impl Iterator<Item = f64> {
    let p = residual.nrows();
    let eigen = Eigen::of(residual.clone());
    (0..p.saturating_sub(1)).map_while(move |component| {
        let precisions = Some(residual.diagonal()).filter(|variances| variances.min() >= 1e-8)?.map(f64::recip);
        let (value, vector) = (eigen.values[component], &eigen.vectors.as_slice()[component * p..][..p]);
        let mut sums = vec![0.0; p];
        for (j, column) in columns_mut(&mut residual).enumerate() {
            add_squares(&mut sums[j + 1..], precisions[j], &column[j + 1..]);
            add_scaled(&mut column[j..], -value * vector[j], &vector[j..]);
        }
        Some(dot(&sums, precisions.as_slice()) / pair_count(p) as f64)
    })
}

fn add_squares(sums: &mut [f64], weight: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value * value);
}

/// The Hull method (Lorenzo-Seva, Timmerman and Kiers, 2011). `solutions` has the number of free parameters and a
/// goodness of fit for 0, 1, … factors. Returns the sharpest elbow of their upper convex hull, if it has one.
pub fn hull(solutions: &[(f64, f64)]) -> Option<usize> {
    let slope = |from: usize, to: usize| (solutions[to].1 - solutions[from].1) / (solutions[to].0 - solutions[from].0);
    let mut corners: Vec<usize> = Vec::new();
    for next in 0..solutions.len() {
        if corners.last().is_some_and(|&last| slope(last, next) < 0.0) {
            continue;
        }
        while matches!(corners[..], [.., before, last] if slope(before, last) <= slope(last, next)) {
            corners.pop();
        }
        corners.push(next);
    }
    let elbows = corners.windows(3).map(|three| (three[1], slope(three[0], three[1]) / slope(three[1], three[2])));
    elbows.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(factors, _)| factors)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::scale_both;
    use crate::random::{normal_matrix, stream};
    use itertools::Itertools;

    #[test]
    fn stopping_at_the_bound_finds_the_least_of_all_average_partials() {
        for (rows, factors) in itertools::iproduct!([8, 30, 500], 0..12) {
            let random = &mut stream(rows as u32, factors);
            let common = normal_matrix(rows, factors, random) * normal_matrix(factors, 20, random);
            let data = common + normal_matrix(rows, 20, random);
            let products = data.tr_mul(&data);
            let correlations = scale_both(&products, &products.map_diagonal(|square| square.sqrt().recip()));
            let least = average_partials(correlations.clone()).position_min_by(f64::total_cmp);
            assert_eq!(Some(minimum_average_partial(correlations)), least);
        }
    }

    #[test]
    fn the_empirical_kaiser_reference_follows_its_closed_form() {
        // With p = 4 and n = 100 the edge is 1.44, and after λ₁ = 1.6 the reference is 1.44 × 2.4/3 = 1.152.
        assert_eq!(empirical_kaiser(&[1.43, 1.3, 0.7, 0.57], 100), 0);
        assert_eq!(empirical_kaiser(&[1.6, 1.15, 0.7, 0.55], 100), 1);
        assert_eq!(empirical_kaiser(&[1.6, 1.16, 0.7, 0.54], 100), 2);
        // After λ₁ = 2.8 it would be 0.576, but is held at 1.
        assert_eq!(empirical_kaiser(&[2.8, 0.9, 0.2, 0.1], 100), 1);
    }

    #[test]
    fn the_hull_passes_over_solutions_below_it() {
        let of = |fits: &[f64]| hull(&fits.iter().enumerate().map(|(k, &fit)| (k as f64, fit)).collect::<Vec<_>>());
        // The corners are 0, 1, 3, 4 and 5, with slopes .5, .2, .02 and .01, whose ratios are 2.5, 10 and 2.
        assert_eq!(of(&[0.0, 0.5, 0.51, 0.9, 0.92, 0.93]), Some(3));
        assert_eq!(of(&[0.0, 0.6, 1.0, 1.0, 1.0]), Some(2));
        assert_eq!(of(&[0.0, 0.1, 0.5]), None);
    }
}
