//! How far a piece of work has come.

use crate::browser::engine::Progress;
use protocol::Problem;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// Nothing is asked.
    Idle,
    Working(Option<Progress>),
    Done,
    Cancelled,
    Failed(Problem),
}

impl Status {
    pub fn is_working(&self) -> bool {
        matches!(self, Self::Working(_))
    }

    /// Whether it stopped without a result.
    pub fn is_trouble(&self) -> bool {
        matches!(self, Self::Cancelled | Self::Failed(_))
    }

    pub fn progress(self) -> Option<Progress> {
        if let Self::Working(progress) = self { progress } else { None }
    }

    /// What to tell the user, if it failed.
    pub fn failure(self) -> Option<String> {
        if let Self::Failed(problem) = self { Some(problem.message) } else { None }
    }
}
