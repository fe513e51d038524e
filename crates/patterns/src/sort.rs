//! Ordering patterns by a column.

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;

use crate::{Column, ColumnError, Measure, Pattern, Patterns, Schema, TextOrder, Value, ValueType};

/// An order of patterns. Undefined values come last in either direction.
///
/// As text, it is the name of its column, followed by ` reversed` if the weakest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    /// What is compared. Lists of items are compared by their labels in text order.
    pub column: Column,
    /// Whether the greatest value comes first.
    pub descending: bool,
}

impl Sort {
    /// The strongest first: numbers descend, except for p-values, and labels ascend.
    pub fn by(column: impl Into<Column>) -> Self {
        let column = column.into();
        let ascends = column.value_type().is_list() || column == Measure::FisherP.into();
        Self { column, descending: !ascends }
    }

    /// The opposite direction.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { descending: !self.descending, ..self }
    }

    /// A number that ascends in this order, and is `u64::MAX` where the value is not a number.
    #[inline]
    pub(crate) fn place(self, pattern: &Pattern<'_>) -> u64 {
        let value = self.column.number(pattern);
        if value.is_nan() {
            return u64::MAX;
        }
        // Adding zero gives both zeros one sign.
        let bits = (if self.descending { -value } else { value } + 0.0).to_bits();
        if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
    }
}

const REVERSED: &str = " reversed";

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column, if *self == Self::by(self.column) { "" } else { REVERSED })
    }
}

impl FromStr for Sort {
    type Err = ColumnError;

    fn from_str(text: &str) -> Result<Self, ColumnError> {
        let by = |name: &str| name.parse::<Column>().map(Self::by);
        text.strip_suffix(REVERSED).map_or_else(|| by(text), |name| by(name).map(Self::reversed))
    }
}

cooccur_message::serde_as_text!(Sort);

/// Gives patterns keys that ascend in the order of a [`Sort`], or are all equal without one.
#[derive(Debug)]
pub(crate) struct Sorter {
    sort: Option<Sort>,
    /// Present if the column holds items.
    text_order: Option<TextOrder>,
}

impl Sorter {
    pub(crate) fn new(sort: Option<Sort>, schema: &Schema) -> Self {
        let text_order = match sort.map(|sort| sort.column.value_type()) {
            Some(ValueType::Items) => Some(TextOrder::new(&schema.dictionary)),
            Some(ValueType::Ids) => Some(TextOrder::of_ids(&schema.dictionary)),
            _ => None,
        };
        Self { sort, text_order }
    }

    /// The key of a pattern, if it is one number that a whole family shares.
    #[inline]
    pub(crate) fn family_place(&self, base: &Pattern<'_>) -> Option<u64> {
        let Some(sort) = self.sort else { return Some(0) };
        (self.text_order.is_none() && sort.column.is_shared_by_family()).then(|| sort.place(base))
    }

    pub(crate) fn key(&self, pattern: &Pattern<'_>) -> (u64, Vec<u32>) {
        let Some(sort) = self.sort else { return (0, Vec::new()) };
        let Some(text_order) = &self.text_order else { return (sort.place(pattern), Vec::new()) };
        let (Value::Items(items) | Value::Ids(items)) = sort.column.of(pattern) else {
            unreachable!("a list column")
        };
        let mut ranks = text_order.key(items);
        if sort.descending {
            // The end mark puts a list after those that it begins.
            ranks = ranks.into_iter().map(|rank| !(rank + 1)).chain([u32::MAX]).collect();
        }
        (0, ranks)
    }

    /// Sorts ascending positions in `patterns`, keeping ties in order.
    pub(crate) fn sorted(&self, patterns: &Patterns, positions: &[usize]) -> Vec<usize> {
        let mut keyed: Vec<_> =
            positions.par_iter().map(|&at| (self.key(&patterns.get(at)), at)).collect();
        keyed.par_sort_unstable();
        keyed.into_iter().map(|(_, at)| at).collect()
    }
}
