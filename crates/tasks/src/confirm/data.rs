//! Reads a model, and gathers the data of its variables, group by group.

use super::fitting::Spec;
use super::trouble;
use crate::context::Context;
use crate::refusal::not_applicable;
use columns::Column;
use itertools::Itertools;
use protocol::{Correlation, Equality, Estimator, Missing, Problem, ProblemCode, RowFilter, Sample, counted};
use serde::{Deserialize, Serialize};
use stats::Matrix;
use stats::correlation::complete_rows;
use std::rc::Rc;
use syntax::Term;

const MOST_GROUPS: usize = 30;
/// Each step of the search inverts a matrix with a row for each.
const MOST_PARAMETERS: usize = 2000;

#[derive(Serialize, Deserialize)]
pub(super) struct Data {
    pub estimator: Estimator,
    /// Whether rows with gaps are used.
    pub fiml: bool,
    pub groups: Vec<GroupData>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GroupData {
    pub label: Option<String>,
    pub n: usize,
    /// Empty for a given matrix.
    pub columns: Vec<Rc<Column>>,
    pub correlations: Matrix,
    pub means: Option<Vec<f64>>,
    pub sds: Option<Vec<f64>>,
}

impl Data {
    /// Roughly the nanoseconds that one model takes.
    pub fn cost(&self, spec: &Spec) -> f64 {
        let variables = self.groups[0].correlations.nrows() as f64;
        let parameters = (spec.terms.len() as f64 + variables) * self.groups.len() as f64;
        let rows = self.groups.iter().map(|group| group.n).sum::<usize>() as f64;
        let by_row = match self.estimator {
            Estimator::Ml if !self.fiml => 0.0,
            Estimator::Ml | Estimator::Mlr => parameters.powi(2),
            Estimator::Wlsmv => variables.powi(4) / 8.0,
        };
        5.0 * parameters.powi(3) + rows * by_row
    }
}

impl Context<'_> {
    pub(crate) fn read_model(self, text: &str) -> Result<Vec<Term>, Problem> {
        let terms = syntax::parse(text).map_err(|error| Problem::new(ProblemCode::BadModel, error.to_string()))?;
        let columns = self.session.dataset()?.variables.iter().map(|variable| variable.summary.name.as_str());
        trouble::check_names(&terms, &columns.collect_vec())?;
        Ok(terms)
    }

    pub(super) async fn confirmatory_data(
        self,
        sample: &Sample,
        spec: &Spec,
        estimator: Estimator,
        group: Option<&String>,
    ) -> Result<Data, Problem> {
        check_options(sample, spec, estimator, group.is_some())?;
        let variables = syntax::observed(&spec.terms).into_iter().map(str::to_owned).collect_vec();
        let correlation = if estimator == Estimator::Wlsmv { Correlation::Polychoric } else { Correlation::Pearson };
        let whole = Sample { variables: Some(variables), correlation: Some(correlation), seed: None, ..sample.clone() };
        let selection = self.select(&whole).await?;
        if estimator != Estimator::Ml {
            self.require_rows("MLR and WLSMV")?;
        }
        let keeps_gaps = keeps_gaps(estimator, sample);
        let fiml = keeps_gaps && complete_rows(&selection.columns).is_some();
        let parts = match group {
            Some(name) => {
                self.groups_of(name, selection.rows.as_deref().map(Vec::as_slice))?.into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        check_size(selection.names.len(), spec, parts.len(), estimator, fiml)?;

        let mut groups = Vec::new();
        for part in parts {
            let (filter, label) = part.unzip();
            // Under FIML the pairwise matrix only serves to find constants, copies and pairs that never meet.
            let missing = Some(if fiml { Missing::Pairwise } else { Missing::Listwise });
            let sample =
                Sample { missing, filters: whole.filters.iter().cloned().chain(filter).collect(), ..whole.clone() };
            let analysed =
                async { self.analysed(&sample).await.and_then(|found| found.require_independent().map(|()| found)) };
            let analysed = analysed.await.map_err(|problem| trouble::in_group(problem, label.as_deref()))?;
            // A summary's listwise correlations must not pass for the FIML estimates that were asked for.
            if keeps_gaps && !fiml && analysed.basis.rows.is_some_and(|rows| Some(rows) != analysed.n) {
                self.require_rows("FIML estimates")?;
            }
            if analysed.smoothed && analysed.columns.is_empty() {
                return Err(trouble::refusal(stats::cfa::Error::Singular));
            }
            groups.push(GroupData {
                label,
                n: analysed.n.ok_or_else(trouble::no_sample_size)?,
                columns: analysed.columns.clone(),
                correlations: self.estimated(&sample).await?.matrix.clone(),
                means: analysed.means.clone(),
                sds: analysed.sds.clone(),
            });
        }
        if estimator == Estimator::Wlsmv {
            trouble::check_categories(&groups, &selection.names)?;
        }
        Ok(Data { estimator, fiml, groups })
    }

    /// Each group's filter and label, in the order that they first appear, as in lavaan.
    pub(crate) fn groups_of(self, name: &String, rows: Option<&[u32]>) -> Result<Vec<(RowFilter, String)>, Problem> {
        let (all, variable) = (self.require_rows("Groups")?, self.variable(name)?);
        let rows = (0..rows.map_or(all, <[u32]>::len)).map(|index| rows.map_or(index, |rows| rows[index] as usize));
        let values = rows.filter_map(|row| variable.text(row)).unique().take(MOST_GROUPS + 1).collect_vec();
        if !(2..=MOST_GROUPS).contains(&values.len()) {
            let has = if values.len() < 2 {
                counted(values.len(), "value")
            } else {
                format!("more than {MOST_GROUPS} values")
            };
            let message =
                format!("A grouping variable needs 2 to {MOST_GROUPS} values, and {name} has {has} in these rows.");
            return Err(not_applicable(message).about(vec![name.clone()]));
        }
        let group = |value: String| {
            let label =
                variable.summary.levels.iter().find(|level| level.value == value).and_then(|level| level.label.clone());
            (RowFilter::Values { variable: name.clone(), keep: vec![value.clone()] }, label.unwrap_or(value))
        };
        Ok(values.into_iter().map(group).collect())
    }
}

/// Whether rows with gaps are used, by FIML.
pub(crate) fn keeps_gaps(estimator: Estimator, sample: &Sample) -> bool {
    estimator != Estimator::Wlsmv && sample.missing != Some(Missing::Listwise)
}

fn check_options(sample: &Sample, spec: &Spec, estimator: Estimator, grouped: bool) -> Result<(), Problem> {
    let ordinal = estimator == Estimator::Wlsmv;
    let message = match sample.missing {
        Some(Missing::Pairwise) => "Confirmatory models take FIML or listwise deletion, and not pairwise deletion.",
        Some(Missing::Fiml) if ordinal => "FIML goes with ML and MLR. WLSMV takes listwise deletion.",
        _ if !grouped && spec.equal.len() + spec.partial.len() > 0 => "`equal` and `partial` need a `group`.",
        _ if !ordinal && spec.equal.contains(&Equality::Thresholds) => {
            "Only ordinal items, under WLSMV, have thresholds."
        }
        _ if ordinal && spec.equal.contains(&Equality::Residuals) => {
            "Under WLSMV an item's residual variance follows from its loadings, so it cannot be held equal."
        }
        _ => return Ok(()),
    };
    Err(not_applicable(message))
}

fn check_size(variables: usize, spec: &Spec, groups: usize, estimator: Estimator, fiml: bool) -> Result<(), Problem> {
    let (method, most) = match estimator {
        Estimator::Wlsmv => ("WLSMV", 80),
        Estimator::Mlr if fiml => ("MLR with missing values", 60),
        Estimator::Ml | Estimator::Mlr => ("A confirmatory model", 300),
    };
    let factors = syntax::factors(&spec.terms).len();
    let locations = if groups > 1 && estimator == Estimator::Wlsmv { 5 } else { 1 };
    let parameters = groups * (spec.terms.len() + (1 + locations) * variables + factors * factors / 2);
    let message = match () {
        () if variables > most => format!("{method} takes up to {most} variables, and this model has {variables}."),
        () if parameters > MOST_PARAMETERS => {
            format!(
                "A confirmatory model takes up to {MOST_PARAMETERS} parameters over all groups, and this one has about {parameters}."
            )
        }
        () => return Ok(()),
    };
    Err(Problem::new(ProblemCode::TooLarge, message))
}
