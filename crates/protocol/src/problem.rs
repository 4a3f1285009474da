//! Refusals and warnings. Each has a stable code, a message that says what to do, and the variables concerned.

use crate::declare::*;

#[apply(word!)]
pub enum ProblemCode {
    /// The request names an unknown task or option, or gives an option a value that it cannot take.
    BadRequest,
    /// `data` names nothing that is open.
    UnknownData,
    UnknownVariable,

    EmptyFile,
    UnsupportedFile,
    DamagedFile,
    /// The table's layout is broken or ambiguous.
    BadTable,
    /// Past a stated limit.
    TooLarge,

    NotNumeric,
    ConstantVariable,
    DependentVariables,
    NeverTogether,
    TooFewRows,
    TooFewVariables,
    TooManyFactors,

    /// The method needs the rows, and the data are a matrix.
    NeedsRows,
    NeedsSampleSize,
    /// The method does not apply to these data, or with these other options.
    NotApplicable,

    /// A confirmatory model's syntax is wrong, or uses what is not supported.
    BadModel,
    NotIdentified,
    NotConverged,

    Cancelled,
    /// The engine's files could not be loaded.
    Unavailable,
    /// A bug.
    Internal,
}

/// Why there is no result.
#[apply(record!)]
pub struct Problem {
    pub code: ProblemCode,
    pub message: String,
    pub variables: Vec<String>,
}

impl Problem {
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), variables: Vec::new() }
    }

    pub fn about(self, variables: Vec<String>) -> Self {
        Self { variables, ..self }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

#[apply(word!)]
pub enum WarningCode {
    /// Values such as −99 were read as missing.
    MissingCodes,
    /// Columns are outside the default choice of variables.
    LeftOut,
    /// Lines were skipped or filled up, or the file could be read in another way.
    Layout,
    /// Answers such as `A1` were read as their numbers.
    AnswerCodes,
    /// A number may be a code for "missing".
    DoubtfulCode,
    /// Text among numbers was read as missing.
    StrayText,
    /// The order of some answers in words is not known.
    UnorderedAnswers,
    /// Lines of a codebook match no variable, or variables have no line.
    Unmatched,

    /// An indefinite matrix was smoothed.
    Smoothed,
    FewRows,
    Dependent,

    /// A communality reached its bound.
    Heywood,
    NotConverged,
    /// Different starts reached different optima.
    LocalOptima,
    /// A hierarchy ends before its last level.
    FewerLevels,
    /// A factor has fewer than three items.
    ThinFactor,
    /// A confirmatory model has a negative variance, or correlations that cannot be.
    Inadmissible,
    /// The rotation was chosen to agree with the prior.
    FittedToPrior,
}

/// Something that the user should know about a result.
#[apply(record!)]
pub struct Warning {
    pub code: WarningCode,
    pub message: String,
    pub variables: Vec<String>,
}

impl Warning {
    pub fn new(code: WarningCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), variables: Vec::new() }
    }

    pub fn about(self, variables: Vec<String>) -> Self {
        Self { variables, ..self }
    }
}

/// A name within a sentence. One that is a sentence itself, as a form's question is, is [`quoted`].
pub fn mentioned(name: &str) -> String {
    if name.contains(' ') && name.ends_with(['.', '?', '!']) { quoted(name) } else { name.to_owned() }
}

/// Words in quotation marks, without their full stop, as the sentence around them has its own.
pub fn quoted(words: &str) -> String {
    format!("“{}”", words.strip_suffix('.').unwrap_or(words))
}

/// "a, b and c", for a message. A long list is cut short: "a, b, … and 12 more".
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 12;
    let names: Vec<String> = names.iter().map(|name| mentioned(name.as_ref())).collect();
    match names.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        long if long.len() > SHOWN + 1 => format!("{} and {} more", long[..SHOWN].join(", "), long.len() - SHOWN),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// "1 row" or "2,800 rows", for a message. `noun` takes a plain s in the plural.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A whole number with its thousands set apart: 46,610.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

#[test]
fn a_statement_within_a_sentence_has_no_full_stop() {
    assert_eq!(listed(&["I am calm.", "Are you sad?", "Q1."]), "“I am calm”, “Are you sad?” and Q1.");
}
