//! Choosing variables and rows, and the tasks that show rows.

use crate::support::{Data, Pool, assert_near, reference};
use itertools::Itertools;
use proptest::prelude::*;
use protocol::{CellWindow, GapPatterns, ProblemCode, ScatterPlots};
use serde_json::{Value, from_value, json};

fn items() -> Vec<String> {
    itertools::iproduct!("ACENO".chars(), 1..=5).map(|(scale, item)| format!("{scale}{item}")).collect()
}

/// The numbers of the rows that the filters keep, or drop.
fn numbers(data: &Data, filters: Value, kept: bool) -> Vec<usize> {
    let window = data.run("cells", json!({ "filters": filters, "variables": [], "count": 5000 }));
    from_value::<CellWindow>(window).unwrap().rows.iter().filter(|row| row.kept == kept).map(|row| row.number).collect()
}

#[test]
fn bad_variables_are_refused_by_name() {
    let data = Data::holzinger();
    for (options, code, culprits) in [
        (json!({ "variables": ["x1", "X2", "y"] }), ProblemCode::UnknownVariable, vec!["X2", "y"]),
        (json!({ "reverse": ["y"] }), ProblemCode::UnknownVariable, vec!["y"]),
        (json!({ "variables": ["x1", "x2", "x1"] }), ProblemCode::BadRequest, vec!["x1"]),
        (json!({ "variables": ["x1", "school"] }), ProblemCode::NotNumeric, vec!["school"]),
        (json!({ "filters": [{ "rule": "range", "variable": "school" }] }), ProblemCode::NotNumeric, vec!["school"]),
        (json!({ "filters": [{ "rule": "range", "variable": "x1", "min": 99 }] }), ProblemCode::TooFewRows, vec![]),
        (json!({ "filters": [{ "rule": "gaps", "variables": [], "maxShare": 20 }] }), ProblemCode::BadRequest, vec![]),
    ] {
        let problem = data.refusal("describe", options);
        assert_eq!((problem.code, problem.variables.iter().map(String::as_str).collect_vec()), (code, culprits));
    }
    let matrix = Data::open(",a,b,c\na,1,.2,.3\nb,.2,1,.4\nc,.3,.4,1\n", json!({}));
    let half = json!({ "filters": [{ "rule": "half", "half": "first", "seed": 1 }] });
    assert_eq!(matrix.refusal("describe", half).code, ProblemCode::NeedsRows);
}

#[test]
fn reversing_uses_the_shared_scale_and_follows_the_filters() {
    let rows =
        (0..40).map(|row| format!("{},{},{},{}", 1 + row % 5, 1 + row / 8, 1 + row * 3 % 5, 3 + row % 3)).join("\n");
    let data = Data::open(format!("q1,q2,q3,q4\n{rows}"), json!({}));
    let filters = json!([{ "rule": "range", "variable": "q4", "min": 4 }]);
    let described = data.run("describe", json!({ "variables": ["q4"], "reverse": ["q4"], "filters": filters }));
    assert_near(&described, &json!({ "rows": 26, "variables": [{ "min": 1, "max": 2 }] }), 0.0);
}

#[test]
fn filters_drop_the_rows_that_r_finds() {
    let (data, expected) = (Data::bfi(), reference("descriptives"));
    for (filter, name) in [
        (json!({ "rule": "outliers", "variables": items(), "p": 0.001 }), "outliers"),
        (json!({ "rule": "straightLining", "variables": items(), "minShare": 0.6 }), "straightLiners"),
        (json!({ "rule": "gaps", "variables": items(), "maxShare": 0.08 }), "gappy"),
    ] {
        assert_eq!(json!(numbers(&data, json!([filter]), false)), expected[name], "{name}");
    }
}

#[test]
fn filters_apply_in_turn() {
    let data = Data::holzinger();
    let filters = json!([
        { "rule": "values", "variable": "school", "keep": ["Grant-White"] },
        { "rule": "half", "half": "second", "seed": 4 },
    ]);
    let counts = data.run("rows", json!({ "filters": filters }));
    assert_near(&counts, &json!({ "total": 301, "removed": [156, 73], "remaining": 72 }), 0.0);
    let options =
        json!({ "filters": [filters[0]], "keptOnly": true, "variables": ["school"], "start": 144, "count": 9 });
    let expected = json!({ "total": 145, "rows": [{ "number": 301, "kept": true, "cells": ["Grant-White"] }] });
    assert_near(&data.run("cells", options), &expected, 0.0);
}

#[test]
fn gap_patterns_account_for_every_row() {
    let gaps: GapPatterns = from_value(Data::bfi().run("gaps", json!({ "variables": items() }))).unwrap();
    assert_eq!(json!(gaps.rows_by_gaps), reference("descriptives")["rowsByGaps"]);
    assert_eq!((gaps.patterns[0].rows, gaps.patterns[0].missing.len(), gaps.patterns.len()), (2436, 0, 20));
    assert_eq!(gaps.other_rows + gaps.patterns.iter().map(|pattern| pattern.rows).sum::<usize>(), 2800);
}

#[test]
fn a_scatter_plot_counts_levels_and_samples_the_rest() {
    let expected = reference("descriptives");
    let plots = Data::bfi().run("scatter", json!({ "variables": ["A1", "A2", "A3"] }));
    assert_near(&plots["pairs"][0]["r"], &expected["r"], 1e-9);
    let plots: ScatterPlots = from_value(plots).unwrap();
    assert_eq!(json!(plots.pairs[0].points.iter().map(|point| point.count).collect_vec()), expected["table"]);

    let rows = (0..3000).map(|row| format!("{row}.5,{}.5,7", 2 * row)).join("\n");
    let data = Data::open(format!("x,y,z\n{rows}"), json!({}));
    let ask = |workers| data.ask(&Pool::of(workers), "scatter", json!({ "variables": ["x", "y", "z"] })).unwrap();
    assert_eq!(ask(1), ask(5));
    let ScatterPlots { pairs, .. } = from_value(ask(1)).unwrap();
    assert_eq!((pairs[0].n, pairs[0].points.len(), pairs[0].sampled, pairs[1].r), (3000, 2000, true, None));
    assert!(pairs[0].points.iter().all(|point| point.y == 2.0 * point.x - 0.5));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn the_halves_partition_the_rows(seed: u32, min in 1.0..7.0) {
        let data = Data::holzinger();
        let range = json!({ "rule": "range", "variable": "x1", "min": min });
        let [first, second] = ["first", "second"]
            .map(|half| numbers(&data, json!([range, { "rule": "half", "half": half, "seed": seed }]), true));
        prop_assert!(first.len() - second.len() <= 1);
        prop_assert_eq!(first.into_iter().merge(second).collect_vec(), numbers(&data, json!([range]), true));
    }
}
