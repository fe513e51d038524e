//! Counting evidence in customers.
//!
//! A customer who buys the same two things every week shows once that they go together, not fifty
//! times. So all of a customer's baskets of an itemset become one trial, which succeeds if any of
//! them holds the item.
//!
//! Where customers come so often that each has tried everything, those trials all succeed and say
//! nothing. There a second test asks whether the excess is spread over many customers.

use std::cell::OnceCell;

use cooccur_stats::conditional::{Class, Conditional, Stratum};

use crate::Margins;
use crate::split::{Part, Split};

/// Odds are grouped by their leading bits, which makes four classes for each doubling.
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 1 - 2;
/// Odds beyond these are as good as none, and as certainty.
const LEAST_ODDS: f64 = 1.0 / (1_u64 << 40) as f64;
const MOST_ODDS: f64 = (1 << 20) as f64;
const CLASSES: usize = ((MOST_ODDS.to_bits() - LEAST_ODDS.to_bits()) >> DROPPED_BITS) as usize + 1;

/// The share of the significance level that goes to the second test. Either may then pass.
const SPREAD_SHARE: f64 = 0.1;

/// A customer, and one of their baskets.
pub(crate) type Visit = (u32, u32);

pub(crate) fn visits(baskets: &[u32], customers: &[u32]) -> Vec<Visit> {
    let mut visits: Vec<Visit> = baskets.iter().map(|&it| (customers[it as usize], it)).collect();
    visits
        .sort_unstable_by_key(|&(customer, basket)| u64::from(customer) << 32 | u64::from(basket));
    visits
}

/// The baskets of an itemset, which are sorted by customer when that is first needed.
#[derive(Debug, Default)]
pub(crate) struct Holders {
    pub(crate) baskets: Vec<u32>,
    visits: OnceCell<Vec<Visit>>,
}

impl Holders {
    pub(crate) fn clear(&mut self) {
        self.baskets.clear();
        self.visits.take();
    }

    pub(crate) fn visits(&self, customers: &[u32]) -> &[Visit] {
        self.visits.get_or_init(|| visits(&self.baskets, customers))
    }
}

impl Margins<'_> {
    /// The number of different customers of some baskets, if the customers are known.
    pub fn customers_among(&self, baskets: &[u32]) -> Option<u32> {
        let customers = self.baskets().facts().customers.as_ref()?;
        Some(count(&visits(baskets, customers.codes())))
    }
}

/// The number of different customers.
pub(crate) fn count(visits: &[Visit]) -> u32 {
    visits.chunk_by(|a, b| a.0 == b.0).count() as u32
}

/// The test in which each customer's baskets of an itemset are one trial.
pub(crate) struct Merger<'a> {
    pub(crate) margins: &'a Margins<'a>,
    pub(crate) split: &'a Split,
    /// The baskets of the itemset, and those of them that hold the item.
    pub(crate) visits: &'a [Visit],
    pub(crate) shared: &'a [Visit],
    /// The item's count in the strata of the itemset.
    pub(crate) successes: u32,
}

impl<'a> Merger<'a> {
    /// The p-value of the item's count.
    ///
    /// A customer may shop in several strata, so their counts cannot be kept apart. The item's
    /// fitted scale in each of the split's parts stands in for them, which errs towards chance.
    pub(crate) fn p_value(
        &self,
        limit: f64,
        scales: impl Iterator<Item = (usize, f64)>,
        others: impl Fn(&'a Part) -> &'a [Class],
        weight: impl Fn(usize) -> f64,
    ) -> f64 {
        let (mut inside, mut outside) = (Histogram::new(), Histogram::new());
        let mut scale_of = vec![0.0; self.split.parts.len()];
        for (part, scale) in scales {
            scale_of[part] = scale;
            let others = others(&self.split.parts[part]);
            others.iter().for_each(|class| outside.add(class.trials, scale * class.weight));
        }
        let odds = |&(_, basket): &Visit| {
            let part = self.split.part_of(self.margins.stratum(basket as usize));
            part.map_or(0.0, |part| scale_of[part] * weight(basket as usize))
        };
        for own in self.visits.chunk_by(|a, b| a.0 == b.0) {
            // The odds of either of two independent events are `a + b + a b`.
            let either = |any: f64, next: f64| (any + next + any * next).min(MOST_ODDS);
            inside.add(1.0, own.iter().map(odds).fold(0.0, either));
        }
        let (inside, outside) = (&inside.into_classes(), &outside.into_classes());
        // A customer's repeats inside are no further successes.
        let customers = count(self.shared);
        let successes = self.successes - self.shared.len() as u32 + customers;
        let merged = Conditional::new([Stratum { inside, outside, successes, guess: 1.0 }]);
        let by_trials = (merged.at_least(customers) / (1.0 - SPREAD_SHARE)).min(1.0);
        let best_spread = (-0.5 * f64::from(customers)).exp() / SPREAD_SHARE;
        if best_spread > by_trials.min(limit) {
            return by_trials;
        }
        by_trials.min(self.spread(odds) / SPREAD_SHARE)
    }

    /// Hoeffding's bound on the chance of so great a sum of the customers' excesses, if each were as
    /// likely to fall short. One customer's excess, however great, counts as one standard deviation.
    fn spread(&self, odds: impl Fn(&Visit) -> f64) -> f64 {
        let (mut shared, mut sum, mut squares) = (self.shared.iter().peekable(), 0.0, 0.0);
        for own in self.visits.chunk_by(|a, b| a.0 == b.0) {
            let excess = |visit: &Visit| {
                let odds = odds(visit);
                f64::from(shared.next_if_eq(&visit).is_some()) - odds / (1.0 + odds)
            };
            let excess: f64 = own.iter().map(excess).sum();
            (sum, squares) = (sum + excess, squares + excess * excess);
        }
        if sum > 0.0 { (-0.5 * sum * sum / squares).exp() } else { 1.0 }
    }
}

/// Trials by their odds. Each class has the sum of its odds for a weight.
struct Histogram([Class; CLASSES]);

impl Histogram {
    fn new() -> Self {
        Self([Class::default(); CLASSES])
    }

    #[inline]
    fn add(&mut self, trials: f64, odds: f64) {
        if odds > 0.0 {
            let odds = odds.clamp(LEAST_ODDS, MOST_ODDS);
            let class =
                &mut self.0[((odds.to_bits() - LEAST_ODDS.to_bits()) >> DROPPED_BITS) as usize];
            (class.trials, class.weight) = (class.trials + trials, class.weight + trials * odds);
        }
    }

    fn into_classes(self) -> Vec<Class> {
        let used = self.0.iter().filter(|class| class.trials > 0.0);
        used.map(|class| Class { weight: class.weight / class.trials, ..*class }).collect()
    }
}
