//! A numeric variable, stored compactly: an answer on a rating scale takes one byte.

use serde::{Deserialize, Serialize};

/// The code of a missing value in [`Column::Coded`]. A level's code is always lower.
pub const MISSING: u8 = u8::MAX;

/// One variable's values, in row order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Column {
    /// Up to 255 distinct values. `levels` ascend; each code indexes them or is [`MISSING`].
    /// A level need not occur, as after rows are filtered.
    Coded {
        #[serde(with = "serde_bytes")]
        codes: Vec<u8>,
        levels: Vec<f64>,
    },
    /// Any finite values, with NaN for missing.
    Real(Vec<f64>),
}

impl Column {
    /// Stores `values` as compactly as they allow. Anything that is not finite is missing.
    pub fn from_values(mut values: Vec<f64>) -> Self {
        let mut levels: Vec<f64> = Vec::new();
        for value in values.iter().filter(|value| value.is_finite()) {
            let place = levels.partition_point(|level| level < value);
            if levels.get(place) != Some(value) {
                levels.insert(place, *value);
            }
            if levels.len() > usize::from(MISSING) {
                values.iter_mut().filter(|value| value.is_infinite()).for_each(|value| *value = f64::NAN);
                return Self::Real(values);
            }
        }
        let code = |value: &f64| if value.is_finite() { levels.partition_point(|l| l < value) as u8 } else { MISSING };
        Self::Coded { codes: values.iter().map(code).collect(), levels }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.len(),
            Self::Real(values) => values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value in `row`, or NaN where it is missing.
    #[inline]
    pub fn value(&self, row: usize) -> f64 {
        match self {
            Self::Coded { codes, levels } => levels.get(usize::from(codes[row])).copied().unwrap_or(f64::NAN),
            Self::Real(values) => values[row],
        }
    }

    /// Every row's value, with NaN for missing.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> + Clone + '_ {
        (0..self.len()).map(|row| self.value(row))
    }

    pub fn missing_count(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.iter().filter(|&&code| code == MISSING).count(),
            Self::Real(values) => values.iter().filter(|value| value.is_nan()).count(),
        }
    }

    /// The values that occur, ascending, each with its number of rows.
    pub fn frequencies(&self) -> Vec<(f64, usize)> {
        match self {
            Self::Coded { codes, levels } => {
                let mut counts = [0; 256];
                codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
                levels.iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect()
            }
            Self::Real(values) => {
                let mut sorted: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
                sorted.sort_unstable_by(f64::total_cmp);
                sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
            }
        }
    }

    /// The given rows, in the given order. A row may repeat, as in a resample.
    pub fn take(&self, rows: &[u32]) -> Self {
        match self {
            Self::Coded { codes, levels } => {
                Self::Coded { codes: rows.iter().map(|&row| codes[row as usize]).collect(), levels: levels.clone() }
            }
            Self::Real(values) => Self::Real(rows.iter().map(|&row| values[row as usize]).collect()),
        }
    }

    /// A run of consecutive rows.
    pub fn slice(&self, rows: std::ops::Range<usize>) -> Self {
        match self {
            Self::Coded { codes, levels } => Self::Coded { codes: codes[rows].to_vec(), levels: levels.clone() },
            Self::Real(values) => Self::Real(values[rows].to_vec()),
        }
    }

    /// Reverse-scores the column: x becomes `pivot` − x, where `pivot` is the sum of the scale's two ends.
    pub fn reversed(&self, pivot: f64) -> Self {
        match self {
            Self::Coded { codes, levels } => {
                let last = levels.len().saturating_sub(1) as u8;
                Self::Coded {
                    codes: codes.iter().map(|&code| if code == MISSING { MISSING } else { last - code }).collect(),
                    levels: levels.iter().rev().map(|level| pivot - level).collect(),
                }
            }
            Self::Real(values) => Self::Real(values.iter().map(|value| pivot - value).collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_takes_a_byte_and_reads_back() {
        let column = Column::from_values(vec![5.0, f64::NAN, 1.0, 5.0]);
        assert_eq!(column, Column::Coded { codes: vec![1, MISSING, 0, 1], levels: vec![1.0, 5.0] });
        assert_eq!(column.frequencies(), [(1.0, 1), (5.0, 2)]);
        assert_eq!(column.missing_count(), 1);
    }

    #[test]
    fn the_256th_distinct_value_makes_a_column_real() {
        let first = |count: u32| Column::from_values((0..count).map(f64::from).collect());
        assert_eq!(first(255).value(254), 254.0);
        assert!(matches!(first(255), Column::Coded { .. }));
        assert!(matches!(first(256), Column::Real(_)));
    }

    #[test]
    fn reversing_keeps_gaps_and_the_order_of_levels() {
        let reversed = Column::from_values(vec![1.0, 2.0, f64::NAN]).reversed(6.0);
        assert_eq!(reversed, Column::Coded { codes: vec![1, 0, MISSING], levels: vec![4.0, 5.0] });
    }
}
