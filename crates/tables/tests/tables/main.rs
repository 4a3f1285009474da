//! Each reading rule by example, and the readers by their properties.

mod formats;
mod matrices;
mod pasted;
mod properties;
mod rows;

use protocol::{Open, Problem};
use tables::{Dataset, Variable};

fn try_open(bytes: impl Into<Vec<u8>>, options: &Open) -> Result<Dataset, Problem> {
    tables::read(&bytes.into(), options, &|_| {})
}

#[track_caller]
fn open(bytes: impl Into<Vec<u8>>) -> Dataset {
    try_open(bytes, &Open::default()).unwrap()
}

#[track_caller]
fn refusal(bytes: impl Into<Vec<u8>>) -> Problem {
    try_open(bytes, &Open::default()).err().expect("the file was read")
}

fn file(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn items(data: &Dataset) -> impl Iterator<Item = &Variable> {
    data.variables.iter().filter(|variable| variable.summary.left_out.is_none())
}

fn names(data: &Dataset) -> Vec<&str> {
    items(data).map(|item| item.summary.name.as_str()).collect()
}

/// The default variables' cells, row by row.
fn cells(data: &Dataset) -> Vec<Vec<Option<String>>> {
    (0..data.rows).map(|row| items(data).map(|item| item.text(row)).collect()).collect()
}

/// The first 120 rows of bfi's first 8 items, on which the fixtures are based.
fn survey() -> Vec<Vec<Option<String>>> {
    let text = String::from_utf8(file("public/samples/bfi.csv")).unwrap();
    let row = |line: &str| line.split(',').take(8).map(|cell| (!cell.is_empty()).then(|| cell.to_owned())).collect();
    text.lines().skip(1).take(120).map(row).collect()
}

/// The survey as CSV under `header`, with each answer written by `write(row, column, answer)`.
fn survey_as(header: &str, write: impl Fn(usize, usize, usize) -> String) -> String {
    let line = |(row, answers): (usize, &Vec<Option<String>>)| {
        let cell = |column: usize| {
            answers[column].as_ref().map_or(String::new(), |answer| write(row, column, answer.parse().unwrap()))
        };
        (0..8).map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    format!("{header}\n{}", survey().iter().enumerate().map(line).collect::<String>())
}
