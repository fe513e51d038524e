//! The baskets, laid out for counting and for narrowing down.

mod cells;
mod narrow;
mod postings;
mod sizes;
#[cfg(test)]
mod tests;

use cooccur_bits::{BitRows, Count};
use cooccur_transactions::{Counter, Item, Transactions};

use self::cells::Cells;
pub(crate) use self::narrow::Narrower;
use self::postings::Postings;
use self::sizes::{Sizes, split_before};

/// A basket is also kept as bits if those take no more than this for each of its items.
const ROW_BITS_PER_INCIDENCE: usize = 32;
/// Or this many, as long as the bits of all such baskets fit the processor's cache.
const CACHED_ROW_BITS_PER_INCIDENCE: usize = 256;
const CACHE_BITS: usize = 8 * (16 << 20);
/// What a list costs to count, apart from two cycles for each item.
const CYCLES_PER_ROW: usize = 8;

/// The baskets as rows in ascending order of size.
///
/// In that order any ascending list of rows has equal sizes together, and the long rows last.
pub(crate) struct Store<'a> {
    baskets: &'a Transactions,
    rows: AnyCells,
    /// For each row, its position among the baskets.
    positions: Vec<u32>,
    postings: Postings,
    /// The rows from `first_long` on.
    long: BitRows,
    first_long: usize,
    /// The rows from here on are counted in results, but are no evidence.
    first_aside: usize,
}

enum AnyCells {
    Narrow(Cells<u16>),
    Wide(Cells<u32>),
}

/// Compiles an expression for both widths of cells.
macro_rules! with_cells {
    ($any:expr, $cells:ident => $body:expr) => {
        match $any {
            AnyCells::Narrow($cells) => $body,
            AnyCells::Wide($cells) => $body,
        }
    };
}

impl<'a> Store<'a> {
    pub(crate) fn new(baskets: &'a Transactions) -> Self {
        let (items, len) = (baskets.dictionary().len(), baskets.len());
        let (rows, positions) = if items <= 1 << u16::BITS {
            let (cells, positions) = Cells::new(baskets.rows());
            (AnyCells::Narrow(cells), positions)
        } else {
            let (cells, positions) = Cells::new(baskets.rows());
            (AnyCells::Wide(cells), positions)
        };
        with_cells!(&rows, cells => {
            let row_bits = BitRows::counters_for(items);
            let [first_long, first_cached] = [ROW_BITS_PER_INCIDENCE, CACHED_ROW_BITS_PER_INCIDENCE]
                .map(|most| cells.sizes.first_of(row_bits / most));
            let fits = (len - first_cached) * row_bits <= CACHE_BITS;
            let first_long = if fits { first_cached } else { first_long };
            let (long, postings) = rayon::join(
                || BitRows::new(len - first_long, items, |row| cells.row(first_long + row)),
                || Postings::new(cells, baskets.item_counts()),
            );
            Self { baskets, rows, positions, postings, long, first_long, first_aside: len }
        })
    }

    #[inline]
    fn sizes(&self) -> &Sizes {
        with_cells!(&self.rows, cells => &cells.sizes)
    }

    fn len(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn items(&self) -> usize {
        self.baskets.item_counts().len()
    }

    #[inline]
    pub(crate) fn item_count(&self, item: Item) -> usize {
        self.baskets.item_counts()[item as usize] as usize
    }

    /// Takes the baskets of at least `size` items out of the evidence, and returns their number.
    pub(crate) fn set_aside(&mut self, size: usize) -> usize {
        self.first_aside = self.sizes().first_of(size);
        self.len() - self.first_aside
    }

    /// Splits ascending rows into those that are evidence and those that are set aside.
    #[inline]
    pub(crate) fn split_aside<'r>(&self, rows: &'r [u32]) -> (&'r [u32], &'r [u32]) {
        split_before(rows, self.first_aside)
    }

    /// The number of rows that are set aside and hold both items.
    pub(crate) fn count_aside(&self, pair: [Item; 2]) -> usize {
        let holds_both = |&row: &usize| pair.iter().all(|&item| self.holds(row, item));
        (self.first_aside..self.len()).filter(holds_both).count()
    }

    /// Splits ascending rows into those to count as lists, and those that are quicker as bits.
    #[inline]
    pub(crate) fn split_long<'r>(&self, rows: &'r [u32]) -> (&'r [u32], &'r [u32]) {
        let (short, long) = split_before(rows, self.first_long);
        let typical = long.get(long.len() / 2).map_or(0, |&row| self.size_of(row));
        let as_lists = long.len() * (CYCLES_PER_ROW + 2 * typical);
        if self.long.cost(long.len()) < as_lists { (short, long) } else { (rows, &[]) }
    }

    /// Replaces `rows` with those that hold `item`, ascending.
    pub(crate) fn rows_of(&self, item: Item, rows: &mut Vec<u32>) {
        rows.resize(self.item_count(item), 0);
        let (places, mut len) = (&mut rows[..], 0);
        self.postings.for_each(item, |row| {
            places[len] = row;
            len += 1;
        });
    }

    /// The items of a row.
    pub(crate) fn basket(&self, row: u32) -> &'a [Item] {
        &self.baskets.rows()[self.position(row) as usize]
    }

    /// The position of a row among the baskets.
    #[inline]
    pub(crate) fn position(&self, row: u32) -> u32 {
        self.positions[row as usize]
    }

    #[inline]
    pub(crate) fn size_of(&self, row: u32) -> usize {
        self.sizes().run_of(row as usize).size
    }

    /// The median size of the rows that are not empty.
    pub(crate) fn median_size(&self) -> usize {
        let middle = self.sizes().first_of(1).midpoint(self.len());
        if middle < self.len() { self.size_of(middle as u32) } else { 0 }
    }

    /// Each size that is evidence, with its number of rows.
    pub(crate) fn size_counts(&self) -> impl Iterator<Item = (usize, usize)> {
        let tested = self.sizes().runs.iter().take_while(|run| run.rows.start < self.first_aside);
        tested.map(|run| (run.size, run.rows.len()))
    }

    /// Whether ascending `rows` are so few that [`Store::by_size`] would gain nothing.
    #[inline]
    pub(crate) fn are_few(&self, rows: &[u32]) -> bool {
        self.sizes().are_few(rows)
    }

    /// For each size among ascending `rows`: all rows that have it, and those of `rows` that do.
    #[inline]
    pub(crate) fn by_size<'r>(
        &self,
        rows: &'r [u32],
    ) -> impl Iterator<Item = (std::ops::Range<usize>, &'r [u32])> {
        self.sizes().group(rows).map(|(run, rows)| (run.rows.clone(), rows))
    }

    /// Counts the items of many ascending `rows`.
    #[inline]
    pub(crate) fn count_many(&self, rows: &[u32], counter: &mut Counter<impl Count>) {
        with_cells!(&self.rows, cells => cells.count(rows, counter));
    }

    /// Copies the items of a few ascending `rows` to the start of `flat`, and returns their number.
    #[inline]
    pub(crate) fn gather(&self, rows: &[u32], flat: &mut Vec<Item>) -> usize {
        with_cells!(&self.rows, cells => cells.gather(rows, flat))
    }

    /// Counts the items of some long rows.
    #[inline]
    pub(crate) fn count_long(&self, rows: &[u32], counter: &mut Counter<impl Count>) {
        let rows = rows.iter().map(|&row| row as usize - self.first_long);
        self.long.count(rows, counter.counts_mut());
    }

    #[inline]
    pub(crate) fn holds(&self, row: usize, item: Item) -> bool {
        with_cells!(&self.rows, cells => cells.row(row).binary_search(&cells::Word::of(item)).is_ok())
    }

    /// Replaces `kept` with those of ascending `rows` that hold `item`.
    pub(crate) fn holding(&self, rows: &[u32], item: Item, kept: &mut Vec<u32>) {
        let (short, long) = split_before(rows, self.first_long);
        kept.resize(rows.len(), 0);
        let mut len = with_cells!(&self.rows, cells => cells.holding(short, item, kept));
        let places = &mut kept[..];
        for &row in long {
            places[len] = row;
            len += usize::from(self.long.holds(row as usize - self.first_long, item));
        }
        kept.truncate(len);
    }
}
