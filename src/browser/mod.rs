//! One small module for each thing that the browser offers. A component touches only its own elements.

pub mod address;
mod cancel;
pub mod echarts;
pub mod engine;
pub mod files;
pub mod frame;
pub mod observe;
pub mod offline;
pub mod pace;
pub mod page;
pub mod provider;
pub mod published;
pub mod storage;
pub mod stored;

pub use cancel::Canceller;
