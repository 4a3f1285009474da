//! The project's prior. It is kept by variable names, so it follows each model's variables.

use crate::Item;
use protocol::{Prior, PriorRows};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Three items make the fewest pairs that can be ranked.
const FEWEST_ITEMS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PriorKind {
    Semantic,
    Grouped,
    Custom,
}

/// What the other kinds need is kept, so that switching back restores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct PriorChoice {
    /// `None` until the user chooses.
    pub kind: Option<PriorKind>,
    /// Each variable's group. `None` groups them by their tags.
    pub groups: Option<BTreeMap<String, String>>,
    pub custom: Option<Arc<NamedMatrix>>,
    /// The similarities that came in a project file, by statement, so that its reader needs no encoder.
    pub similarities: Option<Arc<NamedMatrix>>,
}

/// Why there is no prior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PriorLack {
    Statements,
    /// The encoder has yet to compare the statements.
    Similarities,
    Groups,
    Matrix,
}

impl PriorChoice {
    /// The chosen kind, or else one that the items allow.
    pub fn kind(&self, items: &[Item]) -> PriorKind {
        let has_only_wording = self.groups(items).len() < 2 && worded(items).count() >= FEWEST_ITEMS;
        self.kind.unwrap_or(if has_only_wording { PriorKind::Semantic } else { PriorKind::Grouped })
    }

    /// The similarities of these statements, if the project has them all.
    pub fn kept_similarities(&self, statements: &[String]) -> Option<PriorRows> {
        let kept = self.similarities.as_ref()?;
        if kept.variables == statements {
            return Some(kept.matrix.clone());
        }
        statements.iter().all(|statement| kept.variables.contains(statement)).then(|| kept.over(statements))
    }

    /// Each group's name, with those of the items that are in it.
    pub fn groups(&self, items: &[Item]) -> BTreeMap<String, Vec<String>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for item in items {
            let own = self.groups.as_ref().map(|own| own.get(&item.name).map_or(&[][..], std::slice::from_ref));
            for group in own.unwrap_or(&item.tags) {
                groups.entry(group.clone()).or_default().push(item.name.clone());
            }
        }
        groups
    }

    /// The prior of a model of `items`. `semantic` is asked only if it is needed.
    pub fn over(
        &self,
        kind: PriorKind,
        items: &[Item],
        semantic: impl FnOnce() -> Option<Arc<NamedMatrix>>,
    ) -> Result<Prior, PriorLack> {
        let matrix = match kind {
            PriorKind::Grouped => {
                let groups: Vec<_> = self.groups(items).into_values().collect();
                let is_enough = groups.len() > 1 && groups.iter().any(|group| group.len() > 1);
                return is_enough.then_some(Prior { matrix: None, groups: Some(groups) }).ok_or(PriorLack::Groups);
            }
            PriorKind::Semantic if worded(items).count() < FEWEST_ITEMS => Err(PriorLack::Statements),
            PriorKind::Semantic => semantic().ok_or(PriorLack::Similarities),
            PriorKind::Custom => self.custom.clone().ok_or(PriorLack::Matrix),
        }?;
        Ok(Prior { matrix: Some(matrix.over(items.iter().map(|item| &item.name))), groups: None })
    }
}

/// The items that have a statement: each name, with it.
pub fn worded(items: &[Item]) -> impl Iterator<Item = (String, String)> {
    items.iter().filter_map(|item| Some((item.name.clone(), item.statement.clone()?)))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedMatrix {
    pub variables: Vec<String>,
    pub matrix: PriorRows,
}

impl NamedMatrix {
    /// The cells of other variables. Those of a variable that this matrix lacks are blank.
    pub fn over<'a>(&self, variables: impl IntoIterator<Item = &'a String>) -> PriorRows {
        let known: HashMap<&String, usize> = self.variables.iter().zip(0..).collect();
        let places: Vec<Option<usize>> = variables.into_iter().map(|name| known.get(name).copied()).collect();
        let cell = |row: Option<usize>, column: Option<usize>| *self.matrix.get(row?)?.get(column?)?;
        places.iter().map(|&row| places.iter().map(|&column| cell(row, column)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(tagged: &[(&str, &str)]) -> Vec<Item> {
        let item = |&(name, tag): &(&str, &str)| Item { name: name.into(), tags: vec![tag.into()], ..Item::default() };
        tagged.iter().map(item).collect()
    }

    #[test]
    fn a_matrix_follows_the_variables_by_name() {
        let matrix = vec![vec![None, Some(0.4)], vec![Some(0.4), None]];
        let custom = Some(Arc::new(NamedMatrix { variables: vec!["a".into(), "b".into()], matrix }));
        let choice = PriorChoice { custom, ..PriorChoice::default() };
        let prior = choice.over(PriorKind::Custom, &items(&[("b", ""), ("new", ""), ("a", "")]), || None).unwrap();
        assert_eq!(prior.matrix.unwrap(), [[None, None, Some(0.4)], [None; 3], [Some(0.4), None, None]]);
    }

    #[test]
    fn groups_come_from_tags_unless_the_user_made_some() {
        let (items, mut choice) = (items(&[("a", "x"), ("b", "x"), ("c", "y")]), PriorChoice::default());
        assert_eq!(
            choice.over(choice.kind(&items), &items, || None).unwrap().groups.unwrap(),
            [&["a", "b"][..], &["c"]]
        );
        choice.groups = Some([("a".into(), "z".into()), ("dropped".into(), "w".into())].into());
        assert_eq!(choice.over(PriorKind::Grouped, &items, || None), Err(PriorLack::Groups));
    }
}
