//! `correlate`, `diagnose` and DWLS.

use crate::support::{Data, Pool, assert_near, file, reference};
use protocol::ProblemCode;
use serde_json::{Value, json};

const KINDS: [&str; 5] = ["pearson", "spearman", "kendall", "polychoric", "mixed"];
const ABC: [&str; 3] = ["a", "b", "c"];

/// 60 rows of the variables a, b, c, …, from each row's index and three ratings that correlate.
fn made(row: impl Fn(usize, [f64; 3]) -> Vec<f64>) -> Data {
    let ratings = |i: usize| [i % 5, (i % 5 + i % 3) / 2, (i % 5 + i * i % 7) / 3].map(|rating| rating as f64 + 1.0);
    let cell = |value: &f64| if value.is_nan() { String::new() } else { value.to_string() };
    let rows: Vec<Vec<String>> = (0..60).map(|i| row(i, ratings(i)).iter().map(cell).collect()).collect();
    let lines: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
    Data::open(format!("{}\n{}\n", ["a", "b", "c", "d"][..rows[0].len()].join(","), lines.join("\n")), json!({}))
}

fn unless(gap: bool, value: f64) -> f64 {
    if gap { f64::NAN } else { value }
}

#[test]
fn every_kind_of_correlation_equals_r() {
    let (data, expected) = (Data::bfi(), reference("correlations"));
    for case in expected["matrices"].as_array().unwrap() {
        // lavaan's optimisers stop at about this precision.
        assert_near(&data.run("correlate", case["request"].clone())["matrix"], &case["matrix"], 1e-5);
    }
    let ranks = Data::holzinger().run("correlate", json!({"variables": expected["tests"], "correlation": "spearman"}));
    assert_near(&ranks["matrix"], &expected["spearman"], 1e-8);
    let strong = Data::open(expected["strong"]["csv"].as_str().unwrap(), json!({}));
    let found = strong.run("correlate", json!({"variables": ABC, "correlation": "polychoric"}));
    assert_near(&found["matrix"], &expected["strong"]["matrix"], 1e-5);
}

#[test]
fn the_diagnosis_equals_r() {
    let (data, expected) = (Data::holzinger(), reference("correlations"));
    assert_near(&data.run("diagnose", json!({"variables": expected["tests"]})), &expected["diagnosis"], 1e-6);
    assert_eq!(
        data.run("diagnose", json!({"variables": expected["tests"], "normality": false}))["mardia"],
        Value::Null
    );
}

#[test]
fn dwls_equals_lavaan() {
    let data = Data::bfi();
    for case in reference("correlations")["dwls"].as_array().unwrap() {
        let (model, mut expected) = (data.run("fit", case["request"].clone()), case["result"].clone());
        let chi_square = expected["fit"].as_object_mut().unwrap().remove("chiSquare").unwrap();
        assert_near(&model["fit"]["chiSquare"], &chi_square, 0.01);
        assert_near(&model, &expected, 1e-4);
    }
}

#[test]
fn order_origin_scale_and_sign_change_only_the_sign() {
    let plain = made(|i, [a, b, c]| vec![unless(i % 11 == 0, a), b, unless(i % 4 > 0, c)]);
    let moved = made(|i, [a, b, c]| vec![unless(i % 11 == 0, 1e12 - a), -b * 1e-30, unless(i % 4 > 0, -c * 1e30)]);
    for kind in KINDS {
        let expected = plain.run("correlate", json!({"variables": ABC, "correlation": kind}));
        let found =
            moved.run("correlate", json!({"variables": ["c", "b", "a"], "correlation": kind, "reverse": ["b"]}));
        for (i, j, sign) in [(0, 1, -1.0), (0, 2, 1.0), (1, 2, -1.0)] {
            let r = sign * expected["matrix"][i][j].as_f64().unwrap();
            assert_near(&found["matrix"][2 - i][2 - j], &json!(r), 1e-7);
        }
    }
}

#[test]
fn neither_workers_nor_earlier_requests_change_a_result() {
    let request = json!({"variables": ["A1", "A2", "C1", "C2", "N1", "age"], "correlation": "mixed"});
    let used = Data::bfi();
    used.run("correlate", json!({"variables": ["age", "N1", "A1"], "correlation": "mixed"}));
    assert_eq!(
        used.ask(&Pool::of(5), "correlate", request.clone()),
        Data::bfi().ask(&Pool::of(1), "correlate", request)
    );
}

#[test]
fn a_total_is_named_with_its_items_alone_despite_gaps() {
    let data = made(|i, [a, b, c]| vec![unless(i % 9 == 0, a), unless(i % 7 == 0, b), c, a + c]);
    for kind in KINDS {
        let problem =
            data.refusal("fit", json!({"variables": ["a", "b", "c", "d"], "correlation": kind, "factors": 1}));
        assert_eq!((problem.code, problem.variables.join("")), (ProblemCode::DependentVariables, "acd".into()));
    }
}

#[test]
fn pairs_without_a_correlation_are_named() {
    let apart = made(|i, [a, b, c]| vec![unless(i < 30, a), b, unless(i >= 30, c)]);
    let flat = made(|_, [a, b, c]| vec![a, b, unless(a != 2.0, c)]);
    for kind in KINDS {
        let request = json!({"variables": ABC, "correlation": kind});
        for (data, code) in [(&apart, ProblemCode::NeverTogether), (&flat, ProblemCode::ConstantVariable)] {
            let problem = data.refusal("correlate", request.clone());
            assert_eq!((problem.code, problem.variables.join("")), (code, "ac".into()));
        }
    }
}

#[test]
fn clustering_brings_a_scale_together() {
    let request = json!({"variables": ["N1", "C1", "N2", "C2", "N3", "C3"], "cluster": true});
    assert_eq!(Data::bfi().run("correlate", request)["clusterOrder"], json!([0, 2, 4, 1, 3, 5]));
}

#[test]
fn shapiro_wilk_equals_the_value_that_mvshapirotest_prints_for_bfi() {
    let has_education = json!([{ "rule": "range", "variable": "education", "min": 1, "max": 5 }]);
    let diagnosis = Data::bfi().run("diagnose", json!({ "filters": has_education }));
    assert_near(&diagnosis["shapiroWilk"], &json!({ "n": 2236, "w": 0.95906, "p": 0 }), 5e-6);
}

#[test]
fn a_file_long_enough_to_be_split_by_rows_correlates_as_its_repeated_part_does_in_r() {
    let text = String::from_utf8(file("public/samples/bfi.csv")).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let (data, expected) = (Data::open(format!("{header}\n{}", rows.repeat(19)), json!({})), reference("correlations"));
    let is_pearson =
        |case: &&Value| case["request"]["correlation"] == "pearson" && case["request"]["missing"] == "pairwise";
    let case = expected["matrices"].as_array().unwrap().iter().find(is_pearson).unwrap();
    assert_near(&data.run("correlate", case["request"].clone())["matrix"], &case["matrix"], 1e-7);
}

#[test]
fn in_a_long_file_a_total_and_a_copy_that_rarely_varies_are_both_found() {
    let row = |i: usize| {
        let (a, b, rare) = (i % 5, i * i % 7, usize::from(i == 1));
        format!("{a},{b},{},{rare},{rare},{}\n", a + b, if i % 10 == 9 { String::new() } else { (i % 3).to_string() })
    };
    let data = Data::open(format!("a,b,total,rare,copy,gappy\n{}", (0..5000).map(row).collect::<String>()), json!({}));
    for (variables, named) in
        [(["a", "b", "total", "gappy"], &["a", "b", "total"][..]), (["a", "rare", "copy", "gappy"], &["rare", "copy"])]
    {
        assert_eq!(data.refusal("fit", json!({"variables": variables, "factors": 1})).variables, named);
    }
}

#[test]
fn long_columns_give_the_polychorics_of_the_short_ones_that_they_repeat() {
    let text = String::from_utf8(file("public/samples/bfi.csv")).unwrap();
    let lines: Vec<String> =
        text.lines().map(|line| line.split(',').take(3).collect::<Vec<_>>().join(",") + "\n").collect();
    let long = Data::open(lines[0].clone() + &lines[1..].concat().repeat(18), json!({}));
    let request = json!({ "correlation": "polychoric", "variables": ["A1", "A2", "A3"] });
    assert_near(
        &long.run("correlate", request.clone())["matrix"],
        &Data::bfi().run("correlate", request)["matrix"],
        1e-12,
    );
}
