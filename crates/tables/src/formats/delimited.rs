//! Delimited text: its separator and its rows.

use super::text::Text;
use crate::limits;
use crate::number::parse;
use crate::printed::{Entry, is_r_index};
use crate::source::{Record, Row, Source, Visitor};
use csv_core::ReadFieldResult;
use itertools::Itertools;
use protocol::{Problem, ProblemCode};
use wide::u8x16;

#[derive(Clone, Copy)]
pub struct Delimited<'a> {
    text: Text<'a>,
    /// A space stands for any run of spaces and tabs.
    separator: u8,
    /// Whether line 1 only declares the separator.
    declared: bool,
}

impl<'a> Delimited<'a> {
    pub fn new(text: Text<'a>, separator: Option<char>) -> Result<Self, Problem> {
        let declaration = match text.window().text.trim_start_matches('"').as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] => Some(char::from(*separator)),
            _ => None,
        };
        let with = |separator| Self { text, separator, declared: declaration.is_some() };
        match separator.or(declaration) {
            Some(mark) if mark.is_ascii() && !"\"\r\n".contains(mark) => Ok(with(mark as u8)),
            Some(mark) => Err(Problem::new(ProblemCode::BadRequest, format!("{mark:?} cannot separate cells."))),
            None => {
                let scored = b" |;\t,".map(|separator| (with(separator).plausibility(), separator));
                let best = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(b',', |best| best.1);
                let mut rivals = b"\t; ".map(with).into_iter().filter(|_| best == b',');
                Ok(rivals.find(Self::explains_commas).unwrap_or(with(best)))
            }
        }
    }

    pub fn separator(&self) -> char {
        self.separator.into()
    }

    /// From 0 to 1: the right separator splits most lines, and leaves cells that hold no other separator.
    fn plausibility(&self) -> f64 {
        let cleanliness = |cell: &str| {
            let is_number = |text: &str| parse(text.trim_end_matches('*'), '.').is_some();
            if cell.len() == 1 && cell != "," && cell != ";" || cell.is_empty() || is_number(cell) {
                1.0
            } else if cell.split_whitespace().tuple_windows().any(|(a, b)| is_number(a) && is_number(b)) {
                0.1
            } else if cell.contains(['\t', ';', '|', '"']) || cell.contains(',') && !cell.contains(", ") {
                0.3
            } else {
                0.9
            }
        };
        let (mut rows, mut split, mut total) = (0.0, 0.0, 0.0);
        // Whatever stops the scan is reported when the file is read.
        let _ = self.scan(&mut |record| {
            rows += 1.0;
            let count = record.spans.len().min(40);
            if count > 1 {
                split += 1.0;
                total += record.cells().take(count).map(cleanliness).sum::<f64>() / count as f64;
            }
            Ok(rows < ROWS_JUDGED as f64)
        });
        // Titles and notes may make up half of the lines.
        total / f64::max(split, rows / 2.0).max(1.0) * if self.separator == b' ' { 0.75 } else { 1.0 }
    }

    /// Whether this separator leaves each comma in a number, an index or prose, so that commas separate nothing.
    fn explains_commas(&self) -> bool {
        let is_prose = |cell: &str| {
            cell.contains(char::is_alphabetic)
                && cell.split(',').skip(1).all(|after| after.is_empty() || after.starts_with(' '))
        };
        let has_comma = |cell: &&str| cell.contains(',') && !is_prose(cell);
        // ",4" and "12," are rather padded cells.
        let is_decimal = |cell: &str| {
            cell.len() > 2 && !cell.ends_with(',') && Entry::parse(cell, ',').and_then(Entry::number).is_some()
        };
        let rows = self.head(ROWS_JUDGED).unwrap_or_default();
        rows.iter().flat_map(Row::filled).filter(has_comma).all(|cell| is_decimal(cell) || is_r_index(cell))
            && rows.iter().any(|row| row.cells.len() > 1 && row.filled().any(|cell| has_comma(&cell)))
    }

    /// Splits the line at `start` and returns its end, unless it holds a quote.
    #[inline(never)]
    fn split_plain(&self, bytes: &[u8], start: usize, spans: &mut Vec<(usize, usize)>) -> Option<usize> {
        let rest = &bytes[start..];
        let end = start + memchr::memchr3(b'\n', b'\r', b'"', rest).unwrap_or(rest.len());
        if bytes.get(end) == Some(&b'"') {
            return None;
        }
        let aligned = self.separator == b' ';
        let other = if aligned { b'\t' } else { self.separator };
        let mut from = start;
        // Sixteen bytes at a time; what lies past the line's end is masked off.
        for block in (start..end).step_by(16) {
            let sixteen = u8x16::from(
                bytes[block..]
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(|| std::array::from_fn(|at| bytes.get(block + at).copied().unwrap_or(0))),
            );
            let found = sixteen.simd_eq(u8x16::splat(self.separator)) | sixteen.simd_eq(u8x16::splat(other));
            let mut marks = found.to_bitmask() & ((1 << (end - block).min(16)) - 1);
            // Answers of one character put a separator in every other place, so only the first must be looked for.
            if marks == 0x5555 || marks == 0xaaaa {
                let first = block + marks.trailing_zeros() as usize;
                let mut cells: [_; 8] =
                    std::array::from_fn(|cell| ((first + 2 * cell).wrapping_sub(1), first + 2 * cell));
                (cells[0].0, from, marks) = (from, first + 15, 0);
                spans.extend_from_slice(&cells);
            }
            spans.extend((0..marks.count_ones()).map(|_| {
                let at = block + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                (std::mem::replace(&mut from, at + 1), at)
            }));
            if aligned && spans.len() > WIDEST {
                spans.retain(|(from, to)| from < to);
            }
            if spans.len() > WIDEST {
                break;
            }
        }
        spans.push((from, end));
        if aligned {
            spans.retain(|(from, to)| from < to);
        }
        Some(end)
    }

    /// Unquotes the record at `at` into `cells` and returns its end, or `None` if a quote is never closed.
    fn split_quoted(
        &self,
        reader: &mut csv_core::Reader,
        bytes: &[u8],
        mut at: usize,
        cells: &mut Vec<u8>,
        spans: &mut Vec<(usize, usize)>,
    ) -> Option<usize> {
        let mut buffer = [0; 256];
        while spans.len() <= WIDEST {
            at += bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
            if matches!(bytes.get(at), None | Some(b'\r' | b'\n')) {
                spans.extend((self.separator != b' ').then_some((0, 0)));
                reader.read_field(b"\n", &mut buffer);
                break;
            }
            let start = cells.len();
            let record_end = loop {
                // The last line may lack its line break.
                let input = if at < bytes.len() { &bytes[at..] } else { b"\n" };
                let (result, read, written) = reader.read_field(input, &mut buffer);
                cells.extend_from_slice(&buffer[..written]);
                at += read;
                match result {
                    ReadFieldResult::Field { record_end } => break record_end,
                    _ if at > bytes.len() => return None,
                    _ => {}
                }
            };
            spans.push((start, cells.len()));
            if record_end {
                return Some(at - 1);
            }
        }
        Some(at)
    }
}

const ROWS_JUDGED: usize = 40;

/// A spreadsheet may pad each line with separators up to its own width.
const WIDEST: usize = 16_384;

fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count().max(memchr::memchr_iter(b'\r', text).count())
}

impl Source for Delimited<'_> {
    fn scan(&self, visit: Visitor) -> Result<(), Problem> {
        let (mut window, mut reader) = (self.text.window(), None);
        let (mut spans, mut unquoted) = (Vec::new(), Vec::new());
        let (mut start, mut line) = (0, 1);
        while start < window.text.len() || !window.is_last() {
            let bytes = window.text.as_bytes();
            spans.clear();
            unquoted.clear();
            let plain = self.split_plain(bytes, start, &mut spans);
            let end = plain.or_else(|| {
                let reader =
                    reader.get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(self.separator).build());
                self.split_quoted(reader, bytes, start, &mut unquoted, &mut spans)
            });
            // The record may go on past the window, and so may its line break.
            if !window.is_last() && end.is_none_or(|end| end + 1 >= bytes.len()) {
                reader.iter_mut().for_each(csv_core::Reader::reset);
                window.advance(std::mem::take(&mut start));
                continue;
            }
            let end = end.ok_or_else(|| {
                let message = format!("A quotation mark on line {line} is never closed. Close it or remove it.");
                Problem::new(ProblemCode::BadTable, message)
            })?;
            let (text, lines) = match plain {
                Some(_) => (window.text.as_str(), 1),
                None => (std::str::from_utf8(&unquoted).unwrap_or_default(), 1 + line_breaks(&bytes[start..end])),
            };
            let blank = |&(start, end): &(usize, usize)| start == end;
            while spans.len() > limits::COLUMNS && spans.len() <= WIDEST && spans.last().is_some_and(blank) {
                spans.pop();
            }
            // A matrix at the limit has a column of names too.
            limits::check(0, spans.len().saturating_sub(1))?;
            let record = Record { line, text, spans: &spans };
            let skipped = record.is_blank() || bytes[start..].starts_with(b"```") || self.declared && line == 1;
            if !skipped && !visit(&record)? {
                break;
            }
            start = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            line += lines;
        }
        Ok(())
    }

    fn lines(&self) -> usize {
        self.text.lines
    }
}
