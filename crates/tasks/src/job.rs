//! Jobs: pieces of work that carry all their input, so that any worker can run them.

use crate::refusal::bug;
use protocol::Problem;
use serde::{Serialize, de::DeserializeOwned};
use std::any::type_name;

/// Jobs travel as postcard, which cannot carry `#[serde(flatten)]` or `#[serde(tag)]`.
pub(crate) trait Job: Serialize + DeserializeOwned {
    type Output: Serialize + DeserializeOwned;
    fn run(self) -> Self::Output;
}

macro_rules! jobs {
    ($($job:ty,)*) => {
        /// Runs a job that [`crate::Host::offload`] was given, and returns its output.
        pub fn run_job(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
            let (name, input): (&str, _) = postcard::take_from_bytes(bytes).map_err(bug)?;
            $(if name == type_name::<$job>() {
                return postcard::to_stdvec(&decode::<$job>(input)?.run()).map_err(bug);
            })*
            Err(bug(format!("the job {name} is not listed")))
        }
    };
}

jobs! {
    crate::confirm::FitOne,
    crate::confirm::FitPair,
    crate::confirm::FitSteps,
    crate::analysed::Examine,
    crate::analysed::Fiml,
    crate::analysed::Pairs,
    crate::analysed::RuleOut,
    crate::analysed::SolveTally,
    crate::analysed::SumSlab,
    crate::analysed::TallySlab,
    crate::diagnose::TestNormality,
    crate::fit::Baseline,
    crate::fit::Reweigh,
    crate::fit::Extract,
    crate::fit::FindV,
    crate::fit::FinishRotation,
    crate::fit::Interpret,
    crate::fit::Measure,
    crate::fit::Resample,
    crate::fit::TryStarts,
    crate::describe::DescribeColumns,
    crate::filters::FindOutliers,
    crate::filters::FindStraightLiners,
    crate::hierarchy::LinkLevels,
    crate::measurement::JudgeScales,
    crate::measurement::Weigh,
    crate::rerun::Pack,
    crate::retain::Compare,
    crate::retain::Map,
    crate::retain::Populate,
    crate::retain::Reduce,
    crate::retain::Replicates,
    crate::scatter::PlotPairs,
    crate::score::ScoreRows,
}

pub(crate) fn encode<J: Job>(job: &J) -> Result<Vec<u8>, Problem> {
    postcard::to_stdvec(&(type_name::<J>(), job)).map_err(bug)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    postcard::from_bytes(bytes).map_err(bug)
}
