//! Checks a prior against a model's variables, and reads one from a file.

use crate::refusal::bad_request;
use itertools::Itertools;
use protocol::{NamedPrior, PriorRows, Problem, ProblemCode, ReadPrior, RotationOptions, counted, listed};
use stats::interpretability::Prior;
use std::collections::HashSet;
use std::rc::Rc;

/// Keeps the sums of squares in range.
const LARGEST: f64 = 1e9;
/// The two halves may differ by this share of the largest value, as they do when computed in single precision.
const ASYMMETRY: f64 = 1e-6;

/// The options' prior over the variables `names`, if they have one.
pub fn resolved(options: &RotationOptions, names: &[String]) -> Result<Option<Rc<Prior>>, Problem> {
    options.prior.as_ref().map(|given| checked(given, names).map(Rc::new)).transpose()
}

pub fn read(request: &ReadPrior) -> Result<NamedPrior, Problem> {
    let read = tables::read_prior(request)?;
    checked(&protocol::Prior { matrix: Some(read.matrix.clone()), groups: None }, &read.variables).map(|_| read)
}

fn checked(given: &protocol::Prior, names: &[String]) -> Result<Prior, Problem> {
    let remedy = match (&given.matrix, &given.groups) {
        (Some(matrix), None) => check_matrix(matrix, names).map(|()| "Give some pairs a higher value than others"),
        (None, Some(groups)) => {
            check_groups(groups, names).map(|()| "Make at least two groups, one with several items")
        }
        _ => Err(bad_request("A prior needs either `matrix` or `groups`, and not both.")),
    }?;
    let prior = Prior::new(names.len(), given.similarity(names));
    let cause = if prior.pairs.is_empty() { "every pair is blank" } else { "every pair has the same value" };
    if prior.varies() { Ok(prior) } else { Err(bad_request(format!("The prior has no variation: {cause}. {remedy}."))) }
}

fn check_matrix(matrix: &PriorRows, names: &[String]) -> Result<(), Problem> {
    let size = names.len();
    let wrong_row = matrix.iter().find(|row| row.len() != size);
    if matrix.len() != size || wrong_row.is_some() {
        let (rows, columns) = (matrix.len(), wrong_row.map_or(size, Vec::len));
        return Err(bad_request(format!(
            "The prior has the wrong size: it is {rows} × {columns}, and the model has {}. Give a row and a column for \
             each.",
            counted(size, "variable")
        )));
    }
    let pairs = (0..size).tuple_combinations::<(usize, usize)>();
    let largest = pairs.clone().filter_map(|(i, j)| matrix[j][i]).map(f64::abs).fold(0.0, f64::max);
    if largest > LARGEST {
        return Err(bad_request("The prior has a value beyond ±1,000,000,000. Similarities usually lie from 0 to 1."));
    }
    let differ = |&(i, j): &(usize, usize)| match (matrix[i][j], matrix[j][i]) {
        (Some(upper), Some(lower)) => (upper - lower).abs() > ASYMMETRY * largest,
        (upper, lower) => upper != lower,
    };
    if let Some((i, j)) = pairs.clone().find(differ) {
        let [upper, lower] = [matrix[i][j], matrix[j][i]].map(|cell| cell.map_or("a blank".into(), |x| x.to_string()));
        let pair = vec![names[i].clone(), names[j].clone()];
        let message = format!(
            "The prior is not symmetric: for {} it has both {upper} and {lower}. Make them equal.",
            listed(&pair)
        );
        return Err(bad_request(message).about(pair));
    }
    Ok(())
}

fn check_groups(groups: &[Vec<String>], names: &[String]) -> Result<(), Problem> {
    let known: HashSet<&String> = names.iter().collect();
    let unknown = groups.iter().flatten().filter(|name| !known.contains(name)).unique().cloned().collect_vec();
    let message = format!("The prior's groups name {}, which the model lacks. Leave them out.", listed(&unknown));
    if unknown.is_empty() { Ok(()) } else { Err(Problem::new(ProblemCode::UnknownVariable, message).about(unknown)) }
}
