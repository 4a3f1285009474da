//! The fit indices of a confirmatory model, as `lavaan::fitMeasures` defines them.

use super::ordinal::Statistic;
use super::{Error, Solution, Tested};
use crate::Matrix;
use crate::distribution::{chi_square_critical, chi_square_test};
use crate::fit::{incremental, test_with_rmsea};
use crate::matrix::products::cross;
use crate::matrix::{Inverse, defined};
use protocol::{ConfirmedFit, Estimator, RobustIndices};

/// What the model of no covariances comes to. All models of the same data share it.
#[derive(Clone, Copy)]
pub struct Baseline {
    /// See [`Solution::saturated_trace`].
    pub saturated_trace: f64,
    chi_square: f64,
    scaled: f64,
    df: f64,
}

impl Baseline {
    pub fn of(solution: &Solution, estimator: Estimator) -> Result<Self, Error> {
        let saturated_trace = if estimator == Estimator::Mlr { solution.saturated_trace()? } else { 0.0 };
        let model = solution.model().without_factors()?;
        let independent = Solution::find(&model, solution.objective.groups)?;
        let (chi_square, df) = (independent.chi_square, independent.df as f64);
        let scaled = if estimator == Estimator::Ml {
            chi_square
        } else {
            independent.tested(estimator, saturated_trace)?.chi_square()
        };
        Ok(Self { saturated_trace, chi_square, scaled, df })
    }
}

impl Tested<'_> {
    pub fn fit(&self, baseline: &Baseline) -> ConfirmedFit {
        let solution = &self.solution;
        let (chi_square, df, n) = (self.chi_square(), solution.df as f64, solution.objective.n() as f64);
        let test = test_with_rmsea(chi_square, df, self.rmsea_rows() + 1.0);
        let (cfi, tli) = incremental(chi_square, df, baseline.scaled, baseline.df);

        let parts = solution.objective.parts(&solution.free);
        let weight = |data: &super::Group| data.n() as f64 / n;
        let root_mean_square = |residuals: Matrix| {
            let size = residuals.nrows() as f64;
            ((residuals.norm_squared() + residuals.diagonal().norm_squared()) / (size * (size + 1.0))).sqrt()
        };
        let normal_wls = parts.iter().map(|part| Some(part.data.normal()?.weighted_residuals(&part.implied)?.0));
        let gfi = parts.iter().map(|part| Some(weight(part.data) * part.data.gfi(&part.implied)?));
        let least_deviance = parts.iter().map(|part| Some(part.data.normal()?.least_deviance)).sum::<Option<f64>>();
        let log_likelihood = least_deviance.map(|least| -least - solution.chi_square / 2.0);
        let penalized =
            |each: f64| log_likelihood.map(|likelihood| each * solution.free.len() as f64 - 2.0 * likelihood);

        ConfirmedFit {
            chi_square,
            df,
            p: test.p,
            cfi,
            tli,
            rmsea: test.rmsea,
            rmsea_lower: test.rmsea_lower,
            rmsea_upper: test.rmsea_upper,
            srmr: parts.iter().map(|part| weight(part.data) * root_mean_square(part.residuals())).sum(),
            unscaled_chi_square: solution.chi_square,
            scaling_factor: self.scaling.map(|scaling| scaling.factor),
            robust: self.robust(baseline),
            normal_wls: normal_wls
                .sum::<Option<f64>>()
                .filter(|_| !solution.has_gaps())
                .and_then(|sum| chi_square_test(sum, df)),
            chi_square_per_df: defined(chi_square / df),
            gfi: gfi.sum(),
            critical_n: defined(chi_square_critical(0.05, df) * n / chi_square + 1.0),
            parameters: solution.free.len() + self.unmodelled_thresholds(),
            log_likelihood,
            aic: penalized(2.0),
            bic: penalized(n.ln()),
        }
    }

    /// RMSEA = √(G·max(χ² − df, 0)/(df·n)) for G groups, with n − G for ordinal items.
    fn rmsea_rows(&self) -> f64 {
        let objective = self.solution.objective;
        objective.n() as f64 / objective.groups.len() as f64 - f64::from(u8::from(objective.model.is_ordinal()))
    }

    /// One group's thresholds fit perfectly, so they are left out of the search but still count.
    fn unmodelled_thresholds(&self) -> usize {
        let design = &self.solution.model().design;
        design.thresholds.iter().flatten().filter(|_| !design.means).sum()
    }

    /// With an ML χ² and its scaling c, the misfit is χ² − c·df (Brosseau-Liard and Savalei, 2012 and 2014).
    fn robust(&self, baseline: &Baseline) -> Option<RobustIndices> {
        let [chi_square, scaling, baseline_chi_square, baseline_scaling] = match self.estimator {
            Estimator::Mlr if !self.solution.has_gaps() => [
                self.solution.chi_square,
                self.scaling?.factor,
                baseline.chi_square,
                baseline.chi_square / baseline.scaled,
            ],
            Estimator::Wlsmv => self.as_if_continuous()?,
            _ => return None,
        };
        let df = self.solution.df as f64;
        let (cfi, tli) = incremental(chi_square, scaling * df, baseline_chi_square, baseline_scaling * baseline.df);
        let tli =
            tli.map(|_| 1.0 - (chi_square / df - scaling) / (baseline_chi_square / baseline.df - baseline_scaling));
        let rows = self.solution.objective.n() as f64 / self.solution.objective.groups.len() as f64;
        let test = test_with_rmsea(chi_square / scaling, df, rows / scaling + 1.0);
        Some(RobustIndices {
            cfi,
            tli,
            rmsea: test.rmsea,
            rmsea_lower: test.rmsea_lower,
            rmsea_upper: test.rmsea_upper,
        })
    }

    /// Savalei (2021): the ML χ² of the polychorics at these estimates and its scaling, and the same for the baseline.
    /// The scaling is tr(VΩ)/df, for the ML weights V and the residuals' sampling covariance Ω.
    fn as_if_continuous(&self) -> Option<[f64; 4]> {
        let solution = &self.solution;
        let ([part], [(data, jacobian)]) = (&solution.objective.parts(&solution.free)[..], &solution.jacobians()[..])
        else {
            return None;
        };
        let (sample, fitted) = (Inverse::of(&data.correlations)?, Inverse::of(&part.data.fitted(&part.implied))?);
        let (rows, precision) = (data.n as f64 - 1.0, &fitted.matrix);
        let discrepancy = fitted.log_determinant - sample.log_determinant + precision.dot(&data.correlations)
            - precision.nrows() as f64;

        let weight = |a: usize, b: usize| match (data.statistics[a], data.statistics[b]) {
            (Statistic::Correlation(i, j), Statistic::Correlation(k, l)) => {
                precision[(i, k)] * precision[(j, l)] + precision[(i, l)] * precision[(j, k)]
            }
            _ => 0.0,
        };
        let (count, errors) = (data.statistics.len(), data.precisions.map(f64::recip));
        let weights = Matrix::from_fn(count, count, |a, b| weight(a, b) * errors[a] * errors[b] * rows);
        let (weighted, pulled) = (jacobian.after(&weights), jacobian.after(&data.dependence));
        let trace = weights.dot(&data.dependence) - 2.0 * cross(&weighted, &pulled).dot(&solution.inverse_information)
            + jacobian.after(&weighted.transpose()).dot(&self.sampling);
        let baseline_scaling = rows * errors.norm_squared() / count as f64;
        Some([rows * discrepancy, trace / solution.df as f64, -rows * sample.log_determinant, baseline_scaling])
    }
}
