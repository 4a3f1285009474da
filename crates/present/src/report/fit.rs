//! Fit, for either kind of model: the criteria, a model's sentence, and the table of all models.

use super::draft::{Draft, in_full};
use crate::confirm::fit::srmr_verdict;
use crate::model::fit::{incremental_verdict, rmsea_verdict, rmsr_verdict, word};
use crate::{Cell, Number, Table, Verdict};
use document::Block;
use itertools::Itertools;

#[derive(Default)]
pub struct Indices {
    pub chi_square: Option<f64>,
    pub df: Option<f64>,
    pub p: Option<f64>,
    pub is_scaled: bool,
    pub cfi: Option<f64>,
    pub tli: Option<f64>,
    /// With the ends of its 90% interval.
    pub rmsea: [Option<f64>; 3],
    pub srmr: Option<f64>,
    pub rmsr: Option<f64>,
}

type Judged = (&'static str, f64, Verdict);

impl Indices {
    fn judged(&self) -> Vec<Judged> {
        let judged =
            |name, value: Option<f64>, judge: fn(f64) -> Verdict| value.map(|value| (name, value, judge(value)));
        let all = [
            judged("CFI", self.cfi, incremental_verdict),
            judged("TLI", self.tli, incremental_verdict),
            judged("RMSEA", self.rmsea[0], rmsea_verdict),
            judged("SRMR", self.srmr, srmr_verdict),
            judged("RMSR", self.rmsr, rmsr_verdict),
        ];
        all.into_iter().flatten().filter(|_| self.df != Some(0.0)).collect()
    }

    pub fn describe(&self, draft: &mut Draft) {
        let (style, judged) = (draft.style, self.judged());
        if self.df == Some(0.0) {
            return draft.say("The model had no degrees of freedom, so its fit could not be tested.", &[]);
        }
        if judged.is_empty() {
            return;
        }
        let by_verdict =
            judged.iter().map(|&(name, _, verdict)| (verdict, name)).into_group_map().into_iter().sorted().rev();
        let clauses =
            by_verdict.map(|(verdict, names)| format!("{} by {}", word(verdict), in_full(&names))).collect_vec();
        let clauses = match clauses.as_slice() {
            [good, fair, poor] => format!("{good}, {fair}, and {poor}"),
            fewer => fewer.join(", but "),
        };
        draft.say("Fit was {}:", &[&clauses]);
        if let Some((chi_square, p)) = self.chi_square.zip(self.p) {
            let scaled = if self.is_scaled { "scaled " } else { "" };
            draft.add(" {}χ²({}) = {}, ", &[&scaled, &Number::fixed(self.df, 0), &style.decimal(chi_square)]);
            p_value(p, draft);
            draft.add(",", &[]);
        }
        for (place, (name, value, _)) in judged.iter().enumerate() {
            draft.add(" {} = {}", &[name, &style.index(*value)]);
            if let ("RMSEA", [_, Some(lower), Some(upper)]) = (*name, self.rmsea) {
                draft.add(", 90% CI {}", &[&format!("[{}, {}]", style.index(lower), style.index(upper))]);
            }
            draft.add(if place + 1 == judged.len() { "." } else { "," }, &[]);
        }
    }
}

/// "p < .001", with its p in italics.
pub fn p_value(p: f64, draft: &mut Draft) {
    draft.add("*p*{}", &[&Number::p_in_text(p).trim_start_matches('p').replace(' ', "\u{a0}")]);
}

/// The cut-offs of `model::fit` and `confirm::fit`, for the indices that the report has.
pub fn criteria(fits: &[Indices], draft: &mut Draft) {
    let has = |wanted: &str| fits.iter().flat_map(Indices::judged).any(|(name, ..)| name == wanted);
    if has("RMSEA") {
        draft.say(
            "Fit was called good where the comparative fit index (CFI) and the Tucker–Lewis index (TLI) reached .95 and \
             the root mean square error of approximation (RMSEA) was at most .06 ([Hu & Bentler, 1999]), and acceptable \
             at .90 and .08.",
            &[],
        );
    }
    if has("SRMR") {
        draft.say(
            "A standardised root mean square residual (SRMR) up to .08 was called good, and up to .10 acceptable.",
            &[],
        );
    }
    if has("RMSR") {
        draft.say(
            "A root mean square of the residuals (RMSR) up to .05 was called good, and up to .08 acceptable.",
            &[],
        );
    }
}

/// The models side by side. One model's indices are in its text, and so need a table only in the workbook.
pub fn summary(fits: &[Indices], draft: &mut Draft) {
    let style = draft.style;
    let numbers = |fit: &Indices| {
        let [rmsea, lower, upper] = fit.rmsea;
        let test = [style.decimal(fit.chi_square), Number::fixed(fit.df, 0), Number::p(fit.p)];
        test.into_iter()
            .chain([fit.cfi, fit.tli, rmsea, lower, upper, fit.srmr, fit.rmsr].map(|index| style.index(index)))
    };
    let rows = fits.iter().zip(1..).map(|(fit, number)| Cell::from(format!("{number}")).before(numbers(fit)));
    let head = ["Model", "χ²", "df", "p", "CFI", "TLI", "RMSEA", "LL", "UL", "SRMR", "RMSR"];
    let table = Table::new(head, rows).without_blank_columns();
    if table.head.len() < 2 {
        return;
    }
    let mut note = Vec::new();
    if fits.iter().any(|fit| fit.rmsea[1].is_some()) {
        note = draft.runs("*LL* and *UL* are the limits of RMSEA’s 90% confidence interval.", &[]);
    }
    let scaled = fits
        .iter()
        .zip(1..)
        .filter(|(fit, _)| fit.is_scaled)
        .map(|(_, number)| format!("Model {number}"))
        .collect_vec();
    if !scaled.is_empty() {
        note.extend(draft.runs(" The test and the indices built on it are scaled for {}.", &[&in_full(&scaled)]));
    }
    if fits.len() == 1 {
        return draft.sheet("Fit", "Fit of the Model", &table, note);
    }
    note.extend(draft.runs(" χ² can be compared only between models of the same items, cases, and correlations.", &[]));
    draft.block(Block::Subheading("Summary of Fit".to_owned()));
    let label = draft.table("Fit of the Models", table, note, false);
    draft.say("{} sets the models’ fit side by side.", &[&label]);
}
