//! Controls that act on projects, and that more than one of the shell, the sidebar and the pages show.

mod model_outcome;
mod paste_loadings;
mod prior;
mod project_list;
mod starters;

pub use model_outcome::ModelOutcome;
pub use paste_loadings::PasteLoadings;
pub use prior::PriorChooser;
pub use project_list::ProjectList;
pub use starters::{Starters, use_confirm};
