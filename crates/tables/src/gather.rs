//! Turns rows of cells into columns. Most answers are one character, so those wait and go to their column in runs.

use crate::cells::Cells;
use crate::source::Record;

const RUN: usize = 256;

pub struct Gatherer {
    columns: Vec<Cells>,
    waiting: Vec<Waiting>,
    /// The next row's place in the run.
    row: usize,
}

/// A column's cells from row `first` of the run on. A space stands for an empty cell.
#[derive(Clone)]
struct Waiting {
    bytes: [u8; RUN],
    first: usize,
}

impl Gatherer {
    pub fn new(columns: Vec<Cells>) -> Self {
        Self { waiting: vec![Waiting { bytes: [b' '; RUN], first: 0 }; columns.len()], columns, row: 0 }
    }

    /// Cells past the last column are dropped, and absent ones are empty.
    pub fn push(&mut self, record: &Record) {
        let (row, count, mut index) = (self.row, self.waiting.len().min(record.spans.len()), 0);
        while index < count {
            let (start, end) = record.spans[index];
            if end - start <= 1 {
                index += hold_short(&mut self.waiting[index..], &record.spans[index..], record.text.as_bytes(), row);
                continue;
            }
            let waiting = &mut self.waiting[index];
            if waiting.first < row {
                self.columns[index].push_characters(&waiting.bytes[waiting.first..row]);
            }
            self.columns[index].push(&record.text[start..end]);
            (waiting.first, index) = (row + 1, index + 1);
        }
        self.row += 1;
        if self.row == RUN {
            self.deliver();
        }
    }

    pub fn finish(mut self) -> Vec<Cells> {
        self.deliver();
        self.columns
    }

    fn deliver(&mut self) {
        for (column, waiting) in self.columns.iter_mut().zip(&mut self.waiting) {
            column.push_characters(&waiting.bytes[waiting.first..self.row]);
            *waiting = Waiting { bytes: [b' '; RUN], first: 0 };
        }
        self.row = 0;
    }
}

/// Sets cells aside up to the first that is longer than a character, and returns how many. It is a function of its own
/// so that the loop keeps its values in registers.
#[inline(never)]
fn hold_short(waiting: &mut [Waiting], spans: &[(usize, usize)], bytes: &[u8], row: usize) -> usize {
    let count = waiting.len().min(spans.len());
    for (index, (waiting, &(start, end))) in waiting.iter_mut().zip(spans).enumerate() {
        match (end - start, bytes.get(start)) {
            (1, Some(&byte)) => waiting.bytes[row % RUN] = byte,
            (0, _) => {}
            _ => return index,
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Cell;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn cells_of_any_length_keep_their_rows(picks in prop::collection::vec(0..200_usize, 0..3 * RUN), kinds in 1..9_usize) {
            let texts = ["1", "", "7", "0", "?", "Y", "10", "é"];
            let cells: Vec<&str> = picks.iter().map(|pick| texts[pick % kinds]).collect();
            let mut gatherer = Gatherer::new(vec![Cells::new(0, '.')]);
            cells.iter().for_each(|text| gatherer.push(&Record { line: 1, text, spans: &[(0, text.len())] }));
            let column = gatherer.finish().remove(0);
            prop_assert_eq!(column.counts().iter().sum::<usize>(), cells.len());
            for (row, cell) in cells.iter().enumerate() {
                prop_assert!(matches!(column.get(row), Cell::Text(text) if text == *cell));
            }
        }
    }
}
