//! The scree plot, with the line from parallel analysis.

use crate::figure::{plot_area, point, value_axis};
use crate::{Cell, Figure, Number, Style, Table};
use charming::Chart;
use charming::component::Legend;
use charming::element::{ItemStyle, LineStyle, LineStyleType, Symbol};
use charming::series::Line;
use itertools::Itertools;
use protocol::{ParallelAnalysis, Retention, Suggestions, counted};
use serde_json::json;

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
pub fn figure(retention: &Retention, variance: Variance, factors: Option<usize>, style: Style) -> Figure {
    let (eigenvalues, found) = (variance.eigenvalues(retention), &retention.suggestions);
    let furthest = found.parallel.max(found.parallel_reduced).max(factors).unwrap_or(0);
    let shown = (furthest + 10).max(20).min(eigenvalues.len());
    let line = |name: &str, values: &[f64], colour: &str| {
        let point = |(&value, rank)| point(f64::from(rank), value, format!("{name}\n{rank}: {}", style.decimal(value)));
        let points = values.iter().take(shown).zip(1..).map(point).collect();
        Line::new().name(name).item_style(ItemStyle::new().color(colour)).data(points)
    };
    let mut chart = Chart::new()
        .legend(Legend::new())
        .grid(plot_area())
        .x_axis(value_axis("Factor").min(1).max(shown as f64).min_interval(1))
        .y_axis(value_axis("Eigenvalue"))
        .series(line("Your data", eigenvalues, style.accent()).symbol(Symbol::Circle).symbol_size(8));
    if let Some(parallel) = variance.parallel(retention) {
        let random = line("Random data, 95th percentile", &parallel.reference, style.soft_ink());
        chart = chart.series(random.symbol_size(0).line_style(LineStyle::new().type_(LineStyleType::Dashed)));
    }
    let kept = factors.map(|factors| json!({ "xAxis": factors, "name": format!("{factors} kept") }));
    let mark = json!({
        "silent": true,
        "symbol": "none",
        "lineStyle": { "color": style.soft_ink(), "type": "dotted" },
        "label": { "formatter": "{b}", "color": style.ink(), "distance": 2 },
        "data": kept.as_slice(),
    });
    Figure::new(&chart, 420)
        .with(json!({ "xAxis": { "axisLine": { "onZero": false } }, "series": [{ "markLine": mark }] }))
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
