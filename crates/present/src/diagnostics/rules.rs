//! Each rule's number of factors, and how far they agree.

use super::reason;
use crate::{Cell, Number, Table};
use itertools::Itertools;
use protocol::{Method, Retention, RetentionRule, counted};

pub const HELP: &str = "No rule is right for all data, and each errs in its own direction. The recommendation is the \
    smallest number between the two parallel analyses whose model fits well, less any factor that has under two items \
    of its own. Where the rules disagree, fit the neighbouring numbers too, and keep the model in which every factor \
    has at least three items and a meaning.";

/// The rules that fit many models or simulate data, and so wait to be asked.
pub const SLOW: [RetentionRule; 4] =
    [RetentionRule::Hull, RetentionRule::Bic, RetentionRule::ChiSquare, RetentionRule::ComparisonData];

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    NotAsked,
    Working,
    Factors(usize),
    Unavailable(String),
}

impl Answer {
    pub fn of(rule: RetentionRule, retention: &Retention) -> Self {
        let mut suggestions = retention.suggestions.clone();
        let (field, factors) = suggestions.field(rule);
        let why = || Self::Unavailable(reason(&retention.unavailable, field).unwrap_or_default().to_owned());
        factors.map_or_else(why, Self::Factors)
    }
}

pub fn reading(recommended: Option<usize>, answers: &[(RetentionRule, Answer)]) -> String {
    let found = answers.iter().filter_map(|(_, answer)| if let Answer::Factors(k) = answer { Some(*k) } else { None });
    let found = found.collect_vec();
    let Some((&fewest, &most)) = found.iter().minmax().into_option() else { return "No rule applies.".to_owned() };
    let range = if fewest == most { format!("{most}") } else { format!("from {fewest} to {most}") };
    let Some(recommended) = recommended else {
        return format!("There is no recommendation without parallel analysis. The other rules find {range}.");
    };
    let advice = match recommended {
        0 => "The recommendation is not to factor these data".to_owned(),
        factors => format!("The recommendation is {}", counted(factors, "factor")),
    };
    match found.iter().filter(|&&factors| factors == recommended).count() {
        all if all == found.len() => format!("{advice}, and all {all} rules agree."),
        some => format!(
            "{advice}, but the rules disagree: they find {range}, and {some} of {} {} {recommended}.",
            found.len(),
            if some == 1 { "finds" } else { "find" }
        ),
    }
}

/// A button's key is the rule's label.
pub fn table(answers: &[(RetentionRule, Answer)]) -> Table {
    let row = |(rule, answer): &(RetentionRule, Answer)| {
        let button = |label: &str| Cell::Action { label: label.to_owned(), key: rule.label().to_owned() };
        let (factors, note, action) = match answer {
            Answer::NotAsked => (None, rule.help(), button("Run")),
            Answer::Working => (None, "Working…", button("Cancel")),
            Answer::Factors(factors) => (Some(*factors), rule.help(), Cell::Empty),
            Answer::Unavailable(why) => (None, why.as_str(), Cell::Empty),
        };
        vec![rule.label().into(), Number::count(factors).into(), note.into(), action]
    };
    Table::new(["Rule".into(), "Factors".into(), "Note".into(), Cell::Empty], answers.iter().map(row))
}

#[test]
fn the_recommendation_admits_disagreement() {
    let answers = |found: [usize; 3]| {
        let answers = found.map(Answer::Factors).into_iter().chain([Answer::NotAsked]);
        SLOW.into_iter().zip(answers).collect_vec()
    };
    assert_eq!(reading(Some(3), &answers([3, 3, 3])), "The recommendation is 3 factors, and all 3 rules agree.");
    assert!(reading(Some(5), &answers([5, 8, 5])).ends_with("disagree: they find from 5 to 8, and 2 of 3 find 5."));
    assert!(reading(Some(8), &answers([5, 8, 5])).ends_with("1 of 3 finds 8."));
}
