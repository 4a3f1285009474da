//! An exploratory model's figures, each with a note that lets it be read alone.

use super::Exploratory;
use crate::Figure;
use crate::diagnostics::heatmap;
use crate::diagnostics::scree::{self, Variance};
use crate::figure::Sheet;
use crate::plots::{interpretability, network, paths};
use crate::report::FIGURE_WIDTH;
use crate::report::draft::{Draft, Values};
use project::ReportPart;

/// `shows` completes "Figure 2 shows".
fn show(draft: &mut Draft, title: &str, shows: &str, figure: Figure, note: &'static str, values: Values) {
    let note = draft.runs(note, values);
    if let Some(label) = draft.figure(title, figure, FIGURE_WIDTH, note) {
        draft.say("{} shows {}.", &[&label, &shows]);
    }
}

pub fn scree(model: &Exploratory, draft: &mut Draft) {
    let Some(retention) = model.retention.as_ref().filter(|_| draft.wants(ReportPart::Scree)) else { return };
    let sheet = Sheet::new(draft.style, FIGURE_WIDTH);
    let figure = scree::figure(retention, Variance::All, Some(model.solution.factors.len()), sheet);
    let note = "The eigenvalues are those of the correlation matrix. The dotted vertical line marks the number kept.";
    show(draft, "Scree Plot", "the scree plot", figure, note, &[]);
}

pub fn write(model: &Exploratory, draft: &mut Draft) {
    let (solution, threshold, style) = (&model.solution, draft.threshold, draft.style);
    let (sheet, limit) = (|| Sheet::new(style, FIGURE_WIDTH), style.unit(threshold));
    if draft.wants(ReportPart::Paths) {
        let figure = paths::diagram(solution, threshold, draft.wants(ReportPart::Wording), style).figure(sheet());
        let note = "Only loadings and correlations of {} or more in size are drawn. Dashed lines are negative. The number \
                    beside an item is its unique variance.";
        show(draft, "Path Diagram", "the solution as a path diagram", figure, note, &[&limit]);
    }
    if draft.wants(ReportPart::Network) {
        let note = "Lines are loadings of {} or more in size. Wider lines are larger, and dashed lines are negative.";
        show(
            draft,
            "Network of Loadings",
            "the cross-loadings",
            network::figure(solution, threshold, sheet()),
            note,
            &[&limit],
        );
    }
    if let Some(map) = &model.correlations {
        let figure = heatmap::figure(map, &solution.items, sheet());
        let note = "Items that correlate are placed side by side. {}";
        show(
            draft,
            "Correlations Between the Items",
            "the items’ correlations",
            figure,
            note,
            &[&heatmap::reading(map, style)],
        );
    }
    const AGREEMENT: &str = "Interpretability Plot";
    match &solution.model.interpretability {
        _ if !draft.wants(ReportPart::Interpretability) => {}
        Some(found) => {
            let shows = format!(
                "how far the loadings agreed with {} (V = {})",
                model.prior_in_text(),
                style.unit(found.v_index)
            );
            let note = "Each point is a pair of items, and the curve is a LOWESS fit. The V-index runs from 0 to 1, and is \
                        .50 where the loadings are unrelated to the prior.";
            show(draft, AGREEMENT, &shows, interpretability::figure(solution, found, sheet()), note, &[]);
        }
        None => draft.omit(
            AGREEMENT,
            solution.why_no("interpretability").unwrap_or("It needs a prior: see Meaning on the Dashboard."),
        ),
    }
}
