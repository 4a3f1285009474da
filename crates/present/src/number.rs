//! How numbers are written: a true minus sign, and no leading zero where a value cannot exceed 1.

use crate::Style;
use protocol::grouped;

/// What stands for a value that is undefined.
pub const UNDEFINED: &str = "–";

/// A value with the text that shows it. Downloads carry the value.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: Option<f64>,
    pub text: String,
}

impl Number {
    fn new(value: impl Into<Option<f64>>, write: impl FnOnce(f64) -> String) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        Self { value, text: value.map_or_else(|| UNDEFINED.to_owned(), write) }
    }

    pub fn count(count: impl Into<Option<usize>>) -> Self {
        Self::new(count.into().map(|count| count as f64), |count| grouped(count as usize))
    }

    pub fn fixed(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        Self::new(value, |value| fixed(value, decimals))
    }

    pub fn percent(share: impl Into<Option<f64>>) -> Self {
        Self::new(share, |share| format!("{}%", fixed(100.0 * share, 0)))
    }

    pub fn p(p: impl Into<Option<f64>>) -> Self {
        Self::new(p, |p| if p < 0.001 { "< .001".to_owned() } else { without_leading_zero(p, 3) })
    }

    /// "p < .001" or "p = .198".
    pub fn p_in_text(p: f64) -> String {
        let text = Self::p(p).text;
        if text.starts_with('<') { format!("p {text}") } else { format!("p = {text}") }
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Style {
    /// A value on any scale: 0.45, 1,400.38.
    pub fn decimal(self, value: impl Into<Option<f64>>) -> Number {
        Number::fixed(value, self.settings.decimals)
    }

    /// A correlation, loading or share: .45, −.07.
    pub fn unit(self, value: impl Into<Option<f64>>) -> Number {
        Number::new(value, |value| without_leading_zero(value, self.settings.decimals))
    }

    /// A fit index, which is judged at the third decimal: .054.
    pub fn index(self, value: impl Into<Option<f64>>) -> Number {
        Number::new(value, |value| without_leading_zero(value, self.settings.decimals.max(3)))
    }
}

/// A table can have 30,000 of these, so the text is changed in place.
fn fixed(value: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", value.abs());
    let whole = text.bytes().take_while(u8::is_ascii_digit).count();
    (1..whole).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    if value < 0.0 && text.bytes().any(|digit| (b'1'..=b'9').contains(&digit)) {
        text.insert(0, '−');
    }
    text
}

fn without_leading_zero(value: f64, decimals: usize) -> String {
    let mut text = fixed(value, decimals);
    let start = if text.starts_with('−') { '−'.len_utf8() } else { 0 };
    if text[start..].starts_with("0.") {
        text.remove(start);
    }
    text
}

#[test]
fn numbers_are_written_as_journals_print_them() {
    let style = Style::default();
    assert_eq!(style.unit(-0.456).text, "−.46");
    assert_eq!(style.unit(-0.004).text, ".00");
    assert_eq!(style.unit(0.999).text, "1.00");
    assert_eq!(style.unit(f64::NAN).text, UNDEFINED);
    assert_eq!(style.decimal(-1400.376).text, "−1,400.38");
    assert_eq!([999.0, 123_456.0, 1_234_567.0].map(|value| fixed(value, 0)), ["999", "123,456", "1,234,567"]);
    assert_eq!(style.index(0.0542).text, ".054");
    assert_eq!(Number::percent(0.417).text, "42%");
    assert_eq!([Number::p_in_text(0.0004), Number::p_in_text(0.1976)], ["p < .001", "p = .198"]);
}
