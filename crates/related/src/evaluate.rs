//! How often a list has the item that was hidden from a basket that it never saw.

use std::fmt;

use cooccur_message::percent;
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Facts, Item, Rows, Transactions};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Serialize, Serializer};

use crate::sales::Sales;
use crate::{carts, cosine};

/// One customer or basket in so many is held out.
const HELD_OUT: u32 = 5;
/// With so many trials, a hit rate is known to a third of a point.
const MOST_TRIALS: usize = 20_000;

/// What a method is told of a basket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    /// One of its other items, as on a product's page.
    Item,
    /// All of its other items.
    Cart,
}

impl Given {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Item, Self::Cart];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Cart => "cart",
        }
    }
}

/// A way to make a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranker {
    /// That of this crate.
    Related,
    /// The sum of the cosines to the given items, over all pairs that are in three or more baskets.
    /// Best-sellers fill a short list.
    Cosine,
    /// The items that are in the most baskets.
    BestSellers,
}

impl Ranker {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Related => "related",
            Self::Cosine => "cosine",
            Self::BestSellers => "best-sellers",
        }
    }
}

impl Serialize for Given {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl Serialize for Ranker {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

/// How one method did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HitRate {
    /// What it was told.
    pub given: Given,
    /// The method.
    pub method: Ranker,
    /// The trials in which its list had the hidden item.
    pub hits: u32,
    /// Their share of all trials.
    pub hit_rate: f64,
    /// The share of the known items that were in any of its lists.
    pub coverage: f64,
}

/// How each method did on the same held-out baskets. It prints one [`HitRate`] a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HitRates {
    /// The baskets that the methods learnt from.
    pub learnt_from: usize,
    /// The held-out baskets from which an item was hidden.
    pub trials: u32,
    /// Those for single items, and then those for carts.
    pub outcomes: Vec<HitRate>,
}

impl HitRates {
    /// The share of the trials in which a method's list had the hidden item.
    pub fn hit_rate(&self, given: Given, method: Ranker) -> f64 {
        let outcome = self.outcomes.iter().find(|it| (it.given, it.method) == (given, method));
        outcome.map_or(f64::NAN, |it| it.hit_rate)
    }
}

impl fmt::Display for HitRates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcomes.iter().try_for_each(|it| {
            let [hit_rate, coverage] = [it.hit_rate, it.coverage].map(percent);
            let (given, method) = (it.given.name(), it.method.name());
            writeln!(f, "{given}, {method}: hit rate {hit_rate}, coverage {coverage}")
        })
    }
}

/// Baskets to learn from, and questions about the others.
struct Trials {
    past: Transactions,
    /// For each trial, what is given in each way, as items of `past`.
    carts: Rows,
    /// For each trial, the hidden item, unless `past` lacks it and no list can have it.
    hidden: Vec<Option<Item>>,
}

impl Trials {
    fn draw(baskets: &Transactions, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let customers = baskets.facts().customers.as_ref();
        let buyers = customers.map_or(baskets.len(), |it| it.labels().len());
        let is_out = Vec::from_iter((0..buyers).map(|_| random.random_ratio(1, HELD_OUT)));
        let is_held_out = |row: usize| is_out[customers.map_or(row, |it| it.codes()[row] as usize)];

        // The copy numbers its items anew, so not even a tie is settled by a held-out basket.
        let mut past = baskets.filtered(|row, _| !is_held_out(row), |_| true);
        let facts = Facts { customers: past.take_facts().customers, ..Facts::default() };
        let past = past.with_facts(facts);
        let matched = carts::matched(baskets, past.dictionary());
        let rows = baskets.rows().iter().enumerate();
        let usable = Vec::from_iter(rows.filter(|(row, it)| is_held_out(*row) && it.len() > 1));
        let (mut carts, mut hidden) = (Rows::default(), Vec::new());
        let trials = usable.len().min(MOST_TRIALS);
        for trial in 0..trials {
            let mut rest = usable[trial * usable.len() / trials].1.to_vec();
            let mut place_among = |len: usize| random.random_range(0..len as u32) as usize;
            hidden.push(matched[rest.remove(place_among(rest.len())) as usize]);
            carts::push_cart(&mut carts, &[rest[place_among(rest.len())]], &matched);
            carts::push_cart(&mut carts, &rest, &matched);
        }
        Self { past, carts, hidden }
    }

    /// `list` gives the method's list for each of the carts.
    fn score(&self, given: Given, method: Ranker, list: &dyn Fn(usize) -> Vec<Item>) -> HitRate {
        let (mut hits, mut is_shown) = (0, vec![false; self.past.dictionary().len()]);
        for (trial, hidden) in self.hidden.iter().enumerate() {
            for item in list(trial * Given::ALL.len() + given as usize) {
                hits += u32::from(Some(item) == *hidden);
                is_shown[item as usize] = true;
            }
        }
        let coverage = is_shown.iter().filter(|&&is| is).count() as f64 / is_shown.len() as f64;
        let hit_rate = f64::from(hits) / self.hidden.len() as f64;
        HitRate { given, method, hits, hit_rate, coverage }
    }
}

pub(crate) fn evaluate(
    baskets: &Transactions,
    top: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<HitRates>, Stopped> {
    let trials = Trials::draw(baskets, seed);
    let Trials { past, carts, hidden } = &trials;
    let items = past.dictionary().len();
    if hidden.is_empty() || items == 0 {
        return Ok(None);
    }
    control.allow((carts.len() * top.min(items)) as u64)?;
    let sales = Sales::new(past, top);
    let ours = carts::suggest(&sales, carts, control)?;
    let nearest = cosine::nearest(&sales, carts, control)?;

    let filled = |cart: usize, mut list: Vec<Item>| {
        cosine::fill(&mut list, &carts[cart], top, items);
        list
    };
    let outcomes = Given::ALL.into_iter().flat_map(|given| {
        [
            trials.score(given, Ranker::Related, &|at| ours[at].iter().map(|it| it.item).collect()),
            trials.score(given, Ranker::Cosine, &|at| filled(at, nearest[at].clone())),
            trials.score(given, Ranker::BestSellers, &|at| filled(at, Vec::new())),
        ]
    });
    let outcomes = outcomes.collect();
    Ok(Some(HitRates { learnt_from: past.len(), trials: hidden.len() as u32, outcomes }))
}

#[cfg(test)]
mod tests {
    use cooccur_transactions::Factor;

    use super::*;

    #[test]
    fn no_held_out_customer_is_learnt_from() {
        // Each customer has items of their own, so a hidden item is known only if that fails.
        let own = |row: usize| ["tea", "jam", "rum"].map(|item| format!("{item} {}", row % 50));
        let customers = Factor::from_labels("who", (0..500).map(|row| Some(own(row)[0].clone())));
        let baskets = Transactions::from_labels((0..500).map(own));
        assert!(Trials::draw(&baskets, 1).hidden.iter().all(Option::is_some));

        let baskets = baskets.with_facts(Facts { customers: Some(customers), ..Facts::default() });
        let Trials { past, hidden, .. } = Trials::draw(&baskets, 1);
        assert!(!hidden.is_empty() && hidden.iter().all(Option::is_none));
        assert_eq!(past.len() + hidden.len(), 500);
    }
}
