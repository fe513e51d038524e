//! Equally long sets of rows, one bit a row.

mod intersect;
mod screen;
mod shrink;
mod subsets;

pub use intersect::CountBounds;
pub use shrink::Shrinker;
pub(crate) use shrink::extract_bits;
pub use subsets::SubsetCounts;

use crate::aligned::{Aligned, LINE};

/// What is known of a column without looking at its bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Head {
    /// The caller's name for the column, such as an item.
    pub tag: u32,
    /// The number of rows in the column.
    pub count: u32,
}

/// Equally long sets of rows, one bit a row, for intersecting with each other.
///
/// Only intersections are counted from the bits. A row that is in fewer than two columns may
/// therefore be left out, as long as the heads count it. Memory is kept for reuse.
///
/// ```
/// use cooccur_bits::{BitColumns, Head, CountBounds};
///
/// let mut columns = BitColumns::default();
/// for (tag, count) in [(7, 2), (8, 3), (9, 3)] {
///     columns.push_head(Head { tag, count });
/// }
/// columns.set_rows(4, [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]);
///
/// let (mut with_last, mut full) = (BitColumns::default(), Vec::new());
/// with_last.start_from(&columns);
/// columns.intersect(2, 0..2, CountBounds::at_least(2), &mut with_last, &mut full);
/// assert_eq!(with_last.heads(), [Head { tag: 8, count: 2 }]);
/// ```
#[derive(Debug, Default)]
pub struct BitColumns {
    /// Longer than `len`, so that a kernel can write a head before it knows whether to keep it.
    heads: Vec<Head>,
    len: usize,
    words: Aligned,
    /// The words of one column: 1, 2, 4 or whole cache lines.
    width: usize,
    /// Empty, or for each word the power of two that its rows weigh.
    shifts: Vec<u64>,
}

impl BitColumns {
    /// The number of 64-bit words that a column of this many rows takes.
    #[inline]
    pub fn width_for(rows: usize) -> usize {
        let words = rows.div_ceil(64);
        if words < LINE { words.next_power_of_two() } else { words.next_multiple_of(LINE) }
    }

    /// The columns' heads.
    #[inline]
    pub fn heads(&self) -> &[Head] {
        &self.heads[..self.len]
    }

    /// The number of 64-bit words in a column.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Removes all columns.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a column, which has no bits until [`BitColumns::set_rows`].
    #[inline]
    pub fn push_head(&mut self, head: Head) {
        self.heads.truncate(self.len);
        self.heads.push(head);
        self.len += 1;
    }

    /// Gives the columns `rows` rows, and sets the bit of each `(column, row)` in `cells`.
    #[inline]
    pub fn set_rows(&mut self, rows: usize, cells: impl IntoIterator<Item = (u32, u32)>) {
        let width = Self::width_for(rows);
        let words = self.zeroed_words(width);
        for (column, row) in cells {
            words[column as usize * width + row as usize / 64] |= 1 << (row % 64);
        }
    }

    /// Gives the columns the rows of all `parts`, which have as many columns, one after another.
    pub fn join_rows(&mut self, parts: &[Self]) {
        let width = Self::width_for(parts.iter().map(|part| part.width * 64).sum());
        for (index, mut column) in self.zeroed_words(width).chunks_exact_mut(width).enumerate() {
            for part in parts {
                let place = column.split_off_mut(..part.width).expect("the widths add up");
                place.copy_from_slice(part.column(index));
            }
        }
    }

    /// Removes all columns, and makes room for intersections of those of `parent`.
    #[inline]
    pub fn start_from(&mut self, parent: &Self) {
        self.len = 0;
        self.width = parent.width;
        self.words.make_room(parent.len * parent.width);
        if self.heads.len() < parent.len {
            self.heads.resize(parent.len, Head::default());
        }
        self.shifts.clear();
        if !parent.shifts.is_empty() {
            self.shifts.extend_from_slice(&parent.shifts);
        }
    }

    #[inline]
    fn column(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    /// Empties the columns at a new width, without weights.
    #[inline]
    fn zeroed_words(&mut self, width: usize) -> &mut [u64] {
        self.width = width;
        self.shifts.clear();
        self.words.make_room(self.len * width);
        let words = &mut self.words[..self.len * width];
        words.fill(0);
        words
    }
}
