//! Form controls. Each shows a signal and reports a change; none keeps state of its own.

use super::{IconButton, Shape, element_id};
use crate::browser::files;
use leptos::prelude::*;
use protocol::{MOST_VARIABLES, Method};

#[component]
pub fn Select<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    value: impl Fn() -> T + Send + Sync + 'static,
    on_change: impl Fn(T) + 'static,
    #[prop(into, optional)] disabled: Signal<bool>,
    /// A line below the control.
    #[prop(into, optional)]
    hint: MaybeProp<String>,
) -> impl IntoView {
    let (id, element) = (element_id(), NodeRef::<leptos::html::Select>::new());
    let texts = Memo::new(move |_| options.read().iter().map(|(_, text)| text.clone()).collect::<Vec<_>>());
    let chosen = Memo::new(move |_| {
        let value = value();
        options.read().iter().position(|(choice, _)| *choice == value).unwrap_or(0)
    });
    // There can be a thousand options, which as views would take longer than a frame.
    Effect::new(move |shown: Option<Option<Vec<String>>>| {
        let (texts, chosen, select) = (texts.get(), chosen.get(), element.get()?);
        if shown.flatten().as_ref() != Some(&texts) {
            select.set_length(0);
            for text in &texts {
                select.append_child(&web_sys::HtmlOptionElement::new_with_text(text).ok()?.into()).ok()?;
            }
        }
        select.set_selected_index(chosen as i32);
        Some(texts)
    });
    let changed = move |event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize;
        if let Some((choice, _)) = options.with_untracked(|options| options.get(index).cloned()) {
            on_change(choice);
        }
    };
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id node_ref=element disabled=disabled on:change=changed></select>
            {move || hint.get().map(|hint| view! { <p class="hint">{hint}</p> })}
        </div>
    }
}

/// Fixed choices, as a [`Select`] takes them.
pub fn worded<T: Copy>(choices: &[(T, &str)]) -> Vec<(T, String)> {
    choices.iter().map(|&(choice, text)| (choice, text.to_owned())).collect()
}

/// The options of a [`Select`] whose first, called `none`, is to choose none of the others.
pub fn or_none<T>(none: &str, choices: impl IntoIterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
    let choices = choices.into_iter().map(|(choice, text)| (Some(choice), text));
    [(None, none.to_owned())].into_iter().chain(choices).collect()
}

/// A choice among a family of methods, with the chosen one's help below it.
#[component]
pub fn MethodSelect<M: Method + Send + Sync>(
    label: &'static str,
    value: impl Fn() -> M + Copy + Send + Sync + 'static,
    on_change: impl Fn(M) + 'static,
    #[prop(into, optional)] disabled: Signal<bool>,
) -> impl IntoView {
    let options: Vec<(M, String)> = M::ALL.iter().map(|&method| (method, method.label().to_owned())).collect();
    view! { <Select label options value on_change disabled hint=Signal::derive(move || value().help().to_owned()) /> }
}

/// A few choices, side by side.
#[component]
pub fn Segmented<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, &'static str)>,
    value: impl Fn() -> T + Send + Sync + 'static,
    on_change: impl Fn(T) + Copy + 'static,
) -> impl IntoView {
    let (group, value) = (element_id(), Memo::new(move |_| value()));
    let option = |(choice, text): (T, &'static str)| {
        view! {
            <label>
                <input type="radio" name=group.clone() prop:checked=move || value.get() == choice on:change=move |_| on_change(choice) />
                <span>{text}</span>
            </label>
        }
    };
    let options = options.into_iter().map(option).collect_view();
    view! { <div class="segmented" role="radiogroup" aria-label=label>{options}</div> }
}

#[component]
pub fn Checkbox(
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_change: Callback<(bool,)>,
    children: Children,
) -> impl IntoView {
    view! {
        <label class="checkbox">
            <input type="checkbox" prop:checked=checked on:change=move |event| on_change.run((event_target_checked(&event),)) />
            <span>{children()}</span>
        </label>
    }
}

/// A button that has the user pick a file.
#[component]
pub fn FileButton(
    label: &'static str,
    #[prop(into)] on_pick: Callback<(web_sys::File,)>,
    #[prop(optional)] primary: bool,
) -> impl IntoView {
    let picked = move |event| files::picked(&event).into_iter().for_each(|file| on_pick.run((file,)));
    view! { <label class="button" class:primary=primary>{label}<input type="file" class="unseen" on:change=picked /></label> }
}

/// A number that is reported once it is entered. A blank is `None`.
#[component]
pub fn NumberField(
    label: &'static str,
    #[prop(into)] value: Signal<Option<f64>>,
    #[prop(into)] on_change: Callback<(Option<f64>,)>,
    #[prop(default = 1.0)] step: f64,
    #[prop(into, optional)] placeholder: Signal<String>,
) -> impl IntoView {
    let id = element_id();
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <input
                id=id
                type="number"
                step=step
                placeholder=placeholder
                prop:value=move || value.get().map(|value| value.to_string()).unwrap_or_default()
                on:change=move |event| on_change.run((event_target_value(&event).parse().ok(),))
            />
        </div>
    }
}

/// A line of text that takes the focus, and is reported on Enter or on leaving it. Escape reports `None`.
#[component]
pub fn TextField(
    label: &'static str,
    initial: String,
    #[prop(into)] on_done: Callback<(Option<String>,)>,
) -> impl IntoView {
    let (input, is_done) = (NodeRef::<leptos::html::Input>::new(), StoredValue::new(false));
    Effect::new(move |_| input.get().map(|input| input.focus().map(|()| input.select())));
    // Removing the field blurs it, which must not report a second time.
    let finish = move |text: Option<String>| {
        if is_done.try_update_value(|is_done| std::mem::replace(is_done, true)) == Some(false) {
            on_done.run((text.map(|text| text.trim().to_owned()),));
        }
    };
    let pressed = move |event: leptos::ev::KeyboardEvent| match event.key().as_str() {
        "Enter" => finish(Some(event_target_value(&event))),
        "Escape" => finish(None),
        _ => {}
    };
    view! { <input type="text" aria-label=label value=initial node_ref=input on:keydown=pressed on:blur=move |event| finish(Some(event_target_value(&event))) /> }
}

/// A count from 1 to `most`, with buttons to step it. A typed number may pass `most`, so that the engine can say why it
/// is too many, but never [`MOST_VARIABLES`]: the page allocates by it.
#[component]
pub fn Stepper(
    label: &'static str,
    #[prop(into)] value: Signal<Option<usize>>,
    #[prop(into)] most: Signal<usize>,
    #[prop(into)] on_change: Callback<(usize,)>,
) -> impl IntoView {
    let (id, count) = (element_id(), move || value.get().unwrap_or(0));
    let text = move || value.get().map(|value| value.to_string()).unwrap_or_default();
    let typed = move |event| {
        let count = event_target_value(&event).parse().ok().filter(|&count: &usize| count > 0);
        let count = count.map(|count| count.min(MOST_VARIABLES));
        let shown = count.map_or_else(|| untrack(text), |count| count.to_string());
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&shown);
        count.into_iter().for_each(|count| on_change.run((count,)));
    };
    let noun = label.to_lowercase();
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <div class="stepper">
                <IconButton
                    shape=Shape::Minus
                    label=format!("Fewer {noun}")
                    disabled=Signal::derive(move || count() <= 1)
                    on_press=move || on_change.run((untrack(|| (count() - 1).min(most.get()).max(1)),))
                />
                <input id=id type="number" min="1" max=most prop:value=text on:change=typed />
                <IconButton
                    shape=Shape::Plus
                    label=format!("More {noun}")
                    disabled=Signal::derive(move || count() >= most.get())
                    on_press=move || on_change.run((untrack(count) + 1,))
                />
            </div>
        </div>
    }
}

/// A labelled line of text.
#[component]
pub fn TextInput(
    label: &'static str,
    #[prop(into)] value: Signal<String>,
    /// Told of each keystroke.
    #[prop(into, optional)]
    on_input: Option<Callback<(String,)>>,
    /// Told on Enter, or on leaving the field.
    #[prop(into, optional)]
    on_change: Option<Callback<(String,)>>,
    placeholder: &'static str,
    #[prop(default = "text")] kind: &'static str,
    /// A line below the control.
    #[prop(into, optional)]
    hint: MaybeProp<String>,
    /// What is wrong with the text.
    #[prop(into, optional)]
    fault: MaybeProp<String>,
) -> impl IntoView {
    let value = Memo::new(move |_| value.get());
    let tell = |listener: Option<Callback<(String,)>>| {
        move |event: leptos::ev::Event| listener.iter().for_each(|listener| listener.run((event_target_value(&event),)))
    };
    // Browsers ignore "off" on a password, and would fill in one that was saved for something else.
    let (id, autocomplete) = (element_id(), if kind == "password" { "new-password" } else { "off" });
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <input
                id=id
                type=kind
                autocomplete=autocomplete
                spellcheck="false"
                placeholder=placeholder
                prop:value=value
                on:input=tell(on_input)
                on:change=tell(on_change)
            />
            {move || fault.get().map(|fault| view! { <p class="hint fault" role="alert">{fault}</p> })}
            {move || hint.get().map(|hint| view! { <p class="hint">{hint}</p> })}
        </div>
    }
}
