//! The grammar: `names operator modified + modified …`, where a statement may go on over line breaks.

use crate::token::{Kind, Token, tokens};
use crate::{Operator, SyntaxError, Term, Value};
use std::collections::HashMap;

/// Far beyond any model that can be fitted, and small enough to check at once.
const MOST_TERMS: usize = 5000;

/// The parameters in the order of the text. One that is named twice, as in `NA*x + a*x`, is merged.
pub fn parse(text: &str) -> Result<Vec<Term>, SyntaxError> {
    let tokens = tokens(text)?;
    let mut parser = Parser { rest: &tokens, last: None, terms: Vec::new(), places: HashMap::new() };
    while parser.peek().is_some() {
        parser.statement()?;
    }
    Ok(parser.terms)
}

struct Parser<'a> {
    rest: &'a [Token<'a>],
    last: Option<&'a Token<'a>>,
    terms: Vec<Term>,
    /// Where each parameter is in `terms`.
    places: HashMap<(Operator, [String; 2]), usize>,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Result<(), SyntaxError> {
        let mut lefts = vec![self.name()?];
        while self.skip(&Kind::Plus) {
            lefts.push(self.name()?);
        }
        let operator =
            self.expect("“=~” or “~~”", |kind| if let Kind::Operator(it) = kind { Some(*it) } else { None })?;
        loop {
            let (value, label) = self.modifier()?;
            let (right, line) = (self.name()?, self.last.map_or(1, |token| token.line));
            for left in &lefts {
                self.add(Term { value, label: label.clone(), line, ..Term::new(left, operator, &right) })?;
            }
            if !self.skip(&Kind::Plus) {
                break;
            }
        }
        match self.rest.first() {
            Some(token) if token.kind != Kind::Break => self.expect("“+” or a new line", |_| None),
            _ => Ok(()),
        }
    }

    fn modifier(&mut self) -> Result<(Value, Option<String>), SyntaxError> {
        if self.rest.iter().filter(|token| token.kind != Kind::Break).nth(1).is_none_or(|next| next.kind != Kind::Times)
        {
            return Ok((Value::Default, None));
        }
        let modifier = self.expect("a number, NA or a label", |kind| match kind {
            Kind::Number(number) => Some((Value::Fixed(*number), None)),
            Kind::Free => Some((Value::Free, None)),
            Kind::Name(label) => Some((Value::Default, Some(label.clone()))),
            _ => None,
        });
        self.skip(&Kind::Times);
        modifier
    }

    fn name(&mut self) -> Result<String, SyntaxError> {
        self.expect("a name", |kind| if let Kind::Name(name) = kind { Some(name.clone()) } else { None })
    }

    fn add(&mut self, term: Term) -> Result<(), SyntaxError> {
        let error = |cause| Err(SyntaxError { line: term.line, cause });
        if self.terms.len() >= MOST_TERMS {
            return error(format!("the model is over the limit of {MOST_TERMS} terms."));
        }
        let place = *self.places.entry((term.operator, term.sides().map(String::from))).or_insert(self.terms.len());
        let Some(earlier) = self.terms.get_mut(place) else {
            self.terms.push(term);
            return Ok(());
        };
        let values_differ = ![Value::Default, term.value].contains(&earlier.value) && term.value != Value::Default;
        let labels_differ = earlier.label.is_some() && term.label.is_some() && earlier.label != term.label;
        if values_differ || labels_differ {
            return error(format!("“{}” was already set differently on line {}.", term.right, earlier.line));
        }
        if term.value != Value::Default {
            earlier.value = term.value;
        }
        earlier.label = earlier.label.take().or(term.label);
        Ok(())
    }

    fn peek(&self) -> Option<&'a Token<'a>> {
        self.rest.iter().find(|token| token.kind != Kind::Break)
    }

    fn advance(&mut self) {
        self.last = self.peek();
        let taken = self.rest.iter().take_while(|token| token.kind == Kind::Break).count() + 1;
        self.rest = self.rest.get(taken..).unwrap_or_default();
    }

    fn skip(&mut self, kind: &Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == *kind) && {
            self.advance();
            true
        }
    }

    fn expect<T>(&mut self, wanted: &str, read: impl Fn(&Kind) -> Option<T>) -> Result<T, SyntaxError> {
        let after = || self.last.map(|last| format!(" after “{}”", last.text)).unwrap_or_default();
        let Some(token) = self.peek() else {
            let line = self.last.map_or(1, |last| last.line);
            return Err(SyntaxError { line, cause: format!("{wanted} is missing{}.", after()) });
        };
        let cause = || format!("expected {wanted}{}, but found “{}”.", after(), token.text);
        let value = read(&token.kind).ok_or_else(|| SyntaxError { line: token.line, cause: cause() })?;
        self.advance();
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Operator, write};
    use proptest::prelude::*;

    #[test]
    fn modifiers_comments_and_continued_lines_are_read() {
        let terms = parse("f =~ NA*x1 + a*x1 + # first\n  -.5*x2\n  + `odd name`; f + g ~~ 1e-1*x.3").unwrap();
        assert_eq!(write(&terms), "f =~ NA*x1 + a*x1 + -0.5*x2 + `odd name`\nf ~~ 0.1*x.3\ng ~~ 0.1*x.3\n");
        assert_eq!(terms.iter().map(|term| term.line).collect::<Vec<_>>(), [1, 2, 3, 3, 3]);
    }

    #[test]
    fn an_error_names_its_line_and_token() {
        for (text, line, token) in [
            ("f =~ a + b\ng =~ c d", 2, "“d”"),
            ("f =~ a +", 1, "after “+”"),
            ("f = a", 1, "“=”"),
            ("f =~ a\n\nf ~ age", 3, "regressions"),
            ("f =~ c(a, b)*x", 1, "“c()”"),
            ("f =~ a\nd := a*b", 2, "“:=”"),
            ("f =~ 1*a\nf =~ 2*a", 2, "line 1"),
            ("f =~ `a", 1, "backtick"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.line == line && error.cause.contains(token), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_names_are_written_and_read_back(left in "[ -~\n]{1,6}|NA|1e3", right in "\\PC{1,6}", value in -9.0..9.0) {
            let term = Term { value: Value::Fixed(value), line: 1, ..Term::new(&left, Operator::MeasuredBy, &right) };
            let terms = vec![term];
            prop_assert_eq!(parse(&write(&terms)), Ok(terms));
        }

        #[test]
        fn any_text_is_read_or_refused_at_one_of_its_lines(text in "([a-cé1.`\\\\e-]|=~|~~|[+*;#\n ]|NA){0,24}") {
            if let Err(error) = parse(&text) {
                prop_assert!((1..=text.lines().count()).contains(&error.line));
            }
        }
    }
}
