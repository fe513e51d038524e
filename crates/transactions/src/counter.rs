//! Counting which items occur in some baskets.

use cooccur_bits::{Count, GROUP, drain_counters};

use crate::Item;

/// A counter for each item, for finding those that occur often in some baskets.
///
/// The cost of one use follows the items counted, not the number of counters.
///
/// ```
/// let mut counter = cooccur_transactions::Counter::new(100);
/// let (items, mut often) = ([7, 3, 7, 9, 3], Vec::new());
/// counter.add(&items);
/// counter.drain(100, Some(&items), 2, |_| 2, &mut often);
/// often.sort_unstable();
/// assert_eq!(often, [(3, 2), (7, 2)]);
/// ```
#[derive(Debug)]
pub struct Counter<C = u32> {
    counts: Vec<C>,
}

impl Counter {
    /// The number of neighbouring items that share a threshold in [`Counter::drain`].
    pub const GROUP: usize = GROUP;

    /// Zeroed counters for the items below `items`.
    pub fn new(items: usize) -> Self {
        Self::zeroed(items)
    }
}

impl Counter<u8> {
    /// The same for at most 255 baskets at a time, which these counters search sooner.
    pub fn for_few(items: usize) -> Self {
        Self::zeroed(items)
    }
}

impl<C: Count> Counter<C> {
    fn zeroed(items: usize) -> Self {
        Self { counts: vec![C::default(); items.next_multiple_of(C::LANES)] }
    }

    /// Counts each of `items` once more.
    #[inline]
    pub fn add(&mut self, items: &[impl Copy + Into<Item>]) {
        let counts = self.counts_mut();
        for &item in items {
            counts[item.into() as usize] += 1.into();
        }
    }

    /// The counters, by item.
    #[inline]
    pub fn counts_mut(&mut self) -> &mut [C] {
        &mut self.counts
    }

    /// Zeroes the counters, and replaces `often` with each item whose count had reached
    /// `least(item / GROUP)`, and that count, in no particular order.
    ///
    /// `floor` is positive and no more than any threshold; it saves asking for most of them.
    /// Only items below `limit` may have been counted. `added`, if known, is all of them.
    #[inline]
    pub fn drain(
        &mut self,
        limit: usize,
        added: Option<&[Item]>,
        floor: u32,
        mut least: impl FnMut(usize) -> u32,
        often: &mut Vec<(Item, u32)>,
    ) {
        often.clear();
        let counts = &mut self.counts[..limit.next_multiple_of(C::LANES)];
        match added.filter(|added| added.len() < counts.len() / C::LANES) {
            None => drain_counters(counts, floor, least, |item, count| often.push((item, count))),
            Some(added) => {
                for &item in added {
                    let count = std::mem::take(&mut counts[item as usize]).into();
                    if count >= floor && count >= least(item as usize / GROUP) {
                        often.push((item, count));
                    }
                }
            }
        }
    }
}
