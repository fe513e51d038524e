//! The strong pairs that make no bundle of their own accord.
//!
//! The model wants purchases in baskets of every size. In a real shop, coffee and toast may instead
//! meet half as often again as by chance wherever they could meet, and so gain nothing. Thousands of
//! pairs are like that, but the strongest pair of an item is what a reader would miss.

use cooccur_transactions::Item;
use hashbrown::HashSet;

use super::findings::Finding;
use super::overlaps::Overlaps;
use crate::pairs::{Pair, Pairs};

/// Chance alone gives a pair as strong in no more than this share of all data sets.
const MOST_FALSE_ONES: f32 = 0.01;

/// The pairs that no bundle holds, and that are the strongest of both their items, or of one that is
/// in no bundle. A bundle that is not reported counts too: it has explained its pairs away.
pub(super) fn leftovers<'p>(
    found: &[Finding],
    pairs: &'p Pairs,
) -> impl Iterator<Item = &'p [Item]> {
    let (held, mut seen) = (Overlaps::of_findings(found), HashSet::new());
    let is_missed = move |pair: &&Pair| {
        let is_strongest = pair.items.map(|item| seen.insert(item));
        let is_all_it_has = |at: usize| is_strongest[at] && !held.has(pair.items[at]);
        (is_strongest == [true; 2] || is_all_it_has(0) || is_all_it_has(1))
            && !held.hold(pair.items)
    };
    let sure = pairs.all.iter().take_while(|it| it.false_ones <= MOST_FALSE_ONES);
    sure.filter(|it| it.may_be_bundle()).filter(is_missed).map(|pair| &pair.items[..])
}
