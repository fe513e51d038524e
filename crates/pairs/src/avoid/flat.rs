//! The counts of all pairs, if basket sizes did not matter.
//!
//! In a stratum of `n` baskets, the overlap of `a` and `b` of them is hypergeometric, with the mean
//! `a b / n` and the variance `a (n − a) b (n − b) / (n² (n − 1))`. Both are products of one factor
//! for each item, so their sums over the strata are sparse inner products.

use std::ops::Range;

use cooccur_transactions::Item;

use crate::holders::Holders;

/// A pair whose count has less variance is not tested: no count of it could be significant.
pub(super) const LEAST_VARIANCE: f64 = 2.0;

/// The mean and the variance of a pair's count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// Each stratum's items and their counts.
pub(super) struct Flat<'a> {
    holders: &'a Holders<'a>,
    strata: Vec<Stratum>,
}

#[derive(Clone, Default)]
struct Stratum {
    /// Those that are evidence, and not empty.
    baskets: f64,
    /// Ascending.
    items: Vec<(Item, u32)>,
}

impl<'a> Flat<'a> {
    pub(super) fn new(holders: &'a Holders<'a>) -> Self {
        let (chance, margins) = (holders.chance, holders.chance.margins());
        let mut strata = vec![Stratum::default(); margins.strata()];
        for (basket, row) in margins.baskets().rows().iter().enumerate() {
            let counts = !row.is_empty() && !chance.is_set_aside(basket);
            strata[margins.stratum(basket)].baskets += f64::from(counts);
        }
        for item in 0..holders.items() {
            for (stratum, count) in chance.counts_by_stratum(item) {
                strata[stratum].items.push((item, count));
            }
        }
        Self { holders, strata }
    }

    /// The rarer items whose count beside `item` may have the least variance.
    pub(super) fn reach(&self, item: Item) -> Range<Item> {
        let per_basket = |(stratum, count): (usize, u32)| {
            let (all, count) = (self.strata[stratum].baskets, f64::from(count));
            count * (all - count) / (all * all)
        };
        let chance = self.holders.chance;
        let most = chance.counts_by_stratum(item).map(per_basket).fold(0.0, f64::max);
        let counts = &chance.margins().baskets().item_counts()[..self.holders.items() as usize];
        let end = counts.partition_point(|&count| most * f64::from(count) >= LEAST_VARIANCE);
        item + 1..(end as Item).max(item + 1)
    }

    /// Replaces `tested` with the items in `reach` that have the least variance beside `item`.
    /// `sums` has a place for each item, and is all zero between two calls.
    pub(super) fn tested(
        &self,
        item: Item,
        reach: &Range<Item>,
        sums: &mut [Moments],
        tested: &mut Vec<(Item, Moments)>,
    ) {
        let mut shared = Vec::new();
        for (stratum, count) in self.holders.chance.counts_by_stratum(item) {
            let Stratum { baskets: all, items } = &self.strata[stratum];
            let items = &items[items.partition_point(|it| it.0 < reach.start)..];
            let items = &items[..items.partition_point(|it| it.0 < reach.end)];
            let share = f64::from(count) / all;
            let spread = share * (1.0 - share) / (all - 1.0).max(1.0);
            for &(other, count) in items {
                let (sum, count) = (&mut sums[other as usize], f64::from(count));
                sum.mean += share * count;
                sum.variance += spread * count * (all - count);
            }
            shared.push(items);
        }

        tested.clear();
        let drain = |other: Item| {
            let moments = std::mem::take(&mut sums[other as usize]);
            if moments.variance >= LEAST_VARIANCE {
                tested.push((other, moments));
            }
        };
        match shared.iter().map(|items| items.len()).sum::<usize>() < reach.len() {
            true => shared.into_iter().flatten().map(|it| it.0).for_each(drain),
            false => reach.clone().for_each(drain),
        }
    }
}
