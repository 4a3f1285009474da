//! Reads a request's options and writes its result, as JSON.

use crate::refusal::{bad_request, bug};
use protocol::{Problem, Task};
use serde_json::{Map, Value};

pub(crate) fn parse<T: Task>(options: &str) -> Result<T, Problem> {
    serde_json::from_str(options).map_err(|error| {
        let cause = culprit::<T>(options).unwrap_or_else(|| error.to_string());
        bad_request(format!("The {} request is not valid: {cause}.", T::NAME))
    })
}

/// Serde does not say which option a bad value belongs to, so each is tried alone.
fn culprit<T: Task>(options: &str) -> Option<String> {
    serde_json::from_str::<Map<String, Value>>(options).ok()?.into_iter().find_map(|(name, value)| {
        let error = serde_json::from_value::<T>(Value::from_iter([(name.clone(), value)])).err()?;
        Some(format!("option `{name}`: {error}"))
    })
}

pub(crate) async fn answer<T: Task>(
    options: &str,
    task: impl AsyncFnOnce(T) -> Result<T::Output, Problem>,
) -> Result<String, Problem> {
    serde_json::to_string(&task(parse(options)?).await?).map_err(bug)
}
