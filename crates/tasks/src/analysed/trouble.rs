//! Says what is wrong with a correlation matrix, by the variables' names, and what to do about it.

use crate::refusal::not_applicable;
use crate::selection::Selection;
use itertools::Itertools;
use protocol::{
    Basis, MOST_VARIABLES, Method, Missing, Problem, ProblemCode, Warning, WarningCode, counted, grouped, listed,
};
use stats::correlation::{Error, FEWEST_ROWS, MOST_CATEGORIES, Smoothed};
use std::cmp::Reverse;

/// A message spells out this many pairs or sets, and counts the rest.
const SHOWN: usize = 5;

fn named(indices: impl IntoIterator<Item = usize>, names: &[String]) -> Vec<String> {
    indices.into_iter().unique().map(|index| names[index].clone()).collect()
}

fn first_few(clauses: impl ExactSizeIterator<Item = String>) -> String {
    let rest = clauses.len().saturating_sub(SHOWN);
    clauses.take(SHOWN).chain((rest > 0).then(|| format!("and {} more", grouped(rest)))).join("; ")
}

pub(super) fn variable_count(names: &[String]) -> Problem {
    let count = names.len();
    if count > MOST_VARIABLES {
        let (most, count) = (grouped(MOST_VARIABLES), grouped(count));
        let message = format!("An analysis takes up to {most} variables, and {count} are chosen. Choose fewer.");
        return Problem::new(ProblemCode::TooLarge, message);
    }
    let chosen = names.first().map_or("none is".to_owned(), |name| format!("only {name} is"));
    let message = format!("Correlations need at least 2 numeric variables, and {chosen} chosen. Choose more.");
    Problem::new(ProblemCode::TooFewVariables, message).about(names.to_vec())
}

pub(super) fn needs_rows(basis: &Basis) -> Problem {
    let method = if basis.missing == Missing::Fiml { basis.missing.label() } else { basis.correlation.label() };
    let message = format!(
        "{method} correlations are computed from rows, and these data are already a matrix. \
         Analyse the matrix as it is, or open the raw data."
    );
    Problem::new(ProblemCode::NeedsRows, message)
}

/// `deleted` says that listwise deletion took rows from the selection.
pub(super) fn refusal(error: Error, selection: &Selection, deleted: bool) -> Problem {
    let names = &selection.names;
    match error {
        Error::TooFewRows(rows) if deleted => few_complete_rows(rows, selection),
        Error::TooFewRows(rows) => {
            let remedy = if selection.rows.is_some() { "Loosen the row filters" } else { "Open a file with more" };
            let message =
                format!("Correlations need at least {FEWEST_ROWS} rows, and these data have {rows}. {remedy}.");
            Problem::new(ProblemCode::TooFewRows, message)
        }
        Error::Constant(indices) => constant(indices, selection, deleted),
        Error::ConstantInPair(constant, other) => {
            let (constant, other) = (&names[constant], &names[other]);
            let message = format!(
                "{constant} has the same value in every row that also has {other}, so the two have no correlation. \
                 Leave one of them out."
            );
            Problem::new(ProblemCode::ConstantVariable, message).about(vec![constant.clone(), other.clone()])
        }
        Error::NeverTogether(pairs) => {
            let message = format!(
                "These variables are never observed together, or in fewer than {FEWEST_ROWS} rows, so they have no \
                 correlation: {}. Leave out one of each pair.",
                first_few(pairs.iter().map(|&[i, j]| format!("{} and {}", names[i], names[j])))
            );
            Problem::new(ProblemCode::NeverTogether, message).about(named(pairs.into_iter().flatten(), names))
        }
        Error::TooManyCategories(indices) => {
            let variables = named(indices, names);
            let message = format!(
                "Polychoric correlations take variables with up to {MOST_CATEGORIES} categories, and there are more \
                 in {}. Leave out what is continuous, or choose mixed correlations.",
                listed(&variables)
            );
            not_applicable(message).about(variables)
        }
        Error::FimlNeedsPearson => not_applicable(
            "FIML estimates Pearson correlations only. For another kind, choose pairwise or listwise deletion.",
        ),
    }
}

fn few_complete_rows(rows: usize, selection: &Selection) -> Problem {
    let gaps = selection.columns.iter().map(|column| column.missing_count()).enumerate();
    let worst = gaps.filter(|&(_, gaps)| gaps > 0).sorted_by_key(|&(_, gaps)| Reverse(gaps)).take(SHOWN);
    let variables = named(worst.map(|(index, _)| index), &selection.names);
    let message = format!(
        "Listwise deletion leaves {}, and correlations need at least {FEWEST_ROWS}. Choose pairwise deletion, or \
         leave out what has the most gaps: {}.",
        counted(rows, "row"),
        listed(&variables)
    );
    Problem::new(ProblemCode::TooFewRows, message).about(variables)
}

fn constant(indices: Vec<usize>, selection: &Selection, deleted: bool) -> Problem {
    let varied = deleted && indices.iter().any(|&index| selection.columns[index].frequencies().len() > 1);
    let (rows, or_else) = match (varied, &selection.rows) {
        (true, _) => (" in the rows that listwise deletion leaves", ", or choose pairwise deletion"),
        (false, Some(_)) => (" in the rows that pass the filters", ", or loosen the filters"),
        (false, None) => ("", ""),
    };
    let empty = indices.iter().map(|&index| &selection.columns[index]).all(|c| c.missing_count() == c.len());
    let variables = named(indices, &selection.names);
    let (has, them) = if variables.len() == 1 { ("has", "it") } else { ("have", "them") };
    let message = format!(
        "{} {has} {}{rows}, and a constant has no correlations. Leave {them} out{or_else}.",
        listed(&variables),
        if empty { "no values" } else { "only one value" }
    );
    Problem::new(ProblemCode::ConstantVariable, message).about(variables)
}

pub(super) fn fewer_rows_than_variables(rows: usize, variables: usize) -> Problem {
    let message = format!(
        "There are {} for {}. Common factors need more rows than variables, so only principal components can be \
         extracted. Choose fewer variables, or use more rows.",
        counted(rows, "row"),
        counted(variables, "variable")
    );
    Problem::new(ProblemCode::TooFewRows, message)
}

pub(super) fn few_shared_rows(n: usize, variables: usize) -> Warning {
    let message = format!(
        "A typical pair of variables shares only {}, which is too few for {}: the results are unstable. \
         Leave out the variables with the most gaps.",
        counted(n, "row"),
        counted(variables, "variable")
    );
    Warning::new(WarningCode::FewRows, message)
}

/// In each set, the last variable follows from the others.
pub(super) fn dependent(sets: &[Vec<usize>], names: &[String]) -> Problem {
    let clause = |set: &Vec<usize>| match set[..] {
        [original, copy] => format!("{} correlates perfectly with {}", names[copy], names[original]),
        _ => format!("each of {} can be computed from the others", listed(&named(last_first(set), names))),
    };
    let message = format!(
        "Some variables depend on each other exactly, as a copy or a total score does: {}. Common factors cannot be \
         extracted until the copy or total is left out.",
        first_few(sets.iter().map(clause))
    );
    Problem::new(ProblemCode::DependentVariables, message).about(named(sets.iter().flatten().copied(), names))
}

/// A total usually follows its items, and must not be what a long list cuts off.
fn last_first(set: &[usize]) -> impl Iterator<Item = usize> {
    set.last().into_iter().chain(set).copied()
}

pub(super) fn smoothed(Smoothed { pair, largest_change }: Smoothed, names: &[String]) -> Warning {
    let variables = named(pair, names);
    let change = if largest_change < 0.001 { "less than 0.001".to_owned() } else { format!("{largest_change:.3}") };
    let message = format!(
        "The correlations were not consistent with each other (the matrix was not positive definite), so they were \
         smoothed. The largest change was {change}, between {}. Small samples, rare answers, gaps and rounding can \
         cause this.",
        listed(&variables)
    );
    Warning::new(WarningCode::Smoothed, message).about(variables)
}

pub(super) fn fiml_unfinished() -> Warning {
    let message = "FIML did not converge, so the correlations are approximate. Leave out the variables with the most \
                   gaps, or choose pairwise deletion.";
    Warning::new(WarningCode::NotConverged, message)
}
