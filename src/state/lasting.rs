//! State that outlives the views that read it.
//!
//! Leptos lists a source's readers, and leaves a reader on the list when it is disposed of: until a signal next changes,
//! and for good in a memo. State that lasts through many pages would so collect thousands.

use leptos::prelude::*;
use leptos::reactive::graph::{AnySource, AnySubscriber, Observer, Source, ToAnySource};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

const READS_BETWEEN_SWEEPS: usize = 1000;

thread_local! {
    static READS: RefCell<HashSet<(AnySource, AnySubscriber)>> = RefCell::default();
    static LEFT_BY_LAST_SWEEP: Cell<usize> = const { Cell::new(0) };
}

pub trait Lasting: Copy {
    fn source(self) -> AnySource;

    /// Comes before a read, so that the reader is taken off the list once it is gone.
    fn lasting(self) -> Self {
        note_reader(self.source());
        self
    }
}

impl<T: Send + Sync + 'static> Lasting for RwSignal<T> {
    fn source(self) -> AnySource {
        self.to_any_source()
    }
}

impl<T: Send + Sync + 'static> Lasting for Memo<T> {
    fn source(self) -> AnySource {
        ArcMemo::from(self).to_any_source()
    }
}

/// The same, for a memo that views are handed.
pub fn lasting<T: Clone + Send + Sync + 'static>(memo: Memo<T>) -> Signal<T> {
    Signal::derive(move || memo.lasting().get())
}

fn note_reader(source: AnySource) {
    READS.with_borrow_mut(|reads| {
        reads.extend(Observer::get().map(|reader| (source, reader)));
        if reads.len() > LEFT_BY_LAST_SWEEP.get() + READS_BETWEEN_SWEEPS {
            for (source, gone) in reads.extract_if(|(_, reader)| reader.1.strong_count() == 0) {
                source.remove_subscriber(&gone);
            }
            LEFT_BY_LAST_SWEEP.set(reads.len());
        }
    });
}
