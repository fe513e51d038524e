//! The settings of one run, in the form that the search asks for.

use cooccur_patterns::Constraints;
use cooccur_transactions::{Item, Transactions};

use crate::project::LookBack;
use crate::settings::{Eclat, Target};

pub(crate) struct Plan<'a> {
    pub(crate) baskets: &'a Transactions,
    pub(crate) target: Target,
    pub(crate) min_count: u32,
    pub(crate) min_len: usize,
    pub(crate) max_len: usize,
    /// The most items on the right of a rule, or 0 for itemsets.
    pub(crate) max_rhs: usize,
    /// Absent if they admit everything.
    pub(crate) constraints: Option<&'a Constraints>,
    /// For each item, whether it may stand on the right. Empty without constraints.
    on_right: Vec<bool>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(settings: &'a Eclat, min_count: u32, baskets: &'a Transactions) -> Self {
        let (target, constraints) = (settings.target(), &settings.constraints);
        let (min_len, max_len) = (settings.min_len.max(1), settings.max_len.unwrap_or(usize::MAX));
        let constraints = Some(constraints).filter(|given| **given != Constraints::default());
        let max_rhs = if let Target::Rules { max_rhs, .. } = target { max_rhs } else { 0 };
        let on_right = constraints.map_or_else(Vec::new, |given| {
            let allows = |item| max_rhs > 0 && given.items.allows(item) && given.rhs.allows(item);
            (0..baskets.dictionary().len() as Item).map(allows).collect()
        });
        Self { baskets, target, min_count, min_len, max_len, max_rhs, constraints, on_right }
    }

    /// Whether `item` may be in an itemset, or on the left of a rule.
    pub(crate) fn allows_left(&self, item: Item) -> bool {
        self.constraints.is_none_or(|given| given.items.allows(item) && given.lhs.allows(item))
    }

    #[inline]
    pub(crate) fn allows_right(&self, item: Item) -> bool {
        self.on_right.get(item as usize).is_none_or(|&allowed| allowed)
    }

    /// Whether a result has every item that is in all its baskets.
    #[inline]
    pub(crate) fn takes_closures(&self) -> bool {
        matches!(self.target, Target::Closed | Target::Maximal)
    }

    #[inline]
    pub(crate) fn look_back(&self) -> LookBack {
        match self.target {
            Target::Frequent => LookBack::Never,
            Target::Closed => LookBack::ForClosure,
            Target::Maximal => LookBack::ForExtension,
            Target::Rules { .. } => LookBack::Always,
        }
    }

    /// The most items that the search branches on along one path.
    #[inline]
    pub(crate) fn max_depth(&self) -> usize {
        self.max_len - usize::from(self.max_rhs > 0)
    }

    /// Whether a node at this depth has children whose own extensions must be counted.
    #[inline]
    pub(crate) fn needs_rows(&self, depth: usize) -> bool {
        match self.target {
            Target::Frequent | Target::Rules { .. } => depth + 1 < self.max_len,
            Target::Closed | Target::Maximal => depth < self.max_len,
        }
    }
}
