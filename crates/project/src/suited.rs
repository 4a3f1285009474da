//! The options that the app picks for a new model. Stored models and links keep the engine's defaults.

use crate::{Item, ModelSpec, Project};
use protocol::{Correlation, Opened};

impl ModelSpec {
    /// `items` are those of the file's columns.
    pub fn suited_to(mut self, opened: &Opened, items: &[Item]) -> Self {
        // Pearson correlations of right-or-wrong items make factors of items that are merely equally hard.
        let mut used = opened.columns.iter().zip(items).filter(|(_, item)| self.uses(item)).peekable();
        if opened.rows > 0 && used.peek().is_some() && used.all(|(column, _)| column.levels.len() == 2) {
            self.correlation = Correlation::Polychoric;
        }
        self
    }
}

impl Project {
    /// Suits the models of a project that was made before its file was read.
    pub fn suit_to(&mut self, opened: &Opened) {
        let items = self.items(&opened.columns);
        self.all_specs_mut().for_each(|spec| *spec = spec.clone().suited_to(opened, &items));
    }
}
