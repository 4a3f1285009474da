//! A part of a page that waits for the next frame if this one is already long.

use crate::browser::pace;
use leptos::prelude::*;

#[component]
pub fn Paced(children: ChildrenFn) -> impl IntoView {
    let is_due = Memo::new(|was: Option<&bool>| was == Some(&true) || pace::claim(0));
    move || match is_due.get() {
        true => untrack(|| children()),
        false => view! { <div class="paced" aria-busy="true"></div> }.into_any(),
    }
}
