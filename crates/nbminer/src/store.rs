//! The baskets, laid out for counting and for narrowing down.

use std::sync::OnceLock;

use cooccur_bits::{BitRows, intersect_lists, prefetch};
use cooccur_transactions::{Counter, Item, Rows, Transactions};
use rayon::prelude::*;

/// A basket is also kept as bits if those take no more than this for each of its items.
const ROW_BITS_PER_INCIDENCE: usize = 64;
/// Or this many, as long as the bits of all such baskets fit the processor's cache.
const CACHED_ROW_BITS_PER_INCIDENCE: usize = 256;
const CACHE_BITS: usize = 8 * (16 << 20);
/// The most memory for the frequent items' sets of rows, in bits, unless they fit the cache.
const SET_BITS_PER_INCIDENCE: usize = 16;
/// What a list costs to count, apart from two cycles for each item.
const CYCLES_PER_ROW: usize = 8;

/// The baskets as rows in ascending order of size.
///
/// In that order any ascending list of rows has equal sizes together, and the long rows last.
pub(crate) struct Store {
    rows: Rows,
    /// For each row, its position among the baskets.
    positions: Vec<u32>,
    /// For each size up to one past the largest, the first row that is at least so large.
    first_of_size: Vec<usize>,
    by_item: Rows,
    /// The rows from `first_long` on.
    long: BitRows,
    first_long: usize,
    /// For the most frequent items, their rows as bits. Each is built on first use.
    sets: Vec<OnceLock<Box<[u64]>>>,
    /// The rows from here on are counted in results, but are no evidence.
    first_aside: usize,
}

impl Store {
    pub(crate) fn new(baskets: &Transactions) -> Self {
        let items = baskets.dictionary().len();
        let (first_of_size, order) = group_by_size(baskets.rows()).into_parts();
        let rows = Rows::gather(order.len(), |row| &baskets.rows()[order[row] as usize]);

        let row_bits = BitRows::counters_for(items);
        let [first_long, first_cached] = [ROW_BITS_PER_INCIDENCE, CACHED_ROW_BITS_PER_INCIDENCE]
            .map(|most| first_of_size.get(row_bits / most).copied().unwrap_or(rows.len()));
        let fits = (rows.len() - first_cached) * row_bits <= CACHE_BITS;
        let first_long = if fits { first_cached } else { first_long };
        let long = BitRows::new(rows.len() - first_long, items, |row| &rows[first_long + row]);
        let set_bits = (SET_BITS_PER_INCIDENCE * baskets.incidences()).max(CACHE_BITS / 4);
        let sets = vec![OnceLock::new(); items.min(set_bits / rows.len().max(1))];
        let (by_item, first_aside) = (rows.transpose(items), rows.len());
        Self { rows, positions: order, first_of_size, by_item, long, first_long, sets, first_aside }
    }

    /// Takes the baskets of at least `size` items out of the evidence, and returns their number.
    pub(crate) fn set_aside(&mut self, size: usize) -> usize {
        self.first_aside = self.first_of_size.get(size).copied().unwrap_or(self.rows.len());
        self.rows.len() - self.first_aside
    }

    /// Splits ascending rows into those that are evidence and those that are set aside.
    #[inline]
    pub(crate) fn split_aside<'r>(&self, rows: &'r [u32]) -> (&'r [u32], &'r [u32]) {
        split_before(rows, self.first_aside)
    }

    /// Splits ascending rows into those to count as lists, and those that are quicker as bits.
    #[inline]
    pub(crate) fn split_long<'r>(&self, rows: &'r [u32]) -> (&'r [u32], &'r [u32]) {
        let (short, long) = split_before(rows, self.first_long);
        let typical = long.get(long.len() / 2).map_or(0, |&row| self.rows[row as usize].len());
        let as_lists = long.len() * (CYCLES_PER_ROW + 2 * typical);
        if self.long.cost(long.len()) < as_lists { (short, long) } else { (rows, &[]) }
    }

    #[inline]
    pub(crate) fn rows(&self) -> &Rows {
        &self.rows
    }

    pub(crate) fn items(&self) -> usize {
        self.by_item.len()
    }

    /// The rows that hold `item`, ascending.
    #[inline]
    pub(crate) fn rows_of(&self, item: Item) -> &[u32] {
        &self.by_item[item as usize]
    }

    /// The positions of some rows among the baskets.
    #[inline]
    pub(crate) fn positions<'r>(
        &self,
        rows: impl IntoIterator<Item = &'r u32>,
    ) -> impl Iterator<Item = u32> {
        rows.into_iter().map(|&row| self.positions[row as usize])
    }

    /// The median size of the rows that are not empty.
    pub(crate) fn median_size(&self) -> usize {
        let middle = self.first_of_size.get(1).map_or(0, |first| first.midpoint(self.rows.len()));
        if middle < self.rows.len() { self.rows[middle].len() } else { 0 }
    }

    /// The number of rows of a size that occurs.
    pub(crate) fn count_of_size(&self, size: usize) -> usize {
        self.first_of_size[size + 1] - self.first_of_size[size]
    }

    /// Each size that is evidence, with its number of rows.
    pub(crate) fn size_counts(&self) -> impl Iterator<Item = (usize, usize)> {
        let tested = self.first_of_size.windows(2).take_while(|rows| rows[0] < self.first_aside);
        tested.map(|rows| rows[1] - rows[0]).enumerate()
    }

    /// Each size among ascending `rows`, with the rows that have it.
    #[inline]
    pub(crate) fn by_size<'r>(
        &self,
        mut rows: &'r [u32],
    ) -> impl Iterator<Item = (usize, &'r [u32])> {
        std::iter::from_fn(move || {
            let size = self.rows[*rows.first()? as usize].len();
            let run;
            (run, rows) = split_before(rows, self.first_of_size[size + 1]);
            Some((size, run))
        })
    }

    /// Counts the items of many ascending `rows`, and returns their number.
    ///
    /// Among rows of one size, a row's place follows from its number, which saves a cache miss.
    pub(crate) fn count_many(&self, rows: &[u32], counter: &mut Counter) -> usize {
        const LEAD: usize = 24;
        let mut total = 0;
        for (size, run) in self.by_size(rows) {
            let first = self.first_of_size[size];
            let values = &self.rows.values()[self.rows.bounds()[first]..];
            let start = |row: u32| (row as usize - first) * size;
            let fetch = |&row: &u32| {
                prefetch(values, start(row));
                prefetch(values, start(row) + size - 1);
            };
            let mut later = run.iter();
            later.by_ref().take(LEAD).for_each(fetch);
            for &row in run {
                later.next().inspect(|row| fetch(row));
                counter.add(&values[start(row)..][..size]);
            }
            total += size * run.len();
        }
        total
    }

    /// Adds to each item's counter the number of these long rows that hold it.
    #[inline]
    pub(crate) fn count_long(&self, rows: &[u32], counters: &mut [u32]) {
        self.long.count(rows.iter().map(|&row| row as usize - self.first_long), counters);
    }

    /// Those of a few `rows` that hold `item`.
    pub(crate) fn holding<'r>(&self, rows: &'r [u32], item: Item) -> impl Iterator<Item = &'r u32> {
        rows.iter().filter(move |&&row| self.rows[row as usize].binary_search(&item).is_ok())
    }

    /// Replaces `kept` with the `count` of `rows` that hold `item`.
    #[inline]
    pub(crate) fn narrow(&self, rows: &[u32], item: Item, count: u32, kept: &mut Vec<u32>) {
        kept.resize(count as usize + 1, 0);
        match self.sets.get(item as usize) {
            Some(set) => {
                let set = set.get_or_init(|| self.set_of(item));
                filter(rows, kept, |row| set[row as usize / 64] >> (row % 64) & 1 != 0);
            }
            None => _ = intersect_lists(rows, self.rows_of(item), kept),
        }
        kept.pop();
    }

    fn set_of(&self, item: Item) -> Box<[u64]> {
        let mut set = vec![0; self.rows.len().div_ceil(64)].into_boxed_slice();
        self.rows_of(item).iter().for_each(|&row| set[row as usize / 64] |= 1 << (row % 64));
        set
    }
}

/// For each size, the rows that have it.
fn group_by_size(rows: &Rows) -> Rows {
    const ROWS_PER_TASK: usize = 1 << 15;
    let sizes = rows.bounds().par_windows(2).map(|row| (row[1] - row[0]) as u32);
    let sizes: Vec<u32> = sizes.with_min_len(ROWS_PER_TASK).collect();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    let bounds = (0..sizes.len() + 1).into_par_iter().with_min_len(ROWS_PER_TASK).collect();
    Rows::from_parts(bounds, sizes).transpose(largest as usize + 1)
}

/// Splits ascending rows into those before `row` and the rest.
#[inline]
pub(crate) fn split_before(rows: &[u32], row: usize) -> (&[u32], &[u32]) {
    if rows.last().is_none_or(|&last| (last as usize) < row) {
        return (rows, &[]);
    }
    rows.split_at(rows.partition_point(|&other| (other as usize) < row))
}

/// Copies the rows that pass, without a branch on them. `kept` has one place to spare.
#[inline]
fn filter(rows: &[u32], kept: &mut [u32], passes: impl Fn(u32) -> bool) {
    let mut len = 0;
    for &row in rows {
        kept[len] = row;
        len += usize::from(passes(row));
    }
    debug_assert_eq!(len + 1, kept.len());
}
