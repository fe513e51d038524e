//! Measuring patterns on baskets that they did not come from.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cooccur_transactions::{Dictionary, Item, RoaringBitmap, Rows, Transactions};
use rayon::prelude::*;

use crate::subsets::ROOT;
use crate::{Control, Counts, Kind, Pattern, Patterns, Schema, Stopped, SubsetIndex};

impl Patterns {
    /// The same patterns with their counts in `baskets`, whose items are matched by label.
    ///
    /// An item that no basket holds has the count 0. Evidence is dropped, since it speaks of the
    /// baskets that were mined. Names and levels are those of `baskets`, if they have any.
    #[must_use]
    pub fn measured_on(&self, baskets: &Transactions) -> Self {
        let schema = Schema::new(self.schema().kind, baskets.describing(&self.schema().dictionary));
        let holders = Holders::new(&schema.dictionary, baskets);
        let count = |items: for<'a> fn(Pattern<'a>) -> [&'a [Item]; 2]| {
            let sets = self.iter().map(|pattern| items(pattern).into_iter().flatten().copied());
            holders.count_all(&SubsetIndex::new(sets))
        };
        let (both, sides) = rayon::join(
            || count(|pattern| [pattern.lhs, pattern.rhs]),
            || {
                let sides = || (count(|rule| [rule.lhs, &[]]), count(|rule| [rule.rhs, &[]]));
                (schema.kind == Kind::Rules).then(sides)
            },
        );
        let rows = baskets.len() as u32;
        Self::gather(schema, self.len(), |at| {
            let counts = match &sides {
                Some((lhs, rhs)) => Counts { both: both[at], lhs: lhs[at], rhs: rhs[at], rows },
                None => Counts::of_itemset(both[at], rows),
            };
            Pattern { counts, evidence: None, ..self.get(at) }
        })
    }

    /// The same patterns, each with its [value](Transactions::value_of) in the `baskets` that its
    /// evidence is from. Without evidence or without money, they stay as they are.
    pub fn valued_in(self, baskets: &Transactions, control: &Control) -> Result<Self, Stopped> {
        if !self.schema().has_evidence || baskets.facts().values.is_none() {
            return Ok(self);
        }
        control.begin("adding up sales", self.len() as u64);
        // Built here, or else each thread would build its own.
        let index = baskets.index();
        let labels = self.schema().dictionary.labels();
        let own = Vec::from_iter(labels.iter().map(|label| baskets.dictionary().item(label)));
        let value = |at: usize| {
            control.check()?;
            control.advance(1);
            let pattern = self.get(at);
            let items: Option<Vec<Item>> = pattern.items().map(|item| own[item as usize]).collect();
            let value = items.zip(pattern.evidence).and_then(|(mut items, evidence)| {
                // The rules of one itemset add its sales in one order.
                items.sort_unstable();
                baskets.value_of(&items, &index.holding(&items), evidence.expected)
            });
            Ok(value.unwrap_or(0.0))
        };
        let values = (0..self.len()).into_par_iter().map(value).collect::<Result<_, Stopped>>()?;
        Ok(self.with_values(values))
    }

    /// For each pattern, the ascending positions of those of `baskets` that hold all its items,
    /// which are matched by label. [`Transactions::id`] names them.
    ///
    /// Each pair of a pattern and a basket counts as a result against the limit of `control`.
    pub fn supporting_baskets(
        &self,
        baskets: &Transactions,
        control: &Control,
    ) -> Result<Rows, Stopped> {
        let dictionary = &self.schema().dictionary;
        // Built here, or else each thread would build its own.
        let index = baskets.index();
        let total = AtomicU64::new(0);
        let holding = |at: usize| {
            control.check()?;
            let own = |item| baskets.dictionary().item(dictionary.label(item));
            let items: Option<Vec<Item>> = self.get(at).items().map(own).collect();
            let found = items.map(|items| index.holding(&items)).unwrap_or_default();
            control.allow(total.fetch_add(found.len(), Relaxed) + found.len()).map(|()| found)
        };
        let found: Result<Vec<_>, _> = (0..self.len()).into_par_iter().map(holding).collect();
        Ok(found?.into_iter().collect())
    }

    /// The labels, in text order, of the patterns' items that are in none of `baskets`.
    pub fn labels_missing_from(&self, baskets: &Transactions) -> Vec<&str> {
        let mut labels = self.labels(&self.items());
        labels.retain(|label| baskets.dictionary().item(label).is_none());
        labels
    }

    /// The items that are in some pattern, ascending.
    pub fn items(&self) -> Vec<Item> {
        let mut is_used = vec![false; self.schema().dictionary.len()];
        for item in self.iter().flat_map(|pattern| pattern.items()) {
            is_used[item as usize] = true;
        }
        (0..).zip(is_used).filter_map(|(item, is_used)| is_used.then_some(item)).collect()
    }
}

/// For each item of a dictionary, the baskets that hold an item with its label.
pub(crate) struct Holders<'a> {
    by_item: Vec<Option<&'a RoaringBitmap>>,
    none: RoaringBitmap,
    baskets: u32,
}

impl<'a> Holders<'a> {
    pub(crate) fn new(dictionary: &Dictionary, baskets: &'a Transactions) -> Self {
        let index = baskets.index();
        let holders = |label| baskets.dictionary().item(label).map(|item| index.of(item));
        let by_item = dictionary.labels().iter().map(holders).collect();
        Self { by_item, none: RoaringBitmap::new(), baskets: baskets.len() as u32 }
    }

    pub(crate) fn of(&self, item: Item) -> &RoaringBitmap {
        self.by_item[item as usize].unwrap_or(&self.none)
    }

    /// The count of each set. Sets that begin alike share the intersection of their beginning.
    fn count_all(&self, index: &SubsetIndex) -> Vec<u32> {
        let branches = index.children(ROOT).into_par_iter();
        let found: Vec<_> = branches.map(|first| self.count_branch(index, first)).collect();
        let mut counts = vec![0; index.len()];
        for (node, count) in found.into_iter().flatten().chain([(ROOT, self.baskets)]) {
            index.sets_at(node).iter().for_each(|&set| counts[set as usize] = count);
        }
        counts
    }

    /// The nodes from `first` down with their counts, leaving out some whose count is 0.
    fn count_branch(&self, index: &SubsetIndex, first: usize) -> Vec<(usize, u32)> {
        let holders = self.of(index.item_at(first));
        let mut counts = vec![(first, holders.len() as u32)];
        let mut path = vec![(index.children(first), Cow::Borrowed(holders))];
        while let Some((children, holders)) = path.last_mut() {
            let Some(node) = children.next().filter(|_| !holders.is_empty()) else {
                path.pop();
                continue;
            };
            let next = self.of(index.item_at(node));
            if index.children(node).is_empty() {
                counts.push((node, holders.intersection_len(next) as u32));
            } else {
                let common = holders.as_ref() & next;
                counts.push((node, common.len() as u32));
                path.push((index.children(node), Cow::Owned(common)));
            }
        }
        counts
    }
}
