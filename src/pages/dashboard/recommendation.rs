//! While a model follows the recommended number of factors, says where that number is in doubt, or is none.

use crate::state::{Page, Status, use_workspace};
use crate::widgets::{Empty, Message, Tone};
use leptos::prelude::*;
use present::diagnostics::scree;
use present::model::{spare_factor, title};
use project::{ModelId, ModelSpec, Request};
use protocol::{Extraction, ProblemCode, counted};

/// Its children show the model, unless there is none to recommend.
#[component]
pub fn Recommendation(id: Memo<ModelId>, children: ChildrenFn) -> impl IntoView {
    let workspace = use_workspace();
    let retention = workspace.ask(move || match workspace.request(id.get())? {
        Request::Fit(fit) if fit.factors.is_none() => Some(project::recommendation(fit.sample)),
        _ => None,
    });
    let spare = Memo::new(move |_| spare_factor::sign(&*workspace.solution(id.get())?));
    let caution = move || spare.get().map(|sign| format!(" But {sign}, which often means too many."));
    let doubt = move || {
        let suggestions = &retention.get()?.suggestions;
        let fitted = workspace.factors(id.get()).filter(|_| suggestions.recommended > Some(0))?;
        let noun = title::noun(&workspace.spec(id.get())?);
        let offer = move |factors: usize| {
            let add = move |_| workspace.add_variant(id.get_untracked(), |spec| spec.factors = Some(factors));
            view! { <button type="button" on:click=add>"Also fit "{counted(factors, noun)}</button> }
        };
        let (reading, mut others) = (scree::reading(suggestions), scree::alternatives(suggestions, fitted));
        if spare.read().is_some() && others.first().is_some_and(|&other| other > fitted) {
            others.insert(0, fitted - 1);
        }
        (!others.is_empty()).then(|| {
            view! {
                <Message tone=Tone::Note>
                    <p>{reading}{caution}</p>
                    {others.into_iter().map(offer).collect_view()}
                </Message>
            }
        })
    };
    // Too few variables for any factor is another matter, which the fit's refusal explains.
    let has_room =
        move |spec: ModelSpec| Extraction::Minres.most_factors(spec.variables(&workspace.items.get()).len()) > 0;
    let finds_none = move || {
        retention.get().is_some_and(|retention| retention.suggestions.recommended == Some(0))
            && workspace.spec(id.get()).is_some_and(has_room)
    };
    let lacks_size = move || match workspace.fit(id.get()).run.status() {
        Status::Failed(problem) => problem.code == ProblemCode::NeedsSampleSize,
        _ => false,
    };
    let kaiser = Memo::new(move |_| retention.get().and_then(|retention| retention.suggestions.kaiser));
    let instead = move || view! { <Show when=lacks_size fallback=move || view! { <NoFactor id /> }><NoSampleSize id kaiser /></Show> };
    view! {
        {doubt}
        <Show when=move || !finds_none() && !lacks_size() fallback=instead>
            {children()}
        </Show>
    }
}

#[component]
fn NoSampleSize(id: Memo<ModelId>, kaiser: Memo<Option<usize>>) -> impl IntoView {
    let workspace = use_workspace();
    let factors = move || {
        let variables = workspace.spec(id.get()).map_or(0, |spec| spec.variables(&workspace.items.get()).len());
        kaiser.get().unwrap_or(1).min(Extraction::Minres.most_factors(variables)).max(1)
    };
    let fit = move |_| {
        let factors = untrack(factors);
        workspace.edit_model(id.get_untracked(), "changing the factors", |spec| spec.factors = Some(factors));
    };
    view! {
        <Empty title="One step before the first model">
            <p>"Enter the sample size above. If you do not know it, start with a factor for each eigenvalue above 1."</p>
            <button type="button" class="primary" on:click=fit>"Fit "{move || counted(factors(), "factor")}</button>
        </Empty>
    }
}

#[component]
fn NoFactor(id: Memo<ModelId>) -> impl IntoView {
    let workspace = use_workspace();
    let fit_one =
        move |_| workspace.edit_model(id.get_untracked(), "fitting one factor", |spec| spec.factors = Some(1));
    view! {
        <Empty title="No factor stands out">
            <p>
                "These items correlate about as much as random answers would. They may have little in common, or \
                there may be too few rows to show it. A factor fitted to them is unlikely to replicate."
            </p>
            <button type="button" class="primary" on:click=fit_one>"Fit one factor anyway"</button>
            <a href=Page::Diagnostics.address()>"See the evidence"</a>
        </Empty>
    }
}
