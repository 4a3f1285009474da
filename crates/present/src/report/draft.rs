//! A report while it is being written: it numbers the tables and figures, and keeps track of what was cited.

use super::references::WORKS;
use super::{Picture, Report};
use crate::{Cell, Figure, Style, Table};
use document::{Block, Caption, Document, Emphasis, Run};
use project::{ReportChoices, ReportPart};
use protocol::mentioned;
use std::fmt::Display;

pub type Values<'a> = &'a [&'a dyn Display];

pub struct Draft<'a> {
    pub style: Style,
    pub threshold: f64,
    /// What sets the present model's captions apart from another's: " (Model 2)", or nothing.
    pub of_model: String,
    choices: &'a ReportChoices,
    report: Report,
    paragraph: Vec<Run>,
    /// Tables and figures, which follow the paragraph that mentions them.
    waiting: Vec<Block>,
    tables: usize,
    cited: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(title: &str, choices: &'a ReportChoices, threshold: f64, style: Style) -> Self {
        let document = Document { title: title.to_owned(), ..Document::default() };
        let report = Report { document, ..Report::default() };
        let (paragraph, waiting, cited) = (Vec::new(), Vec::new(), vec![false; WORKS.len()]);
        Self { style, threshold, of_model: String::new(), choices, report, paragraph, waiting, tables: 0, cited }
    }

    pub fn wants(&self, part: ReportPart) -> bool {
        self.choices.has(part)
    }

    /// In a template, stars enclose italics, brackets enclose a citation, and `{}` takes the next value. Only
    /// templates are interpreted, so a user's text, which is always a value, stays as it is.
    pub fn runs(&mut self, template: &'static str, values: Values) -> Vec<Run> {
        for citation in template.split('[').skip(1).filter_map(|rest| rest.split(']').next()) {
            let place = WORKS.iter().position(|(cited, _)| *cited == citation);
            debug_assert!(place.is_some(), "{citation} has no entry");
            place.into_iter().for_each(|place| self.cited[place] = true);
        }
        debug_assert_eq!(template.matches("{}").count(), values.len(), "{template}");
        let (mut values, mut runs) = (values.iter(), Vec::new());
        // A line never breaks within "N = 301".
        let template = template.replace(['[', ']'], "").replace(" = {}", "\u{a0}=\u{a0}{}");
        for (place, stretch) in template.split('*').enumerate() {
            let mut pieces = stretch.split("{}");
            let mut text = pieces.next().unwrap_or_default().to_owned();
            pieces.zip(&mut values).for_each(|(piece, value)| text += &format!("{value}{piece}"));
            if !text.is_empty() {
                runs.push(Run { text, emphasis: if place % 2 == 1 { Emphasis::Italic } else { Emphasis::None } });
            }
        }
        runs
    }

    /// Starts a sentence.
    pub fn say(&mut self, template: &'static str, values: Values) {
        if !self.paragraph.is_empty() {
            self.add(" ", &[]);
        }
        self.add(template, values);
    }

    /// Goes on with the sentence.
    pub fn add(&mut self, template: &'static str, values: Values) {
        for run in self.runs(template, values) {
            match self.paragraph.last_mut().filter(|last| last.emphasis == run.emphasis) {
                Some(last) => last.text += &run.text,
                None => self.paragraph.push(run),
            }
        }
    }

    /// Starts a paragraph with a heading on its first line.
    pub fn lead(&mut self, heading: &str) {
        self.end_paragraph();
        self.paragraph.push(Run::new(heading, Emphasis::Bold));
    }

    pub fn end_paragraph(&mut self) {
        let (blocks, text) = (&mut self.report.document.blocks, std::mem::take(&mut self.paragraph));
        blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
        blocks.append(&mut self.waiting);
    }

    pub fn block(&mut self, block: Block) {
        self.end_paragraph();
        self.report.document.blocks.push(block);
    }

    /// Gives the table's label. With `marks_salient`, loadings that reach the threshold are bold.
    pub fn table(&mut self, title: &str, mut table: Table, mut note: Vec<Run>, marks_salient: bool) -> String {
        let mut has_reversed = false;
        for cell in table.rows.iter_mut().flatten() {
            if let Cell::Item(item) = cell {
                item.statement.take_if(|_| !self.wants(ReportPart::Wording));
                has_reversed |= item.reversed;
            }
        }
        if marks_salient {
            table = table.faded_below(self.threshold);
            note.extend(self.runs(
                " Values of {} or more in size, before rounding, are in bold.",
                &[&self.style.unit(self.threshold)],
            ));
        }
        if has_reversed {
            note.extend(self.runs(" (R) = reverse-scored.", &[]));
        }
        self.tables += 1;
        let (caption, mut rows) = (self.caption("Table", self.tables, title, note), table.on_paper(marks_salient));
        let label = caption.label.clone();
        self.waiting.push(Block::Table(document::Table { caption, head: rows.remove(0), rows }));
        label
    }

    /// Keeps numbers that the text has given, for the workbook alone.
    pub fn sheet(&mut self, label: &str, title: &str, table: &Table, note: Vec<Run>) {
        let (caption, mut rows) = (Caption { label: label.into(), title: title.into(), note }, table.on_paper(false));
        self.report.document.from_text.push(document::Table { caption, head: rows.remove(0), rows });
    }

    /// Gives the figure's label, unless it does not fit a page.
    pub fn figure(&mut self, title: &str, figure: Figure, width: f64, note: Vec<Run>) -> Option<String> {
        let Some(size) = document::Figure::fitted(width, figure.height.into()) else {
            self.omit(title, "It is too tall to be read on one page. Download it from its own page instead.");
            return None;
        };
        self.report.pictures.push(Picture { figure: figure.printed(), width });
        let caption = self.caption("Figure", self.report.pictures.len(), title, note);
        let label = caption.label.clone();
        self.waiting.push(Block::Figure(document::Figure { caption, size }));
        Some(label)
    }

    /// Tells the user, outside the report, why it lacks something that they chose.
    pub fn omit(&mut self, title: &str, why: &str) {
        self.report.omissions.push(format!("“{title}{}” is left out. {why}", self.of_model));
    }

    fn caption(&self, kind: &str, number: usize, title: &str, mut note: Vec<Run>) -> Caption {
        if let Some(first) = note.first_mut() {
            first.text = format!(" {}", first.text.trim_start());
            note.insert(0, Run::new("Note.", Emphasis::Italic));
        }
        Caption { label: format!("{kind} {number}"), title: format!("{title}{}", self.of_model), note }
    }

    pub fn finish(mut self) -> Report {
        let cited = std::mem::take(&mut self.cited);
        if cited.contains(&true) {
            self.block(Block::Heading("References".to_owned()));
        }
        for ((_, entry), _) in WORKS.iter().zip(cited).filter(|(_, is_cited)| *is_cited) {
            let entry = self.runs(entry, &[]);
            self.block(Block::Reference(entry));
        }
        self.end_paragraph();
        self.report
    }
}

/// "a, b, and c", however many there are.
pub fn in_full(names: &[impl AsRef<str>]) -> String {
    let names: Vec<String> = names.iter().map(|name| mentioned(name.as_ref())).collect();
    match names.as_slice() {
        [others @ .., last] if others.len() > 1 => format!("{}, and {last}", others.join(", ")),
        few => few.join(" and "),
    }
}

/// "a was" or "a and b were".
pub fn with_verb(names: &[impl AsRef<str>]) -> String {
    format!("{} {}", in_full(names), if names.len() == 1 { "was" } else { "were" })
}

/// "was .40" or "ranged from .25 to .68".
pub fn range(values: &mut dyn Iterator<Item = f64>, style: Style) -> Option<String> {
    let (least, most) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let [least, most] = [least, most].map(|value| style.unit(value).text);
    Some(if least == most { format!("was {least}") } else { format!("ranged from {least} to {most}") })
}
