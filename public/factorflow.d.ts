// The declarations of factorflow.js, generated from the `protocol` crate.

/** How far a long task has got. `fraction` runs from 0 to 1 within each stage. */
export type Progress = { stage: string; fraction: number };

export type RunOptions = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** A task's name and options. Every task but `open` names the data by the `id` that `open` returned. */
export type Request<T extends keyof Tasks> = { task: T } & Tasks[T]["options"] &
  (T extends "open" ? { bytes: Uint8Array | ArrayBuffer | Blob } : { data?: string });

/** Runs a task in a worker. A refusal rejects with an `Error` that has the fields of `Problem`. */
export function run<T extends keyof Tasks>(request: Request<T>, options?: RunOptions): Promise<Tasks[T]["result"]>;
export function run(request: { task: "close"; data: string }, options?: RunOptions): Promise<{ warnings: Warning[] }>;

export interface Tasks {
  open: { options: Partial<Open>; result: Opened };
  loadings: { options: Partial<ReadLoadings>; result: PastedLoadings };
  wording: { options: Partial<ReadWording>; result: Wording };
  prior: { options: Partial<ReadPrior>; result: NamedPrior };
  describe: { options: Partial<Describe>; result: Description };
  correlate: { options: Partial<Correlate>; result: Correlations };
  correlationMap: { options: Partial<MapCorrelations>; result: CorrelationMap };
  diagnose: { options: Partial<Diagnose>; result: Diagnosis };
  retain: { options: Partial<Retain>; result: Retention };
  fit: { options: Partial<Fit>; result: Model };
  rotate: { options: Partial<Rotate>; result: Model };
  congruence: { options: Partial<CompareFactors>; result: Congruences };
  hierarchy: { options: Partial<SplitFactors>; result: Hierarchy };
  confirm: { options: Partial<Confirm>; result: Confirmed };
  invariance: { options: Partial<Invariance>; result: InvarianceSteps };
  nested: { options: Partial<Nested>; result: NestedComparison };
  vByRotation: { options: Partial<VByRotation>; result: RotationVs };
  score: { options: Partial<Score>; result: Scores };
  scoreSheet: { options: Partial<TabulateScores>; result: ScoreSheet };
  scoreSummary: { options: Partial<SummarizeScores>; result: ScoreSummary };
  rerun: { options: Partial<Rerun>; result: Scripts };
  rerunZip: { options: Partial<ZipRerun>; result: ZipPiece };
  cells: { options: Partial<ReadCells>; result: CellWindow };
  rows: { options: Partial<CountRows>; result: RowCounts };
  gaps: { options: Partial<FindGaps>; result: GapPatterns };
  scatter: { options: Partial<Scatter>; result: ScatterPlots };
  summarize: { options: Partial<Summarize>; result: Summary };
}

/**
 * Answers in words, which are coded 1, 2, … in this order.
 */
export type AnswerScale = { answers: Array<string>, 
/**
 * Answers such as "Don't know".
 */
missing: Array<string>, };

/**
 * What an analysis was computed from.
 */
export type Basis = { correlation: Correlation, missing: Missing, 
/**
 * The rows that passed the filters. `null` for a matrix.
 */
rows: number | null, 
/**
 * The fewest rows behind any correlation, where pairs differ.
 */
smallestPair: number | null, seed: number, };

/**
 * 95% percentile intervals, and each item's stability, over resamples of the rows.
 */
export type Bootstrap = { replicates: number, failed: number, patternLower: Array<Array<number>>, patternUpper: Array<Array<number>>, phiErrors: Array<Array<number>>, phiLower: Array<Array<number>>, phiUpper: Array<Array<number>>, 
/**
 * For each variable, the share of resamples in which its largest loading stays on the same factor.
 */
stability: Array<number>, };

export type CellRow = { 
/**
 * Its place among the file's data rows, counting from 1.
 */
number: number, 
/**
 * Whether it passes the filters.
 */
kept: boolean, 
/**
 * `null` where the value is missing.
 */
cells: Array<string | null>, };

export type CellWindow = { 
/**
 * How many rows there are to scroll through.
 */
total: number, variables: Array<string>, rows: Array<CellRow>, warnings: Array<Warning>, };

/**
 * Where a doubtful value stands in one column.
 */
export type Cells = { variable: string, count: number, 
/**
 * The first few data rows, counting from 1.
 */
rows: Array<number>, };

export type ChiSquareTest = { chiSquare: number, df: number, p: number, };

export type ColumnKind = "ordinal" | "continuous" | "category" | "text";

export type ColumnOptions = { kind?: ColumnKind | null, 
/**
 * Cells, as text, that mean "missing" in this column.
 */
missing: Array<string>, 
/**
 * Numbers, as text, that are real values although they look like missing codes.
 */
keep: Array<string>, };

export type ColumnSummary = { name: string, 
/**
 * The item's wording, where the file has it.
 */
statement: string | null, kind: ColumnKind, 
/**
 * `null` for a default variable.
 */
leftOut: LeftOut | null, 
/**
 * The values that occur, where there are at most 50.
 */
levels: Array<Level>, 
/**
 * The lowest and highest answer of the scale that the item shares, whether or not it uses them.
 */
scale: [number, number] | null, 
/**
 * The codes that were read as missing, as text.
 */
missingCodes: Array<string>, 
/**
 * Those of them that nothing declared, and that were taken as missing for lying far outside the other values.
 */
guessedCodes: Array<string>, };

/**
 * Compares two patterns over the variables that they share. It needs no `data`.
 */
export type CompareFactors = { first: Loadings, second: Loadings, };

/**
 * The model names its own variables, so `variables` and `correlation` are not used.
 */
export type Confirm = { 
/**
 * In lavaan's syntax.
 */
model: string, estimator: Estimator, 
/**
 * A variable whose values divide the rows into groups, each with parameters of its own.
 */
group?: string | null, 
/**
 * What is held equal across the groups.
 */
equal: Array<Equality>, 
/**
 * Parameters to leave out of `equal`, as `Estimate` names them: `visual =~ x2`, `x3 ~ 1`.
 */
partial: Array<string>, 
/**
 * Also return `modifications`.
 */
modifications: boolean, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Confirmed = { variables: Array<string>, factors: Array<string>, n: number, estimator: Estimator, 
/**
 * `listwise`, or `fiml` where values were missing and it was used.
 */
missing: Missing, fit: ConfirmedFit, 
/**
 * In the model's order, group by group.
 */
loadings: Array<Estimate>, 
/**
 * Variances and covariances, of factors and of residuals.
 */
covariances: Array<Estimate>, 
/**
 * Intercepts and factor means, where the model has them.
 */
means: Array<Estimate>, 
/**
 * One entry without `group`. Groups are in the order that they first appear in the file.
 */
groups: Array<ConfirmedGroup>, 
/**
 * The changes that would improve the fit most, best first.
 */
modifications: Array<Modification> | null, unavailable: Array<Unavailable>, warnings: Array<Warning>, };

/**
 * For `mlr` and `wlsmv`, the test and the indices built on it are the scaled ones.
 */
export type ConfirmedFit = { chiSquare: number, df: number, p: number | null, cfi: number | null, tli: number | null, rmsea: number | null, rmseaLower: number | null, rmseaUpper: number | null, srmr: number, unscaledChiSquare: number, scalingFactor: number | null, 
/**
 * The indices that estimate the same population values as they do under normal-theory ML.
 */
robust: RobustIndices | null, 
/**
 * Browne's normal-theory weighted least squares χ².
 */
normalWls: ChiSquareTest | null, chiSquarePerDf: number | null, 
/**
 * Jöreskog and Sörbom's goodness-of-fit index.
 */
gfi: number | null, 
/**
 * Hoelter's critical N: the largest sample in which this misfit would pass the test at .05.
 */
criticalN: number | null, parameters: number, logLikelihood: number | null, aic: number | null, bic: number | null, };

export type ConfirmedGroup = { 
/**
 * The grouping variable's value.
 */
label: string | null, n: number, 
/**
 * For each of `variables`.
 */
rSquared: Array<number | null>, 
/**
 * Implied by the model, for each pair of `factors`.
 */
factorCorrelations: Array<Array<number | null>>, 
/**
 * For each of `factors`. `null` for one with fewer than two observed indicators.
 */
compositeReliability: Array<number | null>, 
/**
 * Average variance extracted.
 */
ave: Array<number | null>, 
/**
 * Heterotrait–monotrait ratios.
 */
htmt: Array<Array<number | null>>, 
/**
 * Observed less implied covariances, over the observed standard deviations.
 */
residuals: Array<Array<number>>, };

export type Congruences = { 
/**
 * The shared variables.
 */
variables: Array<string>, 
/**
 * Tucker's congruence, with a row for each factor of `first` and a column for each of `second`.
 */
congruences: Array<Array<number>>, };

export type Correlate = { 
/**
 * Also return `clusterOrder`.
 */
cluster: boolean, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

/**
 * How the association between two variables is measured.
 */
export type Correlation = "pearson" | "spearman" | "kendall" | "polychoric" | "mixed";

export type CorrelationMap = { 
/**
 * In the map's order.
 */
variables: Array<string>, basis: Basis, 
/**
 * How many neighbouring variables each row stands for. Above 1, a cell is their mean absolute correlation.
 */
run: number, 
/**
 * The cells below the diagonal: row i has i of them.
 */
lower: Array<Array<number>>, warnings: Array<Warning>, };

export type Correlations = { variables: Array<string>, n: number | null, basis: Basis, matrix: Array<Array<number>>, 
/**
 * The variables' indices, in an order that puts those that correlate side by side.
 */
clusterOrder: Array<number> | null, warnings: Array<Warning>, };

/**
 * `rows`: what each filter removes.
 */
export type CountRows = { filters: Array<RowFilter>, };

/**
 * Whether a row was scored from all of the variables, from some, or not at all.
 */
export type Coverage = "fully" | "partly" | "not";

export type Describe = { 
/**
 * Also test whether each variable is centred on this value.
 */
testValue?: number | null, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Description = { 
/**
 * The rows that passed the filters: 0 for a matrix.
 */
rows: number, variables: Array<VariableDescription>, warnings: Array<Warning>, };

export type Diagnose = { 
/**
 * Whether to compute `mardia` and `shapiroWilk`, which take the longest. Default: yes.
 */
normality?: boolean | null, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Diagnosis = { variables: Array<string>, n: number | null, basis: Basis, 
/**
 * Kaiser–Meyer–Olkin sampling adequacy.
 */
kmo: number | null, 
/**
 * Each variable's sampling adequacy.
 */
msa: Array<number | null>, 
/**
 * The test that no variables correlate.
 */
bartlett: ChiSquareTest | null, 
/**
 * The natural logarithm of the matrix's determinant, which itself can underflow.
 */
logDeterminant: number | null, eigenvalues: Array<number>, 
/**
 * Raw Cronbach's α of the variables as they are scored.
 */
alpha: number | null, mardia: Mardia | null, shapiroWilk: ShapiroWilk | null, 
/**
 * The pairs that correlate so highly that one may be redundant, strongest first.
 */
nearDuplicates: Array<Pair>, 
/**
 * Why any of the above is `null`.
 */
unavailable: Array<Unavailable>, warnings: Array<Warning>, };

/**
 * How much worse the more restricted of two nested models fits.
 */
export type Difference = { 
/**
 * Scaled where the estimator needs it. `null` for equivalent models, or where the scaling fails.
 */
test: ChiSquareTest | null, cfi: number | null, rmsea: number | null, };

export type Doubt = { "doubt": "code", value: string, cells: Array<Cells>, } | { "doubt": "strayText", value: string, cells: Array<Cells>, } | { "doubt": "answers", variables: Array<string>, answers: Array<string>, };

export type Equality = "thresholds" | "loadings" | "intercepts" | "residuals" | "residual.covariances" | "lv.variances" | "lv.covariances" | "means";

/**
 * One parameter, with 95% intervals. Its errors are 0 where it is fixed.
 */
export type Estimate = { 
/**
 * Such as `visual =~ x2`, `x1 ~~ x4` or `x3 ~ 1`.
 */
name: string, left: string, 
/**
 * Empty for a mean.
 */
right: string, 
/**
 * An index into `groups`.
 */
group: number, free: boolean, estimate: number, standardError: number, lower: number, upper: number, p: number | null, 
/**
 * `null` where a variance that it is divided by is not positive.
 */
standardized: number | null, standardizedError: number | null, standardizedLower: number | null, standardizedUpper: number | null, };

/**
 * How a confirmatory model is estimated.
 */
export type Estimator = "ml" | "mlr" | "wlsmv";

/**
 * How factors are estimated from the correlations.
 */
export type Extraction = "minres" | "ml" | "paf" | "pca" | "gls" | "alpha" | "dwls";

/**
 * `gaps`: where values are missing.
 */
export type FindGaps = { 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Fit = { 
/**
 * Default: the recommended number.
 */
factors?: number | null, 
/**
 * Without `factors`: as in `retain`.
 */
dropSpare: boolean, extraction: Extraction, 
/**
 * For `pca`: analyse the covariances, so that variables count by their variance.
 */
covariance: boolean, 
/**
 * For `paf`.
 */
initialCommunalities: InitialCommunalities, 
/**
 * Also return `weights`, and `scores` where there are rows.
 */
scores?: ScoreMethod | null, 
/**
 * Also return `weights` for this method, without scoring the rows.
 */
weights?: ScoreMethod | null, 
/**
 * The number of resamples for `standardErrors` and `bootstrap`.
 */
bootstrap?: number | null, 
/**
 * Also return `higherOrder`.
 */
higherOrder: boolean, 
/**
 * Also return `reliability`.
 */
reliability: boolean, 
/**
 * Also return `reproduced` and `residuals`.
 */
residuals: boolean, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, rotation: Rotation, 
/**
 * Whether factors may correlate, for rotations that have both forms.
 */
oblique?: boolean | null, 
/**
 * Kaiser normalisation. Default: on for `varimax` and `promax`.
 */
normalize?: boolean | null, 
/**
 * For `oblimin`; SPSS calls it delta. Default: 0.
 */
gamma?: number | null, 
/**
 * For `crawford-ferguson`, from 0 to 1. Default: 0.
 */
kappa?: number | null, 
/**
 * For `target`: a row for each variable. A `null` cell is free.
 */
target?: Array<Array<number | null>> | null, 
/**
 * For `priorimax`. With any rotation, it also returns `interpretability`.
 */
prior?: Prior | null, preset: Preset, 
/**
 * Order and sign the factors like these, matching them by congruence over the shared variables.
 */
arrangeLike?: Loadings | null, };

export type FitByFactors = { factors: number, fit: FitIndices, 
/**
 * The share of all variance that the factors explain.
 */
variance: number, heywood: boolean, converged: boolean, };

/**
 * How well the model reproduces the correlations. An index that is undefined or would mislead is `null`.
 */
export type FitIndices = { chiSquare: number | null, df: number | null, p: number | null, tli: number | null, cfi: number | null, rmsea: number | null, 
/**
 * The ends of RMSEA's 90% interval.
 */
rmseaLower: number | null, rmseaUpper: number | null, bic: number | null, 
/**
 * The root mean square of the off-diagonal residuals.
 */
rmsr: number | null, 
/**
 * RMSR corrected for the degrees of freedom.
 */
correctedRmsr: number | null, 
/**
 * The χ² of the residuals themselves.
 */
empiricalChiSquare: number | null, empiricalP: number | null, 
/**
 * The share of the squared off-diagonal correlations that the model reproduces.
 */
offDiagonalFit: number | null, };

export type GapPattern = { 
/**
 * The missing variables' places in `variables`.
 */
missing: Array<number>, rows: number, };

export type GapPatterns = { variables: Array<string>, 
/**
 * The rows that passed the filters.
 */
rows: number, 
/**
 * How many rows have no gap, one gap, two gaps and so on.
 */
rowsByGaps: Array<number>, 
/**
 * Up to 20 patterns, commonest first. The complete rows are one of them.
 */
patterns: Array<GapPattern>, 
/**
 * The rows in all rarer patterns.
 */
otherRows: number, warnings: Array<Warning>, };

export type Half = "first" | "second";

export type Hierarchy = { variables: Array<string>, 
/**
 * The solutions for 1, 2, 3… factors. They end early, with a warning, at the first that cannot be fitted.
 */
levels: Array<HierarchyLevel>, warnings: Array<Warning>, };

export type HierarchyLevel = { factors: number, pattern: Array<Array<number>>, 
/**
 * The correlations of ten Berge scores: a row for each factor of the level above, a column for each of this one.
 */
links: Array<Array<number>>, };

/**
 * The Schmid–Leiman solution with one general factor.
 */
export type HigherOrder = { 
/**
 * The factors' loadings on the general factor.
 */
factorLoadings: Array<number>, 
/**
 * The variables' loadings on the general factor.
 */
general: Array<number>, 
/**
 * The variables' loadings on what remains of each factor.
 */
group: Array<Array<number>>, omegaHierarchical: number, omegaTotal: number, 
/**
 * The general factor's share of the common variance.
 */
explainedCommonVariance: number, };

/**
 * Bin i counts the values from start + i × width up to, but not including, the next bin's start.
 */
export type Histogram = { start: number, width: number, counts: Array<number>, };

/**
 * The communalities that principal axes starts from.
 */
export type InitialCommunalities = "smc" | "largest-correlation";

export type Interpretability = { vIndex: number, 
/**
 * Kendall's τ-b between prior and loading similarity.
 */
tauB: number, 
/**
 * The least-squares slope of loading similarity on the prior.
 */
slope: number, 
/**
 * For each variable, V without its pairs. `null` where the other pairs do not vary.
 */
leaveOneOut: Array<number | null>, 
/**
 * The variable, counting from 0, without which V is highest. `null` if leaving none out raises V.
 */
leastConsistent: number | null, 
/**
 * How many pairs have a prior.
 */
pairs: number, 
/**
 * Those pairs. Beyond 10,000, a random 10,000 and all those of the least consistent variable.
 */
points: Array<PairSimilarity>, 
/**
 * The corners of the LOWESS curve through all the pairs: prior, then loading similarity.
 */
curve: Array<[number, number]>, };

/**
 * Fits the usual sequence of ever more equal models across `group`.
 */
export type Invariance = { model: string, estimator: Estimator, group: string, partial: Array<string>, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type InvarianceLevel = "configural" | "thresholds" | "metric" | "scalar" | "strict";

export type InvarianceStep = { level: InvarianceLevel, 
/**
 * What to pass to `confirm` for this model.
 */
equal: Array<Equality>, fit: ConfirmedFit | null, 
/**
 * Why there is no `fit`.
 */
problem: Problem | null, 
/**
 * Against the step before.
 */
difference: Difference | null, 
/**
 * The equalities that cost most fit.
 */
releases: Array<Modification>, };

export type InvarianceSteps = { variables: Array<string>, n: number, groups: Array<string>, steps: Array<InvarianceStep>, 
/**
 * From the scalar model: each later group's factor means, where the first group's are 0.
 */
latentMeans: Array<Estimate>, warnings: Array<Warning>, };

export type ItemReliability = { variable: string, 
/**
 * It loads negatively, and was reversed.
 */
reversed: boolean, 
/**
 * Its correlation with the sum of the other items.
 */
itemTotal: number | null, alphaIfDropped: number | null, };

/**
 * What the file does not give is `null`, and should stay as it was.
 */
export type ItemWording = { variable: string, statement: string | null, tags: Array<string> | null, };

export type KeyedItem = { variable: string, reversed: boolean, 
/**
 * The lowest and highest answer, which reversing swaps. Where `null`, those of the scored file.
 */
scale: [number, number] | null, };

export type Layout = "rows" | "matrix";

/**
 * Why a column is not among the default variables.
 */
export type LeftOut = "identifier" | "date" | "metadata" | "text" | "constant" | "demographic" | "total" | "off-scale" | "unordered-answers";

export type Level = { 
/**
 * The value as text, as a `values` filter names it.
 */
value: string, 
/**
 * The answer's words, where the value is a code for them.
 */
label: string | null, count: number, };

/**
 * A pattern matrix, with a row for each variable.
 */
export type Loadings = { variables: Array<string>, pattern: Array<Array<number>>, 
/**
 * The factors' correlations. Default: none.
 */
phi?: Array<Array<number>> | null, means?: Array<number> | null, sds?: Array<number> | null, };

/**
 * `correlationMap`: the correlations in a form that is small enough to draw.
 */
export type MapCorrelations = { 
/**
 * Put the variables that correlate side by side.
 */
cluster: boolean, 
/**
 * Only the variables from the first of these places up to the second, counting from 0 in the map's order.
 */
part?: [number, number] | null, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

/**
 * Mardia's multivariate skewness and kurtosis, on the complete rows.
 */
export type Mardia = { n: number, skewness: number, skewnessTest: ChiSquareTest, kurtosis: number, kurtosisZ: number, kurtosisP: number, };

/**
 * What is done about missing values.
 */
export type Missing = "pairwise" | "listwise" | "fiml";

export type Model = { variables: Array<string>, n: number | null, 
/**
 * `null` for loadings from elsewhere.
 */
basis: Basis | null, factors: number, pattern: Array<Array<number>>, structure: Array<Array<number>>, 
/**
 * The factors' correlations.
 */
phi: Array<Array<number>>, communalities: Array<number>, uniquenesses: Array<number>, 
/**
 * Each variable's sampling adequacy.
 */
msa: Array<number | null>, 
/**
 * Hofmann's index: about how many factors each variable loads on.
 */
complexity: Array<number | null>, meanComplexity: number | null, variance: Variance, 
/**
 * The eigenvalues of the analysed matrix. Empty for loadings from elsewhere.
 */
eigenvalues: Array<number>, 
/**
 * The same, with the communalities on the diagonal.
 */
commonEigenvalues: Array<number>, fit: FitIndices, 
/**
 * How the search for the best rotation went.
 */
starts: Starts | null, 
/**
 * Where each factor came from, and what it matched in `arrangeLike`.
 */
arrangement: Array<Placement>, 
/**
 * For components of covariances: the pattern in the variables' own units.
 */
rawPattern: Array<Array<number>> | null, reproduced: Array<Array<number>> | null, residuals: Array<Array<number>> | null, weights: ScoreWeights | null, 
/**
 * A row for each row of the file: `null` where the row was left out.
 */
scores: Array<Array<number> | null> | null, 
/**
 * The rows, counting from 0, that were scored from only some of the variables.
 */
partlyScored: Array<number> | null, 
/**
 * Bootstrap standard errors of the pattern.
 */
standardErrors: Array<Array<number>> | null, bootstrap: Bootstrap | null, higherOrder: HigherOrder | null, reliability: Reliability | null, 
/**
 * How far the loadings agree with the `prior`.
 */
interpretability: Interpretability | null, 
/**
 * Why an index, or an extra that was asked for, is `null`.
 */
unavailable: Array<Unavailable>, warnings: Array<Warning>, };

/**
 * A parameter that the model fixes, omits or holds equal, and what freeing it would do.
 */
export type Modification = { name: string, kind: ModificationKind, left: string, right: string, group: number, 
/**
 * The expected fall in the unscaled χ².
 */
index: number, 
/**
 * The expected change in the parameter.
 */
change: number, standardizedChange: number | null, };

export type ModificationKind = "loading" | "covariance" | "release";

export type NamedPrior = { variables: Array<string>, matrix: Array<Array<number | null>>, warnings: Array<Warning>, };

/**
 * Compares two models of the same variables, one of which is a restriction of the other.
 */
export type Nested = { model: string, other: string, estimator: Estimator, group?: string | null, equal: Array<Equality>, partial: Array<string>, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type NestedComparison = { variables: Array<string>, n: number, 
/**
 * The fit of `model` and of `other`.
 */
fits: [ConfirmedFit, ConfirmedFit], 
/**
 * Which of the two has more degrees of freedom: 0 or 1.
 */
restricted: number, 
/**
 * `null` where neither is nested in the other. AIC and BIC still compare them.
 */
difference: Difference | null, warnings: Array<Warning>, };

/**
 * How to read a file. Whatever is left out is worked out from the content.
 */
export type Open = { 
/**
 * The file's name, for messages.
 */
name: string, 
/**
 * The sample size behind a correlation or covariance matrix.
 */
sampleSize?: number | null, 
/**
 * Values that mean "missing" in every column.
 */
missingCodes: Array<number>, layout?: Layout | null, sheet?: string | null, 
/**
 * The row that holds the names, counting from 1, or 0 for none.
 */
headerRow?: number | null, 
/**
 * One character. A space means any run of spaces.
 */
separator?: string | null, decimal?: string | null, 
/**
 * A WHATWG encoding label, such as `windows-1250`.
 */
encoding?: string | null, 
/**
 * Corrections to single columns, by name.
 */
columns: { [key in string]: ColumnOptions }, 
/**
 * Orders for answers in words. Each applies to every column whose answers it covers.
 */
scales: Array<AnswerScale>, };

export type Opened = { 
/**
 * What later requests pass as `data`.
 */
id: string, 
/**
 * The number of respondents: 0 for a matrix.
 */
rows: number, sampleSize: number | null, columns: Array<ColumnSummary>, reading: Reading, 
/**
 * What only the user can settle.
 */
doubts: Array<Doubt>, warnings: Array<Warning>, };

export type Pair = { variables: [string, string], value: number, };

export type PairSimilarity = { 
/**
 * Counting from 0.
 */
variables: [number, number], prior: number, loading: number, };

export type ParallelAnalysis = { observed: Array<number>, 
/**
 * The 95th percentile of each eigenvalue in random data.
 */
reference: Array<number>, iterations: number, };

export type PastedLoadings = { loadings: Loadings, warnings: Array<Warning>, };

export type Placement = { 
/**
 * The factor's index in the standard order, by variance explained.
 */
standard: number, 
/**
 * Whether its sign is the opposite of the standard one.
 */
reflected: boolean, 
/**
 * The factor of `arrangeLike` that it matches.
 */
matches: number | null, 
/**
 * Tucker's congruence with that factor.
 */
congruence: number | null, };

export type Point = { x: number, y: number, count: number, };

/**
 * Whose conventions are followed where programs differ.
 */
export type Preset = "r" | "spss" | "jasp";

/**
 * How alike each pair of variables is expected to be. Give one of the two.
 */
export type Prior = { 
/**
 * Symmetric, in the order of the model's variables. The diagonal is ignored.
 */
matrix?: Array<Array<number | null>> | null, 
/**
 * Lists of names: 1 for a pair that shares a group, 0 for one that does not, blank for a variable in no group.
 */
groups?: Array<Array<string>> | null, };

/**
 * Why there is no result.
 */
export type Problem = { code: ProblemCode, message: string, variables: Array<string>, };

export type ProblemCode = "bad-request" | "unknown-data" | "unknown-variable" | "empty-file" | "unsupported-file" | "damaged-file" | "bad-table" | "too-large" | "not-numeric" | "constant-variable" | "dependent-variables" | "never-together" | "too-few-rows" | "too-few-variables" | "too-many-factors" | "needs-rows" | "needs-sample-size" | "not-applicable" | "bad-model" | "not-identified" | "not-converged" | "cancelled" | "unavailable" | "internal";

/**
 * `cells`: a window on the data as read, as text.
 */
export type ReadCells = { 
/**
 * Default: every column.
 */
variables?: Array<string> | null, filters: Array<RowFilter>, 
/**
 * Pass over the rows that the filters drop.
 */
keptOnly: boolean, 
/**
 * How many rows come before the window.
 */
start: number, 
/**
 * The most rows to return.
 */
count: number, };

export type ReadLoadings = { 
/**
 * A row for each variable, as copied from a paper, SPSS or R. Up to 1 MB.
 */
text: string, 
/**
 * The factors' correlations, as a whole or triangular matrix.
 */
phi?: string | null, };

/**
 * Reads a prior matrix, whole or as a triangle. It needs no data.
 */
export type ReadPrior = { 
/**
 * Delimited text or a workbook, as an array of numbers. Up to 20 MB.
 */
bytes?: Array<number> | null, 
/**
 * Pasted text, in place of `bytes`.
 */
text?: string | null, 
/**
 * Lists of variables. A matrix without names follows the first of its size; one with names may use any of them.
 */
orders: Array<Array<string>>, };

export type ReadWording = { 
/**
 * A file in any format that `open` reads, as an array of numbers. Up to 10 MB.
 */
bytes?: Array<number> | null, 
/**
 * Pasted text, in place of `bytes`.
 */
text?: string | null, 
/**
 * The variables' names, in the order that a plain list follows.
 */
variables: Array<string>, 
/**
 * Their current statements, by which a tag file may name them.
 */
statements: Array<string | null>, 
/**
 * What a file without column heads holds. Default: worked out from the content.
 */
kind?: WordingKind | null, };

/**
 * How the file was read: each guess that `Open` can override.
 */
export type Reading = { 
/**
 * Such as "Delimited text" or "SPSS".
 */
format: string, 
/**
 * The survey tool whose export this is, where that shows.
 */
source: string | null, layout: Layout, sheets: Array<string>, sheet: string | null, 
/**
 * `null` for formats that carry their own names.
 */
headerRow: number | null, separator: string | null, decimal: string | null, encoding: string | null, 
/**
 * The file's first rows, before any interpretation.
 */
preview: Array<Array<string>>, 
/**
 * The answers in words that became codes.
 */
recoded: Array<Recoded>, };

export type Recoded = { variables: Array<string>, scale: AnswerScale, };

export type Reliability = { 
/**
 * For each factor, the scale of the items that load highest on it.
 */
factors: Array<ScaleReliability>, 
/**
 * All the items as one scale.
 */
whole: ScaleReliability, };

/**
 * Give one of `fit`, `rotate`, `confirm` and `invariance`: the options of that task.
 */
export type Rerun = { fit?: Fit | null, rotate?: Rotate | null, confirm?: Confirm | null, invariance?: Invariance | null, 
/**
 * For `fit` and `rotate`. Default: F1, F2 and so on.
 */
factorNames: Array<string>, };

export type Rescale = { mean: number, sd: number, };

export type Retain = { 
/**
 * The number of random data sets in parallel analysis. Default: by their cost, and more for a close call.
 */
iterations?: number | null, 
/**
 * Default: the quick ones, which are both parallel analyses, MAP and both Kaiser rules.
 */
methods?: Array<RetentionRule> | null, 
/**
 * Also return `fits`, for 1 to this many factors, or as many as are identified.
 */
fitUpTo?: number | null, 
/**
 * The extraction behind `fits`.
 */
extraction: Extraction, 
/**
 * Recommend no factor that has the largest loading of fewer than two items.
 */
dropSpare: boolean, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Retention = { variables: Array<string>, n: number | null, basis: Basis, suggestions: Suggestions, eigenvalues: Array<number>, parallel: ParallelAnalysis | null, parallelReduced: ParallelAnalysis | null, fits: Array<FitByFactors>, 
/**
 * Why a rule that was asked for gave no answer.
 */
unavailable: Array<Unavailable>, warnings: Array<Warning>, };

/**
 * A rule for the number of factors.
 */
export type RetentionRule = "parallel" | "parallel-reduced" | "map" | "empirical-kaiser" | "kaiser" | "hull" | "comparison-data" | "chi-square" | "bic";

export type RobustIndices = { cfi: number | null, tli: number | null, rmsea: number | null, rmseaLower: number | null, rmseaUpper: number | null, };

/**
 * Rotates loadings from elsewhere. It needs no `data`.
 */
export type Rotate = { loadings: Loadings, seed?: number | null, 
/**
 * Also return `weights`, from the correlations that the loadings imply.
 */
weights?: ScoreMethod | null, higherOrder: boolean, rotation: Rotation, 
/**
 * Whether factors may correlate, for rotations that have both forms.
 */
oblique?: boolean | null, 
/**
 * Kaiser normalisation. Default: on for `varimax` and `promax`.
 */
normalize?: boolean | null, 
/**
 * For `oblimin`; SPSS calls it delta. Default: 0.
 */
gamma?: number | null, 
/**
 * For `crawford-ferguson`, from 0 to 1. Default: 0.
 */
kappa?: number | null, 
/**
 * For `target`: a row for each variable. A `null` cell is free.
 */
target?: Array<Array<number | null>> | null, 
/**
 * For `priorimax`. With any rotation, it also returns `interpretability`.
 */
prior?: Prior | null, preset: Preset, 
/**
 * Order and sign the factors like these, matching them by congruence over the shared variables.
 */
arrangeLike?: Loadings | null, };

/**
 * How factors are turned to make them easier to read.
 */
export type Rotation = "oblimin" | "promax" | "varimax" | "geomin" | "quartimin" | "quartimax" | "equamax" | "parsimax" | "crawford-ferguson" | "oblimax" | "bentler" | "infomax" | "bifactor" | "target" | "priorimax" | "none";

export type RotationV = { rotation: Rotation, oblique: boolean, vIndex: number | null, 
/**
 * Why there is no V.
 */
reason: string | null, };

export type RotationVs = { 
/**
 * The highest V first. The request's own rotation keeps its options, and the others have their defaults.
 */
rotations: Array<RotationV>, warnings: Array<Warning>, };

export type RowCounts = { total: number, 
/**
 * For each filter, how many of the rows that reached it were dropped.
 */
removed: Array<number>, remaining: number, warnings: Array<Warning>, };

/**
 * A rule that leaves rows out.
 */
export type RowFilter = { "rule": "values", variable: string, keep: Array<string>, } | { "rule": "range", variable: string, min: number | null, max: number | null, } | { "rule": "gaps", variables: Array<string>, maxShare: number, } | { "rule": "straightLining", variables: Array<string>, minShare: number, } | { "rule": "outliers", variables: Array<string>, p: number, } | { "rule": "half", half: Half, seed: number, };

/**
 * Plain sum or mean scores.
 */
export type ScaleKeys = { total: Total, 
/**
 * For each scale, its items.
 */
scales: Array<Array<KeyedItem>>, };

export type ScaleReliability = { items: Array<ItemReliability>, 
/**
 * Raw α, which needs the variables' variances.
 */
alpha: number | null, standardizedAlpha: number | null, 
/**
 * Guttman's λ₆.
 */
g6: number | null, omega: number | null, meanCorrelation: number | null, };

/**
 * `scatter`: the points of every pair among 2 to 8 variables.
 */
export type Scatter = { 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type ScatterPlot = { 
/**
 * The two variables' places in `variables`.
 */
x: number, y: number, 
/**
 * The rows that have both values.
 */
n: number, 
/**
 * Pearson's correlation over all of those rows.
 */
r: number | null, points: Array<Point>, 
/**
 * Whether the points are a random sample of the rows. Otherwise their counts add up to `n`.
 */
sampled: boolean, };

export type ScatterPlots = { variables: Array<string>, 
/**
 * In the order (0, 1), (0, 2), … (1, 2), …
 */
pairs: Array<ScatterPlot>, warnings: Array<Warning>, };

/**
 * Give `weights` or `keys`. Columns are matched by name.
 */
export type Score = { weights?: ScoreWeights | null, keys?: ScaleKeys | null, 
/**
 * Turns a factor score z into mean + sd × z. T scores have 50 and 10.
 */
rescale?: Rescale | null, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type ScoreDistribution = { mean: number, sd: number | null, 
/**
 * The 95% t interval of the mean.
 */
interval: [number, number] | null, 
/**
 * A factor has the same bins in every group.
 */
histogram: Histogram, };

export type ScoreGroup = { 
/**
 * The grouping variable's value as text: `null` for the rows that miss it, and without a `group`.
 */
value: string | null, 
/**
 * The value's words, where it is a code for them.
 */
label: string | null, n: number, factors: Array<ScoreDistribution>, };

/**
 * How a person's standing on the factors is estimated.
 */
export type ScoreMethod = "regression" | "bartlett" | "ten-berge" | "anderson-rubin" | "ols";

export type ScorePoint = { 
/**
 * The row's place among the file's data rows, counting from 1.
 */
number: number, 
/**
 * Its place in `groups`.
 */
group: number, scores: Array<number>, };

export type ScoreSheet = { 
/**
 * The file's rows.
 */
total: number, 
/**
 * How many of them have scores.
 */
scored: number, 
/**
 * How many of those were scored from only some of the variables.
 */
partlyScored: number, beside: Array<string>, rows: Array<SheetRow>, 
/**
 * A line for each row, with its fields in order, and no headings.
 */
csv: string | null, warnings: Array<Warning>, };

export type ScoreSummary = { 
/**
 * The rows that have scores.
 */
n: number, 
/**
 * How many of them were scored from only some of the variables.
 */
partlyScored: number, 
/**
 * In the order of the variable's levels. Without a `group` there is one.
 */
groups: Array<ScoreGroup>, 
/**
 * Every scored row, or a seeded sample of 2,000.
 */
points: Array<ScorePoint>, warnings: Array<Warning>, };

/**
 * Everything that scoring needs from a model, so that it can score another file.
 */
export type ScoreWeights = { method: ScoreMethod, variables: Array<string>, 
/**
 * A row for each variable, to apply to standardised values.
 */
weights: Array<Array<number>>, 
/**
 * The analysed rows' means and SDs, before any reversal. Where `null`, the scored rows' own are used.
 */
means: Array<number> | null, sds: Array<number> | null, 
/**
 * The correlation of each factor with its best linear estimate.
 */
determinacy: Array<number | null>, 
/**
 * The variables that the model reverse-scored, which scoring reverses too. Where `null`, `reverse` names them.
 */
reversed: Array<string> | null, 
/**
 * Loadings on uncorrelated factors, which predict a missing answer. Where `null`, it counts as the mean.
 */
predictors: Array<Array<number>> | null, };

export type Scores = { 
/**
 * A row for each row of the file: `null` where the row was left out.
 */
scores: Array<Array<number | null> | null>, 
/**
 * The rows, counting from 0, that were scored from only some of the variables.
 */
partlyScored: Array<number>, warnings: Array<Warning>, };

export type Script = { text: string, 
/**
 * Where that program cannot match FactorFlow. The text says the same.
 */
differences: Array<string>, };

export type Scripts = { r: Script, spss: Script | null, 
/**
 * Why `spss` is `null`.
 */
unavailable: Array<Unavailable>, warnings: Array<Warning>, };

/**
 * The multivariate Shapiro–Wilk test, on the complete rows.
 */
export type ShapiroWilk = { n: number, w: number, p: number, };

export type SheetRow = { 
/**
 * Its place among the file's data rows, counting from 1.
 */
number: number, beside: Array<string | null>, scores: Array<number | null>, coverage: Coverage, };

/**
 * The exact two-sided sign test of the median. Rows that equal the tested value are left out.
 */
export type SignTest = { below: number, above: number, p: number, };

export type SplitFactors = { 
/**
 * How each level is fitted. Its `factors`, at most 12, is the last level, and its extras are not computed.
 */
model: Fit, };

export type Starts = { tried: number, reachedBest: number, };

/**
 * Each rule's number of factors, or `null` where it was not run. Zero is an answer.
 */
export type Suggestions = { 
/**
 * The smallest number between the two parallel analyses that fits well, else the larger.
 */
recommended: number | null, 
/**
 * `recommended`, before `dropSpare` lowers it.
 */
withSpare: number | null, parallel: number | null, parallelReduced: number | null, map: number | null, empiricalKaiser: number | null, kaiser: number | null, hull: number | null, comparisonData: number | null, chiSquare: number | null, bic: number | null, };

/**
 * The requests that the summary must answer as the data do.
 */
export type Summarize = { fits: Array<Fit>, confirms: Array<Confirm>, invariances: Array<Invariance>, nested: Array<Nested>, 
/**
 * The filters to return stand-ins for.
 */
filters: Array<RowFilter>, };

/**
 * `scoreSummary`: factor scores in a form that is small enough to draw.
 */
export type SummarizeScores = { weights?: ScoreWeights | null, 
/**
 * A variable with up to 50 values, by which the rows are grouped.
 */
group?: string | null, 
/**
 * Default: the columns that look like items.
 */
variables?: Array<string> | null, 
/**
 * Variables to reverse-score first.
 */
reverse: Array<string>, 
/**
 * Rules that a row must pass, applied in order, to the values as read.
 */
filters: Array<RowFilter>, 
/**
 * Default: `pearson`, or `polychoric` for the `dwls` extraction.
 */
correlation?: Correlation | null, 
/**
 * Default: `pairwise`, or `listwise` under the `spss` preset.
 */
missing?: Missing | null, seed?: number | null, };

export type Summary = { 
/**
 * The text of a file that `open` reads.
 */
file: string, 
/**
 * What the summary knows each of `filters` as: itself, unless its values could point to a respondent.
 */
filters: Array<RowFilter>, warnings: Array<Warning>, };

/**
 * The two-sided one-sample t test of the mean.
 */
export type TTest = { t: number, df: number, p: number, };

export type TabulateScores = { score: Score, 
/**
 * The file's columns that go before the scores.
 */
beside: Array<string>, 
/**
 * How many of the file's rows come before the window.
 */
start: number, 
/**
 * The most rows to return. A window holds up to 100,000 cells.
 */
count: number, 
/**
 * Return `csv` in place of `rows`.
 */
csv: boolean, };

export type Total = "sum" | "mean";

/**
 * A part of a result that could not be computed.
 */
export type Unavailable = { 
/**
 * The result's field.
 */
field: string, reason: string, };

/**
 * One model's V under every rotation. Give either request, with its `prior`.
 */
export type VByRotation = { fit?: Fit | null, rotate?: Rotate | null, };

export type ValueCount = { value: number, count: number, };

/**
 * A matrix gives only `n`, `mean`, `sd` and `tTest`, where it has them.
 */
export type VariableDescription = { name: string, statement: string | null, n: number, missing: number, mean: number | null, sd: number | null, median: number | null, min: number | null, max: number | null, 
/**
 * G₁, as in SPSS.
 */
skewness: number | null, 
/**
 * G₂, as in SPSS: 0 for a normal distribution.
 */
kurtosis: number | null, 
/**
 * The values that occur, ascending, where there are at most 20. Otherwise see `histogram`.
 */
counts: Array<ValueCount>, histogram: Histogram | null, tTest: TTest | null, signTest: SignTest | null, };

/**
 * The variance that each factor explains.
 */
export type Variance = { 
/**
 * The diagonal of ΦL′L.
 */
sumsOfSquares: Array<number>, 
/**
 * As a share of all variance.
 */
proportion: Array<number>, cumulative: Array<number>, 
/**
 * As a share of what the factors explain together.
 */
proportionExplained: Array<number>, cumulativeExplained: Array<number>, };

/**
 * Something that the user should know about a result.
 */
export type Warning = { code: WarningCode, message: string, variables: Array<string>, };

export type WarningCode = "missing-codes" | "left-out" | "layout" | "answer-codes" | "doubtful-code" | "stray-text" | "unordered-answers" | "unmatched" | "smoothed" | "few-rows" | "dependent" | "heywood" | "not-converged" | "local-optima" | "fewer-levels" | "thin-factor" | "inadmissible" | "fitted-to-prior";

export type Wording = { 
/**
 * The variables that the file mentions.
 */
items: Array<ItemWording>, warnings: Array<Warning>, };

export type WordingKind = "statements" | "tags";

export type ZipPiece = { 
/**
 * How many there are.
 */
pieces: number, base64: string, warnings: Array<Warning>, };

/**
 * The scripts and their data as a zip file, which comes in pieces of up to a megabyte.
 */
export type ZipRerun = { rerun: Rerun, 
/**
 * Counting from 0.
 */
piece: number, };
