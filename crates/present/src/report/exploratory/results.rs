//! What an exploratory model found, in sentences and tables.

use super::{Exploratory, figures, interpretations};
use crate::model::layout::Layout;
use crate::model::{bootstrap, eigenvalues, factor_correlations, higher_order, loadings, reliability, variance};
use crate::report::draft::{Draft, in_full, range};
use crate::report::fit::p_value;
use crate::report::{Analysis, cautions};
use crate::{Cell, Number, Table};
use itertools::Itertools;
use project::{Coefficients, MatrixView, ReportPart};
use protocol::{Correlation, counted};

/// With more factors than this, the table alone says which items each has.
const MOST_DESCRIBED: usize = 8;

pub fn write(model: &Exploratory, draft: &mut Draft) {
    factorability(model, draft);
    figures::scree(model, draft);
    explained(model, draft);
    model.fit().describe(draft);
    cautions(&model.solution.warnings(), draft);
    pattern(model, draft);
    draft.end_paragraph();
    correlations(model, draft);
    scales(model, draft);
    draft.end_paragraph();
    stability(model, draft);
    general_factor(model, draft);
    draft.end_paragraph();
}

fn factorability(model: &Exploratory, draft: &mut Draft) {
    let Some(found) = &model.diagnosis else { return };
    let (Some(kmo), Some(test)) = (found.kmo, &found.bartlett) else { return };
    let (style, verdict) = (draft.style, if test.p < 0.05 { "significant" } else { "not significant" });
    let each = range(&mut found.msa.iter().flatten().copied(), style).unwrap_or_default();
    draft.say("The KMO measure was {} overall, and {} for single items.", &[&style.unit(kmo), &each]);
    draft.say(
        "The test of sphericity was {}, χ²({}) = {}, ",
        &[&verdict, &Number::fixed(test.df, 0), &style.decimal(test.chi_square)],
    );
    p_value(test.p, draft);
    let is_pearson = found.basis.correlation == Correlation::Pearson;
    draft.add(if is_pearson { "." } else { ", although it is only approximate for these correlations." }, &[]);
}

fn explained(model: &Exploratory, draft: &mut Draft) {
    let (solution, style) = (&model.solution, draft.style);
    let mut table = variance::table(solution, style);
    table.head = [model.noun(), "Sum of squared loadings", "Proportion", "Cumulative", "Proportion of explained"]
        .map(Cell::from)
        .into();
    let mut note = draft.runs("Proportions are of the items’ total variance, except in the last column.", &[]);
    if model.is_oblique() {
        note.extend(draft.runs(" The sums allow for the correlations between the {}s.", &[&solution.noun()]));
    }
    let label = draft.table("Variance Explained", table, note, false);
    let subject = if solution.factors.len() == 1 {
        solution.noun().to_owned()
    } else {
        counted(solution.factors.len(), solution.noun())
    };
    let share = solution.model.variance.cumulative.last().map(|share| 100.0 * share);
    draft.say("The {} explained {}% of the items’ variance ({}).", &[&subject, &Number::fixed(share, 1), &label]);
    if draft.wants(ReportPart::Eigenvalues) && !solution.model.eigenvalues.is_empty() {
        let note =
            draft.runs("Common eigenvalues are those of the matrix with the communalities on its diagonal.", &[]);
        let label =
            draft.table("Eigenvalues", eigenvalues::table(solution, style).without_blank_columns(), note, false);
        draft.say("{} lists the eigenvalues.", &[&label]);
    }
}

fn matrix(model: &Exploratory, coefficients: Coefficients, title: &str, draft: &mut Draft) -> String {
    let hide_intervals = coefficients == Coefficients::Structure;
    let (solution, view) = (&model.solution, MatrixView { coefficients, hide_intervals, ..MatrixView::default() });
    let table = loadings::table(solution, &Layout::new(solution, None, view), view, draft.style);
    let mut note = solution.model.n.map(|n| draft.runs("*N* = {}. ", &[&Number::count(n)])).unwrap_or_default();
    note.extend(draft.runs("Items are ordered by their largest loading. *h*² = communality.", &[]));
    if solution.model.raw_pattern.is_some() {
        note.extend(draft.runs(" Loadings are divided by each item’s standard deviation.", &[]));
    }
    if solution.model.bootstrap.is_some() && !hide_intervals {
        note.extend(draft.runs(" Stays = share of resamples in which the largest loading stayed in its column.", &[]));
    }
    note.extend(interpretations::note_on_names(solution, draft));
    draft.table(title, table, note, true)
}

fn pattern(model: &Exploratory, draft: &mut Draft) {
    let (solution, threshold, style) = (&model.solution, draft.threshold, draft.style);
    let (noun, kind) = (solution.noun(), if model.is_oblique() { "Pattern" } else { model.noun() });
    let label = matrix(model, Coefficients::Pattern, &format!("{kind} Loadings and Communalities"), draft);
    draft.say("{} gives the loadings.", &[&label]);
    if model.is_oblique() && draft.wants(ReportPart::Structure) {
        let label = matrix(model, Coefficients::Structure, "Structure Coefficients", draft);
        draft.say("{} gives the items’ correlations with the {}s.", &[&label, &noun]);
    }
    if (2..=MOST_DESCRIBED).contains(&solution.factors.len()) {
        let described = |(place, factor): (usize, &crate::model::Factor)| {
            let salient = |item: usize| solution.model.pattern[item][place].abs() >= threshold;
            let names = solution.names_where(|item| solution.main_factor(item) == place && salient(item));
            format!("{} by {}", factor.label, if names.is_empty() { "no item".to_owned() } else { in_full(&names) })
        };
        let all = solution.factors.iter().enumerate().map(described).join("; ");
        draft.say("Going by each item’s largest salient loading, the {}s were marked as follows: {}.", &[&noun, &all]);
    }
    let on = |item| solution.factors_of(item, threshold).count();
    let (crossing, nowhere) = (solution.names_where(|item| on(item) > 1), solution.names_where(|item| on(item) == 0));
    if !crossing.is_empty() {
        draft.say("{} had salient loadings on more than one {}.", &[&in_full(&crossing), &noun]);
    }
    if !nowhere.is_empty() {
        draft.say("{} had no salient loading.", &[&in_full(&nowhere)]);
    }
    if crossing.is_empty() && nowhere.is_empty() {
        draft.say("Every item had exactly one salient loading.", &[]);
    }
    if let Some(range) = range(&mut solution.model.communalities.iter().copied(), style) {
        draft.say("Across the items, communality {}.", &[&range]);
    }
}

fn correlations(model: &Exploratory, draft: &mut Draft) {
    let (solution, style) = (&model.solution, draft.style);
    let mut values = solution.model.phi.iter().enumerate().flat_map(|(factor, row)| &row[..factor]).copied();
    let Some(range) = range(&mut values, style).filter(|_| model.is_oblique()) else { return };
    let mut table = factor_correlations::table(solution, style);
    table.head[0] = model.noun().into();
    let label = draft.table(&format!("{} Correlations", model.noun()), table, Vec::new(), false);
    draft.say("The correlation between {}s {} ({}).", &[&solution.noun(), &range, &label]);
}

fn scales(model: &Exploratory, draft: &mut Draft) {
    let (solution, style) = (&model.solution, draft.style);
    let Some(all) = &solution.model.reliability else { return };
    let mut note =
        draft.runs("Std. α = standardised α. G6 = Guttman’s λ₆. Mean r = mean correlation between items.", &[]);
    if solution.model.basis.as_ref().is_some_and(|basis| basis.correlation != Correlation::Pearson) {
        note.extend(
            draft.runs(" α is that of the raw answers; the other figures rest on the analysed correlations.", &[]),
        );
    }
    let label = draft.table(
        "Reliability of the Scales",
        reliability::table(solution, style).without_blank_columns(),
        note,
        false,
    );
    let raw = range(&mut all.factors.iter().filter_map(|scale| scale.alpha), style).map(|range| format!("α {range}"));
    let standardized = || range(&mut all.factors.iter().filter_map(|scale| scale.standardized_alpha), style);
    let alpha = raw.or_else(|| Some(format!("standardised α {}", standardized()?)));
    let omega = range(&mut all.factors.iter().filter_map(|scale| scale.omega), style).map(|range| format!("ω {range}"));
    match alpha.into_iter().chain(omega).join(", and ") {
        found if found.is_empty() => draft.say("{} gives the reliability.", &[&label]),
        found => draft.say("As to reliability, {} ({}).", &[&found, &label]),
    }
}

fn stability(model: &Exploratory, draft: &mut Draft) {
    let (solution, threshold) = (&model.solution, draft.threshold);
    let Some(all) = &solution.model.bootstrap else { return };
    let Table { head, mut rows, .. } = bootstrap::loadings_table(solution, draft.style);
    rows.retain(|row| row[2].heat().is_some_and(|loading| loading.abs() >= threshold));
    let note = draft.runs("The percentiles of the resamples are the limits of a 95% confidence interval.", &[]);
    let label = draft.table("Salient Loadings With Bootstrap Intervals", Table::new(head, rows), note, false);
    let least = Number::percent(all.stability.iter().copied().reduce(f64::min));
    draft.say(
        "{} gives the bootstrap intervals of the salient loadings. Every item kept its largest loading on the same {} in \
         at least {} of the resamples.",
        &[&label, &solution.noun(), &least],
    );
}

fn general_factor(model: &Exploratory, draft: &mut Draft) {
    const TITLE: &str = "Schmid–Leiman Solution";
    let (solution, style) = (&model.solution, draft.style);
    let higher = match model.general_factor() {
        _ if !draft.wants(ReportPart::GeneralFactor) => return,
        Ok(higher) => higher,
        Err(why) => return draft.omit(TITLE, why),
    };
    let note = draft.runs("The last rows give the factors’ own loadings on the general factor.", &[]);
    let label = draft.table(TITLE, higher_order::table(solution, style), note, true);
    let (share, omega) = (Number::percent(higher.explained_common_variance), style.unit(higher.omega_hierarchical));
    draft.say(
        "The general factor held {} of the common variance, with hierarchical ω = {} and total ω = {} ({}).",
        &[&share, &omega, &style.unit(higher.omega_total), &label],
    );
}
