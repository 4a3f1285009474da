//! Runs requests as a worker would, and compares results with reference values.

use futures::executor::block_on;
use futures::future::LocalBoxFuture;
use protocol::Problem;
use serde_json::{Value, json};
use std::cell::RefCell;
use tasks::{Host, Session, run_job};

/// Runs offloaded jobs on the spot, through the same encoding as a real pool.
pub struct Pool {
    workers: usize,
    scores: RefCell<Vec<Value>>,
}

impl Pool {
    pub fn of(workers: usize) -> Self {
        Self { workers, scores: RefCell::default() }
    }
}

impl Host for Pool {
    fn workers(&self) -> usize {
        self.workers
    }

    fn offload(&self, job: Vec<u8>) -> LocalBoxFuture<'_, Result<Vec<u8>, Problem>> {
        Box::pin(async move { run_job(&job) })
    }

    fn progress(&self, _: &str, _: f64) {}

    fn scores(&self, rows: &str) {
        self.scores.borrow_mut().extend(serde_json::from_str::<Vec<Value>>(rows).unwrap());
    }
}

/// A file of the repository, by its path from the root.
pub fn file(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap_or_else(|_| panic!("no {path}"))
}

/// What the R script `tests/reference/NAME.R` wrote.
pub fn reference(name: &str) -> Value {
    serde_json::from_slice(&file(&format!("tests/reference/{name}.json"))).unwrap()
}

#[derive(Default)]
pub struct Data(Session);

impl Data {
    pub fn open(bytes: impl Into<Vec<u8>>, options: Value) -> Self {
        Self(Session::open("data", &options.to_string(), &bytes.into(), &Pool::of(2)).unwrap().0)
    }

    pub fn bfi() -> Self {
        Self::open(file("public/samples/bfi.csv"), json!({}))
    }

    pub fn holzinger() -> Self {
        Self::open(file("public/samples/holzinger.csv"), json!({}))
    }

    pub fn ask(&self, pool: &Pool, task: &str, options: Value) -> Result<Value, Problem> {
        let mut result: Value =
            serde_json::from_str(&block_on(self.0.answer(task, &options.to_string(), pool))?).unwrap();
        if let Some(scores) = result.get_mut("scores").and_then(Value::as_array_mut) {
            scores.extend(pool.scores.take());
        }
        Ok(result)
    }

    #[track_caller]
    pub fn run(&self, task: &str, options: Value) -> Value {
        self.ask(&Pool::of(2), task, options).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, task: &str, options: Value) -> Problem {
        self.ask(&Pool::of(2), task, options).expect_err("the request was answered")
    }
}

/// Asserts that everything in `expected` is in `actual`, with numbers within `tolerance`.
#[track_caller]
pub fn assert_near(actual: &Value, expected: &Value, tolerance: f64) {
    if let Some(difference) = first_difference(actual, expected, tolerance) {
        panic!("result{difference}");
    }
}

fn first_difference(actual: &Value, expected: &Value, tolerance: f64) -> Option<String> {
    let within = |step: &dyn std::fmt::Display, actual, expected| {
        first_difference(actual, expected, tolerance).map(|difference| format!(".{step}{difference}"))
    };
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().find_map(|(name, field)| within(name, &actual[name], field))
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).enumerate().find_map(|(index, (ours, theirs))| within(&index, ours, theirs))
        }
        (Value::Number(ours), Value::Number(theirs)) if (ours.as_f64()? - theirs.as_f64()?).abs() <= tolerance => None,
        _ => (actual != expected).then(|| format!(" is {actual}, expected {expected} ± {tolerance}")),
    }
}
