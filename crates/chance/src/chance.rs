//! The fitted model.

use cooccur_stats::conditional::scale_for;
use cooccur_transactions::{Item, Rows, Transactions};
use rayon::prelude::*;

use crate::layout::Layout;
use crate::{Margins, outliers};

/// The probability that a basket holds an item, if nothing is associated.
///
/// The odds of it are the item's weight in the basket's stratum, times the weight of the basket's
/// size. The weights are fitted so that the model keeps the [`Margins`] on average.
#[derive(Debug)]
pub struct Chance<'a> {
    margins: Margins<'a>,
    pub(crate) layouts: Vec<Layout>,
    /// For each pool, its place in `layouts`. Columns without a missing value share one.
    layout_of: Vec<usize>,
    /// Item after item, each by ascending stratum.
    presences: Vec<Presence>,
    first_presence: Vec<usize>,
    counts: Vec<u32>,
    aside_from: usize,
    sets_any_aside: bool,
}

/// An item in one stratum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presence {
    pub(crate) stratum: u32,
    pub(crate) count: u32,
    pub(crate) weight: f64,
}

impl<'a> Chance<'a> {
    /// Fits the model to some baskets and their facts.
    pub fn of(baskets: &'a Transactions) -> Self {
        Self::keeping(Margins::of(baskets))
    }

    /// Fits the model to the baskets of these margins.
    pub fn keeping(margins: Margins<'a>) -> Self {
        let baskets = margins.baskets();
        let aside_from = outliers::least_size(baskets);
        let mut counts = baskets.item_counts().to_vec();
        let aside = baskets.rows().iter().filter(|row| row.len() >= aside_from);
        aside.flatten().for_each(|&item| counts[item as usize] -= 1);
        let sets_any_aside = counts != baskets.item_counts();
        let (layouts, layout_of, presences, first_presence) = Default::default();
        let mut chance = Self {
            margins,
            layouts,
            layout_of,
            presences,
            first_presence,
            counts,
            aside_from,
            sets_any_aside,
        };

        let strata = chance.baskets_by_stratum();
        chance.lay_out(&strata);
        chance.weigh_items(&strata);
        chance
    }

    fn baskets_by_stratum(&self) -> Rows {
        let all: Vec<u32> = (0..self.margins.baskets().len() as u32).collect();
        if self.margins.strata() == 1 {
            return Rows::from_parts(vec![0, all.len()], all);
        }
        let keys: Vec<u32> = (0..all.len()).map(|at| self.margins.stratum(at) as u32).collect();
        let mut strata = Rows::default();
        strata.regroup(self.margins.strata(), &keys, &all);
        strata
    }

    /// The items of a basket, or none if it is set aside.
    fn evidence(&self, basket: usize) -> &'a [Item] {
        if self.is_set_aside(basket) { &[] } else { &self.margins.baskets().rows()[basket] }
    }

    fn lay_out(&mut self, strata: &Rows) {
        let (margins, baskets) = (&self.margins, 0..self.margins.baskets().len());
        let mut counts = vec![Vec::new(); margins.pools()];
        (0..).zip(&self.counts).for_each(|(item, &count)| counts[margins.pool(item)].push(count));
        let mut sizes = vec![Vec::new(); margins.pools()];
        if let [only] = &mut sizes[..] {
            only.extend(baskets.clone().map(|basket| self.evidence(basket).len() as u32));
        } else {
            sizes.fill(vec![0; baskets.len()]);
            for basket in baskets.clone() {
                self.evidence(basket).iter().for_each(|&it| sizes[margins.pool(it)][basket] += 1);
            }
        }

        let complete = baskets.map(|basket| u32::from(!self.is_set_aside(basket)));
        let (mut layouts, mut layout_of) = (Vec::new(), Vec::new());
        let mut shared = None;
        for (pool, (sizes, counts)) in sizes.into_iter().zip(counts).enumerate() {
            let is_complete =
                sizes.iter().copied().eq(complete.clone()) || margins.counts_blanks(pool);
            let next = layouts.len();
            let layout = if is_complete { *shared.get_or_insert(next) } else { next };
            if layout == next {
                let sizes = if is_complete { complete.clone().collect() } else { sizes };
                layouts.push(Layout::new(&sizes, counts, strata));
            }
            layout_of.push(layout);
        }
        (self.layouts, self.layout_of) = (layouts, layout_of);
    }

    fn weigh_items(&mut self, strata: &Rows) {
        let items = self.counts.len();
        let of_stratum = |tally: &mut Vec<u32>, stratum: usize| {
            if strata.len() == 1 {
                let counted = (0..).zip(self.counts.iter().copied());
                return self.weigh(stratum, counted.filter(|it| it.1 > 0).collect());
            }
            let mut seen = Vec::new();
            for &item in strata[stratum].iter().flat_map(|&it| self.evidence(it as usize)) {
                seen.extend((tally[item as usize] == 0).then_some(item));
                tally[item as usize] += 1;
            }
            let counted = |item: Item| (item, std::mem::take(&mut tally[item as usize]));
            self.weigh(stratum, seen.into_iter().map(counted).collect())
        };
        let by_stratum = (0..strata.len()).into_par_iter().map_init(|| vec![0; items], of_stratum);
        let by_stratum: Vec<Vec<(Item, Presence)>> = by_stratum.collect();

        let mut first = vec![0; items + 1];
        by_stratum.iter().flatten().for_each(|&(item, _)| first[item as usize + 1] += 1);
        (0..items).for_each(|item| first[item + 1] += first[item]);
        self.presences = vec![Presence::default(); first[items]];
        self.first_presence = first.clone();
        for (item, presence) in by_stratum.into_iter().flatten() {
            self.presences[first[item as usize]] = presence;
            first[item as usize] += 1;
        }
    }

    /// The weights at which a stratum expects these counts of its items.
    fn weigh(&self, stratum: usize, mut counted: Vec<(Item, u32)>) -> Vec<(Item, Presence)> {
        let key = |&(item, count): &(Item, u32)| (self.layout_index(item), count);
        counted.sort_unstable_by_key(key);
        let (mut weighed, mut weight) = (Vec::with_capacity(counted.len()), 0.0);
        for alike in counted.chunk_by(|a, b| key(a) == key(b)) {
            let (layout, count) = (self.layout(alike[0].0), alike[0].1);
            weight = scale_for(&layout.classes[layout.classes_of(stratum)], count.into(), weight);
            let presence = Presence { stratum: stratum as u32, count, weight };
            weighed.extend(alike.iter().map(|&(item, _)| (item, presence)));
        }
        weighed
    }

    /// What the model keeps.
    #[inline]
    pub fn margins(&self) -> &Margins<'a> {
        &self.margins
    }

    /// The size from which baskets are set aside; perhaps none is so large.
    ///
    /// Such a basket dwarfs the others, and would sway the tests of all its items. The model takes
    /// its contents as given, so it adds as much to an expected count as to the real one.
    pub fn set_aside_from(&self) -> usize {
        self.aside_from
    }

    pub(crate) fn sets_any_aside(&self) -> bool {
        self.sets_any_aside
    }

    /// Whether a basket is [so large](Chance::set_aside_from) that it is no evidence.
    #[inline]
    pub fn is_set_aside(&self, basket: usize) -> bool {
        self.margins.baskets().rows()[basket].len() >= self.aside_from
    }

    /// For each item, the number of baskets that hold it and are not set aside.
    #[inline]
    pub fn item_counts(&self) -> &[u32] {
        &self.counts
    }

    /// The probability that `basket` holds `item`.
    #[inline]
    pub fn probability(&self, basket: usize, item: Item) -> f64 {
        self.probability_beside(basket, item, 0)
    }

    /// The same once other items of its [pool](Margins::pool) have `taken` some of the places.
    #[inline]
    pub fn probability_beside(&self, basket: usize, item: Item, taken: u32) -> f64 {
        if self.is_set_aside(basket) {
            return self.margins.baskets().place_of(basket, item).is_some().into();
        }
        let odds = self.item_weight(item, self.margins.stratum(basket))
            * self.layout(item).weight(basket, taken);
        odds / (1.0 + odds)
    }

    /// One factor of the odds: an item's weight in a stratum, or 0 if it does not occur there.
    #[inline]
    pub fn item_weight(&self, item: Item, stratum: usize) -> f64 {
        let presences = self.presences(item);
        let found = presences.binary_search_by_key(&(stratum as u32), |it| it.stratum);
        found.map_or(0.0, |at| presences[at].weight)
    }

    /// The other factor: a basket's weight for the items of a [pool](Margins::pool), or 0 if it
    /// has no place for them or is set aside.
    #[inline]
    pub fn basket_weight(&self, basket: usize, pool: usize) -> f64 {
        self.layouts[self.layout_of[pool]].weight(basket, 0)
    }

    /// The two items of a pair in the order of its one test: the second beside the first.
    ///
    /// That is the rarer beside the commoner, but any item beside the value of a column, since
    /// only the item's test allows for the larger baskets of some weekday.
    #[inline]
    pub fn orient(&self, a: Item, b: Item) -> (Item, Item) {
        let rank = |item: Item| (!self.layout(item).is_flat(), item);
        if rank(a) < rank(b) { (a, b) } else { (b, a) }
    }

    /// A key that two items share only if they have the same [`Null`](crate::Null) beside any
    /// itemset.
    #[inline]
    pub fn likeness(&self, item: Item) -> u64 {
        let is_by_count = self.margins.strata() == 1 && self.margins.hierarchy.is_empty();
        let own = if is_by_count { self.counts[item as usize] } else { item };
        (self.margins.pool(item) as u64) << 32 | u64::from(own)
    }

    #[inline]
    pub(crate) fn presences(&self, item: Item) -> &[Presence] {
        &self.presences[self.first_presence[item as usize]..self.first_presence[item as usize + 1]]
    }

    #[inline]
    pub(crate) fn layout_index(&self, item: Item) -> usize {
        self.layout_of[self.margins.pool(item)]
    }

    #[inline]
    pub(crate) fn layout(&self, item: Item) -> &Layout {
        &self.layouts[self.layout_index(item)]
    }
}
