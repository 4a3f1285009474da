//! A model's results: its fit, its names, its match to the first model, and its bootstrap.

use super::Workspace;
use crate::state::Query;
use crate::state::lasting::Lasting;
use leptos::prelude::*;
use present::model::Solution;
use project::{ModelId, Recipe, Request, Resampled};
use protocol::{Fit, Model};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) struct Fitted {
    pub fit: Query<Model>,
    pub solution: Lasting<Memo<Option<Arc<Solution>>>>,
    /// Whether `solution` is that of the model's present options.
    pub is_current: Signal<bool>,
    pub resampling: Resampling,
}

/// A bootstrap that has been asked for. It goes on while other things are looked at.
#[derive(Clone, Copy)]
pub struct Resampling {
    asked: RwSignal<Option<(Recipe, usize)>>,
    recipe: Memo<Option<Recipe>>,
    pub query: Query<Model>,
}

impl Fitted {
    pub fn start(workspace: Workspace, id: ModelId) -> Self {
        let fit = workspace.ask_model(move || workspace.request(id));
        // A second model is arranged like the first, so finding its own names takes a request of its own.
        let own_request = Memo::new(move |_| {
            let is_arranged = workspace.spec(id).is_some_and(|spec| !spec.arrangement.0.is_empty());
            (is_arranged && workspace.matched_to(id).is_some()).then(|| workspace.own_request(id))?
        });
        let own = workspace.ask_model(move || own_request.get());
        let is_current = Signal::derive(move || fit.is_current() && own.is_current());
        let resampling = Resampling::start(workspace, id, fit);
        let join = move || {
            let (spec, mut model) = (workspace.spec(id)?, fit.get()?);
            let is_valid = |resampled: &&Arc<Resampled>| resampling.recipe.read().as_ref() == Some(&resampled.recipe);
            if let Some(resampled) = spec.resampled.as_ref().filter(is_valid) {
                model = Arc::new(resampled.joined(&model));
            }
            let items = workspace.items.get();
            Some(Arc::new(match workspace.matched_to(id) {
                Some(first) => Solution::new(spec, own.get().unwrap_or(model.clone()), &items).matched(model, &first),
                None => Solution::new(spec, model, &items),
            }))
        };
        // Until a refit is done the last solution stays whole, since its result means nothing under other names.
        let solution = Memo::new(move |last: Option<&Option<_>>| match is_current.get() {
            true => join(),
            false => last.cloned().flatten(),
        });
        Self { fit, solution: Lasting(solution), is_current, resampling }
    }
}

impl Resampling {
    fn start(workspace: Workspace, id: ModelId, fit: Query<Model>) -> Self {
        let recipe = Memo::new(move |_| {
            let Request::Fit(mut request) = workspace.own_request(id)? else { return None };
            request.factors = request.factors.or_else(|| Some(fit.get().filter(|_| fit.is_current())?.factors));
            (request.drop_spare, request.rotation.arrange_like) = (false, None);
            Some(Recipe { reading: workspace.project.with(|project| project.reading.clone()), fit: request })
        });
        let asked = RwSignal::new(None::<(Recipe, usize)>);
        let query =
            workspace.ask(move || asked.get().map(|(recipe, count)| Fit { bootstrap: Some(count), ..recipe.fit }));
        Effect::new(move |_| {
            let (wanted, _) = asked.get()?;
            if recipe.read().as_ref() == Some(&wanted) {
                let model = query.get().filter(|_| query.is_current())?;
                let (standard_errors, bootstrap) = model.standard_errors.clone().zip(model.bootstrap.clone())?;
                let resampled = Arc::new(Resampled { recipe: wanted, standard_errors, bootstrap });
                workspace.edit_model(id, "the bootstrap", |spec| spec.resampled = Some(resampled));
            }
            asked.set(None);
            Some(())
        });
        Self { asked, recipe, query }
    }

    pub fn ask(self, resamples: usize) {
        self.asked.set(self.recipe.get_untracked().map(|recipe| (recipe, resamples)));
        // After a failure the request is the same, which alone would not ask again.
        self.query.run.retry();
    }

    pub fn cancel(self) {
        self.asked.set(None);
    }
}
