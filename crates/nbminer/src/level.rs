//! The NB-frequent itemsets of one length.

use cooccur_bits::prefetch;
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

use crate::judge::Verdict;
use crate::store::{Narrower, Store};

const NODES_PER_TASK: usize = 1 << 12;
/// A level with more rows in all keeps none. Its children then start again from their pairs.
const MOST_KEPT_ROWS: usize = 1 << 24;

/// An itemset, as one of the level below and one more item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) parent: u32,
    pub(crate) item: Item,
    pub(crate) count: u32,
    pub(crate) customers: u32,
    pub(crate) verdict: Verdict,
}

/// The NB-frequent itemsets of one length.
pub(crate) struct Level {
    pub(crate) length: usize,
    /// Empty for single items, which are their own numbers.
    pub(crate) nodes: Vec<Node>,
    /// Each itemset, ascending.
    items: Vec<Item>,
    /// The rows of the nodes that have voted, for their children, in blocks of one length but for
    /// the last. Empty if they are not kept.
    pub(crate) kept: Vec<Rows>,
}

impl Level {
    pub(crate) fn of_singles(items: usize) -> Self {
        Self { length: 1, nodes: Vec::new(), items: (0..items as Item).collect(), kept: Vec::new() }
    }

    /// The level above, with these children of its itemsets. If it `is_searched`, siblings come
    /// together, so that they can share their parent's rows.
    pub(crate) fn above(&self, mut nodes: Vec<Node>, is_searched: bool) -> Self {
        if is_searched {
            if self.length == 1 {
                // The rows of a pair are found fastest from those of its commoner item.
                for node in &mut nodes {
                    (node.parent, node.item) =
                        (node.parent.min(node.item), node.parent.max(node.item));
                }
            }
            nodes.par_sort_unstable_by_key(|node| node.parent);
        }
        let length = self.length + 1;
        let mut items = vec![0; nodes.len() * length];
        let places = items.par_chunks_exact_mut(length).zip(&nodes).with_min_len(NODES_PER_TASK);
        places.for_each(|(place, node)| insert(self.itemset(node.parent), node.item, place));
        Self { length, nodes, items, kept: Vec::new() }
    }

    /// Whether its nodes have few enough rows in all.
    pub(crate) fn can_keep_rows(&self) -> bool {
        self.nodes.iter().map(|node| node.count as usize).sum::<usize>() <= MOST_KEPT_ROWS
    }

    #[inline]
    fn kept_rows(&self, node: u32) -> Option<&[u32]> {
        let block = self.kept.first()?.len() as u32;
        Some(&self.kept[(node / block) as usize][(node % block) as usize])
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len() / self.length
    }

    /// Asks for a node and its itemset ahead of their use.
    #[inline]
    pub(crate) fn fetch(&self, node: u32) {
        prefetch(&self.nodes, node as usize);
        prefetch(&self.items, node as usize * self.length);
    }

    #[inline]
    pub(crate) fn itemset(&self, node: u32) -> &[Item] {
        &self.items[node as usize * self.length..][..self.length]
    }
}

/// Writes an ascending itemset with one more item to `longer`, without a branch on the items.
#[inline]
pub(crate) fn insert(itemset: &[Item], mut item: Item, longer: &mut [Item]) {
    for (place, &next) in longer.iter_mut().zip(itemset) {
        (*place, item) = (next.min(item), next.max(item));
    }
    longer[itemset.len()] = item;
}

/// One thread's way to the rows of a node. It keeps those of the last node's ancestors.
pub(crate) struct Descent<'a> {
    store: &'a Store<'a>,
    narrower: Narrower<'a>,
    /// For each level, a node and its rows.
    known: Vec<(Option<u32>, Vec<u32>)>,
}

impl<'a> Descent<'a> {
    pub(crate) fn new(store: &'a Store<'a>, levels: usize) -> Self {
        Self { store, narrower: Narrower::new(store), known: vec![(None, Vec::new()); levels] }
    }

    /// The rows that hold a node of the last of `levels`, ascending.
    pub(crate) fn rows<'r>(&'r mut self, levels: &'r [Level], node: u32) -> &'r [u32] {
        let (level, below) = levels.split_last().expect("the single items come first");
        if let Some(kept) = level.kept_rows(node) {
            return kept;
        }
        let depth = below.len();
        if self.known[depth].0 != Some(node) {
            let mut rows = std::mem::take(&mut self.known[depth].1);
            match level.nodes.get(node as usize) {
                None => self.store.rows_of(node, &mut rows),
                Some(pair) if depth == 1 => self.narrower.pair(pair.parent, pair.item, &mut rows),
                Some(&Node { parent, item, count, .. }) => {
                    let store = self.store;
                    match self.rows(below, parent) {
                        all if all.len() == count as usize => all.clone_into(&mut rows),
                        all => store.holding(all, item, &mut rows),
                    }
                }
            }
            self.known[depth] = (Some(node), rows);
        }
        &self.known[depth].1
    }
}
