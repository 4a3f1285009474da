//! Work that is done once, on the user's say, such as writing a file. A [`super::Query`] follows its request instead.

use super::lasting::Lasting;
use super::{Notices, Status, use_notices};
use crate::browser::{Canceller, engine::Progress};
use leptos::prelude::*;
use protocol::{Problem, ProblemCode};

/// The work goes on if its component is removed.
#[derive(Clone, Copy)]
pub struct Job {
    status: Lasting<RwSignal<Status>>,
    canceller: StoredValue<Canceller>,
    notice: Option<(Notices, &'static str)>,
}

impl Job {
    pub fn new() -> Self {
        Self {
            status: Lasting(RwSignal::new(Status::Idle)),
            canceller: StoredValue::new(Canceller::new()),
            notice: None,
        }
    }

    /// A job whose failure is also a notice, which starts with `lead`.
    pub fn with_notice(lead: &'static str) -> Self {
        Self { notice: Some((use_notices(), lead)), ..Self::new() }
    }

    pub fn status(self) -> Status {
        self.status.get()
    }

    pub fn is_working(self) -> bool {
        self.status.read().is_working()
    }

    pub fn start(self, work: impl AsyncFnOnce(&Canceller) -> Result<(), Problem> + 'static) {
        let canceller = Canceller::new();
        self.canceller.set_value(canceller.clone());
        self.status.set(Status::Working(None));
        leptos::task::spawn_local(async move { self.end(work(&canceller).await) });
    }

    pub fn report(self, progress: Progress) {
        self.status.try_set(Status::Working(Some(progress)));
    }

    pub fn cancel(self) {
        self.canceller.try_with_value(Canceller::cancel);
    }

    fn end(self, outcome: Result<(), Problem>) {
        self.status.try_set(match outcome {
            Ok(()) => Status::Done,
            Err(problem) if problem.code == ProblemCode::Cancelled => Status::Cancelled,
            Err(problem) => {
                self.notice.inspect(|(notices, lead)| notices.fail(format!("{lead} {problem}")));
                Status::Failed(problem)
            }
        });
    }
}
