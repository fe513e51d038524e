//! Rows of numbers, stored end to end.

use std::ops::{Index, Range};
use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

/// Below this many values, a second thread costs more than it saves.
const VALUES_PER_THREAD: usize = 1 << 15;

/// Rows of numbers, stored end to end: baskets of items, itemsets, or each item's baskets.
///
/// ```
/// use cooccur_transactions::Rows;
///
/// let rows: Rows = [vec![0, 2], vec![], vec![2]].into_iter().collect();
/// assert_eq!(rows[0], [0, 2]);
/// assert_eq!(rows.transpose(3)[2], [0, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows {
    bounds: Vec<usize>,
    values: Vec<u32>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { bounds: vec![0], values: Vec::new() }
    }
}

impl Rows {
    /// Rows whose `i`-th is `values[bounds[i]..bounds[i + 1]]`.
    ///
    /// Panics unless `bounds` runs from 0 to the number of values.
    pub fn from_parts(bounds: Vec<usize>, values: Vec<u32>) -> Self {
        assert_eq!((bounds.first(), bounds.last()), (Some(&0), Some(&values.len())));
        debug_assert!(bounds.is_sorted());
        Self { bounds, values }
    }

    /// The inverse of [`Rows::from_parts`].
    pub fn into_parts(self) -> (Vec<usize>, Vec<u32>) {
        (self.bounds, self.values)
    }

    /// Builds `len` rows in parallel, as copies of the slices that `row` gives.
    pub fn gather<'a>(len: usize, row: impl Fn(usize) -> &'a [u32] + Sync) -> Self {
        const ROWS_PER_TASK: usize = 1 << 12;
        let mut bounds = vec![0; len + 1];
        let lengths = bounds[1..].par_iter_mut().enumerate().with_min_len(ROWS_PER_TASK);
        lengths.for_each(|(index, length)| *length = row(index).len());
        for index in 0..len {
            bounds[index + 1] += bounds[index];
        }
        let mut values = vec![0; bounds[len]];
        let tasks: Vec<Range<usize>> = (0..len)
            .step_by(ROWS_PER_TASK)
            .map(|first| first..len.min(first + ROWS_PER_TASK))
            .collect();
        let sizes = tasks.iter().map(|task| bounds[task.end] - bounds[task.start]);
        split_by_sizes(&mut values, sizes).into_par_iter().zip(tasks).for_each(
            |(mut part, task)| {
                for source in task.map(&row) {
                    part.split_off_mut(..source.len())
                        .expect("same lengths")
                        .copy_from_slice(source);
                }
            },
        );
        Self { bounds, values }
    }

    /// The rows of all `parts`, one after another.
    pub fn concat<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut all = Self::default();
        all.bounds.reserve_exact(parts.clone().map(Self::len).sum());
        all.values.reserve_exact(parts.clone().map(|part| part.values.len()).sum());
        parts.for_each(|part| all.append(part));
        all
    }

    /// Appends a row.
    #[inline]
    pub fn push(&mut self, row: &[u32]) {
        self.values.extend_from_slice(row);
        self.end_row();
    }

    /// Adds a value to the row that the next [`Rows::end_row`] completes.
    #[inline]
    pub fn push_value(&mut self, value: u32) {
        self.values.push(value);
    }

    /// Completes a row from the values pushed since the last one.
    #[inline]
    pub fn end_row(&mut self) {
        self.bounds.push(self.values.len());
    }

    /// Appends all rows of `other`.
    pub fn append(&mut self, other: &Self) {
        let shift = self.values.len();
        self.bounds.extend(other.bounds[1..].iter().map(|bound| bound + shift));
        self.values.extend_from_slice(&other.values);
    }

    /// Replaces the rows with consecutive parts of `values`, of the given `lengths`.
    pub fn refill(&mut self, lengths: &[u32], values: &[u32]) {
        self.clear();
        self.values.extend_from_slice(values);
        let mut end = 0;
        self.bounds.extend(lengths.iter().map(|&len| {
            end += len as usize;
            end
        }));
        assert_eq!(end, values.len());
    }

    /// Replaces the rows with `len` new ones: row `k` has the `values` whose key is `k`, in order.
    pub fn regroup(&mut self, len: usize, keys: &[u32], values: &[u32]) {
        // While filling, `bounds[k + 1]` is where row `k` continues, so it ends as the row's end.
        self.bounds.clear();
        self.bounds.resize(len + 2, 0);
        self.values.resize(values.len(), 0);
        let (bounds, grouped) = (&mut self.bounds[..], &mut self.values[..]);
        keys.iter().for_each(|&key| bounds[key as usize + 2] += 1);
        (2..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        for (&key, &value) in keys.iter().zip(values) {
            let next = &mut bounds[key as usize + 1];
            grouped[*next] = value;
            *next += 1;
        }
        self.bounds.pop();
    }

    /// Removes all rows and keeps the memory.
    pub fn clear(&mut self) {
        self.bounds.truncate(1);
        self.values.clear();
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values of all rows, end to end.
    #[inline]
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Where each row starts in [`Rows::values`], and where the last one ends.
    #[inline]
    pub fn bounds(&self) -> &[usize] {
        &self.bounds
    }

    /// The rows in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + DoubleEndedIterator + Clone {
        self.bounds.windows(2).map(|row| &self.values[row[0]..row[1]])
    }

    /// For each value below `width`, the rows that hold it, ascending. Others are skipped.
    pub fn transpose(&self, width: usize) -> Self {
        // Each block has a counter for each value, and those must not outweigh the values.
        let blocks = self.even_blocks(VALUES_PER_THREAD.max(width));
        let mut cursors: Vec<Vec<usize>> = (blocks.par_iter())
            .map(|block| {
                let mut counts = vec![0; width + 1];
                for &value in &self.values[self.bounds[block.start]..self.bounds[block.end]] {
                    counts[width.min(value as usize)] += 1;
                }
                counts
            })
            .collect();
        let mut bounds = vec![0; width + 1];
        let mut end = 0;
        for value in 0..width {
            for cursors in &mut cursors {
                end += std::mem::replace(&mut cursors[value], end);
            }
            bounds[value + 1] = end;
        }
        // The blocks write to interleaved places, which atomics allow without `unsafe` or cost.
        let cells: Vec<AtomicU32> = vec![0; end].into_iter().map(AtomicU32::new).collect();
        blocks.into_par_iter().zip(cursors).for_each(|(block, mut cursors)| {
            for row in block {
                for &value in self[row].iter().filter(|&&value| (value as usize) < width) {
                    let cursor = &mut cursors[value as usize];
                    cells[*cursor].store(row as u32, Ordering::Relaxed);
                    *cursor += 1;
                }
            }
        });
        Self { bounds, values: cells.into_iter().map(AtomicU32::into_inner).collect() }
    }

    /// All rows in one range for each thread, with about equally many values, and no fewer
    /// than `fewest` unless there is only one.
    pub fn even_blocks(&self, fewest: usize) -> Vec<Range<usize>> {
        let total = self.values.len();
        let blocks = (total / fewest.max(1)).clamp(1, rayon::current_num_threads());
        let start = |block: usize| match block < blocks {
            true => self.bounds.partition_point(|&at| at < total * block / blocks),
            false => self.len(),
        };
        (0..blocks).map(|block| start(block)..start(block + 1)).collect()
    }
}

/// Cuts `whole` into consecutive parts, for threads to fill.
pub(crate) fn split_by_sizes<T>(
    mut whole: &mut [T],
    sizes: impl Iterator<Item = usize>,
) -> Vec<&mut [T]> {
    sizes.map(|size| whole.split_off_mut(..size).expect("the sizes fit")).collect()
}

impl Index<usize> for Rows {
    type Output = [u32];

    #[inline]
    fn index(&self, row: usize) -> &[u32] {
        &self.values[self.bounds[row]..self.bounds[row + 1]]
    }
}

impl<R: IntoIterator<Item = u32>> FromIterator<R> for Rows {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut all = Self::default();
        for row in rows {
            all.values.extend(row);
            all.end_row();
        }
        all
    }
}
