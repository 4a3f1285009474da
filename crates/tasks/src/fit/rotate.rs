//! `rotate`: a model from loadings that were estimated elsewhere.

use super::arrangement::Arrangement;
use super::{indices, model, options, prior};
use crate::context::Context;
use crate::refusal::bad_request;
use protocol::{DEFAULT_SEED, Loadings, MOST_VARIABLES, Model, Problem, ProblemCode, Rotate, Rotation};
use protocol::{Warning, WarningCode, counted, listed};
use stats::Matrix;
use stats::factors::Factors;
use stats::matrix::{Inverse, from_rows, to_rows};
use stats::rotation::{Rotated, Search, Settings};
use std::rc::Rc;

impl Context<'_> {
    pub async fn rotate(self, request: Rotate) -> Result<Model, Problem> {
        options::check_rotation(&request.rotation)?;
        let (names, given) = (&request.loadings.variables, factors_of(&request.loadings)?);
        options::check_shape(&request.rotation, names.len(), given.count())?;
        let prior = prior::resolved(&request.rotation, names)?;
        let impossible = impossible_communalities(&given, names);
        let rotated = if request.rotation.rotation == Rotation::None {
            Rc::new(Rotated { factors: given, converged: true, starts: None })
        } else {
            if Inverse::of(&(given.pattern.tr_mul(&given.pattern) - identity(given.count()) * 1e-10)).is_none() {
                return Err(bad_request("A column of the loadings is empty, or repeats the others. Remove it."));
            }
            let settings =
                Settings::new(&request.rotation, request.seed.unwrap_or(DEFAULT_SEED)).with_prior(prior.clone());
            self.rotated(Search { loadings: given.orthogonal_loadings(), settings }, &request.rotation).await?
        };
        let arrangement = Arrangement::new(&rotated.factors, names, request.rotation.arrange_like.as_ref())?;
        let arranged = rotated.factors.arranged(&arrangement.places);
        let mut model = model::describe(names, &arranged, &rotated, &arrangement, &request.rotation);
        model.unavailable = indices::explained(&model.fit, "Fit needs the correlations that the loadings came from.");
        model.warnings.extend(impossible);
        self.interpret(&mut model, prior).await?;
        self.measure_rotated(&mut model, &arranged, &request).await?;
        Ok(model)
    }
}

fn identity(size: usize) -> Matrix {
    Matrix::identity(size, size)
}

fn factors_of(loadings: &Loadings) -> Result<Factors, Problem> {
    if loadings.variables.len() > MOST_VARIABLES {
        let message = format!("A model takes at most {}.", counted(MOST_VARIABLES, "variable"));
        return Err(Problem::new(ProblemCode::TooLarge, message));
    }
    let pattern = options::pattern_of(loadings, "loadings")?;
    let count = pattern.ncols();
    if count > pattern.nrows() {
        let message = "The loadings have more factors than variables. Give a row for each variable.";
        return Err(Problem::new(ProblemCode::TooManyFactors, message));
    }
    if pattern.norm_squared() < 1e-10 {
        return Err(bad_request("The loadings are all zero."));
    }
    let phi = from_rows(&loadings.phi.clone().unwrap_or_else(|| to_rows(&identity(count))))
        .filter(|phi| phi.shape() == (count, count))
        .ok_or_else(|| bad_request(format!("The factor correlations must be a {count} × {count} matrix.")))?;
    if (&phi - phi.transpose()).amax() > 1e-6 || phi.diagonal().add_scalar(-1.0).amax() > 1e-6 {
        return Err(bad_request("The factor correlations must be symmetric, with 1 on the diagonal."));
    }
    if Inverse::of(&phi).is_none() {
        return Err(bad_request("No distinct factors can have these correlations. Check them for a typing error."));
    }
    Ok(Factors { pattern, phi })
}

/// Those that are above 1 by more than rounding to two decimals can explain.
fn impossible_communalities(given: &Factors, names: &[String]) -> Option<Warning> {
    const ROUNDING: f64 = 0.005;
    let (communalities, structure) = (given.communalities(), given.structure());
    // h² = l′Φl moves by 2sⱼ with each loading, and by 2lⱼlₖ with each correlation.
    let is_impossible = |&row: &usize| {
        let loadings = given.pattern.row(row);
        let slopes = 2.0 * structure.row(row).abs().sum() + loadings.abs().sum().powi(2) - loadings.norm_squared();
        communalities[row] > 1.0 + ROUNDING * slopes
    };
    let names: Vec<String> = (0..names.len()).filter(is_impossible).map(|row| names[row].clone()).collect();
    let message = format!(
        "The communality of {} is above 1. Check the loadings, and give the factor correlations if there are any.",
        listed(&names)
    );
    (!names.is_empty()).then(|| Warning::new(WarningCode::Heywood, message).about(names))
}
