//! The kinds of refusal that many tasks make.

use protocol::{Problem, ProblemCode};

pub(crate) fn bad_request(message: impl Into<String>) -> Problem {
    Problem::new(ProblemCode::BadRequest, message)
}

pub(crate) fn not_applicable(message: impl Into<String>) -> Problem {
    Problem::new(ProblemCode::NotApplicable, message)
}

pub(crate) fn bug(cause: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemCode::Internal, format!("FactorFlow has a bug: {cause}."))
}
