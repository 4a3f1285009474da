//! The bytes of a file, which need not be in this module's memory: a large text is only ever read a part at a time.

use std::borrow::Cow;
use std::ops::Range;

pub trait File {
    fn size(&self) -> usize;

    /// `range` lies within the file.
    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]>;

    /// Up to `count` bytes from `start` on.
    fn read(&self, start: usize, count: usize) -> Cow<'_, [u8]> {
        self.part(start..start + count.min(self.size() - start))
    }

    fn whole(&self) -> Cow<'_, [u8]> {
        self.part(0..self.size())
    }
}

impl<T: AsRef<[u8]>> File for T {
    fn size(&self) -> usize {
        self.as_ref().len()
    }

    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        self.as_ref()[range].into()
    }
}
