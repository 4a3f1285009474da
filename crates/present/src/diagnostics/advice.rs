//! Changes to a model that its data call for, each of which takes one click.

use super::normality;
use crate::Number;
use crate::model::title::in_text;
use crate::model::{Solution, spare_factor};
use project::ModelSpec;
use protocol::{
    ColumnSummary, Correlation, Diagnosis, Extraction, MOST_DWLS_VARIABLES, Missing, Suggestions, WarningCode, counted,
    grouped,
};

pub const HELP: &str = "Each piece of advice follows a common recommendation in the methods literature. Its button \
    changes one of the model's options, and can be undone. If the loadings hardly move, your conclusions do not depend \
    on the choice.";

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub text: String,
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Correlation(Correlation),
    Extraction(Extraction),
    Missing(Missing),
    /// With what the model calls one: "factor" or "component".
    Factors(usize, &'static str),
}

impl Remedy {
    /// It completes "Use …".
    pub fn object(self) -> String {
        match self {
            Self::Correlation(correlation) => format!("{} correlations", in_text(correlation)),
            Self::Extraction(extraction) => in_text(extraction),
            Self::Missing(Missing::Fiml) => in_text(Missing::Fiml),
            Self::Missing(missing) => format!("{} deletion", in_text(missing)),
            Self::Factors(factors, noun) => counted(factors, noun),
        }
    }

    pub fn apply(self, spec: &mut ModelSpec) {
        match self {
            Self::Correlation(correlation) => {
                spec.correlation = correlation;
                // FIML estimates Pearson correlations only.
                spec.missing.take_if(|missing| *missing == Missing::Fiml);
            }
            Self::Extraction(extraction) => spec.extraction = extraction,
            Self::Missing(missing) => spec.missing = Some(missing),
            Self::Factors(factors, _) => spec.factors = Some(factors),
        }
    }
}

/// What is known so far. The optional parts arrive later, or not at all.
pub struct Evidence<'a> {
    pub spec: &'a ModelSpec,
    pub columns: &'a [ColumnSummary],
    pub diagnosis: &'a Diagnosis,
    pub normality: Option<&'a Diagnosis>,
    pub solution: Option<&'a Solution>,
    pub suggestions: Option<&'a Suggestions>,
}

pub fn reading(advice: &[Advice]) -> String {
    match advice.len() {
        0 => "Nothing in these data calls for other options.".to_owned(),
        1 => "One change is worth trying.".to_owned(),
        many => format!("{many} changes are worth trying."),
    }
}

impl Evidence<'_> {
    pub fn advice(&self) -> Vec<Advice> {
        let correlations = self.few_categories().or_else(|| self.heavy_tails());
        let found = [correlations, self.untested(), self.assumed_normal(), self.gaps(), self.factors()];
        found.into_iter().flatten().map(|(text, remedies)| Advice { text, remedies }).collect()
    }

    /// Whether the user could choose another correlation in place of Pearson's.
    fn is_pearson_on_rows(&self) -> bool {
        let of_covariances = self.spec.covariance && self.spec.extraction == Extraction::Pca;
        self.diagnosis.basis.rows.is_some()
            && self.diagnosis.basis.correlation == Correlation::Pearson
            && !of_covariances
    }

    /// How many of the analysed variables have at most this many values.
    fn with_up_to(&self, values: usize) -> usize {
        let few = self.columns.iter().filter(|column| (1..=values).contains(&column.levels.len()));
        few.filter(|column| self.diagnosis.variables.contains(&column.name)).count()
    }

    fn all_are_ordinal(&self) -> bool {
        self.with_up_to(10) == self.diagnosis.variables.len()
    }

    fn few_categories(&self) -> Finding {
        let (few, all) = (self.with_up_to(5), self.diagnosis.variables.len());
        let items = if few == all { "Every item has".to_owned() } else { format!("{few} of the {all} items have") };
        let text = format!("{items} five or fewer answers, so Pearson correlations understate how they are related.");
        let better = if self.all_are_ordinal() { Correlation::Polychoric } else { Correlation::Mixed };
        (self.is_pearson_on_rows() && few >= 2 && 4 * few >= all).then(|| (text, vec![Remedy::Correlation(better)]))
    }

    fn heavy_tails(&self) -> Finding {
        let (why, better) = match self.all_are_ordinal() {
            true => ("Polychoric correlations allow for ratings that pile up at the ends.", Correlation::Polychoric),
            false => ("Rank correlations are little affected by extreme values.", Correlation::Spearman),
        };
        (self.is_pearson_on_rows() && normality::has_heavy_tails(self.normality?))
            .then(|| (format!("The data are far from normal. {why}"), vec![Remedy::Correlation(better)]))
    }

    fn untested(&self) -> Finding {
        let text = "The usual χ², RMSEA and TLI do not hold for polychoric correlations. DWLS has a test that does.";
        let applies = self.diagnosis.basis.correlation == Correlation::Polychoric
            && !matches!(self.spec.extraction, Extraction::Dwls | Extraction::Pca)
            && self.diagnosis.variables.len() <= MOST_DWLS_VARIABLES;
        applies.then(|| (text.to_owned(), vec![Remedy::Extraction(Extraction::Dwls)]))
    }

    fn assumed_normal(&self) -> Finding {
        let text = format!("The data fail a test of normality, which {} assumes.", in_text(self.spec.extraction));
        (matches!(self.spec.extraction, Extraction::Ml | Extraction::Gls) && normality::is_rejected(self.normality?)?)
            .then(|| (text, vec![Remedy::Extraction(Extraction::Minres)]))
    }

    fn gaps(&self) -> Finding {
        let basis = &self.diagnosis.basis;
        let (rows, used) = (basis.rows?, basis.smallest_pair.or(self.diagnosis.n)?);
        let lost = 1.0 - used as f64 / rows as f64;
        let fiml = (basis.correlation == Correlation::Pearson).then_some(Remedy::Missing(Missing::Fiml));
        match basis.missing {
            Missing::Listwise if lost >= 0.1 => Some((
                format!("Listwise deletion loses {} of the {} rows.", Number::percent(lost), grouped(rows)),
                [Remedy::Missing(Missing::Pairwise)].into_iter().chain(fiml).collect(),
            )),
            Missing::Pairwise if lost >= 0.2 => Some((
                format!(
                    "Some correlations rest on only {} of the {} rows. FIML estimates them all together, with less bias.",
                    grouped(used),
                    grouped(rows)
                ),
                vec![fiml?],
            )),
            _ => None,
        }
    }

    fn factors(&self) -> Finding {
        number_of_factors(self.solution?, self.suggestions?)
    }
}

/// Where there is a recommendation, no other number is offered, so that following the advice comes to an end.
fn number_of_factors(solution: &Solution, suggestions: &Suggestions) -> Finding {
    let (fitted, noun) = (solution.factors.len(), solution.noun());
    let Suggestions { parallel, parallel_reduced, recommended, .. } = *suggestions;
    let warned = solution.model.warnings.iter().find_map(|warning| match warning.code {
        WarningCode::Heywood => Some("an item is explained entirely (a Heywood case)"),
        WarningCode::ThinFactor => Some("one has fewer than three items"),
        _ => None,
    });
    let sign = spare_factor::sign(solution).or(warned.map(str::to_owned)).filter(|_| fitted > 1);
    let count = counted(fitted, noun);
    let too_many = sign.map(|sign| format!("With {count}, {sign}, which often means too many."));
    let offer = |text, factors| Some((text, vec![Remedy::Factors(factors, noun)]));
    match (recommended.filter(|&factors| factors > 0), too_many) {
        (None, text) => offer(text?, fitted - 1),
        (Some(recommended), Some(text)) if recommended < fitted => offer(text, recommended),
        (Some(recommended), text) if [parallel, parallel_reduced, Some(recommended)].contains(&Some(fitted)) => Some((
            format!("{} Compare it with {} on the Dashboard before you rely on it.", text?, fitted - 1),
            Vec::new(),
        )),
        (Some(recommended), _) => {
            let text = format!(
                "This has {count}, and the recommendation is {recommended}. \
                Keep the number at which each has three items of its own and a meaning."
            );
            offer(text, recommended)
        }
    }
}

/// The text and the remedies of a piece of advice, if it applies.
type Finding = Option<(String, Vec<Remedy>)>;

#[test]
fn the_only_number_on_offer_is_the_recommended_one() {
    // Six items, dealt out in turn, so that three factors or more leave one with under three.
    let remedies = |factors: usize, recommended| {
        let row = |item: usize| (0..factors).map(|factor| if item % factors == factor { 0.7 } else { 0.0 }).collect();
        let variables = (1..=6).map(|item| format!("Q{item}")).collect();
        let model = protocol::Model { factors, variables, pattern: (0..6).map(row).collect(), ..Default::default() };
        let spec = ModelSpec { extraction: Extraction::Pca, ..Default::default() };
        let found = Suggestions { parallel: Some(3), parallel_reduced: Some(4), recommended, ..Default::default() };
        let advice = number_of_factors(&Solution::new(spec, model.into(), &[]), &found);
        advice.map(|(_, remedies)| remedies.into_iter().map(Remedy::object).collect::<String>())
    };
    let offered = |recommended| [1, 2, 3, 4].map(|factors| remedies(factors, Some(recommended)));
    let to = |object: &str| Some(object.to_owned());
    assert_eq!(offered(2), [to("2 components"), None, to("2 components"), to("2 components")]);
    assert_eq!(offered(3), [to("3 components"), to("3 components"), to(""), to("3 components")]);
    assert_eq!([2, 3].map(|factors| remedies(factors, None)), [None, to("2 components")]);
}
