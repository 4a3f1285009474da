//! A model's syntax as a grid of loadings and a form. Each change gives the new text.

use itertools::Itertools;
use std::collections::HashSet;
use syntax::{Operator, SyntaxError, Term, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Structure {
    text: String,
    pub terms: Vec<Term>,
}

/// How the factors stand to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Correlated,
    Orthogonal,
    SecondOrder,
    Bifactor,
}

/// `wanted`, or else the same with the first number that makes it new.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

fn loading(factor: &str, indicator: &str) -> Term {
    Term::new(factor, Operator::MeasuredBy, indicator)
}

fn uncorrelated((one, other): (&str, &str)) -> Term {
    Term { value: Value::Fixed(0.0), ..Term::new(one, Operator::CovariesWith, other) }
}

fn loadings(terms: &[Term]) -> impl Iterator<Item = &Term> {
    terms.iter().filter(|term| term.operator == Operator::MeasuredBy)
}

impl Structure {
    pub fn read(text: &str) -> Result<Self, SyntaxError> {
        Ok(Self { text: text.to_owned(), terms: syntax::parse(text)? })
    }

    pub fn factors(&self) -> Vec<&str> {
        syntax::factors(&self.terms)
    }

    pub fn loadings_of(&self, factor: &str) -> impl Iterator<Item = &Term> {
        loadings(&self.terms).filter(move |term| term.left == factor)
    }

    pub fn loading(&self, factor: &str, indicator: &str) -> Option<&Term> {
        loadings(&self.terms).find(|term| term.left == factor && term.right == indicator)
    }

    pub(super) fn find(&self, parameter: &Term) -> Option<&Term> {
        self.terms.iter().find(|term| term.is_same_parameter(parameter))
    }

    /// The factors that are measured by other factors alone.
    pub fn higher_factors(&self) -> Vec<&str> {
        let factors = self.factors();
        let is_higher = |factor: &&str| self.loadings_of(factor).all(|term| factors.contains(&term.right.as_str()));
        factors.iter().copied().filter(is_higher).collect()
    }

    fn are_uncorrelated(&self, pair: (&str, &str)) -> bool {
        self.find(&uncorrelated(pair)).is_some_and(|term| term.value == Value::Fixed(0.0))
    }

    /// The general factor of a bifactor model: uncorrelated with two or more others, and on most of each one's items.
    pub fn general_factor(&self) -> Option<&str> {
        let factors = self.factors();
        let general = factors.iter().copied().max_by_key(|factor| self.loadings_of(factor).count())?;
        let is_within = |factor: &&str| {
            let shared = self.loadings_of(factor).filter(|term| self.loading(general, &term.right).is_some());
            self.are_uncorrelated((general, factor)) && 2 * shared.count() > self.loadings_of(factor).count()
        };
        (factors.iter().copied().filter(is_within).count() >= 2).then_some(general)
    }

    /// The factors that every form has.
    pub fn specific_factors(&self) -> Vec<&str> {
        let broad = self.higher_factors().into_iter().chain(self.general_factor()).collect_vec();
        self.factors().into_iter().filter(|factor| !broad.contains(factor)).collect()
    }

    pub fn form(&self) -> Form {
        let factors = self.factors();
        let is_orthogonal = || factors.iter().copied().tuple_combinations().all(|pair| self.are_uncorrelated(pair));
        match () {
            () if !self.higher_factors().is_empty() => Form::SecondOrder,
            () if self.general_factor().is_some() => Form::Bifactor,
            () if factors.len() > 1 && is_orthogonal() => Form::Orthogonal,
            () => Form::Correlated,
        }
    }

    /// The same specific factors in another form. `general` names the factor that it may need.
    pub fn in_form(&self, form: Form, general: &str) -> String {
        let (all, specific) = (self.factors(), self.specific_factors());
        let is_broad = |name: &str| all.contains(&name) && !specific.contains(&name);
        let bare = self.without(|term| {
            let joins_factors = [&term.left, &term.right].iter().all(|name| all.contains(&name.as_str()));
            is_broad(&term.left) || (joins_factors && term.left != term.right)
        });
        let Ok(bare) = Self::read(&bare) else { return bare };
        let general = self.higher_factors().into_iter().chain(self.general_factor()).next().unwrap_or(general);
        let added = match form {
            Form::Correlated => Vec::new(),
            Form::Orthogonal => specific.iter().copied().tuple_combinations().map(uncorrelated).collect(),
            Form::SecondOrder => {
                // One correlation cannot determine two loadings.
                let value = if specific.len() == 2 { Value::Fixed(1.0) } else { Value::Default };
                specific.iter().map(|factor| Term { value, ..loading(general, factor) }).collect()
            }
            Form::Bifactor => {
                let items = loadings(&bare.terms).map(|term| &term.right).unique().map(|item| loading(general, item));
                let factors = [general].into_iter().chain(specific.iter().copied());
                items.chain(factors.tuple_combinations().map(uncorrelated)).collect()
            }
        };
        bare.revised(Some, &added)
    }

    /// With the loading if the model lacks it, and without it otherwise. A new factor joins the model's form.
    pub fn toggled(&self, factor: &str, indicator: &str) -> String {
        let (term, factors) = (loading(factor, indicator), self.factors());
        if self.find(&term).is_some() {
            return self.without(|other| other.is_same_parameter(&term));
        }
        let ties = match self.form() {
            _ if factors.contains(&factor) || factors.contains(&indicator) => Vec::new(),
            Form::Correlated => Vec::new(),
            Form::SecondOrder => self.higher_factors().iter().take(1).map(|higher| loading(higher, factor)).collect(),
            Form::Orthogonal | Form::Bifactor => factors.iter().map(|other| uncorrelated((factor, other))).collect(),
        };
        self.revised(Some, &[vec![term], ties].concat())
    }

    /// Without the terms that are `gone`, or any that name a factor or an item which goes with them.
    pub fn without(&self, gone: impl Fn(&Term) -> bool) -> String {
        let factors = self.factors();
        let members = |terms: &[Term]| -> HashSet<String> {
            let items = loadings(terms).map(|term| &term.right).filter(|name| !factors.contains(&name.as_str()));
            loadings(terms).map(|term| &term.left).chain(items).cloned().collect()
        };
        let (before, mut kept) = (members(&self.terms), self.terms.clone());
        kept.retain(|term| !gone(term));
        loop {
            let (count, lost) = (kept.len(), &before - &members(&kept));
            kept.retain(|term| !lost.contains(&term.left) && !lost.contains(&term.right));
            if kept.len() == count {
                break;
            }
        }
        // A factor whose first loading was free has its scale from elsewhere, so its new first loading is free too.
        let scaled_elsewhere =
            loadings(&self.terms).unique_by(|term| &term.left).filter(|term| term.value == Value::Free);
        let heirs = scaled_elsewhere.filter_map(|first| loadings(&kept).find(|term| term.left == first.left));
        let heirs = heirs.filter(|heir| heir.value == Value::Default).collect_vec();
        let change = |term: Term| {
            let value = if heirs.iter().any(|heir| heir.is_same_parameter(&term)) { Value::Free } else { term.value };
            kept.iter().any(|kept| kept.is_same_parameter(&term)).then_some(Term { value, ..term })
        };
        self.revised(change, &[])
    }

    pub(super) fn with_value(&self, parameter: &Term, value: Value) -> String {
        self.revised(|term| Some(if term.is_same_parameter(parameter) { Term { value, ..term } } else { term }), &[])
    }

    pub(super) fn revised(&self, change: impl Fn(Term) -> Option<Term>, added: &[Term]) -> String {
        syntax::revise(&self.text, change, added).unwrap_or_else(|_| self.text.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Structure {
        Structure::read(text).unwrap()
    }

    #[test]
    fn every_form_leads_to_every_other_and_back() {
        let text = "u =~ a + w*b + w*c # mine\nv =~ d + e + 0.5*f\nz =~ h + i + j\na ~~ d\n";
        let forms = [Form::Correlated, Form::Orthogonal, Form::SecondOrder, Form::Bifactor];
        for (first, second) in forms.into_iter().cartesian_product(forms) {
            let changed = read(&read(&read(text).in_form(first, "g")).in_form(second, "g"));
            assert_eq!(changed.form(), second);
            assert_eq!(changed.in_form(Form::Correlated, "g"), text);
        }
    }

    #[test]
    fn what_depends_on_a_loading_goes_with_it() {
        let model = read("u =~ NA*a + b + c\nv =~ d\nu ~~ 1*u + 0*v\na ~~ b");
        assert_eq!(model.toggled("u", "a"), "u =~ NA*b + c\nv =~ d\nu ~~ 1*u + 0*v\n");
        assert_eq!(model.toggled("v", "d"), "u =~ NA*a + b + c\nu ~~ 1*u\na ~~ b\n");
        assert_eq!(read(&model.toggled("new", "e")).form(), Form::Orthogonal);
    }
}
