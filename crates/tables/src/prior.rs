//! Reads a matrix of prior similarities: whole or a triangle, with or without names, with blanks.

use crate::formats::Format;
use crate::formats::delimited::Delimited;
use crate::formats::text::Text;
use crate::formats::workbook::Workbook;
use crate::names::key;
use crate::number::{decimal_mark, is_missing};
use crate::printed::Entry;
use crate::source::{Row, Source};
use itertools::{Itertools, iproduct};
use protocol::{
    MOST_PRIOR_BYTES, MOST_VARIABLES, NamedPrior, PriorRows, Problem, ProblemCode, ReadPrior, counted, listed,
};

fn refusal(message: impl Into<String>) -> Problem {
    Problem::new(ProblemCode::BadTable, message)
}

/// The matrix as it was written, except that a triangle is mirrored.
pub fn read_prior(request: &ReadPrior) -> Result<NamedPrior, Problem> {
    let (mut rows, separator) = rows_of(request)?;
    let decimal = decimal_mark(None, &rows, separator)?;
    let value = |cell: &str| if is_missing(cell) { Some(None) } else { Entry::parse(cell, decimal).map(Entry::number) };
    let are_names = |cells: &[&str]| {
        let filled = cells.iter().filter(|cell| !cell.is_empty());
        2 * filled.clone().filter(|cell| value(cell).is_none()).count() > filled.count()
    };
    let first =
        rows.first().ok_or_else(|| refusal("There is no matrix. Give a row and a column for each variable."))?;
    let cells = first.filled().collect_vec();
    let has_heads = cells.len() > 2 && (are_names(&cells) || first.cell(0).is_empty() && is_numbering(&cells));
    let heads = has_heads.then(|| rows.remove(0));
    let firsts = rows.iter().map(|row| row.cell(0)).collect_vec();
    let has_labels = are_names(&firsts) || firsts.len() > 2 && is_numbering(&firsts);
    let names: Vec<&str> = match &heads {
        _ if has_labels && !is_numbering(&firsts) => firsts,
        Some(heads) => heads.cells.iter().skip(usize::from(has_labels)).map(String::as_str).filter(is_filled).collect(),
        None => Vec::new(),
    };
    if let Some(heads) = heads.as_ref().map(|heads| heads.filled().collect_vec()).filter(|heads| !is_numbering(heads))
        && !heads.iter().rev().take(names.len()).eq(names.iter().rev())
    {
        return Err(refusal("The rows are not named like the columns. Use the same order across and down."));
    }

    let (indent, above) = (usize::from(has_labels), heads.as_ref().map_or(0, |heads| heads.line));
    let filled_width =
        |row: &Row| row.cells.iter().skip(indent).rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1);
    let width = rows.iter().map(filled_width).max().unwrap_or(0);
    // A variable whose cells are all blank leaves no row, but its line and its separators remain.
    let has_blank_rows = |size: usize| rows.iter().all(|row| row.cells.len() == size && row.line - above <= size);
    let fits = |size: usize| width <= size && (rows.len() == size || !has_labels && has_blank_rows(size));
    let variables = match matched(&names, &request.orders) {
        Ok(variables) if !names.is_empty() => Some(variables).filter(|variables| fits(variables.len())),
        Err(problem) if !is_numbering(&names) => return Err(problem),
        _ => request.orders.iter().find(|order| fits(order.len())).cloned(),
    };
    let variables = variables.ok_or_else(|| {
        let size = if names.is_empty() || is_numbering(&names) {
            request.orders.first().map_or(0, Vec::len)
        } else {
            names.len()
        };
        refusal(format!(
            "The matrix has {} and {}, but there are {}. Give a row and a column for each, or name those that it has.",
            counted(rows.len(), "row"),
            counted(width, "column"),
            counted(size, "variable")
        ))
    })?;

    let size = variables.len();
    let mut matrix: PriorRows = vec![vec![None; size]; size];
    for (index, row) in rows.iter().enumerate() {
        let index = if rows.len() == size { index } else { row.line - above - 1 };
        if separator == Some(' ') && ![size, index, index + 1].contains(&filled_width(row)) {
            let line = row.line;
            return Err(refusal(format!(
                "Line {line} is short, and spaces do not show where. Write NA for each blank."
            )));
        }
        for (slot, cell) in matrix[index].iter_mut().zip(row.cells.iter().skip(indent)) {
            let wrong = || refusal(format!("On line {}, “{cell}” is not a number. Correct it.", row.line));
            *slot = value(cell).ok_or_else(wrong)?;
        }
    }
    Ok(NamedPrior { variables, matrix: mirrored(matrix), warnings: Vec::new() })
}

fn is_filled(cell: &&str) -> bool {
    !cell.is_empty()
}

/// The rows, and the separator if they are text.
fn rows_of(request: &ReadPrior) -> Result<(Vec<Row>, Option<char>), Problem> {
    let bytes = request.bytes.as_deref().unwrap_or(request.text.as_deref().unwrap_or("").as_bytes());
    if bytes.len() > MOST_PRIOR_BYTES {
        return Err(Problem::new(ProblemCode::TooLarge, "The file exceeds the limit of 20 MB for a prior."));
    }
    let (rows, separator) = match Format::of(&bytes)? {
        Format::Text => {
            let text = Text::of(&bytes, request.bytes.is_none().then_some("utf-8"))?;
            let source = Delimited::new(text, None)?;
            (source.head(MOST_VARIABLES + 2)?, Some(source.separator()))
        }
        Format::Workbook => {
            let mut workbook = Workbook::open(bytes)?;
            let first = workbook.names().into_iter().next().unwrap_or_default();
            (workbook.sheet(&first, '.', &|_| {})?.head(MOST_VARIABLES + 2)?, None)
        }
        Format::Spss | Format::Stata => {
            return Err(Problem::new(ProblemCode::UnsupportedFile, "Save the prior as CSV or as a workbook."));
        }
    };
    if rows.len() > MOST_VARIABLES + 1 {
        let message = format!("A prior has at most {}, and this has more rows.", counted(MOST_VARIABLES, "variable"));
        return Err(Problem::new(ProblemCode::TooLarge, message));
    }
    Ok((rows, separator))
}

/// Whether the cells only count, as R's V1, V2, … and pandas's 0, 1, … do.
fn is_numbering(cells: &[&str]) -> bool {
    let number = |cell: &&str| cell.trim_matches(['V', '[', ']', ',']).parse::<usize>().ok();
    (0..2).any(|first| cells.iter().map(number).eq((first..first + cells.len()).map(Some)))
}

/// The variables that `names` mean, allowing for case and punctuation.
fn matched(names: &[&str], orders: &[Vec<String>]) -> Result<Vec<String>, Problem> {
    let known = || orders.iter().flatten();
    let by_key = known().into_group_map_by(|name| key(name));
    let find = |&name: &&str| {
        let alike = || by_key.get(&key(name))?.iter().copied().all_equal_value().ok();
        known().find(|known| *known == name).or_else(alike).cloned().ok_or_else(|| name.to_owned())
    };
    let (variables, unknown): (Vec<String>, Vec<String>) = names.iter().map(find).partition_result();
    if !unknown.is_empty() {
        let message = format!("The prior names {}, which the data lack. Correct or remove them.", listed(&unknown));
        return Err(Problem::new(ProblemCode::UnknownVariable, message).about(unknown));
    }
    match variables.iter().duplicates().next() {
        Some(name) => Err(refusal(format!("The prior names {name} more than once.")).about(vec![name.clone()])),
        None => Ok(variables),
    }
}

/// Fills a half that is wholly blank from the other.
fn mirrored(mut matrix: PriorRows) -> PriorRows {
    let below = iproduct!(0..matrix.len(), 0..matrix.len()).filter(|(row, column)| column < row);
    if below.clone().all(|(i, j)| matrix[i][j].is_none()) || below.clone().all(|(i, j)| matrix[j][i].is_none()) {
        for (i, j) in below {
            let value = matrix[i][j].or(matrix[j][i]);
            (matrix[i][j], matrix[j][i]) = (value, value);
        }
    }
    matrix
}
