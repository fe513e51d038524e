//! Counting the other items in the baskets of an itemset.

use cooccur_bits::{BitRows, FlatRows};
use cooccur_transactions::{Counter, Item};

use crate::store::Store;

/// Up to this many rows have too many different sizes for a processor to predict where each ends,
/// so they are copied into one list first.
const FEW_ROWS: usize = 256;
/// With this many counters for each row, that list also finds the used ones faster than a scan.
const COUNTERS_PER_ROW: usize = 128;

/// One thread's counters.
pub(crate) struct Tally<'a> {
    store: &'a Store,
    counter: Counter,
    cells: FlatRows,
    /// Whether `cells` has everything that was counted.
    all_in_cells: bool,
    often: Vec<(Item, u32)>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(store: &'a Store) -> Self {
        let counter = Counter::new(BitRows::counters_for(store.items()));
        Self { store, counter, cells: FlatRows::default(), all_in_cells: false, often: Vec::new() }
    }

    /// Counts the items outside `itemset` in `rows`, which all hold it, and returns their sum.
    ///
    /// [`Tally::drain`] must follow.
    pub(crate) fn count(&mut self, itemset: &[Item], rows: &[u32]) -> u64 {
        let all = self.store.rows();
        let (short, long) = self.store.split_long(rows);
        let are_few = short.len() <= FEW_ROWS.max(self.store.items() / COUNTERS_PER_ROW);
        let mut total = if are_few {
            self.cells.gather(all.values(), all.bounds(), short, Item::MAX);
            self.counter.add(self.cells.values());
            self.cells.values().len()
        } else {
            self.store.count_many(short, &mut self.counter)
        };
        if !long.is_empty() {
            self.store.count_long(long, self.counter.counts_mut());
            let counts = self.counter.counts_mut();
            total = if long.len() > counts.len() / Counter::GROUP {
                counts.iter().map(|&count| count as usize).sum()
            } else {
                total + long.iter().map(|&row| all[row as usize].len()).sum::<usize>()
            };
        }
        self.all_in_cells = are_few && long.is_empty();
        itemset.iter().for_each(|&item| self.counter.counts_mut()[item as usize] = 0);
        (total - itemset.len() * rows.len()) as u64
    }

    /// The items that reached their thresholds, with their counts; see [`Counter::drain`].
    #[inline]
    pub(crate) fn drain(
        &mut self,
        floor: u32,
        least: impl FnMut(usize) -> u32,
    ) -> &mut Vec<(Item, u32)> {
        let added = self.all_in_cells.then(|| self.cells.values());
        self.counter.drain(self.store.items(), added, floor, least, &mut self.often);
        &mut self.often
    }
}
