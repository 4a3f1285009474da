//! How well a confirmatory model fits.

use super::Confirmation;
use crate::model::fit::{incremental_verdict, rmsea_verdict, word};
use crate::{Cell, Number, Style, Table, Verdict};
use itertools::Itertools;
use protocol::{ConfirmedFit, Estimator, Method, Missing, grouped, listed};

pub const HELP: &str = "Fit compares the covariances that the model implies with those observed. The χ² test asks \
    whether they match exactly, so it rejects nearly every model in a large sample. CFI and TLI from .95, RMSEA up to \
    .06 and SRMR up to .08 are customary marks of good fit. They are rules of thumb, made for ML, and lenient under \
    WLSMV, where the robust indices are the fairer guide. Report several, and look at the residuals too.";

pub(crate) fn srmr_verdict(srmr: f64) -> Verdict {
    Verdict::of(srmr, 0.08, 0.1)
}

pub fn reading(fit: &ConfirmedFit, style: Style) -> String {
    if fit.df == 0.0 {
        return "The model has no degrees of freedom, so it fits any data and cannot be tested.".to_owned();
    }
    let judged = |name, value: Option<f64>, judge: fn(f64) -> Verdict| {
        value.map(|value| (judge(value), format!("{name} ({})", style.index(value))))
    };
    let indices = [
        judged("CFI", fit.cfi, incremental_verdict),
        judged("RMSEA", fit.rmsea, rmsea_verdict),
        judged("SRMR", Some(fit.srmr), srmr_verdict),
    ];
    let by_verdict = indices.into_iter().flatten().into_group_map().into_iter().sorted().rev();
    let clauses = by_verdict.map(|(verdict, names)| format!("{} by {}", word(verdict), listed(&names))).collect_vec();
    match clauses.split_last() {
        Some((worst, better @ [_, ..])) => {
            let link = if worst.starts_with(word(Verdict::Poor)) { "but" } else { "and" };
            format!("The fit is {}, {link} {worst}.", better.join(", "))
        }
        _ => format!("The fit is {}.", clauses.concat()),
    }
}

/// "ML on 301 rows, with 21 free parameters."
pub fn basis(model: &Confirmation) -> String {
    let result = &model.result;
    let gaps = if result.missing == Missing::Fiml { ", using incomplete rows too (FIML)" } else { "" };
    let (estimator, n, parameters) = (result.estimator.label(), grouped(result.n), grouped(result.fit.parameters));
    let omissions: String = result.unavailable.iter().map(|missing| format!(" {}", missing.reason)).collect();
    format!("{estimator} with n = {n}{gaps}, and {parameters} free parameters.{omissions}")
}

pub fn table(model: &Confirmation, style: Style) -> Table {
    let fit = &model.result.fit;
    let row = |name: &str, value: Number, verdict: Cell, meaning: &str| {
        vec![name.into(), value.into(), verdict, meaning.into()]
    };
    let judged = |name: &str, value: Number, judge: fn(f64) -> Verdict, meaning: &str| {
        let verdict = value.value.filter(|_| fit.df > 0.0).map(judge);
        row(name, value, verdict.map_or(Cell::Empty, |verdict| Cell::Verdict(verdict, word(verdict).into())), meaning)
    };
    let tested = |name: &str, value: Option<f64>, p: Option<f64>| {
        let verdict = p.map_or("", |p| if p < 0.05 { "rejected" } else { "not rejected" });
        let p = p.map(|p| format!(", {}", Number::p_in_text(p).replace(' ', "\u{a0}"))).unwrap_or_default();
        row(name, style.decimal(value), verdict.into(), &format!("Exact fit: df = {}{p}", Number::fixed(fit.df, 0)))
    };
    let rmsea = |name: &str, [value, lower, upper]: [Option<f64>; 3]| {
        let meaning = format!("Misfit per df; 90% CI {} to {}", style.index(lower), style.index(upper));
        judged(name, style.index(value), rmsea_verdict, &meaning)
    };
    let is_scaled = model.result.estimator != Estimator::Ml;
    let scaled = |name: &str| if is_scaled { format!("Scaled {name}") } else { name.to_owned() };
    let (robust, wls) = (fit.robust.as_ref(), fit.normal_wls.as_ref());
    let cfi = "Gain over a model of unrelated items";
    let tli = "The same, favouring simpler models";
    let scaling = format!("Before scaling by {}", Number::fixed(fit.scaling_factor, 3));
    let critical = "The largest n at which χ² would pass";
    let lower = "Lower is better, on the same data";
    let rows = [
        tested(&scaled("χ²"), Some(fit.chi_square), fit.p),
        row("Unscaled χ²", style.decimal(is_scaled.then_some(fit.unscaled_chi_square)), Cell::Empty, &scaling),
        tested("Normal-theory WLS χ²", wls.map(|test| test.chi_square), wls.map(|test| test.p)),
        judged(
            "χ²/df",
            style.decimal(fit.chi_square_per_df),
            |ratio| Verdict::of(ratio, 2.0, 3.0),
            "Up to 2 or 3; it grows with n",
        ),
        judged(&scaled("CFI"), style.index(fit.cfi), incremental_verdict, cfi),
        judged(&scaled("TLI"), style.index(fit.tli), incremental_verdict, tli),
        rmsea(&scaled("RMSEA"), [fit.rmsea, fit.rmsea_lower, fit.rmsea_upper]),
        judged(
            "Robust CFI",
            style.index(robust.and_then(|robust| robust.cfi)),
            incremental_verdict,
            "On the scale of ML's CFI",
        ),
        judged(
            "Robust TLI",
            style.index(robust.and_then(|robust| robust.tli)),
            incremental_verdict,
            "On the scale of ML's TLI",
        ),
        rmsea(
            "Robust RMSEA",
            robust.map(|robust| [robust.rmsea, robust.rmsea_lower, robust.rmsea_upper]).unwrap_or_default(),
        ),
        judged("SRMR", style.index(fit.srmr), srmr_verdict, "The typical residual correlation"),
        judged("GFI", style.index(fit.gfi), incremental_verdict, "Share of the covariances reproduced"),
        judged("Hoelter's critical N", Number::fixed(fit.critical_n, 0), |n| Verdict::of(n, 200.0, 75.0), critical),
        row("AIC", style.decimal(fit.aic), Cell::Empty, lower),
        row("BIC", style.decimal(fit.bic), Cell::Empty, "The same, favouring simpler models"),
    ];
    Table::new(["Index", "Value", "Reading", "Meaning"], rows.into_iter().filter(|row| !row[1].is_blank()))
}
