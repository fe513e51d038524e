//! One itemset or rule.

use cooccur_stats::Counts;
use cooccur_transactions::Item;
use serde::{Deserialize, Serialize};

/// What a search looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Sets of items.
    #[default]
    Itemsets,
    /// Rules `lhs => rhs`.
    Rules,
}

/// How a pattern stands against a model of chance. The [`Schema`](crate::Schema) of a result says
/// which of these it has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The predicted share of real associations among findings at least this strong.
    pub precision: f64,
    /// The count that chance alone would give on average.
    pub expected: f64,
    /// The number of different customers among the baskets that hold all the items.
    pub customers: u32,
    /// Whether the pattern beats chance in baskets that it was not mined from.
    pub holds: bool,
    /// The sales of its items in its baskets, times the share of those baskets that exceeds chance.
    pub value: f64,
}

/// A view of one rule, or of one itemset, which has all its items on the left.
///
/// The items of a side are distinct, and in no particular order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern<'a> {
    /// The left side of a rule, or the items of an itemset.
    pub lhs: &'a [Item],
    /// The right side of a rule; empty for an itemset.
    pub rhs: &'a [Item],
    /// The counts, from which every measure follows.
    pub counts: Counts,
    /// Present if the miner has a model of chance.
    pub evidence: Option<Evidence>,
}

impl<'a> Pattern<'a> {
    /// An itemset that `count` of `baskets` baskets hold.
    #[inline]
    pub fn itemset(items: &'a [Item], count: u32, baskets: u32) -> Self {
        Self { lhs: items, rhs: &[], counts: Counts::of_itemset(count, baskets), evidence: None }
    }

    /// The items of both sides.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone + use<'a> {
        self.lhs.iter().chain(self.rhs).copied()
    }

    /// The number of items on both sides.
    #[inline]
    pub fn length(&self) -> usize {
        self.lhs.len() + self.rhs.len()
    }

    /// The number of baskets that hold all the items.
    #[inline]
    pub fn count(&self) -> u32 {
        self.counts.both
    }
}
