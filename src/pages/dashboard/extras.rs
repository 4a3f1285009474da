//! The sections that need more of the engine than a plain fit. Each asks only while it is in view.

use super::sections::written;
use crate::browser::observe::{use_in_view, while_awake};
use crate::state::{Run, use_style, use_workspace};
use crate::widgets::{Outcome, Segmented, TableCard};
use leptos::html::Div;
use leptos::prelude::*;
use present::Style;
use present::model::residuals::Part;
use present::model::{Solution, higher_order, reliability, residuals};
use project::Request;
use protocol::{Fit, Rotate};
use std::sync::Arc;

/// The residuals of more variables than this take long enough to draw that they wait to be asked for.
const MOST_UNASKED_RESIDUALS: usize = 300;

#[derive(Clone, Copy)]
struct Extra {
    frame: NodeRef<Div>,
    run: Run,
    /// The model with the extra, once that has come.
    solution: Memo<Arc<Solution>>,
    has_come: Memo<bool>,
}

impl Extra {
    /// `extend` adds to the model's request, or gives `None` where the extra does not apply.
    fn ask(plain: Memo<Arc<Solution>>, extend: impl Fn(Request) -> Option<Request> + Send + Sync + 'static) -> Self {
        let (workspace, frame) = (use_workspace(), NodeRef::new());
        let (in_view, id) = (use_in_view(frame), move || plain.read().spec.id);
        // The request is kept with the solution that it extends, so that its answer never meets other names.
        let awake = Signal::derive(move || in_view.get() && workspace.is_current(id()));
        let asked =
            while_awake(awake, move || workspace.request(id()).and_then(&extend).map(|request| (request, plain.get())));
        let query = workspace.ask_model(move || asked.get().flatten().map(|(request, _)| request));
        let extended = Memo::new(move |last: Option<&Option<Arc<Solution>>>| {
            if !query.is_current() {
                return last.cloned().flatten();
            }
            let (_, plain) = asked.get()??;
            Some(Arc::new(Solution { model: query.get()?, ..Solution::clone(&plain) }))
        });
        let solution = Memo::new(move |_| extended.get().unwrap_or_else(|| plain.get()));
        Self { frame, run: query.run, solution, has_come: Memo::new(move |_| extended.read().is_some()) }
    }

    fn reading(self, read: fn(&Solution, Style) -> String) -> Signal<Option<String>> {
        let reading = written(self.solution, read);
        Signal::derive(move || self.has_come.get().then(|| reading.get()))
    }
}

fn of_fit(request: Request, extend: fn(Fit) -> Fit) -> Option<Request> {
    if let Request::Fit(fit) = request { Some(Request::Fit(extend(fit))) } else { None }
}

/// Stands in for a section's result where the model is one of pasted loadings.
#[component]
fn NeedsData(solution: Memo<Arc<Solution>>) -> impl IntoView {
    view! {
        <Show when=move || solution.read().model.basis.is_none()>
            <p>"This needs the observed correlations, which pasted loadings do not carry."</p>
        </Show>
    }
}

#[component]
fn Awaited(extra: Extra, children: Children) -> impl IntoView {
    view! {
        <div class="awaited" node_ref=extra.frame>
            <Outcome run=extra.run>{children()}</Outcome>
        </div>
    }
}

#[component]
pub fn Reliability(solution: Memo<Arc<Solution>>) -> impl IntoView {
    use reliability::{HELP, ITEMS_HELP, items_reading, items_table, reading, table};
    let extra = Extra::ask(solution, |request| of_fit(request, |fit| Fit { reliability: true, ..fit }));
    view! {
        <Awaited extra>
            <TableCard
                title="Reliability"
                help=HELP
                reading=extra.reading(reading)
                table=written(extra.solution, table)
            >
                <NeedsData solution />
            </TableCard>
            <Show when=move || extra.solution.read().model.reliability.is_some()>
                <TableCard
                    title="Items in their scales"
                    help=ITEMS_HELP
                    reading=written(extra.solution, |solution, _| items_reading(solution))
                    table=written(extra.solution, items_table)
                />
            </Show>
        </Awaited>
    }
}

#[component]
pub fn Residuals(solution: Memo<Arc<Solution>>) -> impl IntoView {
    let (style, part, is_asked) = (use_style(), RwSignal::new(Part::Largest), RwSignal::new(false));
    let waits = move || !is_asked.get() && solution.read().items.len() > MOST_UNASKED_RESIDUALS;
    let extra =
        Extra::ask(solution, move |request| of_fit(request, |fit| Fit { residuals: true, ..fit }).filter(|_| !waits()));
    let table = Signal::derive(move || residuals::table(&extra.solution.read(), part.get(), style.get()));
    let parts = [(Part::Largest, "Largest"), (Part::Residuals, "All residuals"), (Part::Reproduced, "Reproduced")];
    view! {
        <Awaited extra>
            <TableCard title="Residuals" help=residuals::HELP reading=extra.reading(residuals::reading) table>
                <NeedsData solution />
                <div class="toolbar">
                    <Show when=waits>
                        <button type="button" on:click=move |_| is_asked.set(true)>"Show the residuals"</button>
                    </Show>
                    <Show when=move || extra.has_come.get()>
                        <Segmented
                            label="Correlations"
                            options=parts.to_vec()
                            value=move || part.get()
                            on_change=move |to| part.set(to)
                        />
                    </Show>
                </div>
            </TableCard>
        </Awaited>
    }
}

#[component]
pub fn GeneralFactor(solution: Memo<Arc<Solution>>) -> impl IntoView {
    use higher_order::{HELP, reading, table};
    let extra = Extra::ask(solution, |request| match request {
        Request::Fit(fit) => Some(Request::Fit(Fit { higher_order: true, ..fit })),
        Request::Rotate(rotate) => Some(Request::Rotate(Rotate { higher_order: true, ..rotate })),
    });
    let (table, threshold) = (written(extra.solution, table), use_workspace().threshold);
    view! {
        <Awaited extra>
            <TableCard title="General factor" help=HELP reading=extra.reading(reading) table threshold=Signal::derive(move || threshold.get()) />
        </Awaited>
    }
}
