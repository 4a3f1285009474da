//! How many factors?

use super::Subject;
use crate::state::{Query, Status, may_change, use_style};
use crate::widgets::{Card, ChartCard, Outcome, Segmented, TableCard, When, Wiring};
use leptos::prelude::*;
use link::Control;
use present::diagnostics::rules::{self, Answer};
use present::diagnostics::scree::{self, Variance};
use present::diagnostics::{fits, reason};
use protocol::{Extraction, Method, Retain, Retention, RetentionRule, counted};

#[component]
pub fn Scree(subject: Subject) -> impl IntoView {
    let (style, variance, wiring) = (use_style(), RwSignal::new(Variance::All), Wiring::default());
    let reading = move |retention: &Retention| match reason(&retention.unavailable, "parallelReduced") {
        Some(why) if variance.get() == Variance::Common => why.to_owned(),
        _ => scree::reading(&retention.suggestions),
    };
    view! {
        <Outcome run=subject.retention.run>
            <When some=move || subject.retention.get() let:retention>
                <ChartCard
                    title="Scree plot"
                    help=scree::HELP
                    reading=Signal::derive(move || reading(&retention.get()))
                    figure=move |style| scree::figure(&retention.get(), variance.get(), subject.factors(), wiring.sheet(style))
                    wiring
                    table=Signal::derive(move || scree::table(&retention.get(), variance.get(), style.get()))
                >
                    <div class="toolbar">
                        <Segmented
                            label="Eigenvalues of"
                            options=vec![(Variance::All, "All variance"), (Variance::Common, "Common variance")]
                            value=move || variance.get()
                            on_change=move |chosen| variance.set(chosen)
                        />
                    </div>
                </ChartCard>
            </When>
        </Outcome>
    }
}

/// A rule that runs once it is asked, and from then on follows the subject.
#[derive(Clone, Copy)]
struct SlowRule {
    rule: RetentionRule,
    asked: RwSignal<bool>,
    query: Query<Retention>,
}

impl SlowRule {
    fn new(rule: RetentionRule, subject: Subject) -> Self {
        let asked = RwSignal::new(false);
        let query = subject.workspace.ask(move || asked.get().then(|| retain(subject, vec![rule])));
        Self { rule, asked, query }
    }

    fn answer(self) -> Answer {
        match (self.query.run.status(), self.query.current()) {
            _ if !self.asked.get() => Answer::NotAsked,
            (Status::Failed(problem), _) => Answer::Unavailable(problem.message),
            (_, Some(retention)) => Answer::of(self.rule, &retention),
            _ => Answer::Working,
        }
    }
}

fn retain(subject: Subject, methods: Vec<RetentionRule>) -> Retain {
    let extraction = subject.spec.with(|spec| spec.extraction);
    Retain { sample: subject.sample.get(), methods: Some(methods), extraction, ..Retain::default() }
}

#[component]
pub fn Rules(subject: Subject) -> impl IntoView {
    let slow = rules::SLOW.map(|rule| SlowRule::new(rule, subject));
    let answers = Memo::new(move |_| {
        let Some(retention) = subject.retention.get() else { return Vec::new() };
        let quick = RetentionRule::ALL.iter().filter(|rule| !rules::SLOW.contains(rule));
        let quick = quick.map(|&rule| (rule, Answer::of(rule, &retention)));
        quick.chain(slow.map(|slow| (slow.rule, slow.answer()))).collect()
    });
    let toggle = move |label: String| {
        for slow in slow.iter().filter(|slow| slow.rule.label() == label) {
            slow.asked.update(|asked| *asked = !*asked);
        }
    };
    view! {
        <When some=move || subject.retention.get().map(|retention| retention.suggestions.recommended) let:recommended>
            <div class="result rules" class:outdated=move || subject.retention.current().is_none()>
                <TableCard
                    title="How many factors?"
                    help=rules::HELP
                    reading=Signal::derive(move || rules::reading(recommended.get(), &answers.read()))
                    table=Signal::derive(move || rules::table(&answers.read()))
                    on_action=toggle
                />
            </div>
        </When>
    }
}

const FITS: &str = "Fit by number of factors";

#[component]
pub fn FitTable(subject: Subject) -> impl IntoView {
    let (workspace, style, asked) = (subject.workspace, use_style(), RwSignal::new(false));
    let may_fit = may_change(Control::Factors);
    let waits = Memo::new(move |_| {
        let variables = subject.sample.with(|sample| sample.variables.as_ref().map_or(0, Vec::len));
        let quick_up_to = if subject.spec.with(|spec| spec.extraction == Extraction::Dwls) { 30 } else { 150 };
        variables > quick_up_to && !asked.get()
    });
    let query = workspace.ask(move || {
        let extent = fits::extent(&subject.retention.get().filter(|_| !waits.get())?.suggestions, subject.factors());
        Some(Retain { fit_up_to: Some(extent), ..retain(subject, Vec::new()) })
    });
    let make_model = move |key: String| {
        let Ok(factors) = key.parse() else { return };
        if workspace.select_variant(subject.id.get_untracked(), |spec| spec.factors = Some(factors)) {
            workspace.offer_undo(format!("Added a model with {}, and selected it.", counted(factors, "factor")));
        }
    };
    let offer = move || {
        view! {
            <Card title=FITS help=fits::HELP reading="Fitting so many large models takes a while.".to_owned()>
                <div class="toolbar"><button type="button" on:click=move |_| asked.set(true)>"Fit them"</button></div>
            </Card>
        }
    };
    view! {
        <Show when=move || !waits.get() fallback=offer>
            <Outcome run=query.run>
                <When some=move || query.get() let:found>
                    <TableCard
                        title=FITS
                        help=fits::HELP
                        reading=Signal::derive(move || fits::reading(&found.get()))
                        table=Signal::derive(move || fits::table(&found.get().fits, subject.factors(), style.get()).with_actions(may_fit))
                        on_action=make_model
                    />
                </When>
            </Outcome>
        </Show>
    }
}
