//! The overrides for each guess that the reader makes about a whole file.

use crate::widgets::{NumberField, Select, TextInput, or_none, worded};
use leptos::prelude::*;
use present::data::reading::{ENCODINGS, SEPARATORS};
use project::reading::parse_codes;
use protocol::{Layout, Open, Reading};

/// A typed number as a sample size. Nonsense is passed on as 0, which the reader refuses with its reason.
pub fn sample_size(typed: Option<f64>) -> Option<usize> {
    typed.map(|size| if size.fract() == 0.0 { size as usize } else { 0 })
}

#[derive(Clone, Copy)]
struct Form {
    options: Signal<Open>,
    reading: MaybeProp<Reading>,
    on_change: Callback<(&'static str, Open)>,
}

impl Form {
    fn change(self, action: &'static str, change: impl FnOnce(&mut Open)) {
        let mut options = self.options.get_untracked();
        change(&mut options);
        self.on_change.run((action, options));
    }

    /// Every option may apply to a file that has not been read.
    fn applies(self, test: fn(&Reading) -> bool) -> impl Fn() -> bool + Copy + Send + Sync {
        move || self.reading.with(|reading| reading.as_ref().is_none_or(test))
    }

    /// A menu whose first entry leaves the option to the reader, and says what that found.
    fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        (label, action): (&'static str, &'static str),
        choices: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
        found: fn(&Reading) -> Option<T>,
        option: fn(&mut Open) -> &mut Option<T>,
    ) -> impl IntoView {
        let value = move || option(&mut self.options.get()).clone();
        let options = Memo::new(move |_| {
            let (choices, found) = (choices(), self.reading.with(|reading| reading.as_ref().and_then(found)));
            let guess = choices.iter().find(|(choice, _)| value().is_none() && Some(choice) == found.as_ref());
            let automatic = guess.map_or_else(|| "Automatic".to_owned(), |(_, text)| format!("Automatic: {text}"));
            or_none(&automatic, choices)
        });
        view! {
            <Select label options value on_change=move |choice| self.change(action, |open| *option(open) = choice) />
        }
    }
}

/// `on_change` gets the name of the action, and the new options.
#[component]
pub fn ReadingOptions(
    #[prop(into)] options: Signal<Open>,
    /// What the reader found, if it could read the file.
    #[prop(into, optional)]
    reading: MaybeProp<Reading>,
    #[prop(into)] on_change: Callback<(&'static str, Open)>,
) -> impl IntoView {
    let form = Form { options, reading, on_change };
    let layouts = || worded(&[(Layout::Rows, "a row per person"), (Layout::Matrix, "a matrix")]);
    let layout = move || {
        form.choice(("Layout", "changing the layout"), layouts, |read| Some(read.layout), |open| &mut open.layout)
    };
    let sheets =
        move || reading.get().into_iter().flat_map(|read| read.sheets).map(|name| (name.clone(), name)).collect();
    let sheet =
        move || form.choice(("Sheet", "changing the sheet"), sheets, |read| read.sheet.clone(), |open| &mut open.sheet);
    let separator = move || {
        form.choice(
            ("Separator", "changing the separator"),
            || worded(&SEPARATORS),
            |read| read.separator,
            |open| &mut open.separator,
        )
    };
    let marks = || worded(&[('.', "point (1.5)"), (',', "comma (1,5)")]);
    let decimal = move || {
        form.choice(("Decimal mark", "changing the decimal mark"), marks, |read| read.decimal, |open| &mut open.decimal)
    };
    let encodings = || ENCODINGS.map(|(label, used_for)| (label.to_owned(), format!("{label} ({used_for})"))).to_vec();
    let encoding = move || {
        form.choice(
            ("Encoding", "changing the encoding"),
            encodings,
            |read| read.encoding.clone(),
            |open| &mut open.encoding,
        )
    };
    let resize = move |typed| form.change("changing the sample size", |open| open.sample_size = sample_size(typed));
    view! {
        <div class="reading-options">
            <Show when=form.applies(|read| !read.preview.is_empty())>{layout()}</Show>
            <Show when=move || reading.read().as_ref().is_some_and(|read| read.sheets.len() > 1)>{sheet()}</Show>
            <Show when=form.applies(|read| read.header_row.is_some())><HeaderRow form /></Show>
            <Show when=form.applies(|read| read.separator.is_some())>{separator()}</Show>
            <Show when=form.applies(|read| read.decimal.is_some())>{decimal()}</Show>
            <Show when=form.applies(|read| read.encoding.is_some())>{encoding()}</Show>
            <Show when=form.applies(|read| read.layout == Layout::Rows)><MissingCodes form /></Show>
            <Show when=form.applies(|read| read.layout == Layout::Matrix)>
                <NumberField
                    label="Sample size of a matrix"
                    value=Signal::derive(move || options.read().sample_size.map(|size| size as f64))
                    on_change=resize
                />
            </Show>
        </div>
    }
}

#[component]
fn HeaderRow(form: Form) -> impl IntoView {
    let found = move || match form.reading.read().as_ref().and_then(|read| read.header_row) {
        Some(row) => format!("Automatic: {row}"),
        None => "Automatic".to_owned(),
    };
    let change = move |row: Option<f64>| {
        form.change("changing the header row", |open| open.header_row = row.map(|row| row as usize))
    };
    let value = Signal::derive(move || form.options.read().header_row.map(|row| row as f64));
    view! { <NumberField label="Header row (0 for none)" value placeholder=Signal::derive(found) on_change=change /> }
}

#[component]
fn MissingCodes(form: Form) -> impl IntoView {
    let fault = RwSignal::new(None::<String>);
    let value = move || form.options.read().missing_codes.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    let change = move |text: String| match parse_codes(&text) {
        Ok(codes) => {
            fault.set(None);
            form.change("changing the missing codes", |open| open.missing_codes = codes);
        }
        Err(word) => fault.set(Some(format!("“{word}” is not a number."))),
    };
    view! {
        <TextInput
            label="Missing in every column"
            placeholder="Such as 0, -1"
            value=Signal::derive(value) fault
            on_change=change
        />
    }
}
