//! The sections other than the loadings, a group at a time. Those of other groups do not exist meanwhile.

use super::contents::{SECTIONS, Section, Shown, TABS};
use super::{Pair, SideBySide};
use crate::browser::page;
use crate::state::use_workspace;
use crate::widgets::TabGroup;
use leptos::prelude::*;
use link::Place;
use project::Tab;

#[component]
pub fn Tabs(pair: Pair) -> impl IntoView {
    let workspace = use_workspace();
    let current = Memo::new(move |_| workspace.view.with(|view| view.tab));
    let open = move |tab: Tab| {
        workspace.view.update(|view| view.tab = tab);
        reveal_sections();
    };
    let sections = move || {
        let current = current.get();
        untrack(|| {
            let here = SECTIONS.iter().filter(|(panel, _)| panel.place() == Place::Dashboard(Some(current)));
            here.map(|&(_, each)| section(each, pair)).collect_view()
        })
    };
    view! { <TabGroup label="Sections" tabs=TABS current on_open=open>{sections}</TabGroup> }
}

pub fn section(Section { shown, view }: Section, pair: Pair) -> AnyView {
    match shown {
        Shown::Each => view! { <SideBySide pair view /> }.into_any(),
        Shown::Once => view! { <div class="stack once first">{view(pair.first)}</div> }.into_any(),
    }
}

/// The tabs stay on screen while their sections are far above or below, so opening one goes to its start.
fn reveal_sections() -> Option<()> {
    let panel = page::find(".board [role=tabpanel]")?;
    (!(0.1..0.7).contains(&page::depth(&panel)?)).then(|| panel.scroll_into_view())
}
