//! A view of a value that comes and goes.

use leptos::prelude::*;

/// Builds its children once while `some` has a value, so that they update in place as it changes.
#[component]
pub fn When<T, S, C, V>(some: S, children: C) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    S: Fn() -> Option<T> + Send + Sync + 'static,
    C: Fn(Memo<T>) -> V + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let value = Memo::new(move |_| some());
    let is_some = Memo::new(move |_| value.with(Option::is_some));
    move || {
        // A memo that is only tracked is never computed, and so never reports a change.
        let first = is_some.get().then(|| value.get_untracked())??;
        // A child can update once more before it is removed, and then sees the last value.
        let latest = Memo::new(move |last: Option<&T>| value.get().unwrap_or_else(|| last.unwrap_or(&first).clone()));
        Some(untrack(|| children(latest)).into_any())
    }
}
