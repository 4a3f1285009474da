//! A button that opens a small panel. The browser's popover handles focus, Escape and clicks outside.

use super::element_id;
use leptos::prelude::*;

#[derive(Clone)]
struct Panel(String);

#[component]
pub fn Menu(
    /// The button's accessible name, where its face has no text.
    #[prop(into, optional)]
    label: MaybeProp<String>,
    #[prop(into)] face: ViewFnOnce,
    #[prop(default = "icon-button")] class: &'static str,
    children: Children,
) -> impl IntoView {
    let id = element_id();
    let (target, panel) = (id.clone(), Panel(id.clone()));
    view! {
        <button type="button" class=class popovertarget=target aria-label=move || label.get() title=move || label.get()>
            {face.run()}
        </button>
        <div class="menu" popover="auto" id=id>
            <leptos::context::Provider value=panel>{children()}</leptos::context::Provider>
        </div>
    }
}

/// A command in a [`Menu`], which closes it.
#[component]
pub fn MenuItem(#[prop(into)] on_press: Callback<()>, children: Children) -> impl IntoView {
    let Panel(panel) = expect_context();
    view! {
        <button type="button" class="menu-item" popovertarget=panel popovertargetaction="hide" on:click=move |_| on_press.run(())>
            {children()}
        </button>
    }
}
