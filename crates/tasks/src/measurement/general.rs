//! The Schmid–Leiman solution, or why a model has none.

use crate::refusal::not_applicable;
use crate::unavailable::explained;
use protocol::{HigherOrder, Model, Problem, Rotation, RotationOptions, Warning, WarningCode};
use stats::extraction::LEAST_UNIQUENESS;
use stats::factors::Factors;
use stats::{Matrix, higher_order};

pub fn add_higher_order(model: &mut Model, found: Result<HigherOrder, Problem>) -> Result<(), Problem> {
    model.higher_order = explained("higherOrder", found, &mut model.unavailable)?;
    let loadings = model.higher_order.iter().flat_map(|solution| &solution.factor_loadings);
    let bounded =
        loadings.zip(1..).filter(|(loading, _)| model.factors > 1 && 1.0 - loading.powi(2) < LEAST_UNIQUENESS + 1e-6);
    model.warnings.extend(bounded.map(|(_, factor)| {
        let message = format!(
            "Factor {factor} coincides with the general factor (a Heywood case), so ωₕ and the general loadings are unreliable."
        );
        Warning::new(WarningCode::Heywood, message)
    }));
    Ok(())
}

pub fn schmid_leiman(
    factors: &Factors,
    rotation: &RotationOptions,
    correlations: &Matrix,
) -> Result<HigherOrder, Problem> {
    let several = factors.count() > 1;
    let message = if several && rotation.rotation == Rotation::Bifactor {
        "A bifactor rotation already has a general factor: its first."
    } else if several && factors.phi.is_identity(1e-8) {
        "Uncorrelated factors share no general factor. Choose an oblique rotation, such as oblimin."
    } else if let Some(solution) = higher_order::schmid_leiman(factors, correlations) {
        return Ok(solution);
    } else {
        "The factors depend on each other exactly, so their correlations cannot be factored. Fit fewer factors."
    };
    Err(not_applicable(message))
}
