//! The options that the app picks for a new model. Stored models and links keep the engine's defaults.

use crate::{Item, ModelSpec, Project};
use protocol::{Correlation, Opened, Retain, Sample};

/// Asks for the number of factors that the app recommends.
pub fn recommendation(sample: Sample) -> Retain {
    Retain { sample, drop_spare: true, ..Retain::default() }
}

impl ModelSpec {
    /// `items` are those of the file's columns.
    pub fn suited_to(mut self, opened: &Opened, items: &[Item]) -> Self {
        self.drop_spare = true;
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
