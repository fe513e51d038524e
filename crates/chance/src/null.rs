//! The distribution of one item's count beside one itemset, if they are not associated.

use std::slice;

use cooccur_stats::conditional::{Conditional, Stratum};
use cooccur_stats::tails;
use cooccur_transactions::Item;

use crate::Chance;
use crate::chance::Presence;
use crate::customers::{self, Holders, Merger};
use crate::split::{Part, Split};

/// A marked excess is this share of the variance, which makes an odds ratio of about 1.1. Where
/// strata share one set of size weights, it is this share of the expected count, which is more.
const LEAST_EXCESS: f64 = 0.1;

/// The null distribution of an item's count in the baskets of an itemset, given the item's count in
/// each stratum. Baskets that are set aside are no part of any count here.
///
/// A basket that holds the itemset has that much less room, so it weighs as a smaller one does.
#[derive(Debug)]
pub struct Null<'a> {
    chance: &'a Chance<'a>,
    holders: &'a Holders,
    split: &'a Split,
    item: Item,
    by_size: Conditional<'a>,
}

impl<'a> Null<'a> {
    pub(crate) fn new(
        chance: &'a Chance<'a>,
        holders: &'a Holders,
        split: &'a Split,
        item: Item,
    ) -> Self {
        let stratum = |(part, presence): (usize, &Presence)| {
            let Part { inside, outside, growth, .. } = &split.parts[part];
            Stratum {
                inside: &split.inside[inside.clone()],
                outside: &split.outside[outside.clone()],
                successes: presence.count,
                guess: presence.weight * growth,
            }
        };
        let by_size = Conditional::new(shared_strata(chance, split, item).map(stratum));
        Self { chance, holders, split, item, by_size }
    }

    /// The count that chance gives on average.
    pub fn expected(&self) -> f64 {
        self.by_size.mean()
    }

    /// Whether `count` is further above the expected one than a slight misfit of the model would
    /// put it. A million baskets make any misfit significant.
    pub fn is_marked(&self, count: u32) -> bool {
        let chance = self.chance;
        let is_rough = chance.margins().strata() > 1 && chance.layout(self.item).sizes_vary;
        let unit = if is_rough { self.expected() } else { self.by_size.variance() };
        f64::from(count) > self.expected() + LEAST_EXCESS * unit
    }

    /// The highest count that there is room for.
    pub fn most(&self) -> u32 {
        self.by_size.most()
    }

    /// The chance of at least `count` baskets.
    pub fn p_value(&self, count: u32) -> f64 {
        self.p_value_up_to(count, 1.0).unwrap_or(1.0)
    }

    /// [`Null::p_value`] if that is at most `limit`. Most counts are ruled out much sooner.
    ///
    /// It is the largest of three tails, taken from the cheapest: the score test, which as a rule
    /// only screens; the test with equal weights, since the sizes of a table's or a dense matrix's
    /// rows are an effect of their items and no cause; and the test with the weights of the sizes.
    pub fn p_value_up_to(&self, count: u32, limit: f64) -> Option<f64> {
        let within = |p: f64| (p <= limit).then_some(p);
        let score = within(self.by_size.score_test(count))?;
        let flat = score.max(within(self.p_value_with_equal_weights(count))?);
        match self.chance.layout(self.item).is_flat() {
            true => Some(flat),
            false => Some(flat.max(within(self.by_size.at_least(count))?)),
        }
    }

    /// The chance of at most `count` baskets, with the weights of the sizes.
    pub fn p_value_below(&self, count: u32) -> f64 {
        self.by_size.at_most(count)
    }

    /// The chance of at most `count` baskets if their sizes did not matter.
    pub fn p_value_below_with_equal_weights(&self, count: u32) -> f64 {
        self.flat().at_most(count)
    }

    /// The p-value of the `shared` baskets, which hold the itemset and the item, if a customer's
    /// repeats are no further evidence. It is 0 if [customers do not
    /// matter](crate::Margins::returning_customers), and only known to be above `limit` if it is.
    ///
    /// The whole test's p-value is the greater of this and [`Null::p_value`].
    pub fn p_value_by_customers(&self, shared: &[u32], limit: f64) -> f64 {
        let chance = self.chance;
        let Some(codes) = chance.margins().returning_customers() else {
            return 0.0;
        };
        let (layout, split) = (chance.layout(self.item), self.split);

        let merger = Merger {
            margins: chance.margins(),
            split,
            visits: self.holders.visits(codes),
            shared: &customers::visits(shared, codes),
            successes: self.strata().map(|(_, presence)| presence.count).sum(),
        };
        let taken = split.taken.unwrap_or(0);
        let by_size = merger.p_value(
            limit,
            self.strata().map(|(part, _)| part).zip(self.by_size.scales()),
            |part| &split.outside[part.outside.clone()],
            |basket| layout.weight(basket, taken),
        );
        if layout.is_flat() || by_size > limit {
            return by_size;
        }
        by_size.max(merger.p_value(
            limit,
            self.strata().map(|(part, _)| part).zip(self.flat().scales()),
            |part| &part.flat[1..],
            |basket| (layout.place(basket).size > 0).into(),
        ))
    }

    fn strata(&self) -> impl Iterator<Item = (usize, &'a Presence)> + use<'a> {
        shared_strata(self.chance, self.split, self.item)
    }

    /// The chance of at least `count` baskets if their sizes did not matter. In one stratum that is
    /// Fisher's exact test.
    pub fn p_value_with_equal_weights(&self, count: u32) -> f64 {
        let mut strata = self.strata();
        let (Some((only, presence)), None) = (strata.next(), strata.next()) else {
            return self.flat().at_least(count);
        };
        let [inside, outside] = self.split.parts[only].flat.map(|side| side.trials as u32);
        tails::hypergeometric(count, inside, presence.count, inside + outside)
    }

    fn flat(&self) -> Conditional<'a> {
        let parts = &self.split.parts;
        Conditional::new(self.strata().map(|(part, &Presence { count, .. })| {
            let [inside, outside] = &parts[part].flat;
            let guess = f64::from(count) / (inside.trials + outside.trials - f64::from(count));
            let (inside, outside) = (slice::from_ref(inside), slice::from_ref(outside));
            Stratum { inside, outside, successes: count, guess }
        }))
    }
}

/// The strata that have both the item and the itemset, each by its place among the split's parts.
#[inline]
pub(crate) fn shared_strata<'a>(
    chance: &'a Chance<'a>,
    split: &'a Split,
    item: Item,
) -> impl Iterator<Item = (usize, &'a Presence)> {
    let presences = chance.presences(item).iter();
    presences.filter_map(|presence| Some((split.part_of(presence.stratum as usize)?, presence)))
}
