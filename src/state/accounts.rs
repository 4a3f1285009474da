//! The user's providers of language models, and their keys. Only the form changes these: no project, link or file can.

use super::lasting::Lasting;
use crate::browser::storage::{Shelf, Storage};
use interpret::{Address, Connection, Provider};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const CHOICE: &str = "provider";
/// Followed by the address. Each key has a record of its own, so that another tab cannot bring back a forgotten one.
const KEY: &str = "key for ";

/// What is always remembered. None of it is secret.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Choice {
    /// Whether to call a provider, and not to copy and paste.
    pub direct: bool,
    pub provider: Provider,
    /// Of an OpenAI-compatible server, once it is a valid one.
    pub address: String,
    /// By address.
    models: BTreeMap<String, String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Key {
    pub secret: String,
    pub remembered: bool,
}

#[derive(Clone, Copy)]
pub struct Accounts {
    choice: Lasting<RwSignal<Choice>>,
    /// By the address that each was entered for.
    keys: Lasting<RwSignal<BTreeMap<String, Key>>>,
    storage: Storage,
}

pub fn use_accounts() -> Accounts {
    expect_context()
}

impl Accounts {
    pub fn load(storage: Storage) -> Self {
        let accounts = Self { choice: Lasting(RwSignal::default()), keys: Lasting(RwSignal::default()), storage };
        spawn_local(async move {
            accounts.choice.set(storage.json(Shelf::App, CHOICE).await.unwrap_or_default());
            for id in storage.keys(Shelf::App).await {
                let Some(address) = id.strip_prefix(KEY) else { continue };
                let secret = storage.text(Shelf::App, &id).await.unwrap_or_default();
                accounts.keys.write().insert(address.to_owned(), Key { secret, remembered: true });
            }
        });
        accounts
    }

    pub fn choice(self) -> Choice {
        self.choice.get()
    }

    pub fn choose(self, change: impl FnOnce(&mut Choice)) {
        self.choice.update(change);
        self.storage.put_json(Shelf::App, CHOICE, &self.choice.get_untracked());
    }

    pub fn choose_model(self, address: &Address, model: &str) {
        self.choose(|choice| drop(choice.models.insert(address.as_str().to_owned(), model.trim().to_owned())));
    }

    pub fn key(self, address: &Address) -> Key {
        self.keys.read().get(address.as_str()).cloned().unwrap_or_default()
    }

    pub fn change_key(self, address: &Address, change: impl FnOnce(&mut Key)) {
        let mut key = untrack(|| self.key(address));
        let was_remembered = key.remembered;
        change(&mut key);
        if was_remembered || key.remembered {
            let id = format!("{KEY}{}", address.as_str());
            let record = (key.remembered && !key.secret.is_empty()).then(|| key.secret.as_str().into());
            spawn_local(async move { self.storage.write(&id, vec![(Shelf::App, record)], None).await.unwrap_or(()) });
        }
        self.keys.write().insert(address.as_str().to_owned(), key);
    }

    /// The key and the model may still be empty. `None` until there is an address.
    pub fn connection(self) -> Option<Connection> {
        let Choice { provider, address, mut models, .. } = self.choice();
        let address = provider.address(&address).ok()?;
        let (key, model) = (self.key(&address).secret, models.remove(address.as_str()).unwrap_or_default());
        Some(Connection { provider, address, key, model })
    }
}
