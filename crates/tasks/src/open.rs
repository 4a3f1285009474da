//! `open` and `loadings`: read a file or pasted text, and say what was understood.

use crate::context::Host;
use crate::refusal::{bad_request, bug};
use crate::request;
use crate::summary::SummaryFile;
use protocol::{Layout, Open, Opened, PastedLoadings, Problem, ProblemCode, ReadLoadings, Rows, counted};
use tables::{Dataset, File};

/// The data set, the summary if the file is one, and the `open` result as JSON.
pub(crate) fn open(
    id: &str,
    options: &str,
    file: &dyn File,
    host: &dyn Host,
) -> Result<(Dataset, Option<SummaryFile>, String), Problem> {
    let options: Open = request::parse(options)?;
    if options.sample_size.is_some_and(|size| size < 3) {
        return Err(bad_request("The sample size must be at least 3."));
    }
    let summary = SummaryFile::read(file).transpose()?;
    let dataset = match &summary {
        Some(summary) => summary.dataset(),
        None => tables::read(file, &options, &|fraction| host.progress("Reading the file", fraction))?,
    };
    let of_matrix = dataset.matrix.as_ref().and_then(|matrix| matrix.sample_size);
    let opened = Opened {
        id: id.to_owned(),
        rows: dataset.rows,
        sample_size: summary.as_ref().map(SummaryFile::rows).or(of_matrix),
        columns: dataset.variables.iter().map(|variable| variable.summary.clone()).collect(),
        reading: dataset.reading.clone(),
        doubts: dataset.doubts.clone(),
        warnings: dataset.warnings.clone(),
    };
    Ok((dataset, summary, serde_json::to_string(&opened).map_err(bug)?))
}

pub(crate) fn loadings(request: ReadLoadings) -> Result<PastedLoadings, Problem> {
    let mut loadings = tables::read_loadings(&request.text)?;
    let factors = loadings.pattern.first().map_or(0, Vec::len);
    loadings.phi = request.phi.map(|text| factor_correlations(text, factors)).transpose()?;
    Ok(PastedLoadings { loadings, warnings: Vec::new() })
}

fn factor_correlations(text: String, factors: usize) -> Result<Rows, Problem> {
    let refusal =
        |cause: String| Problem::new(ProblemCode::BadTable, format!("The factor correlations do not fit. {cause}"));
    let options = Open { layout: Some(Layout::Matrix), ..Open::default() };
    let read = tables::read(&text, &options, &|_| {}).map_err(|problem| refusal(problem.message))?;
    match read.matrix.map(|matrix| matrix.correlations).unwrap_or_default() {
        phi if phi.len() == factors => Ok(phi),
        phi => Err(refusal(format!("They are of {}, and the loadings have {factors}.", counted(phi.len(), "factor")))),
    }
}
