//! Testing the pairs, and keeping those that pass.

use cooccur_stats::Discoveries;
use cooccur_transactions::{Counter, Item, Rows};
use rayon::prelude::*;

use super::tester::Tester;
use super::{Tests, misfit};
use crate::judge::{Judge, Selection};
use crate::search::Pair;
use crate::tally::Tally;

/// Selects the items whose p-value beside a single item is at most a limit. Each pair is tested
/// once, at the item that [`cooccur_chance::Chance::orient`] puts first.
pub(super) struct PairJudge<'a> {
    tester: Tester<'a>,
    limit: f64,
}

impl<'a> PairJudge<'a> {
    pub(super) fn new(tests: &'a Tests<'a>, limit: f64) -> Self {
        Self { tester: Tester::new(tests), limit }
    }
}

impl Judge for PairJudge<'_> {
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        tally: &mut Tally<'_>,
        selected: &mut Vec<Selection>,
    ) {
        let (first, limit) = (itemset[0], self.limit);
        let (beside, mut holders) = self.tester.turn_to(itemset, rows, tally);
        let Tests { chance, groups, doubts_sizes, .. } = holders.tests;
        let mut bounds = groups.bounds(|rarest| beside.least_count(rarest, limit));
        let commoner =
            if chance.margins().treat_all_alike() { first as usize / Counter::GROUP } else { 0 };
        let often =
            tally.drain(
                bounds.floor,
                |group| if group < commoner { u32::MAX } else { bounds.of(group) },
            );
        often.retain(|&(item, _)| {
            chance.orient(first, item).1 == item && !chance.margins().are_linked(first, item)
        });
        // Most items are rare, so many have the same null distribution, and the same count too.
        often.sort_unstable_by_key(|&(item, count)| (chance.likeness(item), count));
        for alike in often.chunk_by(|a, b| chance.likeness(a.0) == chance.likeness(b.0)) {
            let least = beside.least_count(alike[0].0, limit);
            let alike = &alike[alike.partition_point(|&(_, count)| count < least)..];
            let Some(null) = alike.first().map(|&(item, _)| beside.null(item)) else { continue };
            for equal in alike.chunk_by(|a, b| a.1 == b.1) {
                let count = equal[0].1;
                if null.is_marked(count)
                    && let Some(p_value) = null.p_value_up_to(count, limit)
                {
                    let is_slight =
                        *doubts_sizes && f64::from(count) < misfit::SLIGHT_EXCESS * null.expected();
                    let confirm = |&(item, _): &(Item, u32)| {
                        let second =
                            if is_slight { holders.p_value_by_shares(item, count) } else { 0.0 };
                        holders.confirm(&null, (item, count), p_value.max(second), limit)
                    };
                    selected.extend(equal.iter().filter_map(confirm));
                }
            }
        }
    }
}

/// The pairs that pass the Benjamini-Hochberg procedure.
pub(super) struct Partners {
    /// Each pair in both directions, ascending.
    pub(super) pairs: Vec<Pair>,
    /// For each item, the other items of its `pairs`.
    others: Rows,
    /// For each of `pairs`, its count over its expected count, in the baskets that are evidence.
    ratios: Vec<f64>,
    /// `None` if no pair passes.
    pub(super) discoveries: Option<Discoveries>,
}

impl Partners {
    /// `tested` has every pair that could pass at this false discovery `rate`.
    pub(super) fn new(tested: Vec<Pair>, tests: &Tests<'_>, rate: f64) -> Self {
        let mut p_values: Vec<f64> = tested.par_iter().map(|(_, it)| it.verdict.error).collect();
        p_values.par_sort_unstable_by_key(|p| p.to_bits());
        let discoveries = Discoveries::new(&p_values, tests.pairs(), rate);
        let threshold = discoveries.as_ref().map_or(-1.0, Discoveries::threshold);

        let passing = tested.into_par_iter().filter(|(_, it)| it.verdict.error <= threshold);
        let both_ways = |(item, it): Pair| [(item, it), (it.item, Selection { item, ..it })];
        let mut pairs: Vec<Pair> = passing.flat_map_iter(both_ways).collect();
        pairs.par_sort_unstable_by_key(|&(item, it)| u64::from(item) << 32 | u64::from(it.item));
        let (firsts, seconds): (Vec<Item>, Vec<Item>) =
            pairs.iter().map(|&(item, it)| (item, it.item)).unzip();
        let mut others = Rows::default();
        others.regroup(tests.store.items(), &firsts, &seconds);
        let ratio = |(item, it): &Pair| {
            let certain = tests.store.count_aside([*item, it.item]) as f64;
            (f64::from(it.count) - certain) / (it.verdict.expected - certain)
        };
        let ratios = pairs.par_iter().map(ratio).collect();
        Self { pairs, others, ratios, discoveries }
    }

    /// The number of pairs that `item` is in.
    #[inline]
    pub(super) fn count(&self, item: Item) -> usize {
        self.others[item as usize].len()
    }

    /// The other item of each pair that `item` is in, with its [ratio](Partners::ratio).
    pub(super) fn of(&self, item: Item) -> impl Iterator<Item = (Item, f64)> {
        let ratios = &self.ratios[self.others.bounds()[item as usize]..];
        self.others[item as usize].iter().copied().zip(ratios.iter().copied())
    }

    /// A pair's count over its expected count, or 1 if it does not pass.
    #[inline]
    pub(super) fn ratio(&self, a: Item, b: Item) -> f64 {
        let found = self.others[a as usize].binary_search(&b);
        found.map_or(1.0, |at| self.ratios[self.others.bounds()[a as usize] + at])
    }
}
