//! Refuses options that are out of range or do not go together, before any work is done.

use crate::refusal::{bad_request, not_applicable};
use protocol::{Correlation, Extraction, Fit, Geometry, InitialCommunalities, Loadings, Method, Problem};
use protocol::{
    MOST_PRIORIMAX_FACTORS, MOST_PRIORIMAX_VARIABLES, ProblemCode, Rotation, RotationOptions, counted, listed,
};
use stats::Matrix;
use stats::matrix::from_rows;

/// SPSS's limit. Well below it, the factors of most data already collapse.
const LARGEST_GAMMA: f64 = 0.8;
const SMALLEST_GAMMA: f64 = -9999.0;
/// Keeps the criteria's fourth powers and products in range.
const LARGEST_LOADING: f64 = 1000.0;

fn require(holds: bool, problem: impl FnOnce() -> Problem) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(problem()) }
}

/// Refuses an option that is `given` while another method than its `owner` is `chosen`.
fn only_for<M: Method>(option: &str, given: bool, owner: M, chosen: M) -> Result<(), Problem> {
    let (owner, chosen) = (owner.label(), chosen.label());
    require(!given || owner == chosen, || {
        not_applicable(format!("`{option}` applies to {owner} only, not to {chosen}. Leave it out, or choose {owner}."))
    })
}

pub fn check_fit(request: &Fit) -> Result<(), Problem> {
    require(request.factors != Some(0), || bad_request("A model needs at least 1 factor."))?;
    only_for("covariance", request.covariance, Extraction::Pca, request.extraction)?;
    let other_start = request.initial_communalities != InitialCommunalities::default();
    only_for("initialCommunalities", other_start, Extraction::Paf, request.extraction)?;
    only_for("covariance", request.covariance, Correlation::Pearson, request.sample.correlation.unwrap_or_default())?;
    require(!request.covariance || request.rotation.rotation != Rotation::Priorimax, || {
        not_applicable(
            "Priorimax compares standardised loadings. Analyse the correlations, or choose another rotation.",
        )
    })?;
    check_rotation(&request.rotation)
}

pub fn check_rotation(options: &RotationOptions) -> Result<(), Problem> {
    let RotationOptions { rotation, oblique, gamma, kappa, ref target, .. } = *options;
    only_for("gamma", gamma.is_some(), Rotation::Oblimin, rotation)?;
    only_for("kappa", kappa.is_some(), Rotation::CrawfordFerguson, rotation)?;
    only_for("target", target.is_some(), Rotation::Target, rotation)?;
    require(oblique.is_none_or(|oblique| oblique == options.is_oblique()), || {
        let (form, other) = match rotation.geometry() {
            Geometry::Oblique => ("always lets factors correlate", "varimax"),
            _ => ("never lets factors correlate", "oblimin"),
        };
        let name = rotation.label();
        not_applicable(format!("The rotation {name} {form}. Leave out `oblique`, or choose another, such as {other}."))
    })?;
    require(rotation != Rotation::None || !options.is_normalized(), || {
        not_applicable("Kaiser normalisation is a part of rotating. Leave out `normalize`, or choose a rotation.")
    })?;
    require(rotation != Rotation::Priorimax || options.prior.is_some(), || {
        bad_request("Priorimax needs a prior, which says how alike the items are expected to be. Give one.")
    })?;
    require(rotation != Rotation::Priorimax || !options.is_normalized(), || {
        not_applicable("Priorimax maximises V on the loadings as they are. Leave out `normalize`.")
    })?;
    require(kappa.is_none_or(|kappa| (0.0..=1.0).contains(&kappa)), || bad_request("Kappa must be from 0 to 1."))?;
    require(gamma.is_none_or(|gamma| (SMALLEST_GAMMA..=LARGEST_GAMMA).contains(&gamma)), || {
        bad_request(format!(
            "Gamma must be from {SMALLEST_GAMMA} to {LARGEST_GAMMA}: above that, the factors collapse into one. \
             The usual value is 0."
        ))
    })?;
    options.arrange_like.as_ref().map_or(Ok(()), |reference| pattern_of(reference, "arrangeLike").map(drop))
}

/// What the rotation asks of the numbers of variables and factors.
pub fn check_shape(options: &RotationOptions, variables: usize, factors: usize) -> Result<(), Problem> {
    require(options.rotation != Rotation::Bifactor || factors != 2, || {
        not_applicable("A bifactor rotation needs at least 3 factors: a general one and two groups.")
    })?;
    let is_modest = variables <= MOST_PRIORIMAX_VARIABLES && factors <= MOST_PRIORIMAX_FACTORS;
    require(options.rotation != Rotation::Priorimax || is_modest, || {
        let message = format!(
            "Priorimax takes at most {MOST_PRIORIMAX_VARIABLES} variables and {MOST_PRIORIMAX_FACTORS} factors. Choose \
             another rotation, whose V is still given."
        );
        Problem::new(ProblemCode::TooLarge, message)
    })?;
    if options.rotation != Rotation::Target {
        return Ok(());
    }
    let fits = |target: &&Vec<Vec<_>>| target.len() == variables && target.iter().all(|row| row.len() == factors);
    let target = options.target.as_ref().filter(fits).ok_or_else(|| {
        let (rows, cells) = (counted(variables, "row"), counted(factors, "cell"));
        bad_request(format!("The target must have {rows}, one for each variable, of {cells}, one for each factor."))
    })?;
    check_sizes(target.iter().flatten().flatten(), "target")?;
    // Each specified cell removes at most one of the rotation's degrees of freedom.
    let specified: Vec<usize> = (0..factors).map(|j| target.iter().filter(|row| row[j].is_some()).count()).collect();
    let (enough, needed) = if options.is_oblique() {
        (
            specified.iter().all(|&count| count + 1 >= factors),
            format!("{} in each column", counted(factors - 1, "cell")),
        )
    } else {
        let angles = factors * (factors - 1) / 2;
        (specified.iter().sum::<usize>() >= angles, counted(angles, "cell"))
    };
    require(enough, || bad_request(format!("The target does not determine the rotation. Specify at least {needed}.")))
}

fn check_sizes<'a>(loadings: impl IntoIterator<Item = &'a f64>, option: &str) -> Result<(), Problem> {
    require(loadings.into_iter().all(|loading| loading.abs() <= LARGEST_LOADING), || {
        bad_request(format!("`{option}` has a value beyond ±{LARGEST_LOADING}. Loadings usually lie between −1 and 1."))
    })
}

/// The pattern of the loadings given as `option`.
pub fn pattern_of(loadings: &Loadings, option: &str) -> Result<Matrix, Problem> {
    let shaped = |pattern: &Matrix| !pattern.is_empty() && pattern.nrows() == loadings.variables.len();
    let pattern = from_rows(&loadings.pattern).filter(shaped).ok_or_else(|| {
        let variables = counted(loadings.variables.len(), "variable");
        bad_request(format!("`{option}` names {variables}, and needs a row for each, all of one length and not empty."))
    })?;
    let repeated: Vec<String> = itertools::Itertools::duplicates(loadings.variables.iter()).cloned().collect();
    require(repeated.is_empty(), || {
        bad_request(format!("`{option}` names {} more than once.", listed(&repeated))).about(repeated.clone())
    })?;
    check_sizes(&pattern, option).map(|()| pattern)
}
