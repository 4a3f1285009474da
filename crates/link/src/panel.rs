//! The views that a link can name, and the controls that an embedded view can keep.

use project::{ConfirmTab, Tab};

/// Where a view stands in the full app.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Diagnostics,
    /// Under a tab, or above them all.
    Dashboard(Option<Tab>),
    Confirm(Option<ConfirmTab>),
}

impl Place {
    pub fn shares_page_with(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// Declares an enum with each member's name in a link, and its title.
macro_rules! named {
    ($(#[$doc:meta])* $family:ident { $($member:ident: $name:literal, $title:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $family { $($member),* }

        impl $family {
            pub const ALL: &[Self] = &[$(Self::$member),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$member => $name),* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$member => $title),* }
            }
        }
    };
}

macro_rules! panels {
    ($($place:expr => { $($member:ident: $name:literal, $title:literal;)* })*) => {
        named! {
            /// A view: one section of a page.
            Panel { $($($member: $name, $title;)*)* }
        }

        impl Panel {
            pub fn place(self) -> Place {
                match self { $($(Self::$member)|* => $place),* }
            }
        }
    };
}

panels! {
    Place::Diagnostics => {
        Factorability: "factorability", "Factorability";
        Advice: "advice", "Advice";
        Scree: "scree", "Scree plot";
        Retention: "retention", "How many factors?";
        FitByFactors: "fit-by-factors", "Fit by number of factors";
        WeakItems: "weak-items", "Weak items";
        Normality: "normality", "Normality";
        Adequacy: "adequacy", "Adequacy of each item";
        SimilarWording: "similar-wording", "Near-duplicate wording";
        Correlations: "correlations", "Correlations";
    }
    Place::Dashboard(None) => {
        Loadings: "loadings", "Loadings";
    }
    Place::Dashboard(Some(Tab::Fit)) => {
        Fit: "fit", "Fit";
        Variance: "variance", "Variance explained";
        FactorCorrelations: "factor-correlations", "Factor correlations";
        Residuals: "residuals", "Residuals";
        Eigenvalues: "eigenvalues", "Eigenvalues";
        Details: "details", "How it was fitted";
    }
    Place::Dashboard(Some(Tab::Items)) => {
        Communalities: "communalities", "Communalities";
        Reliability: "reliability", "Reliability";
        RawLoadings: "raw-loadings", "Raw loadings";
        Tags: "tags", "Factors by tag";
    }
    Place::Dashboard(Some(Tab::Threshold)) => {
        LoadingSizes: "loading-sizes", "Sizes of the loadings";
        Network: "network", "Cross-loading network";
    }
    Place::Dashboard(Some(Tab::Structure)) => {
        Profiles: "profiles", "Loading profiles";
        Plane: "plane", "Two factors at a time";
        PathDiagram: "path-diagram", "Path diagram";
        Tree: "tree", "How the factors split";
        GeneralFactor: "general-factor", "General factor";
    }
    Place::Dashboard(Some(Tab::Meaning)) => {
        Prior: "prior", "Prior, to edit";
        Interpretability: "interpretability", "Interpretability";
        VByRotation: "v-by-rotation", "V under every rotation";
        Interpretation: "interpretation", "Interpretation";
        PriorValues: "prior-values", "The prior's values";
    }
    Place::Dashboard(Some(Tab::Scores)) => {
        Scores: "scores", "Plots of the scores";
    }
    Place::Dashboard(Some(Tab::Stability)) => {
        Bootstrap: "bootstrap", "Bootstrap";
        LoadingIntervals: "loading-intervals", "Intervals of the loadings";
        CorrelationIntervals: "correlation-intervals", "Intervals of the correlations";
    }
    Place::Dashboard(Some(Tab::Compare)) => {
        Comparison: "comparison", "Compare two models";
        FactorsByModel: "factors-by-model", "Factors in every model";
        CommunalitiesByModel: "communalities-by-model", "Communalities in every model";
    }
    Place::Confirm(None) => { CfaModel: "cfa-model", "Model, to edit"; }
    Place::Confirm(Some(ConfirmTab::Fit)) => { CfaFit: "cfa-fit", "Fit and path diagram"; }
    Place::Confirm(Some(ConfirmTab::Estimates)) => { CfaEstimates: "cfa-estimates", "Estimates"; }
    Place::Confirm(Some(ConfirmTab::Factors)) => { CfaValidity: "cfa-validity", "Validity"; }
    Place::Confirm(Some(ConfirmTab::Misfit)) => { CfaMisfit: "cfa-misfit", "Misfit"; }
    Place::Confirm(Some(ConfirmTab::Compare)) => { CfaComparison: "cfa-comparison", "Comparison of models"; }
    Place::Confirm(Some(ConfirmTab::Invariance)) => { CfaInvariance: "cfa-invariance", "Invariance"; }
}

named! {
    /// Something that a student can change.
    Control {
        Factors: "factors", "Factors";
        Extraction: "extraction", "Extraction";
        Rotation: "rotation", "Rotation";
        Correlation: "correlation", "Correlation";
        Variables: "variables", "Variables";
        Threshold: "threshold", "Threshold";
        Search: "search", "Find items";
        Names: "names", "Name factors";
        Groups: "groups", "Groups";
        Model: "model", "Confirmatory model";
    }
}
