//! The version, how to cite it, and what it owes to others.

use super::terms;
use crate::browser::address;
use leptos::prelude::*;

const VERSION: &str = concat!("Version ", env!("CARGO_PKG_VERSION"), ", under the MIT licence.");
const CITATION: &str = concat!(
    "FactorFlow: Exploratory factor analysis in the browser (Version ",
    env!("CARGO_PKG_VERSION"),
    ") [Computer software]. "
);

const METHODS: &[(&str, &str)] = &[
    (
        "Suitability",
        "Bartlett (1951), Kaiser and Rice (1974), Mardia (1970), and Olsson (1979) for polychoric correlations.",
    ),
    (
        "Number of factors",
        "Kaiser (1960), Horn (1965), Velicer (1976), Lorenzo-Seva, Timmerman and Kiers (2011), Ruscio and Roche \
         (2012), and Braeken and van Assen (2017).",
    ),
    (
        "Extraction",
        "Hotelling (1933), Kaiser and Caffrey (1965), Harman and Jones (1966), Lawley and Maxwell (1971), Jöreskog \
         and Goldberger (1972), and Muthén (1984).",
    ),
    (
        "Rotation",
        "Kaiser (1958), Hendrickson and White (1964), Jennrich and Sampson (1966), Crawford and Ferguson (1970), \
         Browne (2001), and Jennrich and Bentler (2011).",
    ),
    ("Interpretability", "The V-index, the interpretability plot and priorimax are those of Tuazon and colleagues."),
    (
        "Reliability and scores",
        "Cronbach (1951), Schmid and Leiman (1957), McDonald (1999), and ten Berge and colleagues (1999).",
    ),
    (
        "Confirmatory models",
        "The syntax and conventions of lavaan (Rosseel, 2012), and Wu and Estabrook (2016) for ordinal invariance.",
    ),
    (
        "Checked against",
        "R and its packages psych, GPArotation and lavaan. The manual's Methods pages give each formula and full reference.",
    ),
];

const DATA: &[(&str, &str)] = &[
    (
        "Big Five personality",
        "The SAPA project, through the R package psych. The wording is from the public-domain IPIP.",
    ),
    ("Ability items", "The SAPA project and ICAR, through the R package psychTools."),
    ("Holzinger–Swineford", "Holzinger and Swineford (1939), through the R package lavaan."),
    ("Thurstone's nine tests", "Thurstone and Thurstone (1941) and Bechtoldt (1961), through the R package psych."),
];

const LIBRARIES: &[(&str, &str)] = &[
    ("Interface", "Leptos, wasm-bindgen and idb. The typeface is Inter (SIL Open Font Licence)."),
    ("Charts", "Apache ECharts (Apache 2.0), through charming."),
    ("Computation", "nalgebra, matrixmultiply and rand."),
    ("Files", "calamine, ambers, dta, csv, encoding_rs, chardetng, zip and serde."),
    ("Similarity of wording", "The sentence encoder all-MiniLM-L6-v2, run by RTen."),
];

#[component]
pub fn About() -> impl IntoView {
    view! {
        <article class="prose">
            <h1>"About FactorFlow"</h1>
            <p class="lead">"Exploratory factor analysis, from a raw survey file to a written report. "{VERSION}</p>
            <section>
                <h2>"The paper"</h2>
                <p>
                    "The workflow, the side-by-side dashboard and the interpretation by a language model follow "
                    <cite>"FactorFlow: A Visual Analytics Workspace with Large Language Model–Assisted Interpretation for Factor Analysis"</cite>
                    ", by Tuazon and colleagues, who have "
                    <a href="https://github.com/jptuazon/factorflow" rel="noreferrer">"their own app"</a>"."
                </p>
                <p>"This is an independent implementation. It shares no code with theirs, and they have not reviewed or endorsed it."</p>
            </section>
            <section>
                <h2>"How to cite"</h2>
                <blockquote>{CITATION}{address::site()}</blockquote>
                <p>"Please also cite the paper, and the sources of the methods that you used."</p>
            </section>
            {terms("Methods", METHODS)}
            {terms("Sample data", DATA)}
            {terms("Libraries", LIBRARIES)}
        </article>
    }
}
