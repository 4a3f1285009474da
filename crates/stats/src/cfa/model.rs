//! The table of parameters that some syntax stands for, with the defaults of `lavaan::cfa`.

use super::Error;
use itertools::Itertools;
use protocol::Equality;
use syntax::{Operator, Term, Value, quoted};

/// Where a parameter stands. Variables go by index: the observed ones, then the factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Loading {
        factor: usize,
        indicator: usize,
    },
    /// Of what the factors above them leave unexplained.
    Covariance(usize, usize),
    Mean(usize),
    /// An ordinal variable's threshold, by its rank.
    Threshold(usize, usize),
    /// One over the standard deviation of an ordinal variable's latent response.
    Scale(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Fixed(f64),
    /// An index into the vector of free parameters. Parameters that are equal share one.
    Free(usize),
    /// An ordinal variable's residual variance, which follows from its scale.
    Derived,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub group: usize,
    pub place: Place,
    pub setting: Setting,
    /// Whether [`Design::equal`] holds it to the other groups.
    pub held: bool,
}

/// What the syntax does not say.
#[derive(Clone, Default)]
pub struct Design {
    pub groups: usize,
    /// Whether means or thresholds are modelled.
    pub means: bool,
    /// For ordinal variables, the number of thresholds of each.
    pub thresholds: Option<Vec<usize>>,
    pub equal: Vec<Equality>,
    pub partial: Vec<String>,
}

#[derive(Clone)]
pub struct Model {
    pub(super) variables: Vec<String>,
    pub(super) observed: usize,
    pub(super) design: Design,
    /// Group by group, and within a group the syntax's own first.
    pub(super) parameters: Vec<Parameter>,
    pub(super) free: usize,
    /// The factors, each after those that it measures.
    pub(super) top_down: Vec<usize>,
}

/// A parameter before it is copied to each group. `None` is free.
struct Entry {
    place: Place,
    fixed: Option<Setting>,
    label: Option<String>,
}

impl Entry {
    fn new(place: Place, fixed: Option<f64>) -> Self {
        Self { place, fixed: fixed.map(Setting::Fixed), label: None }
    }
}

/// What makes free parameters one and the same.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Label(&'a str),
    AllGroups(Place),
    OneGroup(Place, usize),
}

impl Place {
    pub fn covariance(a: usize, b: usize) -> Self {
        Self::Covariance(a.min(b), a.max(b))
    }
}

impl Model {
    /// `observed` are the variables of `terms`, in the order of the data.
    pub fn new(observed: &[&str], terms: &[Term], design: Design) -> Result<Self, Error> {
        let variables = observed.iter().chain(&syntax::factors(terms)).map(|&name| name.to_owned()).collect();
        let mut model = Self::empty(variables, observed.len(), design);
        let mut entries = model.stated(terms)?;
        model.top_down = model.factors_top_down(&entries)?;
        entries.extend(model.defaults(&entries));
        model.fill(&entries)
    }

    /// The model of the same variables without any covariance.
    pub(super) fn without_factors(&self) -> Result<Self, Error> {
        let design = Design { equal: Vec::new(), partial: Vec::new(), ..self.design.clone() };
        let model = Self::empty(self.variables[..self.observed].to_vec(), self.observed, design);
        let entries = model.defaults(&[]);
        model.fill(&entries)
    }

    fn empty(variables: Vec<String>, observed: usize, design: Design) -> Self {
        Self { variables, observed, design, parameters: Vec::new(), free: 0, top_down: Vec::new() }
    }

    pub fn observed_names(&self) -> &[String] {
        &self.variables[..self.observed]
    }

    pub fn factor_names(&self) -> &[String] {
        &self.variables[self.observed..]
    }

    pub(super) fn factors(&self) -> std::ops::Range<usize> {
        self.observed..self.variables.len()
    }

    pub(super) fn is_ordinal(&self) -> bool {
        self.design.thresholds.is_some()
    }

    /// One group's parameters, and the index of its first.
    pub(super) fn of_group(&self, group: usize) -> (usize, &[Parameter]) {
        let count = self.parameters.len() / self.design.groups;
        (group * count, &self.parameters[group * count..][..count])
    }

    /// The two sides of a parameter's name.
    pub(super) fn sides(&self, place: Place) -> (&str, &str) {
        match place {
            Place::Loading { factor: left, indicator: right } | Place::Covariance(left, right) => {
                (&self.variables[left], &self.variables[right])
            }
            Place::Mean(left) | Place::Threshold(left, _) | Place::Scale(left) => (&self.variables[left], ""),
        }
    }

    pub(super) fn name(&self, place: Place) -> String {
        let (left, right) = self.sides(place);
        let (left, right) = (quoted(left), quoted(right));
        match place {
            Place::Loading { .. } => format!("{left} =~ {right}"),
            Place::Covariance(..) => format!("{left} ~~ {right}"),
            Place::Mean(_) => format!("{left} ~ 1"),
            Place::Threshold(_, rank) => format!("{left} | t{}", rank + 1),
            Place::Scale(_) => format!("{left} ~*~ {left}"),
        }
    }

    fn stated(&self, terms: &[Term]) -> Result<Vec<Entry>, Error> {
        let index = |name: &String| self.variables.iter().position(|known| known == name).unwrap_or_default();
        let mut scaled = Vec::new();
        let entry = |term: &Term| {
            let (left, right) = (index(&term.left), index(&term.right));
            let is_loading = term.operator == Operator::MeasuredBy;
            if !is_loading && left == right && left < self.observed && self.is_ordinal() {
                return Err(Error::OrdinalVariance(term.left.clone()));
            }
            let is_marker = is_loading && !scaled.contains(&left);
            scaled.extend(is_marker.then_some(left));
            let fixed = match term.value {
                Value::Fixed(value) => Some(value),
                Value::Default if is_marker => Some(1.0),
                Value::Default | Value::Free => None,
            };
            let place = if is_loading {
                Place::Loading { factor: left, indicator: right }
            } else {
                Place::covariance(left, right)
            };
            Ok(Entry { label: term.label.clone(), ..Entry::new(place, fixed) })
        };
        terms.iter().map(entry).collect()
    }

    fn factors_top_down(&self, entries: &[Entry]) -> Result<Vec<usize>, Error> {
        let (mut order, mut left) = (Vec::new(), self.factors().collect_vec());
        while let Some(&first) = left.first() {
            let is_top =
                |&factor: &usize| loadings(entries).all(|(above, below)| below != factor || !left.contains(&above));
            let top = left.iter().position(is_top).ok_or_else(|| Error::Circular(self.variables[first].clone()))?;
            order.push(left.remove(top));
        }
        Ok(order)
    }

    /// Every variance, the covariances of the top factors, and the means or thresholds, unless the syntax has them.
    fn defaults(&self, stated: &[Entry]) -> Vec<Entry> {
        let is_sole_indicator = |variable: usize| {
            let factors = loadings(stated).filter(|&(_, indicator)| indicator == variable).map(|(factor, _)| factor);
            factors
                .exactly_one()
                .is_ok_and(|factor| loadings(stated).filter(|&(other, _)| other == factor).count() == 1)
        };
        let variance = |variable: usize| {
            let fixed = match variable < self.observed {
                true if self.is_ordinal() => Some(Setting::Derived),
                true if is_sole_indicator(variable) => Some(Setting::Fixed(0.0)),
                _ => None,
            };
            Entry { place: Place::Covariance(variable, variable), fixed, label: None }
        };
        let tops = self.factors().filter(|&factor| loadings(stated).all(|(_, indicator)| indicator != factor));
        let covariances = tops.tuple_combinations().map(|(a, b)| Entry::new(Place::Covariance(a, b), None));
        let mut entries = (0..self.variables.len()).map(variance).chain(covariances).collect_vec();
        entries.retain(|entry| stated.iter().all(|other| other.place != entry.place));
        if self.design.means {
            let fixed = |variable| (variable >= self.observed || self.is_ordinal()).then_some(0.0);
            entries
                .extend((0..self.variables.len()).map(|variable| Entry::new(Place::Mean(variable), fixed(variable))));
            for (variable, &count) in self.design.thresholds.iter().flatten().enumerate() {
                entries.extend((0..count).map(|rank| Entry::new(Place::Threshold(variable, rank), None)));
                entries.push(Entry::new(Place::Scale(variable), Some(1.0)));
            }
        }
        entries
    }

    /// Copies the entries to each group, and numbers the free parameters.
    fn fill(mut self, entries: &[Entry]) -> Result<Self, Error> {
        let released =
            self.design.partial.iter().map(|name| self.find(entries, name)).collect::<Result<Vec<_>, _>>()?;
        let mut numbers = std::collections::HashMap::new();
        for (group, entry) in (0..self.design.groups).cartesian_product(entries) {
            let is_equal = self.equality(entry.place).is_some_and(|kind| self.design.equal.contains(&kind));
            let held = is_equal && entry.label.is_none() && !released.contains(&entry.place);
            let mut labelled = entries.iter().filter(|other| entry.label.is_some() && other.label == entry.label);
            let fixed = entry.fixed.or_else(|| labelled.find_map(|other| other.fixed));
            let fixed = fixed.filter(|_| group == 0 || held || !self.is_freed_by_equalities(entry.place, entries));
            let identity = match &entry.label {
                Some(label) => Identity::Label(label),
                None if held => Identity::AllGroups(entry.place),
                None => Identity::OneGroup(entry.place, group),
            };
            let next = numbers.len();
            let setting = fixed.unwrap_or_else(|| Setting::Free(*numbers.entry(identity).or_insert(next)));
            self.parameters.push(Parameter { group, place: entry.place, setting, held });
        }
        self.free = numbers.len();
        Ok(self)
    }

    fn find(&self, entries: &[Entry], name: &str) -> Result<Place, Error> {
        let bare = |name: &str| name.replace([' ', '`'], "");
        let is_named = |&place: &Place| {
            let mirrored = if let Place::Covariance(a, b) = place { Place::Covariance(b, a) } else { place };
            [place, mirrored].iter().any(|&place| bare(&self.name(place)) == bare(name))
        };
        entries.iter().map(|entry| entry.place).find(is_named).ok_or_else(|| Error::UnknownParameter(name.to_owned()))
    }

    fn equality(&self, place: Place) -> Option<Equality> {
        Some(match place {
            Place::Loading { .. } => Equality::Loadings,
            Place::Covariance(a, b) if a == b && a < self.observed => Equality::Residuals,
            Place::Covariance(a, b) if a == b => Equality::FactorVariances,
            Place::Covariance(a, _) if a < self.observed => Equality::ResidualCovariances,
            Place::Covariance(..) => Equality::FactorCovariances,
            Place::Mean(variable) if variable < self.observed => Equality::Intercepts,
            Place::Mean(_) => Equality::Means,
            Place::Threshold(..) => Equality::Thresholds,
            Place::Scale(_) => return None,
        })
    }

    /// Equalities identify, in the later groups, what the first group fixes (Wu and Estabrook, 2016).
    fn is_freed_by_equalities(&self, place: Place, entries: &[Entry]) -> bool {
        let equal = |kind| self.design.equal.contains(&kind);
        match place {
            Place::Mean(variable) if variable < self.observed => equal(Equality::Thresholds),
            Place::Mean(variable) => {
                let has_items =
                    loadings(entries).any(|(factor, indicator)| factor == variable && indicator < self.observed);
                equal(Equality::Intercepts) && has_items
            }
            // One threshold fixes a location but no unit, so a binary item's scale waits for equal loadings.
            Place::Scale(variable) => {
                let has_unit = self.design.thresholds.as_ref().is_some_and(|counts| counts[variable] > 1);
                equal(Equality::Thresholds) && (has_unit || (equal(Equality::Loadings) && equal(Equality::Intercepts)))
            }
            _ => false,
        }
    }
}

/// Each loading's factor and indicator.
fn loadings(entries: &[Entry]) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
    entries.iter().filter_map(|entry| match entry.place {
        Place::Loading { factor, indicator } => Some((factor, indicator)),
        _ => None,
    })
}
