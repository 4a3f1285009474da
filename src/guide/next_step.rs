//! What to do after a page, at its foot.

use crate::state::{Page, Workspace, use_router, use_workspace};
use leptos::prelude::*;

/// A sentence, and the pages that it leads to, the likeliest first.
type Suggestion = (&'static str, &'static [Page]);

fn after(page: Page, workspace: Workspace) -> Option<Suggestion> {
    Some(match page {
        Page::Data => (
            "When the items are right, check whether they suit factor analysis and how many factors they hold.",
            &[Page::Diagnostics],
        ),
        Page::Diagnostics => {
            ("Read which items belong to each factor, and give the factors names.", &[Page::Dashboard])
        }
        Page::Dashboard if workspace.has_rows() => (
            "When every factor has a meaning, write the model up. You can also test it, or give each person a score.",
            &[Page::Report, Page::Confirm, Page::Scores],
        ),
        Page::Dashboard => ("When every factor has a meaning, write the model up.", &[Page::Report]),
        Page::Scores => {
            ("Download the scores for use in other analyses, then write up the model behind them.", &[Page::Report])
        }
        Page::Confirm => ("Write up the exploratory and the confirmatory model together.", &[Page::Report]),
        Page::Report => {
            ("Keep a copy of your work: press the project's name at the top, and save it as a project file.", &[])
        }
        _ => return None,
    })
}

#[component]
pub fn NextStep() -> impl IntoView {
    let (router, workspace) = (use_router(), use_workspace());
    let link = |(index, page): (usize, &Page)| {
        view! { <a class="button" class:primary=index == 0 href=page.address()>{page.title()}</a> }
    };
    move || {
        let (text, pages) = after(router.page(), workspace)?;
        Some(view! {
            <nav class="next-step" aria-label="Next step">
                <p><strong>"Next"</strong>{text}</p>
                {pages.iter().enumerate().map(link).collect_view()}
            </nav>
        })
    }
}
