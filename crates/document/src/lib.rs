//! A report as plain data. `present` composes it, and it is written as HTML here, and as Word and Excel in `writers`.

mod html;
mod layout;

pub use html::escaped;
pub use layout::{Column, Panel, TEXT_WIDTH};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
    /// Numbers that the text gives in sentences, for a workbook, which has no text.
    pub from_text: Vec<Table>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(Vec<Run>),
    /// An entry of the reference list.
    Reference(Vec<Run>),
    /// Lines of model syntax.
    Code(String),
    Table(Table),
    Figure(Figure),
}

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Emphasis {
    #[default]
    None,
    Italic,
    Bold,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    /// "Table 1" or "Figure 2".
    pub label: String,
    pub title: String,
    /// It goes underneath, and may be empty.
    pub note: Vec<Run>,
}

/// Every row is as long as the head, and its first cell is its heading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub caption: Caption,
    pub head: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub run: Run,
    /// The unrounded number that the text shows.
    pub value: Option<f64>,
}

/// The place of a picture. Writers are given the pictures apart, in the figures' order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub caption: Caption,
    /// Its size on the page, in points.
    pub size: [f64; 2],
}

impl Document {
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().filter_map(|block| if let Block::Figure(figure) = block { Some(figure) } else { None })
    }
}

impl Run {
    pub fn new(text: &str, emphasis: Emphasis) -> Self {
        Self { text: text.to_owned(), emphasis }
    }
}

/// The text without its styles.
pub fn plain(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

/// The text on one line, with a space for each character that XML forbids or that cannot be printed.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
