//! Reads a pattern matrix as it is copied from a paper, SPSS or R.

use crate::formats::delimited::Delimited;
use crate::formats::text::Text;
use crate::names::{key, make_distinct};
use crate::number::decimal_mark;
use crate::printed::{Entry, Line, Margin};
use crate::source::{Row, Source};
use itertools::Itertools;
use protocol::{Loadings, Problem, ProblemCode};

const MOST_BYTES: usize = 1_000_000;
/// How the lines below the loadings start.
const SUMMARIES: [&str; 10] = [
    "ssloadings",
    "eigenvalue",
    "proportionvar",
    "ofvariance",
    "ofthevariance",
    "varianceexplained",
    "explainedvariance",
    "extractionmethod",
    "rotationmethod",
    "factorcorrelation",
];

fn refusal(message: String) -> Problem {
    Problem::new(ProblemCode::BadTable, message)
}

pub fn read_loadings(text: &str) -> Result<Loadings, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new(
            ProblemCode::TooLarge,
            "The text exceeds the limit of 1 MB. Paste only the loadings.",
        ));
    }
    let source = Delimited::new(Text::decoded(&text), None)?;
    let rows = source.head(usize::MAX)?;
    let decimal = decimal_mark(None, &rows, Some(source.separator()))?;
    let parse = |row: &Row| Line::parse(&row.cells.iter().map(String::as_str).collect_vec(), decimal);
    let has_fraction =
        |line: &Line| line.entries.iter().filter_map(|entry| entry.number()).any(|value| value.fract() != 0.0);
    let Some(first) = rows.iter().position(|row| has_fraction(&parse(row)) && !key(row.cell(0)).starts_with("table"))
    else {
        return Err(refusal(
            "The text holds no loadings. Paste a row for each variable and a column for each factor.".into(),
        ));
    };
    let is_item = |row: &&Row| {
        let label = key(&parse(row).label);
        key(row.cell(0)) != "note"
            && !SUMMARIES.iter().any(|start| label.starts_with(start))
            && !matches!(Margin::named(&label), Some(Margin::Other))
    };
    let mut body = rows[first..].iter().take_while(is_item).map(|row| (row, parse(row))).collect_vec();
    // R heads its summary with the factors' names, and papers put headings between groups of items.
    while body
        .last()
        .is_some_and(|(_, line)| !has_fraction(line) && line.entries.iter().all(|entry| *entry == Entry::Blank))
    {
        body.pop();
    }
    let lines = text.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect_vec();
    let aligned = source.separator() == ' ';
    let has_gaps =
        aligned && body.iter().map(|(_, line)| line.entries.len()).filter(|&count| count > 0).dedup().count() > 1;
    body.retain(|(row, line)| line.has_numbers() || has_gaps && row.cells.len() == 1);
    if body.len() < 2 {
        return Err(refusal("The text holds the loadings of fewer than two variables.".into()));
    }
    if has_gaps {
        align(&mut body, &lines)?;
    } else if !aligned {
        let indent = body.iter().map(|(_, line)| line.indent).min().unwrap_or(0);
        if let Some((row, line)) =
            body.iter().find(|(_, line)| line.indent > indent && !line.label.is_empty() && indent > 0)
        {
            return Err(refusal(format!(
                "On line {}, “{}” is not a number. Correct it.",
                row.line,
                row.cell(line.indent - 1)
            )));
        }
    }
    let heads = rows[..first].iter().rev().find(|row| row.filled().count() > 1).map(|row| row.filled().collect_vec());
    assemble(&body.into_iter().map(|(_, line)| line).collect_vec(), &heads.unwrap_or_default())
}

/// Where blanks left no entry, puts each number in the column in which it ends.
fn align(body: &mut [(&Row, Line)], lines: &[String]) -> Result<(), Problem> {
    let ends = |(row, line): &(&Row, Line)| {
        let text = lines.get(row.line - 1).map_or("", String::as_str).chars().chain([' ']);
        let all = text.tuple_windows().positions(|(a, b)| !a.is_whitespace() && b.is_whitespace()).collect_vec();
        all[all.len().saturating_sub(line.entries.len())..].to_vec()
    };
    let places = body.iter().map(ends).collect_vec();
    let columns = places.iter().flatten().copied().sorted().dedup().collect_vec();
    if columns.len() < 2 || columns.windows(2).any(|pair| pair[1] - pair[0] < 3) {
        let message =
            "The rows differ in length and do not line up. Separate the cells with tabs, or write 0 for each blank.";
        return Err(refusal(message.into()));
    }
    for ((_, line), own) in body.iter_mut().zip(places) {
        let entry = |column| own.iter().position(|end| end == column).map_or(Entry::Blank, |place| line.entry(place));
        line.entries = columns.iter().map(entry).collect();
    }
    Ok(())
}

fn assemble(lines: &[Line], heads: &[&str]) -> Result<Loadings, Problem> {
    let width = lines.iter().map(|line| line.entries.len()).max().unwrap_or(0);
    crate::limits::check(0, width.max(lines.len()))?;
    let columns = (0..width).map(|place| lines.iter().map(|line| line.entry(place).number()).collect_vec());
    let columns = columns.filter(|column| column.iter().any(Option::is_some)).collect_vec();
    let (mut loadings, mut factors, mut numbers) = (Loadings::default(), Vec::new(), None);
    for (place, column) in columns.iter().enumerate() {
        let head = (heads.len() + place).checked_sub(columns.len()).map(|head| heads[head]);
        let whole: Option<Vec<f64>> = column.iter().copied().collect();
        let counts_items = place == 0
            && whole.as_ref().is_some_and(|all| all.iter().all(|value| value.fract() == 0.0 && *value >= 1.0));
        match head.and_then(Margin::named) {
            _ if counts_items => numbers = whole,
            Some(Margin::Mean) => loadings.means = whole,
            Some(Margin::Sd) => loadings.sds = whole,
            Some(Margin::Other) => {}
            None => factors.push(column),
        }
    }
    let name = |(row, line): (usize, &Line)| match line.name() {
        name if name.is_empty() || name.starts_with('[') => {
            format!("X{}", numbers.as_ref().map_or(row as f64 + 1.0, |numbers| numbers[row]))
        }
        name => name.to_owned(),
    };
    loadings.variables = lines.iter().enumerate().map(name).collect();
    make_distinct(loadings.variables.iter_mut());
    loadings.pattern =
        (0..lines.len()).map(|row| factors.iter().map(|factor| factor[row].unwrap_or(0.0)).collect()).collect();
    if factors.is_empty() {
        return Err(refusal("The text has no column of loadings.".into()));
    }
    // An oblique loading can pass 1, but not by much.
    match loadings.pattern.iter().position(|row| row.iter().any(|loading| loading.abs() > 1.5)) {
        Some(row) => {
            let name = loadings.variables[row].clone();
            Err(refusal(format!("{name} has a number too large for a loading. Head any means and SDs with M and SD."))
                .about(vec![name]))
        }
        None => Ok(loadings),
    }
}
