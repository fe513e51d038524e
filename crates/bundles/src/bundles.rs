//! Bundles with their figures.

use std::fmt;
use std::sync::Arc;

use cooccur_message::{printable, significant};
use cooccur_transactions::{Dictionary, Item, Rows};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};

/// Below this ratio, the count of a large bundle says little.
const LEAST_OWN_RATIO: f64 = 1.5;

/// A list of bundles, with the labels of their items.
///
/// It prints one bundle a line, and serialises as a sequence of [`Bundle`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundles {
    dictionary: Arc<Dictionary>,
    items: Rows,
    member_counts: Rows,
    figures: Vec<Figures>,
}

/// What was measured of one bundle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The baskets that hold two or more of its items. They are called the bundle's baskets.
    pub count: u32,
    /// The baskets that hold all of its items.
    pub whole: u32,
    /// The count that chance alone gives on average.
    pub expected: f64,
    /// The counts of all its pairs, as a multiple of what chance gives them. For a pair it is the
    /// [ratio](Figures::ratio).
    pub pair_ratio: f64,
    /// The customers of its baskets, if they are known.
    pub customers: Option<u32>,
    /// The sales of its items in its baskets, times the share of those baskets that exceeds chance,
    /// if the money is known.
    pub value: Option<f64>,
}

impl Figures {
    /// The count as a multiple of the expected one.
    pub fn ratio(&self) -> f64 {
        f64::from(self.count) / self.expected
    }

    /// Whether the ratio says little, and `pair_ratio` more. Chance puts two of many popular items
    /// into many baskets, where real buyers put eight into a few.
    pub fn is_understated(&self) -> bool {
        self.ratio() < LEAST_OWN_RATIO && self.pair_ratio > self.ratio()
    }
}

/// One of some [`Bundles`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bundle<'a> {
    /// Its items, the most central first.
    pub items: &'a [Item],
    /// For each item, the number of the bundle's baskets that hold it. It is empty if they are
    /// unknown, as for a bundle that was read from a file.
    pub member_counts: &'a [u32],
    /// What was measured.
    pub figures: Figures,
    dictionary: &'a Dictionary,
}

/// One item of a [`Bundle`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member<'a> {
    /// The item's label.
    pub label: &'a str,
    /// What is [shown](Dictionary::shown) of it.
    pub shown: &'a str,
    /// The number of the bundle's baskets that hold it.
    pub count: u32,
    /// Their share of the bundle's baskets; NaN if it has none.
    pub share: f64,
}

impl Bundles {
    /// An empty list, for items of this dictionary.
    pub fn new(dictionary: Arc<Dictionary>) -> Self {
        let (items, member_counts, figures) = Default::default();
        Self { dictionary, items, member_counts, figures }
    }

    /// Appends a bundle. Panics unless `member_counts` has one count for each item, or none.
    pub fn push(&mut self, items: &[Item], member_counts: &[u32], figures: Figures) {
        assert!(
            [0, items.len()].contains(&member_counts.len()),
            "one count for each item, or none"
        );
        self.items.push(items);
        self.member_counts.push(member_counts);
        self.figures.push(figures);
    }

    /// The labels of the items.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// Each bundle's items, the most central first.
    pub fn items(&self) -> &Rows {
        &self.items
    }

    /// The number of bundles.
    pub fn len(&self) -> usize {
        self.figures.len()
    }

    /// Whether there is no bundle.
    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    /// The bundle at `index`. Panics if there is none.
    pub fn get(&self, index: usize) -> Bundle<'_> {
        Bundle {
            items: &self.items[index],
            member_counts: &self.member_counts[index],
            figures: self.figures[index],
            dictionary: &self.dictionary,
        }
    }

    /// The bundles in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Bundle<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// A copy of the bundles at `indices`, in that order.
    #[must_use]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut copy = Self::new(self.dictionary.clone());
        for Bundle { items, member_counts, figures, .. } in
            indices.into_iter().map(|it| self.get(it))
        {
            copy.push(items, member_counts, figures);
        }
        copy
    }
}

impl<'a> Bundle<'a> {
    /// The labels of its items, the most central first.
    pub fn labels(&self) -> Vec<&'a str> {
        self.items.iter().map(|&item| self.dictionary.label(item)).collect()
    }

    /// What is [shown](Dictionary::shown) of its items, the most central first.
    pub fn shown(&self) -> Vec<&'a str> {
        self.items.iter().map(|&item| self.dictionary.shown(item)).collect()
    }

    /// Its items with their shares, the most central first; none if the shares are unknown.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Member<'a>> + use<'a> {
        let Self { items, member_counts, figures, dictionary } = *self;
        items.iter().zip(member_counts).map(move |(&item, &count)| Member {
            label: dictionary.label(item),
            shown: dictionary.shown(item),
            count,
            share: f64::from(count) / f64::from(figures.count),
        })
    }
}

impl fmt::Display for Bundle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figures { count, whole, expected, pair_ratio, customers, value } = self.figures;
        let [expected, ratio] = [expected, self.figures.ratio()].map(|it| significant(it, 4));
        write!(f, "{{{}}}: ", printable(&self.shown().join(", ")))?;
        write!(f, "count {count}, whole {whole}, expected {expected}, ratio {ratio}")?;
        if self.figures.is_understated() {
            write!(f, ", pair ratio {}", significant(pair_ratio, 4))?;
        }
        customers.iter().try_for_each(|customers| write!(f, ", customers {customers}"))?;
        value.iter().try_for_each(|value| write!(f, ", value {value:.2}"))
    }
}

impl Serialize for Bundle<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Figures { count, whole, expected, pair_ratio, customers, value } = self.figures;
        let ids = self.dictionary.has_names().then(|| self.labels());
        let optional = [ids.is_some(), customers.is_some(), value.is_some()].map(usize::from);
        let mut row = to.serialize_map(Some(6 + optional.iter().sum::<usize>()))?;
        row.serialize_entry("items", &self.shown())?;
        ids.iter().try_for_each(|ids| row.serialize_entry("ids", ids))?;
        row.serialize_entry("count", &count)?;
        row.serialize_entry("whole", &whole)?;
        row.serialize_entry("expected", &expected)?;
        row.serialize_entry("ratio", &self.figures.ratio())?;
        row.serialize_entry("pair_ratio", &pair_ratio)?;
        customers.iter().try_for_each(|customers| row.serialize_entry("customers", customers))?;
        value.iter().try_for_each(|value| row.serialize_entry("value", value))?;
        row.end()
    }
}

impl fmt::Display for Bundles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|bundle| writeln!(f, "{bundle}"))
    }
}

impl Serialize for Bundles {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}
