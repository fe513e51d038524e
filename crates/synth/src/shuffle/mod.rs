//! Removing associations, while every item count and basket size stays.
//!
//! A step swaps the items of two incidences, unless that would repeat an item in a basket. Which
//! incidences meet never depends on their items, so the steps lead to the uniform distribution over
//! all data with these counts and sizes. Each round deals the baskets into blocks at random, and
//! swaps within the blocks, which fit a core's cache and need no locks.

mod block;

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Chunk, Item, Rows, Transactions};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::stream::{self, BASKETS_PER_PIECE, Purpose};
use block::Block;

/// A round leaves a small share of the pairs that shared a basket, and the shares multiply.
const ROUNDS: usize = 4;
/// Small data gets further rounds, which cost next to nothing, until it has had this much work.
const LEAST_INCIDENCES: usize = 1 << 10;
const BLOCK_INCIDENCES: usize = 1 << 15;
/// A block is at least this many times its largest basket, which needs partners to trade with.
const BLOCK_PER_BASKET: usize = 16;
const MOST_ATTEMPTS_PER_INCIDENCE: f64 = 16.0;

/// A random twin of `baskets`, with the same item counts, basket sizes and item numbers.
///
/// Whatever a miner finds in it is chance. The baskets keep their order and facts, but not their ids.
pub fn shuffle(
    baskets: &Transactions,
    seed: u64,
    control: &Control,
) -> Result<Transactions, Stopped> {
    let mut pieces = copy_in_pieces(baskets.rows());
    let mut rows: Vec<&mut [Item]> = Vec::with_capacity(baskets.len());
    for (bounds, values) in &mut pieces {
        let mut rest = values.as_mut_slice();
        let row = |row: &[usize]| rest.split_off_mut(..row[1] - row[0]).expect("its own bounds");
        rows.extend(bounds.windows(2).map(row).filter(|row| !row.is_empty()));
    }

    let attempts = attempts_by_size(baskets);
    let rounds = ROUNDS.max(LEAST_INCIDENCES / baskets.incidences().max(1));
    control.begin("shuffling", (rounds * rows.len()) as u64);
    let mut dealer = stream::random(seed, Purpose::Shuffle, 0);
    let new_block = || Block::new(baskets.dictionary().len());
    for _ in 0..rounds {
        rows.shuffle(&mut dealer);
        let round_seed = dealer.random();
        let blocks = cut_into_blocks(&mut rows).into_par_iter().enumerate();
        blocks.try_for_each_init(new_block, |block, (index, rows)| {
            let random = stream::random(round_seed, Purpose::Shuffle, index);
            block.mix(rows, &attempts, random, control)
        })?;
    }
    drop(rows);

    let chunk = |(bounds, values)| Chunk { dictionary: 0, rows: Rows::from_parts(bounds, values) };
    let dictionaries = std::slice::from_ref(&**baskets.dictionary());
    let twin = Transactions::assemble(dictionaries, pieces.into_iter().map(chunk).collect());
    Ok(baskets.refilled(twin))
}

/// The bounds and values of runs of rows.
fn copy_in_pieces(rows: &Rows) -> Vec<(Vec<usize>, Vec<Item>)> {
    let piece = |first: usize| {
        let bounds = &rows.bounds()[first..=rows.len().min(first + BASKETS_PER_PIECE)];
        let values = rows.values()[bounds[0]..bounds[bounds.len() - 1]].to_vec();
        (bounds.iter().map(|bound| bound - bounds[0]).collect(), values)
    };
    (0..rows.len()).into_par_iter().step_by(BASKETS_PER_PIECE).map(piece).collect()
}

/// For each size, how many swaps a basket attempts in a round.
///
/// A swap fails if it brings an item that the basket holds already. So a basket gets enough attempts
/// to replace each of its items once even if they are the most frequent ones.
fn attempts_by_size(baskets: &Transactions) -> Vec<usize> {
    let total = baskets.incidences();
    let mut outside = total;
    let of_size = |(size, &count): (usize, &u32)| {
        outside -= count as usize;
        let per_incidence = (total as f64 / outside as f64).min(MOST_ATTEMPTS_PER_INCIDENCE);
        (size as f64 * per_incidence).ceil() as usize
    };
    std::iter::once(0).chain((1..).zip(baskets.item_counts()).map(of_size)).collect()
}

fn cut_into_blocks<'a, 'b>(mut rows: &'a mut [&'b mut [Item]]) -> Vec<&'a mut [&'b mut [Item]]> {
    let mut blocks = Vec::new();
    while !rows.is_empty() {
        let (mut incidences, mut wanted) = (0, BLOCK_INCIDENCES);
        let last = rows.iter().position(|row| {
            incidences += row.len();
            wanted = wanted.max(BLOCK_PER_BASKET * row.len());
            incidences >= wanted
        });
        let len = last.map_or(rows.len(), |last| last + 1);
        blocks.extend(rows.split_off_mut(..len));
    }
    blocks
}
