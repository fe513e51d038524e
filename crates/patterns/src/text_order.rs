//! The order of items by their labels.

use cooccur_transactions::{Dictionary, Item, Labels};
use rayon::prelude::*;

/// Sorts items by their labels, code point by code point, without looking at the labels again.
#[derive(Clone, Debug, Default)]
pub struct TextOrder {
    ranks: Vec<u32>,
}

impl TextOrder {
    /// The order of a dictionary's items as they are [shown](Dictionary::shown).
    pub fn new(dictionary: &Dictionary) -> Self {
        Self::of(dictionary.all_shown())
    }

    /// The order that names do not change, by which ties are settled.
    pub fn of_ids(dictionary: &Dictionary) -> Self {
        Self::of(dictionary.labels())
    }

    fn of(texts: &Labels) -> Self {
        let mut sorted: Vec<(&str, usize)> = texts.iter().zip(0..).collect();
        sorted.par_sort_unstable();
        let mut ranks = vec![0; sorted.len()];
        for (rank, (_, item)) in (0..).zip(sorted) {
            ranks[item] = rank;
        }
        Self { ranks }
    }

    /// The number of items whose labels come before that of `item`.
    #[inline]
    pub fn rank(&self, item: Item) -> u32 {
        self.ranks[item as usize]
    }

    /// Replaces the contents of `sorted` with `items` in text order.
    #[inline]
    pub fn sort_into(&self, items: &[Item], sorted: &mut Vec<Item>) {
        sorted.clear();
        sorted.extend_from_slice(items);
        sorted.sort_unstable_by_key(|&item| self.rank(item));
    }

    /// A key that orders sets of items as their sorted lists of labels.
    pub fn key(&self, items: &[Item]) -> Vec<u32> {
        let mut ranks: Vec<u32> = items.iter().map(|&item| self.rank(item)).collect();
        ranks.sort_unstable();
        ranks
    }
}
