//! Conditions on the items of a pattern.

use cooccur_transactions::Item;
use serde::{Deserialize, Serialize};

use crate::Pattern;

/// Conditions on a set of items. The default admits every set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ItemFilter {
    /// The set holds every one of these.
    pub all: Vec<Item>,
    /// The set holds at least one of these.
    pub any: Option<Vec<Item>>,
    /// The set holds nothing but these.
    pub only: Option<Vec<Item>>,
    /// The set holds none of these.
    pub none: Vec<Item>,
}

impl ItemFilter {
    /// Whether `item` may be in an admitted set.
    pub fn allows(&self, item: Item) -> bool {
        !self.none.contains(&item) && self.only.as_ref().is_none_or(|only| only.contains(&item))
    }

    /// Whether `items` hold what is required. Every superset then does too.
    pub fn is_met_by(&self, items: impl Iterator<Item = Item> + Clone) -> bool {
        let holds = |wanted: &Item| items.clone().any(|item| item == *wanted);
        self.all.iter().all(holds) && self.any.as_ref().is_none_or(|any| any.iter().any(holds))
    }

    /// Whether a set passes all four conditions.
    pub fn admits(&self, items: impl Iterator<Item = Item> + Clone) -> bool {
        self.is_met_by(items.clone()) && items.into_iter().all(|item| self.allows(item))
    }

    /// Whether the empty set fails.
    pub fn requires_items(&self) -> bool {
        !self.all.is_empty() || self.any.is_some()
    }
}

/// Conditions on the items of a pattern. The default admits every pattern.
///
/// Miners prune their search with them, and they filter stored patterns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Constraints {
    /// On an itemset, or on both sides of a rule together.
    pub items: ItemFilter,
    /// On the left side of a rule.
    pub lhs: ItemFilter,
    /// On the right side of a rule.
    pub rhs: ItemFilter,
}

impl Constraints {
    /// Whether a pattern passes.
    pub fn admits(&self, pattern: &Pattern<'_>) -> bool {
        self.items.admits(pattern.items())
            && self.lhs.admits(pattern.lhs.iter().copied())
            && self.rhs.admits(pattern.rhs.iter().copied())
    }

    /// Whether there is a condition that only a rule can meet.
    pub fn concern_sides(&self) -> bool {
        self.lhs != ItemFilter::default() || self.rhs != ItemFilter::default()
    }
}
