//! Puts a table on the page, a slice of its rows in each frame, so that a long one never freezes the page.

use super::cells::{self, Fader};
use crate::browser::pace;
use leptos::html::Div;
use leptos::prelude::*;
use present::Table;
use web_sys::Element;

/// Two make a frame's worth, with room left for a small table.
const CELLS_IN_A_SLICE: usize = 400;
/// As in `style/table.css`.
const ROW_HEIGHT: usize = 27;

#[derive(Default)]
struct Drawn {
    /// Which table these are rows of.
    edition: Option<u32>,
    rows: usize,
    faders: Vec<Fader>,
}

/// Keeps the first `shown` rows of `table` in `frame`, with the signed values below `threshold` faded.
pub fn keep_drawn(
    frame: NodeRef<Div>,
    table: Memo<Table>,
    shown: Memo<usize>,
    title: Signal<String>,
    threshold: Option<Signal<f64>>,
) {
    let drawn = StoredValue::new(Drawn::default());
    let edition = Memo::new(move |last: Option<&u32>| {
        drop((table.read(), title.read()));
        last.map_or(0, |last| last + 1)
    });
    Effect::new(move |_| {
        let (table, shown, edition, frame) = (table.read(), shown.get(), Some(edition.get()), frame.get()?);
        let (mut drawn, columns) = (drawn.write_value(), table.head.len().max(1));
        let is_unfinished = |drawn: &Drawn| drawn.edition != edition || drawn.rows < shown;
        while is_unfinished(&drawn) {
            let is_new = drawn.edition != edition;
            let (start, focused) = if is_new { (0, cells::focused(&frame)) } else { (drawn.rows, None) };
            let end = (focused.map_or(start, |(row, _)| row) + CELLS_IN_A_SLICE.div_ceil(columns)).min(shown);
            if !pace::claim((end - start) * columns) {
                break;
            }
            if is_new {
                frame.set_inner_html(&if end == 0 { String::new() } else { table.html_of_first(end, &title.get()) });
                *drawn = Drawn { edition, ..Drawn::default() };
            } else {
                let foot = frame.first_element_child()?.last_element_child()?;
                foot.insert_adjacent_html("beforebegin", &table.html_of_rows(start..end)).ok()?;
            }
            drawn.rows = end;
            keep_room(&frame, shown - end);
            if let Some(threshold) = threshold {
                let mut fader = Fader::new(&table, start..end);
                fader.fade_below(threshold.get_untracked(), &frame);
                drawn.faders.push(fader);
            }
            focused.and_then(|focused| cells::focus(&frame, focused));
        }
        frame.set_attribute("aria-busy", &is_unfinished(&drawn).to_string()).ok()
    });
    Effect::new(move |_| {
        let (threshold, frame) = (threshold?.get(), frame.get()?);
        drawn.write_value().faders.iter_mut().for_each(|fader| fader.fade_below(threshold, &frame));
        Some(())
    });
}

/// Stands in for the rows that are yet to come, so that the table keeps its height and its scroll position.
fn keep_room(frame: &Element, rows: usize) -> Option<()> {
    frame.first_element_child()?.set_attribute("style", &format!("margin-bottom:{}px", rows * ROW_HEIGHT)).ok()
}
