//! How a project is being looked at. It is remembered, but changes no result and is not undone.

use crate::confirm::CfaSpec;
use crate::{ModelId, ModelSpec, Project, ReportChoices, Scoring};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct View {
    pub selected: Option<ModelId>,
    /// The model shown beside the selected one.
    pub compared: Option<ModelId>,
    /// The absolute loading from which an item counts as being on a factor.
    pub threshold: f64,
    pub scoring: Scoring,
    pub tab: Tab,
    pub matrix: MatrixView,
    /// The variable that the plots of scores are grouped by.
    pub score_group: Option<String>,
    /// How deep the tree of factors goes. `None` is a little beyond the selected model.
    pub tree_levels: Option<usize>,
    pub data_tab: DataTab,
    /// The confirmatory model on show, and the one that it is tested against.
    pub confirmed: Option<ModelId>,
    pub rival: Option<ModelId>,
    pub confirm_tab: ConfirmTab,
    /// The notes on the reading that the user has seen and accepted.
    pub accepted: Vec<String>,
    pub report: ReportChoices,
}

impl View {
    /// The selected model or, if that is gone, the newest.
    pub fn model<'a>(&self, project: &'a Project) -> Option<&'a ModelSpec> {
        self.selected.and_then(|id| project.model(id)).or(project.models.last())
    }

    /// The selected confirmatory model or, if that is gone, the newest.
    pub fn cfa<'a>(&self, project: &'a Project) -> Option<&'a CfaSpec> {
        self.confirmed.and_then(|id| project.cfa(id)).or(project.confirmatory.last())
    }

    pub fn rival_cfa<'a>(&self, project: &'a Project) -> Option<&'a CfaSpec> {
        project.cfa(self.rival?).filter(|rival| Some(rival.id) != self.cfa(project).map(|own| own.id))
    }
}

/// The group of sections that the Dashboard shows with the loadings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    #[default]
    Fit,
    Items,
    Threshold,
    Structure,
    Meaning,
    Scores,
    Stability,
    Compare,
}

/// The part of the Data page on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DataTab {
    #[default]
    Items,
    Grid,
    Statistics,
    Missing,
    Scatter,
    Rows,
    Reading,
}

/// The results that the Confirm page shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ConfirmTab {
    #[default]
    Fit,
    Estimates,
    Factors,
    Misfit,
    Compare,
    Invariance,
}

impl Default for View {
    fn default() -> Self {
        Self {
            selected: None,
            compared: None,
            threshold: 0.3,
            scoring: Scoring::default(),
            tab: Tab::default(),
            matrix: MatrixView::default(),
            score_group: None,
            tree_levels: None,
            data_tab: DataTab::default(),
            confirmed: None,
            rival: None,
            confirm_tab: ConfirmTab::default(),
            accepted: Vec::new(),
            report: ReportChoices::default(),
        }
    }
}

/// How the loading matrix is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct MatrixView {
    pub coefficients: Coefficients,
    pub shading: Shading,
    pub sort: Sort,
    /// Only each factor's strongest so many items.
    pub top: Option<usize>,
    pub hide_intervals: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coefficients {
    #[default]
    Pattern,
    Structure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shading {
    /// Every value by its size.
    Exact,
    /// Only those that reach the threshold.
    #[default]
    Faded,
    /// Those that reach the threshold, by their sign alone.
    Dichotomised,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    #[default]
    Factor,
    /// By the size of the loadings on the factor of this colour.
    Column(usize),
    Communality,
    Tag,
    File,
}
