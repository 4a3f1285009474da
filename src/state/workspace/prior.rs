//! The project's prior, over any model's items.

use super::Workspace;
use crate::state::lasting::Lasting;
use crate::state::{Run, use_similarities};
use leptos::prelude::*;
use project::{Item, ModelId, NamedMatrix, PriorChoice, PriorKind, PriorLack, Project, prior::worded};
use protocol::Prior;
use std::collections::HashSet;
use std::sync::Arc;

/// The similarities of the statements of every model's items, while the prior is semantic.
#[derive(Clone, Copy)]
pub struct Semantic {
    matrix: Lasting<Memo<Option<Arc<NamedMatrix>>>>,
    /// The names of those items, and their statements.
    statements: Memo<Option<(Vec<String>, Vec<String>)>>,
    /// Whether the matrix came in a project file, so that the encoder is not needed.
    pub is_kept: Signal<bool>,
    pub run: Run,
}

impl Semantic {
    pub(super) fn start(project: RwSignal<Project>, items: Lasting<Memo<Arc<[Item]>>>) -> Self {
        let statements = Memo::new(move |_| {
            let (project, items) = (project.read(), items.get());
            let used: HashSet<String> = project.models.iter().flat_map(|model| model.variables(&items)).collect();
            let is_wanted = |item: &&Item| item.included || used.contains(&item.name);
            let wanted: Vec<Item> = items.iter().filter(is_wanted).cloned().collect();
            let (names, statements): (Vec<_>, Vec<_>) = worded(&wanted).unzip();
            (project.prior.kind(&items) == PriorKind::Semantic && !names.is_empty()).then_some((names, statements))
        });
        let choice = Memo::new(move |_| project.with(|project| project.prior.clone()));
        let kept = Lasting(Memo::new(move |_| choice.get().kept_similarities(&statements.get()?.1)));
        let similarities = use_similarities(move || Some(statements.get()?.1).filter(|_| kept.with(Option::is_none)));
        let matrix = Memo::new(move |_| {
            let encoded =
                || Some(similarities.current()?.iter().map(|row| row.iter().copied().map(Some).collect()).collect());
            let matrix = kept.get().or_else(encoded)?;
            Some(Arc::new(NamedMatrix { variables: statements.get()?.0, matrix }))
        });
        Self {
            matrix: Lasting(matrix),
            statements,
            is_kept: Signal::derive(move || kept.with(Option::is_some)),
            run: similarities.run,
        }
    }

    /// The matrix as a project file keeps it.
    pub(super) fn by_statement(self) -> Option<Arc<NamedMatrix>> {
        Some(Arc::new(NamedMatrix { variables: self.statements.get()?.1, matrix: self.matrix.get()?.matrix.clone() }))
    }

    pub(super) fn is_on_its_way(self) -> bool {
        self.run.status().is_working()
    }
}

impl Workspace {
    /// The items of a model, whether or not it can be fitted.
    pub fn items_of(self, id: ModelId) -> Vec<Item> {
        let items = self.items.get();
        self.spec(id).map(|spec| Item::named(&items, &spec.variables(&items))).unwrap_or_default()
    }

    pub fn prior_kind(self) -> PriorKind {
        self.prior_choice.read().kind(&self.items.get())
    }

    pub fn prior(self, items: &[Item]) -> Result<Prior, PriorLack> {
        self.prior_of_kind(self.prior_kind(), items)
    }

    pub fn prior_of_kind(self, kind: PriorKind, items: &[Item]) -> Result<Prior, PriorLack> {
        self.prior_choice.get().over(kind, items, || self.semantic.matrix.get())
    }

    /// The first change fixes the kind, so that new tags or statements do not move it.
    pub fn edit_prior(self, action: &str, change: impl FnOnce(&mut PriorChoice)) {
        let kind = untrack(|| self.prior_kind());
        self.edit(action, |project| {
            project.prior.kind = Some(kind);
            change(&mut project.prior);
        });
    }
}
