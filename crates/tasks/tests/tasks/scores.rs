//! Scores, reliability and the Schmid–Leiman solution.

use crate::support::{Data, Pool, assert_near, reference};
use itertools::Itertools;
use protocol::{Method, ProblemCode, ScoreMethod, ScoreSummary};
use serde_json::{Value, from_value, json};

#[test]
fn weights_and_scores_equal_rs() {
    let (data, expected) = (Data::holzinger(), reference("scores"));
    for (method, weights) in expected["weights"].as_object().unwrap() {
        let model = data.run("fit", json!({ "factors": 3, "extraction": "ml", "scores": method }));
        let all = json!({ "weights": weights, "determinacy": expected["determinacy"], "means": expected["means"] });
        assert_near(&model["weights"], &all, 1e-4);
        if method == "regression" {
            assert_near(&json!(model["scores"].as_array().unwrap()[..3]), &expected["scores"], 1e-4);
        }
    }
}

#[test]
fn a_pasted_pattern_scores_a_row_from_the_answers_that_it_has() {
    let expected = reference("scores");
    let mut loadings = expected["loadings"].clone();
    (loadings["means"], loadings["sds"]) = (expected["means"].clone(), expected["sds"].clone());
    let model =
        Data::default().run("rotate", json!({ "loadings": loadings, "rotation": "oblimin", "weights": "regression" }));
    let text = "x9,x8,x7,x6,x5,x4,x3,x2,x1,n\n6.3611111,5.75,3.3913043,1.2857143,,2.3333333,0.375,7.75,,1\n,,,,,,,,,2\n1,2,3,4,5,6,7,8,9,3\n";
    let other = Data::open(text, json!({}));
    let scored = other.run("score", json!({ "weights": model["weights"] }));
    assert_near(&scored["scores"][0], &expected["partial"], 1e-4);
    assert_eq!((&scored["scores"][1], &scored["partlyScored"]), (&Value::Null, &json!([0])));

    let t_scores = other.run("score", json!({ "weights": model["weights"], "rescale": { "mean": 50, "sd": 10 } }));
    assert_near(&t_scores["scores"][0][0], &json!(50.0 + 10.0 * expected["partial"][0].as_f64().unwrap()), 1e-3);
    let problem = Data::bfi().refusal("score", json!({ "weights": model["weights"] }));
    assert_eq!((problem.code, problem.variables.len()), (ProblemCode::UnknownVariable, 9));
}

#[test]
fn saved_weights_reproduce_the_models_scores_on_any_pool() {
    let data = Data::bfi();
    let filters = json!([{ "rule": "half", "half": "second", "seed": 3 }]);
    for (method, missing) in ScoreMethod::ALL.iter().zip(["pairwise", "listwise"].iter().cycle()) {
        let options =
            json!({ "factors": 5, "scores": method, "missing": missing, "reverse": ["A1"], "filters": filters });
        let model = data.run("fit", options);
        for (workers, reverse) in [(1, json!([])), (5, json!(["A1"]))] {
            let options =
                json!({ "weights": model["weights"], "missing": missing, "filters": filters, "reverse": reverse });
            let scored = data.ask(&Pool::of(workers), "score", options).unwrap();
            assert_eq!((&scored["scores"], &scored["partlyScored"]), (&model["scores"], &model["partlyScored"]));
        }
        let scored = model["scores"].as_array().unwrap().iter().filter(|row| !row.is_null()).count();
        assert_eq!(json!(scored), if *missing == "listwise" { model["n"].clone() } else { json!(1400) });
    }
}

#[test]
fn reversing_an_item_leaves_the_scores_alone() {
    let scores =
        |reverse| Data::holzinger().run("fit", json!({ "factors": 1, "scores": "regression", "reverse": reverse }));
    assert_near(&scores(json!(["x2"]))["scores"], &scores(json!([]))["scores"], 1e-6);
}

#[test]
fn sums_and_means_reverse_items_and_prorate_gaps() {
    let data = Data::open("q1,q2,q3\n1,5,4\n5,,2\n,1,\n3,3,5\n2,2,1\n4,4,3\n", json!({}));
    let item = |variable, reversed| json!({ "variable": variable, "reversed": reversed });
    let scales = json!([[item("q1", true), item("q2", false), item("q3", false)], [item("q3", false)]]);
    let sums = data.run("score", json!({ "keys": { "total": "sum", "scales": scales } }));
    let expected = json!([[14, 4], [4.5, 2], [3, null], [11, 5], [7, 1], [9, 3]]);
    assert_near(&sums, &json!({ "scores": expected, "partlyScored": [1, 2] }), 0.0);
    let means = data.run("score", json!({ "keys": { "total": "mean", "scales": scales }, "missing": "listwise" }));
    assert_near(&json!(means["scores"].as_array().unwrap()[..2]), &json!([[14.0 / 3.0, 4], null]), 1e-12);
}

#[test]
fn malformed_weights_are_refused() {
    let data = Data::holzinger();
    let weights = data.run("fit", json!({ "factors": 2, "weights": "ols" }))["weights"].take();
    for (field, value) in
        [("weights", json!([[1]])), ("predictors", json!([])), ("means", json!([0])), ("sds", json!(vec![0; 9]))]
    {
        let mut broken = weights.clone();
        broken[field] = value;
        assert_ne!(data.refusal("score", json!({ "weights": broken })).code, ProblemCode::Internal);
    }
}

#[test]
fn a_summary_agrees_with_the_scores() {
    let data = Data::bfi();
    let model = data.run("fit", json!({ "factors": 5, "scores": "bartlett" }));
    let scores: Vec<Vec<f64>> = from_value(model["scores"].clone()).unwrap();
    let summary = data.run("scoreSummary", json!({ "weights": model["weights"], "group": "education" }));
    let summary: ScoreSummary = from_value(summary).unwrap();
    assert_eq!(summary.groups.iter().map(|group| group.n).collect_vec(), [224, 292, 1249, 394, 418, 223]);
    assert_eq!((summary.groups[5].value.as_ref(), summary.points.len(), summary.partly_scored), (None, 2000, 364));
    assert!(summary.points.iter().all(|point| point.scores == scores[point.number - 1]));

    let cells = data.run("cells", json!({ "variables": ["education"], "count": 2800 }));
    let first = (0..2800).filter(|&row| cells["rows"][row]["cells"][0] == "1").map(|row| scores[row][2]).collect_vec();
    let factor = &summary.groups[0].factors[2];
    let mean = first.iter().sum::<f64>() / 224.0;
    // In R, qt(.975, 223) is 1.970659.
    let margin = 1.970659 * (first.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 223.0 / 224.0).sqrt();
    assert_near(&json!(factor.interval), &json!([mean - margin, mean + margin]), 1e-6);
    assert_eq!(factor.histogram.counts.iter().sum::<usize>(), 224);
}

#[test]
fn reliability_equals_psychs() {
    let expected = reference("scores");
    let model = Data::bfi().run("fit", json!({ "factors": 5, "missing": "listwise", "reliability": true }));
    let scales = model["reliability"]["factors"].as_array().unwrap();
    let agreeableness = scales.iter().find(|scale| scale["items"][0]["variable"] == "A1").unwrap();
    assert_near(agreeableness, &expected["agreeableness"], 1e-6);
    assert_near(&model["reliability"]["whole"], &expected["whole"], 1e-6);
    let tests = Data::holzinger().run("fit", json!({ "factors": 3, "reliability": true }));
    assert_near(&tests["reliability"]["whole"]["omega"], &expected["omega"]["three"]["omegaTotal"], 1e-4);
}

#[test]
fn raw_alpha_is_of_the_answers_whatever_the_correlation() {
    let whole = |correlation| {
        let options = json!({ "factors": 1, "reliability": true, "correlation": correlation });
        Data::holzinger().run("fit", options)["reliability"]["whole"].take()
    };
    let (pearson, spearman) = (whole("pearson"), whole("spearman"));
    assert_eq!((&pearson["alpha"], &pearson["items"]), (&spearman["alpha"], &spearman["items"]));
    assert_ne!(pearson["standardizedAlpha"], spearman["standardizedAlpha"]);
}

// psych stops its extraction and rotation early, which accounts for the tolerance.
#[test]
fn schmid_leiman_equals_psychs_omega() {
    let expected = &reference("scores")["omega"];
    let of = |data: Data, mut options: Value| {
        options["higherOrder"] = json!(true);
        let mut found = data.run("fit", options)["higherOrder"].take();
        // psych reverses the items whose general loading is negative.
        found["general"] = found["general"].as_array().unwrap().iter().map(|g| g.as_f64().unwrap().abs()).collect();
        found
    };
    let six = (1..=6).map(|test| format!("x{test}")).collect_vec();
    assert_near(&of(Data::holzinger(), json!({ "factors": 2, "variables": six })), &expected["two"], 1e-3);
    assert_near(&of(Data::holzinger(), json!({ "factors": 3 })), &expected["three"], 1e-3);
    assert_near(&of(Data::bfi(), json!({ "factors": 5, "missing": "listwise" })), &expected["bfi"], 1e-3);
}

#[test]
fn improper_loadings_are_named() {
    let rotate = |loading: f64| {
        let pattern =
            (0..6).map(|item| (0..3).map(|factor| if item / 2 == factor { loading } else { 0.0 }).collect_vec());
        let phi = json!([[1, 0.7, 0.7], [0.7, 1, 0.2], [0.7, 0.2, 1]]);
        let loadings =
            json!({ "variables": ["a", "b", "c", "d", "e", "f"], "pattern": pattern.collect_vec(), "phi": phi });
        Data::default()
            .run("rotate", json!({ "loadings": loadings, "rotation": "none", "higherOrder": true, "weights": "ols" }))
    };
    assert_near(&rotate(0.7)["warnings"], &json!([{ "code": "heywood" }]), 0.0);
    assert_near(&rotate(1.2), &json!({ "weights": null, "higherOrder": null }), 0.0);
}

#[test]
fn what_a_model_cannot_give_is_explained() {
    let explained =
        |model: &Value, field| model["unavailable"].as_array().unwrap().iter().any(|entry| entry["field"] == field);
    let orthogonal = Data::holzinger().run("fit", json!({ "factors": 3, "rotation": "varimax", "higherOrder": true }));
    assert!(orthogonal["higherOrder"].is_null() && explained(&orthogonal, "higherOrder"));
    let components = Data::holzinger().run("fit", json!({ "factors": 1, "extraction": "pca", "higherOrder": true }));
    assert!(components["higherOrder"].is_null() && explained(&components, "higherOrder"));
    let matrix = Data::open(",a,b,c\na,1,.5,.5\nb,.5,1,.5\nc,.5,.5,1\n", json!({}));
    let model =
        matrix.run("fit", json!({ "factors": 1, "scores": "regression", "reliability": true, "higherOrder": true }));
    assert!(model["scores"].is_null() && explained(&model, "scores") && explained(&model, "reliability.alpha"));
    // Three parallel items with r = .5 have reliability 3r/(1 + 2r), which is also the squared determinacy.
    let expected = json!({
        "weights": { "determinacy": [0.75_f64.sqrt()] },
        "reliability": { "whole": { "alpha": null, "standardizedAlpha": 0.75, "omega": 0.75 } },
        "higherOrder": { "omegaHierarchical": 0.75, "omegaTotal": 0.75 },
    });
    assert_near(&model, &expected, 1e-6);
}
