//! The baskets of one data set.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use roaring::RoaringBitmap;

use crate::{Catalogue, Chunk, Dictionary, Facts, Index, Item, Labels, Rows};

/// The baskets of one data set, immutable once built.
///
/// Items are numbered from the most frequent to the rarest, ties by label, and each basket lists
/// its items in ascending order. Every item occurs at least once. A basket may be empty.
#[derive(Clone, Debug)]
pub struct Transactions {
    dictionary: Arc<Dictionary>,
    rows: Rows,
    counts: Vec<u32>,
    ids: Option<Labels>,
    facts: Facts,
    index: OnceLock<Index>,
}

impl Transactions {
    /// Baskets from their items' labels, which are taken as they are.
    pub fn from_labels<B>(baskets: impl IntoIterator<Item = B>) -> Self
    where
        B: IntoIterator<Item: AsRef<str>>,
    {
        let mut dictionary = Dictionary::default();
        let mut rows = Rows::default();
        for basket in baskets {
            for label in basket {
                rows.push_value(dictionary.intern(label.as_ref()));
            }
            rows.end_row();
        }
        Self::from_rows(&dictionary, rows)
    }

    /// Baskets from rows that `dictionary` numbers. The items get new numbers.
    pub fn from_rows(dictionary: &Dictionary, rows: Rows) -> Self {
        Self::assemble(std::slice::from_ref(dictionary), vec![Chunk { dictionary: 0, rows }])
    }

    pub(crate) fn from_canonical(dictionary: Dictionary, rows: Rows, counts: Vec<u32>) -> Self {
        let (ids, facts, index) = Default::default();
        Self { dictionary: Arc::new(dictionary), rows, counts, ids, facts, index }
    }

    /// Names the baskets, as by their order numbers. Panics unless there is one id for each.
    #[must_use]
    pub fn with_ids(self, ids: Labels) -> Self {
        assert_eq!(ids.len(), self.len(), "one id for each basket");
        Self { ids: Some(ids), ..self }
    }

    /// Attaches what else is known. Panics unless the facts [fit](Facts::fit).
    #[must_use]
    pub fn with_facts(mut self, facts: Facts) -> Self {
        assert!(facts.fit(self.len(), self.counts.len(), self.incidences()), "facts that fit");
        let catalogue = facts.catalogue();
        if catalogue != *self.dictionary.catalogue() {
            self.dictionary = Arc::unwrap_or_clone(self.dictionary).described(catalogue).into();
        }
        Self { facts, ..self }
    }

    /// A copy with only the baskets and the items that pass, and their facts. The items get new
    /// numbers.
    ///
    /// `keep_basket` is given each basket's position and all its items. Baskets without ids get
    /// their former positions, from 1, so that they can still be found in the source.
    #[must_use]
    pub fn filtered(
        &self,
        keep_basket: impl Fn(usize, &[Item]) -> bool + Sync,
        keep_item: impl Fn(Item) -> bool + Sync,
    ) -> Self {
        let kept: Vec<usize> = (0..self.len())
            .into_par_iter()
            .filter(|&row| keep_basket(row, &self.rows[row]))
            .collect();
        self.derived(&kept, &self.dictionary, |item| keep_item(item).then_some(item))
    }

    /// A copy with the `baskets` at these positions, which may repeat, and with each item replaced
    /// by the one of `dictionary` that `replace` gives. The items get new numbers.
    ///
    /// Items that become one add up their values, and have the facts of the most frequent.
    #[must_use]
    pub fn derived(
        &self,
        baskets: &[usize],
        dictionary: &Dictionary,
        replace: impl Fn(Item) -> Option<Item> + Sync,
    ) -> Self {
        let basket = |&row: &usize| self.rows[row].iter().filter_map(|&item| replace(item));
        let chunks = (baskets.par_chunks(1 << 14))
            .map(|rows| Chunk { dictionary: 0, rows: rows.iter().map(basket).collect() })
            .collect();
        let mut copy = Self::assemble(std::slice::from_ref(dictionary), chunks);
        copy.ids = match baskets.iter().copied().eq(0..self.len()) {
            true => self.ids.clone(),
            false => Some(baskets.iter().map(|&row| self.id(row)).collect()),
        };
        if self.facts == Facts::default() {
            return copy;
        }

        let renumber = |item| copy.dictionary.item(dictionary.label(replace(item)?));
        let renumbered: Vec<Option<Item>> = (0..self.counts.len() as Item).map(renumber).collect();
        let mut former = vec![0; copy.counts.len()];
        for (old, new) in renumbered.iter().enumerate().rev() {
            new.iter().for_each(|&new| former[new as usize] = old);
        }
        let values = self.facts.values.as_ref().map(|values| {
            let mut sums = vec![0.0; copy.incidences()];
            for (basket, &row) in baskets.iter().enumerate() {
                for (&item, value) in self.rows[row].iter().zip(&values[self.rows.bounds()[row]..])
                {
                    let place = renumbered[item as usize].and_then(|it| copy.place_of(basket, it));
                    place.into_iter().for_each(|place| sums[place] += value);
                }
            }
            sums
        });
        copy.with_facts(Facts { values, ..self.facts.select(baskets, &former) })
    }

    /// These baskets with their facts, holding the items of `twin`, such as a shuffled copy. Each
    /// value stays with its item.
    ///
    /// Panics unless `twin` has as many baskets, and the same items with the same counts.
    #[must_use]
    pub fn refilled(&self, twin: Self) -> Self {
        assert!(twin.len() == self.len() && twin.counts == self.counts, "the same counts");
        let values = self.facts.values.as_ref().map(|values| {
            let mut by_item = vec![Vec::new(); self.counts.len()];
            for (&item, &value) in self.rows.values().iter().zip(values) {
                by_item[item as usize].push(value);
            }
            let next = |&item: &Item| by_item[item as usize].pop().expect("the same counts");
            twin.rows.values().iter().map(next).collect()
        });
        twin.with_facts(Facts { values, ..self.facts.clone() })
    }

    /// What is known beside which basket holds which item.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// Takes its facts away, to be changed and [attached](Transactions::with_facts) again.
    pub fn take_facts(&mut self) -> Facts {
        std::mem::take(&mut self.facts)
    }

    /// Where `item` of the basket at `row` stands among all incidences, if the basket holds it.
    /// That is its place in [`Facts::values`].
    pub fn place_of(&self, row: usize, item: Item) -> Option<usize> {
        Some(self.rows.bounds()[row] + self.rows[row].binary_search(&item).ok()?)
    }

    /// The number of baskets.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there is no basket.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The sum of the baskets' sizes.
    pub fn incidences(&self) -> usize {
        self.rows.values().len()
    }

    /// The items' labels. Results share it.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// Another `dictionary`, such as that of stored results, with the names and levels that its
    /// items have here.
    pub fn describing(&self, dictionary: &Arc<Dictionary>) -> Arc<Dictionary> {
        let says_nothing = *self.dictionary.catalogue() == Catalogue::default();
        match says_nothing || Arc::ptr_eq(dictionary, &self.dictionary) {
            true => dictionary.clone(),
            false => Dictionary::clone(dictionary).described_as_in(&self.dictionary).into(),
        }
    }

    /// Each basket's items, ascending.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// For each item, the number of baskets that hold it: positive, and never increasing.
    pub fn item_counts(&self) -> &[u32] {
        &self.counts
    }

    /// For each size from 0 to the largest, the number of baskets of that size.
    pub fn size_counts(&self) -> Vec<u32> {
        let mut counts = vec![0];
        for basket in self.rows.iter() {
            counts.resize(counts.len().max(basket.len() + 1), 0);
            counts[basket.len()] += 1;
        }
        counts
    }

    /// The names of the baskets, if they have any.
    pub fn ids(&self) -> Option<&Labels> {
        self.ids.as_ref()
    }

    /// The id of the basket at `row`: its name if it has one, or else its position from 1.
    pub fn id(&self, row: usize) -> std::borrow::Cow<'_, str> {
        match &self.ids {
            Some(ids) => ids[row].into(),
            None => (row + 1).to_string().into(),
        }
    }

    /// The bitmap index, which is built on first use.
    pub fn index(&self) -> &Index {
        // Building is parallel, and a thread that waits for rayon inside `get_or_init` may pick
        // up another task that asks for the index, and deadlock.
        self.index.get().unwrap_or_else(|| {
            let built = Index::new(&self.rows, self.counts.len());
            self.index.get_or_init(|| built)
        })
    }

    /// The number of baskets that hold every one of `items`.
    pub fn count(&self, items: &[Item]) -> u32 {
        self.index().count(items)
    }

    /// The positions of the baskets that hold every one of `items`.
    pub fn holding(&self, items: &[Item]) -> RoaringBitmap {
        self.index().holding(items)
    }
}

impl PartialEq for Transactions {
    fn eq(&self, other: &Self) -> bool {
        (&self.dictionary, &self.rows, &self.ids) == (&other.dictionary, &other.rows, &other.ids)
            && self.facts == other.facts
    }
}
