//! Statements about the value of one column.

use std::collections::HashSet;

use crate::{Column, RowSet, TableError, TruthValues};

/// A range of numbers. An infinite bound leaves its side open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The least number in it.
    pub low: f64,
    /// The greatest number in it.
    pub high: f64,
}

impl Interval {
    /// `low ≤ x ≤ high`
    pub fn closed(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// `low < x ≤ high`
    pub fn left_open(low: f64, high: f64) -> Self {
        Self { low: low.next_up(), high }
    }

    /// `low ≤ x < high`
    pub fn right_open(low: f64, high: f64) -> Self {
        Self { low, high: high.next_down() }
    }

    /// Whether a number is in it. NaN is not.
    #[inline]
    pub fn contains(self, number: f64) -> bool {
        (self.low <= number) & (number <= self.high)
    }

    /// The positions of the `numbers` that are in it.
    pub fn rows(self, numbers: &[f64]) -> RowSet {
        RowSet::from_values(numbers, |&number| self.contains(number))
    }
}

/// A statement about the value of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// A Boolean value is true.
    True,
    /// A label is one of these. One that the column lacks matches nothing.
    OneOf(Vec<String>),
    /// A number is in this interval.
    Within(Interval),
}

impl Predicate {
    /// Where it holds in a `column` of its type. It is unknown where the value is missing.
    pub fn evaluate(&self, column: &Column) -> Result<TruthValues, TableError> {
        let holds = match self {
            Self::True => return column.booleans().cloned(),
            Self::Within(interval) => interval.rows(column.numbers()?),
            Self::OneOf(labels) => {
                let (categories, labels) = (column.categories()?, HashSet::<_>::from_iter(labels));
                let chosen: Vec<_> =
                    categories.levels().iter().map(|l| labels.contains(l)).collect();
                RowSet::from_values(categories.codes(), |&c| chosen.get(c as usize) == Some(&true))
            }
        };
        Ok(TruthValues::new(&holds, &column.values.known()))
    }
}
