//! Every choice behind an exploratory model, with its source.

use super::{Exploratory, interpretations};
use crate::model::title::in_text;
use crate::report::draft::{Draft, in_full, with_verb};
use crate::report::{Study, data};
use protocol::{
    Basis, Correlation, Extraction, InitialCommunalities, Method, Missing, Preset, Rotation, counted, grouped,
};

pub fn write(model: &Exploratory, study: Study, draft: &mut Draft) {
    let (solution, noun) = (&model.solution, model.solution.noun());
    match &solution.model.basis {
        Some(basis) => {
            items(model, study, draft);
            correlations(model, basis, draft);
            draft.end_paragraph();
            number(model, draft);
            extraction(model, draft);
        }
        None => draft.say(
            "The loadings of {} on {} were taken as given, and not estimated from data.",
            &[&counted(solution.items.len(), "item"), &counted(solution.factors.len(), noun)],
        ),
    }
    rotation(model, draft);
    if solution.spec.preset != Preset::default() {
        draft.say("Where programs differ, the conventions of {} were followed.", &[&solution.spec.preset.label()]);
    }
    draft.say("Loadings of {} or more in size were taken as salient.", &[&draft.style.unit(draft.threshold)]);
    extras(model, draft);
    interpretations::method(solution, draft);
}

fn items(model: &Exploratory, study: Study, draft: &mut Draft) {
    let (spec, count) = (&model.solution.spec, counted(model.solution.items.len(), "item"));
    let is_included = |name: &&String| study.items.iter().any(|item| item.name == **name && item.included);
    match spec.dropped.iter().filter(is_included).collect::<Vec<_>>().as_slice() {
        [] => draft.say("The analysis used {}.", &[&count]),
        names @ [_] => draft.say("The analysis used {}, after the analyst had removed {}.", &[&count, &in_full(names)]),
        names => draft
            .say("The analysis used {}, after the analyst had removed {}, in that order.", &[&count, &in_full(names)]),
    }
    let added: Vec<_> = model.solution.items.iter().filter(|item| !item.included).map(|item| &item.name).collect();
    if !added.is_empty() {
        draft.say("{} added to the items for this analysis.", &[&with_verb(&added)]);
    }
    data::of_model(study, &spec.sample(study.project, study.items), model.rows.as_deref(), draft);
}

fn correlations(model: &Exploratory, basis: &Basis, draft: &mut Draft) {
    let fitted = &model.solution.model;
    let matrix = match basis.correlation {
        _ if fitted.raw_pattern.is_some() => "Covariances were analysed.",
        _ if basis.rows.is_none() => "The correlations were those of the matrix.",
        Correlation::Pearson => "Pearson correlations were analysed.",
        Correlation::Spearman => "Spearman rank correlations were analysed.",
        Correlation::Kendall => "Kendall’s τ-b correlations ([Kendall, 1945]) were analysed.",
        Correlation::Polychoric => "Polychoric correlations, estimated in two steps ([Olsson, 1979]), were analysed.",
        Correlation::Mixed => {
            "Polychoric ([Olsson, 1979]), polyserial ([Olsson et al., 1982]), or Pearson correlations were analysed, \
             with variables of up to 10 values taken as ordinal."
        }
    };
    draft.say(matrix, &[]);
    if let Some((rows, n)) = basis.rows.zip(fitted.n) {
        match (basis.missing, basis.smallest_pair) {
            (Missing::Fiml, _) => draft.say(
                "They were estimated from all available values by full-information maximum likelihood, with the EM \
                 algorithm ([Dempster et al., 1977]; *N* = {}).",
                &[&grouped(n)],
            ),
            (Missing::Pairwise, Some(fewest)) => draft.say(
                "Missing values were deleted pairwise. Each pair of items had at least {}, and the harmonic mean of \
                 these counts was taken as the sample size (*N* = {}).",
                &[&counted(fewest, "case"), &grouped(n)],
            ),
            (Missing::Pairwise, None) if n < rows => {
                draft.say("Missing values were deleted pairwise, which left *N* = {} for each pair.", &[&grouped(n)]);
            }
            _ => data::listwise(rows, n, draft),
        }
    }
    if model.diagnosis.as_ref().is_some_and(|found| found.kmo.is_some() && found.bartlett.is_some()) {
        draft.say(
            "Factorability was judged by the Kaiser–Meyer–Olkin measure (KMO; [Kaiser & Rice, 1974]) and the test of \
             sphericity ([Bartlett, 1951]).",
            &[],
        );
    }
}

/// A number that the user set is never put down to a rule: the report only says whether the rule agrees.
fn number(model: &Exploratory, draft: &mut Draft) {
    let (solution, noun) = (&model.solution, model.solution.noun());
    let (kept, retention) = (solution.factors.len(), model.retention.as_deref());
    let is_set = solution.spec.factors.is_some();
    if is_set {
        draft.say("The number of {}s was set at {}.", &[&noun, &kept]);
    } else {
        draft.say("The number of {}s was chosen by parallel analysis ([Horn, 1965]).", &[&noun]);
    }
    let Some((retention, parallel)) = retention.and_then(|all| Some((all, all.parallel.as_ref()?))) else { return };
    let found = &retention.suggestions;
    let subject = match (is_set, found.with_spare == Some(kept)) {
        (false, _) => "It",
        (true, true) => "Parallel analysis ([Horn, 1965]) supported this. It",
        (true, false) => "For comparison, parallel analysis ([Horn, 1965])",
    };
    draft.say(subject, &[]);
    let kind = if retention.basis.correlation == Correlation::Pearson { "random normal" } else { "randomly permuted" };
    draft.add(
        " set each eigenvalue against its 95th percentile in {} {} data sets",
        &[&grouped(parallel.iterations), &kind],
    );
    match (found.parallel, found.parallel_reduced, found.with_spare) {
        (Some(all), Some(common), Some(recommended)) if all != common => draft.add(
            ", and indicated {} in the total variance and {} in the common variance. The rule of taking the smallest \
             number in that range whose minimum-residual model has an RMSEA (or, where that is undefined, an RMSR) of \
             at most .06, or else the largest that can be identified, gave {}.",
            &[&counted(all, noun), &common, &recommended],
        ),
        (Some(all), Some(_), _) => {
            draft.add(", and indicated {} in both the total and the common variance.", &[&counted(all, noun)])
        }
        (Some(all), ..) => draft.add(", and indicated {}.", &[&counted(all, noun)]),
        _ => draft.add(".", &[]),
    }
    if let Some(most) =
        found.with_spare.filter(|&most| found.parallel == found.parallel_reduced && Some(most) < found.parallel)
    {
        draft.say("No more than {} can be identified from so few items.", &[&most]);
    }
    let keeps_spare = !is_set && !solution.spec.drops_spare();
    if let Some(fewer) = found.recommended.filter(|&fewer| Some(fewer) < found.with_spare && !keeps_spare) {
        draft.say(
            "Taking away each factor that had the largest loading of fewer than two items, in a minimum-residual model \
             with oblimin rotation, left {}.",
            &[&fewer],
        );
    }
    if let Some(map) = found.map {
        draft.say("The minimum average partial test ([Velicer, 1976]) indicated {}.", &[&map]);
    }
}

fn extraction(model: &Exploratory, draft: &mut Draft) {
    let (spec, count) = (&model.solution.spec, model.solution.factors.len());
    let subject = if count == 1 {
        format!("The {} was", model.solution.noun())
    } else {
        format!("The {count} {}s were", model.solution.noun())
    };
    draft.say("{} extracted by ", &[&subject]);
    let method = match (spec.extraction, spec.initial_communalities) {
        (Extraction::Minres, _) => "minimum residual factoring ([Harman & Jones, 1966]).",
        (Extraction::Ml, _) => "maximum likelihood ([Lawley & Maxwell, 1971]).",
        (Extraction::Paf, InitialCommunalities::Smc) => {
            "iterated principal axes, starting from squared multiple correlations."
        }
        (Extraction::Paf, InitialCommunalities::LargestCorrelation) => {
            "iterated principal axes, starting from each item’s largest correlation."
        }
        (Extraction::Pca, _) => "principal component analysis ([Hotelling, 1933]).",
        (Extraction::Gls, _) => "generalised least squares ([Jöreskog & Goldberger, 1972]).",
        (Extraction::Alpha, _) => "alpha factoring ([Kaiser & Caffrey, 1965]).",
        (Extraction::Dwls, _) => {
            "diagonally weighted least squares ([Muthén, 1984]), with a scaled and shifted test (WLSMV; \
             [Asparouhov & Muthén, 2010])."
        }
    };
    draft.add(method, &[]);
    let fitted = &model.solution.model;
    let is_pairwise = |basis: &&Basis| spec.extraction == Extraction::Dwls && basis.missing == Missing::Pairwise;
    if let Some(rows) =
        fitted.basis.as_ref().filter(is_pairwise).and_then(|basis| basis.rows).filter(|&rows| Some(rows) != fitted.n)
    {
        draft.say("That test counted all {}.", &[&counted(rows, "case")]);
    }
}

fn rotation(model: &Exploratory, draft: &mut Draft) {
    let (spec, fitted) = (&model.solution.spec, &model.solution.model);
    let options = spec.rotation_options(&fitted.variables);
    let source = match spec.rotation {
        _ if fitted.factors == 1 => return draft.say("A single {} needs no rotation.", &[&model.solution.noun()]),
        Rotation::None => return draft.say("The {}s were not rotated.", &[&model.solution.noun()]),
        Rotation::Oblimin | Rotation::Quartimin => "[Jennrich & Sampson, 1966]",
        Rotation::Promax => "power 4; [Hendrickson & White, 1964]",
        Rotation::Varimax => "[Kaiser, 1958]",
        Rotation::Geomin => "ε = .01; [Browne, 2001]",
        Rotation::Quartimax => "[Neuhaus & Wrigley, 1954]",
        Rotation::Equamax | Rotation::Parsimax | Rotation::CrawfordFerguson => "[Crawford & Ferguson, 1970]",
        Rotation::Oblimax => "[Saunders, 1961]",
        Rotation::Bentler => "[Bentler, 1977]",
        Rotation::Infomax => "[McKeon, 1968]",
        Rotation::Bifactor => "[Jennrich & Bentler, 2011]",
        Rotation::Target if options.is_oblique() => "[Browne, 1972b]",
        Rotation::Target => "[Browne, 1972a]",
        Rotation::Priorimax => "the method of the interpretablefa package",
    };
    let geometry = if options.is_oblique() { "oblique" } else { "orthogonal" };
    draft.say("The {}s were given an {} {} rotation (", &[&model.solution.noun(), &geometry, &in_text(spec.rotation)]);
    match spec.rotation {
        Rotation::Oblimin => draft.add("γ = {}; ", &[&options.gamma.unwrap_or(0.0)]),
        Rotation::CrawfordFerguson => draft.add("κ = {}; ", &[&options.kappa.unwrap_or(0.0)]),
        _ => {}
    }
    draft.add(source, &[]);
    draft.add(") {} Kaiser normalisation", &[&if options.is_normalized() { "with" } else { "without" }]);
    if let Some(starts) = fitted.starts.as_ref().filter(|starts| starts.tried > 1) {
        draft.add(", and {} of {} starts reached the best solution", &[&starts.reached_best, &starts.tried]);
    }
    draft.add(".", &[]);
    if spec.rotation == Rotation::Priorimax {
        draft.say("This rotation maximised agreement with {}.", &[&model.prior_in_text()]);
    }
    if let Some(target) = &options.target {
        let (style, solution) = (draft.style, &model.solution);
        let cell = |value: &Option<f64>| value.map_or(crate::Cell::Empty, |value| style.unit(value).into());
        let rows =
            solution.items.iter().zip(target).map(|(item, row)| crate::Cell::from(item).before(row.iter().map(cell)));
        let columns = (1..=target.first().map_or(0, Vec::len)).map(|number| format!("Column {number}"));
        let note = draft.runs("A blank cell was left free.", &[]);
        let label = draft.table(
            "Target of the Rotation",
            crate::Table::new(crate::Cell::from("Item").before(columns), rows),
            note,
            false,
        );
        draft.say("{} gives the target.", &[&label]);
    }
}

fn extras(model: &Exploratory, draft: &mut Draft) {
    let fitted = &model.solution.model;
    if let Some(all) = &fitted.bootstrap {
        draft.say(
            "Standard errors and 95% percentile intervals came from {} ([Efron, 1979])",
            &[&counted(all.replicates, "bootstrap resample")],
        );
        if all.failed > 0 {
            draft.add(", of which {} failed and were left out", &[&grouped(all.failed)]);
        }
        draft.add(".", &[]);
    }
    if let Some(reliability) = &fitted.reliability {
        draft.say(
            "For reliability, each item was assigned to the {} of its largest loading and reversed if that was \
             negative, and the scales were judged by α ([Cronbach, 1951])",
            &[&model.solution.noun()],
        );
        draft.add(if reliability.whole.omega.is_some() { " and ω ([McDonald, 1999])." } else { "." }, &[]);
    }
    if model.general_factor().is_ok() {
        draft.say("A general factor was derived by the Schmid–Leiman transformation ([Schmid & Leiman, 1957]).", &[]);
    }
}
