//! Tags as they are typed, and as the items' names suggest them.

use itertools::Itertools;

/// The distinct tags in "Anxiety, reversed; short form".
pub fn parse(text: &str) -> Vec<String> {
    text.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty()).unique().map(String::from).collect()
}

/// Each name with the prefix that it shares with another. Empty unless the prefixes set some names apart.
pub fn from_prefixes<'a>(names: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let mut tagged = names.iter().filter_map(|&name| Some((name, prefix(name)?))).collect_vec();
    let sizes = tagged.iter().counts_by(|&(_, prefix)| prefix);
    tagged.retain(|(_, prefix)| sizes[prefix] > 1);
    if tagged.iter().map(|(_, prefix)| prefix).all_equal() { Vec::new() } else { tagged }
}

/// The part of a name that names its scale: "A" for A1, and "anx" for anx_12r or anx_worry.
pub fn prefix(name: &str) -> Option<&str> {
    const JOINS: [char; 4] = ['_', '.', '-', ' '];
    let is_digit = |c: char| c.is_ascii_digit();
    // E3R and E3_r are the third item of E, reversed.
    let unmarked = name.strip_suffix(['r', 'R']).map(|rest| rest.trim_end_matches(JOINS));
    let numbered = unmarked.filter(|rest| rest.ends_with(is_digit)).unwrap_or(name);
    let stem = match name.split_once('[') {
        Some((question, _)) => question,
        None if numbered.ends_with(is_digit) => numbered.trim_end_matches(is_digit),
        None => name.rsplit_once(['_', '.'])?.0,
    };
    Some(stem.trim_end_matches(JOINS)).filter(|stem| !stem.is_empty())
}

#[test]
fn prefixes_are_found_in_the_usual_ways_of_naming() {
    let names = ["A1", "E3R", "E4_r", "Q1_10", "reason.4", "G1[SQ001]", "anx_worry", "age", "12"];
    let expected = [Some("A"), Some("E"), Some("E"), Some("Q1"), Some("reason"), Some("G1"), Some("anx"), None, None];
    assert_eq!(names.map(prefix), expected);
    assert_eq!(["anx_12r", "N3_R", "gender"].map(prefix), [Some("anx"), Some("N"), None]);
    assert_eq!(from_prefixes(&["A1", "A2", "B1", "C1", "C2"]), [("A1", "A"), ("A2", "A"), ("C1", "C"), ("C2", "C")]);
    assert_eq!(from_prefixes(&["x1", "x2", "x3"]), []);
    assert_eq!(parse(" a, b;; a "), ["a", "b"]);
}
