//! One model of a table, which is shown on screen, copied and downloaded.

mod delimited;
mod html;
mod markup;
mod paper;

use crate::Number;
use project::Item;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub head: Vec<Cell>,
    /// Each row's first cell is its heading.
    pub rows: Vec<Vec<Cell>>,
    pub groups: Vec<Group>,
    pub sorters: Vec<Sorter>,
}

/// A heading over some rows, on screen only.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub first_row: usize,
    pub heading: Cell,
    pub note: String,
}

/// Makes a column's heading a button. `key` tells the page which one was pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Sorter {
    pub column: usize,
    pub key: String,
    pub is_active: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    /// A variable, with its wording where that is known.
    Item(Item),
    Factor {
        label: String,
        colour: &'static str,
        /// As in [`crate::Link::Factor`].
        link: usize,
    },
    Tag(String),
    Number(Number),
    /// A signed value on the diverging scale from −1 to 1.
    Heat(Number),
    /// The same, with its interval under it on screen.
    Estimate(Number, String),
    /// A value that matters less than those around it.
    Faded(Number),
    /// A value from 0 to 1, with a bar.
    Bar(Number),
    Verdict(Verdict, String),
    /// Counts as a small bar chart, on screen only.
    Distribution(Vec<usize>),
    /// A box to tick, on screen only, which the arrow keys reach. It has a `face` when it is ticked.
    Toggle {
        label: String,
        key: String,
        face: Option<String>,
    },
    /// A button, on screen only. `key` tells the page which one was pressed.
    Action {
        label: String,
        key: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Poor,
    Fair,
    Good,
}

impl Verdict {
    /// Judges `value` against two cut-offs, whichever way they run.
    pub fn of(value: f64, good: f64, fair: f64) -> Self {
        let reaches = |cut_off: f64| if good > fair { value >= cut_off } else { value <= cut_off };
        match (reaches(good), reaches(fair)) {
            (true, _) => Self::Good,
            (_, true) => Self::Fair,
            _ => Self::Poor,
        }
    }

    /// The CSS class that gives it a colour and a shape.
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Fair => "fair",
            Self::Poor => "poor",
        }
    }
}

impl Table {
    pub fn new(head: impl IntoIterator<Item: Into<Cell>>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { head: head.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect(), ..Self::default() }
    }

    /// The table with its signed values faded where they are smaller than `threshold`.
    pub fn faded_below(mut self, threshold: f64) -> Self {
        for cell in self.rows.iter_mut().flatten() {
            if let Some(number) = cell.number().filter(|_| cell.heat().is_some_and(|value| value.abs() < threshold)) {
                *cell = Cell::Faded(number.clone());
            }
        }
        self
    }

    /// The table as it is, or else without the columns that hold buttons.
    pub fn with_actions(mut self, is_kept: bool) -> Self {
        for column in (0..self.head.len()).rev().filter(|_| !is_kept) {
            if self.rows.iter().any(|row| matches!(row[column], Cell::Action { .. })) {
                self.remove_column(column);
            }
        }
        self
    }

    /// Without the columns, after the headings, that hold nothing but blanks and undefined numbers.
    pub fn without_blank_columns(mut self) -> Self {
        for column in (1..self.head.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_blank()) {
                self.remove_column(column);
            }
        }
        self
    }

    fn remove_column(&mut self, column: usize) {
        self.rows.iter_mut().chain([&mut self.head]).for_each(|row| drop(row.remove(column)));
    }

    /// The lower half of a symmetric matrix, without its diagonal.
    pub fn half_matrix(headings: &[Cell], cell: impl Fn(usize, usize) -> Cell) -> Self {
        let last = headings.len().saturating_sub(1);
        let row = |i: usize| {
            let cells = (0..last).map(|j| if j < i { cell(i, j) } else { Cell::Empty });
            headings[i].clone().before(cells)
        };
        Self::new(Cell::Empty.before(headings[..last].iter().cloned()), (1..=last).map(row))
    }
}

impl Cell {
    /// A row that starts with this cell.
    pub fn before(self, others: impl IntoIterator<Item: Into<Cell>>) -> Vec<Cell> {
        [self].into_iter().chain(others.into_iter().map(Into::into)).collect()
    }

    pub fn number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) | Self::Heat(number) | Self::Faded(number) | Self::Bar(number) => Some(number),
            Self::Estimate(number, _) => Some(number),
            _ => None,
        }
    }

    /// Whether it is empty, or a number that is undefined.
    pub fn is_blank(&self) -> bool {
        *self == Self::Empty || self.number().is_some_and(|number| number.value.is_none())
    }

    /// Its value, if it is on the diverging scale.
    pub fn heat(&self) -> Option<f64> {
        match self {
            Self::Heat(number) | Self::Estimate(number, _) => number.value,
            _ => None,
        }
    }

    /// The cell as it reads. An item reads as its name.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Tag(text) | Self::Verdict(_, text) | Self::Factor { label: text, .. } => text,
            Self::Item(item) => &item.name,
            _ => self.number().map_or("", |number| &number.text),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Number> for Cell {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<&Item> for Cell {
    fn from(item: &Item) -> Self {
        Self::Item(item.clone())
    }
}
