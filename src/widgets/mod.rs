//! The parts that pages are made of.

mod card;
mod chart;
mod controls;
mod dialog;
mod encoder;
mod explanation;
mod grid;
mod icon;
mod menu;
mod message;
mod outcome;
mod paced;
mod pointer;
mod progress;
mod table;
mod tabs;
mod when;

pub use card::Card;
pub use chart::{ChartCard, Wiring};
pub use controls::{
    Checkbox, FileButton, MethodSelect, NumberField, Segmented, Select, Stepper, TextField, TextInput, or_none, worded,
};
pub use dialog::Dialog;
pub use encoder::EncoderPanel;
pub use grid::{Grid, ItemGrid};
pub use icon::{Icon, IconButton, Shape};
pub use menu::{Menu, MenuItem};
pub use message::{Empty, FailureMessage, Message, Tone, Warnings};
pub use outcome::Outcome;
pub use paced::Paced;
pub use progress::{JobProgress, ProgressBar};
pub use table::{DataTable, ExportMenu, TableCard, find_row};
pub use tabs::TabGroup;
pub use when::When;

use std::sync::atomic::{AtomicUsize, Ordering};

/// A new id, for tying one element to another.
fn element_id() -> String {
    static LAST: AtomicUsize = AtomicUsize::new(0);
    format!("element-{}", LAST.fetch_add(1, Ordering::Relaxed))
}
