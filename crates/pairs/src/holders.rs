//! The baskets of each item.

use std::ops::Range;

use cooccur_chance::Chance;
use cooccur_transactions::{Item, Rows};

/// The baskets of each item that is frequent enough to be tested.
pub(crate) struct Holders<'a> {
    pub(crate) chance: &'a Chance<'a>,
    lists: Rows,
    /// The baskets that chance sets aside, which are few.
    aside: Vec<u32>,
}

impl<'a> Holders<'a> {
    /// For the items that are in `least` baskets or more.
    pub(crate) fn new(chance: &'a Chance<'a>, least: u32) -> Self {
        let baskets = chance.margins().baskets();
        let items = baskets.item_counts().partition_point(|&count| count >= least);
        let aside = (0..baskets.len() as u32).filter(|&it| chance.is_set_aside(it as usize));
        Self { chance, lists: baskets.rows().transpose(items), aside: aside.collect() }
    }

    /// Those items are the ones below this number.
    pub(crate) fn items(&self) -> Item {
        self.lists.len() as Item
    }

    /// The number of baskets that are set aside.
    pub(crate) fn set_aside(&self) -> usize {
        self.aside.len()
    }

    /// The baskets of `item` that are evidence, ascending.
    #[inline]
    pub(crate) fn of(&self, item: Item) -> impl Iterator<Item = u32> + Clone {
        let all = self.lists[item as usize].iter().copied();
        all.filter(|basket| self.aside.binary_search(basket).is_err())
    }

    /// The baskets that are set aside and hold both `items`. Chance takes them as given.
    pub(crate) fn certain(&self, items: [Item; 2]) -> impl Iterator<Item = u32> {
        let holds = |item: Item, basket| self.lists[item as usize].binary_search(basket).is_ok();
        self.aside.iter().filter(move |it| items.iter().all(|&item| holds(item, it))).copied()
    }

    /// The items of a basket that lie in a `range`.
    #[inline]
    pub(crate) fn items_in(&self, basket: u32, range: &Range<Item>) -> &'a [Item] {
        let row = &self.chance.margins().baskets().rows()[basket as usize];
        let row = &row[row.partition_point(|&item| item < range.start)..];
        &row[..row.partition_point(|&item| item < range.end)]
    }
}
