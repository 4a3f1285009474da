//! An exploratory model in a report.

mod figures;
mod interpretations;
mod method;
mod results;

use super::draft::Draft;
use super::fit::Indices;
use super::{Analysis, Study};
use crate::model::{Solution, factor_correlations, title};
use project::PriorKind;
use protocol::{CorrelationMap, DEFAULT_SEED, Diagnosis, Extraction, HigherOrder, Retention, RowCounts};
use std::sync::Arc;

/// A result that is `None` was not wanted, or cannot be had for these data.
#[derive(Clone, Debug, PartialEq)]
pub struct Exploratory {
    pub solution: Arc<Solution>,
    /// Of the model's own filters, which follow the project's.
    pub rows: Option<Arc<RowCounts>>,
    pub diagnosis: Option<Arc<Diagnosis>>,
    pub retention: Option<Arc<Retention>>,
    pub correlations: Option<Arc<CorrelationMap>>,
    pub prior: PriorKind,
}

impl Exploratory {
    pub(super) fn seed(&self) -> u32 {
        self.solution.spec.seed.unwrap_or(DEFAULT_SEED)
    }

    fn is_oblique(&self) -> bool {
        factor_correlations::are_correlated(&self.solution)
    }

    /// "Factor" or "Component", for titles.
    fn noun(&self) -> &'static str {
        if self.solution.spec.extraction == Extraction::Pca { "Component" } else { "Factor" }
    }

    /// The error says why there is none worth reporting.
    fn general_factor(&self) -> Result<&HigherOrder, &str> {
        match &self.solution.model.higher_order {
            _ if self.solution.spec.extraction == Extraction::Pca => Err("Components are not common factors."),
            _ if self.solution.factors.len() == 1 => Err("The only factor is the general one."),
            found => found.as_ref().ok_or(self.solution.why_no("higherOrder").unwrap_or_default()),
        }
    }

    fn prior_in_text(&self) -> &'static str {
        match self.prior {
            PriorKind::Semantic => "the semantic similarity of the items’ wording",
            PriorKind::Grouped => "a prior grouping of the items",
            PriorKind::Custom => "a prior matrix of the items’ similarities",
        }
    }
}

impl Analysis for Exploratory {
    fn kind(&self) -> &'static str {
        match self.solution.spec.extraction {
            _ if self.solution.spec.loadings.is_some() => "Analysis of Given Loadings",
            Extraction::Pca => "Principal Component Analysis",
            _ => "Exploratory Factor Analysis",
        }
    }

    fn name(&self) -> String {
        title::name(&self.solution.spec, Some(self.solution.factors.len()))
    }

    fn method(&self, study: Study, draft: &mut Draft) {
        method::write(self, study, draft);
    }

    fn results(&self, draft: &mut Draft) {
        results::write(self, draft);
        figures::write(self, draft);
        interpretations::write(&self.solution, draft);
    }

    fn fit(&self) -> Indices {
        let fit = &self.solution.model.fit;
        Indices {
            chi_square: fit.chi_square,
            df: fit.df,
            p: fit.p,
            is_scaled: self.solution.spec.extraction == Extraction::Dwls,
            cfi: fit.cfi,
            tli: fit.tli,
            rmsea: [fit.rmsea, fit.rmsea_lower, fit.rmsea_upper],
            rmsr: fit.rmsr,
            srmr: None,
        }
    }
}
