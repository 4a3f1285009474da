//! The open project's calls to a language model. They go on while other things are looked at, and end with the project.

use super::Workspace;
use super::lasting::Lasting;
use crate::browser::{pace, provider};
use futures::future::{AbortHandle, abortable};
use interpret::{Address, Cause, Connection, Failure, Host, Prompt, Question, Request, Response, Stage};
use leptos::prelude::*;
use present::model::{Solution, interpretation};
use project::{Interpretation, ModelId};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, PartialEq)]
pub enum Call {
    Running(Address, Stage),
    Failed(Address, Failure),
}

#[derive(Clone, Copy)]
pub struct Interpreter {
    workspace: Workspace,
    calls: Lasting<RwSignal<BTreeMap<ModelId, Call>>>,
    handles: StoredValue<BTreeMap<ModelId, Ending>>,
}

/// Ends a call when it is dropped, as all are when the project closes.
struct Ending(AbortHandle);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub fn use_interpreter() -> Interpreter {
    expect_context()
}

impl Interpreter {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, calls: Lasting(RwSignal::default()), handles: StoredValue::default() }
    }

    pub fn call(self, id: ModelId) -> Option<Call> {
        self.calls.read().get(&id).cloned()
    }

    pub fn start(self, solution: Arc<Solution>, connection: Connection, questions: Vec<Question>) {
        let id = solution.spec.id;
        let caller = Caller { interpreter: self, solution, address: connection.address.clone() };
        let (call, handle) = abortable(async move {
            match interpret::interpret(&caller, &connection, Prompt(&questions)).await {
                Ok(()) => self.calls.write().remove(&id),
                Err(failure) => self.calls.write().insert(id, Call::Failed(connection.address, failure)),
            };
        });
        self.handles.write_value().insert(id, Ending(handle));
        leptos::task::spawn_local(async move { call.await.unwrap_or(()) });
    }

    /// Ends a call, or dismisses its failure.
    pub fn cancel(self, id: ModelId) {
        self.handles.write_value().remove(&id);
        self.calls.write().remove(&id);
    }

    /// `solution` is the one that was asked about, which need no longer be on screen.
    pub fn keep(self, solution: &Solution, answers: Vec<(usize, Interpretation)>) {
        self.workspace.edit_model(solution.spec.id, "interpreting factors", |spec| {
            interpretation::replace(&mut spec.interpretations, solution, answers);
        });
    }
}

struct Caller {
    interpreter: Interpreter,
    solution: Arc<Solution>,
    address: Address,
}

impl Host for Caller {
    async fn send(&self, request: Request) -> Result<Response, Cause> {
        provider::send(request).await
    }

    async fn sleep(&self, time: Duration) {
        pace::sleep(time).await;
    }

    fn report(&self, stage: Stage) {
        self.interpreter.calls.write().insert(self.solution.spec.id, Call::Running(self.address.clone(), stage));
    }

    fn keep(&self, answers: Vec<(usize, Interpretation)>) {
        self.interpreter.keep(&self.solution, answers);
    }
}
