//! Changes a table into another by replacing only what differs, since the browser's time goes by the cells that are new.

use std::iter::successors;
use web_sys::Element;

/// Gives `old` the content of `new`, which it takes apart. Returns roughly how many cells were moved.
pub fn patch(old: &Element, new: &Element) -> usize {
    let children = |parent: &Element| successors(parent.first_element_child(), Element::next_element_sibling).collect();
    let (olds, news): (Vec<_>, Vec<_>) = (children(old), children(new));
    olds.iter().skip(news.len()).for_each(Element::remove);
    let each = |(place, wanted): (usize, &Element)| match olds.get(place) {
        Some(shown) if shown.is_equal_node(Some(wanted)) => 0,
        Some(shown) if !is_cell(shown) && differ_only_within(shown, wanted) => patch(shown, wanted),
        Some(shown) => shown.replace_with_with_node_1(wanted).map_or(0, |()| cells_in(wanted)),
        None => old.append_with_node_1(wanted).map_or(0, |()| cells_in(wanted)),
    };
    news.iter().enumerate().map(each).sum()
}

fn is_cell(element: &Element) -> bool {
    matches!(element.local_name().as_str(), "td" | "th")
}

fn differ_only_within(one: &Element, other: &Element) -> bool {
    one.clone_node().is_ok_and(|one| one.is_equal_node(other.clone_node().ok().as_ref()))
}

fn cells_in(element: &Element) -> usize {
    if is_cell(element) { 1 } else { element.get_elements_by_tag_name("*").length() as usize }
}
