//! The test of a solution and the sampling covariance of its estimates, as each estimator defines them.

use super::objective::Part;
use super::solve::identified_inverse;
use super::{Error, Group, Ordinal, Solution};
use crate::Matrix;
use crate::distribution::chi_square_test;
use crate::matrix::products::{cross, gram, symmetric_cross, times_sparse};
use crate::matrix::{Cholesky, Inverse};
use crate::weighted::Jacobian;
use protocol::{ChiSquareTest, Estimator};

pub struct Tested<'a> {
    pub solution: Solution<'a>,
    pub(super) estimator: Estimator,
    /// The covariance of the estimates over samples.
    pub(super) sampling: Matrix,
    pub(super) scaling: Option<Scaling>,
}

/// The scaled statistic is χ²/`factor` + `shift`.
#[derive(Clone, Copy)]
pub(super) struct Scaling {
    pub factor: f64,
    pub shift: f64,
}

impl Scaling {
    /// Matches the mean and variance of a χ² to those of a statistic whose are `trace` and 2·`trace_of_square`
    /// (Asparouhov and Muthén, 2010).
    fn scaled_and_shifted(df: f64, trace: f64, trace_of_square: f64) -> Option<Self> {
        let factor = (trace_of_square / df).sqrt();
        factor.is_normal().then_some(Self { factor, shift: df - trace / factor })
    }

    fn by(factor: f64) -> Option<Self> {
        (factor.is_normal() && factor > 0.0).then_some(Self { factor, shift: 0.0 })
    }

    fn apply(self, chi_square: f64) -> f64 {
        (chi_square / self.factor + self.shift).max(0.0)
    }
}

impl<'a> Solution<'a> {
    /// `saturated` is [`Solution::saturated_trace`], which only MLR uses and all models of the same data share.
    pub fn tested(self, estimator: Estimator, saturated: f64) -> Result<Tested<'a>, Error> {
        let df = self.df as f64;
        let (sampling, scaling) = match estimator {
            Estimator::Ml if self.has_gaps() => (self.inverse_hessian()?, None),
            Estimator::Ml => (self.inverse_information.clone(), None),
            // Huber and White's sandwich, and the test of Yuan and Bentler (2000).
            Estimator::Mlr => {
                let (bread, meat) = (self.inverse_hessian()?, self.score_products()?);
                (sandwich(&cross(&meat, &bread), &bread), Scaling::by((saturated - bread.dot(&meat)) / df))
            }
            Estimator::Wlsmv => {
                // With J the Jacobian and Γ the statistics' correlations, the meat is J′ΓJ.
                let twice = self.weighted(|_, pulled| gram(pulled)).ok_or(Error::Impossible)?;
                let (bread, meat) = (&self.inverse_information, self.meat().ok_or(Error::Impossible)?);
                let dependences = self.objective.groups.iter().filter_map(Group::ordinal).map(|data| &data.dependence);
                let (trace, squares) =
                    dependences.fold((0.0, 0.0), |sums, own| (sums.0 + own.trace(), sums.1 + own.norm_squared()));
                let absorbed = cross(&meat, bread);
                let trace_of_square = squares - 2.0 * bread.dot(&twice) + absorbed.tr_dot(&absorbed);
                (sandwich(&absorbed, bread), Scaling::scaled_and_shifted(df, trace - absorbed.trace(), trace_of_square))
            }
        };
        Ok(Tested { solution: self, estimator, sampling, scaling })
    }

    /// tr(A⁻¹B) of the saturated model, for the Hessian A and the scores' cross-products B. For complete data it is
    /// (b₂ − p)/2 with Mardia's kurtosis b₂, and p more for the means.
    pub fn saturated_trace(&self) -> Result<f64, Error> {
        let (p, means) = (self.model().observed as f64, f64::from(u8::from(self.model().design.means)));
        let trace = |group: &Group| match group.normal()? {
            normal if normal.has_gaps() => normal.saturated_trace(),
            normal => Some((normal.kurtosis()? - p) / 2.0 + means * p),
        };
        self.objective.groups.iter().map(trace).sum::<Option<f64>>().ok_or(Error::Singular)
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.objective.groups.iter().filter_map(Group::normal).any(|normal| normal.has_gaps())
    }

    fn inverse_hessian(&self) -> Result<Matrix, Error> {
        identified_inverse(self.model(), &self.objective.hessian(&self.free).ok_or(Error::Impossible)?)
    }

    fn score_products(&self) -> Result<Matrix, Error> {
        let own = |part: &Part| part.data.normal()?.score_products(&part.implied, &part.places);
        self.objective.summed(&self.free, own).ok_or(Error::Impossible)
    }

    /// Each ordinal group, with its Jacobian by the free parameters.
    pub(super) fn jacobians(&self) -> Vec<(&'a Ordinal, Jacobian)> {
        let jacobian = |part: Part<'a>| {
            let ordinal = part.data.ordinal()?;
            let Jacobian { mut rows, .. } = ordinal.jacobian(&part.implied, &part.places);
            rows.iter_mut().flatten().for_each(|(place, _)| *place = part.indices[*place]);
            Some((ordinal, Jacobian { parameters: self.free.len(), rows }))
        };
        self.objective.parts(&self.free).into_iter().filter_map(jacobian).collect()
    }

    /// Sums over the ordinal groups what `product` makes of J and ΓJ.
    fn weighted(&self, product: fn(&Jacobian, &Matrix) -> Matrix) -> Option<Matrix> {
        self.objective.summed(&self.free, |part| {
            let ordinal = part.data.ordinal()?;
            let jacobian = ordinal.jacobian(&part.implied, &part.places);
            Some(product(&jacobian, &jacobian.after(&ordinal.dependence)))
        })
    }

    fn meat(&self) -> Option<Matrix> {
        self.weighted(|jacobian, pulled| jacobian.after(&pulled.transpose()))
    }
}

/// A⁻¹BA⁻¹, from BA⁻¹ and A⁻¹.
fn sandwich(filled: &Matrix, bread: &Matrix) -> Matrix {
    symmetric_cross(filled, bread.into())
}

impl Tested<'_> {
    /// Scaled, where the estimator scales it.
    pub(super) fn chi_square(&self) -> f64 {
        self.scaling.map_or(self.solution.chi_square, |scaling| scaling.apply(self.solution.chi_square))
    }

    /// The test of this model against a `wider` one that it is nested in.
    pub fn difference(&self, wider: &Self) -> Option<ChiSquareTest> {
        let df = self.solution.df as f64 - wider.solution.df as f64;
        let scaled_df =
            |tested: &Self| tested.scaling.map_or(0.0, |scaling| scaling.factor * tested.solution.df as f64);
        let scaling = match self.estimator {
            Estimator::Ml => Scaling::by(1.0),
            // Satorra and Bentler (2001).
            Estimator::Mlr => Scaling::by((scaled_df(self) - scaled_df(wider)) / df),
            Estimator::Wlsmv => self.scaling_against(wider, df),
        };
        chi_square_test(scaling?.apply(self.solution.chi_square - wider.solution.chi_square), df)
    }

    /// Satorra (2000). H takes this model's parameters to the wider one's, by least squares on the unweighted
    /// Jacobians, and M = P⁻¹ − H(H′PH)⁻¹H′ is what the wider model's information P adds.
    fn scaling_against(&self, wider: &Self, df: f64) -> Option<Scaling> {
        let unweighted = |tested: &Self| {
            let stacked = tested.solution.jacobians().into_iter().flat_map(|(ordinal, jacobian)| {
                let unweigh = |(row, precision): (Vec<(usize, f64)>, &f64)| {
                    row.iter().map(|&(index, slope)| (index, slope / precision)).collect()
                };
                jacobian.rows.into_iter().zip(&ordinal.precisions).map(unweigh)
            });
            Jacobian { parameters: tested.solution.free.len(), rows: stacked.collect() }
        };
        let (own, wide) = (unweighted(self), unweighted(wider));
        let map = times_sparse(&Inverse::of(&wide.cross(&wide))?.matrix, &wide.cross(&own));
        let (turned, information) =
            (map.transpose(), wider.solution.objective.information(&wider.solution.free, true)?);
        let narrowed = symmetric_cross(&times_sparse(&turned, &information).transpose(), (&map).into());
        let kept = gram(&cross(&Cholesky::of(&narrowed)?.inverse_root().transpose(), &turned));
        let added = cross(&(&wider.solution.inverse_information - kept), &wider.solution.meat()?);
        Scaling::scaled_and_shifted(df, added.trace(), added.tr_dot(&added))
    }
}
