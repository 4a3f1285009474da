//! Writes the frame and the plain link for what is on screen. A link names data that are public, and holds none.

use super::picker::Picker;
use super::{in_full_app, with_snapshot};
use crate::browser::{address, files};
use crate::state::{Page, Workspace, samples, use_library, use_router, use_workspace};
use crate::widgets::{Dialog, Icon, Message, Segmented, Shape, TextInput, Tone};
use leptos::prelude::*;
use link::{Address, Control, Link, Panel, Place, SAMPLES, Sample, Source};
use project::Theme;
use protocol::{Open, listed};

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Sample(&'static Sample),
    DataFile,
    ProjectFile,
}

#[component]
pub fn EmbedDialog(open: RwSignal<bool>) -> impl IntoView {
    // These outlast the dialog, so that the next view needs no address typed again.
    let followed = untrack(|| use_library().current()).and_then(|open| open.followed.clone());
    let published = followed.and_then(|followed| match &followed.link.source {
        Source::File(address) => Some((address.as_str().to_owned(), followed.is_project_file)),
        Source::Sample(_) => None,
    });
    let sample = use_workspace().project.read_untracked().sample.as_deref().and_then(Sample::named);
    let origin = RwSignal::new(match (&published, sample) {
        (Some((_, true)), _) => Origin::ProjectFile,
        (None, Some(sample)) => Origin::Sample(sample),
        _ => Origin::DataFile,
    });
    let address = RwSignal::new(published.map(|(address, _)| address).unwrap_or_default());
    view! {
        <Dialog title="Embed in a course page" open wide=true>
            <Form sample origin address />
        </Dialog>
    }
}

/// The views and controls that suit the page on show.
fn first_choice(workspace: Workspace, page: Page) -> Link {
    let view = workspace.view.get();
    let first_at = |place| Panel::ALL.iter().copied().find(|panel| panel.place() == place);
    let mut link = Link::to(Source::Sample(&SAMPLES[0]));
    match page {
        Page::Diagnostics => link.views = vec![Panel::Scree, Panel::Retention],
        Page::Confirm if workspace.confirmed().is_some() => {
            link.views.extend(first_at(Place::Confirm(Some(view.confirm_tab))))
        }
        _ => {
            link.views = [Panel::Loadings].into_iter().chain(first_at(Place::Dashboard(Some(view.tab)))).collect();
            link.controls = vec![Control::Factors, Control::Rotation, Control::Threshold];
        }
    }
    link.theme = Some(Theme::Light);
    link
}

#[component]
fn Form(sample: Option<&'static Sample>, origin: RwSignal<Origin>, address: RwSignal<String>) -> impl IntoView {
    let (workspace, page) = (use_workspace(), untrack(|| use_router().page()));
    let shown = RwSignal::new(untrack(|| first_choice(workspace, page)));
    let written = Memo::new(move |_| write(workspace, page, shown.get(), origin.get(), &address.read()));
    let origins = sample.map(|sample| (Origin::Sample(sample), "The sample")).into_iter();
    let origins = origins.chain([(Origin::DataFile, "A data file"), (Origin::ProjectFile, "A project file")]).collect();
    let hint = move || match origin.get() {
        Origin::Sample(_) => {
            "The link has your options. It takes a project file to keep your wording, tags and factor names."
        }
        Origin::DataFile => {
            "Your data never go into a link. Publish this same file where anyone may read it, such as on GitHub Pages. \
            The link has its address and your options, but not your wording, tags or factor names."
        }
        Origin::ProjectFile => {
            "Your data never go into a link. Save the project file now, from the project's menu, and publish it where \
            anyone may read it. Students see the models that were selected in it. It can leave out the rows."
        }
    };
    let themes = vec![(Some(Theme::Light), "Light"), (Some(Theme::Dark), "Dark"), (None, "As the student's system")];
    let outcome = move || match written.get() {
        Ok(link) => view! { <Output link /> }.into_any(),
        Err((tone, text)) => view! { <Message tone><p>{text}</p></Message> }.into_any(),
    };
    view! {
        <p class="hint">"Students can work with these results inside your own page. "<a href="lesson/" target="_blank">"See an example lesson"</a>"."</p>
        <div class="embed-form">
            <fieldset>
                <legend>"Data"</legend>
                <Segmented label="Where the data are" options=origins value=move || origin.get() on_change=move |chosen| origin.set(chosen) />
                <p class="hint">{hint}</p>
                <Show when=move || !matches!(origin.get(), Origin::Sample(_))>
                    <TextInput label="Public address" placeholder="https://…" value=address on_input=move |text| address.set(text) />
                </Show>
            </fieldset>
            <Picker shown has_cfa=untrack(|| workspace.confirmed().is_some()) />
            <fieldset>
                <legend>"Theme"</legend>
                <Segmented label="Theme of the frame" options=themes value=move || shown.read().theme on_change=move |theme| shown.write().theme = theme />
            </fieldset>
        </div>
        <div class="embed-output">{outcome}</div>
    }
}

/// Completes `link`, which has the views and controls, or says what it lacks.
fn write(
    workspace: Workspace,
    page: Page,
    mut link: Link,
    origin: Origin,
    address: &str,
) -> Result<Link, (Tone, String)> {
    let mut beyond = Vec::new();
    if origin != Origin::ProjectFile {
        let reading = if let Origin::Sample(sample) = origin { samples::reading(sample) } else { Open::default() };
        with_snapshot(workspace, page, &mut |now| {
            beyond = link::beyond_links(&link, now).into_iter().map(String::from).collect();
            link = link.clone().describing(reading.clone(), now);
        });
    }
    if !beyond.is_empty() {
        let text =
            format!("These results depend on {}, which a link cannot hold. Choose a project file.", listed(&beyond));
        return Err((Tone::Warning, text));
    }
    link.source = match origin {
        Origin::Sample(sample) => Source::Sample(sample),
        _ if address.trim().is_empty() => {
            return Err((Tone::Note, "Enter the file's address to get the code.".to_owned()));
        }
        // With no site to start from, only a whole address passes.
        _ => Source::File(Address::parse(address, "").map_err(|why| (Tone::Warning, format!("The address {why}.")))?),
    };
    if link.views.is_empty() {
        return Err((Tone::Note, "Choose a view to get the code.".to_owned()));
    }
    Ok(link)
}

#[component]
fn Output(link: Link) -> impl IntoView {
    let (site, preview) = (address::site(), format!("{}?{link}", link::EMBED));
    view! {
        <Copyable label="HTML for your page" text=link::snippet(&site, &link) rows=5>
            <a class="button small" href=preview target="_blank" rel="noopener">
                "Preview"<Icon shape=Shape::Outside />
            </a>
        </Copyable>
        <Copyable label="Link to the full app" text=format!("{site}{}", in_full_app(&link)) rows=2 />
    }
}

#[component]
fn Copyable(
    label: &'static str,
    text: String,
    rows: u8,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (said, copied) = (RwSignal::new(""), text.clone());
    let copy = move |_| {
        let text = copied.clone();
        leptos::task::spawn_local(async move {
            said.try_set(if files::copy_text(&text).await { "Copied" } else { "Select the text and copy it" });
        });
    };
    view! {
        <div class="toolbar">
            <h3>{label}</h3>
            <span class="hint" role="status">{said}</span>
            {children.map(|children| children())}
            <button type="button" class="small" aria-label=format!("Copy: {label}") on:click=copy>"Copy"</button>
        </div>
        <textarea readonly rows=rows aria-label=label prop:value=text></textarea>
    }
}
