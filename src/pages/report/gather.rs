//! Asks the engine for everything that the report says about the picked models, and composes it.

use crate::state::{Query, Run, Status, Workspace, use_style, use_workspace};
use leptos::prelude::*;
use present::confirm::Confirmation;
use present::report::{self, Confirmatory, Exploratory, Report, Study};
use project::{ModelId, ReportChoices, ReportPart, Request};
use protocol::{CountRows, Diagnose, Fit, Layout, MapCorrelations, RowCounts, RowFilter};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How far the report has come.
#[derive(Clone, Default, PartialEq)]
pub struct Gathered {
    /// The first request that has yet to be answered. Until it is, there is no report.
    pub awaited: Option<Run>,
    pub report: Option<Arc<Report>>,
    /// Why a model, or a part of one, is not in the report.
    pub omissions: Vec<String>,
    exploratory: Vec<Exploratory>,
    confirmatory: Vec<Confirmatory>,
}

/// Adds a model's results, if it has them.
type Source = Arc<dyn Fn(&mut Gathered) -> Option<()> + Send + Sync>;

impl Gathered {
    /// The query's result. If it failed, the user is told that `subject` is left out.
    fn take<T: DeserializeOwned + Send + Sync>(&mut self, query: Query<T>, subject: &str) -> Option<Arc<T>> {
        self.follow(query.run, query.is_current(), subject);
        query.current()
    }

    fn follow(&mut self, run: Run, is_current: bool, subject: &str) {
        if !is_current {
            self.awaited.get_or_insert(run);
        } else if let Status::Failed(problem) = run.status() {
            self.omissions.push(format!("The report leaves out {subject}. {}", problem.message));
        }
    }
}

pub fn gather(picked: Memo<Vec<ModelId>>, choices: Memo<ReportChoices>) -> Memo<Gathered> {
    let (workspace, style, owner) = (use_workspace(), use_style(), Owner::new());
    let rows = count_rows(workspace, move || Some(workspace.project.read().filters.clone()));
    // A model's queries belong to the page, and ask nothing while it is not picked.
    let sources = StoredValue::new(BTreeMap::<ModelId, Source>::new());
    let source = move |id: ModelId| {
        let is_picked = move || picked.read().contains(&id);
        let start = || match workspace.cfa(id) {
            Some(_) => confirmatory(workspace, id, Signal::derive(is_picked)),
            None => exploratory(workspace, id, Signal::derive(is_picked), choices),
        };
        sources.write_value().entry(id).or_insert_with(|| owner.with(|| untrack(start))).clone()
    };
    Memo::new(move |_| {
        let mut found = Gathered::default();
        let rows = found.take(rows, "the count of rows");
        for id in picked.get() {
            source(id)(&mut found);
        }
        let (exploratory, confirmatory) =
            (&std::mem::take(&mut found.exploratory), &std::mem::take(&mut found.confirmatory));
        if found.awaited.is_none() && exploratory.len() + confirmatory.len() > 0 {
            let (project, opened, items) = (&workspace.project.read(), workspace.opened(), &workspace.items.get());
            let study =
                Study { project, opened: opened.as_deref(), items, rows: rows.as_deref(), exploratory, confirmatory };
            let report = report::compose(study, &choices.read(), workspace.threshold.get(), style.get());
            found.omissions.extend(report.omissions.iter().cloned());
            found.report = Some(Arc::new(report));
        }
        found
    })
}

fn count_rows(
    workspace: Workspace,
    filters: impl Fn() -> Option<Vec<RowFilter>> + Send + Sync + 'static,
) -> Query<RowCounts> {
    let has_rows = move || workspace.opened().is_some_and(|opened| opened.reading.layout == Layout::Rows);
    let filters = Signal::derive(filters);
    workspace.ask(move || Some(CountRows { filters: filters.get().filter(|_| has_rows())? }))
}

fn exploratory(workspace: Workspace, id: ModelId, is_picked: Signal<bool>, choices: Memo<ReportChoices>) -> Source {
    let wants = move |part| choices.read().has(part);
    let request = Memo::new(move |_| is_picked.get().then(|| workspace.request(id))?);
    let sample = move || if let Request::Fit(fit) = request.get()? { Some(fit.sample) } else { None };
    let rows = count_rows(workspace, move || Some(sample()?.filters));
    let diagnosis = workspace.ask(move || Some(Diagnose { sample: sample()?, normality: Some(false) }));
    let retention = workspace.ask(move || Some(project::recommendation(sample()?)));
    let correlations = workspace.ask(move || {
        Some(MapCorrelations {
            sample: sample().filter(|_| wants(ReportPart::Correlations))?,
            cluster: true,
            part: None,
        })
    });
    let extras = workspace.ask_model(move || {
        let parts = [ReportPart::Reliability, ReportPart::GeneralFactor, ReportPart::Interpretability];
        let mut request = request.get().filter(|_| parts.into_iter().any(wants))?;
        match &mut request {
            Request::Fit(Fit { reliability, higher_order, .. }) => {
                (*reliability, *higher_order) = (wants(ReportPart::Reliability), wants(ReportPart::GeneralFactor));
            }
            Request::Rotate(rotate) => rotate.higher_order = wants(ReportPart::GeneralFactor),
        }
        if wants(ReportPart::Interpretability) {
            request.rotation_mut().prior = workspace.prior(&workspace.items_of(id)).ok();
        }
        Some(request)
    });
    Arc::new(move |found| {
        let name = format!("“{}”", workspace.model_name(id));
        found.follow(workspace.fit(id).run, workspace.is_current(id), &name);
        let mut solution = workspace.current_solution(id)?;
        if let Some(extras) = found.take(extras, &format!("the reliability, general factor and prior of {name}")) {
            let model = Arc::make_mut(&mut Arc::make_mut(&mut solution).model);
            model.reliability.clone_from(&extras.reliability);
            model.higher_order.clone_from(&extras.higher_order);
            model.interpretability.clone_from(&extras.interpretability);
            model.unavailable.clone_from(&extras.unavailable);
        }
        let model = Exploratory {
            solution,
            rows: found.take(rows, &format!("the count of rows of {name}")),
            diagnosis: found.take(diagnosis, &format!("the factorability of {name}")),
            retention: found.take(retention, &format!("the parallel analysis of {name}")),
            correlations: found.take(correlations, &format!("the correlations of {name}")),
            prior: workspace.prior_kind(),
        };
        found.exploratory.push(model);
        Some(())
    })
}

fn confirmatory(workspace: Workspace, id: ModelId, is_picked: Signal<bool>) -> Source {
    let spec = Memo::new(move |_| workspace.cfa(id).filter(|_| is_picked.get()));
    let request = Memo::new(move |_| spec.get()?.request(&workspace.project.read()));
    let request = move || request.get();
    let (fit, rows) = (workspace.ask(request), count_rows(workspace, move || Some(request()?.sample.filters)));
    let invariance = workspace.ask(move || spec.get()?.invariance(&workspace.project.read()));
    Arc::new(move |found| {
        let spec = spec.get()?;
        let name = format!("“{}”", present::confirm::title::name(&spec));
        if request().is_none() {
            found.omissions.push(format!("The report leaves out {name}. Finish it on the Confirm page."));
        }
        let model = Confirmatory {
            confirmation: Confirmation::new(found.take(fit, &name)?, &workspace.items.get()),
            rows: found.take(rows, &format!("the count of rows of {name}")),
            invariance: found.take(invariance, &format!("the invariance of {name}")),
            spec,
        };
        found.confirmatory.push(model);
        Some(())
    })
}
