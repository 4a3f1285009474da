//! `summarize`: gathers what the requests need, and nothing else.

use super::anonymous::Anonymous;
use super::overlap::Overlap;
use super::{FORMAT, SampleCorrelations, SummaryFile, Weighted};
use crate::context::Context;
use crate::fit::analysed_sample;
use crate::refusal::bug;
use crate::selection::pivot;
use crate::unavailable::explained;
use protocol::{
    Confirm, Correlation, Estimator, Extraction, FEWEST_SUMMARIZED, Fit, Invariance, Missing, Nested, Problem, Sample,
    Summarize, Summary, Warning, WarningCode,
};
use stats::correlation::{all_pairs, complete_rows, shared_rows};
use stats::extraction::Solution;
use stats::matrix::to_rows;

struct Maker<'a> {
    context: Context<'a>,
    anonymous: Anonymous,
    overlap: Overlap,
    file: SummaryFile,
    /// Whether something that the rows answer has been left out.
    has_withheld: bool,
}

impl Context<'_> {
    pub async fn summarize(self, request: Summarize) -> Result<Summary, Problem> {
        let rows = self.require_rows("Summaries")?;
        let anonymous = Anonymous::new(self.session.dataset()?.variables.iter().map(|variable| &variable.summary));
        let columns = anonymous.columns.clone();
        let file = SummaryFile { factorflow_summary: FORMAT, rows, columns, ..SummaryFile::default() };
        let mut maker = Maker { context: self, anonymous, overlap: Overlap::new(rows), file, has_withheld: false };
        let filters = request.filters.iter().map(|filter| maker.anonymous.filter(filter)).collect();
        // What the rows refuse, the summary need not answer.
        let unless_refused = |outcome| explained("", outcome, &mut Vec::new()).map(drop);
        for fit in &request.fits {
            unless_refused(Box::pin(maker.add_fit(fit)).await)?;
        }
        for confirm in request.confirms {
            unless_refused(Box::pin(maker.add_confirm(confirm)).await)?;
        }
        for invariance in request.invariances {
            unless_refused(Box::pin(maker.add_invariance(invariance)).await)?;
        }
        for nested in request.nested {
            unless_refused(Box::pin(maker.add_nested(nested)).await)?;
        }
        let message = format!(
            "Some results were left out, as they could point to respondents. They rest on too few rows, differ from \
             other results by fewer than {FEWEST_SUMMARIZED} rows, or name a rare group."
        );
        let warnings = maker.has_withheld.then(|| Warning::new(WarningCode::FewRows, message)).into_iter().collect();
        Ok(Summary { file: serde_json::to_string(&maker.file).map_err(bug)?, filters, warnings })
    }
}

impl Maker<'_> {
    async fn add_fit(&mut self, request: &Fit) -> Result<(), Problem> {
        let sample = analysed_sample(request);
        if !self.add_correlations(&sample).await? || sample.correlation == Some(Correlation::Pearson) {
            return Ok(());
        }
        // Raw α rests on Pearson correlations, whatever the model's are.
        self.add_correlations(&Sample { correlation: Some(Correlation::Pearson), ..sample.clone() }).await?;
        let variables = Some(self.context.analysed(&sample).await?.names.clone());
        let key = Sample { variables, ..self.anonymous.sample(&sample) };
        if self.file.parallel(&key).is_none() {
            self.file.parallel.push((key.clone(), self.context.both_parallel_analyses(&sample).await?));
        }
        if request.extraction == Extraction::Dwls {
            let (solution, fit) = self.context.unrotated(request).await?;
            let Solution { loadings, criterion, converged, heywood, local_optima } = solution;
            let loadings = to_rows(&loadings);
            self.file.dwls.push((key, Weighted { loadings, criterion, converged, heywood, local_optima, fit }));
        }
        Ok(())
    }

    /// Returns whether the sample may be shown.
    async fn add_correlations(&mut self, sample: &Sample) -> Result<bool, Problem> {
        let context = self.context;
        let (estimated, analysed) = (context.estimated(sample).await?, context.analysed(sample).await?);
        let (variables, basis, n) = (estimated.names.clone(), estimated.basis.clone(), estimated.n.unwrap_or(0));
        if !self.allows(n, &variables, &[], None) {
            return Ok(false);
        }
        let Sample { filters, reverse, .. } = self.anonymous.sample(sample);
        let is_same = |kept: &SampleCorrelations| {
            kept.variables == variables
                && kept.reverse == reverse
                && kept.places(&variables, &filters, &basis).is_some()
        };
        if self.file.samples.iter().any(is_same) {
            return Ok(true);
        }
        if !self.admits(std::slice::from_ref(sample), basis.missing).await? {
            return Ok(false);
        }
        for name in &variables {
            self.file.pivots.insert(name.clone(), pivot(context.variable(name)?));
        }
        let has_gaps = complete_rows(&context.select(sample).await?.columns).is_some();
        self.file.samples.push(SampleCorrelations {
            correlations: all_pairs(variables.len()).map(|[i, j]| estimated.matrix[(i, j)]).collect(),
            pair_rows: (has_gaps && basis.missing == Missing::Pairwise).then(|| shared_rows(&estimated.columns)),
            means: analysed.means.clone().unwrap_or_default(),
            sds: analysed.sds.clone().unwrap_or_default(),
            dependence: analysed.require_independent().err(),
            warnings: estimated.warnings.clone(),
            variables,
            reverse,
            filters,
            basis,
            n,
            has_gaps,
        });
        Ok(true)
    }

    async fn add_confirm(&mut self, request: Confirm) -> Result<(), Problem> {
        let request = Confirm { modifications: true, ..request };
        let found = self.context.confirm(request.clone()).await?;
        let labels: Vec<String> = found.groups.iter().filter_map(|group| group.label.clone()).collect();
        if !self.allows(found.n, &found.variables, &labels, request.group.as_deref()) {
            return Ok(());
        }
        let whole = Sample { variables: Some(found.variables.clone()), ..request.sample.clone() };
        let mut samples = vec![whole.clone()];
        if let Some(group) = &request.group {
            let rows = self.context.passing(&whole.filters).await?;
            let within =
                |(filter, _)| Sample { filters: [whole.filters.clone(), vec![filter]].concat(), ..whole.clone() };
            samples =
                self.context.groups_of(group, rows.as_deref().map(Vec::as_slice))?.into_iter().map(within).collect();
        }
        if !self.admits(&samples, found.missing).await? {
            return Ok(());
        }
        // With its correlations, such a model can also be changed and fitted again.
        if request.estimator == Estimator::Ml && found.missing == Missing::Listwise && request.group.is_none() {
            self.add_correlations(&Sample { missing: Some(found.missing), correlation: None, ..whole }).await?;
        }
        self.file.confirms.push((Confirm { sample: self.anonymous.sample(&request.sample), ..request }, found));
        Ok(())
    }

    async fn add_invariance(&mut self, request: Invariance) -> Result<(), Problem> {
        let found = self.context.invariance(request.clone()).await?;
        if self.allows(found.n, &found.variables, &found.groups, Some(&request.group)) {
            let sample = self.anonymous.sample(&request.sample);
            self.file.invariances.push((Invariance { sample, ..request }, found));
        }
        Ok(())
    }

    async fn add_nested(&mut self, request: Nested) -> Result<(), Problem> {
        let found = self.context.nested(request.clone()).await?;
        if self.allows(found.n, &found.variables, &[], None) {
            // Its warnings can name groups.
            let warnings = if request.group.is_some() { Vec::new() } else { found.warnings.clone() };
            let sample = self.anonymous.sample(&request.sample);
            self.file.nested.push((Nested { sample, ..request }, protocol::NestedComparison { warnings, ..found }));
        }
        Ok(())
    }

    /// Whether the moments of these samples, which have the same variables, may join those that the summary has.
    async fn admits(&mut self, samples: &[Sample], missing: Missing) -> Result<bool, Problem> {
        let (context, mut overlap, mut variables) = (self.context, self.overlap.clone(), Vec::new());
        for sample in samples {
            let selection = context.select(sample).await?;
            let complete = complete_rows(&selection.columns).filter(|_| missing == Missing::Listwise);
            let used = complete.unwrap_or_else(|| (0..selection.columns[0].len() as u32).collect());
            overlap.add(&selection.indices, used.into_iter().map(|place| selection.file_row(place as usize)));
            variables.clone_from(&selection.indices);
        }
        let columns = variables.iter().zip(context.numbers(&variables)?);
        let hidden =
            context.stepwise(columns, 2.0 * self.file.rows as f64, |(&place, column)| overlap.hides(place, &column));
        if hidden.await.contains(&false) {
            self.has_withheld = true;
            return Ok(false);
        }
        self.overlap = overlap;
        // The counts of a variable's answers would give its sum over one more set of rows: the whole file.
        for place in variables {
            self.file.columns[place].levels.iter_mut().for_each(|level| level.count = 0);
        }
        Ok(true)
    }

    /// The correlations of no more rows than variables determine those rows, but for a rotation.
    fn allows(&mut self, n: usize, variables: &[String], labels: &[String], group: Option<&str>) -> bool {
        let names_groups = group.is_none_or(|group| labels.iter().all(|label| self.anonymous.shows(group, label)));
        let is_allowed = n >= FEWEST_SUMMARIZED && n > variables.len() && names_groups;
        self.has_withheld |= !is_allowed;
        is_allowed
    }
}
