//! A heatmap of the cells below a diagonal.

use super::guides::{Columns, Entry, area_beside, label_rows, tips};
use crate::Figure;
use crate::figure::{Align, Area, Lattice, Mark, Sheet};
use itertools::Itertools;
use project::Item;

/// The most items whose names and numbers all fit.
pub const CLOSE_UP: usize = 30;
/// The steps from no colour to the strongest. The cells of one step are one mark.
const SHADES: i32 = 50;

pub struct HalfMatrix<'a> {
    pub items: &'a [Item],
    /// The labels at the bottom and the top of the colour scale.
    pub ends: [String; 2],
    /// The strength at the bottom of the scale. That at the top is 1, and a negative one has the opposite colour.
    pub lowest: f64,
}

impl HalfMatrix<'_> {
    /// `cell` gives a pair's value and the strength of its colour. The values are shown where there is room.
    pub fn figure(self, cell: &dyn Fn(usize, usize) -> Option<(f64, f64)>, mut sheet: Sheet) -> Figure {
        let (style, size) = (sheet.style, self.items.len().saturating_sub(1));
        let entries = self.items.iter().map(|item| Entry { link: None, ..Entry::item(item) }).collect_vec();
        let (rows, columns) = (&entries[entries.len() - size..], &entries[..size]);
        let height = (size as f64 * if size < 15 { 36.0 } else { 24.0 }).clamp(110.0, 820.0);
        let area = area_beside(&sheet, rows, 8.5 * sheet.font, 4.0, height);
        label_rows(&mut sheet, area, rows);
        let bottom = Columns::draw(&mut sheet, area, columns).bottom;

        let text = |i, j| cell(i, j).map(|(value, _)| style.unit(value).text.into()).unwrap_or_default();
        let cells = (1..=size).map(|i| (0..i).map(|j| text(i, j)).collect()).collect();
        let lattice = Lattice { area, rows: tips(rows), columns: tips(columns), cells };
        let is_close = size < CLOSE_UP;
        let widest = is_close.then(|| sheet.widest(lattice.cells.iter().flatten()));
        let has_numbers = widest.is_some_and(|widest| widest <= lattice.cell(0, 0).width);
        let mut tiles = vec![Vec::new(); 2 * SHADES as usize + 1];
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let Some((_, strength)) = cell(row + 1, column) else { continue };
            let (place, gap) = (lattice.cell(row, column), f64::from(u8::from(is_close)));
            let tile = Area { width: place.width - gap, height: place.height - gap, ..place };
            tiles[(shade(strength) + SHADES) as usize].push(tile);
            if has_numbers {
                sheet.add(sheet.text(&lattice.cells[row][column], tile.centre(), Align::Center, place.width));
            }
        }
        for (shade, tiles) in (-SHADES..).zip(tiles).filter(|(_, tiles)| !tiles.is_empty()) {
            paint(&mut sheet, tiles, shade);
        }
        self.key(&mut sheet, area);
        Figure { lattice: Some(lattice), ..sheet.finish(bottom) }
    }

    /// The colour scale, across the empty corner.
    fn key(&self, sheet: &mut Sheet, area: Area) {
        const WIDTH: f64 = 100.0;
        let ([low, high], shades) = (&self.ends, shade(self.lowest)..=SHADES);
        let (right, y) = (area.right() - sheet.measure(high) - 6.0, area.y + sheet.leading() / 2.0);
        let step = WIDTH / shades.clone().count() as f64;
        for shade in shades {
            paint(sheet, vec![Area::around([right - step * (f64::from(SHADES - shade) + 0.5), y], step, 12.0)], shade);
        }
        sheet.add(sheet.text(low, [right - WIDTH - 6.0, y], Align::Right, WIDTH));
        sheet.add(sheet.text(high, [right + 6.0, y], Align::Left, WIDTH));
    }
}

fn shade(strength: f64) -> i32 {
    (strength.clamp(-1.0, 1.0) * f64::from(SHADES)).round() as i32
}

fn paint(sheet: &mut Sheet, tiles: Vec<Area>, shade: i32) {
    let colour = if shade < 0 { sheet.style.negative() } else { sheet.style.positive() };
    sheet.add(Mark::tiles(tiles).wash(colour, f64::from(shade.abs()) / f64::from(SHADES)));
}
