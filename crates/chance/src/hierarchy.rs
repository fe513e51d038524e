//! Items that come with others by definition, as `category=spreads` comes with honey.

use cooccur_transactions::{Factor, Item, Rows, Transactions};
use hashbrown::HashSet;

/// Which items are the categories of which.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hierarchy {
    /// For each item, those that it brings along. Has no rows if there are none.
    categories: Rows,
    /// The pairs of categories that some item has both of, the lower number first.
    overlapping: HashSet<(Item, Item)>,
}

impl Hierarchy {
    pub(crate) fn of(baskets: &Transactions) -> Self {
        let (facts, dictionary) = (baskets.facts(), baskets.dictionary());
        let columns = facts.columns.iter().flat_map(|columns| columns.labels().iter());
        let columns: HashSet<&str> = columns.collect();
        let items_of = |level: &Factor| -> Vec<Option<Item>> {
            let item = |value| dictionary.item(&format!("{}={value}", level.name()));
            level.labels().iter().map(item).collect()
        };
        let mined = facts.levels.iter().filter(|level| columns.contains(level.name()));
        let levels: Vec<_> = mined.map(|level| (level.codes(), items_of(level))).collect();
        if levels.is_empty() {
            return Self::default();
        }

        let categories_of = |item: usize| {
            let own =
                levels.iter().filter_map(move |(codes, items)| *items.get(codes[item] as usize)?);
            own.filter(move |&category| category as usize != item)
        };
        let categories: Rows = (0..dictionary.len()).map(categories_of).collect();
        let mut overlapping = HashSet::new();
        for own in categories.iter() {
            for (at, &first) in own.iter().enumerate() {
                overlapping.extend(own[..at].iter().map(|&it| (first.min(it), first.max(it))));
            }
        }
        Self { categories, overlapping }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.categories.is_empty()
    }

    #[inline]
    pub(crate) fn categories(&self, item: Item) -> &[Item] {
        if self.is_empty() { &[] } else { &self.categories[item as usize] }
    }

    #[inline]
    pub(crate) fn links(&self, a: Item, b: Item) -> bool {
        !self.is_empty()
            && (self.categories(a).contains(&b)
                || self.categories(b).contains(&a)
                || self.overlapping.contains(&(a.min(b), a.max(b))))
    }
}
