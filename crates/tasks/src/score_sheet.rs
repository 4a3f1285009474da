//! `scoreSheet`: a window on the scores, beside the file's own columns, as values or as CSV.

use crate::context::Context;
use crate::memo::Memo;
use crate::refusal::bug;
use protocol::{
    Coverage, MOST_CELLS, Problem, ProblemCode, Score, ScoreSheet, SheetRow, TabulateScores, counted, spreadsheet_text,
};
use stats::matrix::defined;

/// The scores of every row of the file, kept so that a download in many pieces scores the rows once.
pub(crate) struct Sheet {
    width: usize,
    /// Row after row, with NaN where there is no score.
    values: Vec<f64>,
    coverage: Vec<Coverage>,
}

pub(crate) type Sheets = Memo<Score, Sheet, 1>;

impl Context<'_> {
    pub async fn score_sheet(self, request: TabulateScores) -> Result<ScoreSheet, Problem> {
        let TabulateScores { score, beside, start, count, csv } = request;
        let total = self.require_rows("Scores")?;
        let (all, places) = (&self.session.dataset()?.variables, self.places(&beside)?);
        let sheet = self.session.sheets.get(score.clone(), self.sheet(&score, total)).await?;
        let window = start..start.saturating_add(count).min(total);
        if window.len().saturating_mul(places.len() + sheet.width) > MOST_CELLS {
            let message = format!("A window holds up to {}. Ask for fewer rows.", counted(MOST_CELLS, "cell"));
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        let rows = window.map(|row| SheetRow {
            number: row + 1,
            beside: places.iter().map(|&place| all[place].as_written(row)).collect(),
            scores: sheet.values[row * sheet.width..][..sheet.width].iter().copied().map(defined).collect(),
            coverage: sheet.coverage[row],
        });
        let (rows, csv) = if csv { (Vec::new(), Some(lines(rows)?)) } else { (rows.collect(), None) };
        let count = |coverage| sheet.coverage.iter().filter(|&&each| each == coverage).count();
        let (scored, partly_scored) = (total - count(Coverage::Not), count(Coverage::Partly));
        Ok(ScoreSheet { total, scored, partly_scored, beside, rows, csv, warnings: Vec::new() })
    }

    async fn sheet(self, score: &Score, rows: usize) -> Result<Sheet, Problem> {
        let scored = self.scored(score).await?;
        let width = scored.width;
        let mut sheet = Sheet { width, values: vec![f64::NAN; rows * width], coverage: vec![Coverage::Not; rows] };
        for row in scored.rows() {
            sheet.values[row.row * width..][..width].copy_from_slice(row.scores);
            sheet.coverage[row.row] = if row.has_gaps { Coverage::Partly } else { Coverage::Fully };
        }
        Ok(sheet)
    }
}

fn lines(rows: impl Iterator<Item = SheetRow>) -> Result<String, Problem> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for row in rows {
        let beside: Vec<_> = row.beside.iter().map(|text| text.as_deref().map(spreadsheet_text)).collect();
        writer.serialize((row.number, beside, &row.scores, row.coverage.word())).map_err(bug)?;
    }
    String::from_utf8(writer.into_inner().map_err(bug)?).map_err(bug)
}
