//! The results of a comparison.

use std::fmt;
use std::sync::Arc;

use cooccur_message::{printable, significant};
use cooccur_transactions::{Dictionary, Item, Labels};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A pair in some baskets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupFigures {
    /// The baskets that hold both items.
    pub count: u32,
    /// The count that chance gives on average, at each group's own rates of the items.
    pub expected: f64,
}

impl GroupFigures {
    /// The count over the expected one.
    pub fn ratio(&self) -> f64 {
        f64::from(self.count) / self.expected
    }
}

/// What is stored of a [`Difference`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    pub(super) items: [Item; 2],
    /// At least two, the strongest first.
    pub(super) groups: Vec<(u32, GroupFigures)>,
    pub(super) customers: Option<u32>,
    pub(super) precision: f64,
}

/// The pairs whose association differs between groups, the surest first.
///
/// It prints one line for each, and serialises as a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Differences {
    pub(super) dictionary: Arc<Dictionary>,
    pub(super) groups: Labels,
    pub(super) records: Vec<Record>,
    pub(super) has_customers: bool,
    pub(super) tested: u64,
    pub(super) set_aside: usize,
}

impl Differences {
    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is no pair.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The pair at `index`. Panics if there is none.
    pub fn get(&self, index: usize) -> Difference<'_> {
        let Record { items, groups, customers, precision } = &self.records[index];
        Difference { items, customers: *customers, precision: *precision, groups, all: self }
    }

    /// The pairs in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Difference<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// A copy with the pairs at `indices`, in that order.
    #[must_use]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let records = indices.into_iter().map(|index| self.records[index].clone()).collect();
        Self { dictionary: self.dictionary.clone(), groups: self.groups.clone(), records, ..*self }
    }

    /// The labels of the items.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// Whether the baskets named their customers.
    pub fn has_customers(&self) -> bool {
        self.has_customers
    }

    /// The number of pairs that were frequent enough to be tested.
    pub fn tested(&self) -> u64 {
        self.tested
    }

    /// The number of baskets that dwarf all others, and are no evidence. Counts include them.
    pub fn set_aside(&self) -> usize {
        self.set_aside
    }
}

/// A pair whose association differs between groups.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// The two items.
    pub items: &'a [Item; 2],
    /// The customers of its baskets in the [strongest](Difference::strongest) group, if known.
    pub customers: Option<u32>,
    /// The predicted share of real differences among those at least this sure.
    pub precision: f64,
    groups: &'a [(u32, GroupFigures)],
    all: &'a Differences,
}

impl<'a> Difference<'a> {
    /// What is [shown](Dictionary::shown) of the items, in text order.
    pub fn shown(&self) -> [&'a str; 2] {
        self.in_text_order().map(|item| self.all.dictionary.shown(item))
    }

    /// Their labels, in the same order.
    pub fn labels(&self) -> [&'a str; 2] {
        self.in_text_order().map(|item| self.all.dictionary.label(item))
    }

    fn in_text_order(&self) -> [Item; 2] {
        let mut items = *self.items;
        items.sort_unstable_by_key(|&item| self.all.dictionary.shown(item));
        items
    }

    /// The pair in each group that sells both items. They are in the order of how surely their
    /// ratio is above the overall one, so a small group's luck does not put it first.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (&'a str, GroupFigures)> + use<'a> {
        let this = *self;
        (0..self.groups.len()).map(move |rank| this.group(rank))
    }

    /// The one of those groups at `rank`, from 0. Panics if there is none.
    pub fn group(&self, rank: usize) -> (&'a str, GroupFigures) {
        let (group, figures) = self.groups[rank];
        (&self.all.groups[group as usize], figures)
    }

    /// The first of those groups.
    pub fn strongest(&self) -> (&'a str, GroupFigures) {
        self.group(0)
    }

    /// The last of those groups.
    pub fn weakest(&self) -> (&'a str, GroupFigures) {
        self.group(self.groups.len() - 1)
    }

    /// The pair in all groups but the strongest.
    pub fn rest(&self) -> GroupFigures {
        let add = |sum: GroupFigures, &(_, it): &(u32, GroupFigures)| GroupFigures {
            count: sum.count + it.count,
            expected: sum.expected + it.expected,
        };
        self.groups[1..].iter().fold(GroupFigures::default(), add)
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((group, there), rest) = (self.strongest(), self.rest());
        let [ratio, rest_ratio] = [there, rest].map(|it| significant(it.ratio(), 4));
        let items = self.shown().join(", ");
        write!(f, "{{{}}} in {}: ", printable(&items), printable(group))?;
        write!(
            f,
            "count {}, ratio {ratio}; elsewhere {}, ratio {rest_ratio}",
            there.count, rest.count
        )
    }
}

impl Serialize for Difference<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let ((group, there), rest, weakest) = (self.strongest(), self.rest(), self.weakest());
        let ids = self.all.dictionary.has_names().then(|| self.labels());
        let optional = usize::from(ids.is_some()) + usize::from(self.customers.is_some());
        let mut row = to.serialize_map(Some(10 + optional))?;
        row.serialize_entry("items", &self.shown())?;
        ids.iter().try_for_each(|ids| row.serialize_entry("ids", ids))?;
        row.serialize_entry("group", group)?;
        row.serialize_entry("count", &there.count)?;
        self.customers.iter().try_for_each(|it| row.serialize_entry("customers", it))?;
        row.serialize_entry("expected", &there.expected)?;
        row.serialize_entry("ratio", &there.ratio())?;
        row.serialize_entry("rest_count", &rest.count)?;
        row.serialize_entry("rest_ratio", &rest.ratio())?;
        row.serialize_entry("weakest", weakest.0)?;
        row.serialize_entry("weakest_ratio", &weakest.1.ratio())?;
        row.serialize_entry("precision", &self.precision)?;
        row.end()
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|difference| writeln!(f, "{difference}"))
    }
}

impl Serialize for Differences {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}
