//! The items that rules suggest for new baskets.

use cooccur_transactions::{Item, Rows, Transactions};
use rayon::prelude::*;

use crate::preference::Preference;
use crate::{Column, NarrowError, Patterns, SubsetIndex, SubsetSearch, ValueType};

const BASKETS_PER_TASK: usize = 1 << 6;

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
    /// The rules' positions, the best first. `lhs` and `rhs` list the rules in this order.
    ranked: Vec<usize>,
    lhs: SubsetIndex,
    /// Each in text order.
    rhs: Rows,
}

impl<'a> Recommender<'a> {
    /// Indexes rules, to be ranked by a numeric column such as [`Column::CONFIDENCE`].
    pub fn new(rules: &'a Patterns, by: Column) -> Result<Self, NarrowError> {
        Column::Rhs.check(rules.schema()).map_err(|_| NarrowError::NeedsRules("recommending"))?;
        by.check(rules.schema())?;
        if by.value_type() == ValueType::Items {
            return Err(NarrowError::NotNumeric(by));
        }
        let is_usable =
            |&at: &usize| rules.get(at).count() > 0 && !by.number(&rules.get(at)).is_nan();
        let preference = Preference::new(rules, by);
        let ranked = preference.sorted((0..rules.len()).into_par_iter().filter(is_usable));
        let (lhs, rhs) = rayon::join(
            || SubsetIndex::new(ranked.iter().map(|&at| rules.get(at).lhs.iter().copied())),
            || {
                let (mut rhs, mut sorted) = (Rows::default(), Vec::new());
                for &at in &ranked {
                    preference.text_order().sort_into(rules.get(at).rhs, &mut sorted);
                    rhs.push(&sorted);
                }
                rhs
            },
        );
        Ok(Self { rules, ranked, lhs, rhs })
    }

    /// Up to `top` items for each basket, in the order of the baskets and then the best first.
    ///
    /// Items are matched by label, and those that the rules do not know are ignored. A basket is
    /// never offered an item that it holds.
    pub fn recommend(&self, baskets: &Transactions, top: usize) -> Vec<Recommendation> {
        let dictionary = &self.rules.schema().dictionary;
        let known: Vec<Option<Item>> =
            baskets.dictionary().labels().iter().map(|label| dictionary.item(label)).collect();
        let scratch = || Scratch {
            search: self.lhs.search(),
            best: vec![UNSEEN; dictionary.len()],
            offered: Vec::new(),
        };
        let serve = |scratch: &mut Scratch<'_>, first: usize| {
            let mut found = Vec::new();
            for basket in first..baskets.len().min(first + BASKETS_PER_TASK) {
                let held = baskets.rows()[basket].iter().filter_map(|&item| known[item as usize]);
                let offers = (1..).zip(scratch.offers(held, &self.rhs, top));
                found.extend(offers.map(|(rank, offer)| {
                    let rule = self.ranked[offer.rule as usize];
                    Recommendation { basket, rank, item: offer.item, rule }
                }));
            }
            found
        };
        let firsts = (0..baskets.len()).into_par_iter().step_by(BASKETS_PER_TASK);
        firsts.map_init(scratch, serve).collect::<Vec<_>>().concat()
    }
}

/// Marks an item that no rule has offered. Every rule is better.
const UNSEEN: u32 = u32::MAX;
/// Marks an item of the basket. No rule is better.
const HELD: u32 = 0;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    rule: u32,
    /// The item's place on the rule's right side.
    place: u32,
    item: Item,
}

struct Scratch<'a> {
    search: SubsetSearch<'a>,
    /// For each item, the rank of its best rule so far. All are [`UNSEEN`] between baskets.
    best: Vec<u32>,
    offered: Vec<Offer>,
}

impl Scratch<'_> {
    fn offers(
        &mut self,
        held: impl Iterator<Item = Item> + Clone,
        rhs: &Rows,
        top: usize,
    ) -> &[Offer] {
        let Self { search, best, offered } = self;
        offered.clear();
        held.clone().for_each(|item| best[item as usize] = HELD);
        search.inside(held.clone()).for_each(|rule| {
            for &item in &rhs[rule] {
                let best = &mut best[item as usize];
                if *best == UNSEEN {
                    offered.push(Offer { rule: UNSEEN, place: 0, item });
                }
                *best = (rule as u32).min(*best);
            }
        });
        held.for_each(|item| best[item as usize] = UNSEEN);
        for offer in offered.iter_mut() {
            offer.rule = std::mem::replace(&mut best[offer.item as usize], UNSEEN);
            let before = rhs[offer.rule as usize].iter().take_while(|&&item| item != offer.item);
            offer.place = before.count() as u32;
        }
        if top < offered.len() {
            offered.select_nth_unstable(top);
            offered.truncate(top);
        }
        offered.sort_unstable();
        offered
    }
}
