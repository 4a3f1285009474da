//! Recognises a file's format by its first bytes, whatever its name.

mod archive;
pub mod delimited;
pub mod spss;
pub mod stata;
pub mod text;
pub mod workbook;

use crate::File;
use protocol::{Problem, ProblemCode};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Workbook,
    Spss,
    Stata,
}

const FOREIGN: [(&[u8], &str); 9] = [
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"\x1f\x8b", "a compressed file, such as R's .rds"),
    (b"{\\rtf", "a word processor's document"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "an XML document"),
];

impl Format {
    pub fn of(file: &dyn File) -> Result<Self, Problem> {
        let bytes = &*file.read(0, 16);
        let starts = |mark: &[u8]| bytes.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        match bytes {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Ok(Self::Workbook),
            [b'$', b'F', b'L', b'2' | b'3', ..] => Ok(Self::Spss),
            // Before Stata 13: the release, the byte order and a 1.
            [104..=115, 1 | 2, 1, ..] => Ok(Self::Stata),
            _ if starts(b"<stata_dta>") => Ok(Self::Stata),
            _ => {
                FOREIGN.iter().find(|(mark, _)| starts(mark)).map_or(Ok(Self::Text), |(_, kind)| Err(unsupported(kind)))
            }
        }
    }
}

fn unsupported(kind: &str) -> Problem {
    let message =
        format!("The file is {kind}, not a table. Save the data as CSV, as a workbook, or for SPSS or Stata.");
    Problem::new(ProblemCode::UnsupportedFile, message)
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    let message = format!("The file is damaged or incomplete ({cause}). Download or export it again.");
    Problem::new(ProblemCode::DamagedFile, message)
}

/// The four bytes at `at` as a number, if the file reaches so far.
fn number_at(bytes: &[u8], at: usize, is_big_endian: bool) -> Option<usize> {
    let four = *bytes.get(at..)?.first_chunk()?;
    Some(if is_big_endian { u32::from_be_bytes(four) } else { u32::from_le_bytes(four) } as usize)
}
