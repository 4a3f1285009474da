//! A modal dialog. Its content is built each time that it opens.

use super::{IconButton, Shape};
use crate::browser::page;
use leptos::prelude::*;

#[component]
pub fn Dialog(
    #[prop(into)] title: Signal<String>,
    open: RwSignal<bool>,
    #[prop(optional)] wide: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let element = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || {
        let Some(dialog) = element.get() else { return };
        if !open.get() {
            return dialog.close();
        }
        page::drop_selection();
        dialog.show_modal().ok();
    });
    view! {
        <dialog node_ref=element class:wide=wide aria-label=title on:close=move |_| open.set(false)>
            <Show when=move || open.get()>
                <header>
                    <h2>{title}</h2>
                    <IconButton shape=Shape::Close label="Close" on_press=move || open.set(false) />
                </header>
                {children()}
            </Show>
        </dialog>
    }
}
