//! The page on show and the link that was followed, kept in the address's hash, which works on any static host.

use super::lasting::Lasting;
use super::{Notices, use_notices};
use crate::browser::{address, page};
use leptos::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Overview,
    Data,
    Diagnostics,
    Dashboard,
    Scores,
    Confirm,
    Report,
    Glossary,
    LanguageModels,
    Privacy,
    About,
}

impl Page {
    pub const ALL: [Self; 7] =
        [Self::Overview, Self::Data, Self::Diagnostics, Self::Dashboard, Self::Scores, Self::Confirm, Self::Report];
    /// Those outside the main navigation.
    pub const OF_SITE: [Self; 4] = [Self::Glossary, Self::LanguageModels, Self::Privacy, Self::About];

    pub fn needs_project(self) -> bool {
        self != Self::Overview && !Self::OF_SITE.contains(&self)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Glossary => "Glossary",
            Self::LanguageModels => "Language models",
            Self::Privacy => "Privacy",
            Self::About => "About",
            Self::Overview => "Overview",
            Self::Data => "Data",
            Self::Diagnostics => "Diagnostics",
            Self::Dashboard => "Dashboard",
            Self::Scores => "Scores",
            Self::Confirm => "Confirm",
            Self::Report => "Report",
        }
    }

    pub fn address(self) -> String {
        format!("#/{}", self.title().to_lowercase().replace(' ', "-"))
    }

    pub fn at(path: &str) -> Option<Self> {
        Self::ALL.into_iter().chain(Self::OF_SITE).find(|page| page.address() == path)
    }
}

#[derive(Clone, Copy)]
pub struct Router {
    page: Lasting<RwSignal<Page>>,
    /// A link's parameters. They stay in the address for as long as they describe what is open.
    query: Lasting<RwSignal<Option<String>>>,
    /// The parameters that last left the address. Earlier entries of the history still have them.
    released: StoredValue<String>,
    /// Whether this is the embedded view, which it stays until the page is loaded again.
    pub is_embedded: bool,
    notices: Notices,
}

pub fn use_router() -> Router {
    expect_context()
}

impl Router {
    pub fn start() -> Self {
        let router = Self {
            page: Lasting(RwSignal::new(Page::Overview)),
            query: Lasting(RwSignal::default()),
            released: StoredValue::default(),
            is_embedded: link::split(&address::hash()).0 == link::EMBED,
            notices: use_notices(),
        };
        router.follow_address();
        page::listen(leptos::ev::hashchange, move |_| {
            match router.is_embedded || link::split(&address::hash()).0 == link::EMBED {
                true => address::reload(),
                false => router.follow_address(),
            }
        });
        if !router.is_embedded {
            Effect::new(move || page::set_title(&format!("{} · FactorFlow", router.page().title())));
        }
        router
    }

    pub fn page(self) -> Page {
        self.page.get()
    }

    pub fn query(self) -> Option<String> {
        self.query.get()
    }

    /// The embedded view has no other pages, so it opens the full app.
    pub fn go(self, page: Page) {
        if self.is_embedded {
            let query = self.query.get_untracked().unwrap_or_default();
            address::open_in_new_tab(&format!("{}?{query}", page.address()));
        } else {
            self.show(page);
            address::set_hash(&page.address());
        }
    }

    /// Takes the link out of the address, so that a reload opens the user's own project.
    pub(super) fn release_link(self) {
        if let Some(query) = self.query.get_untracked() {
            self.released.set_value(query);
            self.query.set(None);
            self.write_address();
        }
    }

    fn follow_address(self) {
        let hash = address::hash();
        let (path, query) = link::split(&hash);
        if self.is_embedded {
            return self.query.set(Some(query.to_owned()));
        }
        let is_spent = address::is_rewritten() && *self.released.read_value() == query;
        if !query.is_empty() && !is_spent && self.query.read_untracked().as_deref() != Some(query) {
            self.query.set(Some(query.to_owned()));
        }
        match (Page::at(path), path) {
            (Some(page), _) => self.show(page),
            (None, "" | "#" | "#/") => self.show(if query.is_empty() { Page::Overview } else { Page::Dashboard }),
            (None, _) => {
                self.query.set(None);
                self.show(Page::Overview);
                return self.notices.fail(format!("FactorFlow has no page {}.", link::quoted(path)));
            }
        }
        if !query.is_empty() || self.query.read_untracked().is_some() {
            self.write_address();
        }
    }

    fn write_address(self) {
        let query = self.query.get_untracked().map(|query| format!("?{query}")).unwrap_or_default();
        address::rewrite(&(self.page.get_untracked().address() + &query));
    }

    fn show(self, page: Page) {
        if self.page.get_untracked() != page {
            self.page.set(page);
            page::scroll_to_top();
        }
    }
}
