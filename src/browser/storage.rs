//! IndexedDB, with memory behind it: what the browser will not store is still there until the tab closes.

use super::{address, stored};
use futures::future::{LocalBoxFuture, Shared};
use futures::{FutureExt, StreamExt};
use idb::builder::ObjectStoreBuilder;
use idb::{Database, TransactionMode};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};

/// Raised whenever the shelves change. The records on them carry their own format versions.
const SCHEMA: u32 = 1;

/// An object store. All but `App` are keyed by a project's id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Projects,
    Views,
    Files,
    App,
}

impl Shelf {
    const ALL: [Self; 4] = [Self::Projects, Self::Views, Self::Files, Self::App];

    fn name(self) -> &'static str {
        match self {
            Self::Projects => "projects",
            Self::Views => "views",
            Self::Files => "files",
            Self::App => "app",
        }
    }
}

/// `None` deletes the record.
pub type Change = (Shelf, Option<JsValue>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveState {
    Saved,
    Saving,
    Full,
    Blocked,
}

/// Another tab has changed the record since this one read it.
pub struct Conflict;

/// Changes to the records of one id.
#[derive(Clone, Default)]
struct Pending {
    changes: BTreeMap<Shelf, Option<JsValue>>,
    /// What the database must still hold for them to be made.
    unchanged: Option<(Shelf, String)>,
}

/// Why the database was closed under this tab.
#[derive(Clone, Copy, PartialEq)]
enum Closed {
    Erased,
    /// A later release is changing the shelves.
    Upgraded,
}

type Connection = Shared<LocalBoxFuture<'static, Option<Rc<Database>>>>;

#[derive(Clone, Copy)]
pub struct Storage {
    connection: StoredValue<Connection, LocalStorage>,
    /// Changes that the database refused. The next write for the same id tries them again.
    unsaved: RwSignal<BTreeMap<String, Pending>>,
    turn: StoredValue<Rc<futures::lock::Mutex<()>>, LocalStorage>,
    writes: RwSignal<usize>,
    closed: RwSignal<Option<Closed>>,
    is_in_memory: bool,
}

impl Storage {
    pub fn new() -> Self {
        let closed = RwSignal::new(None);
        Self::over(connect(closed).map(|opened| opened.ok().map(Rc::new)).boxed_local(), closed)
    }

    /// It never opens the database, so it can neither read nor change what the user has stored.
    pub fn in_memory() -> Self {
        Self { is_in_memory: true, ..Self::over(std::future::ready(None).boxed_local(), RwSignal::new(None)) }
    }

    fn over(connection: LocalBoxFuture<'static, Option<Rc<Database>>>, closed: RwSignal<Option<Closed>>) -> Self {
        Self {
            connection: StoredValue::new_local(connection.shared()),
            unsaved: RwSignal::default(),
            turn: StoredValue::new_local(Rc::default()),
            writes: RwSignal::new(0),
            closed,
            is_in_memory: false,
        }
    }

    pub fn state(self) -> SaveState {
        let is_blocked = || self.connection.with_value(|connection| matches!(connection.peek(), Some(None)));
        match self.unsaved.with(BTreeMap::is_empty) {
            false if is_blocked() || self.closed.get().is_some() => SaveState::Blocked,
            false => SaveState::Full,
            true if self.writes.get() > 0 => SaveState::Saving,
            true => SaveState::Saved,
        }
    }

    pub async fn get(self, shelf: Shelf, id: &str) -> Option<JsValue> {
        let turn = self.turn.get_value();
        let _after_earlier_writes = turn.lock().await;
        if let Some(unsaved) = self.unsaved.with_untracked(|unsaved| unsaved.get(id)?.changes.get(&shelf).cloned()) {
            return unsaved;
        }
        self.reading(shelf).await?.get(JsValue::from(id)).ok()?.await.ok()?
    }

    pub async fn text(self, shelf: Shelf, id: &str) -> Option<String> {
        self.get(shelf, id).await?.as_string()
    }

    /// `None` also for a record that no longer parses.
    pub async fn json<T: DeserializeOwned>(self, shelf: Shelf, id: &str) -> Option<T> {
        serde_json::from_str(&self.text(shelf, id).await?).ok()
    }

    /// The keys in the database, which is all there are when the page starts.
    pub async fn keys(self, shelf: Shelf) -> Vec<String> {
        let keys = async { self.reading(shelf).await?.get_all_keys(None, None).ok()?.await.ok() };
        keys.await.unwrap_or_default().iter().filter_map(JsValue::as_string).collect()
    }

    /// Makes all the changes to the records of `id`, or none. With `unchanged`, only if that shelf still has that text.
    pub async fn write(
        self,
        id: &str,
        changes: Vec<Change>,
        unchanged: Option<(Shelf, String)>,
    ) -> Result<(), Conflict> {
        self.writes.update(|writes| *writes += 1);
        let turn = self.turn.get_value();
        let _after_earlier_writes = turn.lock().await;
        let mut pending = self.unsaved.with_untracked(|unsaved| unsaved.get(id).cloned()).unwrap_or_default();
        // After a refused write the database still has what that write expected, and not what it held.
        if let Some(unchanged) = unchanged.filter(|(shelf, _)| !pending.changes.contains_key(shelf)) {
            pending.unchanged = Some(unchanged);
        }
        let is_retry = changes.is_empty();
        pending.changes.extend(changes);
        let outcome = match self.connection.get_value().await {
            Some(database) => commit(&database, id, &pending).await.ok(),
            None => None,
        };
        self.writes.update(|writes| *writes -= 1);
        let is_new_project =
            pending.unchanged.is_none() && matches!(pending.changes.get(&Shelf::Projects), Some(Some(_)));
        if is_new_project && matches!(outcome, Some(Ok(()))) {
            leptos::task::spawn_local(stored::persist().map(drop));
        }
        match outcome {
            // Only the owner of the changes can save them elsewhere, so a retry leaves them for it.
            Some(Err(Conflict)) if is_retry => None,
            Some(_) => self.unsaved.write().remove(id),
            None => self.unsaved.write().insert(id.to_owned(), pending),
        };
        outcome.unwrap_or(Ok(()))
    }

    /// Removes the records of `id`, and uses the room for what could not be stored before.
    pub async fn remove(self, id: &str) {
        self.unsaved.write().remove(id);
        self.write(id, Shelf::ALL.map(|shelf| (shelf, None)).into(), None).await.ok();
        for id in self.unsaved.get_untracked().into_keys() {
            self.write(&id, Vec::new(), None).await.ok();
        }
    }

    /// Erases all that this copy of the app keeps, and says whether the browser allowed it.
    pub async fn erase(self) -> bool {
        let is_done = !self.is_in_memory && stored::erase().await.is_ok();
        self.closed.update(|closed| *closed = is_done.then_some(Closed::Erased).or(*closed));
        is_done
    }

    /// By this tab or by another.
    pub fn is_erased(self) -> bool {
        self.closed.get() == Some(Closed::Erased)
    }

    /// Starts a write that nothing waits for.
    pub fn put(self, shelf: Shelf, id: &'static str, text: String) {
        leptos::task::spawn_local(self.write(id, vec![(shelf, Some(text.into()))], None).map(drop));
    }

    pub fn put_json(self, shelf: Shelf, id: &'static str, value: &impl Serialize) {
        self.put(shelf, id, serde_json::to_string(value).expect("a record is plain data"));
    }

    async fn reading(self, shelf: Shelf) -> Option<idb::ObjectStore> {
        let database = self.connection.get_value().await?;
        database.transaction(&[shelf.name()], TransactionMode::ReadOnly).ok()?.object_store(shelf.name()).ok()
    }
}

async fn connect(closed: RwSignal<Option<Closed>>) -> Result<Database, idb::Error> {
    let builder = Database::builder(&address::storage_name()).version(SCHEMA);
    let add = |builder: idb::builder::DatabaseBuilder, shelf: Shelf| {
        builder.add_object_store(ObjectStoreBuilder::new(shelf.name()))
    };
    let mut database = Shelf::ALL.into_iter().fold(builder, add).build().await?;
    // Deleting or upgrading the database waits for every tab to close it.
    database.on_version_change(move |event| {
        event_target::<web_sys::IdbDatabase>(&event).close();
        let is_deletion = event.unchecked_ref::<web_sys::IdbVersionChangeEvent>().new_version().is_none();
        closed.set(Some(if is_deletion { Closed::Erased } else { Closed::Upgraded }));
    });
    Ok(database)
}

async fn commit(
    database: &Database,
    id: &str,
    Pending { changes, unchanged }: &Pending,
) -> Result<Result<(), Conflict>, idb::Error> {
    let mut transaction = database.transaction(&Shelf::ALL.map(Shelf::name), TransactionMode::ReadWrite)?;
    if let Some((shelf, expected)) = unchanged {
        let stored = transaction.object_store(shelf.name())?.get(JsValue::from(id))?.await?;
        if stored.and_then(|stored| stored.as_string()).as_ref() != Some(expected) {
            return Ok(Err(Conflict));
        }
    }
    let queued = changes.iter().try_for_each(|(shelf, value)| {
        let (store, key) = (transaction.object_store(shelf.name())?, JsValue::from(id));
        match value {
            Some(value) => store.put(value, Some(&key)).map(drop),
            None => store.delete(key).map(drop),
        }
    });
    if let Err(error) = queued {
        transaction.abort()?;
        return Err(error);
    }
    // Awaiting the transaction itself would return at its first error, while its abort is still to come.
    let (aborted, mut ended) = futures::channel::mpsc::unbounded();
    let completed = aborted.clone();
    transaction.on_complete(move |_| drop(completed.unbounded_send(true)));
    transaction.on_abort(move |_| drop(aborted.unbounded_send(false)));
    if ended.next().await == Some(true) { Ok(Ok(())) } else { Err(idb::Error::AddFailed("aborted".into())) }
}
