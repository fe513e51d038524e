//! The baskets, laid out as evidence for bundles, and all that the search asks about chance.

mod postings;

use cooccur_chance::{Chance, Margins};
use cooccur_transactions::{Item, Rows};
use hashbrown::HashMap;
use rayon::prelude::*;

pub(crate) use postings::{Bitmap, Postings};

/// A basket is *huge* if it is larger than this share of all baskets...
const ORDINARY_SHARE: f64 = 0.95;
/// ...and has more items than this.
const ALWAYS_ORDINARY: usize = 50;
/// A basket that would weigh less is left out. Such baskets would take most of the time.
const LEAST_WEIGHT: f64 = 0.1;

/// A significant pair.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) items: [Item; 2],
    /// The number of pairs that come before it, as stronger.
    pub(crate) rank: u32,
    /// The number of pairs that chance alone would make at least as strong.
    pub(crate) false_ones: f32,
}

/// The baskets that can speak for a bundle, numbered anew.
pub(crate) struct Evidence<'a> {
    chance: &'a Chance<'a>,
    /// By their items in ascending order.
    significant: HashMap<[Item; 2], Pair>,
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
    /// 1, or less for a huge basket: none weighs more, in pairs, than the largest ordinary one.
    pub(crate) weight: f32,
    /// The logarithm of its share of any bundle's purchases, which goes by its size.
    pub(crate) ln_exposure: f32,
    pub(crate) customer: u32,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(chance: &'a Chance<'a>, pairs: &[Pair], min_customers: u32) -> Self {
        let data = chance.margins().baskets();
        let ordinary = size_at(&data.size_counts(), ORDINARY_SHARE).max(ALWAYS_ORDINARY) as f64;
        let size = |row: usize| data.rows()[row].len() as f64;
        let weight = |row: usize| (ordinary / size(row)).powi(2).min(1.0);
        let speaks = |&row: &usize| {
            size(row) >= 2.0 && weight(row) >= LEAST_WEIGHT && !chance.is_set_aside(row)
        };
        let kept: Vec<usize> = (0..data.len()).filter(speaks).collect();
        let exposure: f64 = kept.iter().map(|&row| weight(row) * size(row)).sum();
        let customers = data.facts().customers.as_ref();
        let basket = |&row: &usize| Basket {
            row: row as u32,
            weight: weight(row) as f32,
            ln_exposure: ((size(row) / exposure) as f32).ln(),
            customer: customers.map_or(0, |it| it.codes()[row]),
        };
        let rows = Rows::gather(kept.len(), |at| &data.rows()[kept[at]]);
        let (postings, significant) = rayon::join(
            || Postings::new(&rows, data.dictionary().len()),
            || {
                pairs
                    .iter()
                    .map(|&pair @ Pair { items: [a, b], .. }| ([a.min(b), a.max(b)], pair))
                    .collect()
            },
        );
        Self {
            chance,
            significant,
            baskets: kept.par_iter().map(basket).collect(),
            rows,
            postings,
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

    pub(crate) fn is_significant(&self, a: Item, b: Item) -> bool {
        self.pair(a, b).is_some()
    }

    /// The pair of two items, if it is significant.
    pub(crate) fn pair(&self, a: Item, b: Item) -> Option<&Pair> {
        self.significant.get(&[a.min(b), a.max(b)])
    }

    /// The number of significant pairs.
    pub(crate) fn pairs(&self) -> usize {
        self.significant.len()
    }

    /// Whether two items meet by definition, as an item and its category do.
    pub(crate) fn are_linked(&self, a: Item, b: Item) -> bool {
        self.chance.margins().are_linked(a, b)
    }
}

/// The least size that this share of the baskets does not exceed.
fn size_at(size_counts: &[u32], share: f64) -> usize {
    let mut left = share * size_counts.iter().copied().map(f64::from).sum::<f64>();
    let reaches = |&baskets: &u32| {
        left -= f64::from(baskets);
        left <= 0.0
    };
    size_counts.iter().position(reaches).unwrap_or(0)
}
