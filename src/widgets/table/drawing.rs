//! Puts a table on the page, a slice of its rows in each frame, so that a long one never freezes the page.

use super::cells::{self, Fader};
use super::patch::patch;
use crate::browser::pace;
use leptos::html::Div;
use leptos::prelude::*;
use present::Table;
use web_sys::Element;

/// Two make a frame's worth.
const CELLS_IN_A_SLICE: usize = pace::CELLS_IN_A_FRAME / 2;
/// As in `style/table.css`.
const ROW_HEIGHT: usize = 27;

#[derive(Default)]
struct Drawn {
    /// Which table these are rows of.
    edition: Option<u32>,
    rows: usize,
    faders: Vec<Fader>,
}

/// In cells. A row's heading sticks as the table scrolls, which costs the browser as much as two more.
pub fn cost_of_row(table: &Table) -> usize {
    table.head.len() + 2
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
        let (mut drawn, cost) = (drawn.write_value(), cost_of_row(&table));
        let is_unfinished = |drawn: &Drawn| drawn.edition != edition || drawn.rows < shown;
        while is_unfinished(&drawn) {
            let is_new = drawn.edition != edition;
            let (start, focused) = if is_new { (0, cells::focused(&frame)) } else { (drawn.rows, None) };
            let end = (focused.map_or(start, |(row, _)| row) + (CELLS_IN_A_SLICE / cost).max(1)).min(shown);
            if !pace::claim((end - start) * cost) {
                break;
            }
            let fade_in = |target: &Element| {
                threshold.map(|threshold| {
                    let mut fader = Fader::new(&table, start..end);
                    fader.fade_below(threshold.get_untracked(), target);
                    fader
                })
            };
            if is_new {
                let wanted = document().create_element("div").ok()?;
                wanted.set_inner_html(&if end == 0 { String::new() } else { table.html_of_first(end, &title.get()) });
                *drawn = Drawn { edition, rows: end, faders: fade_in(&wanted).into_iter().collect() };
                // A table whose own style differed would be replaced whole.
                keep_room(&frame, shown - end);
                keep_room(&wanted, shown - end);
                // Cells that stay were still written and compared.
                pace::give_back((end * cost).saturating_sub(patch(&frame, &wanted)) * 3 / 4);
            } else {
                let foot = frame.first_element_child()?.last_element_child()?;
                foot.insert_adjacent_html("beforebegin", &table.html_of_rows(start..end)).ok()?;
                drawn.faders.extend(fade_in(&frame));
                drawn.rows = end;
                keep_room(&frame, shown - end);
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
