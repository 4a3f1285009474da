//! The sections that show a fitted model.

pub mod bootstrap;
pub mod communalities;
pub mod comparison;
pub mod congruence;
pub mod details;
pub mod eigenvalues;
pub mod factor_correlations;
pub mod fit;
pub mod headings;
pub mod higher_order;
pub mod interpretation;
pub mod layout;
pub mod loadings;
pub mod naming;
pub mod pasted;
pub mod prior;
pub mod reliability;
pub mod residuals;
mod solution;
pub mod spare_factor;
#[cfg(test)]
mod tests;
pub mod title;
pub mod v_index;
pub mod variance;

pub use solution::{Factor, SIMILAR, Solution};
