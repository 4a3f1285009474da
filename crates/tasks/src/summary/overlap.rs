//! Means over sets of rows can be subtracted from each other. "Everyone" less "the men" less "the women" may leave one
//! respondent, so a summary takes a set only if no such combination comes down to a few rows.

use columns::Column;
use itertools::Itertools;
use protocol::FEWEST_SUMMARIZED;
use stats::Vector;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The sets of rows that a summary tells of.
#[derive(Clone)]
pub(super) struct Overlap {
    /// The variables of each set, by their places in the data.
    variables: Vec<Vec<usize>>,
    /// Each row's cell. A cell is the rows that belong to just the same sets.
    cells: Vec<u32>,
    /// For each cell, whether it lies in each set.
    memberships: Vec<Vec<bool>>,
}

impl Overlap {
    pub fn new(rows: usize) -> Self {
        Self { variables: Vec::new(), cells: vec![0; rows], memberships: vec![Vec::new()] }
    }

    pub fn add(&mut self, variables: &[usize], rows: impl Iterator<Item = usize>) {
        let mut is_member = vec![false; self.cells.len()];
        rows.for_each(|row| is_member[row] = true);
        let (mut parts, mut memberships) = (vec![[None; 2]; self.memberships.len()], Vec::new());
        for (cell, is_member) in self.cells.iter_mut().zip(is_member) {
            let old = *cell as usize;
            *cell = *parts[old][usize::from(is_member)].get_or_insert_with(|| {
                memberships.push([&self.memberships[old][..], &[is_member]].concat());
                memberships.len() as u32 - 1
            });
        }
        self.memberships = memberships;
        self.variables.push(variables.to_vec());
    }

    /// Whether every combination of the variable's sums, unless it cancels out, takes in enough answers. That is
    /// so if they can be dealt into as many hands, each of full rank, since it then takes in one from every hand.
    pub fn hides(&self, variable: usize, column: &Column) -> bool {
        let sets = self.variables.iter().positions(|variables| variables.contains(&variable)).collect_vec();
        let mut answers = vec![0; self.memberships.len()];
        column
            .values()
            .zip(&self.cells)
            .for_each(|(value, &cell)| answers[cell as usize] += usize::from(!value.is_nan()));
        let mut merged = BTreeMap::<Vec<bool>, usize>::new();
        for (membership, answers) in self.memberships.iter().zip(answers) {
            *merged.entry(sets.iter().map(|&set| membership[set]).collect()).or_default() += answers;
        }
        let membership = |cell: &[bool]| Vector::from_iterator(cell.len(), cell.iter().map(|&is_in| f64::from(is_in)));
        let mut cells = merged.iter().map(|(cell, &answers)| (answers, membership(cell))).collect_vec();
        (0..FEWEST_SUMMARIZED).map(|_| deal(&mut cells)).all_equal()
    }
}

/// Takes an answer from each cell of a basis, preferring the fullest cells, and returns the rank.
fn deal(cells: &mut [(usize, Vector)]) -> usize {
    cells.sort_by_key(|(answers, _)| Reverse(*answers));
    let mut basis: Vec<Vector> = Vec::new();
    for (answers, membership) in cells.iter_mut().filter(|(answers, _)| *answers > 0) {
        let beyond = basis.iter().fold(membership.clone(), |rest, axis| &rest - axis * axis.dot(&rest));
        if let Some(axis) = beyond.try_normalize(1e-9) {
            basis.push(axis);
            *answers -= 1;
        }
    }
    basis.len()
}
