//! The rows of a long table, packed while they wait for the end of the file.

use cooccur_transactions::Item;

/// Stands for the next of a delivery's other quantities.
const OTHER: i16 = i16::MIN;

/// Pairs of a basket and an item from one batch, perhaps with quantities.
///
/// Nearly all the memory of reading a long table is here, so a pair takes only as many bytes as
/// the largest numbers of its batch need: usually four or five.
pub(super) struct Delivery {
    /// Whose dictionary numbers the items.
    thread: usize,
    item_bits: u8,
    pair_bytes: u8,
    /// The pairs, and enough bytes after them to load the last as a whole word.
    pairs: Box<[u8]>,
    /// Empty if there is no quantity column.
    quantities: Box<[i16]>,
    others: Box<[f64]>,
}

impl Delivery {
    pub(super) fn new(
        thread: usize,
        pairs: &[(u32, Item)],
        quantities: impl Iterator<Item = f64>,
    ) -> Self {
        let (baskets, items) = pairs.iter().fold((1, 1), |all, one| (all.0 | one.0, all.1 | one.1));
        let item_bits = items.ilog2() + 1;
        let pair_bytes = (baskets.ilog2() + 1 + item_bits).div_ceil(8) as usize;
        let mut packed = vec![0; pairs.len() * pair_bytes + 7];
        for (at, &(basket, item)) in pairs.iter().enumerate() {
            let word = u64::from(basket) << item_bits | u64::from(item);
            packed[at * pair_bytes..][..8].copy_from_slice(&word.to_le_bytes());
        }
        let mut others = Vec::new();
        let compact = |quantity: f64| match quantity as i16 {
            small if small != OTHER && f64::from(small) == quantity => small,
            _ => {
                others.push(quantity);
                OTHER
            }
        };
        Self {
            thread,
            item_bits: item_bits as u8,
            pair_bytes: pair_bytes as u8,
            pairs: packed.into(),
            quantities: quantities.map(compact).collect(),
            others: others.into(),
        }
    }

    pub(super) fn len(&self) -> usize {
        (self.pairs.len() - 7) / usize::from(self.pair_bytes)
    }

    /// The baskets and their items, which `numbers` renumbers for each thread.
    pub(super) fn pairs(&self, numbers: &[Vec<Item>]) -> impl Iterator<Item = (u32, Item)> {
        let (numbers, step) = (&numbers[self.thread], usize::from(self.pair_bytes));
        (0..self.len()).map(move |at| {
            let word = self.pairs[at * step..].first_chunk().expect("spare bytes at the end");
            let word = u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * step);
            let item = word & ((1 << self.item_bits) - 1);
            ((word >> self.item_bits) as u32, numbers[item as usize])
        })
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = f64> {
        let mut others = self.others.iter().copied();
        self.quantities.iter().map(move |&small| match small {
            OTHER => others.next().expect("one for each mark"),
            _ => small.into(),
        })
    }
}
