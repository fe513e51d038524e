//! Testing items beside one itemset.

use cooccur_stats::tails::hypergeometric_floor;
use cooccur_transactions::Item;

use crate::chance::Presence;
use crate::customers::Holders;
use crate::null::shared_strata;
use crate::split::{Room, Split};
use crate::{Chance, Null};

/// One thread's memory for testing items beside an itemset.
///
/// ```
/// use cooccur_chance::{Chance, Transactions};
///
/// // Nobody buys both kinds of milk.
/// let baskets = Transactions::from_labels((0..300).map(|n| {
///     [["whole", "skim"][n % 2], ["tea", "jam", "ham"][n % 3], ["a", "b", "c", "d", "e"][n % 5]]
/// }));
/// let [whole, skim] = ["whole", "skim"].map(|label| baskets.dictionary().item(label).unwrap());
/// let chance = Chance::of(&baskets);
/// let mut beside = chance.beside();
/// beside.turn_to(&[whole], baskets.holding(&[whole]));
/// assert!(beside.null(skim).p_value_below(0) < 1e-20);
/// ```
#[derive(Debug)]
pub struct Beside<'a> {
    pub(crate) chance: &'a Chance<'a>,
    itemset: Vec<Item>,
    holders: Holders,
    /// For each of them, the baskets that it stands for. Empty if each stands for itself.
    repeats: Vec<u32>,
    /// For each layout, divided when first needed.
    pub(crate) splits: Vec<Split>,
    /// Where all items share one split of one part, its room, once that is known.
    only_room: Option<Room>,
}

/// How an item's count beside an itemset stands against chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The baskets that hold them all.
    pub count: u32,
    /// The customers of those baskets, if they are known.
    pub customers: Option<u32>,
    /// The count that chance gives on average.
    pub expected: f64,
    /// The chance of so high a count.
    pub p_value: f64,
    /// See [`Null::is_marked`](crate::Null::is_marked).
    pub is_marked: bool,
}

impl Chance<'_> {
    /// Tests `item` beside `itemset`. A pair has the same outcome whichever item is which.
    pub fn test(&self, itemset: &[Item], item: Item) -> Outcome {
        self.beside().test(itemset, item)
    }

    /// The memory for testing many items beside one itemset after another.
    pub fn beside(&self) -> Beside<'_> {
        Beside::new(self)
    }
}

impl<'a> Beside<'a> {
    fn new(chance: &'a Chance<'a>) -> Self {
        let splits = chance.layouts.iter().map(|_| Split::default()).collect();
        Self {
            chance,
            itemset: Vec::new(),
            holders: Holders::default(),
            repeats: Vec::new(),
            splits,
            only_room: None,
        }
    }

    /// Turns to `itemset`, which exactly these `baskets` hold.
    pub fn turn_to(&mut self, itemset: &[Item], baskets: impl IntoIterator<Item = u32>) {
        itemset.clone_into(&mut self.itemset);
        self.holders.clear();
        self.holders.baskets.extend(baskets);
        self.repeats.clear();
        self.only_room = None;
        self.splits.iter_mut().for_each(|split| split.taken = None);
    }

    /// The same at a fraction of the cost, given for each size among the itemset's baskets any
    /// basket of that size, and their number.
    ///
    /// Panics if the margins [go beyond sizes](crate::Margins::go_beyond_sizes).
    pub fn turn_to_sizes(&mut self, itemset: &[Item], sizes: impl Iterator<Item = (u32, u32)>) {
        assert!(!self.chance.margins().go_beyond_sizes(), "baskets of one size are alike");
        self.turn_to(itemset, []);
        for (basket, repeats) in sizes {
            self.holders.baskets.push(basket);
            self.repeats.push(repeats);
        }
    }

    /// What chance makes of the count of `item` in the itemset's baskets.
    pub fn null(&mut self, item: Item) -> Null<'_> {
        let layout = self.divide(item);
        Null::new(self.chance, &self.holders, &self.splits[layout], item)
    }

    /// No more than [`Null::expected`], at a fraction of its cost.
    ///
    /// Without strata, it is a bound for the commoner items of the same pool too.
    #[inline]
    pub fn least_expected(&mut self, item: Item) -> f64 {
        match (self.only_room, self.chance.presences(item)) {
            (Some(room), [only]) => room.least_expected(only.weight),
            _ => self.least_expected_by_strata(item),
        }
    }

    fn least_expected_by_strata(&mut self, item: Item) -> f64 {
        let layout = self.divide(item);
        let split = &self.splits[layout];
        if self.chance.margins().treat_all_alike() {
            self.only_room = split.parts.first().map(|part| part.room);
        }
        let bound =
            |(part, it): (usize, &Presence)| split.parts[part].room.least_expected(it.weight);
        shared_strata(self.chance, split, item).map(bound).sum()
    }

    /// Every smaller count of `item` is under its expected count, or has a p-value above `limit`.
    ///
    /// Without strata, that holds for the commoner items of the same pool too.
    #[inline]
    pub fn least_count(&mut self, item: Item, limit: f64) -> u32 {
        let expected = self.least_expected(item).ceil() as u32;
        let split = &self.splits[self.chance.layout_index(item)];
        let ([only], 1) = (&split.parts[..], self.chance.margins().strata()) else {
            return expected;
        };
        let [inside, outside] = only.flat.map(|side| side.trials as u32);
        let count = self.chance.item_counts()[item as usize];
        expected.max(hypergeometric_floor(inside, count, inside + outside, limit))
    }

    /// Divides the layout of `item`, and returns its number.
    #[inline]
    pub(crate) fn divide(&mut self, item: Item) -> usize {
        let (margins, layout) = (self.chance.margins(), self.chance.layout_index(item));
        let taken = margins.places_taken(&self.itemset, item);
        if self.splits[layout].taken != Some(taken) {
            let repeats = self.repeats.iter().copied().chain(std::iter::repeat(1));
            let baskets = self.holders.baskets.iter().copied().zip(repeats);
            self.splits[layout].divide(self.chance.layout(item), margins, baskets, taken);
        }
        layout
    }

    /// [`Chance::test`] in this memory. It is quicker if the itemset is the same as the last time.
    pub fn test(&mut self, itemset: &[Item], item: Item) -> Outcome {
        let count = self.chance.margins().baskets().count(&[itemset, &[item]].concat());
        self.test_count(itemset, item, count)
    }

    /// The same, if the `count` of the itemset with the item is known.
    pub(crate) fn test_count(&mut self, itemset: &[Item], item: Item, count: u32) -> Outcome {
        let (chance, margins) = (self.chance, self.chance.margins());
        let pair = itemset.first().map(|&first| chance.orient(first, item));
        let (itemset, item) = match &pair {
            Some((first, second)) if itemset.len() == 1 => (std::slice::from_ref(first), *second),
            _ => (itemset, item),
        };
        let baskets = margins.baskets();
        let mut shared = Vec::new();
        if count > 0 && (baskets.facts().customers.is_some() || chance.sets_any_aside()) {
            shared.extend(baskets.holding(&[itemset, &[item]].concat()));
        }
        let customers = margins.customers_among(&shared);
        if itemset.iter().any(|&other| other == item || margins.are_linked(other, item)) {
            return Outcome {
                count,
                customers,
                expected: count.into(),
                p_value: 1.0,
                is_marked: false,
            };
        }

        if self.itemset != itemset || itemset.is_empty() {
            self.turn_to(itemset, baskets.holding(itemset));
        }
        let certain =
            shared.extract_if(.., |basket| chance.is_set_aside(*basket as usize)).count() as u32;
        let (null, evidence) = (self.null(item), count - certain);
        let p_value = match null.p_value(evidence) {
            p_value @ ..1.0 => p_value.max(null.p_value_by_customers(&shared, 1.0)),
            _ => 1.0,
        };
        let expected = null.expected() + f64::from(certain);
        Outcome { count, customers, expected, p_value, is_marked: null.is_marked(evidence) }
    }
}
