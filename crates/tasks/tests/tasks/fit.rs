//! `fit` against R. The tolerances are those to which R's own optimisers converge.

use crate::support::{Data, Pool, assert_near, file, reference};
use protocol::ProblemCode;
use serde_json::{Value, json};

/// `options` for three factors of the nine tests, unless they say otherwise.
pub fn on_tests(options: &Value) -> Value {
    let mut request = json!({ "variables": reference("fit")["variables"], "factors": 3 });
    request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    request
}

fn check_against_r(cases: &[Value], tolerance: f64) {
    let data = Data::holzinger();
    for case in cases {
        println!("{}", case["options"]);
        assert_near(&data.run("fit", on_tests(&case["options"])), &case["expected"], tolerance);
    }
}

#[test]
fn extractions_equal_rs() {
    check_against_r(reference("fit")["extractions"].as_array().unwrap(), 2e-5);
}

#[test]
fn rotations_equal_rs_in_the_standard_order() {
    check_against_r(reference("fit")["rotations"].as_array().unwrap(), 5e-5);
}

#[test]
fn variance_complexity_and_fit_equal_psychs() {
    check_against_r(&[reference("fit")["report"].clone()], 2e-3);
}

#[test]
fn rmseas_interval_inverts_the_noncentral_distribution() {
    let cases: Vec<[f64; 4]> = serde_json::from_value(reference("fit")["intervals"].clone()).unwrap();
    // At χ² = 10⁸, χ is all but normal, with mean √(λ + df − 1) and variance 1.
    let [lower, upper] = [-1.644854_f64, 1.644854].map(|z| (1e4 + z).powi(2) - 99.0);
    let huge = [1e8, 100.0, lower, upper];
    for [chi_square, df, lower, upper] in cases.into_iter().chain([huge]) {
        let test = stats::fit::test_with_rmsea(chi_square, df, 2.0);
        for (ours, theirs) in [(test.rmsea_lower, lower), (test.rmsea_upper, upper)] {
            assert!((ours.unwrap().powi(2) * df - theirs).abs() < 3e-4 * chi_square.sqrt(), "{chi_square}: {ours:?}");
        }
    }
}

#[test]
fn the_lowest_of_several_minima_is_found_and_flagged() {
    let data = Data::open(file("tests/data/harman74.csv"), json!({ "sampleSize": 145 }));
    let model = data.run("fit", json!({ "factors": 7, "extraction": "ml", "rotation": "none" }));
    assert_near(&model["fit"]["chiSquare"], &reference("fit")["harmanChiSquare"], 0.01);
    assert!(model["warnings"].as_array().unwrap().iter().any(|warning| warning["code"] == "local-optima"));
}

/// Unconstrained, the loading of `over` would be √(.8 × .8/.5) = 1.13.
const HEYWOOD: &str = ",over,b,c\nover,1,.8,.8\nb,.8,1,.5\nc,.8,.5,1\n";

#[test]
fn a_heywood_case_is_constrained_and_named() {
    let data = Data::open(HEYWOOD, json!({}));
    let methods = ["ml", "gls", "alpha", "paf", "minres"].map(|method| json!({ "factors": 1, "extraction": method }));
    for request in methods.into_iter().chain([json!({ "factors": 1, "extraction": "paf", "preset": "spss" })]) {
        let model = data.run("fit", request.clone());
        assert!(model["communalities"][0].as_f64().unwrap() <= 0.995 + 1e-12, "{request}");
        assert_near(&model["warnings"], &json!([{ "code": "heywood", "variables": ["over"] }]), 0.0);
    }
    // With a = √.995 held, 2(.8 − ab)² + (.5 − b²)² is least where b³ + .495b = .8a.
    let b = data.run("fit", json!({ "factors": 1 }))["pattern"][1][0].as_f64().unwrap();
    assert!((b.powi(3) + 0.495 * b - 0.8 * 0.995_f64.sqrt()).abs() < 1e-6, "{b}");
}

#[test]
fn an_index_that_is_null_says_why() {
    let model = Data::open(HEYWOOD, json!({ "sampleSize": 100 })).run("fit", json!({ "factors": 1 }));
    assert_near(&model["fit"], &json!({ "df": 0, "chiSquare": null, "rmsea": null, "tli": null }), 0.0);
    let why = model["unavailable"].as_array().unwrap().iter().find(|entry| entry["field"] == "fit.rmsea").unwrap();
    assert!(why["reason"].as_str().unwrap().contains("degrees of freedom"));
}

#[test]
fn options_that_cannot_apply_are_refused_with_the_reason() {
    let data = Data::holzinger();
    for (options, words) in [
        (json!({ "factors": 6 }), "at most 5 factors"),
        (json!({ "factors": 0 }), "at least 1"),
        (json!({ "factors": 10, "extraction": "pca" }), "only 9 components"),
        (json!({ "factors": 1, "variables": ["x1", "x2"] }), "at least 3"),
        (json!({ "rotation": "varimax", "oblique": true }), "never lets"),
        (json!({ "rotation": "promax", "oblique": false }), "always lets"),
        (json!({ "rotation": "crawford-ferguson", "kappa": 1.5 }), "0 to 1"),
        (json!({ "rotation": "geomin", "gamma": 0.1 }), "Oblimin only"),
        (json!({ "gamma": 1 }), "collapse"),
        (json!({ "gamma": 0.8 }), "Lower gamma"),
        (json!({ "rotation": "target", "target": [[0, 0, 0]] }), "9 rows"),
        (json!({ "rotation": "target", "target": vec![[Value::Null, json!(0), json!(0)]; 9] }), "in each column"),
        (json!({ "rotation": "bifactor", "factors": 2 }), "at least 3"),
        (json!({ "covariance": true }), "Principal components only"),
        (json!({ "bootstrap": 1 }), "at least 2"),
        (json!({ "bootstrap": 10_001 }), "10,000"),
        (json!({ "arrangeLike": { "variables": ["x1"], "pattern": [[1], [2]] } }), "a row for each"),
    ] {
        let message = data.refusal("fit", on_tests(&options)).message;
        assert!(message.contains(words), "{options}: {message}");
    }
    let refusal = Data::open(HEYWOOD, json!({})).refusal("fit", json!({ "factors": 1, "bootstrap": 50 }));
    assert_eq!(refusal.code, ProblemCode::NeedsRows);
}

#[test]
fn bootstrap_errors_equal_rs_within_sampling_error() {
    let request = json!({ "variables": ["x4", "x5", "x6"], "factors": 1, "bootstrap": 500 });
    let model = Data::holzinger().run("fit", request);
    for (row, theirs) in reference("fit")["verbalErrors"].as_array().unwrap().iter().enumerate() {
        // An SD from 500 draws is within 3% of the truth, give or take.
        assert_near(&model["standardErrors"][row][0], theirs, 0.12 * theirs.as_f64().unwrap());
    }
    assert_near(&model["bootstrap"], &json!({ "replicates": 500, "failed": 0, "stability": [1, 1, 1] }), 0.0);
}

#[test]
fn the_number_of_workers_changes_nothing() {
    let request = json!({ "factors": 6, "extraction": "ml", "rotation": "geomin", "bootstrap": 12 });
    let [one, five] = [1, 5].map(|workers| Data::bfi().ask(&Pool::of(workers), "fit", request.clone()).unwrap());
    assert_eq!(one, five);
    assert_eq!(one["starts"]["tried"], 100);
}

#[test]
fn a_communality_above_1_is_reported_unless_rounding_explains_it() {
    // √.5 is printed as .71, and 2 × .71² = 1.008.
    let pattern = json!([[0.71, 0.71], [0.75, 0.75], [0.7, 0], [0.7, 0], [0, 0.7], [0, 0.7]]);
    let loadings = json!({ "variables": ["rounded", "wrong", "c", "d", "e", "f"], "pattern": pattern });
    let model = Data::default().run("rotate", json!({ "loadings": loadings, "rotation": "none" }));
    assert_near(&model["warnings"], &json!([{ "code": "heywood", "variables": ["wrong"] }]), 0.0);
}
