//! The project's models: which is selected, their results, and the changes that the user can make to them.

use super::Workspace;
use super::fitted::{Fitted, Resampling};
use crate::state::Query;
use crate::state::lasting::Lasting;
use crate::state::query::Question;
use leptos::prelude::*;
use present::model::{Solution, title};
use project::{Arrangement, FEWEST_SHARED, ModelId, ModelSpec, Project, Request, TRIAL, View};
use protocol::{Fit, Model, Opened, Rotate, Rotation, RotationOptions};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) struct Models {
    selected: Lasting<Memo<Option<ModelId>>>,
    compared: Lasting<Memo<Option<ModelId>>>,
    /// A model is fitted once something shows it, and from then on follows every change.
    fits: StoredValue<BTreeMap<ModelId, Fitted>>,
    /// The fits belong to the project and not to the view that first asked.
    owner: StoredValue<Owner>,
}

impl Models {
    pub fn start(project: RwSignal<Project>, view: RwSignal<View>) -> Self {
        let selected = Memo::new(move |_| view.read().model(&project.read()).map(|model| model.id));
        let compared = Memo::new(move |_| {
            let wanted = view.with(|view| view.compared).filter(|&id| Some(id) != selected.get());
            wanted.filter(|&id| project.with(|project| project.model(id).is_some()))
        });
        Self {
            selected: Lasting(selected),
            compared: Lasting(compared),
            fits: StoredValue::default(),
            owner: StoredValue::new(Owner::new()),
        }
    }
}

impl Workspace {
    /// `None` only when there is no model.
    pub fn selected(self) -> Option<ModelId> {
        self.models.selected.get()
    }

    /// Selecting the second model swaps the two.
    pub fn select(self, id: ModelId) {
        let (selected, compared) = untrack(|| (self.selected(), self.compared()));
        let compared = if compared == Some(id) { selected } else { compared };
        self.view.update(|view| (view.selected, view.compared) = (Some(id), compared));
    }

    pub fn compare(self, id: Option<ModelId>) {
        let selected = untrack(|| self.selected());
        self.view.update(|view| (view.selected, view.compared) = (selected, id));
    }

    /// The model that is shown beside the selected one.
    pub fn compared(self) -> Option<ModelId> {
        // It derives from `selected`, which an effect must therefore read first.
        self.selected().and(self.models.compared.get())
    }

    pub fn spec(self, id: ModelId) -> Option<ModelSpec> {
        self.project.with(|project| project.model(id).cloned())
    }

    /// The first model, if this is the second and they have enough items in common to be matched.
    pub fn matched_to(self, id: ModelId) -> Option<Arc<Solution>> {
        let first = self.solution(self.selected().filter(|_| self.compared() == Some(id))?)?;
        let variables = self.spec(id)?.variables(&self.items.get());
        let shared = variables.iter().filter(|name| first.model.variables.contains(name)).take(FEWEST_SHARED).count();
        (shared == FEWEST_SHARED).then_some(first)
    }

    /// The request that gives the model as it is shown: the second model is arranged like the first.
    pub fn request(self, id: ModelId) -> Option<Request> {
        let mut request = self.own_request(id)?;
        if let Some(first) = self.matched_to(id) {
            request.rotation_mut().arrange_like = Some(first.loadings());
        }
        Some(request)
    }

    pub(super) fn own_request(self, id: ModelId) -> Option<Request> {
        let items = self.items.get();
        let mut request = self.project.with(|project| Some(project.model(id)?.request(project, &items)))?;
        let options = request.rotation_mut();
        if options.rotation == Rotation::Priorimax {
            options.prior = self.prior(&self.items_of(id)).ok();
        }
        Some(request)
    }

    /// Like [`Workspace::ask`], for either request that gives a model.
    pub fn ask_model(self, request: impl Fn() -> Option<Request> + Send + Sync + 'static) -> Query<Model> {
        let waits = move |options: &RotationOptions| {
            options.rotation == Rotation::Priorimax && options.prior.is_none() && self.semantic.is_on_its_way()
        };
        Query::new(move || match request() {
            Some(Request::Fit(Fit { rotation, .. }) | Request::Rotate(Rotate { rotation, .. })) if waits(&rotation) => {
                Question::Soon
            }
            Some(Request::Fit(fit)) => self.question(&fit),
            Some(Request::Rotate(rotate)) => self.question(&rotate),
            None => Question::Nothing,
        })
    }

    fn fitted(self, id: ModelId) -> Fitted {
        if let Some(known) = self.models.fits.with_value(|fits| fits.get(&id).copied()) {
            return known;
        }
        let fitted = self.models.owner.get_value().with(|| untrack(|| Fitted::start(self, id)));
        self.models.fits.write_value().insert(id, fitted);
        fitted
    }

    pub fn fit(self, id: ModelId) -> Query<Model> {
        self.fitted(id).fit
    }

    /// While a refit is under way, this is the solution from before it.
    pub fn solution(self, id: ModelId) -> Option<Arc<Solution>> {
        self.fitted(id).solution.get()
    }

    /// `None` while a refit is under way.
    pub fn current_solution(self, id: ModelId) -> Option<Arc<Solution>> {
        self.is_current(id).then(|| self.solution(id))?
    }

    /// Whether [`Workspace::solution`] is the answer to [`Workspace::request`].
    pub fn is_current(self, id: ModelId) -> bool {
        self.fitted(id).is_current.get()
    }

    pub fn resampling(self, id: ModelId) -> Resampling {
        self.fitted(id).resampling
    }

    /// The number of factors that the model has, or was recommended.
    pub fn factors(self, id: ModelId) -> Option<usize> {
        self.spec(id)?.fixed_factors().or_else(|| self.fit(id).get().map(|model| model.factors))
    }

    pub fn model_name(self, id: ModelId) -> String {
        self.spec(id).map(|spec| title::name(&spec, self.factors(id))).unwrap_or_default()
    }

    /// The first change to a model fixes its number of factors, so that other options do not move it.
    pub fn edit_model(self, id: ModelId, action: &str, change: impl FnOnce(&mut ModelSpec)) {
        let factors = untrack(|| self.factors(id));
        self.edit(action, |project| {
            if let Some(model) = project.model_mut(id) {
                model.factors = factors;
                change(model);
            }
        });
    }

    pub fn drop_variable(self, id: ModelId, name: &str) {
        if let Some(item) = self.items.get_untracked().iter().find(|item| item.name == name) {
            self.edit_model(id, &format!("dropping {name}"), |spec| spec.set_used(item, false));
        }
    }

    /// What a model of the project's items starts as.
    pub fn new_spec(self) -> ModelSpec {
        let suited = |opened: Arc<Opened>| ModelSpec::default().suited_to(&opened, &self.items.get());
        untrack(|| self.opened().map(suited)).unwrap_or_default()
    }

    /// Adds a model and selects it.
    pub fn add_model(self, spec: ModelSpec) {
        self.edit("adding a model", |project| self.select(project.add_model(spec)));
    }

    /// Adds `second` and shows it beside `first`, which is added too, or else beside the selected model.
    pub fn add_comparison(self, first: Option<ModelSpec>, second: ModelSpec) {
        let mut shown = (untrack(|| self.selected()), None);
        self.edit("adding a comparison", |project| {
            shown = (first.map(|first| project.add_model(first)).or(shown.0), Some(project.add_model(second)));
        });
        self.view.update(|view| (view.selected, view.compared) = shown);
    }

    /// Adds an unnamed copy of a model, changed by `change`, and selects it.
    pub fn add_variant(self, id: ModelId, change: impl FnOnce(&mut ModelSpec)) {
        let Some(spec) = untrack(|| self.spec(id)) else { return };
        let mut variant = ModelSpec { name: None, resampled: None, factors: untrack(|| self.factors(id)), ..spec };
        change(&mut variant);
        self.add_model(variant);
    }

    /// Selects the model that differs from `id` only by `change`, and says whether it had to be added.
    pub fn select_variant(self, id: ModelId, change: impl Fn(&mut ModelSpec)) -> bool {
        let Some(saved) = untrack(|| self.saved_variant(id, &change)) else {
            self.add_variant(id, change);
            return true;
        };
        if id == TRIAL {
            self.end_trial();
        }
        self.select(saved);
        false
    }

    /// Of several that give the same numbers, `id` itself comes first.
    fn saved_variant(self, id: ModelId, change: &dyn Fn(&mut ModelSpec)) -> Option<ModelId> {
        let mut wanted = ModelSpec { factors: self.factors(id), ..self.spec(id)? };
        change(&mut wanted);
        let (project, items) = (self.project.get(), self.items.get());
        let methods = |spec: &ModelSpec| {
            ModelSpec { factors: wanted.factors, arrangement: Arrangement::default(), ..spec.clone() }
                .request(&project, &items)
        };
        let alike = project.models.iter().filter(|model| methods(model) == methods(&wanted)).map(|model| model.id);
        alike.filter(|&other| self.factors(other) == wanted.factors).min_by_key(|&other| other != id)
    }

    pub fn delete_model(self, id: ModelId) {
        let name = untrack(|| self.model_name(id));
        self.edit("deleting a model", |project| project.models.retain(|model| model.id != id));
        self.offer_undo(format!("Deleted {}.", protocol::quoted(&name)));
    }
}
