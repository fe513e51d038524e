//! Finding the good offers whose left sides a basket holds.

use cooccur_transactions::Item;

use super::NO_OFFER;
use crate::SubsetIndex;
use crate::subsets::ROOT;

/// A binary search for one item costs about as much as looking at this many children.
const CHILDREN_PER_SEARCH: usize = 8;

/// Some offers, indexed by their left sides.
#[derive(Clone, Debug)]
pub(super) struct Shelf {
    /// Ascending, and in the order of the index's sets.
    offers: Vec<u32>,
    index: SubsetIndex,
    /// For each node of the index, the best offer at it or below it.
    best: Vec<u32>,
}

impl Shelf {
    pub(super) fn new<'a>(offers: Vec<u32>, lhs: impl Fn(u32) -> &'a [Item]) -> Self {
        let index = SubsetIndex::new(offers.iter().map(|&offer| lhs(offer).iter().copied()));
        let mut best = vec![NO_OFFER; index.nodes()];
        for node in (0..best.len()).rev() {
            let own = index.sets_at(node).first().map_or(NO_OFFER, |&set| offers[set as usize]);
            best[node] = best[index.children(node)].iter().copied().fold(own, u32::min);
        }
        Self { offers, index, best }
    }

    pub(super) fn best(&self) -> u32 {
        self.best[ROOT]
    }

    /// Visits the offers that fit `basket` and beat the `bar`. Each visit gives the next bar.
    #[inline]
    pub(super) fn search(
        &self,
        basket: &mut Basket,
        mut bar: u32,
        mut visit: impl FnMut(u32, &Basket) -> u32,
    ) {
        let Self { offers, index, best } = self;
        let mut pending = std::mem::take(&mut basket.pending);
        pending.push(ROOT);
        while let Some(node) = pending.pop() {
            if best[node] >= bar {
                continue;
            }
            for offer in index.sets_at(node).iter().map(|&set| offers[set as usize]) {
                if offer >= bar {
                    break;
                }
                bar = visit(offer, basket);
            }
            let children = index.children(node);
            if children.len() > CHILDREN_PER_SEARCH * basket.items.len() {
                pending.extend(basket.items.iter().filter_map(|&item| index.child(node, item)));
                continue;
            }
            // Which children pass is too random to branch on.
            let mut end = pending.len();
            pending.extend(children.clone());
            for child in children {
                pending[end] = child;
                end += usize::from(basket.holds(index.item_at(child)) & (best[child] < bar));
            }
            pending.truncate(end);
        }
        basket.pending = pending;
    }
}

/// The basket that a thread is serving.
pub(super) struct Basket {
    items: Vec<Item>,
    is_held: Vec<bool>,
    /// Nodes that a search has yet to look at; kept for its memory.
    pending: Vec<usize>,
}

impl Basket {
    pub(super) fn new(all_items: usize) -> Self {
        Self { items: Vec::new(), is_held: vec![false; all_items], pending: Vec::new() }
    }

    /// Replaces the items.
    pub(super) fn fill(&mut self, items: impl Iterator<Item = Item>) {
        self.items.drain(..).for_each(|item| self.is_held[item as usize] = false);
        self.items.extend(items);
        self.items.iter().for_each(|&item| self.is_held[item as usize] = true);
    }

    #[inline]
    pub(super) fn holds(&self, item: Item) -> bool {
        self.is_held[item as usize]
    }
}
