//! Putting the bundles in order.
//!
//! A bundle is important for the strong pairs that it holds and no earlier bundle does. The pairs
//! count by their ranks, since their p-values soon fall below what a number can hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cooccur_transactions::{Item, Rows};

use super::candidate::pairs_of;
use crate::pairs::Pairs;

/// The pair of rank `r` weighs `1 / (r + RANK_OFFSET)²`. The first hundred thus weigh about alike,
/// and one pair among them outweighs any number of marginal ones.
const RANK_OFFSET: f64 = 100.0;

/// Takes the sets one by one, always the most important of those left. Ties keep their order.
pub(super) fn ranked(sets: &[&[Item]], pairs: &Pairs) -> Rows {
    let ranks_in = |&set| pairs_of(set).filter_map(|[a, b]| pairs.rank(a, b));
    let (ranks, mut is_held) =
        (Rows::from_iter(sets.iter().map(ranks_in)), vec![false; pairs.all.len()]);
    // The bits of a positive number order as it does.
    let importance = |at: usize, is_held: &[bool]| {
        let new = ranks[at].iter().filter(|&&rank| !is_held[rank as usize]);
        let sum =
            new.fold(0.0, |sum: f64, &rank| sum + (f64::from(rank) + RANK_OFFSET).powi(2).recip());
        (sum.to_bits(), Reverse(at))
    };
    let mut waiting = BinaryHeap::from_iter((0..sets.len()).map(|at| importance(at, &is_held)));

    // Importance only falls, so a set that still beats the others' old figures is next.
    let mut ranked = Rows::default();
    while let Some((_, Reverse(at))) = waiting.pop() {
        let now = importance(at, &is_held);
        if waiting.peek().is_some_and(|&next| next > now) {
            waiting.push(now);
        } else {
            ranks[at].iter().for_each(|&rank| is_held[rank as usize] = true);
            ranked.push(sets[at]);
        }
    }
    ranked
}
