//! Matches statements and tags, from a list, a codebook or a tag file, to variables.

use crate::formats::Format;
use crate::formats::delimited::Delimited;
use crate::formats::text::Text;
use crate::formats::workbook::Workbook;
use crate::names::key;
use crate::source::{Row, Source};
use itertools::Itertools;
use protocol::{
    ItemWording, Open, Problem, ProblemCode, ReadWording, Warning, WarningCode, Wording, WordingKind, counted, listed,
};
use std::collections::HashMap;

const MOST_ROWS: usize = 20_000;
const STATEMENT_HEADS: [&str; 10] = [
    "statement",
    "statements",
    "wording",
    "itemtext",
    "questiontext",
    "text",
    "label",
    "variablelabel",
    "fieldlabel",
    "question",
];
const TAG_HEADS: [&str; 8] = ["tag", "tags", "scale", "subscale", "factor", "domain", "facet", "construct"];

pub fn read_wording(request: &ReadWording) -> Result<Wording, Problem> {
    let bytes = request.bytes.as_deref().unwrap_or(request.text.as_deref().unwrap_or("").as_bytes());
    if bytes.len() > protocol::MOST_WORDING_BYTES {
        return Err(Problem::new(
            ProblemCode::TooLarge,
            "The file exceeds the limit of 10 MB for statements and tags.",
        ));
    }
    let (tables, lines) = match Format::of(&bytes)? {
        Format::Text => {
            let text = Text::of(&bytes, request.bytes.is_none().then_some("utf-8"))?.whole().replace("\r\n", "\n");
            let split = |separator| {
                Delimited::new(Text::decoded(&text), Some(separator)).and_then(|source| source.head(MOST_ROWS)).ok()
            };
            let lines = (1..)
                .zip(text.split(['\n', '\r']))
                .map(|(line, text)| Row { line, cells: vec![unquoted(text.trim())] });
            (
                "\t,;|:=".chars().filter_map(split).collect_vec(),
                lines.filter(|row| !row.cell(0).is_empty()).collect_vec(),
            )
        }
        Format::Workbook => {
            let mut workbook = Workbook::open(bytes)?;
            let sheets = workbook.names().into_iter().map(|name| workbook.sheet(&name, '.', &|_| {})?.head(MOST_ROWS));
            let sheets: Vec<Vec<Row>> = sheets.try_collect()?;
            let longest = |row: &Row| Row {
                line: row.line,
                cells: row.filled().max_by_key(|cell| cell.len()).map(String::from).into_iter().collect(),
            };
            let lines = sheets.first().into_iter().flatten().map(longest).collect();
            (sheets, lines)
        }
        Format::Spss | Format::Stata => {
            let variables = crate::read(&bytes, &Open::default(), &|_| {})?.variables;
            let rows = (1..).zip(variables).filter_map(|(line, variable)| {
                Some(Row { line, cells: vec![variable.summary.name, variable.summary.statement?] })
            });
            (vec![rows.collect()], Vec::new())
        }
    };
    let lookup = Lookup::new(request);
    let keyed = tables.iter().flat_map(|rows| (0..4).map(move |column| (rows, column)));
    let matches = |&(rows, column): &(&Vec<Row>, usize)| {
        rows.iter().filter(|row| row.cells.len() > 1).filter_map(|row| lookup.find(row.cell(column))).unique().count()
    };
    // Reversed, so that the first of equals wins.
    match keyed
        .collect_vec()
        .into_iter()
        .rev()
        .max_by_key(matches)
        .filter(|best| 4 * matches(best) > best.0.len().min(request.variables.len()))
    {
        Some((rows, column)) => by_key(request, &lookup, rows, column),
        None => in_order(request, &lines),
    }
}

fn unquoted(line: &str) -> String {
    line.strip_prefix('"')
        .and_then(|open| open.strip_suffix('"'))
        .map_or_else(|| line.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// Finds a variable by its name, by its statement or, as the paper's files do, by its place: X1, X2, ….
struct Lookup(HashMap<String, usize>);

impl Lookup {
    fn new(request: &ReadWording) -> Self {
        let names = request.variables.iter().cloned().zip(0..);
        let places = (0..request.variables.len()).map(|place| (format!("x{}", place + 1), place));
        let statements = request
            .statements
            .iter()
            .zip(0..request.variables.len())
            .filter_map(|(statement, place)| Some((key(statement.as_ref()?), place)));
        Self(
            places
                .chain(statements)
                .chain(names.clone().map(|(name, place)| (key(&name), place)))
                .chain(names)
                .collect(),
        )
    }

    fn find(&self, cell: &str) -> Option<usize> {
        self.0.get(cell).or_else(|| self.0.get(&key(cell))).copied().filter(|_| !key(cell).is_empty())
    }
}

fn tags<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    cells
        .flat_map(|cell| cell.split([',', ';']))
        .map(str::trim)
        .filter(|tag| !tag.is_empty())
        .unique()
        .map(String::from)
        .collect()
}

fn by_key(request: &ReadWording, lookup: &Lookup, rows: &[Row], column: usize) -> Result<Wording, Problem> {
    let first = rows.iter().position(|row| lookup.find(row.cell(column)).is_some()).unwrap_or(0);
    let headed = |heads: &[&str]| {
        heads
            .iter()
            .find_map(|head| rows[..first].iter().find_map(|row| row.cells.iter().position(|cell| key(cell) == *head)))
            .filter(|&found| found != column)
    };
    let rest = || rows[first..].iter().map(|row| row.cell(column + 1)).filter(|cell| !cell.is_empty());
    let are_tags = request.kind.map_or_else(
        || 5 * tags(rest()).len() <= 3 * rest().count() || !rest().all_unique() && rest().all(|cell| cell.len() < 25),
        |kind| kind == WordingKind::Tags,
    );
    let (statement_column, tag_column) = (headed(&STATEMENT_HEADS), headed(&TAG_HEADS));
    let is_headed = statement_column.or(tag_column).is_some();
    let mut items: Vec<Option<(usize, ItemWording)>> = vec![None; request.variables.len()];
    let mut unmatched = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let Some(place) = lookup.find(row.cell(column)) else {
            unmatched.extend(
                (index >= first || index > 0 && !is_headed).then(|| format!("{} ({})", row.line, row.cell(column))),
            );
            continue;
        };
        let after = || row.cells.iter().skip(column + 1).map(String::as_str);
        let (statement, tags) = match (is_headed, are_tags) {
            (true, _) => (
                statement_column.map(|at| row.cell(at).to_owned()),
                tag_column.map(|at| tags([row.cell(at)].into_iter())),
            ),
            (_, true) => (None, Some(tags(after()))),
            // An unquoted comma splits a statement in some rows only.
            _ if rows[first..].iter().all(|other| other.filled().count() > column + 2) => {
                (after().next().map(String::from), Some(tags(after().skip(1))))
            }
            _ => (Some(after().filter(|cell| !cell.is_empty()).join(", ")), None),
        };
        let item = ItemWording {
            variable: request.variables[place].clone(),
            statement: statement.filter(|text| !text.is_empty()),
            tags,
        };
        match &mut items[place] {
            Some((line, earlier)) if earlier.statement != item.statement => {
                let message =
                    format!("Lines {line} and {} give {} different statements. Remove one.", row.line, item.variable);
                return Err(Problem::new(ProblemCode::BadTable, message).about(vec![item.variable]));
            }
            Some((_, earlier)) => {
                earlier.tags = earlier
                    .tags
                    .take()
                    .map(|tags| tags.into_iter().chain(item.tags.into_iter().flatten()).unique().collect())
            }
            empty => *empty = Some((row.line, item)),
        }
    }
    let absent = items.iter().positions(Option::is_none).map(|place| request.variables[place].clone()).collect_vec();
    let noun = if unmatched.len() == 1 { "line" } else { "lines" };
    let warnings = [
        (!unmatched.is_empty()).then(|| {
            Warning::new(WarningCode::Unmatched, format!("No variable matches {noun} {}.", listed(&unmatched)))
        }),
        (!absent.is_empty()).then(|| {
            Warning::new(WarningCode::Unmatched, format!("There is no line for {}.", listed(&absent))).about(absent)
        }),
    ];
    Ok(Wording {
        items: items.into_iter().flatten().map(|(_, item)| item).collect(),
        warnings: warnings.into_iter().flatten().collect(),
    })
}

fn in_order(request: &ReadWording, lines: &[Row]) -> Result<Wording, Problem> {
    let variables = &request.variables;
    let is_head = |row: &Row| {
        STATEMENT_HEADS.iter().chain(&TAG_HEADS).chain(&["item", "items"]).contains(&key(row.cell(0)).as_str())
    };
    let lines = &lines[usize::from(lines.len() != variables.len() && lines.first().is_some_and(is_head))..];
    if lines.len() != variables.len() {
        let detail = match (lines.get(variables.len()), lines.last()) {
            (Some(extra), _) => format!("From line {} on, no variable is left", extra.line),
            (_, Some(last)) => {
                format!("After line {}, nothing is left for {}", last.line, listed(&variables[lines.len()..]))
            }
            _ => "The text is empty".to_owned(),
        };
        let counts = format!("{} for {}", counted(lines.len(), "line"), counted(variables.len(), "variable"));
        let message =
            format!("Found {counts}. {detail}. Give one line for each variable, or start each line with its name.");
        return Err(Problem::new(ProblemCode::BadTable, message));
    }
    let unnumbered = |(number, row): (usize, &Row)| {
        let rest = row.cell(0).strip_prefix(&number.to_string())?.strip_prefix(['.', ')', '\t', ' ', ','])?;
        Some(unquoted(rest.trim()))
    };
    let texts: Option<Vec<String>> = (1..).zip(lines).map(unnumbered).collect();
    let texts =
        texts.unwrap_or_else(|| lines.iter().map(|row| unquoted(row.cell(0).trim_end_matches([',', ';']))).collect());
    let item = |(variable, text): (&String, String)| match request.kind {
        Some(WordingKind::Tags) => {
            ItemWording { variable: variable.clone(), statement: None, tags: Some(tags([text.as_str()].into_iter())) }
        }
        _ => ItemWording { variable: variable.clone(), statement: Some(text), tags: None },
    };
    Ok(Wording { items: variables.iter().zip(texts).map(item).collect(), warnings: Vec::new() })
}
