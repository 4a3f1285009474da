//! What the work looks like, in pictures of the Big Five sample's results, and what to know before starting.

use leptos::prelude::*;

const STEPS: [(&str, &str, &str); 4] = [
    (
        "Open",
        "Items, their wording and missing values are found for you, and each guess can be changed.",
        include_str!("pictures/answers.svg"),
    ),
    (
        "Check",
        "Diagnostics say whether the data suit factor analysis, and how many factors they hold.",
        include_str!("pictures/scree.svg"),
    ),
    (
        "Interpret",
        "The Dashboard shows which items belong together. Change an option and it refits at once.",
        include_str!("pictures/loadings.svg"),
    ),
    (
        "Report",
        "Take away a method and results in APA style, with a script that repeats the model in R.",
        include_str!("pictures/report.svg"),
    ),
];

const NOTES: [(&str, &str); 3] = [
    (
        "It suits ratings and test scores",
        "Give it a row for each person and a column for each item. Aim for at least five people per item.",
    ),
    (
        "Your work stays in this browser",
        "It is saved as you go. To move it, or to keep it safe from the browser's housekeeping, save a project file.",
    ),
    (
        "The first model is a suggestion",
        "Factors need a meaning as well as a good fit. Compare the neighbouring numbers before you settle on one.",
    ),
];

#[component]
pub fn Tour() -> impl IntoView {
    let step = |(title, text, picture): (&'static str, &'static str, &'static str)| {
        view! { <li><div class="picture" aria-hidden="true" inner_html=picture /><h3>{title}</h3><p>{text}</p></li> }
    };
    view! {
        <section>
            <h2>"How it goes"</h2>
            <ol class="steps">{STEPS.map(step)}</ol>
        </section>
        <section>
            <h2>"Good to know"</h2>
            <ul class="notes">{NOTES.map(|(title, text)| view! { <li><h3>{title}</h3><p>{text}</p></li> })}</ul>
        </section>
    }
}
