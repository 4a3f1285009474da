//! DWLS: reweighs an unweighted solution, and gives it the WLSMV test.

use crate::analysed::Analysed;
use crate::context::Context;
use crate::job::Job;
use crate::memo::Memo;
use crate::refusal::{bug, not_applicable};
use columns::Column;
use protocol::{Correlation, FitIndices, Problem, ProblemCode, Sample};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::correlation::pair_count;
use stats::extraction::{Input, Method, Solution, extract, reweighted};
use stats::fit::degrees_of_freedom;
use stats::weighted::{Influences, MOST_VARIABLES, Traces, discrepancy, exploratory_jacobian, robust_indices};
use std::ops::Range;
use std::rc::Rc;

/// The baseline's traces are the longest part of the test, and serve every number of factors.
pub type Cache = Memo<Sample, Traces, 8>;

pub fn check(variables: usize, sample: &Sample) -> Result<(), Problem> {
    if sample.correlation != Some(Correlation::Polychoric) {
        Err(not_applicable("DWLS weights polychoric correlations. Choose those, or another extraction."))
    } else if variables > MOST_VARIABLES {
        let message = format!(
            "DWLS takes up to {MOST_VARIABLES} variables, and {variables} are chosen. Choose fewer, or extract by \
             minimum residual from the polychoric correlations."
        );
        Err(Problem::new(ProblemCode::TooLarge, message))
    } else {
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Items {
    columns: Vec<Rc<Column>>,
    /// As estimated, which is what their variances belong to.
    polychorics: Matrix,
}

impl Context<'_> {
    /// The test is left out for a smoothed matrix.
    pub(super) async fn dwls(
        self,
        sample: &Sample,
        analysed: &Analysed,
        start: Matrix,
    ) -> Result<(Solution, FitIndices), Problem> {
        if let Some(summary) = self.summary() {
            return summary.dwls(&Sample { variables: Some(analysed.names.clone()), ..sample.clone() }, start.ncols());
        }
        let polychorics = self.estimated(sample).await?.matrix.clone();
        let items = Rc::new(Items { columns: analysed.columns.clone(), polychorics });
        let ((variables, factors), rows) = (start.shape(), analysed.columns[0].len());
        let (pairs, df) = (pair_count(variables), degrees_of_freedom(variables, factors));
        let (tested, per_row) = (!analysed.smoothed && df > 0.0, (pairs * start.len()) as f64);
        let job = Reweigh { items: items.clone(), correlations: analysed.matrix.clone(), start, tested };
        let model = self.run("Weighting the correlations", per_row * (0.4 * rows as f64 + 500.0), job);
        let sum_panels = async {
            let panels = Traces::panels(pairs, rows);
            let each = 0.1 * rows as f64 * pairs as f64 * pairs.min(rows) as f64 / panels as f64;
            let parts = self.split("Testing the fit", panels, each, |panels| Baseline { items: items.clone(), panels });
            let add =
                |sum: Traces, part: Traces| Traces { first: sum.first + part.first, second: sum.second + part.second };
            parts.await?.into_iter().flatten().reduce(add).ok_or_else(|| bug("no weights"))
        };
        let baseline = async {
            if tested {
                self.session.models.baselines.get(sample.clone(), sum_panels).await.map(Some)
            } else {
                Ok(None)
            }
        };
        let (model, baseline) = futures::future::try_join(model, baseline).await?;
        let Reweighed { solution, absorbed, baseline_discrepancy } = model.ok_or_else(|| bug("no weights"))?;
        let test = baseline.zip(absorbed).map(|(baseline, absorbed)| {
            let model = (solution.criterion, baseline.less(absorbed), df);
            robust_indices(model, (baseline_discrepancy, *baseline, pairs as f64), rows)
        });
        Ok((solution, test.unwrap_or_default()))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reweigh {
    items: Rc<Items>,
    correlations: Matrix,
    start: Matrix,
    tested: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reweighed {
    solution: Solution,
    absorbed: Option<Traces>,
    baseline_discrepancy: f64,
}

impl Job for Reweigh {
    type Output = Option<Reweighed>;

    fn run(self) -> Option<Reweighed> {
        let influences = Influences::of(&self.items.columns, &self.items.polychorics)?;
        let (correlations, weights) = (&self.correlations, &influences.weights);
        let components = extract(Input { correlations, inverse: None }, &Method::Components, self.start.ncols())?;
        let starts = [&self.start, &components.loadings];
        let solution = Solution::best_of(starts.map(|start| reweighted(correlations, weights, start)))?;
        let jacobian = self.tested.then(|| exploratory_jacobian(&solution.loadings, weights));
        let absorbed = jacobian.and_then(|jacobian| influences.absorbed(&jacobian));
        Some(Reweighed { solution, absorbed, baseline_discrepancy: discrepancy(correlations, weights) })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Baseline {
    items: Rc<Items>,
    panels: Range<usize>,
}

impl Job for Baseline {
    type Output = Vec<Traces>;

    fn run(self) -> Vec<Traces> {
        let Some(influences) = Influences::of(&self.items.columns, &self.items.polychorics) else { return Vec::new() };
        self.panels.map(|panel| influences.baseline_part(panel)).collect()
    }
}
