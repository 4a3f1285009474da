//! Between a link and a project: applies the one to the other, and describes the other by the one.

use crate::parameters::{Choices, PARAMETERS, Scope};
use crate::{Link, Panel, Place, Values, quoted};
use project::confirm::CfaSpec;
use project::{Item, ItemNotes, ModelId, ModelSpec, PriorChoice, Project, TRIAL, View};
use protocol::{ColumnSummary, Open, Rotation};

/// A project as it is being looked at.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub project: &'a Project,
    pub view: &'a View,
    pub columns: &'a [ColumnSummary],
}

impl<'a> Snapshot<'a> {
    fn first(self) -> Option<&'a ModelSpec> {
        self.view.model(self.project)
    }

    fn second(self) -> Option<&'a ModelSpec> {
        self.project.model(self.view.compared?).filter(|second| Some(second.id) != self.first().map(|first| first.id))
    }

    fn cfa(self) -> Option<&'a CfaSpec> {
        self.view.cfa(self.project)
    }

    fn choices(self, model: Option<&ModelSpec>) -> Choices {
        let (model, items) = (model.cloned().unwrap_or_default(), self.project.items(self.columns));
        Choices {
            reading: self.project.reading.clone().unwrap_or_default(),
            variables: model.variables(&items),
            reverse: items.into_iter().filter(|item| item.reversed).map(|item| item.name).collect(),
            model: ModelSpec { drop_spare: model.drops_spare(), ..model },
            cfa: self.cfa().cloned().unwrap_or_default(),
            view: self.view.clone(),
        }
    }
}

fn place_of(name: &str) -> usize {
    PARAMETERS.iter().position(|parameter| parameter.name == name).expect("the name is in the table")
}

impl Link {
    /// How to read the data file, starting from `base`.
    pub fn reading(&self, base: Open) -> Open {
        Choices { reading: base, ..Choices::default() }.with(&self.first).reading
    }

    /// The first of its parameters that says how to read a file, which a project file has settled.
    pub fn reading_parameter(&self) -> Option<&'static str> {
        let mut given = self.first.keys().map(|&place| &PARAMETERS[place]);
        given.find(|parameter| parameter.scope == Scope::Reading).map(|parameter| parameter.name)
    }

    /// Makes the link's choices in the project that its source gave.
    pub fn apply(&self, project: &mut Project, view: &mut View, columns: &[ColumnSummary]) -> Result<(), String> {
        project.end_trial();
        let items = project.items(columns);
        let source = Snapshot { project, view, columns };
        let first = source.choices(source.first()).with(&self.first);
        let kept_second = source.second().map(|second| source.choices(Some(second)));

        let model = model_of(&first, &self.first, &items, "variables")?;
        view.selected = Some(put(project, model.clone()));
        if !self.second.is_empty() {
            let copy = ModelSpec { id: TRIAL, name: None, resampled: None, ..model };
            let second = kept_second.unwrap_or(Choices { model: copy, ..first.clone() }).with(&self.second);
            view.compared = Some(put(project, model_of(&second, &self.second, &items, "b.variables")?));
        }
        if self.first.contains_key(&place_of("reverse")) {
            check_names(&first.reverse, &items, "reverse")?;
            for item in items.iter().filter(|item| item.reversed != first.reverse.contains(&item.name)) {
                project.notes_mut(&item.name).reversed = !item.reversed;
            }
        }
        self.apply_cfa(first.cfa, project)?;
        (view.threshold, view.matrix) = (first.view.threshold, first.view.matrix);
        for panel in self.views.iter().rev() {
            match panel.place() {
                Place::Dashboard(Some(tab)) => view.tab = tab,
                Place::Confirm(Some(tab)) => view.confirm_tab = tab,
                _ => {}
            }
        }
        Ok(())
    }

    fn apply_cfa(&self, cfa: CfaSpec, project: &mut Project) -> Result<(), String> {
        let view = self.views.iter().find(|panel| matches!(panel.place(), Place::Confirm(_))).map(|panel| panel.name());
        let option = ["estimator", "group"].into_iter().find(|name| self.first.contains_key(&place_of(name)));
        match (project.confirmatory.iter_mut().find(|kept| kept.id == cfa.id), view.or(option)) {
            (Some(kept), _) => *kept = cfa,
            (None, _) if !cfa.syntax.is_empty() => _ = project.add_cfa(cfa),
            (None, Some(name)) => {
                return Err(format!("“{name}” needs a confirmatory model, from “model” or a project file."));
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Adds what has changed from `before`, which this link gives, to `now`.
    pub fn following(mut self, before: Snapshot, now: Snapshot) -> Self {
        let first = now.choices(now.first());
        let changes = first.beyond(&before.choices(before.first()));
        if let Some(second) = now.second().map(|second| now.choices(Some(second))) {
            let own = |place: usize| (place, (PARAMETERS[place].get)(&second));
            let is_of_model = |place: &usize| PARAMETERS[*place].scope == Scope::Model;
            let mut differing = second.beyond(&first);
            if let Some(earlier) = before.second() {
                // It must not follow the first model's changes.
                differing = second.beyond(&before.choices(Some(earlier)));
                differing.extend(changes.keys().copied().map(own));
            } else if differing.is_empty() {
                // It takes an option to ask for a second model.
                differing.extend([own(place_of("rotation"))]);
            }
            self.second.extend(differing.into_iter().filter(|(place, _)| is_of_model(place)));
        }
        self.first.extend(changes);
        self
    }

    /// Adds the choices that make `now` of a data file that is read with `reading`. Set the views first: a
    /// confirmatory model is described only if one of them shows it.
    pub fn describing(self, reading: Open, now: Snapshot) -> Self {
        let (fresh, mut project) = (Project::new("", Some(reading)), now.project.clone());
        if !self.shows_cfa() {
            project.confirmatory.clear();
        }
        self.following(
            Snapshot { project: &fresh, view: &View::default(), ..now },
            Snapshot { project: &project, ..now },
        )
    }

    fn shows_cfa(&self) -> bool {
        self.views.iter().any(|panel| matches!(panel.place(), Place::Confirm(_)))
    }
}

/// Replaces the model that has this one's id, or else adds it.
fn put(project: &mut Project, model: ModelSpec) -> ModelId {
    match project.models.iter_mut().find(|kept| kept.id == model.id) {
        Some(kept) => std::mem::replace(kept, model).id,
        None => project.add_model(model),
    }
}

/// The model of `choices`, with the variables that `values` name, if they do.
fn model_of(choices: &Choices, values: &Values, items: &[Item], parameter: &str) -> Result<ModelSpec, String> {
    let mut model = choices.model.clone();
    if values.contains_key(&place_of("variables")) {
        check_names(&choices.variables, items, parameter)?;
        for item in items.iter().filter(|item| item.numeric) {
            let is_named = choices.variables.contains(&item.name);
            model.set_used(item, if choices.variables.is_empty() { item.included } else { is_named });
        }
    }
    Ok(model)
}

fn check_names(names: &[String], items: &[Item], parameter: &str) -> Result<(), String> {
    match names.iter().find(|name| !items.iter().any(|item| item.numeric && item.name == **name)) {
        Some(name) => Err(format!("In “{parameter}”, {} is not a numeric column of the data.", quoted(name))),
        None => Ok(()),
    }
}

/// What the numbers that `link` shows of `now` depend on, but no parameter can say. It takes a project file.
pub fn beyond_links(link: &Link, now: Snapshot) -> Vec<&'static str> {
    let (project, cfa) = (now.project, now.cfa().filter(|_| link.shows_cfa()));
    let shows_model = link.views.iter().any(|panel| !matches!(panel.place(), Place::Confirm(_)));
    let any = |test: &dyn Fn(&ModelSpec) -> bool| shows_model && now.first().into_iter().chain(now.second()).any(test);
    let shows = |panels: &[Panel]| link.views.iter().any(|panel| panels.contains(panel));
    let uses_prior = any(&|model| model.rotation == Rotation::Priorimax) || {
        use Panel::{Interpretability, Prior, PriorValues, VByRotation};
        shows(&[Prior, Interpretability, VByRotation, PriorValues])
    };
    let is_worded = |notes: &ItemNotes| notes.statement.is_some() || !notes.tags.is_empty();
    let has_own_wording = project.sample.is_none() && project.items.values().any(is_worded);
    let has_half = any(&|model| model.half.is_some()) || cfa.is_some_and(|cfa| cfa.half.is_some());
    let is_corrected = |reading: &Open| !reading.columns.is_empty() || !reading.scales.is_empty();
    let found = [
        (any(&|model| model.loadings.is_some()), "pasted loadings"),
        (project.reading.as_ref().is_some_and(is_corrected), "corrections to columns"),
        (!project.filters.is_empty(), "row filters"),
        (any(&|model| model.subgroup.is_some()) || cfa.is_some_and(|cfa| cfa.subgroup.is_some()), "a subgroup"),
        (has_half && project.split.is_some(), "half of the rows"),
        (any(&|model| model.rotation == Rotation::Target), "a target"),
        (uses_prior && (project.prior != PriorChoice::default() || has_own_wording), "your prior"),
        (cfa.is_some_and(|cfa| cfa.listwise), "listwise deletion in a confirmatory model"),
        (cfa.is_some_and(|cfa| !cfa.freed.is_empty()), "partial invariance"),
        (shows(&[Panel::CfaComparison]), "a second confirmatory model"),
        (
            shows(&[Panel::LoadingIntervals, Panel::CorrelationIntervals]) && any(&|model| model.resampled.is_some()),
            "a bootstrap",
        ),
    ];
    found.into_iter().filter_map(|(is_so, what)| is_so.then_some(what)).collect()
}
