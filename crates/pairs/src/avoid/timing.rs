//! Pairs that keep apart because their items sell at different times.
//!
//! Periods cannot be further strata: a customer has about one basket a week, and a stratum of one
//! basket says nothing. So the items' overlap in time is measured on all baskets, and scales the
//! expected count.

use cooccur_chance::Margins;
use cooccur_transactions::{Factor, Item};

use crate::holders::Holders;

/// When the items of some baskets sold.
pub(super) struct Timing<'a> {
    holders: &'a Holders<'a>,
    periods: Division,
    strata: Division,
    whole: Division,
}

impl<'a> Timing<'a> {
    pub(super) fn new(holders: &'a Holders<'a>, periods: &Factor) -> Self {
        let baskets = holders.chance.margins().baskets();
        let (margins, undated) = (Margins::of(baskets), periods.labels().len());
        Self {
            holders,
            periods: Division::new(holders, |it| undated.min(periods.codes()[it] as usize)),
            strata: Division::new(holders, |it| margins.stratum(it)),
            whole: Division::new(holders, |_| 0),
        }
    }

    /// The share of a pair's expected count that is left if each item keeps its sales in each
    /// period. It is 0 for items that never sold in the same period, and at most 1.
    pub(super) fn overlap(&self, items: [Item; 2]) -> f64 {
        let [by_period, by_stratum, overall] =
            [&self.periods, &self.strata, &self.whole].map(|it| it.expected(self.holders, items));
        // Strata may be times too. What they explain is out of the expected count already.
        (by_period / by_stratum.min(overall)).min(1.0)
    }
}

/// The baskets in parts.
struct Division {
    part_of: Vec<u32>,
    /// For each part, its baskets that are evidence.
    sizes: Vec<u32>,
}

impl Division {
    fn new(holders: &Holders, part: impl Fn(usize) -> usize) -> Self {
        let all = 0..holders.chance.margins().baskets().len();
        let part_of = Vec::from_iter(all.clone().map(|basket| part(basket) as u32));
        let mut sizes = vec![0; part_of.iter().max().map_or(0, |&last| last as usize + 1)];
        for basket in all.filter(|&it| !holders.chance.is_set_aside(it)) {
            sizes[part_of[basket] as usize] += 1;
        }
        Self { part_of, sizes }
    }

    /// The sum of `a b / n` over the parts.
    fn expected(&self, holders: &Holders, items: [Item; 2]) -> f64 {
        let [first, second] = items.map(|item| {
            let mut counts = vec![0_u32; self.sizes.len()];
            holders.of(item).for_each(|basket| counts[self.part_of[basket as usize] as usize] += 1);
            counts
        });
        let parts = first.into_iter().zip(second).zip(&self.sizes).filter(|(_, size)| **size > 0);
        parts.map(|((a, b), &size)| f64::from(a) * f64::from(b) / f64::from(size)).sum()
    }
}
