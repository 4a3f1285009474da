//! The sidebar: the data in brief, the models, and the selected model's options.

mod confirmatory;
mod model_list;
mod model_row;
mod options;
mod rotation;
mod rows;
mod second_order;
mod target;
mod trial;
mod variables;

pub use options::ModelControls;

use crate::state::{Page, Workspace, use_router, use_workspace};
use crate::widgets::When;
use leptos::prelude::*;
use model_list::ModelList;
use options::Options;
use project::{ModelSpec, TRIAL};
use protocol::CountRows;
use trial::Trial;

#[component]
pub fn Sidebar() -> impl IntoView {
    let workspace = use_workspace();
    let counts = workspace.ask(move || {
        let filters = workspace.project.with(|project| project.filters.clone());
        (!filters.is_empty()).then_some(CountRows { filters })
    });
    let router = use_router();
    let is_trial =
        move || router.page() == Page::Diagnostics && workspace.opened().is_some() && workspace.diagnosed() == TRIAL;
    let edited = move || if is_trial() { Some(TRIAL) } else { workspace.selected() };
    let about_data = move || {
        let (opened, items) = (workspace.opened()?, workspace.items.get());
        let remaining = counts.get().map(|counts| counts.remaining);
        Some(view! {
            <div class="about-data">
                <strong>{present::data::size(&opened, &items, remaining)}</strong>
                <p class="hint">{present::data::left_out(&opened, &items)}</p>
            </div>
        })
    };
    view! {
        <aside class="sidebar" aria-label="Models">
            {about_data}
            <Show when=move || router.page() != Page::Confirm fallback=confirmatory::Confirmatory>
                <Show when=is_trial fallback=ModelList>
                    <Trial />
                </Show>
                <When some=move || workspace.spec(edited()?) let:spec>
                    <Options editor=Editor { workspace, spec } />
                </When>
            </Show>
        </aside>
    }
}

/// Reads and changes the selected model, or the trial.
#[derive(Clone, Copy)]
struct Editor {
    workspace: Workspace,
    spec: Memo<ModelSpec>,
}

impl Editor {
    /// A function that reads one thing from the model.
    fn get<T>(self, read: fn(&ModelSpec) -> T) -> impl Fn() -> T + Copy + Send + Sync + use<T> {
        move || self.spec.with(read)
    }

    /// A function that writes one thing to the model, as a step that can be undone.
    fn set<T>(self, action: &'static str, write: fn(&mut ModelSpec, T)) -> impl Fn(T) + Copy + Send + Sync + use<T> {
        move |value| self.edit(action, |spec| write(spec, value))
    }

    /// Whether the model is fitted to answers, and not to a matrix or from pasted loadings.
    fn has_rows(self) -> bool {
        self.spec.read().loadings.is_none() && self.workspace.has_rows()
    }

    fn edit(self, action: &str, change: impl FnOnce(&mut ModelSpec)) {
        self.workspace.edit_model(self.spec.with_untracked(|spec| spec.id), action, change);
    }
}
