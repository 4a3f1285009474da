//! The selected model against another saved one.

use crate::state::{CfaEditor, may_change, use_style};
use crate::widgets::{Card, DataTable, ExportMenu, Outcome, Select, Warnings, or_none};
use leptos::prelude::*;
use link::Control;
use present::confirm::{comparison, title};
use project::confirm::CfaSpec;

const TITLE: &str = "Comparison of models";

#[component]
pub fn Compare(editor: CfaEditor) -> impl IntoView {
    let (CfaEditor { workspace, spec }, style) = (editor, use_style());
    let rival = Memo::new(move |_| workspace.cfa(workspace.rival()?));
    let nested = workspace.ask(move || spec.read().against(rival.read().as_ref()?, &workspace.project.read()));
    let options = Memo::new(move |_| {
        let (project, own) = (workspace.project.read(), spec.read().id);
        let others = project.confirmatory.iter().filter(|other| other.id != own);
        or_none(
            "Nothing",
            others.map(|other| (other.id, format!("{} · {}", title::name(other), title::methods(other)))),
        )
    });
    let reading = move || match *rival.read() {
        Some(_) => nested.get().map(|result| comparison::reading(&result, style.get())),
        None => Some("Choose another model of the same items, or make a copy of this one to change.".to_owned()),
    };
    let table = Signal::derive(move || {
        let Some((result, rival)) = nested.get().zip(rival.get()) else { return Default::default() };
        comparison::table(&result, [&spec.with(title::name), &title::name(&rival)], style.get())
    });
    let is_fixed = !may_change(Control::Model);
    let copy = move |_| {
        let original = spec.get_untracked();
        workspace.add_cfa(CfaSpec { name: None, notes: Vec::new(), ..original.clone() });
        workspace.set_rival(Some(original.id));
    };
    let (value, on_change) = (move || workspace.rival(), move |id| workspace.set_rival(id));
    let warnings = Signal::derive(move || nested.get().map(|result| result.warnings.clone()).unwrap_or_default());
    let exports = move || view! { <ExportMenu title=TITLE.to_owned().into() table /> };
    view! {
        <Card title=TITLE help=comparison::HELP reading=Signal::derive(reading) actions=exports>
            <div class="toolbar">
                <Select label="Compare with" options value on_change />
                <button type="button" hidden=is_fixed on:click=copy>"Make a copy to change"</button>
                <span class="hint">"Both are fitted with the estimator and the rows of the selected model."</span>
            </div>
            <Outcome run=nested.run>
                <Warnings warnings />
                <DataTable title=TITLE table on_action=None threshold=None />
            </Outcome>
        </Card>
    }
}
