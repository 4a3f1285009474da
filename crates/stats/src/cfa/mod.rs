//! Confirmatory factor analysis, with lavaan's conventions. See `docs/methods/cfa.md`.
//!
//! A [`Model`] is a table of parameters. With the data of each [`Group`] it makes an objective, whose minimum is a
//! [`Solution`]. The test, the estimates and the modification indices are all read from that.

mod estimates;
mod group;
mod implied;
mod indices;
mod model;
mod modification;
mod normal;
mod objective;
mod ordinal;
mod saturated;
mod solve;
mod start;
mod test;
mod validity;

pub use group::Group;
pub use indices::Baseline;
pub use model::{Design, Model};
pub use normal::Normal;
pub use ordinal::Ordinal;
pub use solve::Solution;
pub use test::Tested;

use serde::{Deserialize, Serialize};

/// Parameters go by their names in the syntax, such as `visual =~ x2`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Error {
    /// This factor is among its own indicators, directly or through others.
    Circular(String),
    /// An ordinal item's residual variance follows from its loadings, so the syntax cannot set it.
    OrdinalVariance(String),
    /// `partial` names something that the model does not have.
    UnknownParameter(String),
    /// The model has this many more parameters than the data have moments.
    TooManyParameters(usize),
    /// These parameters can change together without changing what the model implies.
    NotIdentified(Vec<String>),
    /// This parameter was running away when the search gave up.
    NotConverged(String),
    /// The fixed values imply covariances that no data can have.
    Impossible,
    /// The covariances of the data are singular.
    Singular,
}
