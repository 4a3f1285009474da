//! `summarize`: a stand-in for a data file, which gives the same models and holds no respondent's row.

use crate::declare::*;
use crate::{Confirm, Fit, Invariance, Nested, Opened, RowFilter, Warning};

/// A summary says nothing of a sample, a difference between samples, or a value other than an item's answer, that has
/// fewer rows than this.
pub const FEWEST_SUMMARIZED: usize = 10;

/// The [`crate::Reading::format`] of a summary.
pub const SUMMARY_FORMAT: &str = "Correlations, saved without the rows";

/// The requests that the summary must answer as the data do.
#[apply(options!)]
pub struct Summarize {
    pub fits: Vec<Fit>,
    pub confirms: Vec<Confirm>,
    pub invariances: Vec<Invariance>,
    pub nested: Vec<Nested>,
    /// The filters to return stand-ins for.
    pub filters: Vec<RowFilter>,
}

#[apply(record!)]
pub struct Summary {
    /// The text of a file that `open` reads.
    pub file: String,
    /// What the summary knows each of `filters` as: itself, unless its values could point to a respondent.
    pub filters: Vec<RowFilter>,
    pub warnings: Vec<Warning>,
}

impl Opened {
    pub fn is_summary(&self) -> bool {
        self.reading.format == SUMMARY_FORMAT
    }
}
