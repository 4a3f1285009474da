//! Reads and writes the part of lavaan's model syntax that describes a confirmatory factor model.
//!
//! ```text
//! visual =~ NA*x1 + a*x2 + a*x3   # a free first loading, and two that are equal
//! visual ~~ 1*visual
//! ```

mod parse;
mod revise;
mod token;
mod write;

pub use parse::parse;
pub use revise::revise;
pub use write::{quoted, write};

use serde::{Deserialize, Serialize};

/// One parameter: `left =~ right` or `left ~~ right`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub left: String,
    pub operator: Operator,
    pub right: String,
    pub value: Value,
    /// Parameters that share a label are equal.
    pub label: Option<String>,
    /// Where `right` stands in the text, counting from 1.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operator {
    /// `=~`
    MeasuredBy,
    /// `~~`
    CovariesWith,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Free, except that a factor's first loading is 1.
    Default,
    /// `NA*`
    Free,
    Fixed(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub line: usize,
    /// A sentence that names the token.
    pub cause: String,
}

impl std::fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Line {}: {}", self.line, self.cause)
    }
}

impl SyntaxError {
    /// The error in a message that names a line as this type's own do.
    pub fn in_message(message: &str) -> Option<Self> {
        let (line, cause) = message.strip_prefix("Line ")?.split_once(": ")?;
        Some(Self { line: line.parse().ok()?, cause: cause.to_owned() })
    }
}

impl Term {
    pub fn new(left: &str, operator: Operator, right: &str) -> Self {
        Self { left: left.to_owned(), operator, right: right.to_owned(), value: Value::Default, label: None, line: 0 }
    }

    /// The parameter without its value or label: `visual =~ x2`.
    pub fn name(&self) -> String {
        write::opening(self) + &quoted(&self.right)
    }

    /// The same, with one name changed wherever it stands.
    pub fn renamed(mut self, old: &str, new: &str) -> Self {
        [&mut self.left, &mut self.right].into_iter().filter(|name| *name == old).for_each(|name| *name = new.into());
        self
    }

    /// Whether both can be written after one left side and operator.
    fn shares_statement(&self, other: &Self) -> bool {
        self.left == other.left && self.operator == other.operator
    }

    /// Whether both name one parameter. A covariance has no direction.
    pub fn is_same_parameter(&self, other: &Self) -> bool {
        self.operator == other.operator && self.sides() == other.sides()
    }

    /// A covariance's two names come in the same order whichever way round it was written.
    fn sides(&self) -> [&str; 2] {
        let (left, right) = (self.left.as_str(), self.right.as_str());
        if self.operator == Operator::CovariesWith && right < left { [right, left] } else { [left, right] }
    }
}

/// The factors, in the order that they are defined.
pub fn factors(terms: &[Term]) -> Vec<&str> {
    let defining = terms.iter().filter(|term| term.operator == Operator::MeasuredBy);
    itertools::Itertools::unique(defining.map(|term| term.left.as_str())).collect()
}

/// Every other name: the indicators in order, and then any that appear only in covariances.
pub fn observed(terms: &[Term]) -> Vec<&str> {
    let factors = factors(terms);
    let indicators = terms.iter().filter(|term| term.operator == Operator::MeasuredBy).map(|term| &term.right);
    let names = indicators.chain(terms.iter().flat_map(|term| [&term.left, &term.right])).map(String::as_str);
    itertools::Itertools::unique(names.filter(|name| !factors.contains(name))).collect()
}
