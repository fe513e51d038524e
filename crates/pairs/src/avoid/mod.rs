//! Pairs that keep apart.

mod alone;
mod flat;
mod timing;

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::Deref;

use cooccur_chance::{Beside, Chance, Margins};
use cooccur_patterns::{Control, Evidence, Kind, Pattern, Patterns, Schema, Stopped};
use cooccur_stats::conditional::normal_tail;
use cooccur_transactions::{Counter, Factor, Item, Transactions};
use serde::Serialize;

use self::flat::{Flat, LEAST_VARIANCE, Moments};
use self::timing::Timing;
use crate::PairSearch;
use crate::holders::Holders;
use crate::stages::{Candidate, Family};

/// The expected count must be this many times the real one. A million baskets make the model's
/// slightest misfit significant.
const LEAST_SHORTFALL: f64 = 1.1;
/// A set of items makes its baskets large, and so seems to crowd out all others. Tails with equal
/// weights guard against that. They are far too high wherever sizes do matter, so their level is
/// this many times that of the test.
const GUARD_LEVEL: f64 = 10.0;
/// With less variance than this, a count must be next to none to be significant among many.
const PROMISING_VARIANCE: f64 = 8.0;
/// The times at which its items sell may explain at most this share of a pair's shortfall.
const MOST_BY_TIMING: f64 = 0.5;

/// The pairs that keep apart. It can be used as its [`Patterns`], and prints as they do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Avoiding {
    /// The pairs, the surest first. Their `customers` are those who bought both items, in the same
    /// basket or not.
    pub patterns: Patterns,
    /// The number of pairs that were frequent enough to be tested.
    pub tested: u64,
    /// Whether chance was judged within each customer.
    pub is_within_customers: bool,
    /// The number of baskets that dwarf all others, and are no evidence. Counts include them.
    pub set_aside: usize,
    /// The items whose pairs were left out because they are mostly bought alone, the most frequent
    /// first.
    pub bought_alone: Vec<Item>,
    /// The number of pairs that were left out because their items sell in different
    /// [periods](crate::Facts::periods).
    pub at_different_times: usize,
}

/// What is known of a pair, in the baskets that are evidence.
#[derive(Clone, Copy, Debug, Default)]
struct Figures {
    count: u32,
    /// As for any other pair, from the test that [`Chance::orient`] chooses.
    expected: f64,
    customers: u32,
}

impl Figures {
    /// Whether most of the shortfall goes if only this share of the expected count is left.
    fn is_explained_by(self, overlap: f64) -> bool {
        (1.0 - overlap) * self.expected > MOST_BY_TIMING * (self.expected - f64::from(self.count))
    }
}

pub(crate) fn mine(
    settings: PairSearch,
    baskets: &Transactions,
    control: &Control,
) -> Result<Avoiding, Stopped> {
    let customers = baskets.facts().customers.as_ref();
    let returning = customers.filter(|it| it.labels().len() < baskets.len());
    let chance = Chance::keeping(Margins::within(baskets, returning));
    // A trial's variance is at most a quarter.
    let holders = &Holders::new(&chance, (4.0 * LEAST_VARIANCE) as u32);

    let mut family = screen(holders, 1.0 - settings.pi, control)?;
    // An item that is bought alone, such as fuel, seems to avoid everything from one side only.
    for _each_way in 0..2 {
        let test = |beside: &mut Beside, alike: &[_]| test_beside(holders, beside, alike);
        family = family.test(control, || chance.beside(), test)?;
    }
    if let Some(customers) = customers {
        // Who came only once can have bought both in one basket only, which is what does not happen.
        let least = if returning.is_some() { settings.min_customers } else { 0 };
        let enough = |it: &Candidate<Figures>| it.figures.customers >= least;
        let test = |(): &mut (), alike: &[_]| {
            with_customers(holders, customers, alike).filter(enough).collect()
        };
        family = family.test(control, || (), test)?;
    }

    let is_alone = alone::bought_alone(chance.margins());
    let is_alone = |item: &Item| is_alone[*item as usize];
    let (family, lonely) = family.without(|it| it.items.iter().any(is_alone));
    let bought_alone = BTreeSet::from_iter(lonely.into_iter().flatten().filter(is_alone));

    let periods = baskets.facts().periods.as_ref().filter(|_| !family.is_empty());
    let timing = periods.map(|periods| Timing::new(holders, periods));
    let (family, untimely) = family.without(|pair| {
        timing.as_ref().is_some_and(|it| pair.figures.is_explained_by(it.overlap(pair.items)))
    });

    let tested = family.tests();
    let found = family.finish(|it| it.expected - f64::from(it.count), control)?;
    let mut patterns = Patterns::new(Schema {
        has_evidence: true,
        has_customers: customers.is_some(),
        ..Schema::new(Kind::Itemsets, baskets.dictionary().clone())
    });
    for (Candidate { items, figures, .. }, precision) in found {
        let certain = holders.certain(items).count() as u32;
        let expected = figures.expected + f64::from(certain);
        let evidence =
            Evidence { precision, expected, customers: figures.customers, ..Evidence::default() };
        let pair = Pattern::itemset(&items, figures.count + certain, baskets.len() as u32);
        patterns.push(Pattern { evidence: Some(evidence), ..pair });
    }
    Ok(Avoiding {
        patterns,
        tested,
        is_within_customers: returning.is_some(),
        set_aside: holders.set_aside(),
        bought_alone: bought_alone.into_iter().collect(),
        at_different_times: untimely.len(),
    })
}

/// Gives every pair the first of its tails: the normal one with equal weights, at half the
/// variance. No count's own lower tail falls faster, so that one as a rule only screens.
fn screen(holders: &Holders, rate: f64, control: &Control) -> Result<Family<Figures>, Stopped> {
    let (flat, items) = (Flat::new(holders), holders.items() as usize);
    let memory = || (vec![Moments::default(); items], Counter::new(items), Vec::new());
    Family::screen(holders.items(), rate, control, memory, |memory, item, screened| {
        let ((sums, counter, tested), reach) = (memory, flat.reach(item));
        flat.tested(item, &reach, sums, tested);
        tested.retain(|&(other, _)| !holders.chance.margins().are_linked(item, other));
        let Some(last) = tested.iter().map(|it| it.0).max() else { return };

        let reach = reach.start..last + 1;
        holders.of(item).for_each(|basket| counter.add(holders.items_in(basket, &reach)));
        let counts = counter.counts_mut();
        for &(other, Moments { mean, variance }) in &*tested {
            let count = counts[other as usize];
            let deviate = SQRT_2 * (mean - f64::from(count)) / variance.sqrt();
            let p_value = if deviate > 0.0 { normal_tail(deviate) / GUARD_LEVEL } else { 1.0 };
            let figures = Figures { count, ..Figures::default() };
            let is_promising = variance >= PROMISING_VARIANCE;
            screened.add(Candidate { items: [item, other], is_promising, p_value, figures });
        }
        counts[reach.start as usize..reach.end as usize].fill(0);
    })
}

/// Tests each second item beside the first, and gives the pairs turned round.
fn test_beside(
    holders: &Holders,
    beside: &mut Beside,
    alike: &[Candidate<Figures>],
) -> Vec<Candidate<Figures>> {
    let first = alike[0].items[0];
    beside.turn_to(&[first], holders.of(first));
    let test = |pair: &Candidate<Figures>| {
        let (second, mut figures) = (pair.items[1], pair.figures);
        let null = beside.null(second);
        if LEAST_SHORTFALL * f64::from(figures.count) > null.expected() {
            return None;
        }
        if holders.chance.orient(first, second).0 == first {
            figures.expected = null.expected();
        }
        let guard = null.p_value_below_with_equal_weights(figures.count) / GUARD_LEVEL;
        let p_value = pair.p_value.max(guard).max(null.p_value_below(figures.count));
        Some(Candidate { items: [second, first], p_value, figures, ..*pair })
    };
    alike.iter().filter_map(test).collect()
}

/// The same pairs, with the number of customers who bought both items.
fn with_customers(
    holders: &Holders,
    customers: &Factor,
    alike: &[Candidate<Figures>],
) -> impl Iterator<Item = Candidate<Figures>> {
    let buyers = |item: Item| {
        let mut all = Vec::from_iter(holders.of(item).map(|it| customers.codes()[it as usize]));
        all.sort_unstable();
        all.dedup();
        all
    };
    let of_first = buyers(alike[0].items[0]);
    alike.iter().map(move |pair| {
        let of_both = buyers(pair.items[1]).into_iter();
        let customers = of_both.filter(|it| of_first.binary_search(it).is_ok()).count() as u32;
        Candidate { figures: Figures { customers, ..pair.figures }, ..*pair }
    })
}

impl Deref for Avoiding {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.patterns
    }
}

impl fmt::Display for Avoiding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.patterns.fmt(f)
    }
}
