//! Conditions on the items of a pattern.

use cooccur_transactions::{Factor, Item};
use serde::{Deserialize, Serialize};

use crate::Pattern;

/// Items to look others up in. A whole category can be thousands of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Item>")]
pub struct ItemSet(Vec<Item>);

impl ItemSet {
    /// Whether `item` is one of them.
    #[inline]
    pub fn contains(&self, item: Item) -> bool {
        self.0.binary_search(&item).is_ok()
    }

    /// The items, ascending.
    pub fn items(&self) -> &[Item] {
        &self.0
    }
}

impl From<Vec<Item>> for ItemSet {
    fn from(mut items: Vec<Item>) -> Self {
        items.sort_unstable();
        items.dedup();
        Self(items)
    }
}

/// Conditions on a set of items. The default admits every set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ItemFilter {
    /// The set holds every one of these.
    pub all: ItemSet,
    /// The set holds at least one item of each of these.
    pub any: Vec<ItemSet>,
    /// The set holds nothing but these.
    pub only: Option<ItemSet>,
    /// The set holds none of these.
    pub none: ItemSet,
    /// The items of the set have two values or more of this level. A missing one does not count.
    pub across: Option<Factor>,
}

impl ItemFilter {
    /// Whether `item` may be in an admitted set.
    pub fn allows(&self, item: Item) -> bool {
        !self.none.contains(item) && self.only.as_ref().is_none_or(|only| only.contains(item))
    }

    /// Whether `items` hold what is required. Every superset then does too.
    pub fn is_met_by(&self, items: impl Iterator<Item = Item> + Clone) -> bool {
        self.all.items().iter().all(|&wanted| items.clone().any(|item| item == wanted))
            && self.any.iter().all(|wanted| items.clone().any(|item| wanted.contains(item)))
            && self.is_spanned_by(items)
    }

    /// Whether `items` meet the condition `across`.
    pub fn is_spanned_by(&self, items: impl Iterator<Item = Item>) -> bool {
        self.across.as_ref().is_none_or(|level| {
            let mut values = items.filter_map(|item| value(level, item));
            values.next().is_some_and(|first| values.any(|other| other != first))
        })
    }

    /// Whether a further `item` brings `items` nearer to what is required.
    pub fn is_helped_by(&self, items: impl Iterator<Item = Item> + Clone, item: Item) -> bool {
        let is_first_of =
            |set: &ItemSet| set.contains(item) && !items.clone().any(|held| set.contains(held));
        let is_new_in = |level: &Factor| {
            let own = value(level, item);
            own.is_some() && items.clone().all(|held| value(level, held) != own)
        };
        self.all.contains(item)
            || self.any.iter().any(is_first_of)
            || (!self.is_spanned_by(items.clone()) && self.across.as_ref().is_some_and(is_new_in))
    }

    /// Whether a set passes all conditions.
    pub fn admits(&self, items: impl Iterator<Item = Item> + Clone) -> bool {
        self.is_met_by(items.clone()) && items.into_iter().all(|item| self.allows(item))
    }
}

#[inline]
fn value(level: &Factor, item: Item) -> Option<u32> {
    level.codes().get(item as usize).copied().filter(|&code| code != Factor::MISSING)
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
