//! Each item's rows, in about two bytes apiece.

use std::ops::Range;

use cooccur_bits::prefetch;
use cooccur_transactions::Item;
use rayon::prelude::*;

use super::cells::{CELLS_PER_THREAD, Cells, Word};

/// Keeps the places within a block in 32 bits.
const MOST_CELLS: usize = 1 << 31;
/// A block has four bytes for each of its items, which so many rows of an item repay.
const ROWS_PER_BOUND: usize = 4;

/// For each item, its rows in ascending order.
pub(super) struct Postings {
    /// The items before `first_rare`, in blocks so short that 16 bits number their rows.
    common: Vec<Block<u16>>,
    /// The other items, in one block for each thread.
    rare: Vec<Block<u32>>,
    first_rare: Item,
}

/// The postings of some consecutive items in some consecutive rows.
struct Block<R> {
    first_row: u32,
    bounds: Vec<u32>,
    rows: Vec<R>,
}

impl Postings {
    /// `counts` has each item's number of rows, and never increases.
    pub(super) fn new<W: Word>(cells: &Cells<W>, counts: &[u32]) -> Self {
        let total: usize = counts.iter().map(|&count| count as usize).sum();
        let share = total.div_ceil(rayon::current_num_threads());
        let share = share.max(CELLS_PER_THREAD).max(counts.len()).min(MOST_CELLS);
        let short = cells.sizes.stretches(1 << u16::BITS, share);
        let least = ROWS_PER_BOUND * short.len();
        let first_rare = match least * counts.len() <= total {
            true => counts.len(),
            false => counts.partition_point(|&count| count as usize >= least),
        };
        let (first_rare, items) = (first_rare as Item, counts.len() as Item);
        let long = cells.sizes.stretches(usize::MAX, share);
        let common = Block::all(cells, short, 0..first_rare);
        Self { common, rare: Block::all(cells, long, first_rare..items), first_rare }
    }

    /// Visits the rows of `item`, ascending.
    #[inline(always)]
    pub(super) fn for_each(&self, item: Item, mut visit: impl FnMut(u32)) {
        match item.checked_sub(self.first_rare) {
            None => Block::for_each(&self.common, item as usize, &mut visit),
            Some(place) => Block::for_each(&self.rare, place as usize, &mut visit),
        }
    }
}

impl<R: Word> Block<R> {
    fn all<W: Word>(cells: &Cells<W>, rows: Vec<Range<usize>>, items: Range<Item>) -> Vec<Self> {
        let rows = rows.into_par_iter().with_max_len(1).filter(|_| !items.is_empty());
        rows.map(|rows| Self::new(cells, rows, items.clone())).collect()
    }

    fn new<W: Word>(cells: &Cells<W>, rows: Range<usize>, items: Range<Item>) -> Self {
        let place = |&cell: &W| cell.into().wrapping_sub(items.start) as usize;
        // While filling, `bounds[k + 1]` is where item `k` continues, so it ends as that one's end.
        let mut bounds = vec![0; items.len() + 2];
        let counts = &mut bounds[2..];
        for place in cells.of_rows(&rows).iter().map(place) {
            counts.get_mut(place).into_iter().for_each(|count| *count += 1);
        }
        (2..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        let mut own = vec![R::default(); bounds.pop().unwrap_or(0) as usize];
        let (next, first_row) = (&mut bounds[1..], rows.start);
        cells.for_each(rows, |row, cells| {
            for place in cells.iter().map(place) {
                if let Some(next) = next.get_mut(place) {
                    own[*next as usize] = R::of((row - first_row) as u32);
                    *next += 1;
                }
            }
        });
        Self { first_row: first_row as u32, bounds, rows: own }
    }

    /// Visits the rows of the item at `place` in all `blocks`.
    #[inline(always)]
    fn for_each(blocks: &[Self], place: usize, visit: &mut impl FnMut(u32)) {
        for (at, block) in blocks.iter().enumerate() {
            if let Some([_, _, soon, _, later]) = blocks[at..].first_chunk() {
                prefetch(&later.bounds, place);
                let start = soon.bounds[place] as usize;
                (0..4).for_each(|line| prefetch(&soon.rows, start + line * 64 / size_of::<R>()));
            }
            let rows = &block.rows[block.bounds[place] as usize..block.bounds[place + 1] as usize];
            rows.iter().for_each(|&row| visit(block.first_row + row.into()));
        }
    }
}
