//! The user's settings: loaded, saved, and applied to the document.

use super::lasting::Lasting;
use crate::browser::observe::use_media;
use crate::browser::page;
use crate::browser::storage::{Shelf, Storage};
use leptos::prelude::*;
use present::Style;
use project::{Settings, Theme};

#[derive(Clone, Copy)]
pub struct Preferences {
    settings: RwSignal<Settings>,
    style: Lasting<Memo<Style>>,
    storage: Storage,
}

pub fn use_preferences() -> Preferences {
    expect_context()
}

pub fn use_style() -> Lasting<Memo<Style>> {
    use_preferences().style
}

const SETTINGS: &str = "settings";

impl Preferences {
    pub fn load(storage: Storage) -> Self {
        let settings = RwSignal::new(Settings::default());
        leptos::task::spawn_local(async move {
            if let Some(stored) = storage.json(Shelf::App, SETTINGS).await {
                settings.set(stored);
            }
        });
        let system_is_dark = use_media("(prefers-color-scheme: dark)");
        let style = Memo::new(move |_| {
            let settings = settings.get();
            let dark = settings.theme == Theme::Dark || (settings.theme == Theme::System && system_is_dark.get());
            Style { settings, dark }
        });
        Effect::new(move |_| apply(style.get()));
        Self { settings, style: Lasting(style), storage }
    }

    pub fn settings(self) -> Settings {
        self.settings.get()
    }

    pub fn change(self, change: impl FnOnce(&mut Settings)) {
        self.settings.update(change);
        self.storage.put_json(Shelf::App, SETTINGS, &self.settings.get_untracked());
    }
}

fn apply(style: Style) {
    page::set_root_style("color-scheme", if style.dark { "dark" } else { "light" });
    page::set_root_style("--positive", style.positive());
    page::set_root_style("--negative", style.negative());
}
