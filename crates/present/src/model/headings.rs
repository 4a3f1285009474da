//! How the factors' names stand over the loading matrix, so that each can be read in full.

/// What a character of a heading takes, in CSS pixels. It errs on the wide side.
const CHARACTER: usize = 8;
const LINE: usize = 16;
/// What the items, the communalities and a scroll bar need beside the factors' columns.
const BESIDE: usize = 260;
const NARROWEST: usize = 43;
const WIDEST: usize = 140;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headings {
    /// Whether the names read upwards.
    pub is_upright: bool,
    /// The room for a name, in CSS pixels.
    pub width: usize,
    pub height: usize,
}

impl Headings {
    /// For a matrix of this width. Two matrices pass the labels of both, so that their rows stay level.
    pub fn new(labels: &[String], factors: usize, width: usize) -> Self {
        let width = (width.saturating_sub(BESIDE) / factors.max(1)).clamp(NARROWEST, WIDEST);
        let length = |text: &str| text.chars().count() * CHARACTER;
        let longest = labels.iter().map(|label| length(label)).max().unwrap_or(0);
        let fits_two_lines = |label: &String| {
            let breaks = label.match_indices(' ').map(|(at, _)| at).chain([label.len()]);
            breaks.map(|at| length(&label[..at]).max(length(label[at..].trim()))).any(|longer| longer <= width)
        };
        match labels.iter().all(fits_two_lines) {
            true => Self { is_upright: false, width, height: if longest <= width { LINE } else { 2 * LINE } },
            false => Self { is_upright: true, width, height: longest.min(WIDEST) },
        }
    }
}

#[test]
fn a_name_takes_a_second_line_before_it_is_turned() {
    let form = |name: &str, width| {
        let Headings { is_upright, height, .. } = Headings::new(&["F1".into(), name.into()], 5, width);
        (is_upright, height / LINE)
    };
    assert_eq!([form("F2", 560), form("Easily upset", 560)], [(false, 1), (false, 2)]);
    assert_eq!([form("Conscientiousness", 560), form("Conscientiousness", 1100)], [(true, 8), (false, 1)]);
}
