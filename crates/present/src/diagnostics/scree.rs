//! The scree plot, with the line from parallel analysis.

use crate::figure::{Align, Mark, Measure, Point, Sheet, round_step};
use crate::plots::guides::{Entry, legend, midpoint, wide_area};
use crate::{Cell, Figure, Number, Style, Table};
use itertools::Itertools;
use protocol::{ParallelAnalysis, Retention, Suggestions, counted};

pub const HELP: &str = "Each eigenvalue is the variance along one more dimension of the data. Parallel analysis keeps \
    dimensions while they beat the 95th percentile of random data. Run on all the variance, it finds too few factors \
    when they correlate strongly; run on the common variance, it finds too many in large samples. The recommendation \
    is the smallest number between the two that fits well, less any factor that has under two items of its own.";

pub fn reading(suggestions: &Suggestions) -> String {
    let Suggestions { parallel, parallel_reduced, recommended, with_spare, .. } = *suggestions;
    let found = match (parallel.map(|all| counted(all, "factor")), parallel_reduced) {
        _ if recommended == Some(0) => return "No factor stands out from random data.".to_owned(),
        (None, _) => {
            return "Parallel analysis needs the sample size. Look for the elbow, where the curve flattens.".to_owned();
        }
        (Some(only), None) => format!("Parallel analysis finds {only}"),
        (Some(both), _) if parallel == parallel_reduced => format!("Both parallel analyses find {both}"),
        (Some(all), Some(common)) => {
            format!("Parallel analysis finds {all} in all the variance and {common} in the common variance")
        }
    };
    match (recommended, with_spare) {
        (Some(fewer), Some(more)) if fewer < more => {
            format!("{found}. With {more}, not all have two items of their own, so {fewer} is recommended.")
        }
        (Some(factors), _) if !alternatives(suggestions, factors).is_empty() => {
            format!("{found}; {factors} is recommended.")
        }
        _ => found + ".",
    }
}

/// The recommended number of factors and those that the two parallel analyses find, other than `fitted`.
pub fn alternatives(suggestions: &Suggestions, fitted: usize) -> Vec<usize> {
    let found = [suggestions.recommended, suggestions.parallel, suggestions.parallel_reduced].into_iter().flatten();
    found.filter(|&factors| factors != fitted && factors > 0).sorted().dedup().collect()
}

/// Which eigenvalues are plotted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variance {
    All,
    /// With squared multiple correlations on the diagonal.
    Common,
}

impl Variance {
    fn parallel(self, retention: &Retention) -> Option<&ParallelAnalysis> {
        if self == Self::All { &retention.parallel } else { &retention.parallel_reduced }.as_ref()
    }

    /// Empty where the common variance is unavailable.
    pub fn eigenvalues(self, retention: &Retention) -> &[f64] {
        match self {
            Self::All => &retention.eigenvalues,
            Self::Common => self.parallel(retention).map_or(&[], |parallel| &parallel.observed),
        }
    }
}

/// `factors` is the number that the model keeps.
pub fn figure(retention: &Retention, variance: Variance, factors: Option<usize>, mut sheet: Sheet) -> Figure {
    let (style, eigenvalues, found) = (sheet.style, variance.eigenvalues(retention), &retention.suggestions);
    let furthest = found.parallel.max(found.parallel_reduced).max(factors).unwrap_or(0);
    let shown = (furthest + 10).max(20).min(eigenvalues.len());
    let random = variance.parallel(retention).map(|parallel| ("Random data, 95th percentile", &parallel.reference[..]));
    let curves = [("Observed", eigenvalues)].into_iter().chain(random).collect_vec();
    let line = |curve: usize, points: Vec<Point>| {
        Mark::line(points, if curve == 0 { style.accent() } else { style.soft_ink() }, 2.0).dashed(curve)
    };
    let dot = |at: Point| Mark::symbol(0, at, 4.0).fill(style.accent());
    let entries = curves.iter().map(|(name, _)| Entry::plain(name)).collect_vec();
    let sample = |curve, ends: [Point; 2]| {
        [line(curve, ends.into())].into_iter().chain((curve == 0).then(|| dot(midpoint(ends))))
    };
    let top = legend(&mut sheet, &entries, |curve, ends| sample(curve, ends).collect()) + sheet.leading();
    let area = wide_area(&sheet, top, 300.0);

    let values = || curves.iter().flat_map(|(_, values)| values.iter().take(shown).copied());
    let height = Measure::covering("Eigenvalue", [0.0, 1.0], round_step(values().fold(1.0, f64::max)), values());
    let (x, y) = sheet.axes(area, Some(Measure::counting("Factor", shown)), Some(height.with_leading_zeros()));
    let place = |(index, &value): (usize, &f64)| [x.at(index as f64 + 1.0), y.at(value)];
    for (curve, (_, values)) in curves.iter().enumerate() {
        sheet.add(line(curve, values.iter().take(shown).enumerate().map(place).collect()));
    }
    for (index, value) in eigenvalues.iter().take(shown).enumerate() {
        let each = curves.iter().map(|(name, values)| format!("{name}: {}", style.decimal(values.get(index).copied())));
        sheet.add(dot(place((index, value))).tip(format!("Factor {}\n{}", index + 1, { each }.join("\n"))));
    }
    if let Some(factors) = factors.filter(|factors| (1..=shown).contains(factors)) {
        let at = x.at(factors as f64);
        sheet.add(Mark::line([[at, area.y], [at, area.bottom()]], style.soft_ink(), 1.0).dashed(2));
        sheet.add(sheet.text(&format!("{factors} kept"), [at, top - 0.6 * sheet.leading()], Align::Center, area.width));
    }
    sheet.finish_below(area)
}

pub fn table(retention: &Retention, variance: Variance, style: Style) -> Table {
    let row = |(index, &eigenvalue): (usize, &f64)| {
        let reference = variance.parallel(retention).and_then(|parallel| parallel.reference.get(index).copied());
        Cell::from(Number::count(index + 1)).before([style.decimal(eigenvalue), style.decimal(reference)])
    };
    Table::new(["Factor", "Eigenvalue", "Random data"], variance.eigenvalues(retention).iter().enumerate().map(row))
}

#[test]
fn one_parallel_analysis_is_not_called_both() {
    let found = Suggestions { parallel: Some(2), recommended: Some(2), ..Suggestions::default() };
    assert_eq!(reading(&found), "Parallel analysis finds 2 factors.");
}
