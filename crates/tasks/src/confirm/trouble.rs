//! Says what is wrong with a confirmatory model, by its lines, variables and parameters, and what to do about it.

use super::data::GroupData;
use crate::refusal::not_applicable;
use protocol::{Problem, ProblemCode, Warning, WarningCode, counted, listed};
use stats::cfa::{Error, Tested};
use syntax::{Operator, Term};

pub(super) fn check_names(terms: &[Term], columns: &[&str]) -> Result<(), Problem> {
    let factors = syntax::factors(terms);
    if factors.is_empty() {
        let message = "The model has no factor. Define one with a line such as: name =~ item1 + item2 + item3";
        return Err(Problem::new(ProblemCode::BadModel, message));
    }
    for term in terms {
        let refuse = |code, name: &String, cause: String| {
            Err(Problem::new(code, format!("Line {}: {cause}", term.line)).about(vec![name.clone()]))
        };
        if term.operator == Operator::MeasuredBy && columns.contains(&term.left.as_str()) {
            let cause = format!("the factor “{}” has the name of a column of the data. Give it another.", term.left);
            return refuse(ProblemCode::BadModel, &term.left, cause);
        }
        let known = || columns.iter().chain(&factors);
        if let Some(name) = [&term.left, &term.right].into_iter().find(|name| known().all(|known| known != name)) {
            let distance = |known: &&&str| strsim::damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase());
            let nearest = known().min_by_key(distance).unwrap_or(&"");
            return refuse(
                ProblemCode::UnknownVariable,
                name,
                format!("there is no variable “{name}”. Did you mean “{nearest}”?"),
            );
        }
    }
    Ok(())
}

/// Thresholds can be compared only where every group gives every answer.
pub(super) fn check_categories(groups: &[GroupData], names: &[String]) -> Result<(), Problem> {
    let answers =
        |group: &GroupData, index: usize| group.columns[index].frequencies().into_iter().map(|(answer, _)| answer);
    for (index, name) in names.iter().enumerate().filter(|_| groups.len() > 1) {
        let given: Vec<f64> = groups.iter().flat_map(|group| answers(group, index)).collect();
        for group in groups {
            let own: Vec<f64> = answers(group, index).collect();
            if let Some(answer) = given.iter().find(|answer| !own.contains(answer)) {
                let message = format!(
                    "Nobody answered {answer} on {name}, so its thresholds cannot be compared with other groups'. \
                     Leave the item out, or use MLR."
                );
                let problem = not_applicable(message).about(vec![name.clone()]);
                return Err(in_group(problem, group.label.as_deref()));
            }
        }
    }
    Ok(())
}

pub(super) fn in_group(problem: Problem, label: Option<&str>) -> Problem {
    let place = label.map(|label| format!("In the group “{label}”: ")).unwrap_or_default();
    Problem { message: place + &problem.message, ..problem }
}

pub(super) fn no_sample_size() -> Problem {
    Problem::new(ProblemCode::NeedsSampleSize, "A confirmatory model needs the sample size behind the matrix.")
}

pub(super) fn refusal(error: Error) -> Problem {
    let (code, message) = match error {
        Error::Circular(factor) => (
            ProblemCode::BadModel,
            format!(
                "The factors measure each other in a circle, at or above {factor}. A factor cannot be its own indicator."
            ),
        ),
        Error::OrdinalVariance(item) => (
            ProblemCode::BadModel,
            format!(
                "“{item} ~~ {item}” is not supported under WLSMV, where an item's residual variance follows from its loadings."
            ),
        ),
        Error::UnknownParameter(name) => (
            ProblemCode::BadModel,
            format!("The model has no parameter “{name}” to free. Write it like “factor =~ item” or “item ~ 1”."),
        ),
        Error::TooManyParameters(excess) => (
            ProblemCode::NotIdentified,
            format!(
                "The model is not identified: it has {} more than the data can determine. A factor on its own needs \
                 three indicators; otherwise fix or remove a parameter.",
                counted(excess, "free parameter")
            ),
        ),
        Error::NotIdentified(names) => (
            ProblemCode::NotIdentified,
            format!(
                "The model is not identified: the data cannot determine {}. Each factor needs one fixed loading or \
                 a fixed variance, and three indicators, or two and a correlation with another factor.",
                listed(&names)
            ),
        ),
        Error::NotConverged(name) => (
            ProblemCode::NotConverged,
            format!(
                "The model did not converge: {name} kept growing. The data may not support that part of the model, \
                 as when a factor's items have little in common."
            ),
        ),
        Error::Impossible => (
            ProblemCode::BadModel,
            "The fixed values imply covariances that no data can have. Look for a variance fixed at or below zero, \
             or a correlation fixed beyond 1."
                .to_owned(),
        ),
        Error::Singular => (
            ProblemCode::DependentVariables,
            "The variables' covariances are not positive definite, so no model can be fitted to them. Look for \
             near-copies, for variables with very few values present, or for a mistyped correlation."
                .to_owned(),
        ),
    };
    Problem::new(code, message)
}

pub(super) fn inadmissible(tested: &Tested) -> Vec<Warning> {
    let variances = Some(tested.negative_variances()).filter(|names| !names.is_empty()).map(|names| {
        let parameters: Vec<String> = names.iter().map(|name| format!("{name} ~~ {name}")).collect();
        let message = format!(
            "A variance is estimated as negative, which no variance can be: {}. The model may be wrong there, or the \
             sample too small, so do not rely on these estimates.",
            listed(&parameters)
        );
        Warning::new(WarningCode::Inadmissible, message).about(names)
    });
    let covariance = tested.impossible_covariance().map(|name| {
        let message = format!(
            "The estimated correlations cannot all hold at once; the largest is {name}. Two factors may be one, so \
             do not rely on these estimates."
        );
        Warning::new(WarningCode::Inadmissible, message)
    });
    variances.into_iter().chain(covariance).collect()
}
