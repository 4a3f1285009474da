//! A model as a grid, with a box for each loading that it could have.

use super::factor_cell;
use crate::{Cell, Style, Table};
use project::Item;
use project::confirm::Structure;
use std::collections::HashMap;
use syntax::{Term, Value};

pub const HELP: &str = "Say which items measure which factor, by ticking the grid or in lavaan's syntax: each follows \
    the other. Every other loading is fixed at zero, which is what makes the model a test. A factor's first loading is \
    fixed at 1 to give it a scale. In the syntax, f =~ a + b defines a factor, a ~~ b lets two residuals correlate, \
    0.5*b fixes a value, NA*a frees one, w*b + w*c makes two equal, and # starts a comment.";

/// `empty` are further factors, with no items yet.
pub fn table(structure: &Structure, empty: &[String], items: &[Item], style: Style) -> Table {
    let (factors, higher, observed) =
        (structure.factors(), structure.higher_factors(), syntax::observed(&structure.terms));
    let columns: Vec<&str> = factors.iter().copied().chain(empty.iter().map(String::as_str)).collect();
    let faces = |factor: &&str| -> HashMap<&str, String> {
        let loadings = structure.loadings_of(factor).enumerate();
        loadings.map(|(place, term)| (term.right.as_str(), face(term, place == 0))).collect()
    };
    let faces: Vec<_> = columns.iter().map(faces).collect();
    let row = |heading: Cell| {
        let (name, is_factor) = (heading.text().to_owned(), matches!(heading, Cell::Factor { .. }));
        let cell = |(&factor, faces): (&&str, &HashMap<&str, String>)| {
            let face = faces.get(name.as_str()).cloned();
            if face.is_none() && is_factor != higher.contains(&factor) {
                return Cell::Empty;
            }
            Cell::Toggle { label: [&name, " on ", factor].concat(), key: [factor, "\n", &name].concat(), face }
        };
        heading.before(columns.iter().zip(&faces).map(cell))
    };
    let headings = || columns.iter().enumerate().map(|(place, factor)| factor_cell(factor, place, style));
    let lower = headings().take(factors.len()).filter(|cell| !higher.is_empty() && !higher.contains(&cell.text()));
    let shown = items.iter().filter(|item| item.included || observed.contains(&item.name.as_str()));
    Table::new(Cell::from("Item").before(headings()), lower.chain(shown.map(Cell::from)).map(row))
}

/// The factor and the indicator of the box that has this key. A factor's name is on one line.
pub fn pressed(key: &str) -> Option<(&str, &str)> {
    key.split_once('\n')
}

fn face(term: &Term, is_first: bool) -> String {
    match (term.value, &term.label) {
        (Value::Fixed(value), _) => value.to_string().replace('-', "−"),
        (Value::Default, _) if is_first => "1".to_owned(),
        (_, Some(label)) => label.clone(),
        (_, None) => "✓".to_owned(),
    }
}
