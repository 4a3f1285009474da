//! Spreads drawing over frames, so that none takes long however much is new on the page.

use super::page::listen;
use js_sys::Date;
use leptos::ev;
use leptos::prelude::*;
use std::cell::Cell;
use std::time::Duration;

/// The table cells that the browser lays out and paints in under a tenth of a second, even while workers take every core.
pub const CELLS_IN_A_FRAME: usize = 560;
/// Nothing more is begun in a frame whose work has taken so many milliseconds.
const LATEST_START: f64 = 25.0;
/// A page that is out of sight gets no frames, and goes on after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
struct Frame {
    cells: usize,
    /// When its work began.
    start: f64,
}

thread_local! {
    static COMING: Cell<Option<Frame>> = const { Cell::new(None) };
    static LAST_SCROLL: Cell<f64> = const { Cell::new(0.0) };
    static PAINTED: ArcTrigger = ArcTrigger::new();
}

/// While the page scrolls, a frame also redraws tall charts and whatever passes under the pointer, so it has less room.
pub fn allow_for_scrolling() {
    listen(ev::scroll, |_| LAST_SCROLL.set(Date::now()));
}

fn room() -> usize {
    const SCROLL_ENDS_AFTER: f64 = 300.0;
    if Date::now() - LAST_SCROLL.get() < SCROLL_ENDS_AFTER { CELLS_IN_A_FRAME / 2 } else { CELLS_IN_A_FRAME }
}

/// Notes that work on the page begins, so that the time it takes counts against the next frame.
pub fn begin() {
    coming();
}

fn coming() -> Frame {
    COMING.get().unwrap_or_else(|| {
        let frame = Frame { cells: 0, start: Date::now() };
        COMING.set(Some(frame));
        // A task that a frame's callback starts comes after that frame is painted.
        request_animation_frame(move || set_timeout(move || release(frame), Duration::ZERO));
        set_timeout(move || release(frame), LONGEST_WAIT);
        frame
    })
}

fn release(painted: Frame) {
    if COMING.get().is_some_and(|frame| frame.start == painted.start) {
        COMING.set(None);
        PAINTED.with(Notify::notify);
    }
}

/// Takes room in the next frame for so many cells, or for work as heavy. If there is none, the effect that asked runs
/// again after that frame.
pub fn claim(cells: usize) -> bool {
    let frame = coming();
    let is_full = frame.cells > 0 && frame.cells + cells > room();
    if is_full || Date::now() - frame.start > LATEST_START {
        PAINTED.with(Track::track);
        return false;
    }
    COMING.set(Some(Frame { cells: frame.cells + cells, ..frame }));
    true
}

/// Returns a part of what was just claimed.
pub fn give_back(cells: usize) {
    COMING.set(COMING.get().map(|frame| Frame { cells: frame.cells.saturating_sub(cells), ..frame }));
}

/// Rises to `wanted` over as many frames as it takes, for things that each cost so many cells.
pub fn use_ration(wanted: impl Fn() -> usize + Send + Sync + 'static, cells_each: usize) -> Memo<usize> {
    Memo::new(move |last: Option<&usize>| {
        let given = last.copied().unwrap_or(0);
        given + (given..wanted()).take_while(|_| claim(cells_each)).count()
    })
}

/// Even for no time, it lets the page answer between two long steps.
pub async fn sleep(time: Duration) {
    let (resume, resumed) = futures::channel::oneshot::channel();
    set_timeout(move || resume.send(()).unwrap_or(()), time);
    resumed.await.ok();
}

/// Acts after a delay, unless the effect that asked has run again or is gone by then.
pub fn unless_superseded(milliseconds: u64, action: impl FnOnce() + 'static) {
    if let Ok(timer) = set_timeout_with_handle(action, Duration::from_millis(milliseconds)) {
        on_cleanup(move || timer.clear());
    }
}

/// Whether work has gone on for long enough to be shown. Quicker work thus neither flickers nor repaints anything.
pub fn use_slowness(is_working: impl Fn() -> bool + Send + Sync + 'static) -> Signal<bool> {
    let (is_working, has_lasted) = (Memo::new(move |_| is_working()), RwSignal::new(false));
    Effect::new(move |_| {
        has_lasted.set(false);
        if is_working.get() {
            unless_superseded(200, move || has_lasted.set(true));
        }
    });
    has_lasted.into()
}
