//! The baskets, laid out as evidence for bundles, and all that the search asks about chance.

mod postings;
mod voices;

use cooccur_chance::{Chance, Margins};
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

pub(crate) use postings::{Bitmap, Postings};
pub(crate) use voices::Voices;

use crate::pairs::Pairs;

/// The baskets of one round of the search, numbered anew.
pub(crate) struct Evidence<'a> {
    chance: &'a Chance<'a>,
    pub(crate) pairs: &'a Pairs,
    pub(crate) rows: Rows,
    pub(crate) baskets: Vec<Basket>,
    pub(crate) postings: Postings,
    /// The number of customers, if they are known.
    pub(crate) customers: Option<usize>,
    /// The fewest of them behind a bundle or a member; 0 if they are unknown.
    pub(crate) min_customers: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Basket {
    /// Its position in the data.
    row: u32,
    /// See [`Voices::weight`].
    pub(crate) weight: f32,
    /// The logarithm of its share of any bundle's purchases, which goes by its size.
    pub(crate) ln_exposure: f32,
    pub(crate) customer: u32,
}

impl<'a> Evidence<'a> {
    /// The baskets at the positions `kept`, which stand for baskets of this [`Voices::exposure`].
    pub(crate) fn new(
        voices: &Voices<'a>,
        kept: &[u32],
        exposure: f64,
        pairs: &'a Pairs,
        min_customers: u32,
    ) -> Self {
        let (chance, data) = (voices.chance, voices.chance.margins().baskets());
        let customers = data.facts().customers.as_ref();
        let basket = |&row: &u32| Basket {
            row,
            weight: voices.weight(row) as f32,
            ln_exposure: ((voices.size(row) as f64 / exposure) as f32).ln(),
            customer: customers.map_or(0, |it| it.codes()[row as usize]),
        };
        let rows = Rows::gather(kept.len(), |at| &data.rows()[kept[at] as usize]);
        Self {
            chance,
            pairs,
            baskets: kept.par_iter().map(basket).collect(),
            postings: Postings::new(&rows, data.dictionary().len()),
            rows,
            customers: customers.map(|it| it.labels().len()),
            min_customers: customers.map_or(0.0, |_| min_customers.into()),
        }
    }

    /// The chance that a basket holds `item` anyway, if so many of its places are `taken`.
    #[inline]
    pub(crate) fn chance(&self, basket: u32, item: Item, taken: u32) -> f64 {
        let taken = if self.chance.margins().pool(item) == Margins::PLAIN { taken } else { 0 };
        self.chance.probability_beside(self.baskets[basket as usize].row as usize, item, taken)
    }

    /// The number of baskets that hold `item`.
    #[inline]
    pub(crate) fn count(&self, item: Item) -> usize {
        self.postings.of(item).len()
    }

    /// The share of all incidences of the data that are of `item`.
    #[inline]
    pub(crate) fn share(&self, item: Item) -> f64 {
        let data = self.chance.margins().baskets();
        f64::from(data.item_counts()[item as usize]) / data.incidences() as f64
    }

    pub(crate) fn is_significant(&self, a: Item, b: Item) -> bool {
        self.pairs.rank(a, b).is_some()
    }

    /// Whether two items meet by definition, as an item and its category do.
    pub(crate) fn are_linked(&self, a: Item, b: Item) -> bool {
        self.chance.margins().are_linked(a, b)
    }
}
