//! The fit of 1, 2, … factors.

use super::reason;
use crate::model::fit::{incremental_verdict, rmsea_verdict, rmsr_verdict};
use crate::{Cell, Number, Style, Table, Verdict};
use protocol::{FitByFactors, Retention, Suggestions, counted};

pub const HELP: &str = "Each row is a model with this extraction and that many factors; rotation does not change its \
    fit. More factors always fit better, so look for the point where the gains become small. Good fit is \
    customarily RMSEA up to .06, RMSR up to .05, and TLI and CFI from .95. The lowest BIC marks the best trade between \
    fit and simplicity. χ² and the indices built on it need Pearson correlations, or the DWLS extraction.";

/// How far the table goes: a little past every number in question.
pub fn extent(suggestions: &Suggestions, factors: Option<usize>) -> usize {
    (suggestions.recommended.max(suggestions.parallel).max(factors).unwrap_or(0) + 3).max(6)
}

pub fn reading(retention: &Retention) -> String {
    let fits = &retention.fits;
    let Some(last) = fits.last() else {
        return reason(&retention.unavailable, "fits").unwrap_or("A factor needs at least three variables.").to_owned();
    };
    let tested = fits.iter().any(|row| row.fit.rmsea.is_some());
    let verdict =
        |row: &FitByFactors| if tested { row.fit.rmsea.map(rmsea_verdict) } else { row.fit.rmsr.map(rmsr_verdict) };
    let index = if tested { "RMSEA" } else { "RMSR" };
    let good = match fits.iter().find(|row| verdict(row) == Some(Verdict::Good)) {
        Some(first) => format!("{index} is first good with {}", counted(first.factors, "factor")),
        None => format!("{index} is still not good with {}", counted(last.factors, "factor")),
    };
    let lowest = fits.iter().filter_map(|row| Some((row.factors, row.fit.bic?))).min_by(|a, b| a.1.total_cmp(&b.1));
    match lowest {
        Some((factors, _)) if factors == last.factors => format!("{good}, and BIC is still falling at {factors}."),
        Some((factors, _)) => format!("{good}, and BIC is lowest with {factors}."),
        None => format!("{good}."),
    }
}

/// A button's key is its number of factors. Columns without any value are left out.
pub fn table(fits: &[FitByFactors], shown: Option<usize>, style: Style) -> Table {
    let judged = |value: Option<f64>, judge: fn(f64) -> Verdict| {
        let good = value.map(judge) == Some(Verdict::Good);
        if good { Cell::Number(style.index(value)) } else { Cell::Faded(style.index(value)) }
    };
    let row = |FitByFactors { factors, fit, variance, heywood, converged }: &FitByFactors| {
        let trouble = (!converged).then_some("not converged").or(heywood.then_some("Heywood case"));
        vec![
            Number::count(*factors).into(),
            Number::percent(*variance).into(),
            style.decimal(fit.chi_square).into(),
            Number::fixed(fit.df, 0).into(),
            Number::p(fit.p).into(),
            judged(fit.rmsea, rmsea_verdict),
            judged(fit.tli, incremental_verdict),
            judged(fit.cfi, incremental_verdict),
            judged(fit.rmsr, rmsr_verdict),
            style.decimal(fit.bic).into(),
            trouble.map_or(Cell::Empty, |trouble| Cell::Verdict(Verdict::Poor, trouble.to_owned())),
            match shown == Some(*factors) {
                true => "Shown".into(),
                false => Cell::Action { label: format!("Fit {factors}"), key: factors.to_string() },
            },
        ]
    };
    let head = ["Factors", "Variance", "χ²", "df", "p", "RMSEA", "TLI", "CFI", "RMSR", "BIC", "Trouble", "Model"];
    Table::new(head, fits.iter().map(row)).without_blank_columns()
}
