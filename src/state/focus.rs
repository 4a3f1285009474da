//! What the user is pointing at, has selected or searches for. Every view of every model shares it.

use super::lasting::Lasting;
use super::use_workspace;
use leptos::prelude::*;
use present::{Highlight, Link};

#[derive(Clone, Copy, Default)]
pub struct Focus(Lasting<RwSignal<Highlight>>);

pub fn use_focus() -> Focus {
    use_workspace().focus
}

impl Focus {
    pub fn highlight(self) -> Highlight {
        self.0.get()
    }

    pub fn hover(self, link: Option<Link>) {
        self.change(|highlight| highlight.hovered = link);
    }

    /// Selects `link`, or lets it go.
    pub fn toggle(self, link: Link) {
        self.change(|highlight| {
            if !highlight.selected.remove(&link) {
                highlight.selected.insert(link);
            }
        });
    }

    /// Replaces the selection, as a brush does.
    pub fn select_items(self, names: impl IntoIterator<Item = String>) {
        self.change(|highlight| highlight.selected = names.into_iter().map(Link::Item).collect());
    }

    pub fn search(self, text: String) {
        self.change(|highlight| highlight.search = text);
    }

    fn change(self, change: impl FnOnce(&mut Highlight)) {
        self.0.try_maybe_update(|highlight| {
            let before = highlight.clone();
            change(highlight);
            (*highlight != before, ())
        });
    }
}
