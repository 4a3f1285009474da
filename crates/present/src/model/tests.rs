use super::layout::{Heading, Layout};
use super::{Solution, comparison, interpretation, loadings, naming};
use crate::{Highlight, Link, Style};
use project::{Direction, Interpretation, Item, KeptFactor, MatrixView, ModelSpec};
use protocol::{Model, Placement, Variance, Warning, WarningCode};
use std::sync::Arc;

/// A model of two factors, which match these of its reference with these congruences.
fn model(rows: &[(&str, [f64; 2])], matches: [Option<(usize, f64)>; 2]) -> Arc<Model> {
    let place = |(standard, found): (usize, Option<(usize, f64)>)| {
        let (matches, congruence) = found.unzip();
        Placement { standard, reflected: false, matches, congruence }
    };
    Arc::new(Model {
        variables: rows.iter().map(|(name, _)| name.to_string()).collect(),
        pattern: rows.iter().map(|(_, row)| row.to_vec()).collect(),
        factors: 2,
        communalities: vec![0.5; rows.len()],
        variance: Variance { proportion: vec![0.25; 2], ..Variance::default() },
        arrangement: matches.into_iter().enumerate().map(place).collect(),
        ..Model::default()
    })
}

const ROWS: [(&str, [f64; 2]); 3] = [("a", [0.1, 0.7]), ("b", [-0.8, 0.0]), ("c", [0.5, 0.4])];

fn pair() -> (Solution, Solution) {
    let first = Solution::new(ModelSpec::default(), model(&ROWS, [None; 2]), &[]);
    let other = model(&[("b", [-0.8, 0.0]), ("c", [0.3, 0.6]), ("d", [0.0, 0.9])], [Some((0, 0.9)), Some((1, 0.9))]);
    (first.clone(), Solution::new(ModelSpec::default(), other.clone(), &[]).matched(other, &first))
}

#[test]
fn two_models_with_different_items_share_their_rows() {
    let ((first, second), view) = (pair(), MatrixView::default());
    let layout = Layout::new(&first, Some(&second), view);
    assert_eq!(layout.0[3].0, Heading::OnlyInSecond);
    let column = |solution| {
        let rows = loadings::table(solution, &layout, view, Style::default()).rows;
        rows.iter().map(|row| format!("{}{}", row[0].text(), row[1].text())).collect::<Vec<_>>()
    };
    assert_eq!(column(&first), ["b−.80", "c.50", "a.10", "d"]);
    assert_eq!(column(&second), ["b−.80", "c.30", "a", "d.00"]);
    assert_eq!(comparison::changes_reading(&first, &second), "From A to B, c moves from F1 to F2.");
}

#[test]
fn a_factor_is_not_labelled_like_an_item() {
    let fluid = model(&[("F1", [0.7, 0.0]), ("V1", [0.0, 0.7])], [None; 2]);
    assert_eq!(Solution::new(ModelSpec::default(), fluid, &[]).factors[1].label, "Factor 2");
}

#[test]
fn a_factor_lights_each_model_s_own_items() {
    let ((first, second), highlight) = (pair(), Highlight { hovered: Some(Link::Factor(1)), ..Highlight::default() });
    assert_eq!(first.names_where(|item| highlight.item(&first, item)), ["a"]);
    assert_eq!(second.names_where(|item| highlight.item(&second, item)), ["c", "d"]);
}

#[test]
fn rearranging_forgets_neither_an_absent_name_nor_what_was_named() {
    let kept = |colour, name: &str| KeptFactor {
        name: Some(name.to_owned()),
        colour,
        loadings: [("b".to_owned(), 0.3)].into(),
    };
    let mut spec = ModelSpec::default();
    spec.arrangement.0 = vec![kept(0, "Gone"), kept(2, "Changed")];
    let items = [Item { name: "c".into(), reversed: true, ..Item::default() }];
    let solution = Solution::new(spec, model(&ROWS, [Some((1, 0.6)), None]), &items);
    let shown: Vec<_> = solution.factors.iter().map(|factor| (factor.label.as_str(), factor.colour)).collect();
    assert_eq!(shown, [("Changed?", 2), ("F2", 1)]);

    let after = naming::arrangement(&solution).0;
    assert_eq!(after[0].loadings.values().copied().collect::<Vec<_>>(), [0.1, 0.3, -0.5]);
    assert_eq!(after[2], kept(0, "Gone"));
}

fn worded(rows: &[(&str, [f64; 2])], change: impl FnOnce(&mut [Item])) -> Solution {
    let item = |name: &str| Item { name: name.into(), statement: Some(format!("About {name}")), ..Item::default() };
    let mut items = ["a", "b", "c"].map(item);
    change(&mut items);
    Solution::new(ModelSpec::default(), model(rows, [None; 2]), &items)
}

#[test]
fn a_prompt_s_signs_are_those_of_the_statements() {
    let signs = |solution: Solution| {
        let evidence = interpretation::standings(&solution, 0.5).remove(0).question.unwrap().evidence;
        evidence.iter().map(|it| format!("{}{}", if it.positive { '+' } else { '-' }, it.item)).collect::<String>()
    };
    let turned = [ROWS[0], ("b", [0.8, 0.0]), ROWS[2]];
    assert_eq!(signs(worded(&ROWS, |_| ())), "-b+c");
    assert_eq!(signs(worded(&turned, |items| items[1].reversed = true)), "-b+c");
    assert_eq!(signs(worded(&turned, |items| items[1].direction = Direction::Disagreement)), "-b+c");
    let both = |items: &mut [Item]| (items[1].reversed, items[1].direction) = (true, Direction::Disagreement);
    assert_eq!(signs(worded(&ROWS, both)), "-b+c");
    assert_eq!(signs(worded(&ROWS, |items| items[2].statement = None)), "-b");
    assert!(!interpretation::standings(&worded(&ROWS, |_| ()), 0.75)[1].is_due());
}

#[test]
fn an_interpretation_follows_its_factor_and_knows_when_it_is_out_of_date() {
    let (first, mut kept) = (worded(&ROWS, |_| ()), Vec::new());
    for label in ["Earlier", "Later"] {
        let evidence = interpretation::standings(&first, 0.3).remove(0).question.unwrap().evidence;
        let answer = Interpretation { label: label.into(), threshold: 0.3, evidence, ..Interpretation::default() };
        interpretation::replace(&mut kept, &first, vec![(0, answer)]);
    }
    assert_eq!(kept.len(), 1);
    let shown = |mut solution: Solution, threshold| {
        solution.spec.interpretations = kept.clone();
        let written = interpretation::standings(&solution, threshold).into_iter().map(|standing| standing.written);
        written.map(|it| it.map(|it| it.name() + &it.changes.join(" ")).unwrap_or_default()).collect::<Vec<_>>()
    };
    let moved = ROWS.map(|(name, [one, other])| (name, [other, -one]));
    assert_eq!(shown(worded(&moved, |_| ()), 0.45), ["", "Later (reversed)"]);
    assert_eq!(shown(first.clone(), 0.6), ["LaterNo longer on it: c.", ""]);
    assert_eq!(shown(first, 0.05), ["LaterNow on it: a.", ""]);
    assert_eq!(shown(worded(&ROWS, |items| items[1].statement = Some("New".into())), 0.3), ["LaterReworded: b.", ""]);
}

#[test]
fn several_thin_factors_make_one_warning() {
    let messages = |thin: &[usize]| {
        let warning = |number| Warning::new(WarningCode::ThinFactor, format!("Factor {number} has only a."));
        let model = Model { warnings: thin.iter().map(warning).collect(), ..Model::clone(&model(&ROWS, [None; 2])) };
        let warnings = Solution::new(ModelSpec::default(), model.into(), &[]).warnings();
        warnings.into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    assert_eq!(messages(&[2]), ["F2 has only a."]);
    assert_eq!(messages(&[1, 2]), ["F1 and F2 have fewer than three items each, so they may not replicate."]);
}
