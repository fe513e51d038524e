//! Each item's baskets.

use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

/// An item in one of so many baskets, or more, also has a bitmap. That bounds the bitmaps at 32
/// bytes an incidence.
const SPARSEST_BITMAP: usize = 128;

/// Each item's baskets, ascending. Their entries, item after item, number the *incidences*.
pub(crate) struct Postings {
    lists: Rows,
    /// Empty for a rare item.
    bitmaps: Vec<Vec<Word>>,
}

/// Which of 64 baskets hold an item, and how many earlier ones do.
#[derive(Clone, Copy, Default)]
struct Word {
    bits: u64,
    before: u32,
}

/// Finds a basket among those of a frequent item in constant time.
#[derive(Clone, Copy)]
pub(crate) struct Bitmap<'a>(&'a [Word]);

impl Postings {
    pub(crate) fn new(rows: &Rows, items: usize) -> Self {
        let lists = rows.transpose(items);
        let bitmap = |item: usize| {
            if lists[item].len() * SPARSEST_BITMAP < rows.len() {
                return Vec::new();
            }
            let mut words = vec![Word::default(); rows.len().div_ceil(64)];
            for (place, &basket) in (0..lists[item].len() as u32).zip(&lists[item]).rev() {
                let word = &mut words[basket as usize / 64];
                *word = Word { bits: word.bits | 1 << (basket % 64), before: place };
            }
            words
        };
        Self { bitmaps: (0..items).into_par_iter().map(bitmap).collect(), lists }
    }

    pub(crate) fn items(&self) -> usize {
        self.lists.len()
    }

    pub(crate) fn incidences(&self) -> usize {
        self.lists.values().len()
    }

    #[inline]
    pub(crate) fn of(&self, item: Item) -> &[u32] {
        &self.lists[item as usize]
    }

    /// The number of the incidence of `item` in the basket at `place` among its own.
    #[inline]
    pub(crate) fn incidence(&self, item: Item, place: u32) -> usize {
        self.lists.bounds()[item as usize] + place as usize
    }

    #[inline]
    pub(crate) fn bitmap(&self, item: Item) -> Option<Bitmap<'_>> {
        let words = &self.bitmaps[item as usize];
        (!words.is_empty()).then_some(Bitmap(words))
    }
}

impl Bitmap<'_> {
    #[inline]
    pub(crate) fn holds(self, basket: u32) -> bool {
        self.0[basket as usize / 64].bits >> (basket % 64) & 1 == 1
    }

    /// The place of a basket that holds the item, among all that do.
    #[inline]
    pub(crate) fn place(self, basket: u32) -> u32 {
        let Word { bits, before } = self.0[basket as usize / 64];
        before + (bits & ((1 << (basket % 64)) - 1)).count_ones()
    }
}
