//! The dialog in which a custom prior is loaded, pasted or typed.

use crate::browser::engine::{self, Message as Request};
use crate::browser::{Canceller, files};
use crate::state::use_workspace;
use crate::widgets::{FileButton, Grid, ItemGrid, Message, Tone};
use leptos::prelude::*;
use leptos::task::spawn_local;
use project::{Item, NamedMatrix, PriorKind, target::typed_cell};
use protocol::{MOST_PRIOR_BYTES, NamedPrior, ReadPrior, counted};
use std::sync::Arc;

#[component]
pub fn MatrixEditor(items: Vec<Item>, open: RwSignal<bool>) -> impl IntoView {
    let workspace = use_workspace();
    let own: Vec<String> = items.iter().map(|item| item.name.clone()).collect();
    let all = workspace.items.get_untracked();
    let names = |keep: fn(&&Item) -> bool| all.iter().filter(keep).map(|item| item.name.clone()).collect();
    let orders = StoredValue::new(vec![own.clone(), names(|item| item.included), names(|item| item.numeric)]);
    // The model's variables come first, so the grid's places are the draft's. Other models' follow unseen.
    let widened = move |matrix: &NamedMatrix| {
        let own = &orders.read_value()[0];
        let others = matrix.variables.iter().filter(|name| !own.contains(name));
        let variables: Vec<String> = own.iter().chain(others).cloned().collect();
        NamedMatrix { matrix: matrix.over(&variables), variables }
    };
    let draft = RwSignal::new(widened(&workspace.prior_choice.get_untracked().custom.unwrap_or_default()));
    let outcome = RwSignal::new(None::<Result<usize, String>>);

    let read = async move |request: ReadPrior| {
        let request = Request::new(None, &ReadPrior { orders: orders.try_get_value()?, ..request });
        let read = engine::send::<NamedPrior>(&request, &Canceller::new(), drop).await;
        outcome.try_update(|outcome| {
            *outcome = Some(read.map_err(|problem| problem.message).map(|NamedPrior { variables, matrix, .. }| {
                let count = variables.len();
                draft.set(widened(&NamedMatrix { variables, matrix }));
                count
            }));
        })
    };
    let pick = move |file: web_sys::File| {
        spawn_local(async move {
            let bytes = files::start(&file, MOST_PRIOR_BYTES + 1).await;
            read(ReadPrior { bytes, ..ReadPrior::default() }).await;
        });
    };
    let pasted = move |event: leptos::ev::Event| {
        let text = Some(event_target_value(&event)).filter(|text| !text.trim().is_empty());
        spawn_local(async move {
            if text.is_some() {
                read(ReadPrior { text, ..ReadPrior::default() }).await;
            }
        });
    };
    let select = |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlTextAreaElement>(&event).select();
    let told = move || {
        outcome.get().map(|outcome| match outcome {
            Ok(count) => view! { <p role="status">"Read a matrix of "{counted(count, "item")}"."</p> }.into_any(),
            Err(reason) => view! { <Message tone=Tone::Failure><p>{reason}</p></Message> }.into_any(),
        })
    };

    let from_groups = untrack(|| workspace.prior_of_kind(PriorKind::Grouped, &items)).ok().map(|prior| {
        let copy = move |_| {
            let variables = orders.read_value()[0].clone();
            let (similarity, size) = (prior.similarity(&variables), variables.len());
            let matrix = (0..size).map(|i| (0..size).map(|j| similarity(i, j)).collect()).collect();
            draft.set(NamedMatrix { variables, matrix });
        };
        view! { <button type="button" on:click=copy>"From the groups"</button> }
    });
    let grid = Grid {
        label: Callback::new(move |column: usize| format!("with {}", orders.read_value()[0][column])),
        placeholder: "",
        read: Callback::new(move |[i, j]: [usize; 2]| {
            draft.read().matrix[i][j].map(|x| x.to_string()).unwrap_or_default()
        }),
        write: Callback::new(move |([i, j], text): ([usize; 2], String)| {
            let set = |cell| draft.update(|draft| (draft.matrix[i][j], draft.matrix[j][i]) = (cell, cell));
            typed_cell(&text).map(set).is_some()
        }),
        rule: "A similarity is a number, or blank.",
    };
    let apply = move |_| {
        let custom = Some(Arc::new(draft.get_untracked()));
        workspace.edit_prior("editing the prior", |prior| prior.custom = custom);
        open.set(false);
    };
    view! {
        <p>"Give each pair of items a number, higher for those that you expect to be alike. A blank pair is left out."</p>
        <div class="prior-source">
            <FileButton label="Choose a file" on_pick=pick />
            <textarea
                rows="1"
                wrap="off"
                spellcheck="false"
                aria-label="Paste a matrix"
                placeholder="or paste a matrix here"
                on:focus=select
                on:input=pasted
            ></textarea>
        </div>
        {told}
        <ItemGrid title="Prior similarities" items columns=own grid>
            {from_groups}
            <button type="button" on:click=move |_| draft.set(widened(&NamedMatrix::default()))>"Clear"</button>
        </ItemGrid>
        <footer>
            <button type="button" on:click=move |_| open.set(false)>"Cancel"</button>
            <button type="button" class="primary" on:click=apply>"Use this matrix"</button>
        </footer>
    }
}
