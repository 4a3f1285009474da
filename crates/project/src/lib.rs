//! What a user keeps: the recipe for a data file, its items and its models. All of it is plain, stored data.
//!
//! A stored record must open in every later release: give new fields defaults, and never rename one without
//! raising [`FORMAT`] and migrating in [`Project::from_json`].

mod arrangement;
pub mod confirm;
mod file;
mod history;
mod interpretation;
mod item;
mod model;
pub mod prior;
mod project;
pub mod reading;
mod reconcile;
mod report;
mod resampled;
mod scoring;
mod settings;
mod suited;
pub mod tags;
pub mod target;
mod view;
mod without_rows;

pub use arrangement::{Arrangement, FEWEST_SHARED, KeptFactor};
pub use file::{FILE_EXTENSION, Record};
pub use history::History;
pub use interpretation::{Author, Evidence, Interpretation};
pub use item::{Direction, Item, ItemNotes};
pub use model::{ModelId, ModelSpec, Request};
pub use prior::{NamedMatrix, PriorChoice, PriorKind, PriorLack};
pub use project::{FORMAT, Project, TRIAL, Unreadable};
pub use report::{ReportChoices, ReportPart};
pub use resampled::{Recipe, Resampled};
pub use scoring::{Beside, ScoreKind, ScoreScale, Scoring};
pub use settings::{ChartStyle, Palette, Settings, Theme};
pub use suited::recommendation;
pub use view::{Coefficients, ConfirmTab, DataTab, MatrixView, Shading, Sort, Tab, View};
