use super::{Exploratory, Report, Study, compose};
use crate::Style;
use crate::model::Solution;
use document::{Block, Emphasis, plain};
use itertools::{Itertools, iproduct};
use project::{Evidence, Interpretation, Item, KeptFactor, ModelSpec, PriorKind, Project, ReportChoices, ReportPart};
use protocol::{
    Basis, Correlation, Extraction, Method, Missing, Model, Opened, Placement, Rotation, RowCounts, RowFilter, Variance,
};
use serde_json::json;
use std::sync::Arc;

const NAMES: [&str; 4] = ["<script>*a*", "[Horn, 1965] {}", "=1+1", "d"];

/// The report of two correlated factors of four items, from 90 of 100 rows.
fn report(spec: ModelSpec, project: &Project, choices: &ReportChoices) -> Report {
    let item = |name: &str| Item {
        name: name.into(),
        statement: Some(format!("I am {name}")),
        numeric: true,
        included: true,
        reversed: project.items.get(name).is_some_and(|notes| notes.reversed),
        ..Item::default()
    };
    let items = NAMES.into_iter().chain(["spare"]).map(item).collect_vec();
    let (correlation, missing) = (spec.analysed_correlation(), spec.missing.unwrap_or_default());
    let pattern = vec![vec![0.8, 0.0], vec![-0.6, 0.299], vec![0.3, 0.7], vec![0.1, 0.5]];
    let shares = || vec![0.2, 0.4];
    let place = |standard| Placement { standard, reflected: false, matches: Some(standard), congruence: None };
    let model = Model {
        variables: NAMES.map(String::from).into(),
        n: Some(80),
        basis: Some(Basis { correlation, missing, rows: Some(90), smallest_pair: Some(71), seed: 1 }),
        factors: 2,
        structure: pattern.clone(),
        pattern,
        phi: vec![vec![1.0, 0.25], vec![0.25, 1.0]],
        communalities: vec![0.5; 4],
        uniquenesses: vec![0.5; 4],
        variance: Variance {
            sums_of_squares: shares(),
            proportion: shares(),
            cumulative: shares(),
            proportion_explained: shares(),
            cumulative_explained: shares(),
        },
        arrangement: vec![place(0), place(1)],
        fit: protocol::FitIndices { rmsr: Some(0.0312), ..Default::default() },
        ..Model::default()
    };
    let solution = Arc::new(Solution::new(spec, Arc::new(model), &items));
    let (rows, prior) =
        (RowCounts { total: 100, removed: vec![9, 1], remaining: 90, warnings: Vec::new() }, PriorKind::Grouped);
    let explored = Exploratory { solution, rows: None, diagnosis: None, retention: None, correlations: None, prior };
    let reading = json!({ "format": "", "layout": "rows", "sheets": [], "preview": [], "recoded": [] });
    let opened = json!({ "id": "", "rows": 100, "columns": [], "reading": reading, "doubts": [], "warnings": [] });
    let opened: Opened = serde_json::from_value(opened).unwrap();
    let study = Study {
        project,
        opened: Some(&opened),
        items: &items,
        rows: Some(&rows),
        exploratory: &[explored],
        confirmatory: &[],
    };
    compose(study, choices, 0.3, Style::default())
}

fn with_defaults(spec: ModelSpec) -> Report {
    report(spec, &Project::default(), &ReportChoices::default())
}

fn prose(report: &Report) -> String {
    let text = |block: &Block| if let Block::Paragraph(runs) = block { Some(plain(runs)) } else { None };
    report.document.blocks.iter().filter_map(text).join("\n").replace('\u{a0}', " ")
}

#[track_caller]
fn assert_says(report: &Report, sentences: &[&str]) {
    let text = prose(report);
    sentences.iter().for_each(|sentence| assert!(text.contains(sentence), "no “{sentence}” in\n{text}"));
}

#[test]
fn the_method_states_what_was_left_out_and_why() {
    let mut project = Project::default();
    project.notes_mut("d").reversed = true;
    project.filters = vec![
        RowFilter::Range { variable: "age".into(), min: Some(18.0), max: None },
        RowFilter::Outliers { variables: vec!["a".into(), "b".into()], p: 0.001 },
    ];
    let (dropped, missing) = (vec!["spare".into()], Some(Missing::Listwise));
    let spec =
        ModelSpec { dropped, missing, factors: Some(2), seed: Some(42), gamma: Some(-0.5), ..ModelSpec::default() };
    assert_says(
        &report(spec, &project, &ReportChoices::default()),
        &[
            "removed 9 cases in which age was below 18 or missing; then 1 case whose Mahalanobis distance over 2 items had p < .001.",
            "after the analyst had removed spare. d was reverse-scored.",
            "Listwise deletion removed 10 cases with missing values, which left N = 80.",
            "The number of factors was set at 2.",
            "oblique oblimin rotation (γ = -0.5; Jennrich & Sampson, 1966) without Kaiser normalisation.",
            concat!("FactorFlow ", env!("CARGO_PKG_VERSION"), ", with random seed 42."),
        ],
    );
}

#[test]
fn each_choice_of_methods_reads_differently_and_lists_just_what_it_cites() {
    let spec = ModelSpec::default;
    let rotations = Rotation::ALL.iter().map(|&rotation| ModelSpec { rotation, factors: Some(2), ..spec() });
    let others = iproduct!(Extraction::ALL, Correlation::ALL, Missing::ALL)
        .map(|(&extraction, &correlation, &missing)| ModelSpec {
            extraction,
            correlation,
            missing: Some(missing),
            ..spec()
        })
        .filter(|spec| spec.correlation == spec.analysed_correlation());
    let reports = rotations.chain(others).map(with_defaults).collect_vec();
    assert!(reports.iter().map(prose).all_unique());
    for report in &reports {
        // An item bears this citation as its name.
        let text = prose(report).replace(NAMES[1], "");
        let cited = super::references::WORKS.iter().filter(|(cited, _)| text.contains(cited));
        let listed = report
            .document
            .blocks
            .iter()
            .filter_map(|block| if let Block::Reference(runs) = block { Some(plain(runs)) } else { None });
        assert_eq!(listed.collect_vec(), cited.map(|(_, entry)| entry.replace('*', "")).collect_vec());
    }
}

#[test]
fn names_are_never_read_as_markup_and_salient_loadings_are_bold() {
    let report = with_defaults(ModelSpec::default());
    assert_says(
        &report,
        &["F1 by <script>*a* and [Horn, 1965] {}; F2 by =1+1 and d.", "=1+1 had salient loadings on more than one"],
    );
    assert!(!report.document.html_file(&[]).contains("<script"));
    let loadings = report.document.tables().find(|table| table.caption.title.starts_with("Pattern")).unwrap();
    let bold = loadings.rows.iter().flatten().filter(|cell| cell.run.emphasis == Emphasis::Bold);
    assert_eq!(bold.filter_map(|cell| cell.value).collect_vec(), [0.8, -0.6, 0.3, 0.7, 0.5]);
    assert_eq!(report.pictures.len(), report.document.figures().count());
}

#[test]
fn the_fit_of_a_single_model_is_a_sentence_and_for_the_workbook_a_table() {
    let report = with_defaults(ModelSpec::default());
    assert_says(&report, &["RMSR = .031."]);
    assert!(report.document.tables().all(|table| !table.caption.title.contains("Fit")));
    let fit = &report.document.from_text[0];
    assert_eq!((fit.head[1].run.text.as_str(), fit.rows[0][1].value), ("RMSR", Some(0.0312)));
}

#[test]
fn a_language_model_is_disclosed_even_where_only_its_label_is_used() {
    let evidence = |name: &str| Evidence { item: name.into(), statement: format!("I am {name}"), positive: true };
    let (label, description, evidence) =
        ("Calm".into(), "Even-tempered.".into(), vec![evidence("=1+1"), evidence("d")]);
    let mut spec = ModelSpec::default();
    spec.interpretations.push(Arc::new(Interpretation {
        label,
        description,
        evidence,
        threshold: 0.3,
        ..Default::default()
    }));
    assert_says(
        &with_defaults(spec.clone()),
        &["A language model drafted", "F2: Calm. Even-tempered.", "Machine-written by"],
    );

    let mut choices = ReportChoices::default();
    choices.set(ReportPart::Interpretations, false);
    assert!(!prose(&report(spec.clone(), &Project::default(), &choices)).contains("language model"));
    spec.arrangement.0 =
        vec![KeptFactor::default(), KeptFactor { colour: 1, name: Some("Calm".into()), ..Default::default() }];
    let named = report(spec, &Project::default(), &choices);
    assert_says(&named, &["A language model drafted"]);
    assert!(
        named.document.tables().any(|table| plain(&table.caption.note).contains("language model’s suggestion: Calm."))
    );
}

#[test]
fn straight_lining_and_a_subgroup_are_stated() {
    let mut project = Project::default();
    project.filters = vec![RowFilter::StraightLining { variables: NAMES.map(String::from).into(), min_share: 1.0 }];
    let subgroup = Some(RowFilter::Values { variable: "wave".into(), keep: vec!["2".into()] });
    assert_says(
        &report(ModelSpec { subgroup, ..ModelSpec::default() }, &project, &ReportChoices::default()),
        &["Screening removed 9 cases in which all of the answers to 4 items", "the subgroup with wave = 2. No item"],
    );
}
