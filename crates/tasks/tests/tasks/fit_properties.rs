//! What must hold of `fit` and `rotate` whatever the data.

use crate::fit::on_tests;
use crate::support::{Data, Pool, assert_near};
use itertools::{Itertools, iproduct};
use protocol::{Extraction, Method, Model, ProblemCode, Rotation};
use serde_json::{Value, json};
use stats::Matrix;
use stats::matrix::{from_rows, to_rows};
use stats::random::{normal_matrix, stream};

/// Reading the result back also shows that no number is NaN, which JSON would carry as `null`.
fn typed(result: Value) -> Model {
    serde_json::from_value(result).unwrap()
}

fn matrix(rows: &[Vec<f64>]) -> Matrix {
    from_rows(rows).unwrap()
}

fn common(model: &Model) -> Matrix {
    matrix(&model.structure) * matrix(&model.pattern).transpose()
}

/// Rows of variables that load on `factors` in turn, with `noise` of their own.
fn simulated(rows: usize, variables: usize, factors: usize, noise: f64, seed: u32) -> Matrix {
    let random = &mut stream(seed, 0);
    let scores = normal_matrix(rows, factors, random);
    normal_matrix(rows, variables, random).map_with_location(|i, j, own| scores[(i, j % factors)] + noise * own)
}

fn names(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("v{index}")).collect()
}

fn opened(values: &Matrix) -> Data {
    let rows = values.row_iter().map(|row| row.iter().join(",")).join("\n");
    Data::open(format!("{}\n{rows}\n", names(values.ncols()).join(",")), json!({}))
}

fn extractions() -> impl Iterator<Item = Extraction> + Clone {
    Extraction::ALL.iter().copied().filter(|&extraction| extraction != Extraction::Dwls)
}

fn rotations() -> impl Iterator<Item = Rotation> + Clone {
    Rotation::ALL.iter().copied().filter(|rotation| !matches!(rotation, Rotation::Target | Rotation::Priorimax))
}

#[test]
fn the_order_scale_and_sign_of_the_variables_do_not_matter() {
    let values = simulated(120, 9, 3, 1.0, 1);
    let scales = [3.0, -1.0, 0.01, -40.0, 1.0, 7.0, -0.5, 2.0, 1e3_f64];
    let (plain, changed) = (opened(&values), opened(&Matrix::from_fn(120, 9, |i, j| values[(i, 8 - j)] * scales[j])));
    for extraction in extractions() {
        let request = json!({ "variables": names(9), "factors": 3, "extraction": extraction });
        let [plain, changed] = [&plain, &changed].map(|data| typed(data.run("fit", request.clone())));
        let moved = Matrix::from_fn(9, 3, |i, j| plain.pattern[8 - i][j] * scales[i].signum());
        for (ours, theirs) in moved.column_iter().zip(matrix(&changed.pattern).column_iter()) {
            assert!((ours - theirs).amax().min((ours + theirs).amax()) < 1e-6, "{extraction:?}");
        }
    }
}

#[test]
fn no_rotation_changes_what_the_model_reproduces() {
    let data = Data::holzinger();
    let unrotated = typed(data.run("fit", on_tests(&json!({ "rotation": "none" }))));
    for (rotation, preset) in iproduct!(rotations(), ["r", "spss", "jasp"]) {
        let model = typed(data.run("fit", on_tests(&json!({ "rotation": rotation, "preset": preset }))));
        assert!((common(&model) - common(&unrotated)).amax() < 1e-10, "{rotation:?}");
        assert_eq!(model.fit, unrotated.fit);
    }
}

#[test]
fn spsss_early_stops_come_near_the_converged_solution() {
    let data = Data::holzinger();
    let [ours, spss] = ["r", "spss"].map(|preset| {
        data.run("fit", on_tests(&json!({ "extraction": "paf", "rotation": "varimax", "preset": preset })))
    });
    assert_near(&spss["pattern"], &ours["pattern"], 0.01);
    assert_ne!(spss["communalities"], ours["communalities"]);
}

#[test]
fn many_variables_reach_a_stationary_point_from_their_leading_eigenvectors() {
    let data = opened(&simulated(150, 64, 2, 1.5, 2));
    for extraction in ["minres", "ml"] {
        let request = json!({ "variables": names(64), "factors": 3, "extraction": extraction, "residuals": true });
        let model = typed(data.run("fit", request));
        // Both satisfy (R − Σ)·W·L = 0, where W is I for minres and Ψ⁻¹ for ML.
        let weight = |row: usize| if extraction == "ml" { 1.0 / model.uniquenesses[row] } else { 1.0 };
        let weighted = |i, j, residual: f64| if i == j { 0.0 } else { residual * weight(j) };
        let residuals = matrix(model.residuals.as_ref().unwrap()).map_with_location(weighted);
        assert!((residuals * matrix(&model.pattern)).amax() < 1e-6, "{extraction}");
    }
}

#[test]
fn a_shuffled_reflected_copy_is_matched_with_its_intervals() {
    let data = Data::holzinger();
    let standard = typed(data.run("fit", on_tests(&json!({ "bootstrap": 20 }))));
    let shuffle = Matrix::from_row_slice(3, 3, &[0.0, -1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0]);
    let copy = matrix(&standard.pattern) * &shuffle;
    let like = json!({ "variables": standard.variables, "pattern": to_rows(&copy) });
    let model = typed(data.run("fit", on_tests(&json!({ "bootstrap": 20, "arrangeLike": like }))));
    assert_eq!(matrix(&model.pattern), copy);
    assert!((matrix(&model.phi) - shuffle.transpose() * matrix(&standard.phi) * &shuffle).amax() < 1e-15);
    let (ours, theirs) = (model.bootstrap.unwrap(), standard.bootstrap.unwrap());
    assert_eq!(ours.pattern_lower[4][1], -theirs.pattern_upper[4][0]);
    assert_eq!(ours.phi_upper[1][0], -theirs.phi_lower[0][2]);
    assert_eq!(ours.stability, theirs.stability);
}

#[test]
fn matching_takes_other_items_and_other_numbers_of_factors() {
    let like = json!({ "variables": ["x8", "x4", "other"], "pattern": [[-0.8, 0], [0, 0.8], [0.5, 0.5]] });
    let data = Data::holzinger();
    let more = data.run("fit", on_tests(&json!({ "arrangeLike": like })));
    let expected = json!([
        { "standard": 2, "reflected": true, "matches": 0 },
        { "standard": 0, "reflected": false, "matches": 1 },
        { "standard": 1, "reflected": false, "matches": null },
    ]);
    assert_near(&more["arrangement"], &expected, 0.0);
    let fewer = data.run("fit", on_tests(&json!({ "factors": 1, "arrangeLike": like })));
    assert_near(&fewer["arrangement"], &json!([{ "matches": 1 }]), 0.0);
}

#[test]
fn pasted_oblique_loadings_rotate_as_the_fitted_model_does() {
    let [oblimin, varimax] =
        ["oblimin", "varimax"].map(|rotation| Data::holzinger().run("fit", on_tests(&json!({ "rotation": rotation }))));
    let loadings = json!({ "variables": oblimin["variables"], "pattern": oblimin["pattern"], "phi": oblimin["phi"] });
    let rotate = |rotation| Data::default().run("rotate", json!({ "loadings": loadings, "rotation": rotation }));
    assert_near(&rotate("varimax")["pattern"], &varimax["pattern"], 1e-6);
    assert_near(&rotate("none"), &loadings, 0.0);
}

#[test]
fn pasted_loadings_that_cannot_be_factors_are_refused() {
    for (pattern, phi, words) in [
        (json!([[0.5, 0.5], [0.4, 0.4]]), json!(null), "repeats"),
        (json!([[0.5, 0.1], [0.4]]), json!(null), "one length"),
        (json!([[1e200, 0.1], [0.1, 0.4]]), json!(null), "beyond"),
        (json!([[0.5, 0.1], [0.1, 0.4]]), json!([[1, 1.2], [1.2, 1]]), "typing error"),
        (json!([[0.5, 0.1], [0.1, 0.4]]), json!([[1]]), "2 × 2"),
    ] {
        let request = json!({ "loadings": { "variables": ["a", "b"], "pattern": pattern, "phi": phi } });
        let message = Data::default().refusal("rotate", request).message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn degenerate_data_give_a_finite_result_or_a_refusal() {
    let identity = (0..6).map(|i| format!("v{i},{}", (0..6).map(|j| u8::from(i == j)).join(","))).join("\n");
    let cases = [
        (Data::open(format!(",{}\n{identity}\n", names(6).join(",")), json!({ "sampleSize": 50 })), 6),
        (opened(&simulated(30, 3, 1, 1.0, 3)), 3),
        (opened(&simulated(30, 6, 2, 0.01, 4)), 6),
        (opened(&simulated(4, 6, 2, 1.0, 5)), 6),
        (opened(&simulated(8, 6, 1, 100.0, 6)), 6),
    ];
    let extracting = extractions().map(|extraction| (extraction, Rotation::Oblimin));
    let methods = extracting.chain(rotations().map(|rotation| (Extraction::Pca, rotation)));
    for ((data, size), (extraction, rotation)) in iproduct!(&cases, methods) {
        for factors in [1, 3, *size] {
            let request = json!({ "variables": names(*size), "factors": factors, "extraction": extraction, "rotation": rotation });
            match data.ask(&Pool::of(1), "fit", request.clone()) {
                Ok(model) => assert!(typed(model).communalities.iter().all(|&h| h <= 1.0 + 1e-9), "{request}"),
                Err(problem) => assert_ne!(problem.code, ProblemCode::Internal, "{request}"),
            }
        }
    }
}
