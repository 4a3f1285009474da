//! What is done to a table's cells where they stand: fading them, and moving the focus among them.

use crate::browser::page;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use present::Table;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Fades the values below a threshold, touching only the cells that cross it.
pub struct Fader {
    /// Each signed value's size, row and column, smallest first. Rows count the head and the groups' headings.
    cells: Vec<(f64, usize, usize)>,
    faded: usize,
}

impl Fader {
    pub fn new(table: &Table, rows: Range<usize>) -> Self {
        let mut cells = Vec::new();
        for (index, row) in table.rows.iter().enumerate().take(rows.end).skip(rows.start) {
            let place = 1 + index + table.groups.iter().filter(|group| group.first_row <= index).count();
            cells.extend(row.iter().enumerate().filter_map(|(column, cell)| Some((cell.heat()?.abs(), place, column))));
        }
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { cells, faded: 0 }
    }

    pub fn fade_below(&mut self, threshold: f64, frame: &Element) {
        let (before, now) = (self.faded, self.cells.partition_point(|&(size, ..)| size < threshold));
        let rows = frame.get_elements_by_tag_name("tr");
        for &(_, row, column) in &self.cells[before.min(now)..before.max(now)] {
            if let Some(cell) = rows.item(row as u32).and_then(|row| row.children().item(column as u32)) {
                cell.class_list().toggle_with_force("faded", now > before).ok();
            }
        }
        self.faded = now;
    }
}

fn rows(frame: &Element) -> Vec<Element> {
    let rows = frame.get_elements_by_tag_name("tr");
    let is_seen = |row: &Element| row.matches("tfoot > *") == Ok(false);
    (0..rows.length()).filter_map(|index| rows.item(index)).filter(is_seen).collect()
}

/// The row and the column that have the focus.
pub fn focused(frame: &Element) -> Option<(usize, usize)> {
    let cell = page::focused().filter(|active| frame.contains(Some(active)))?.closest("th, td").ok()??;
    let row = rows(frame).iter().position(|row| row.contains(Some(&cell)))?;
    Some((row, std::iter::successors(cell.previous_element_sibling(), Element::previous_element_sibling).count()))
}

/// Focuses the nearest cell that exists, or the button in it.
pub fn focus(frame: &Element, (row, column): (usize, usize)) -> Option<()> {
    let rows = rows(frame);
    let row = rows.get(row).or(rows.last())?;
    let cell = row.children().item(column.try_into().ok()?).or_else(|| row.last_element_child())?;
    cell.set_attribute("tabindex", "-1").ok()?;
    cell.query_selector("button").ok()?.unwrap_or(cell).unchecked_into::<HtmlElement>().focus().ok()
}

/// The arrow keys move from cell to cell, and Enter or Space does what a click would.
pub fn navigate(frame: &Element, event: &KeyboardEvent) -> Option<()> {
    const PAGE: usize = 10;
    if event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() {
        return None;
    }
    let target = event_target::<HtmlElement>(event);
    let (row, column) = focused(frame).unwrap_or_default();
    let next = match event.key().as_str() {
        "ArrowDown" => (row + 1, column),
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowRight" => (row, column + 1),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "PageDown" => (row + PAGE, column),
        "PageUp" => (row.saturating_sub(PAGE), column),
        "Home" => (row, 0),
        "End" => (row, usize::MAX),
        "Enter" | " " if target.matches("th, td").ok()? => {
            target.click();
            (row, column)
        }
        _ => return None,
    };
    event.prevent_default();
    focus(frame, next)
}
