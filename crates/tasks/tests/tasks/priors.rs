//! Priors, the V-index and priorimax, against `tests/reference/priors.R`.

use crate::support::{Data, Pool, assert_near, reference};
use protocol::ProblemCode;
use serde_json::{Value, json};

fn rotated(rotation: &str, prior: &Value) -> Value {
    let mut loadings = reference("priors")["loadings"].take();
    if rotation != "none" {
        loadings["phi"].take();
    }
    Data::default().run("rotate", json!({ "loadings": loadings, "rotation": rotation, "prior": prior }))
}

fn abilities(rotation: &str) -> Value {
    let groups = [["x1", "x2", "x3"], ["x4", "x5", "x6"], ["x7", "x8", "x9"]];
    json!({ "variables": groups.concat(), "factors": 3, "rotation": rotation, "prior": { "groups": groups } })
}

fn read(text: &str) -> Result<Value, protocol::Problem> {
    Data::default().ask(
        &Pool::of(1),
        "prior",
        json!({ "text": text, "orders": [["a", "b", "c"], ["a", "b", "c", "d"]] }),
    )
}

#[test]
fn v_leave_one_out_and_the_curve_equal_rs() {
    for case in reference("priors")["priors"].as_object().unwrap().values() {
        let found = &rotated("none", &json!({ "matrix": case["matrix"] }))["interpretability"];
        assert_near(found, &json!({ "vIndex": case["vIndex"], "leaveOneOut": case["leaveOneOut"] }), 1e-9);
        let theirs = case["curve"].as_array().unwrap();
        let corners = found["curve"].as_array().unwrap();
        corners.iter().for_each(|ours| {
            assert_near(ours, theirs.iter().find(|at| at[0].as_f64() == ours[0].as_f64()).unwrap(), 1e-8)
        });
        assert_near(corners.last().unwrap(), theirs.last().unwrap(), 1e-8);
        let without = |variable: usize| case["leaveOneOut"][variable].as_f64().unwrap();
        assert_eq!(found["leastConsistent"], json!((0..15).max_by(|&a, &b| without(a).total_cmp(&without(b)))));
    }
}

#[test]
fn groups_are_their_matrix_of_ones_zeros_and_blanks() {
    let groups = json!([["A2", "A3", "A4", "A5"], ["C1", "C2", "C3", "C4", "C5"], ["N1", "N2", "N3", "N4"]]);
    let matrix = reference("priors")["priors"]["grouped"]["matrix"].take();
    assert_eq!(rotated("none", &json!({ "groups": groups })), rotated("none", &json!({ "matrix": matrix })));
}

#[test]
fn priorimax_reaches_what_many_searches_in_r_find() {
    for case in reference("priors")["priors"].as_object().unwrap().values() {
        let model = rotated("priorimax", &json!({ "matrix": case["matrix"] }));
        let (ours, theirs) = (model["interpretability"]["vIndex"].as_f64().unwrap(), case["highest"].as_f64().unwrap());
        // With so few pairs, one step of the staircase is about .0002.
        assert!(ours > theirs - 5e-4, "{ours} against {theirs}");
        assert_near(&model["communalities"], &rotated("varimax", &Value::Null)["communalities"], 1e-10);
    }
}

#[test]
fn priorimax_has_scores_and_intervals_whatever_the_pool() {
    let mut request = abilities("priorimax");
    (request["bootstrap"], request["scores"]) = (json!(4), json!("regression"));
    let [one, many] = [1, 5].map(|workers| Data::holzinger().ask(&Pool::of(workers), "fit", request.clone()).unwrap());
    assert_eq!(one, many);
    assert_near(&one["bootstrap"], &json!({ "failed": 0 }), 0.0);
    assert_eq!(one["scores"].as_array().unwrap().len(), 301);
}

#[test]
fn the_table_of_rotations_has_each_models_own_v() {
    let data = Data::holzinger();
    let table = data.run("vByRotation", json!({ "fit": abilities("oblimin") }));
    let rows = table["rotations"].as_array().unwrap();
    for row in rows {
        let model = data.run("fit", abilities(row["rotation"].as_str().unwrap()));
        assert_eq!(row["vIndex"], model["interpretability"]["vIndex"]);
    }
    assert_eq!(rows.iter().find(|row| row["oblique"] == false).unwrap()["rotation"], "priorimax");
}

#[test]
fn a_faulty_prior_is_refused_with_the_reason() {
    let loadings = json!({ "variables": ["a", "b", "c"], "pattern": [[0.7, 0.1], [0.6, 0.3], [0.1, 0.8]] });
    for (prior, reason) in [
        (json!({ "matrix": [[1, 0], [0, 1]] }), "2 × 2, and the model has 3"),
        (json!({ "matrix": [[1, 0, 1], [0, 1, 1], [1, 0.5, 1]] }), "for b and c it has both 1 and 0.5"),
        (json!({ "matrix": [[1, null, 1], [0, 1, 1], [1, 1, 1]] }), "both a blank and 0"),
        (json!({ "matrix": [[1, 0.3, 0.3], [0.3, 1, 0.3], [0.3, 0.3, 1]] }), "no variation"),
        (json!({ "groups": [["a", "b", "c"]] }), "at least two groups"),
        (json!({ "groups": [["a", "b"], ["z"]] }), "name z"),
        (json!({}), "either"),
        (Value::Null, "needs a prior"),
    ] {
        let request = json!({ "loadings": loadings, "rotation": "priorimax", "prior": prior });
        let message = Data::default().refusal("rotate", request).message;
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn equal_loadings_have_no_v() {
    let loadings = json!({ "variables": ["a", "b", "c"], "pattern": [[0.5], [0.5], [-0.5]] });
    let request = json!({ "loadings": loadings, "prior": { "groups": [["a", "b"], ["c"]] } });
    let model = Data::default().run("rotate", request);
    assert_eq!(model["interpretability"], Value::Null);
    assert!(model["unavailable"].to_string().contains("V is undefined"));
}

#[test]
fn a_prior_reads_the_same_however_it_is_saved() {
    let expected = json!({ "variables": ["a", "b", "c"], "matrix": [[1, 0.5, null], [0.5, 1, 0.2], [null, 0.2, 1]] });
    for text in [
        "1,.5,\n.5,1,.2\n,.2,1\n",
        "1;0,5;NA\r\n0,5;1;0,2\r\nNA;0,2;1",
        "A,B,C\n1,.5,\n.5,1,.2\n,.2,1",
        "item\ta\tb\tc\na\t1\nb\t.5\t1\nc\t\t.2\t1",
        "a,1,.5,\nb,,1,.2\nc,,,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0.5,NA\n\"2\",0.5,1,0.2\n\"3\",NA,0.2,1",
        ",0,1,2\n0,1,0.5,\n1,0.5,1,0.2\n2,,0.2,1",
        "1\n.5 1\nNA .2 1",
    ] {
        assert_near(&read(text).unwrap_or_else(|problem| panic!("{text}: {problem}")), &expected, 0.0);
    }
    let gap = read("1,,.5,.1\n,,,\n.5,,1,.2\n.1,,.2,1").unwrap();
    assert_near(&gap["matrix"][2], &json!([0.5, null, 1, 0.2]), 0.0);
}

#[test]
fn a_faulty_file_is_refused_with_the_reason() {
    for (text, reason) in [
        ("", "no matrix"),
        ("1,.5\n.5,1", "2 rows and 2 columns, but there are 3"),
        ("1,.5,.1\n.4,1,.2\n.1,.2,1", "not symmetric"),
        ("1,.5,.1\n.5,1,o.2\n.1,.2,1", "line 2, “o.2”"),
        (",a,b,c\nb,1,.5,.1\na,.5,1,.2\nc,.1,.2,1", "same order"),
    ] {
        let message = read(text).unwrap_err().message;
        assert!(message.contains(reason), "{message}");
    }
    assert_eq!(read("a,b,z\n1,.5,.1\n.5,1,.2\n.1,.2,1").unwrap_err().code, ProblemCode::UnknownVariable);
}
