//! Swapping items between baskets, while every item count and basket size stays.
//!
//! A step swaps the items of two incidences, unless that would repeat an item in a basket. Which
//! incidences meet never depends on their items, so the steps lead to the uniform distribution over
//! all data with these counts and sizes. Each round deals the baskets into blocks at random, and
//! swaps within the blocks, which fit a core's cache and need no locks.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::block::Block;
use crate::stream::{self, Purpose, Random};

/// A round leaves a small share of the pairs that shared a basket, and the shares multiply.
pub(super) const ROUNDS: usize = 4;
/// Small data gets further rounds, which cost next to nothing, until it has had this much work.
const LEAST_INCIDENCES: usize = 1 << 10;
const MOST_ROUNDS: usize = 24;
const BLOCK_INCIDENCES: usize = 1 << 15;
/// A block is at least this many times its largest basket, which needs partners to trade with.
const BLOCK_PER_BASKET: usize = 16;
const MOST_ATTEMPTS_PER_INCIDENCE: f64 = 16.0;

/// Mixes the items of `rows`, none of which is empty. `counts` are theirs, descending, and `block`
/// is memory to work in.
pub(super) fn mix(
    rows: &mut [&mut [Item]],
    counts: &[u32],
    mut dealer: Random,
    block: &mut Block,
    control: &Control,
) -> Result<(), Stopped> {
    let incidences: usize = rows.iter().map(|row| row.len()).sum();
    let attempts = attempts_by_size(counts, incidences);
    for _ in 0..(LEAST_INCIDENCES / incidences.max(1)).clamp(ROUNDS, MOST_ROUNDS) {
        rows.shuffle(&mut dealer);
        let round_seed = dealer.random();
        let mix = |block: &mut Block, (index, rows): (usize, &mut [&mut [Item]])| {
            block.mix(rows, &attempts, stream::random(round_seed, Purpose::Shuffle, index), control)
        };
        match &mut cut_into_blocks(rows)[..] {
            [only] => mix(block, (0, only))?,
            blocks => {
                let blocks = blocks.par_iter_mut().map(|rows| &mut **rows).enumerate();
                blocks.try_for_each_init(|| block.empty_twin(), mix)?;
            }
        }
    }
    Ok(())
}

/// For each size, how many swaps a basket attempts in a round.
///
/// A swap fails if it brings an item that the basket holds already. So a basket gets enough attempts
/// to replace each of its items once even if they are the most frequent ones.
fn attempts_by_size(counts: &[u32], total: usize) -> Vec<usize> {
    let mut outside = total;
    let of_size = |(size, &count): (usize, &u32)| {
        outside -= count as usize;
        let per_incidence = (total as f64 / outside as f64).min(MOST_ATTEMPTS_PER_INCIDENCE);
        (size as f64 * per_incidence).ceil() as usize
    };
    std::iter::once(0).chain((1..).zip(counts).map(of_size)).collect()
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
