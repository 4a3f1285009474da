//! Notes, warnings, failures and empty states within a page.

use super::{Icon, Shape};
use leptos::prelude::*;
use protocol::Warning;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Note,
    Warning,
    Failure,
}

/// Its children are a paragraph, followed by any buttons.
#[component]
pub fn Message(tone: Tone, children: Children) -> impl IntoView {
    let (class, shape, role) = match tone {
        Tone::Note => ("message note", Shape::Info, "note"),
        Tone::Warning => ("message warning", Shape::Warning, "note"),
        Tone::Failure => ("message failure", Shape::Failure, "alert"),
    };
    view! {
        <div class=class role=role>
            <Icon shape />
            <div>{children()}</div>
        </div>
    }
}

/// Shows nothing while there is no `text`.
#[component]
pub fn FailureMessage(#[prop(into)] text: Callback<(), Option<String>>) -> impl IntoView {
    move || text.run(()).map(|text| view! { <Message tone=Tone::Failure><p>{text}</p></Message> })
}

#[component]
pub fn Warnings(#[prop(into)] warnings: Signal<Vec<Warning>>) -> impl IntoView {
    view! {
        <For each=move || warnings.get() key=|warning| warning.message.clone() let:warning>
            <Message tone=Tone::Warning>
                <p>{warning.message}</p>
            </Message>
        </For>
    }
}

/// Stands where there is nothing to show, and says how to get something.
#[component]
pub fn Empty(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <div class="empty">
            <h2>{title}</h2>
            {children()}
        </div>
    }
}
