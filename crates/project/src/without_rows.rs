//! A project for sharing: a summary takes the place of its data file, and whatever quotes that file goes.

use crate::{Item, ModelSpec, Project, Record, Request};
use protocol::{Open, RowFilter, Summarize};
use std::sync::Arc;

impl Record {
    /// Asks for all that the project shows, and for the correlations that a new model would start from.
    pub fn summarize(&self, items: &[Item]) -> Summarize {
        let (project, fresh) = (&self.project, ModelSpec::default());
        let specs = project.models.iter().chain(project.has_trial().then_some(&project.trial)).chain([&fresh]);
        let fit = |spec: &ModelSpec| match spec.request(project, items) {
            Request::Fit(fit) => Some(fit),
            Request::Rotate(_) => None,
        };
        let (confirmed, rival) = (self.view.cfa(project), self.view.rival_cfa(project));
        let mut filters = Vec::new();
        project.clone().change_filters(&mut |filter| filters.push(filter.clone()));
        Summarize {
            fits: specs.filter_map(fit).collect(),
            confirms: project.confirmatory.iter().filter_map(|model| model.request(project)).collect(),
            invariances: project.confirmatory.iter().filter_map(|model| model.invariance(project)).collect(),
            nested: confirmed.zip(rival).and_then(|(model, rival)| model.against(rival, project)).into_iter().collect(),
            filters,
        }
    }

    /// `stand_ins` are the filters that answered [`Self::summarize`].
    pub fn without_rows(mut self, stand_ins: Vec<RowFilter>) -> Self {
        let mut stand_ins = stand_ins.into_iter();
        self.project.change_filters(&mut |filter| *filter = stand_ins.next().expect("each filter has a stand-in"));
        // Corrections and accepted notes quote the file's cells.
        self.view.accepted.clear();
        let before = self.project.reading.take();
        let after = before.as_ref().map(|options| Open { name: options.name.clone(), ..Open::default() });
        for spec in self.project.all_specs_mut() {
            spec.resampled.take_if(|resampled| resampled.recipe.reading != before);
            if let Some(resampled) = &mut spec.resampled {
                Arc::make_mut(resampled).recipe.reading.clone_from(&after);
            }
        }
        self.project.reading = after;
        self
    }
}

impl Project {
    /// Visits every filter that the project holds, always in the same order.
    fn change_filters(&mut self, change: &mut dyn FnMut(&mut RowFilter)) {
        self.filters.iter_mut().for_each(&mut *change);
        self.confirmatory.iter_mut().flat_map(|model| &mut model.subgroup).for_each(&mut *change);
        for spec in self.all_specs_mut() {
            let resampled =
                spec.resampled.iter_mut().flat_map(|kept| &mut Arc::make_mut(kept).recipe.fit.sample.filters);
            spec.subgroup.iter_mut().chain(resampled).for_each(&mut *change);
        }
    }
}
