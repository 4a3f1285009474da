use crate::support::{Data, Pool, assert_near, reference};
use itertools::Itertools;
use protocol::{Method, ProblemCode, RetentionRule};
use serde_json::{Value, json};
use stats::random::{normal_matrix, stream};

/// Five-point answers to five items for each of `factors` (or to ten items without any), loading 0.7.
fn simulated(factors: usize, rows: usize, seed: u32) -> Data {
    let items = if factors == 0 { 10 } else { 5 * factors };
    let normal = normal_matrix(rows, items + factors, &mut stream(seed, 0));
    let answer = |row, item| {
        let common = if factors == 0 { 0.0 } else { normal[(row, items + item / 5)] };
        (3.0 + 0.9 * (normal[(row, item)] + common)).round().clamp(1.0, 5.0)
    };
    let lines = (0..rows).map(|row| (0..items).map(|item| answer(row, item)).join(",")).join("\n");
    Data::open(format!("{}\n{lines}", (1..=items).map(|item| format!("q{item}")).join(",")), json!({}))
}

fn unavailable(result: &Value) -> Vec<&str> {
    result["unavailable"].as_array().unwrap().iter().map(|entry| entry["field"].as_str().unwrap()).collect()
}

// The tolerances are about four Monte Carlo standard errors.
#[test]
fn the_references_equal_those_of_simulated_rows_in_r() {
    let (data, expected) = (Data::holzinger(), reference("retention"));
    let result = data.run("retain", json!({ "iterations": 10000 }));
    assert_near(&result["parallel"]["reference"], &expected["full"], 0.01);
    assert_near(&result["parallelReduced"]["reference"], &expected["reduced"], 0.01);
    assert_near(&result["parallelReduced"]["observed"], &expected["observedReduced"], 1e-6);

    let ranks = data.run("retain", json!({ "iterations": 300, "correlation": "spearman", "methods": ["parallel"] }));
    assert_near(&ranks["parallel"]["reference"], &expected["spearman"], 0.03);

    let six =
        data.run("retain", json!({ "iterations": 3000, "filters": [{ "rule": "range", "variable": "id", "max": 6 }] }));
    assert_near(&six["parallel"]["reference"], &expected["sixRows"], 0.08);
    assert_eq!(unavailable(&six), ["parallelReduced"]);
}

#[test]
fn map_equals_psychs() {
    let data = Data::bfi();
    let matrix = serde_json::from_value::<protocol::Rows>(
        data.run("correlate", json!({ "missing": "listwise" }))["matrix"].take(),
    );
    let averages = stats::retention::average_partials(stats::matrix::from_rows(&matrix.unwrap()).unwrap());
    assert_near(&json!(averages.collect::<Vec<_>>()[1..=8]), &reference("retention")["map"], 1e-7);
    let expected = json!({ "map": 5, "kaiser": 6, "parallel": 5, "recommended": 5 });
    assert_near(&data.run("retain", json!({ "missing": "listwise" }))["suggestions"], &expected, 0.0);
}

#[test]
fn the_rules_on_fit_equal_factanals() {
    let expected = reference("retention");
    let result =
        Data::holzinger().run("retain", json!({ "methods": ["chi-square", "bic"], "extraction": "ml", "fitUpTo": 20 }));
    let rules =
        json!({ "chiSquare": expected["chiSquare"], "bic": expected["bic"], "parallel": null, "recommended": null });
    assert_near(&result["suggestions"], &rules, 0.0);
    let fits = result["fits"].as_array().unwrap();
    assert_eq!(fits.len(), 5, "Ledermann's bound");
    assert_near(&fits[..4].iter().map(|row| row["fit"]["chiSquare"].clone()).collect(), &expected["chiSquares"], 0.01);
}

#[test]
fn every_rule_finds_clear_factors_on_any_pool() {
    for factors in [1, 3] {
        let ask = |workers| {
            simulated(factors, 400, 1).ask(&Pool::of(workers), "retain", json!({ "methods": RetentionRule::ALL }))
        };
        let result = ask(1).unwrap();
        assert!(
            result["suggestions"].as_object().unwrap().values().all(|found| found == factors),
            "{}",
            result["suggestions"]
        );
        assert_eq!(result, ask(5).unwrap());
    }
}

#[test]
fn noise_has_no_factors_and_no_default_model() {
    let noise = simulated(0, 400, 2);
    let methods = ["parallel", "parallel-reduced", "map", "hull", "chi-square", "bic"];
    let expected = json!({ "recommended": 0, "parallel": 0, "map": 0, "hull": 0, "chiSquare": 0, "bic": 0 });
    assert_near(&noise.run("retain", json!({ "methods": methods }))["suggestions"], &expected, 0.0);
    assert_eq!(noise.refusal("fit", json!({})).code, ProblemCode::NotApplicable);
}

#[test]
fn fit_takes_the_recommended_number() {
    assert_eq!(Data::holzinger().run("fit", json!({}))["factors"], 3);
    assert_eq!(Data::bfi().run("fit", json!({ "missing": "listwise", "extraction": "ml" }))["factors"], 5);
}

#[test]
fn a_factor_without_items_is_dropped_only_on_request_and_a_pair_is_not() {
    // The inventory was written for five traits, but its sixth eigenvalue, 1.113, is just above chance.
    let (bfi, drop) = (Data::bfi(), json!({ "dropSpare": true }));
    assert_near(&bfi.run("retain", drop.clone())["suggestions"], &json!({ "withSpare": 6, "recommended": 5 }), 0.0);
    assert_eq!(bfi.run("fit", drop.clone())["factors"], 5);
    assert_eq!(bfi.run("fit", json!({}))["factors"], 6);

    let variables = ["x2", "x3", "x4", "x5", "x6", "x7", "x8"];
    assert_eq!(Data::holzinger().run("fit", json!({ "variables": variables, "dropSpare": true }))["factors"], 3);
}

#[test]
fn a_borderline_answer_gets_more_replicates_and_does_not_follow_the_seed() {
    // With 100 rows the reference for two variables is 1 + the critical r, 1.197.
    let with =
        |r: f64| Data::open(format!(",a,b\na,1,{r}\nb,{r},1\n"), json!({ "sampleSize": 100, "layout": "matrix" }));
    for seed in 0..4 {
        let close = with(0.208).run("retain", json!({ "methods": ["parallel"], "seed": seed }));
        assert_near(&close, &json!({ "parallel": { "iterations": 5000 }, "suggestions": { "parallel": 1 } }), 0.0);
    }
    assert_eq!(with(0.6).run("retain", json!({}))["parallel"]["iterations"], 200);
}

#[test]
fn a_rule_that_does_not_apply_says_why() {
    let all = json!({ "methods": RetentionRule::ALL });
    let matrix = Data::open(",a,b,c,d\na,1,.5,.5,.5\nb,.5,1,.5,.5\nc,.5,.5,1,.5\nd,.5,.5,.5,1\n", json!({}));
    let result = matrix.run("retain", all);
    assert_near(&result["suggestions"], &json!({ "recommended": null, "kaiser": 1, "map": 1 }), 0.0);
    let expected =
        ["parallel", "parallelReduced", "empiricalKaiser", "hull", "comparisonData", "chiSquare", "bic", "recommended"];
    assert_eq!(unavailable(&result), expected);
    assert_eq!(matrix.refusal("fit", json!({})).code, ProblemCode::NeedsSampleSize);

    let ranks = Data::holzinger().run("retain", json!({ "methods": ["chi-square", "bic"], "correlation": "spearman" }));
    assert_eq!(unavailable(&ranks), ["chiSquare", "bic"]);
    assert_eq!(matrix.refusal("retain", json!({ "iterations": 0 })).code, ProblemCode::BadRequest);
}
