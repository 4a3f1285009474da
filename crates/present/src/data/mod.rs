//! What was read from a file, in words, and the sections of the Data page.

pub mod attention;
pub mod filters;
pub mod gaps;
pub mod grid;
pub mod items;
pub mod likert;
pub mod reading;
pub mod scatter;
pub mod statistics;

use itertools::Itertools;
use project::Item;
use protocol::{ColumnSummary, Layout, LeftOut, Level, Opened, RowFilter, counted, grouped, listed};

/// "2,800 rows × 25 items", or "2,436 of 2,800 rows × 25 items" where fewer rows remain after the filters.
pub fn size(opened: &Opened, items: &[Item], remaining: Option<usize>) -> String {
    let part = remaining.filter(|&rows| rows != opened.rows).map(|rows| format!("{} of ", grouped(rows)));
    let included = counted(items.iter().filter(|item| item.included).count(), "item");
    match (opened.reading.layout, opened.sample_size) {
        (Layout::Rows, _) => format!("{}{} × {included}", part.unwrap_or_default(), counted(opened.rows, "row")),
        (_, Some(n)) if opened.is_summary() => format!("Correlations of {included}, without the {}", counted(n, "row")),
        (Layout::Matrix, Some(n)) => format!("A matrix of {included}, n = {}", grouped(n)),
        (Layout::Matrix, None) => format!("A matrix of {included}"),
    }
}

/// "a, b and c", or "17 columns" where there are too many to name.
pub fn named_or_counted(names: &[impl AsRef<str>], noun: &str) -> String {
    if names.len() > 4 { counted(names.len(), noun) } else { listed(names) }
}

/// A name with its wording, short enough for a menu or an axis.
pub fn label(item: &Item, most: usize) -> String {
    let reversed = if item.reversed { " (R)" } else { "" };
    shortened(format!("{}{reversed} {}", item.name, item.wording().map_or("", String::as_str)).trim_end(), most)
}

pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", text[..end].trim_end()))
}

/// "Left out: id (identifier); gender and age (demographic)." `None` where every column is in.
pub fn left_out(opened: &Opened, items: &[Item]) -> Option<String> {
    let out = opened.columns.iter().zip(items).filter(|(_, item)| !item.included);
    let by_reason = out.map(|(column, _)| (column.left_out, &column.name)).into_group_map();
    let group = |(why, names): (Option<LeftOut>, Vec<&String>)| {
        format!("{} ({})", named_or_counted(&names, "column"), why.map_or("your choice", LeftOut::label))
    };
    let groups = by_reason.into_iter().sorted_by_key(|(why, _)| *why).map(group).join("; ");
    (!groups.is_empty()).then(|| format!("Left out: {groups}."))
}

/// The columns that can divide the rows into a few groups: those with few values that are not items.
pub fn grouping_columns<'a>(opened: &'a Opened, items: &'a [Item]) -> impl Iterator<Item = &'a ColumnSummary> {
    let divides = |(column, item): &(&ColumnSummary, &Item)| !item.included && (2..=12).contains(&column.levels.len());
    opened.columns.iter().zip(items).filter(divides).map(|(column, _)| column)
}

/// Each group of each grouping column, as the filter that keeps it and its label.
pub fn subgroups(opened: &Opened, items: &[Item]) -> Vec<(RowFilter, String)> {
    let subgroup = |column: &ColumnSummary, level: &Level| {
        // A summary withholds the counts of a variable that a model uses.
        let size = if level.count > 0 { format!(" ({})", grouped(level.count)) } else { String::new() };
        let label = format!("{} = {}{size}", column.name, level.label.as_ref().unwrap_or(&level.value));
        (RowFilter::Values { variable: column.name.clone(), keep: vec![level.value.clone()] }, label)
    };
    grouping_columns(opened, items)
        .flat_map(|column| column.levels.iter().map(|level| subgroup(column, level)))
        .collect()
}
