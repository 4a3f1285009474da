//! What a language model wrote about the factors. It is marked as such wherever it appears.

use crate::model::Solution;
use crate::model::interpretation::{Written, standings};
use crate::report::draft::{Draft, in_full};
use document::{Block, Run};
use itertools::Itertools;
use project::ReportPart;

/// The factors that bear a label which a language model suggested.
fn machine_named(solution: &Solution) -> Vec<&str> {
    let labels =
        || solution.spec.interpretations.iter().flat_map(|kept| [&kept.label].into_iter().chain(&kept.edited_label));
    let is_suggested = |name: &&str| labels().any(|label| label == name.trim_end_matches(" (reversed)"));
    solution.factors.iter().filter_map(|factor| factor.name.as_deref()).filter(is_suggested).collect()
}

/// Each interpreted factor's label, with what was written.
fn shown<'a>(solution: &'a Solution, draft: &Draft) -> Vec<(&'a str, Written)> {
    if solution.spec.interpretations.is_empty() || !draft.wants(ReportPart::Interpretations) {
        return Vec::new();
    }
    let all = solution.factors.iter().zip(standings(solution, draft.threshold));
    all.filter_map(|(factor, standing)| Some((factor.label.as_str(), standing.written?))).collect()
}

pub fn method(solution: &Solution, draft: &mut Draft) {
    if !shown(solution, draft).is_empty() || !machine_named(solution).is_empty() {
        draft.say(
            "A language model drafted labels and descriptions from the wording and signs of the salient items. It was \
             given no responses.",
            &[],
        );
    }
}

pub fn note_on_names(solution: &Solution, draft: &mut Draft) -> Vec<Run> {
    match machine_named(solution).as_slice() {
        [] => Vec::new(),
        names => draft.runs(" Named from a language model’s suggestion: {}.", &[&in_full(names)]),
    }
}

pub fn write(solution: &Solution, draft: &mut Draft) {
    let all = shown(solution, draft);
    if !all.is_empty() {
        draft.block(Block::Subheading(format!("Machine-Written Interpretations{}", draft.of_model)));
    }
    for (label, written) in all {
        draft.lead(&format!("{}.", [label, &written.name()].into_iter().dedup().join(": ")));
        draft.say("{} {}", &[&written.interpretation.description, &written.interpretation.justification]);
        draft.say("*{}*", &[&[written.credit(draft.style)].into_iter().chain(written.cautions()).join(" ")]);
    }
}
