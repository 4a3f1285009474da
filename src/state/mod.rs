//! What the user chose, as signals, and what the engine made of it.

mod accounts;
mod allowed;
mod encoder;
mod focus;
mod interpreter;
mod job;
mod lasting;
mod library;
mod links;
mod notices;
mod preferences;
mod query;
mod reader;
mod router;
pub mod samples;
mod saving;
mod status;
mod workspace;

pub use accounts::{Accounts, use_accounts};
pub use allowed::{Allowed, may_change};
pub use encoder::{Encoder, Kept, LanguageModel, ModelFile, use_encoder, use_similarities};
pub use focus::{Focus, use_focus};
pub use interpreter::{Call, Interpreter, use_interpreter};
pub use job::Job;
pub use library::{Library, OpenProject, use_library};
pub use links::{Links, Opening, use_links};
pub use notices::{Notice, Notices, use_notices};
pub use preferences::{Preferences, use_preferences, use_style};
pub use query::{Query, Run};
pub use reader::{Reader, use_reader};
pub use router::{Page, Router, use_router};
pub use status::Status;
pub use workspace::{CfaEditor, Workspace, use_workspace};
