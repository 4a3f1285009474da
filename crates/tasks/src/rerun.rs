//! `rerun` and `rerunZip`: runs an analysis, and gathers what its scripts are written from.

mod pack;

pub(crate) use pack::Pack;

use crate::context::Context;
use crate::memo::Memo;
use crate::refusal::bad_request;
use crate::selection::Selection;
use base64::prelude::{BASE64_STANDARD, Engine};
use columns::Column;
use protocol::{
    Confirm, Correlation, Estimator, Extraction, Fit, Missing, Problem, Rerun, Rotate, RowFilter, Sample, Scripts,
};
use protocol::{Unavailable, ZipPiece, ZipRerun};
use rerun::{Bundle, Confirmatory, Data, Explored, Fitted, Form, Groups, Origin, Outcome};
use stats::correlation::complete_rows;
use stats::matrix::to_rows;
use std::rc::Rc;

/// A megabyte in base 64. It is a multiple of 3, so the pieces can also be joined before they are decoded.
const PIECE_BYTES: usize = 750_000;

/// The last zip, kept so that a download in many pieces packs it once.
pub(crate) type Archives = Memo<Rerun, Vec<u8>, 1>;

/// The scripts, and the columns under their headings. A matrix or pasted loadings have none.
type Gathered = (Bundle, Vec<Rc<Column>>);

impl Context<'_> {
    pub async fn rerun(self, request: Rerun) -> Result<Scripts, Problem> {
        let (Bundle { r, spss, .. }, _) = self.gather(request).await?;
        let lacking = spss.as_ref().err().map(|reason| Unavailable { field: "spss".into(), reason: reason.clone() });
        Ok(Scripts { r, spss: spss.ok(), unavailable: lacking.into_iter().collect(), warnings: Vec::new() })
    }

    pub async fn rerun_zip(self, ZipRerun { rerun, piece }: ZipRerun) -> Result<ZipPiece, Problem> {
        let pack = async {
            let (bundle, columns) = self.gather(rerun.clone()).await?;
            let pack = Pack::new(bundle, columns);
            self.run("Writing the data", pack.cost(), pack).await?
        };
        let archive = self.session.archives.get(rerun.clone(), pack).await?;
        let pieces = archive.len().div_ceil(PIECE_BYTES);
        let bytes = archive
            .chunks(PIECE_BYTES)
            .nth(piece)
            .ok_or_else(|| bad_request(format!("`piece` counts from 0, and must be below {pieces}.")))?;
        Ok(ZipPiece { pieces, base64: BASE64_STANDARD.encode(bytes), warnings: Vec::new() })
    }

    async fn gather(self, request: Rerun) -> Result<Gathered, Problem> {
        let Rerun { fit, rotate, confirm, invariance, factor_names } = request;
        match (fit, rotate, confirm, invariance) {
            (Some(fit), None, None, None) => Box::pin(self.gather_fit(fit, &factor_names)).await,
            (None, Some(rotate), None, None) => {
                let model = Box::pin(self.rotate(Rotate { weights: None, ..rotate.clone() })).await?;
                let origin = Origin::Pasted(&rotate.loadings, &rotate.rotation);
                Ok((Explored { origin, model: &model, factor_names: &factor_names }.bundle(), Vec::new()))
            }
            (None, None, Some(confirm), None) => {
                let confirmed = Box::pin(self.confirm(Confirm { modifications: false, ..confirm.clone() })).await?;
                Box::pin(self.gather_confirmatory(&confirm, Outcome::Model(&confirmed, &confirm.equal))).await
            }
            (None, None, None, Some(invariance)) => {
                let steps = Box::pin(self.invariance(invariance.clone())).await?;
                let protocol::Invariance { sample, model, estimator, group, partial } = invariance;
                let confirm = Confirm { sample, model, estimator, group: Some(group), partial, ..Confirm::default() };
                Box::pin(self.gather_confirmatory(&confirm, Outcome::Invariance(&steps))).await
            }
            _ => {
                let message = "Give exactly one of `fit`, `rotate`, `confirm` and `invariance`.";
                Err(bad_request(message))
            }
        }
    }

    async fn gather_fit(self, request: Fit, factor_names: &[String]) -> Result<Gathered, Problem> {
        if request.extraction == Extraction::Dwls {
            self.require_rows("Scripts for DWLS")?;
        }
        let model = self.fit(Fit { bootstrap: None, scores: None, ..request.clone() }).await?;
        let sample = crate::fit::analysed_sample(&request);
        let (selection, analysed) = (self.select(&sample).await?, self.analysed(&sample).await?);
        let given = self.given_matrix(&sample).await?;
        let data = self.handed_over(&sample, &selection, &selection.columns, given.as_ref())?;
        let fitted =
            Fitted { request: &request, data, matrix: &to_rows(&analysed.matrix), sds: analysed.sds.as_deref() };
        let bundle = Explored { origin: Origin::Fitted(fitted), model: &model, factor_names }.bundle();
        Ok((bundle, selection.columns.clone()))
    }

    async fn gather_confirmatory(self, request: &Confirm, result: Outcome<'_>) -> Result<Gathered, Problem> {
        let is_fiml = matches!(result, Outcome::Model(confirmed, _) if confirmed.missing == Missing::Fiml);
        if is_fiml || request.estimator != Estimator::Ml || request.group.is_some() {
            self.require_rows("Scripts for FIML, MLR, WLSMV and groups")?;
        }
        let terms = self.read_model(&request.model)?;
        let variables = Some(syntax::observed(&terms).into_iter().map(str::to_owned).collect());
        let (correlation, missing) = (Some(Correlation::Pearson), Some(Missing::Listwise));
        let sample = Sample { variables, correlation, missing, seed: None, ..request.sample.clone() };
        let selection = self.select(&sample).await?;
        let (columns, labels) = match &request.group {
            Some(group) => self.with_groups(&selection, group)?,
            None => (selection.columns.clone(), Vec::new()),
        };
        let given = self.given_matrix(&sample).await?;
        let data = self.handed_over(&sample, &selection, &columns, given.as_ref())?;
        let groups =
            request.group.as_ref().map(|variable| Groups { variable, labels: &labels, partial: &request.partial });
        let missing = if crate::confirm::keeps_gaps(request.estimator, &request.sample) {
            Missing::Fiml
        } else {
            Missing::Listwise
        };
        let bundle =
            Confirmatory { data, terms: &terms, estimator: request.estimator, missing, groups, result }.bundle();
        Ok((bundle, columns))
    }

    /// The rows that are in a group, with a last column that numbers the groups, and the groups' labels.
    fn with_groups(self, selection: &Selection, name: &String) -> Result<(Vec<Rc<Column>>, Vec<String>), Problem> {
        let (filters, labels): (Vec<_>, _) =
            self.groups_of(name, selection.rows.as_deref().map(Vec::as_slice))?.into_iter().unzip();
        let variable = self.variable(name)?;
        let numbered = |place: usize| {
            let value = variable.text(selection.file_row(place))?;
            let keeps = |filter: &RowFilter| matches!(filter, RowFilter::Values { keep, .. } if keep.contains(&value));
            Some((place as u32, filters.iter().position(keeps)? as f64 + 1.0))
        };
        let (rows, numbers): (Vec<u32>, _) = (0..selection.columns[0].len()).filter_map(numbered).unzip();
        let columns = selection.columns.iter().map(|column| column.take(&rows)).chain([Column::from_values(numbers)]);
        Ok((columns.map(Rc::new).collect(), labels))
    }

    /// `None` for data that have rows.
    async fn given_matrix(self, sample: &Sample) -> Result<Option<GivenMatrix>, Problem> {
        if self.session.dataset()?.matrix.is_none() && self.summary().is_none() {
            return Ok(None);
        }
        let estimated = self.estimated(sample).await?;
        Ok(Some((to_rows(&estimated.matrix), estimated.given.as_ref().and_then(|given| given.sds.clone()))))
    }

    fn handed_over<'a>(
        self,
        sample: &'a Sample,
        selection: &'a Selection,
        columns: &[Rc<Column>],
        given: Option<&'a GivenMatrix>,
    ) -> Result<Data<'a>, Problem> {
        let form = match given {
            Some((correlations, sds)) => Form::Matrix { correlations, sds: sds.as_deref() },
            None => Form::Rows {
                kept: columns[0].len(),
                in_file: self.session.dataset()?.rows,
                has_gaps: complete_rows(columns).is_some(),
            },
        };
        Ok(Data { variables: &selection.names, reversed: &sample.reverse, form })
    }
}

/// The correlations of the chosen variables, and any standard deviations.
type GivenMatrix = (protocol::Rows, Option<Vec<f64>>);
