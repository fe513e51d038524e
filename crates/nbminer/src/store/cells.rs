//! The items of all rows, end to end, in as few bytes as their numbers need.

use std::ops::Range;

use cooccur_bits::{Count, prefetch};
use cooccur_transactions::{Counter, Item, Rows};
use rayon::prelude::*;

use super::sizes::Sizes;

/// Rows are copied and searched in steps of this many items, since a loop that ends at each row's own
/// length is mispredicted. The cells end with as many to spare.
const STEP: usize = 16;
/// How many rows ahead of their use the items are fetched.
const LEAD: usize = 16;
/// Below this many items, a second thread costs more than it saves.
pub(super) const CELLS_PER_THREAD: usize = 1 << 14;

/// A type in which numbers are stored.
pub(super) trait Word: Copy + Default + Ord + Into<u32> + Send + Sync {
    /// `number` must fit.
    fn of(number: u32) -> Self;
}

impl Word for u16 {
    #[inline]
    fn of(number: u32) -> Self {
        number as u16
    }
}

impl Word for u32 {
    #[inline]
    fn of(number: u32) -> Self {
        number
    }
}

/// Rows in ascending order of size.
pub(super) struct Cells<W> {
    pub(super) sizes: Sizes,
    cells: Vec<W>,
}

impl<W: Word> Cells<W> {
    /// Sorts the baskets by size. Also returns each row's position among them.
    pub(super) fn new(baskets: &Rows) -> (Self, Vec<u32>) {
        let blocks = baskets.even_blocks(CELLS_PER_THREAD);
        let counts: Vec<Vec<usize>> =
            blocks.par_iter().map(|block| size_counts(baskets, block.clone())).collect();
        let mut totals = vec![0; counts.iter().map(Vec::len).max().unwrap_or(0)];
        for own in &counts {
            totals.iter_mut().zip(own).for_each(|(total, count)| *total += count);
        }
        let sizes = Sizes::new(&totals);

        let mut cells = vec![W::default(); baskets.values().len() + STEP];
        let mut positions = vec![0; baskets.len()];
        // Each block fills its own part of each run.
        let mut parts: Vec<Vec<(&mut [W], &mut [u32])>> = blocks.iter().map(|_| vec![]).collect();
        let (mut rest, mut run_of_size) = ((&mut cells[..], &mut positions[..]), totals);
        for (at, run) in sizes.runs.iter().enumerate() {
            run_of_size[run.size] = at;
            for (parts, counts) in parts.iter_mut().zip(&counts) {
                let rows = counts.get(run.size).copied().unwrap_or(0);
                let part =
                    rest.0.split_off_mut(..rows * run.size).zip(rest.1.split_off_mut(..rows));
                parts.push(part.expect("each row is counted once"));
            }
        }
        blocks.into_par_iter().zip(parts).for_each(|(block, mut parts)| {
            for (position, row) in block.clone().zip(baskets.bounds()[block.start..].windows(2)) {
                let size = row[1] - row[0];
                let (cells, positions) = &mut parts[run_of_size[size]];
                copy(&baskets.values()[row[0]..], cells, size, W::of);
                *cells = &mut std::mem::take(cells)[size..];
                *positions.split_off_first_mut().expect("counted") = position as u32;
            }
        });
        (Self { sizes, cells }, positions)
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[W] {
        &self.cells[self.sizes.cells_of(row)]
    }

    /// The items of some consecutive rows, which are not none.
    pub(super) fn of_rows(&self, rows: &Range<usize>) -> &[W] {
        &self.cells[self.sizes.cells_of(rows.start).start..self.sizes.cells_of(rows.end - 1).end]
    }

    /// Visits the items of each of some consecutive rows.
    #[inline]
    pub(super) fn for_each(&self, mut rows: Range<usize>, mut visit: impl FnMut(usize, &[W])) {
        while !rows.is_empty() {
            let run = self.sizes.run_of(rows.start);
            let end = rows.end.min(run.rows.end);
            (rows.start..end).for_each(|row| visit(row, &self.cells[run.start(row)..][..run.size]));
            rows.start = end;
        }
    }

    /// Visits ascending `rows`, each with its size and the cells from its own on. It is for many
    /// rows of each size, whose places follow from their numbers.
    #[inline(always)]
    fn visit_many(&self, rows: &[u32], mut visit: impl FnMut(u32, usize, &[W])) {
        for (run, rows) in self.sizes.group(rows) {
            let (cells, size) = (&self.cells[run.start(run.rows.start)..], run.size);
            let start = |row: u32| (row as usize - run.rows.start) * size;
            let mut later = rows.iter();
            later.by_ref().take(LEAD).for_each(|&row| fetch(cells, start(row), size));
            for &row in rows {
                later.next().inspect(|&&row| fetch(cells, start(row), size));
                visit(row, size, &cells[start(row)..]);
            }
        }
    }

    /// The same for few rows of each size.
    #[inline(always)]
    fn visit_few(&self, rows: &[u32], mut visit: impl FnMut(u32, usize, &[W])) {
        let mut places = [(0, 0); 2 * LEAD];
        for rows in rows.chunks(places.len()) {
            for (place, &row) in places.iter_mut().zip(rows) {
                let run = self.sizes.run_of(row as usize);
                *place = (run.start(row as usize), run.size);
                fetch(&self.cells, place.0, place.1);
            }
            for (&row, &(start, size)) in rows.iter().zip(&places) {
                visit(row, size, &self.cells[start..]);
            }
        }
    }

    /// Counts the items of many ascending `rows`.
    pub(super) fn count(&self, rows: &[u32], counter: &mut Counter<impl Count>) {
        self.visit_many(rows, |_, size, cells| counter.add(&cells[..size]));
    }

    /// Copies the items of a few `rows` to the start of `flat`, and returns their number.
    pub(super) fn gather(&self, rows: &[u32], flat: &mut Vec<Item>) -> usize {
        let mut len = 0;
        self.visit_few(rows, |_, size, cells| {
            if flat.len() < len + size + STEP {
                flat.resize(2 * (len + size + STEP), 0);
            }
            copy(cells, &mut flat[len..], size, W::into);
            len += size;
        });
        len
    }

    /// Copies those of ascending `rows` that hold `item` to `kept`, and returns their number.
    pub(super) fn holding(&self, rows: &[u32], item: Item, kept: &mut [u32]) -> usize {
        let mut len = 0;
        let keep = |row: u32, size: usize, cells: &[W]| {
            kept[len] = row;
            len += usize::from(holds(cells, size, W::of(item)));
        };
        if self.sizes.are_few(rows) {
            self.visit_few(rows, keep);
        } else {
            self.visit_many(rows, keep);
        }
        len
    }
}

#[inline(always)]
fn fetch<W>(cells: &[W], start: usize, size: usize) {
    prefetch(cells, start);
    prefetch(cells, start + size);
}

fn size_counts(baskets: &Rows, block: Range<usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    for size in baskets.bounds()[block.start..=block.end].windows(2).map(|row| row[1] - row[0]) {
        if counts.len() <= size {
            counts.resize(size + 1, 0);
        }
        counts[size] += 1;
    }
    counts
}

/// Whether the first `len` of `cells`, which ascend, have `item`.
#[inline(always)]
fn holds<W: Word>(cells: &[W], len: usize, item: W) -> bool {
    let mut at = 0;
    while at + STEP < len && cells[at + STEP] <= item {
        at += STEP;
    }
    let (step, rest) = (cells[at..].first_chunk::<STEP>().expect("cells to spare"), len - at);
    let rest = W::of(rest.min(STEP) as u32);
    let is_it = |lane: usize| (step[lane] == item) & (W::of(lane as u32) < rest);
    (0..STEP).fold(false, |found, lane| found | is_it(lane))
}

/// Copies the first `len` values, and perhaps some more.
#[inline(always)]
fn copy<A: Copy, B>(from: &[A], to: &mut [B], len: usize, convert: impl Fn(A) -> B) {
    let mut at = 0;
    while at < len {
        match (from[at..].first_chunk::<STEP>(), to[at..].first_chunk_mut::<STEP>()) {
            (Some(from), Some(to)) => *to = from.map(&convert),
            _ => return (at..len).for_each(|at| to[at] = convert(from[at])),
        }
        at += STEP;
    }
}
