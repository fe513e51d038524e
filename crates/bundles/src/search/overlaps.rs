//! Whether a set shares two items with any of some others.

use cooccur_transactions::Item;
use hashbrown::HashMap;

use super::candidate::staple_above;
use crate::evidence::Evidence;

/// Some sets, by their items.
#[derive(Default)]
pub(super) struct Overlaps {
    /// For each item, the sets that hold it, ascending.
    holders: HashMap<Item, Vec<u32>>,
    sets: u32,
}

impl Overlaps {
    /// Adds a set of different items.
    pub(super) fn add(&mut self, items: &[Item]) {
        for &item in items {
            self.holders.entry(item).or_default().push(self.sets);
        }
        self.sets += 1;
    }

    /// Whether any set holds `item`.
    pub(super) fn has(&self, item: Item) -> bool {
        self.holders.contains_key(&item)
    }

    /// Whether one set holds both items.
    pub(super) fn hold(&self, pair: [Item; 2]) -> bool {
        let [Some(a), Some(b)] = pair.map(|item| self.holders.get(&item)) else { return false };
        let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
        few.iter().any(|set| many.binary_search(set).is_ok())
    }

    /// Whether one set holds two of `items`, not both staples. The two would then compete for hits.
    pub(super) fn compete_with(&self, items: &[Item], evidence: &Evidence<'_>) -> bool {
        let staple_above = 2 * staple_above(items, evidence);
        let mut shared: Vec<(u32, bool)> = Vec::new();
        for &item in items {
            let is_staple = evidence.count(item) > staple_above;
            shared
                .extend(self.holders.get(&item).into_iter().flatten().map(|&set| (set, is_staple)));
        }
        shared.sort_unstable();
        shared.windows(2).any(|two| two[0].0 == two[1].0 && !two[0].1)
    }
}
