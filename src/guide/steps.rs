//! What the guide says, and where it points. It is written for the Big Five sample.

use crate::state::Page;

pub const SAMPLE: &str = "bfi";

pub struct Step {
    pub page: Page,
    /// A CSS selector for the control that the step is about.
    pub target: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

pub const STEPS: &[Step] = &[
    Step {
        page: Page::Data,
        target: ".understood",
        title: "See what was read",
        text: "Each row is a person, and each item a statement that they rated from 1 to 6. FactorFlow picked out the \
               items and left out the other columns. With a file of your own, check this summary first.",
    },
    Step {
        page: Page::Diagnostics,
        target: "[aria-label='Can these data be factored?'].card",
        title: "Check that the items go together",
        text: "Factor analysis looks for the few traits behind many answers, so the answers must be related. Every \
               section states its result in a sentence. Press its ? to have the terms explained.",
    },
    Step {
        page: Page::Diagnostics,
        target: "[aria-label='How many factors?'].card",
        title: "Ask how many factors there are",
        text: "The rules disagree, as they usually do, so the recommendation is a place to start. This questionnaire \
               was written to measure five traits. Theory counts too.",
    },
    Step {
        page: Page::Dashboard,
        // On a narrow screen the sidebar is closed at first.
        target: ".factors-row, [aria-label=Sidebar][aria-expanded=false]",
        title: "Try another number",
        text: "Set Factors to 6 in the sidebar. The model is fitted again at once, and the sixth factor has no items of \
               its own, so go back to 5. Any change can be undone.",
    },
    Step {
        page: Page::Dashboard,
        target: ".matrices .first > .card",
        title: "Read the loadings",
        text: "Each column is a factor, and a strong colour marks the items that reflect it. Read those statements \
               together: what do they have in common? A minus sign marks an item that is worded the other way.",
    },
    Step {
        page: Page::Dashboard,
        target: "#threshold",
        title: "Decide which loadings count",
        text: "Drag the threshold, and smaller loadings fade. The model stays the same. If your reading of a factor \
               changes between .30 and .40, hold it loosely.",
    },
    Step {
        page: Page::Dashboard,
        target: ".matrices .first .name-factors",
        title: "Name the factors",
        text: "The analysis finds the factors, and naming them is your job. Press this button and give one a name, \
               such as “Easily upset”. The name follows it into every table and the report.",
    },
    Step {
        page: Page::Diagnostics,
        target: "[aria-label='Weak items'].card",
        title: "Look for weak items",
        text: "An item is listed if it reflects no factor, or several. Read it before you drop it, and drop one at a \
               time: a scale that is pruned until it looks good often fails in the next sample.",
    },
    Step {
        page: Page::Report,
        target: ".report-downloads",
        title: "Take the report with you",
        text: "It states every choice that was made, with tables and references, and downloads as a Word file. That is \
               the whole job. To start on your own data, drop a file anywhere on the page.",
    },
];
