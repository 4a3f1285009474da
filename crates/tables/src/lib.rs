//! Reads the bytes of a data file into a data set. `docs/data.md` states the rules.
//!
//! Text and sheets are a `Source` of rows, which holds either a `matrix`, or a `header` above respondents' `rows`.
//! SPSS and Stata files give their columns directly. From there every format takes the same path: `interpret` turns
//! each column's distinct texts into values, and `choice` picks the default variables.

mod cells;
mod choice;
mod codes;
mod dataset;
mod file;
mod formats;
mod gather;
mod header;
mod interpret;
mod limits;
mod loadings;
mod matrix;
mod names;
mod number;
mod printed;
mod prior;
mod report;
mod rows;
mod scales;
mod source;
mod stems;
mod wording;
mod words;

pub use dataset::{Dataset, GivenMatrix, Variable};
pub use file::File;
pub use loadings::read_loadings;
pub use prior::read_prior;
pub use report::reading;
pub use wording::read_wording;

use formats::Format;
use formats::delimited::Delimited;
use formats::text::Text;
use formats::workbook::Workbook;
use protocol::{Doubt, Layout, Open, Problem, ProblemCode, Reading, listed};
use source::Source;

/// Told the share of the file that has been read.
pub type Progress<'a> = &'a dyn Fn(f64);

pub fn read(file: &dyn File, options: &Open, progress: Progress) -> Result<Dataset, Problem> {
    match Format::of(file)? {
        Format::Spss => interpret::dataset(formats::spss::read(&file.whole(), progress)?, options),
        Format::Stata => interpret::dataset(formats::stata::read(&file.whole(), progress)?, options),
        Format::Workbook => read_workbook(Workbook::open(&file.whole())?, options, progress),
        Format::Text => {
            let text = Text::of(file, options.encoding.as_deref())?;
            let source = Delimited::new(text, options.separator)?;
            let (separator, encoding) = (Some(source.separator()), Some(text.encoding().into()));
            read_source(
                &source,
                options,
                Reading { separator, encoding, ..report::reading("Delimited text") },
                progress,
            )
        }
    }
}

/// Reads the sheet that was asked for, or else the first that holds a data table.
fn read_workbook(mut workbook: Workbook, options: &Open, progress: Progress) -> Result<Dataset, Problem> {
    let sheets = workbook.names();
    let decimal = options.decimal.unwrap_or('.');
    // Notes, codebooks and summaries have few rows or few columns of numbers.
    let merit = |outcome: &Result<Dataset, Problem>| match outcome {
        Ok(dataset) => {
            let numeric = dataset.variables.iter().filter(|variable| variable.summary.left_out.is_none()).count();
            let is_table = dataset.matrix.is_some()
                || numeric >= 3 && dataset.rows >= 30
                || !dataset.reading.recoded.is_empty() && numeric >= 3;
            let is_unordered = dataset
                .doubts
                .iter()
                .any(|doubt| matches!(doubt, Doubt::Answers { variables, .. } if variables.len() > 2));
            if is_table || is_unordered { usize::MAX } else { 1 + dataset.rows * numeric }
        }
        Err(problem) if problem.code == ProblemCode::EmptyFile => 0,
        Err(problem) if problem.code == ProblemCode::BadTable => 30,
        Err(problem) if problem.code == ProblemCode::UnknownVariable => 2,
        Err(_) => usize::MAX,
    };
    let mut best = None;
    for name in sheets.iter().filter(|&name| options.sheet.as_ref().is_none_or(|wanted| wanted == name)) {
        let reading = Reading {
            sheets: sheets.clone(),
            sheet: Some(name.clone()),
            decimal: Some(decimal),
            ..report::reading(workbook.format())
        };
        let sheet = workbook.sheet(name, decimal, &|share| progress(0.9 * share))?;
        let outcome = read_source(&sheet, options, reading, &|share| progress(0.9 + 0.1 * share));
        if merit(&outcome) == usize::MAX {
            return outcome;
        }
        best = best.filter(|best| merit(best) >= merit(&outcome)).or(Some(outcome));
    }
    best.unwrap_or_else(|| {
        Err(match &options.sheet {
            Some(wanted) => Problem::new(
                ProblemCode::BadRequest,
                format!("There is no sheet named {wanted}, only {}.", listed(&sheets)),
            ),
            None => Problem::new(ProblemCode::EmptyFile, "The workbook has no sheets. Choose one that holds data."),
        })
    })
}

fn read_source(source: &dyn Source, options: &Open, reading: Reading, progress: Progress) -> Result<Dataset, Problem> {
    let head = source.head(header::ROWS_EXAMINED)?;
    if head.is_empty() {
        return Err(Problem::new(ProblemCode::EmptyFile, "The file is empty. Choose one that holds data."));
    }
    let decimal = number::decimal_mark(options.decimal.or(reading.decimal), &head, reading.separator)?;
    let reading = Reading { decimal: Some(decimal), preview: report::preview(&head), ..reading };
    if options.layout != Some(Layout::Rows)
        && let Some(dataset) = matrix::read(source, &head, options, &reading)?
    {
        return Ok(dataset);
    }
    interpret::dataset(rows::read(source, &head, options, reading, progress)?, options)
}
