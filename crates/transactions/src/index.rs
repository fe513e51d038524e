//! Each item's baskets as a compressed bitmap.

use rayon::prelude::*;
use roaring::RoaringBitmap;

use crate::{Item, Rows};

/// Each item's baskets as a compressed bitmap, for questions about arbitrary itemsets.
#[derive(Clone, Debug)]
pub struct Index {
    by_item: Vec<RoaringBitmap>,
    baskets: u32,
}

impl Index {
    pub(crate) fn new(rows: &Rows, items: usize) -> Self {
        // The lists of all baskets at once would take more memory than the bitmaps.
        const BASKETS_AT_ONCE: usize = 1 << 19;
        let mut by_item = vec![RoaringBitmap::new(); items];
        for first in (0..rows.len()).step_by(BASKETS_AT_ONCE) {
            let lists = match BASKETS_AT_ONCE.min(rows.len() - first) {
                all if all == rows.len() => rows.transpose(items),
                some => Rows::gather(some, |at| &rows[first + at]).transpose(items),
            };
            by_item.par_iter_mut().enumerate().for_each(|(item, bitmap)| {
                let baskets = lists[item].iter().map(|&at| first as u32 + at);
                bitmap.append(baskets).expect("ascending baskets");
            });
        }
        Self { by_item, baskets: rows.len() as u32 }
    }

    /// The baskets that hold `item`.
    pub fn of(&self, item: Item) -> &RoaringBitmap {
        &self.by_item[item as usize]
    }

    /// The baskets that hold every one of `items`; all baskets if there is none.
    pub fn holding(&self, items: &[Item]) -> RoaringBitmap {
        // The highest number is the rarest item, which keeps every step small.
        let Some(&rarest) = items.iter().max() else {
            let mut all = RoaringBitmap::new();
            all.insert_range(0..self.baskets);
            return all;
        };
        let mut others = items.iter().filter(|&&item| item != rarest).map(|&item| self.of(item));
        let Some(second) = others.next() else { return self.of(rarest).clone() };
        others.fold(self.of(rarest) & second, |common, next| common & next)
    }

    /// The number of baskets in [`Index::holding`], without building the last intersection.
    pub fn count(&self, items: &[Item]) -> u32 {
        let count = match *items {
            [] => self.baskets.into(),
            [item] => self.of(item).len(),
            [first, second] => self.of(first).intersection_len(self.of(second)),
            [first, ref rest @ ..] => self.holding(rest).intersection_len(self.of(first)),
        };
        count as u32
    }
}
