//! How well a model reproduces the correlations.

use super::Solution;
use crate::{Cell, Number, Style, Table, Verdict};
use itertools::Itertools;
use protocol::{Correlation, Extraction, FitIndices};

pub const HELP: &str = "Fit compares the correlations that the model implies with those observed. The χ² test asks \
    whether they match exactly, so it rejects nearly every model in a large sample. RMSEA up to .06, RMSR up to .05 \
    and TLI or CFI from .95 are customary marks of good fit, but they are rules of thumb. More factors always fit \
    better: prefer the model that you can interpret.";

pub fn rmsea_verdict(rmsea: f64) -> Verdict {
    Verdict::of(rmsea, 0.06, 0.08)
}

pub fn rmsr_verdict(rmsr: f64) -> Verdict {
    Verdict::of(rmsr, 0.05, 0.08)
}

/// For TLI and CFI.
pub fn incremental_verdict(index: f64) -> Verdict {
    Verdict::of(index, 0.95, 0.9)
}

pub(crate) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Good => "good",
        Verdict::Fair => "acceptable",
        Verdict::Poor => "poor",
    }
}

pub fn reading(solution: &Solution, style: Style) -> String {
    let fit = &solution.model.fit;
    let by = |name, value: f64, verdict| format!("{} by {name} ({})", word(verdict), style.index(value));
    match (fit.rmsea, fit.tli, fit.rmsr) {
        _ if fit.df == Some(0.0) => "The model has no degrees of freedom, so its fit cannot be tested.".to_owned(),
        (Some(rmsea), Some(tli), _) => {
            let (absolute, relative) = (rmsea_verdict(rmsea), incremental_verdict(tli));
            if absolute == relative {
                let (rmsea, tli) = (style.index(rmsea), style.index(tli));
                return format!("The fit is {} by both RMSEA ({rmsea}) and TLI ({tli}).", word(absolute));
            }
            format!("The fit is {} and {}.", by("RMSEA", rmsea, absolute), by("TLI", tli, relative))
        }
        (_, _, Some(rmsr)) => format!("The fit is {}.", by("the size of the residuals", rmsr, rmsr_verdict(rmsr))),
        _ => "Loadings alone do not show how well a model fits.".to_owned(),
    }
}

pub fn table(fit: &FitIndices, style: Style) -> Table {
    let judged = |name: &str, value: Option<f64>, judge: fn(f64) -> Verdict, note: String| {
        let verdict = value.map(judge).map_or(Cell::Empty, |verdict| Cell::Verdict(verdict, word(verdict).to_owned()));
        vec![name.into(), style.index(value).into(), verdict, note.into()]
    };
    let plain = |name: &str, value: Number, note: String| vec![name.into(), value.into(), Cell::Empty, note.into()];
    let test = |p: Option<f64>| p.map(|p| format!("df = {}, {}", Number::fixed(fit.df, 0), Number::p_in_text(p)));
    let interval = format!("90% CI {} to {}", style.index(fit.rmsea_lower), style.index(fit.rmsea_upper));
    let rows = [
        plain("χ²", style.decimal(fit.chi_square), test(fit.p).unwrap_or_default()),
        judged("RMSEA", fit.rmsea, rmsea_verdict, interval),
        judged("TLI", fit.tli, incremental_verdict, String::new()),
        judged("CFI", fit.cfi, incremental_verdict, String::new()),
        judged("RMSR", fit.rmsr, rmsr_verdict, String::new()),
        plain("Corrected RMSR", style.index(fit.corrected_rmsr), String::new()),
        plain("BIC", style.decimal(fit.bic), "Lower is better".to_owned()),
        plain("Empirical χ²", style.decimal(fit.empirical_chi_square), test(fit.empirical_p).unwrap_or_default()),
        plain("Off-diagonal fit", style.index(fit.off_diagonal_fit), String::new()),
    ];
    Table::new(["Index", "Value", "Reading", "Detail"], rows.into_iter().filter(|row| !row[1].is_blank()))
}

/// Why indices are missing from the table, each reason once. Without degrees of freedom, [`reading`] says why.
pub fn omissions(solution: &Solution) -> Vec<String> {
    let of_fit = solution.model.unavailable.iter().filter(|missing| missing.field.starts_with("fit"));
    let is_said = solution.model.fit.df == Some(0.0);
    of_fit.filter(|_| !is_said).map(|missing| missing.reason.clone()).unique().collect()
}

/// Polychoric correlations have no valid χ² except by DWLS.
pub fn needs_dwls(solution: &Solution) -> bool {
    let is_polychoric = solution.model.basis.as_ref().is_some_and(|basis| basis.correlation == Correlation::Polychoric);
    let is_other_factoring = !matches!(solution.spec.extraction, Extraction::Dwls | Extraction::Pca);
    is_polychoric && is_other_factoring && solution.model.fit.chi_square.is_none()
}
