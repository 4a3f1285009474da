//! Writes the scripts and their data into a zip file.

use crate::job::Job;
use crate::refusal::bug;
use columns::Column;
use protocol::Problem;
use rerun::{Bundle, DATA_FILE, R_FILE, SPSS_FILE, number};
use serde::{Deserialize, Serialize};
use std::io::{self, BufWriter, Cursor, Write};
use std::rc::Rc;
use zip::{ZipWriter, write::SimpleFileOptions};

/// A quick level, since a million rows are 50 MB of text.
const COMPRESSION: i64 = 2;
/// The longest text of a number, with its comma.
const LONGEST_CELL: u64 = 25;

#[derive(Serialize, Deserialize)]
pub(crate) struct Pack {
    files: Vec<(String, String)>,
    headings: Vec<String>,
    columns: Vec<Rc<Column>>,
}

impl Pack {
    pub fn new(Bundle { r, spss, files, headings }: Bundle, columns: Vec<Rc<Column>>) -> Self {
        // SPSS reads a syntax file in the system's encoding unless its first line says otherwise.
        let spss = spss.ok().map(|script| (SPSS_FILE, format!("* Encoding: UTF-8.\n{}", script.text)));
        let files = [(R_FILE, r.text)].into_iter().chain(spss).chain(files);
        Self { files: files.map(|(name, text)| (name.to_owned(), text)).collect(), headings, columns }
    }

    /// Roughly the nanoseconds that it takes.
    pub fn cost(&self) -> f64 {
        50.0 * (self.cells() + self.files.iter().map(|(_, text)| text.len() as u64).sum::<u64>()) as f64
    }

    fn cells(&self) -> u64 {
        self.columns.iter().map(|column| column.len() as u64).sum()
    }

    fn zip(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_level(Some(COMPRESSION));
        for (name, text) in &self.files {
            zip.start_file(name, options)?;
            zip.write_all(text.as_bytes())?;
        }
        if !self.columns.is_empty() {
            zip.start_file(DATA_FILE, options.large_file(self.cells() * LONGEST_CELL > zip::ZIP64_BYTES_THR))?;
            self.write_rows(BufWriter::with_capacity(1 << 16, &mut zip))?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Each level of a rating is turned into text once.
    fn write_rows(&self, mut csv: impl Write) -> io::Result<()> {
        let texts = |column: &Rc<Column>| match &**column {
            Column::Coded { levels, .. } => levels.iter().copied().map(number).collect(),
            Column::Real(_) => Vec::new(),
        };
        let texts: Vec<Vec<String>> = self.columns.iter().map(texts).collect();
        csv.write_all(self.headings.join(",").as_bytes())?;
        for row in 0..self.columns[0].len() {
            for (place, (column, texts)) in self.columns.iter().zip(&texts).enumerate() {
                csv.write_all(if place == 0 { b"\n" } else { b"," })?;
                match &**column {
                    Column::Coded { codes, .. } => {
                        csv.write_all(texts.get(usize::from(codes[row])).map_or(&[], String::as_bytes))?
                    }
                    Column::Real(values) if values[row].is_nan() => {}
                    Column::Real(values) => csv.write_all(number(values[row]).as_bytes())?,
                }
            }
        }
        csv.write_all(b"\n")?;
        csv.flush()
    }
}

impl Job for Pack {
    type Output = Result<Vec<u8>, Problem>;

    fn run(self) -> Self::Output {
        self.zip().map_err(bug)
    }
}
