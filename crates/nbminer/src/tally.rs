//! Counting the other items in the baskets of an itemset.

use cooccur_bits::{BitRows, Count, with_simd};
use cooccur_transactions::{Counter, Item};
use rayon::prelude::*;

use crate::store::Store;

/// With this many vectors of counters for each row, a list of the rows' items finds the used counters
/// faster than a scan.
const VECTORS_PER_ROW: usize = 8;
/// So many rows, or one for each counter, are worth a task that an idle thread may take.
const ROWS_PER_TASK: usize = 1 << 16;

/// One thread's counters. Most itemsets are in so few rows that bytes can count those.
pub(crate) struct Tally<'a> {
    of_few: Counters<'a, u8>,
    of_many: Counters<'a, u32>,
    has_few: bool,
    often: Vec<(Item, u32)>,
}

/// Compiles an expression for the counters that are in use.
macro_rules! with_counters {
    ($tally:expr, $counters:ident => $body:expr) => {
        if $tally.has_few {
            let $counters = &mut $tally.of_few;
            $body
        } else {
            let $counters = &mut $tally.of_many;
            $body
        }
    };
}

impl<'a> Tally<'a> {
    pub(crate) fn new(store: &'a Store<'a>) -> Self {
        let (of_few, of_many) =
            (Counters::new(store, Counter::for_few), Counters::new(store, Counter::new));
        Self { of_few, of_many, has_few: true, often: Vec::new() }
    }

    /// Counts the items outside `itemset` in `rows`, which all hold it. [`Tally::drain`] must follow.
    pub(crate) fn count(&mut self, itemset: &[Item], rows: &[u32]) {
        self.has_few = rows.len() <= u8::MAX.into();
        if self.has_few {
            self.of_few.add(rows);
        } else {
            self.of_many.add_in_parts(rows);
        }
        with_counters!(self, it => for &item in itemset {
            it.counter.counts_mut()[item as usize] = 0;
        });
    }

    /// The sum of what was just [counted](Tally::count) for the same itemset and rows.
    pub(crate) fn total(&mut self, itemset: &[Item], rows: &[u32]) -> u64 {
        with_counters!(self, it => it.total(itemset, rows))
    }

    /// The items that reached their thresholds, with their counts; see [`Counter::drain`].
    #[inline]
    pub(crate) fn drain(
        &mut self,
        floor: u32,
        least: impl FnMut(usize) -> u32,
    ) -> &mut Vec<(Item, u32)> {
        with_counters!(self, it => {
            let added = it.all_flat.map(|len| &it.flat[..len]);
            it.counter.drain(it.store.items(), added, floor, least, &mut self.often);
        });
        &mut self.often
    }
}

struct Counters<'a, C> {
    store: &'a Store<'a>,
    counter: Counter<C>,
    flat: Vec<Item>,
    /// If the start of `flat` has everything that was counted, its length.
    all_flat: Option<usize>,
}

impl<'a, C: Count> Counters<'a, C> {
    fn new(store: &'a Store<'a>, counter: fn(usize) -> Counter<C>) -> Self {
        let counter = counter(BitRows::counters_for(store.items()));
        Self { store, counter, flat: Vec::new(), all_flat: None }
    }

    #[inline]
    fn add(&mut self, rows: &[u32]) {
        let Self { store, counter, flat, all_flat } = self;
        let (short, long) = store.split_long(rows);
        *all_flat = None;
        if short.len() <= store.items() / (VECTORS_PER_ROW * C::LANES) || store.are_few(short) {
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

    fn total(&mut self, itemset: &[Item], rows: &[u32]) -> u64 {
        let counts = self.counter.counts_mut();
        let cells = match self.all_flat {
            Some(cells) => cells,
            // A vector of counters is summed in the time that one row's size is looked up.
            None if rows.len() * C::LANES > counts.len() => {
                return with_simd(
                    #[inline(always)]
                    || counts.iter().map(|&count| u64::from(count.into())).sum(),
                );
            }
            None => rows.iter().map(|&row| self.store.size_of(row)).sum(),
        };
        (cells - itemset.len() * rows.len()) as u64
    }
}

impl Counters<'_, u32> {
    /// Offers parts of a long list to other threads, so that no common item keeps them waiting.
    fn add_in_parts(&mut self, rows: &[u32]) {
        let parts = rows.len() / ROWS_PER_TASK.max(self.store.items());
        if parts <= 1 || rayon::current_num_threads() == 1 {
            return self.add(rows);
        }
        let count = |rows: &[u32]| {
            let mut part = Self::new(self.store, Counter::new);
            part.add(rows);
            part.counter
        };
        let share = rows.len().div_ceil(parts.min(rayon::current_num_threads()));
        for mut part in rows.par_chunks(share).map(count).collect::<Vec<_>>() {
            let counts = self.counter.counts_mut().iter_mut();
            counts.zip(part.counts_mut()).for_each(|(count, more)| *count += *more);
        }
        self.all_flat = None;
    }
}
