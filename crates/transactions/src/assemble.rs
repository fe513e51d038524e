//! From rows as they were read to the canonical form of [`Transactions`].

use rayon::prelude::*;

use crate::rows::split_by_sizes;
use crate::{Dictionary, Item, Rows, Transactions};

/// A run of baskets as a reader thread produced it: in any item order, and perhaps with repeats.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    /// Which of the dictionaries given to [`Transactions::assemble`] numbers the items.
    pub dictionary: usize,
    /// The baskets.
    pub rows: Rows,
}

impl Transactions {
    /// Joins chunks, in order, each numbered by one of `dictionaries`.
    ///
    /// An item repeated in a basket counts once, and a label in no basket is dropped. The result
    /// does not depend on how the baskets were cut into chunks, or on their numbering.
    ///
    /// Panics if there are 2^32 baskets or more.
    pub fn assemble(dictionaries: &[Dictionary], chunks: Vec<Chunk>) -> Self {
        let baskets: usize = chunks.iter().map(|chunk| chunk.rows.len()).sum();
        assert!(baskets < u32::MAX as usize, "fewer than 2^32 baskets");

        let (merged, to_merged) = Dictionary::merge(dictionaries);
        let (mut chunks, counts) = merge_and_count(chunks, &to_merged, merged.len());

        let ranked = by_frequency(&merged, &counts);
        let mut ranks = vec![0; merged.len()];
        for (rank, &item) in (0..).zip(&ranked) {
            ranks[item as usize] = rank;
        }

        let mut bounds = vec![0; baskets + 1];
        let mut values = vec![0; chunks.iter().map(|chunk| chunk.values.len()).sum()];
        let ends = split_by_sizes(&mut bounds[1..], chunks.iter().map(|c| c.bounds.len() - 1));
        let places = split_by_sizes(&mut values, chunks.iter().map(|c| c.values.len()));
        let mut start = 0;
        for chunk in &mut chunks {
            chunk.start = start;
            start += chunk.values.len();
        }
        (chunks, ends, places).into_par_iter().for_each(|(mut chunk, ends, place)| {
            chunk.values.iter_mut().for_each(|item| *item = ranks[*item as usize]);
            cooccur_bits::sort_runs(&chunk.values, &chunk.bounds, place);
            for (end, bound) in ends.iter_mut().zip(&chunk.bounds[1..]) {
                *end = chunk.start + bound;
            }
        });

        Self::from_canonical(
            ranked.iter().map(|&item| merged.label(item)).collect(),
            Rows::from_parts(bounds, values),
            ranked.iter().map(|&item| counts[item as usize]).collect(),
        )
    }
}

/// The items that occur, from the most frequent to the rarest, ties by label.
fn by_frequency(dictionary: &Dictionary, counts: &[u32]) -> Vec<Item> {
    // A label's first bytes settle nearly every tie without a look at its text.
    let key = |(item, &count): (Item, &u32)| {
        let start = dictionary.label(item).bytes().chain([0; 8]).take(8);
        let start = start.fold(0, |start, byte| start << 8 | u128::from(byte));
        u128::from(!count) << 96 | start << 32 | u128::from(item)
    };
    let mut keys: Vec<u128> = (0..).zip(counts).filter(|&(_, &count)| count > 0).map(key).collect();
    keys.par_sort_unstable();
    for tied in keys.chunk_by_mut(|one, other| one >> 32 == other >> 32) {
        tied.par_sort_unstable_by_key(|&key| dictionary.label(key as Item));
    }
    keys.into_iter().map(|key| key as Item).collect()
}

/// A chunk without repeats, in the numbering of the merged dictionary.
struct Merged {
    bounds: Vec<usize>,
    values: Vec<Item>,
    /// The number of values in all earlier chunks.
    start: usize,
}

/// Renumbers the chunks in place, drops repeats and counts each item's baskets.
fn merge_and_count(
    chunks: Vec<Chunk>,
    to_merged: &[Vec<Item>],
    items: usize,
) -> (Vec<Merged>, Vec<u32>) {
    // Each task needs a counter per item, so there are only as many tasks as threads.
    let per_task = chunks.len().div_ceil(rayon::current_num_threads()).max(1);
    let tasks = chunks.into_par_iter().chunks(per_task).map(|chunks| {
        let mut counter = Counter { seen: vec![Seen::default(); items], row: 0 };
        let merge = |chunk: Chunk| counter.merge(chunk.rows, &to_merged[chunk.dictionary]);
        let chunks: Vec<Merged> = chunks.into_iter().map(merge).collect();
        (chunks, counter.seen.iter().map(|seen| seen.count).collect::<Vec<u32>>())
    });
    let joined = tasks.reduce_with(|(mut chunks, mut counts), (more, more_counts)| {
        chunks.extend(more);
        counts.iter_mut().zip(more_counts).for_each(|(count, more)| *count += more);
        (chunks, counts)
    });
    joined.unwrap_or_else(|| (Vec::new(), vec![0; items]))
}

#[derive(Clone, Copy, Default)]
struct Seen {
    count: u32,
    last_row: u32,
}

struct Counter {
    seen: Vec<Seen>,
    row: u32,
}

impl Counter {
    fn merge(&mut self, rows: Rows, to_merged: &[Item]) -> Merged {
        let (mut bounds, mut values) = rows.into_parts();
        let (mut start, mut kept) = (0, 0);
        for end in &mut bounds[1..] {
            self.row += 1;
            for read in start..*end {
                let item = to_merged[values[read] as usize];
                let seen = &mut self.seen[item as usize];
                if seen.last_row != self.row {
                    *seen = Seen { count: seen.count + 1, last_row: self.row };
                    values[kept] = item;
                    kept += 1;
                }
            }
            start = std::mem::replace(end, kept);
        }
        values.truncate(kept);
        Merged { bounds, values, start: 0 }
    }
}
