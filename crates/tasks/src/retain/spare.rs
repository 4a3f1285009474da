//! Parallel analysis can count a factor that only takes a little from other factors' items. No one can interpret that.

use super::Question;
use crate::unavailable::explained;
use itertools::Itertools;
use protocol::{Fit, Problem};

impl Question<'_> {
    /// Takes away the factors that have the largest loading of fewer than two items, until the default model has none.
    pub(super) async fn without_spare(&self, mut factors: usize) -> Result<usize, Problem> {
        while factors > 1 {
            let request = Fit { sample: self.sample.clone(), factors: Some(factors), ..Fit::default() };
            let Some(model) = explained("", Box::pin(self.context.fit(request)).await, &mut Vec::new())? else { break };
            let home = |row: &Vec<f64>| row.iter().map(|loading| loading.abs()).position_max_by(f64::total_cmp);
            let held = model.pattern.iter().map(home).duplicates().count();
            if held == factors {
                break;
            }
            factors = held.max(1);
        }
        Ok(factors)
    }
}
