//! `arrangeLike`: orders and signs a model's factors like those of a reference. `congruence`: how alike
//! they are.

use super::options::pattern_of;
use crate::refusal::not_applicable;
use protocol::{CompareFactors, Congruences, Loadings, Placement, Problem};
use stats::factors::{Factors, Place};
use stats::matching::{Match, congruences, match_factors};
use stats::matrix::to_rows;
use std::collections::HashMap;

pub struct Arrangement {
    pub places: Vec<Place>,
    pub placements: Vec<Placement>,
}

impl Arrangement {
    /// The standard order stays if there is no reference, or it shares no variable.
    pub fn new(factors: &Factors, names: &[String], reference: Option<&Loadings>) -> Result<Self, Problem> {
        let (ours, theirs) = shared_rows(names, reference.map_or(&[], |reference| &reference.variables));
        let matches = match reference.filter(|_| !ours.is_empty()) {
            Some(reference) => {
                let reference = pattern_of(reference, "arrangeLike")?.select_rows(&theirs);
                match_factors(&factors.pattern.select_rows(&ours), &reference)
            }
            None => (0..factors.count()).map(Match::unpaired).collect(),
        };
        let placement = |&Match { place, partner }: &Match| Placement {
            standard: place.from,
            reflected: place.reflected,
            matches: partner.map(|(factor, _)| factor),
            congruence: partner.map(|(_, congruence)| congruence),
        };
        Ok(Self {
            places: matches.iter().map(|m| m.place).collect(),
            placements: matches.iter().map(placement).collect(),
        })
    }
}

/// The rows, in each list, of the variables that both have.
fn shared_rows(ours: &[String], theirs: &[String]) -> (Vec<usize>, Vec<usize>) {
    let their_rows: HashMap<&String, usize> = theirs.iter().zip(0..).collect();
    ours.iter().enumerate().filter_map(|(row, name)| Some((row, *their_rows.get(name)?))).unzip()
}

pub(crate) fn compare_factors(CompareFactors { first, second }: CompareFactors) -> Result<Congruences, Problem> {
    let (a, b) = (pattern_of(&first, "first")?, pattern_of(&second, "second")?);
    let (ours, theirs) = shared_rows(&first.variables, &second.variables);
    if ours.is_empty() {
        return Err(not_applicable("The two patterns have no variable in common. Give the same variables one name."));
    }
    Ok(Congruences {
        variables: ours.iter().map(|&row| first.variables[row].clone()).collect(),
        congruences: to_rows(&congruences(&a.select_rows(&ours), &b.select_rows(&theirs))),
    })
}
