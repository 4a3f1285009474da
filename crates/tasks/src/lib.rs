//! Answers each request of the protocol. A worker that has opened a file holds one [`Session`].

mod analysed;
mod confirm;
mod context;
mod correlate;
mod correlation_map;
mod describe;
mod diagnose;
mod explore;
mod filters;
mod fit;
mod hierarchy;
mod job;
mod measurement;
mod memo;
mod open;
mod refusal;
mod request;
mod rerun;
mod retain;
mod scatter;
mod score;
mod score_sheet;
mod score_summary;
mod selection;
mod session;
mod summary;
mod unavailable;

pub use context::Host;
pub use job::run_job;
pub use session::Session;
pub use tables::File;
