//! The items that rules suggest for new baskets.
//!
//! Each item on the right of a rule is an offer, and offers are numbered from the best. A search
//! skips every part of the index whose best offer is worse than those it has already found.
//!
//! In dense data most rules fit a basket and offer what it already holds. So the offers of each
//! common item have a shelf of their own, which such a basket never opens.

mod shelf;

use cooccur_transactions::{Item, Transactions};
use rayon::prelude::*;

use crate::preference::Preference;
use crate::{Column, NarrowError, Patterns};
use shelf::{Basket, Shelf};

const BASKETS_PER_TASK: usize = 1 << 6;
/// An item is common if it has more than one in this many offers.
const MOST_COMMON_ITEMS: usize = 128;
/// Worse than every offer.
const NO_OFFER: u32 = u32::MAX;

/// An item for a basket, and the rule behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recommendation {
    /// The basket's position.
    pub basket: usize,
    /// The place among the basket's recommendations, from 1.
    pub rank: u32,
    /// The item, in the rules' dictionary.
    pub item: Item,
    /// The position of the best rule that suggests it.
    pub rule: usize,
}

/// Suggests the right sides of the rules whose left sides a basket holds.
///
/// An item is as good as its best rule. Rules are ranked by a chosen column, then by confidence,
/// lift and count, then the shortest left side first, then by their labels. A rule that never
/// held, or whose value in the column is undefined, suggests nothing.
#[derive(Clone, Debug)]
pub struct Recommender<'a> {
    rules: &'a Patterns,
    /// The best first.
    offers: Vec<Offer>,
    /// Those with the best offers first, each with its item unless it has all the rare ones.
    shelves: Vec<(Option<Item>, Shelf)>,
}

#[derive(Clone, Copy, Debug)]
struct Offer {
    rule: usize,
    item: Item,
}

impl<'a> Recommender<'a> {
    /// Indexes rules, to be ranked by a numeric column such as [`Column::CONFIDENCE`].
    pub fn new(rules: &'a Patterns, by: Column) -> Result<Self, NarrowError> {
        Column::Rhs.check(rules.schema()).map_err(|_| NarrowError::NeedsRules("recommending"))?;
        by.check(rules.schema())?;
        if by.value_type().is_list() {
            return Err(NarrowError::NotNumeric(by));
        }
        let is_usable =
            |&at: &usize| rules.get(at).count() > 0 && !by.number(&rules.get(at)).is_nan();
        let preference = Preference::new(rules, by);
        let (mut offers, mut sorted) = (Vec::new(), Vec::new());
        for rule in preference.sorted((0..rules.len()).into_par_iter().filter(is_usable)) {
            preference.text_order().sort_into(rules.get(rule).rhs, &mut sorted);
            offers.extend(sorted.iter().map(|&item| Offer { rule, item }));
        }

        let mut counts = vec![0; rules.schema().dictionary.len()];
        offers.iter().for_each(|offer| counts[offer.item as usize] += 1);
        let common =
            |item: Item| (counts[item as usize] > offers.len() / MOST_COMMON_ITEMS).then_some(item);
        let mut shelved: Vec<_> =
            (offers.iter().map(|offer| common(offer.item))).zip(0..).collect();
        shelved.par_sort_unstable();
        let mut shelves: Vec<_> = (shelved.par_chunk_by(|a, b| a.0 == b.0))
            .map(|own| {
                let lhs = |offer: u32| rules.get(offers[offer as usize].rule).lhs;
                (own[0].0, Shelf::new(own.iter().map(|&(_, offer)| offer).collect(), lhs))
            })
            .collect();
        shelves.sort_unstable_by_key(|(_, shelf)| shelf.best());
        Ok(Self { rules, offers, shelves })
    }

    /// Up to `top` items for each basket, in the order of the baskets and then the best first.
    ///
    /// Items are matched by label, and those that the rules do not know are ignored. A basket is
    /// never offered an item that it holds.
    pub fn recommend(&self, baskets: &Transactions, top: usize) -> Vec<Recommendation> {
        let dictionary = &self.rules.schema().dictionary;
        let known: Vec<Option<Item>> =
            baskets.dictionary().labels().iter().map(|label| dictionary.item(label)).collect();
        let scratch = || {
            let by_item = vec![NO_OFFER; dictionary.len()];
            (Basket::new(dictionary.len()), Chosen { top, offers: Vec::new(), by_item })
        };
        let serve = |(held, chosen): &mut (Basket, Chosen), first: usize| {
            let mut found = Vec::new();
            for basket in first..baskets.len().min(first + BASKETS_PER_TASK) {
                held.fill(baskets.rows()[basket].iter().filter_map(|&item| known[item as usize]));
                self.choose(held, chosen);
                for (rank, (offer, item)) in (1..).zip(chosen.offers.drain(..)) {
                    chosen.by_item[item as usize] = NO_OFFER;
                    let rule = self.offers[offer as usize].rule;
                    found.push(Recommendation { basket, rank, item, rule });
                }
            }
            found
        };
        let firsts = (0..baskets.len()).into_par_iter().step_by(BASKETS_PER_TASK);
        firsts.map_init(scratch, serve).collect::<Vec<_>>().concat()
    }

    fn choose(&self, basket: &mut Basket, chosen: &mut Chosen) {
        for (only_item, shelf) in &self.shelves {
            if only_item.is_some_and(|item| basket.holds(item)) {
                continue;
            }
            shelf.search(basket, chosen.bar(), |offer, basket| {
                let item = self.offers[offer as usize].item;
                if !basket.holds(item) {
                    chosen.consider(offer, item);
                }
                if only_item.is_some() { offer } else { chosen.bar() }
            });
        }
    }
}

/// The best offers so far for one basket, each of another item.
struct Chosen {
    top: usize,
    /// The best first.
    offers: Vec<(u32, Item)>,
    /// For each item, its offer in that list or [`NO_OFFER`].
    by_item: Vec<u32>,
}

impl Chosen {
    /// What an offer must beat to be chosen.
    #[inline]
    fn bar(&self) -> u32 {
        let Some(last) = self.top.checked_sub(1) else { return 0 };
        self.offers.get(last).map_or(NO_OFFER, |&(offer, _)| offer)
    }

    /// Takes an offer that beats the bar, unless its item has a better one.
    fn consider(&mut self, offer: u32, item: Item) {
        let former = self.by_item[item as usize];
        if former < offer {
            return;
        }
        if let Ok(at) = self.offers.binary_search(&(former, item)) {
            self.offers.remove(at);
        } else if self.offers.len() == self.top
            && let Some((_, worst)) = self.offers.pop()
        {
            self.by_item[worst as usize] = NO_OFFER;
        }
        self.offers.insert(self.offers.partition_point(|&(other, _)| other < offer), (offer, item));
        self.by_item[item as usize] = offer;
    }
}
