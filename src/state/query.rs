//! A result that follows its request. A newer request cancels an older one, whose result stays until then.

use super::Status;
use super::lasting::Lasting;
use crate::browser::Canceller;
use crate::browser::engine::{self, Message};
use leptos::prelude::*;
use protocol::ProblemCode;
use serde::de::DeserializeOwned;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub(super) enum Question {
    Nothing,
    /// There will be one as soon as the file has been read again.
    Soon,
    Ask(Message),
}

/// The progress of a query, and its controls.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    status: Lasting<RwSignal<Status>>,
    attempts: RwSignal<u32>,
    canceller: RwSignal<Option<Canceller>>,
}

impl Run {
    pub fn status(self) -> Status {
        self.status.get()
    }

    pub fn cancel(self) {
        self.canceller.try_with_untracked(|canceller| canceller.as_ref().map(Canceller::cancel));
    }

    pub fn retry(self) {
        self.attempts.update(|attempts| *attempts += 1);
    }

    fn awaits(self, canceller: &Canceller) -> bool {
        self.canceller.try_with_untracked(|current| current.as_ref() == Some(canceller)).unwrap_or(false)
    }
}

pub struct Query<T: 'static> {
    value: Lasting<RwSignal<Option<Arc<T>>>>,
    question: Lasting<Memo<Question>>,
    answered: Lasting<RwSignal<Question>>,
    pub run: Run,
}

impl<T> Clone for Query<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Query<T> {}

impl<T: DeserializeOwned + Send + Sync> Query<T> {
    pub(super) fn new(question: impl Fn() -> Question + Send + Sync + 'static) -> Self {
        let status = Lasting(RwSignal::new(Status::Working(None)));
        let run = Run { status, attempts: RwSignal::new(0), canceller: RwSignal::new(None) };
        let question = Lasting(Memo::new(move |_| question()));
        let query = Self {
            value: Lasting(RwSignal::new(None)),
            question,
            answered: Lasting(RwSignal::new(Question::Nothing)),
            run,
        };
        Effect::new(move || {
            run.attempts.track();
            query.pose(question.get());
        });
        query
    }

    /// Follows a request that does not concern the project's own file. `None` asks nothing.
    pub fn of(message: impl Fn() -> Option<Message> + Send + Sync + 'static) -> Self {
        Self::new(move || message().map_or(Question::Nothing, Question::Ask))
    }

    /// The latest result. Unless the status is `Done`, it answers an earlier request.
    pub fn get(self) -> Option<Arc<T>> {
        self.value.get()
    }

    /// Whether the latest result, or its absence, answers the request as it is now. The status follows a moment later.
    pub fn is_current(self) -> bool {
        *self.question.read() == *self.answered.read()
    }

    /// The result, only while it answers the present request.
    pub fn current(self) -> Option<Arc<T>> {
        self.get().filter(|_| self.is_current())
    }

    fn pose(self, question: Question) {
        let (run, canceller) = (self.run, Canceller::new());
        run.canceller.set(Some(canceller.clone()));
        let superseded = canceller.clone();
        on_cleanup(move || superseded.cancel());
        match question {
            Question::Nothing => self.settle(Question::Nothing, None, Status::Idle),
            Question::Soon => run.status.set(Status::Working(None)),
            Question::Ask(message) => {
                run.status.set(Status::Working(None));
                leptos::task::spawn_local(self.ask(message, canceller));
            }
        }
    }

    async fn ask(self, message: Message, canceller: Canceller) {
        let run = self.run;
        let reply =
            engine::send(&message, &canceller, move |step| drop(run.status.try_set(Status::Working(Some(step)))));
        match reply.await {
            _ if !run.awaits(&canceller) => {}
            Ok(result) => self.settle(Question::Ask(message), Some(Arc::new(result)), Status::Done),
            Err(problem) if problem.code == ProblemCode::Cancelled => run.status.set(Status::Cancelled),
            Err(problem) => self.settle(Question::Ask(message), None, Status::Failed(problem)),
        }
    }

    fn settle(self, question: Question, value: Option<Arc<T>>, status: Status) {
        self.answered.set(question);
        self.value.set(value);
        self.run.status.set(status);
    }
}
