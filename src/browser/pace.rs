//! Spreads drawing over frames, so that none takes long however much is new on the page.

use leptos::prelude::*;
use std::cell::Cell;
use std::time::Duration;

/// The table cells that the browser lays out and paints in well under a tenth of a second.
pub const CELLS_IN_A_FRAME: usize = 900;

thread_local! {
    static CLAIMED: Cell<usize> = const { Cell::new(0) };
    static PAINTED: ArcTrigger = ArcTrigger::new();
}

/// Takes room in the next frame for so many cells, or for work as heavy. If there is none, the effect that asked runs
/// again after that frame.
pub fn claim(cells: usize) -> bool {
    let claimed = CLAIMED.get();
    if claimed == 0 {
        // A task that a frame's callback starts comes after that frame is painted.
        request_animation_frame(|| set_timeout(release, Duration::ZERO));
    } else if claimed + cells > CELLS_IN_A_FRAME {
        PAINTED.with(Track::track);
        return false;
    }
    CLAIMED.set(claimed + cells.max(1));
    true
}

fn release() {
    CLAIMED.set(0);
    PAINTED.with(Notify::notify);
}

/// Whether work has gone on for long enough to be shown. Quicker work thus neither flickers nor repaints anything.
pub fn use_slowness(is_working: impl Fn() -> bool + Send + Sync + 'static) -> Signal<bool> {
    let (is_working, has_lasted) = (Memo::new(move |_| is_working()), RwSignal::new(false));
    Effect::new(move |_| {
        has_lasted.set(false);
        is_working.get().then_some(())?;
        let timer = set_timeout_with_handle(move || has_lasted.set(true), Duration::from_millis(200)).ok()?;
        on_cleanup(move || timer.clear());
        Some(())
    });
    has_lasted.into()
}
