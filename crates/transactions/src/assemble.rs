//! From rows as they were read to the canonical form of [`Transactions`].

use std::mem;

use rayon::prelude::*;

use crate::rows::split_by_sizes;
use crate::{Chunk, Dictionary, Item, Rows, Transactions};

impl Transactions {
    /// Joins chunks, in order, each numbered by one of `dictionaries`.
    ///
    /// An item repeated in a basket counts once, and a label in no basket is dropped. The result
    /// does not depend on how the baskets were cut into chunks, or on their numbering.
    ///
    /// Panics if there are 2^32 baskets or more.
    pub fn assemble(dictionaries: &[Dictionary], chunks: Vec<Chunk>) -> Self {
        Self::assemble_with(dictionaries, chunks, |mut chunks, ranks| {
            let sizes = |size: fn(&Merged) -> usize| chunks.iter().map(size);
            let (baskets, items) = (sizes(|c| c.bounds.len() - 1), sizes(|c| c.values.len()));
            let mut bounds = vec![0; baskets.clone().sum::<usize>() + 1];
            let mut values = vec![0; items.clone().sum()];
            let ends = split_by_sizes(&mut bounds[1..], baskets);
            let places = split_by_sizes(&mut values, items.clone());
            let starts: Vec<usize> =
                items.scan(0, |end, size| Some(mem::replace(end, *end + size))).collect();
            (&mut chunks, starts, ends, places).into_par_iter().for_each(
                |(chunk, start, ends, place)| {
                    chunk.sort_into(ranks, place);
                    for (end, bound) in ends.iter_mut().zip(&chunk.bounds[1..]) {
                        *end = start + bound;
                    }
                },
            );
            Rows::from_parts(bounds, values)
        })
    }

    /// Like [`Transactions::assemble`], but there are `len` baskets, and the `i`-th is the one whose
    /// chunk and row `place(i)` gives.
    ///
    /// Each row that has items must be given exactly once.
    pub fn assemble_in_order(
        dictionaries: &[Dictionary],
        chunks: Vec<Chunk>,
        len: usize,
        place: impl Fn(usize) -> (usize, usize) + Sync,
    ) -> Self {
        Self::assemble_with(dictionaries, chunks, |chunks, ranks| {
            let sort = |mut chunk: Merged| {
                let mut sorted = vec![0; chunk.values.len()];
                chunk.sort_into(ranks, &mut sorted);
                Rows::from_parts(chunk.bounds, sorted)
            };
            let chunks: Vec<Rows> = chunks.into_par_iter().map(sort).collect();
            Rows::gather(len, |basket| {
                let (chunk, row) = place(basket);
                &chunks[chunk][row]
            })
        })
    }

    /// Ranks the items, and lets `join` make the rows from the chunks and each item's rank.
    fn assemble_with(
        dictionaries: &[Dictionary],
        chunks: Vec<Chunk>,
        join: impl FnOnce(Vec<Merged>, &[Item]) -> Rows,
    ) -> Self {
        let baskets: usize = chunks.iter().map(|chunk| chunk.rows.len()).sum();
        assert!(baskets < u32::MAX as usize, "fewer than 2^32 baskets");

        let (merged, to_merged) = Dictionary::merge(dictionaries);
        let (chunks, counts) = merge_and_count(chunks, &to_merged, merged.len());
        let ranked = by_frequency(&merged, &counts);
        let mut ranks = vec![0; merged.len()];
        for (rank, &item) in (0..).zip(&ranked) {
            ranks[item as usize] = rank;
        }
        let counts: Vec<u32> = ranked.iter().map(|&item| counts[item as usize]).collect();

        // The dictionary takes one thread, while the others sort the rows.
        let mut dictionary = Dictionary::default();
        let rows = rayon::in_place_scope(|scope| {
            scope.spawn(|_| dictionary = ranked.iter().map(|&item| merged.label(item)).collect());
            join(chunks, &ranks)
        });
        let incidences: usize = counts.iter().map(|&count| count as usize).sum();
        assert_eq!(rows.values().len(), incidences, "each row is used once");
        Self::from_canonical(dictionary, rows, counts)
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
}

impl Merged {
    /// Writes its rows to `sorted`, as ascending ranks.
    fn sort_into(&mut self, ranks: &[Item], sorted: &mut [Item]) {
        let mut values = mem::take(&mut self.values);
        values.iter_mut().for_each(|item| *item = ranks[*item as usize]);
        cooccur_bits::sort_runs(&values, &self.bounds, sorted);
    }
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
            start = mem::replace(end, kept);
        }
        values.truncate(kept);
        Merged { bounds, values }
    }
}
