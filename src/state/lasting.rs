//! State that outlives the views that read it.
//!
//! Leptos lists a source's readers, and leaves a reader on the list when it is disposed of. State that lasts through many
//! pages would so collect thousands.

use leptos::prelude::*;
use leptos::reactive::graph::{AnySource, AnySubscriber, Observer, Source, ToAnySource};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ops::Deref;
use std::panic::Location;

const READS_BETWEEN_SWEEPS: usize = 1000;

thread_local! {
    static READS: RefCell<HashSet<(AnySource, AnySubscriber)>> = RefCell::default();
    static LEFT_BY_LAST_SWEEP: Cell<usize> = const { Cell::new(0) };
}

/// A signal or a memo whose readers are taken off its list once they are gone.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lasting<S>(pub S);

/// A memo, unlike a signal, can be named as a source only by way of `ArcMemo`.
trait AsSource: Track {
    /// `None` once it is disposed of.
    fn source(&self) -> Option<AnySource>;
}

impl<T: Send + Sync + 'static> AsSource for RwSignal<T> {
    fn source(&self) -> Option<AnySource> {
        (!self.is_disposed()).then(|| self.to_any_source())
    }
}

impl<T: Send + Sync + 'static> AsSource for ReadSignal<T> {
    fn source(&self) -> Option<AnySource> {
        (!self.is_disposed()).then(|| self.to_any_source())
    }
}

impl<T: Send + Sync + 'static> AsSource for Memo<T> {
    fn source(&self) -> Option<AnySource> {
        self.try_read_untracked().map(|_| ArcMemo::from(*self).to_any_source())
    }
}

impl<S: AsSource> Track for Lasting<S> {
    fn track(&self) {
        self.0.source().into_iter().for_each(note_reader);
        self.0.track();
    }
}

impl<S: ReadUntracked> ReadUntracked for Lasting<S> {
    type Value = S::Value;

    fn try_read_untracked(&self) -> Option<S::Value> {
        self.0.try_read_untracked()
    }
}

impl<S: DefinedAt> DefinedAt for Lasting<S> {
    fn defined_at(&self) -> Option<&'static Location<'static>> {
        self.0.defined_at()
    }
}

/// For writing.
impl<S> Deref for Lasting<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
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
