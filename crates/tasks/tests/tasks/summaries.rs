//! A summary answers as the rows do, or says that it needs them, and holds nothing of one respondent.

use crate::support::{Data, Pool, assert_near, file};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::ProblemCode;
use serde_json::{Value, json};
use std::sync::LazyLock;
use tasks::Session;

const ITEMS: [&str; 10] = ["A1", "A2", "A3", "A4", "A5", "C1", "C2", "C3", "C4", "C5"];
const TWO_FACTORS: &str = "A =~ A1 + A2 + A3 + A4 + A5\nC =~ C1 + C2 + C3 + C4 + C5";

/// The first 400 rows of `bfi`, after columns of addresses and of sites, one of which has a single respondent.
fn survey() -> Data {
    let bfi = String::from_utf8(file("public/samples/bfi.csv")).unwrap();
    let line = |(row, line): (usize, &str)| match row {
        0 => format!("email,site,{line}\n"),
        7 => format!("person7@example.org,Secretville,{line}\n"),
        _ => format!("person{row}@example.org,{},{line}\n", ["North", "South"][row % 2]),
    };
    Data::open(bfi.lines().take(401).enumerate().map(line).collect::<String>(), json!({}))
}

fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

fn fit(more: Value) -> Value {
    with(json!({ "variables": ITEMS, "reliability": true, "weights": "regression", "residuals": true }), more)
}

fn summary_of(data: &Data, request: Value) -> Data {
    Data::open(data.run("summarize", request)["file"].as_str().unwrap(), json!({}))
}

#[test]
fn each_model_is_the_same_to_the_last_digit() {
    let north = json!([{ "rule": "values", "variable": "site", "keep": ["North"] }]);
    let fits = [
        json!({}),
        json!({ "missing": "listwise", "extraction": "ml", "factors": 2, "reverse": ["A1", "C4"] }),
        json!({ "missing": "fiml", "factors": 2 }),
        json!({ "correlation": "spearman", "filters": north, "seed": 5 }),
        json!({ "extraction": "dwls", "factors": 2 }),
        json!({ "extraction": "pca", "covariance": true, "factors": 3, "variables": ITEMS[2..] }),
        json!({ "factors": 2, "filters": [
            { "rule": "outliers", "variables": ITEMS, "p": 0.01 }, { "rule": "half", "half": "second", "seed": 3 },
        ] }),
    ]
    .map(fit);
    let confirms = ["ml", "mlr", "wlsmv"].map(|estimator| json!({ "model": TWO_FACTORS, "estimator": estimator }));
    let invariance = json!({ "model": TWO_FACTORS, "group": "gender" });
    let nested = json!({ "model": TWO_FACTORS, "other": format!("{TWO_FACTORS}\nA1 ~~ A2") });
    let rows = survey();
    let request = json!({ "fits": fits, "confirms": confirms, "invariances": [invariance], "nested": [nested] });
    let summary = summary_of(&rows, request);

    let asked = fits.map(|fit| ("fit", fit)).into_iter().chain(confirms.map(|model| ("confirm", model)));
    let retain = json!({ "variables": ITEMS, "correlation": "polychoric" });
    for (task, request) in asked.chain([("invariance", invariance), ("nested", nested), ("retain", retain)]) {
        assert_eq!(summary.run(task, request.clone()), rows.run(task, request.clone()), "{task} {request}");
    }
}

#[test]
fn what_follows_from_the_correlations_is_answered_and_the_rest_needs_rows() {
    let listwise = json!({ "model": TWO_FACTORS, "missing": "listwise" });
    let (rows, dwls) = (survey(), fit(json!({ "extraction": "dwls", "factors": 2 })));
    let summary = summary_of(&rows, json!({ "fits": [fit(json!({})), dwls], "confirms": [listwise] }));

    let changed = fit(json!({ "variables": ["C5", "A1", "A2", "A3", "C1", "C2"], "reverse": ["A1"], "factors": 2 }));
    assert_near(&summary.run("fit", changed.clone()), &rows.run("fit", changed), 1e-8);
    let freed = with(listwise, json!({ "model": format!("{TWO_FACTORS}\nA1 ~~ A2") }));
    assert_near(&summary.run("confirm", freed.clone())["loadings"], &rows.run("confirm", freed)["loadings"], 1e-6);

    for (task, request) in [
        ("fit", fit(json!({ "variables": ITEMS[1..], "missing": "listwise" }))),
        ("fit", fit(json!({ "variables": ["A1", "A2", "N1"] }))),
        ("fit", fit(json!({ "correlation": "kendall" }))),
        ("fit", fit(json!({ "correlation": "polychoric", "variables": ITEMS[1..] }))),
        ("fit", fit(json!({ "extraction": "dwls", "factors": 3 }))),
        ("fit", fit(json!({ "filters": [{ "rule": "half", "half": "first", "seed": 1 }] }))),
        ("fit", fit(json!({ "bootstrap": 100 }))),
        ("confirm", json!({ "model": TWO_FACTORS })),
        ("invariance", json!({ "model": TWO_FACTORS, "group": "gender" })),
        ("describe", json!({})),
        ("cells", json!({})),
        ("rows", json!({ "filters": [{ "rule": "half", "half": "first", "seed": 1 }] })),
    ] {
        assert_eq!(summary.refusal(task, request.clone()).code, ProblemCode::NeedsRows, "{task} {request}");
    }
}

#[test]
fn no_value_of_one_respondent_is_kept() {
    let addresses = |count: usize| (1..=count).map(|row| format!("person{row}@example.org")).collect::<Vec<_>>();
    let values = |variable: &str, keep: Value| json!({ "rule": "values", "variable": variable, "keep": keep });
    let filters = [values("email", json!(addresses(200))), values("site", json!(["South", "Secretville"]))];
    let mut fits = filters.clone().map(|filter| fit(json!({ "factors": 2, "filters": [filter] }))).to_vec();
    let few = json!({ "filters": [values("email", json!(addresses(9)))], "variables": ITEMS[..3], "factors": 1 });
    fits.push(few);
    let rows = survey();
    let made = rows.run("summarize", json!({ "fits": fits, "filters": filters }));
    assert!(!made.to_string().contains("example.org") && !made.to_string().contains("Secretville"));
    assert_eq!(made["warnings"][0]["code"], "few-rows");

    let text = made["file"].as_str().unwrap();
    assert_eq!(serde_json::from_str::<Value>(text).unwrap()["samples"].as_array().unwrap().len(), 2);
    let summary = Data::open(text, json!({}));
    for (request, stand_in) in fits.iter().zip(made["filters"].as_array().unwrap()) {
        let renamed = with(request.clone(), json!({ "filters": [stand_in] }));
        assert_eq!(summary.run("fit", renamed), rows.run("fit", request.clone()));
    }
}

/// Whether the summary of `fits` answers each, and whether it warned of leaving something out.
fn kept(rows: &Data, fits: &[Value]) -> (Vec<bool>, bool) {
    let made = rows.run("summarize", json!({ "fits": fits }));
    let summary = Data::open(made["file"].as_str().unwrap(), json!({}));
    (
        fits.iter().map(|fit| summary.ask(&Pool::of(1), "fit", fit.clone()).is_ok()).collect(),
        made["warnings"] != json!([]),
    )
}

#[test]
fn no_samples_are_kept_that_subtract_to_a_few_rows() {
    let rows = survey();
    let only = |filter: Value| fit(json!({ "factors": 2, "filters": [filter] }));
    let site = |name: &str| only(json!({ "rule": "values", "variable": "site", "keep": [name] }));
    let half = |half: &str| only(json!({ "rule": "half", "half": half, "seed": 1 }));
    let everyone = fit(json!({ "factors": 2 }));
    // Everyone less both sites is the one respondent from a third.
    assert_eq!(kept(&rows, &[everyone.clone(), site("North"), site("South")]), (vec![true, true, false], true));
    assert_eq!(kept(&rows, &[site("North"), site("South"), everyone.clone()]), (vec![true, true, false], true));
    assert_eq!(kept(&rows, &[everyone, half("first"), half("second"), site("North")]), (vec![true; 4], false));
}

#[test]
fn a_row_that_deletion_or_a_filter_removes_cannot_be_recovered() {
    // The first row has the only gap.
    let line = |row: u32| {
        let [a, b, c, d] = [7, 11, 13, 17].map(|prime| 1 + row / 25 + row * row % prime % 3);
        format!("{},{},{b},{c},{d}\n", 20 + row / 2, if row == 0 { String::new() } else { a.to_string() })
    };
    let rows = Data::open(format!("age,a,b,c,d\n{}", (0..100).map(line).collect::<String>()), json!({}));
    let pairwise = json!({ "variables": ["a", "b", "c", "d"], "factors": 1 });
    let listwise = with(pairwise.clone(), json!({ "missing": "listwise" }));
    let from = |age| with(pairwise.clone(), json!({ "filters": [{ "rule": "range", "variable": "age", "min": age }] }));
    assert_eq!(kept(&rows, &[pairwise.clone(), listwise]).0, [true, false]);
    // Of the ten rows below 25, only nine have a value of `a`.
    assert_eq!(kept(&rows, &[pairwise.clone(), from(21), from(25), from(26)]).0, [true, false, false, true]);

    let confirm = json!({ "model": "F =~ a + b + c + d", "missing": "listwise" });
    assert!(rows.run("confirm", confirm.clone())["loadings"].is_array());
    let summary = summary_of(&rows, json!({ "fits": [pairwise], "confirms": [confirm] }));
    assert_eq!(summary.refusal("confirm", confirm).code, ProblemCode::NeedsRows);

    // The counts of the answers would add up to the sums of all the rows.
    let made = rows.run("summarize", json!({ "fits": [from(21)] }));
    let file: Value = serde_json::from_str(made["file"].as_str().unwrap()).unwrap();
    let levels = file["columns"][2]["levels"].as_array().unwrap();
    assert!(levels.len() > 2 && levels.iter().all(|level| level["count"] == 0));
}

#[test]
fn a_total_among_gapped_items_is_still_refused() {
    let line = |row: u32| {
        let [a, b, c, d] = [7, 11, 13, 17].map(|prime| row * row % prime);
        let gapped = |value: u32, every| if row.is_multiple_of(every) { String::new() } else { value.to_string() };
        format!("{},{},{c},{d},{}\n", gapped(a, 5), gapped(b, 9), a + b + c)
    };
    let rows = Data::open(format!("a,b,c,d,e\n{}", (0..200).map(line).collect::<String>()), json!({}));
    let request = json!({ "variables": ["a", "b", "c", "d", "e"], "factors": 1 });
    let refusal = rows.refusal("fit", request.clone());
    assert_eq!(refusal.code, ProblemCode::DependentVariables);
    assert_eq!(summary_of(&rows, json!({ "fits": [request] })).refusal("fit", request), refusal);
}

#[test]
fn a_summary_of_format_1_answers_as_its_rows_do() {
    let (summary, rows) = (Data::open(file("tests/stored/format-1/summary.json"), json!({})), Data::bfi());
    let model = "N =~ N1 + N2 + N3 + N4 + N5";
    for (task, request, field) in [
        ("fit", json!({ "variables": ["N1", "N2", "N3", "N4", "N5"], "extraction": "dwls", "factors": 1 }), "pattern"),
        ("nested", json!({ "model": model, "other": format!("{model}\nN1 ~~ N2") }), "difference"),
    ] {
        let expected = &rows.run(task, request.clone())[field];
        assert!(!expected.is_null());
        assert_near(&summary.run(task, request)[field], expected, 1e-3);
    }
}

fn small_fits() -> [Value; 2] {
    [json!({}), json!({ "extraction": "dwls" })]
        .map(|more| with(fit(json!({ "variables": ITEMS[..4], "factors": 1 })), more))
}

static SMALL: LazyLock<Value> = LazyLock::new(|| {
    let made = survey().run("summarize", json!({ "fits": small_fits() }));
    let mut file: Value = serde_json::from_str(made["file"].as_str().unwrap()).unwrap();
    file["columns"].as_array_mut().unwrap().retain(|column| ITEMS[..4].iter().any(|name| column["name"] == *name));
    file.as_object_mut().unwrap().remove("factorflowSummary");
    file
});

fn pointers(value: &Value, at: String) -> Vec<String> {
    let within: Vec<String> = match value {
        Value::Array(all) => {
            all.iter().enumerate().flat_map(|(key, each)| pointers(each, format!("{at}/{key}"))).collect()
        }
        Value::Object(all) => all.iter().flat_map(|(key, each)| pointers(each, format!("{at}/{key}"))).collect(),
        _ => Vec::new(),
    };
    within.into_iter().chain((!at.is_empty() && !at.contains("levels")).then_some(at)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_summary_never_panics(place: prop::sample::Index, change in 0..9usize) {
        let mut file = SMALL.clone();
        let places = pointers(&SMALL, String::new());
        let value = file.pointer_mut(&places[place.index(places.len())]).unwrap();
        match value.as_array_mut().filter(|_| change < 5) {
            Some(list) => drop(list.pop()),
            None => *value = json!([0, 1, -1, 3, 1e300, 4_000_000_000u32, null, "A2", []])[change].clone(),
        }
        let text = format!(r#"{{"factorflowSummary":1,{}"#, &file.to_string()[1..]);
        if Session::open("data", "{}", &text, &Pool::of(1)).is_ok() {
            let summary = Data::open(text, json!({}));
            for request in small_fits() {
                let code = summary.ask(&Pool::of(1), "fit", request).err().map(|problem| problem.code);
                prop_assert_ne!(code, Some(ProblemCode::Internal));
            }
        }
    }
}
