//! A text file: its encoding, and its decoding a part at a time.

use crate::File;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};
use protocol::{Problem, ProblemCode};

/// The first part is short, since most scans want only a few lines. Later ones grow to what still stays in the cache.
const SHORTEST_PART: usize = 1 << 10;
const LONGEST_PART: usize = 1 << 17;

#[derive(Clone, Copy)]
pub struct Text<'a> {
    file: &'a dyn File,
    encoding: &'static Encoding,
    /// About how many lines there are.
    pub lines: usize,
}

impl<'a> Text<'a> {
    /// A byte order mark outranks `label`.
    pub fn of(file: &'a dyn File, label: Option<&str>) -> Result<Self, Problem> {
        let Survey { lines, ascii } = Survey::of(file);
        let encoding = match label {
            Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Problem::new(ProblemCode::BadRequest, format!("There is no encoding named {label}. Try windows-1252."))
            })?,
            None => {
                // The detector is slow, and a megabyte from just before the first non-ASCII byte is plenty.
                let start = ascii.saturating_sub(SHORTEST_PART);
                let (sample, mut detector) =
                    (file.read(start, 1 << 20), EncodingDetector::new(Iso2022JpDetection::Deny));
                detector.feed(&sample, start + sample.len() == file.size());
                detector.guess(None, Utf8Detection::Allow)
            }
        };
        let head = file.read(0, 8192);
        let (head, encoding, _) = encoding.decode(&head);
        if head.bytes().take(4096).filter(|&byte| byte == 0).count() > head.len().min(4096) / 500 {
            return Err(super::unsupported("binary data, or UTF-16 text without a byte order mark"));
        }
        Ok(Self { file, encoding, lines })
    }

    /// Of what is text already.
    pub fn decoded(text: &'a impl File) -> Self {
        Self { file: text, encoding: UTF_8, lines: Survey::of(text).lines }
    }

    pub fn encoding(self) -> &'static str {
        self.encoding.name()
    }

    pub fn whole(self) -> String {
        self.encoding.decode(&self.file.whole()).0.into_owned()
    }

    /// At the start of the text.
    pub fn window(self) -> Window<'a> {
        let mut window = Window { file: self.file, decoder: self.encoding.new_decoder(), read: 0, text: String::new() };
        window.advance(0);
        window
    }
}

/// Some of a text.
pub struct Window<'a> {
    file: &'a dyn File,
    decoder: Decoder,
    /// How many of the file's bytes have been decoded.
    read: usize,
    pub text: String,
}

impl Window<'_> {
    pub fn is_last(&self) -> bool {
        self.read == self.file.size()
    }

    /// Drops the first `done` bytes, and adds more. What is kept at least doubles, so a long line is not read often.
    pub fn advance(&mut self, done: usize) {
        self.text.drain(..done);
        let part = self.file.read(self.read, self.read.clamp(SHORTEST_PART, LONGEST_PART).max(self.text.len()));
        self.read += part.len();
        let is_last = self.is_last();
        self.text.reserve(self.decoder.max_utf8_buffer_length(part.len()).unwrap_or(usize::MAX));
        // With that much room it takes the whole part.
        let _ = self.decoder.decode_to_string(&part, &mut self.text, is_last);
        if is_last {
            // DOS's mark for the end of a file.
            self.text.truncate(self.text.trim_end_matches('\x1a').len());
        }
    }
}

/// What one pass over the bytes finds.
struct Survey {
    lines: usize,
    /// The length of the short parts at the start that are all ASCII.
    ascii: usize,
}

impl Survey {
    fn of(file: &dyn File) -> Self {
        let (mut feeds, mut returns, mut ascii) = (0, 0, 0);
        for start in (0..file.size()).step_by(LONGEST_PART) {
            let part = file.read(start, LONGEST_PART);
            feeds += memchr::memchr_iter(b'\n', &part).count();
            returns += memchr::memchr_iter(b'\r', &part).count();
            if ascii == start {
                let is_ascii = |run: &&[u8]| run.iter().fold(0, |all, byte| all | byte).is_ascii();
                ascii += part.chunks(SHORTEST_PART).take_while(is_ascii).map(<[u8]>::len).sum::<usize>();
            }
        }
        Self { lines: feeds.max(returns) + 1, ascii }
    }
}
