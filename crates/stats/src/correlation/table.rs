//! A variable's categories, and the contingency table of two.

use super::bits::RowSet;
use columns::Column;
use std::borrow::Cow;

/// Up to this many cells, intersecting sets of rows beats a pass over the rows.
const FEW_CELLS: usize = 144;

pub(crate) struct Categories<'a> {
    codes: Cow<'a, [u8]>,
    /// Each code's category. That of a gap is one past the last.
    places: [u8; 256],
    rows: Vec<RowSet>,
    /// For each category, ascending.
    pub counts: Vec<f64>,
    complete: bool,
}

impl<'a> Categories<'a> {
    /// `None` if more than `most` values occur.
    pub fn of(column: &'a Column, most: usize) -> Option<Self> {
        let (codes, levels) = match column {
            Column::Coded { codes, levels } => (Cow::from(codes), levels.len()),
            Column::Real(values) => match Column::from_values(values.clone()) {
                Column::Coded { codes, levels } => (Cow::from(codes), levels.len()),
                Column::Real(_) => return None,
            },
        };
        let sets = row_sets(&codes, levels);
        let sets: Vec<_> = sets.filter(|(_, rows)| rows.count() > 0).take(most + 1).collect();
        (sets.len() <= most).then(|| Self::new(codes, sets))
    }

    /// With a category for each level, even one that does not occur. `None` for a column without levels.
    pub fn of_every_level(column: &'a Column) -> Option<Self> {
        let Column::Coded { codes, levels } = column else { return None };
        Some(Self::new(codes.into(), row_sets(codes, levels.len()).collect()))
    }

    fn new(codes: Cow<'a, [u8]>, sets: Vec<(u8, RowSet)>) -> Self {
        let (used, rows): (Vec<u8>, Vec<RowSet>) = sets.into_iter().unzip();
        let mut places = [used.len() as u8; 256];
        used.iter().zip(0..).for_each(|(&code, place)| places[usize::from(code)] = place);
        let counts: Vec<f64> = rows.iter().map(|rows| rows.count() as f64).collect();
        Self { complete: counts.iter().sum::<f64>() == codes.len() as f64, codes, places, rows, counts }
    }

    pub fn size(&self) -> usize {
        self.counts.len()
    }

    /// Each row's category, or [`Self::size`] for a gap.
    pub fn by_row(&self) -> impl Iterator<Item = usize> {
        self.of_rows(0..self.codes.len())
    }

    pub fn of_rows(&self, rows: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        self.codes[rows].iter().map(|&code| usize::from(self.places[usize::from(code)]))
    }
}

fn row_sets(codes: &[u8], levels: usize) -> impl Iterator<Item = (u8, RowSet)> {
    (0..levels as u8).map(|code| (code, RowSet::holding(codes, code)))
}

pub(crate) struct Table {
    /// Row by row.
    pub counts: Vec<f64>,
    pub width: usize,
}

impl Table {
    /// A row for each category of `x`, and a column for each of `y`.
    pub fn of(x: &Categories, y: &Categories) -> Self {
        let (height, width) = (x.size(), y.size());
        let mut counts = vec![0.0; height * width];
        if counts.len() > FEW_CELLS {
            let cells = x.by_row().zip(y.by_row()).filter(|&(a, b)| a < height && b < width);
            cells.for_each(|(a, b)| counts[a * width + b] += 1.0);
            return Self { counts, width };
        }
        // Beside a variable with no gaps, the margin gives the last cell.
        for a in 0..height {
            for b in 0..width {
                counts[a * width + b] = if x.complete && a + 1 == height {
                    y.counts[b] - (0..a).map(|above| counts[above * width + b]).sum::<f64>()
                } else if y.complete && b + 1 == width {
                    x.counts[a] - counts[a * width..][..b].iter().sum::<f64>()
                } else {
                    x.rows[a].shared(&y.rows[b]) as f64
                };
            }
        }
        Self { counts, width }
    }

    pub fn total(&self) -> f64 {
        self.counts.iter().sum()
    }

    /// The row, column and count of each cell that is not empty.
    pub fn filled(&self) -> impl Iterator<Item = (usize, usize, f64)> + Clone {
        let rows = self.counts.chunks(self.width.max(1)).enumerate();
        rows.flat_map(|(a, row)| row.iter().enumerate().map(move |(b, &count)| (a, b, count))).filter(|c| c.2 > 0.0)
    }
}
