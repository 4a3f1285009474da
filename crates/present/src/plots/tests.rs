//! The figures' numbers against sums done by hand, and their layout at many sizes.

use super::parallel::Across;
use super::*;
use crate::figure::{Drag, Gesture, Lit, Point, Sheet};
use crate::{Figure, Highlight};
use project::{ChartStyle, ModelSpec, Settings};
use protocol::{Hierarchy, HierarchyLevel, Rows};
use serde_json::{Value, json};

/// Every two factors correlate `phi`.
fn solution(pattern: Rows, phi: f64, name: impl Fn(usize) -> String) -> Solution {
    let (count, factors) = (pattern.len(), pattern[0].len());
    let communality =
        |row: &Vec<f64>| phi * row.iter().sum::<f64>().powi(2) + (1.0 - phi) * row.iter().map(|l| l * l).sum::<f64>();
    let phi = (0..factors).map(|a| (0..factors).map(|b| if a == b { 1.0 } else { phi }).collect_vec()).collect_vec();
    let none = json!([]);
    let model = json!({
        "variables": (0..count).map(name).collect_vec(), "factors": factors, "pattern": pattern, "phi": phi,
        "communalities": pattern.iter().map(communality).collect_vec(),
        "uniquenesses": pattern.iter().map(|row| 1.0 - communality(row)).collect_vec(),
        "structure": none, "msa": none, "complexity": none, "eigenvalues": none, "commonEigenvalues": none,
        "variance": {
            "sumsOfSquares": none, "proportion": none, "cumulative": none,
            "proportionExplained": none, "cumulativeExplained": none,
        },
        "fit": {}, "arrangement": none, "unavailable": none, "warnings": none,
    });
    Solution::new(ModelSpec::default(), serde_json::from_value(model).unwrap(), &[])
}

/// a and b are on one factor each, c is on both, and d is on neither.
fn small(phi: f64) -> Solution {
    let pattern = vec![vec![0.8, 0.1], vec![0.0, -0.7], vec![0.5, 0.4], vec![0.2, 0.1]];
    solution(pattern, phi, |item| ["a", "b", "c", "d"][item].to_owned())
}

fn sheet() -> Sheet {
    Sheet::new(Style::default(), 600.0)
}

fn drawn(figure: &Figure) -> Vec<Value> {
    figure.mark_lines(&figure.whole()).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_threshold_costs_what_it_drops() {
    let cost = distribution::cost(&small(0.0), 0.3);
    assert_eq!((cost.on_none, cost.crossing), (1, 1));
    assert!((cost.variance_kept - 1.54 / 1.60).abs() < 1e-12);
    // With φ = .5, d's dropped loadings also covary by .02, and the common variance gains .08 + .20 + .02.
    assert!((distribution::cost(&small(0.5), 0.3).variance_kept - (1.0 - 0.08 / 1.90)).abs() < 1e-12);
    assert_eq!(distribution::cost(&small(0.5), 0.0).variance_kept, 1.0);
    assert!(distribution::cost(&small(0.5), 1.0).variance_kept < 1e-12);
    let reading = distribution::reading(&small(0.0), 0.42, Style::default());
    assert_eq!(reading, "62% of the 8 loadings are below .42, and 1 is within .05 of it.");
}

#[test]
fn dragging_reads_the_threshold_from_the_axis() {
    let figure = distribution::figure(&small(0.0), 0.3, true, sheet());
    let Some(Drag::Threshold(x)) = figure.drag else { panic!("it can be dragged") };
    assert_eq!(figure.options["grid"][0]["left"], x.at(0.0));
    assert_eq!(figure.dragged([0.0, 0.0], [x.at(0.447), 0.0]), Some(Gesture::Threshold(0.45)));
    assert_eq!(figure.dragged([0.0, 0.0], [-50.0, 0.0]), Some(Gesture::Threshold(0.0)));
}

#[test]
fn an_item_is_shared_among_its_tags() {
    let mut solution = small(0.0);
    solution.items[0].tags = vec!["x".into()];
    solution.items[2].tags = vec!["x".into(), "y".into()];
    let expected = [(Some("x"), [0.765, 0.09]), (Some("y"), [0.125, 0.08]), (None, [0.04, 0.5])];
    for ((tag, sums), (expected_tag, expected)) in tags::breakdown(&solution).into_iter().zip_eq(expected) {
        assert_eq!(tag, expected_tag);
        assert!(sums.iter().zip_eq(expected).all(|(sum, expected)| (sum - expected).abs() < 1e-12), "{sums:?}");
    }
    assert_eq!(tags::reading(&solution), "F1 is 82% x. No tag makes up more than half of any other factor.");
}

#[test]
fn a_brush_selects_the_lines_that_pass_through_it() {
    let figure = parallel::figure(&small(0.0), Across::Factors, 0.3, sheet());
    let grid = |field: &str| figure.options["grid"][0][field].as_f64().unwrap();
    let at = |share: f64, loading: f64| {
        [grid("left") + share * grid("width"), grid("top") + (1.0 - loading) / 2.0 * grid("height")]
    };
    let selects = |names: &[&str]| Some(Gesture::Select(names.iter().map(|&name| name.to_owned()).collect()));
    assert_eq!(figure.dragged(at(0.25, 0.45), at(0.25, 0.9)), selects(&["a", "c"]));
    assert_eq!(figure.dragged(at(0.49, -0.3), at(0.51, -0.4)), selects(&["b"]));
    assert_eq!(figure.clicked(at(0.3, -0.9), None), selects(&[]));
}

#[test]
fn an_item_lights_its_own_lines_and_a_factor_all_of_its_lines() {
    let (solution, figure) = (small(0.0), network::figure(&small(0.0), 0.3, sheet()));
    let lit_lines = |link: Link| {
        let lit = Lit::new(Highlight { hovered: Some(link), ..Highlight::default() }, &solution);
        let marks = figure.marks.iter().zip(figure.opacities(lit.as_ref()));
        marks
            .filter(|(mark, opacity)| *opacity == 1.0 && mark.tip.contains(" on "))
            .map(|(mark, _)| mark.tip.as_str())
            .collect_vec()
    };
    assert_eq!(lit_lines(Link::Item("a".into())), ["a on F1: .80"]);
    assert_eq!(lit_lines(Link::Factor(1)), ["c on F2: .40", "b on F2: −.70"]);
    assert_eq!(network::reading(&solution, 0.3, Style::default()), "At .30, only F1 and F2 are linked, by c.");
}

#[test]
fn the_network_keeps_its_layout_as_the_threshold_moves() {
    let labels = |threshold| {
        let marks = drawn(&network::figure(&small(0.0), threshold, sheet()));
        let labels = marks.iter().filter(|mark| mark["type"] == "Text");
        labels.map(|mark| format!("{} {} {}", mark["style"]["text"], mark["x"], mark["y"])).sorted().collect_vec()
    };
    assert_eq!(labels(0.05).len(), 3 + 4 + 2);
    assert_eq!(labels(0.05), labels(0.6));
}

/// The corners of a label, with the height of capitals and descenders.
fn corners(mark: &Value, sheet: &Sheet) -> [Point; 4] {
    let number = |field: &str| mark[field].as_f64().unwrap();
    let width = sheet.measure(mark["style"]["text"].as_str().unwrap());
    let start =
        -width * ["left", "center", "right"].iter().position(|&a| mark["style"]["align"] == a).unwrap() as f64 / 2.0;
    let ((sin, cos), half) = (number("rotation").sin_cos(), 0.48 * sheet.font);
    [[start, -half], [start + width, -half], [start + width, half], [start, half]]
        .map(|[x, y]| [number("x") + x * cos + y * sin, number("y") - x * sin + y * cos])
}

/// Two rectangles overlap unless a side of one separates them.
fn overlap(a: &[Point; 4], b: &[Point; 4]) -> bool {
    [a[1], a[3]].map(|end| (a[0], end)).into_iter().chain([b[1], b[3]].map(|end| (b[0], end))).all(|(from, to)| {
        let span = |corners: &[Point; 4]| {
            corners.iter().map(|[x, y]| x * (to[0] - from[0]) + y * (to[1] - from[1])).minmax().into_option().unwrap()
        };
        span(a).0 < span(b).1 && span(b).0 < span(a).1
    })
}

fn generated(items: usize, factors: usize, long_names: bool) -> Solution {
    let noise = |item: usize, factor: usize| ((item * 31 + factor * 17) as f64).sin();
    let loading = |item: usize, factor: usize| match item * item * factors / (items * items) == factor {
        true => 0.6 + 0.2 * noise(item, factor),
        false => 0.36 * noise(item, factor).powi(9),
    };
    let pattern = (0..items).map(|item| (0..factors).map(|factor| loading(item, factor)).collect()).collect();
    let mut solution =
        solution(pattern, 0.35, |item| format!("q{item}{}", if long_names { "_What We Mean by it" } else { "" }));
    solution.items.iter_mut().enumerate().for_each(|(index, item)| item.tags = vec![format!("Theme {}", index / 4)]);
    solution.factors.iter_mut().filter(|_| long_names).for_each(|factor| factor.label += " Conscientiousness at work");
    solution
}

fn every_figure(solution: &Solution, sheet: impl Fn() -> Sheet) -> Vec<(&'static str, Figure)> {
    let models = vec![Named { name: "A model".into(), solution: solution.clone().into() }; 3];
    let level = |factors: usize| HierarchyLevel {
        factors,
        pattern: generated(solution.items.len(), factors, false).model.pattern.clone(),
        links: (1..factors).map(|a| (0..factors).map(|b| 0.9 / (1 + a.abs_diff(b)) as f64).collect()).collect(),
    };
    let hierarchy = Hierarchy {
        variables: solution.model.variables.clone(),
        levels: (1..=12).map(level).collect(),
        warnings: vec![],
    };
    let mut figures = vec![
        ("distribution", distribution::figure(solution, 1.0, true, sheet())),
        ("tags", tags::figure(solution, sheet())),
        ("across factors", parallel::figure(solution, Across::Factors, 0.3, sheet())),
        ("across items", parallel::figure(solution, Across::Items, 0.3, sheet())),
        ("network", network::figure(solution, 0.3, sheet())),
        ("paths", paths::diagram(solution, 0.3, true, Style::default()).figure(sheet())),
        ("factor models", factor_models::figure(solution, &models, 0.3, sheet())),
        ("communalities", communalities::figure(solution, &models, sheet())),
        ("tree", tree::Tree::of(solution, &hierarchy).figure(sheet(), true)),
    ];
    figures.extend((solution.factors.len() > 1).then(|| ("plane", plane::figure(solution, [0, 1], 0.3, sheet()))));
    figures
}

#[test]
fn labels_never_overlap_or_leave_the_figure() {
    let sizes = [(9, 1), (9, 3), (25, 5), (25, 8), (135, 27)];
    let looks =
        [(420.0, ChartStyle::Lecture, true), (420.0, ChartStyle::Grid, false), (1100.0, ChartStyle::Grid, true)];
    let mut faults = Vec::new();
    for ((items, factors), (width, chart_style, long_names)) in sizes.into_iter().cartesian_product(looks) {
        let sheet =
            || Sheet::new(Style { settings: Settings { chart_style, ..Settings::default() }, dark: false }, width);
        for (name, figure) in every_figure(&generated(items, factors, long_names), sheet) {
            let (marks, ruler) = (drawn(&figure), sheet());
            let labels = marks.iter().filter(|mark| mark["type"] == "Text");
            let labels = labels.map(|mark| (&mark["style"]["text"], corners(mark, &ruler))).collect_vec();
            let is_inside =
                |&[x, y]: &Point| x > -0.5 && y > -0.5 && x < width + 0.5 && y < f64::from(figure.height) + 0.5;
            let outside = labels.iter().find(|(_, corners)| !corners.iter().all(is_inside));
            let clash = labels.iter().tuple_combinations().find(|(a, b)| overlap(&a.1, &b.1));
            let found = [
                outside.map(|(text, _)| format!("{text} is cut off")),
                clash.map(|(a, b)| format!("{} meets {}", a.0, b.0)),
            ];
            faults.extend(
                found.iter().flatten().map(|fault| format!("{name}, {items} × {factors}, {width} px: {fault}")),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
