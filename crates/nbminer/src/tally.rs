//! Counting the other items in the baskets of an itemset.

use cooccur_bits::{BitRows, with_simd};
use cooccur_transactions::{Counter, Item};
use rayon::prelude::*;

use crate::store::Store;

/// With this many counters for each row, a list of the rows' items finds the used counters faster
/// than a scan.
const COUNTERS_PER_ROW: usize = 128;
/// So many counters are summed in the time that one row's size is looked up.
const COUNTERS_PER_LOOKUP: usize = 16;
/// So many rows, or one for each counter, are worth a task that an idle thread may take.
const ROWS_PER_TASK: usize = 1 << 16;

/// One thread's counters.
pub(crate) struct Tally<'a> {
    store: &'a Store<'a>,
    counter: Counter,
    flat: Vec<Item>,
    /// If the start of `flat` has everything that was counted, its length.
    all_flat: Option<usize>,
    often: Vec<(Item, u32)>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(store: &'a Store<'a>) -> Self {
        let counter = Counter::new(BitRows::counters_for(store.items()));
        Self { store, counter, flat: Vec::new(), all_flat: None, often: Vec::new() }
    }

    /// Counts the items outside `itemset` in `rows`, which all hold it. [`Tally::drain`] must follow.
    pub(crate) fn count(&mut self, itemset: &[Item], rows: &[u32]) {
        let tasks = rows.len() / ROWS_PER_TASK.max(self.store.items());
        match if tasks > 1 { tasks.min(rayon::current_num_threads()) } else { 1 } {
            1 => self.add(rows),
            tasks => self.add_in_parts(rows, tasks),
        }
        itemset.iter().for_each(|&item| self.counter.counts_mut()[item as usize] = 0);
    }

    /// The sum of what was just [counted](Tally::count) for the same itemset and rows.
    pub(crate) fn total(&mut self, itemset: &[Item], rows: &[u32]) -> u64 {
        let counts = self.counter.counts_mut();
        let cells = match self.all_flat {
            Some(cells) => cells,
            None if rows.len() * COUNTERS_PER_LOOKUP > counts.len() => {
                return with_simd(
                    #[inline(always)]
                    || counts.iter().copied().map(u64::from).sum(),
                );
            }
            None => rows.iter().map(|&row| self.store.size_of(row)).sum(),
        };
        (cells - itemset.len() * rows.len()) as u64
    }

    /// Offers parts of a long list to other threads, so that no common item keeps them waiting.
    fn add_in_parts(&mut self, rows: &[u32], parts: usize) {
        let count = |rows: &[u32]| {
            let mut part = Self::new(self.store);
            part.add(rows);
            part.counter
        };
        let parts: Vec<Counter> = rows.par_chunks(rows.len().div_ceil(parts)).map(count).collect();
        for mut part in parts {
            let counts = self.counter.counts_mut().iter_mut();
            counts.zip(part.counts_mut()).for_each(|(count, more)| *count += *more);
        }
        self.all_flat = None;
    }

    #[inline]
    fn add(&mut self, rows: &[u32]) {
        let Self { store, counter, flat, all_flat, .. } = self;
        let (short, long) = store.split_long(rows);
        *all_flat = None;
        if short.len() <= store.items() / COUNTERS_PER_ROW || store.are_few(short) {
            let len = store.gather(short, flat);
            counter.add(&flat[..len]);
            *all_flat = long.is_empty().then_some(len);
        } else {
            store.count_many(short, counter);
        }
        if !long.is_empty() {
            store.count_long(long, counter);
        }
    }

    /// The items that reached their thresholds, with their counts; see [`Counter::drain`].
    #[inline]
    pub(crate) fn drain(
        &mut self,
        floor: u32,
        least: impl FnMut(usize) -> u32,
    ) -> &mut Vec<(Item, u32)> {
        let added = self.all_flat.map(|len| &self.flat[..len]);
        self.counter.drain(self.store.items(), added, floor, least, &mut self.often);
        &mut self.often
    }
}
