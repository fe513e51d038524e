//! Which itemsets can lead to a result that the user wants.

use cooccur_patterns::{Constraints, ItemFilter, Pattern};
use cooccur_transactions::Item;

use crate::NbSearch;

/// An itemset's votes all come from its subsets. So leaving out an itemset is exact as long as
/// no result holds it.
///
/// With [`ItemFilter::across`], an itemset within one category is left out although a result might
/// hold it, since such itemsets are most of a shop's search. That only withholds votes, so it adds
/// no result.
pub(crate) struct Scope<'a> {
    settings: &'a NbSearch,
    /// Absent if they admit everything.
    constraints: Option<&'a Constraints>,
    /// The items that a rule's right side adds to the itemset that it is found at.
    right: usize,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(settings: &'a NbSearch) -> Self {
        let constraints = Some(&settings.constraints).filter(|it| **it != Constraints::default());
        Self { settings, constraints, right: usize::from(settings.rules) }
    }

    /// Whether `itemset` can be part of a wanted itemset, or of a wanted rule's left side.
    #[inline]
    pub(crate) fn needs(&self, itemset: &[Item]) -> bool {
        let fits = |more: usize| itemset.len() + more <= self.settings.max_len;
        self.constraints.map_or(fits(self.right), |Constraints { items, lhs, .. }| {
            itemset.iter().all(|&item| items.allows(item) && lhs.allows(item))
                && (itemset.len() < 2 || items.is_spanned_by(itemset.iter().copied()))
                && fits(lacks(items, itemset))
                && fits(lacks(lhs, itemset) + self.right)
        })
    }

    /// Whether it [needs](Scope::needs) every itemset of this length.
    #[inline]
    pub(crate) fn needs_all(&self, length: usize) -> bool {
        self.constraints.is_none() && length + self.right <= self.settings.max_len
    }

    #[inline]
    pub(crate) fn wants(&self, lhs: &[Item], rhs: &[Item]) -> bool {
        let pattern = Pattern { rhs, ..Pattern::itemset(lhs, 0, 0) };
        pattern.length() >= self.settings.min_len
            && self.constraints.is_none_or(|given| given.admits(&pattern))
    }
}

/// The fewest items that `itemset` needs to meet `filter`, or fewer.
fn lacks(filter: &ItemFilter, itemset: &[Item]) -> usize {
    let absent = filter.all.items().iter().filter(|item| !itemset.contains(item));
    absent.count().max((!filter.is_met_by(itemset.iter().copied())).into())
}
