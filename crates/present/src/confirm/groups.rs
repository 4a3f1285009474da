//! How the groups differ: in their loadings, and in their factor means.

use super::invariance::means_are_comparable;
use super::{Confirmation, raw_cells};
use crate::data::named_or_counted;
use crate::{Cell, Style, Table};
use itertools::Itertools;
use protocol::{Estimate, InvarianceSteps, grouped};

pub const LOADINGS_HELP: &str = "These come from the configural model, in which each group has loadings of its own. \
    Metric invariance concerns the raw ones. Standardised loadings also depend on how much each group varies, so they \
    can differ even where it holds.";

pub const MEANS_HELP: &str = "These come from the scalar model, with the first group's means fixed at zero. A \
    difference is in the units of the factor's first item; the standardised one is in that group's standard deviations \
    of the factor, and reads like Cohen's d. They mean something only if scalar invariance holds, at least in part.";

/// Each loading, in every group.
fn across_groups(model: &Confirmation) -> Vec<Vec<&Estimate>> {
    let by_name = model.result.loadings.iter().into_group_map_by(|loading| &loading.name);
    model
        .result
        .loadings
        .iter()
        .filter(|loading| loading.group == 0)
        .map(|first| by_name[&first.name].clone())
        .collect()
}

pub fn loadings_reading(model: &Confirmation, style: Style) -> String {
    let range = |loadings: Vec<&Estimate>| {
        let (least, most) = loadings.iter().filter_map(|loading| loading.standardized).minmax().into_option()?;
        let (item, factor) = (&loadings[0].right, &loadings[0].left);
        Some((most - least, format!("{item} on {factor}, from {} to {}", style.unit(least), style.unit(most))))
    };
    let widest = across_groups(model).into_iter().filter_map(range).max_by(|a, b| a.0.total_cmp(&b.0));
    let sizes = model
        .result
        .groups
        .iter()
        .map(|group| format!("{} (n = {})", group.label.as_deref().unwrap_or_default(), grouped(group.n)));
    let widest = widest.map(|(_, text)| format!(" The standardised loading that differs most is {text}."));
    format!("The groups are {}.{}", protocol::listed(&sizes.collect_vec()), widest.unwrap_or_default())
}

pub fn loadings(model: &Confirmation, style: Style) -> Table {
    let labels = || model.result.groups.iter().map(|group| group.label.as_deref().unwrap_or_default());
    let head =
        ["Raw", "Standardised"].into_iter().flat_map(|kind| labels().map(move |label| format!("{kind}: {label}")));
    let row = |loadings: Vec<&Estimate>| {
        let raw = loadings.iter().map(|loading| style.decimal(loading.estimate).into());
        let standardised = loadings.iter().map(|loading| Cell::Heat(style.unit(loading.standardized)));
        let names = [&loadings[0].right, &loadings[0].left].map(|name| model.cell(name, style));
        names.into_iter().chain(raw).chain(standardised).collect()
    };
    Table::new(
        ["Indicator", "Factor"].map(String::from).into_iter().chain(head),
        across_groups(model).into_iter().map(row),
    )
}

pub fn means_reading(result: &InvarianceSteps) -> String {
    if result.latent_means.is_empty() {
        return "There are no means to compare without a scalar model.".to_owned();
    }
    let differing = result.latent_means.iter().filter(|mean| mean.p.is_some_and(|p| p < 0.05));
    let (differing, first) = (differing.map(|mean| &mean.left).unique().collect_vec(), &result.groups[0]);
    let found = match differing.is_empty() {
        true => format!("No mean differs significantly from that of the group {}.", protocol::quoted(first)),
        false => format!(
            "Against the group “{first}”, the means differ significantly on {}.",
            named_or_counted(&differing, "factor")
        ),
    };
    let doubt = " Scalar invariance does not hold, so this may reflect the items and not the factors.";
    found + if means_are_comparable(&result.steps) { "" } else { doubt }
}

pub fn means(result: &InvarianceSteps, style: Style) -> Table {
    let row = |mean: &Estimate| {
        let names = [&mean.left, &result.groups[mean.group]].map(|name| Cell::from(name.as_str()));
        names.into_iter().chain(raw_cells(mean, style)).chain([style.decimal(mean.standardized).into()]).collect()
    };
    Table::new(
        ["Factor", "Group", "Difference", "SE", "95% CI", "p", "Standardised"],
        result.latent_means.iter().map(row),
    )
}
