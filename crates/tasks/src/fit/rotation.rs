//! Runs a rotation's starts, over the pool when they are long.

use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::not_applicable;
use protocol::{Method, Problem, RotationOptions};
use serde::{Deserialize, Serialize};
use stats::rotation::{Attempt, Collapsed, Rotated, Search};
use std::ops::Range;
use std::rc::Rc;

const STAGE: &str = "Rotating";

pub type Cache = Memo<Rc<Search>, Rotated, 32>;

impl Context<'_> {
    pub(super) async fn rotated(self, search: Search, options: &RotationOptions) -> Result<Rc<Rotated>, Problem> {
        let search = Rc::new(search);
        let rotate = async {
            let mut attempts = Vec::new();
            while let Some(next) = search.next_starts(&attempts) {
                let piece = |starts| TryStarts { search: search.clone(), starts };
                attempts.extend(self.split_range(STAGE, next, search.cost(), piece).await?.into_iter().flatten());
            }
            let finish = FinishRotation { search: search.clone(), attempts };
            self.run(STAGE, search.finishing_cost(), finish).await?.map_err(|Collapsed| collapsed(options))
        };
        self.session.models.rotations.get(search.clone(), Box::pin(rotate)).await
    }
}

fn collapsed(options: &RotationOptions) -> Problem {
    let remedy = match options.gamma {
        Some(gamma) if gamma > 0.0 => "Lower gamma: the usual value is 0",
        _ => "Ask for fewer factors, or choose a rotation that keeps them uncorrelated",
    };
    let name = options.rotation.label();
    not_applicable(format!("Under the rotation {name}, the factors collapse into one another. {remedy}."))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TryStarts {
    search: Rc<Search>,
    starts: Range<usize>,
}

impl Job for TryStarts {
    type Output = Vec<Attempt>;

    fn run(self) -> Vec<Attempt> {
        self.search.attempts(self.starts)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FinishRotation {
    search: Rc<Search>,
    attempts: Vec<Attempt>,
}

impl Job for FinishRotation {
    type Output = Result<Rotated, Collapsed>;

    fn run(self) -> Self::Output {
        self.search.finish(self.attempts)
    }
}
