//! The model as lavaan syntax, with numbered lines.

use crate::state::CfaEditor;
use crate::widgets::FailureMessage;
use leptos::html::Textarea;
use leptos::prelude::*;
use std::time::Duration;
use syntax::SyntaxError;

/// How long typing rests before the model is kept and fitted.
const PAUSE: Duration = Duration::from_millis(500);
const TYPING: &str = "typing in the syntax";

#[component]
pub fn SyntaxField(editor: CfaEditor, fault: Memo<Option<SyntaxError>>) -> impl IntoView {
    let (field, kept) = (NodeRef::<Textarea>::new(), Memo::new(move |_| editor.spec.read().syntax.clone()));
    let (draft, has_typed) = (RwSignal::new(kept.get_untracked()), StoredValue::new(false));
    Effect::new(move |_| {
        let (field, text) = (field.get()?, kept.get());
        // Setting the value moves the caret.
        if field.value() != text {
            field.set_value(&text);
        }
        draft.set(text);
        Some(())
    });
    // All that is typed in one visit to the field is one step to undo.
    let keep = move || {
        let text =
            draft.try_get_untracked().filter(|text| kept.try_get_untracked().is_some_and(|kept| kept != *text))?;
        match has_typed.try_update_value(|has_typed| std::mem::replace(has_typed, true))? {
            true => editor.amend(TYPING, |spec| spec.syntax = text),
            false => editor.edit(TYPING, |spec| spec.syntax = text),
        }
        Some(())
    };
    let mut keep_soon = debounce(PAUSE, move |()| _ = keep());
    let typed = move |event| {
        draft.set(event_target_value(&event));
        keep_soon(());
    };
    // A copy of the text lies under the field, to number its lines however they wrap and to give it its height.
    let lines = move || {
        let wrong = fault.read().as_ref().map(|fault| fault.line);
        let line =
            |(text, number): (&str, usize)| view! { <li class:wrong={wrong == Some(number)}>{text.to_owned()}</li> };
        draft.read().split('\n').zip(1..).map(line).collect_view()
    };
    view! {
        <div class="syntax">
            <label for="syntax">"lavaan syntax"</label>
            <div class="code">
                <div>
                    <ol aria-hidden="true">{lines}</ol>
                    <textarea
                        id="syntax"
                        node_ref=field
                        spellcheck="false"
                        autocapitalize="off"
                        placeholder="name =~ item1 + item2 + item3"
                        aria-invalid=move || fault.read().is_some().to_string()
                        on:input=typed
                        on:focus=move |_| has_typed.set_value(false)
                        on:blur=move |_| _ = keep()
                    ></textarea>
                </div>
            </div>
            <FailureMessage text=move || fault.get().map(|fault| fault.to_string()) />
        </div>
    }
}
