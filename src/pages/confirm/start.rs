//! What the page shows until there is a confirmatory model.

use crate::parts::Starters;
use crate::state::{use_style, use_workspace};
use crate::widgets::{Empty, Outcome};
use leptos::prelude::*;
use present::confirm::start;
use project::ModelId;

/// Waits for the exploratory model's solution, and then makes the confirmatory model.
#[component]
pub fn Awaited(id: ModelId) -> impl IntoView {
    let (workspace, style) = (use_workspace(), use_style());
    Effect::new(move |_| {
        workspace.to_confirm.get_untracked()?;
        if workspace.spec(id).is_some() {
            let (threshold, items) = (workspace.threshold.get(), workspace.items.get());
            let solution = workspace.current_solution(id)?;
            let spec = start::from_solution(&solution, threshold, &workspace.project.read(), &items, style.get());
            workspace.add_cfa(spec);
        }
        workspace.to_confirm.set(None);
        Some(())
    });
    view! {
        <div class="toolbar">
            <p>"The exploratory model is fitted first."</p>
            <button type="button" on:click=move |_| workspace.to_confirm.set(None)>"Go back"</button>
        </div>
        <Outcome run=workspace.fit(id).run>""</Outcome>
    }
}

#[component]
pub fn NoModel() -> impl IntoView {
    view! {
        <Empty title="Test a structure">
            <p>
                "A confirmatory factor analysis (CFA) says in advance which items measure which factor, "
                "and asks whether the data agree. Start one from:"
            </p>
            <div class="starters"><Starters in_menu=false /></div>
        </Empty>
    }
}
