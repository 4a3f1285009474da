//! A grid of cells that are too many to be a mark each. They are drawn as tiles, and the pointer finds them by place.

use super::{Area, Point};
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    pub area: Area,
    /// A cell's tooltip is its column, its row and its own text.
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Row by row. A row may be short, and a cell without text has no tooltip.
    pub cells: Vec<Vec<Cow<'static, str>>>,
}

impl Lattice {
    pub fn cell(&self, row: usize, column: usize) -> Area {
        let (width, height) = (self.area.width / self.columns.len() as f64, self.area.height / self.rows.len() as f64);
        Area { x: self.area.x + width * column as f64, y: self.area.y + height * row as f64, width, height }
    }

    pub fn tip(&self, [x, y]: Point) -> Option<String> {
        let first = Some(self.cell(0, 0)).filter(|first| x >= first.x && y >= first.y)?;
        let (row, column) = (((y - first.y) / first.height) as usize, ((x - first.x) / first.width) as usize);
        let text = self.cells.get(row)?.get(column).filter(|text| !text.is_empty())?;
        Some(format!("{}\n{}\n{text}", self.columns[column], self.rows[row]))
    }
}

#[test]
fn the_pointer_finds_the_cell_under_it_and_none_outside() {
    let names = |names: [&str; 2]| names.map(String::from).to_vec();
    let lattice = Lattice {
        area: Area { x: 10.0, y: 20.0, width: 100.0, height: 40.0 },
        columns: names(["a", "b"]),
        rows: names(["b", "c"]),
        cells: vec![vec![".1".into()], vec!["".into(), ".3".into()]],
    };
    assert_eq!(lattice.tip([59.0, 39.0]).unwrap(), "a\nb\n.1");
    assert_eq!(lattice.tip([61.0, 41.0]).unwrap(), "b\nc\n.3");
    for outside in [[61.0, 39.0], [59.0, 41.0], [9.0, 21.0], [11.0, 19.0], [111.0, 41.0], [61.0, 61.0]] {
        assert_eq!(lattice.tip(outside), None);
    }
}
