//! Ranked lists, with the labels of their items.

use std::fmt;
use std::sync::Arc;

use cooccur_message::printable;
use cooccur_transactions::{Dictionary, Item};
use serde::{Serialize, Serializer};

use crate::lists::Lists;

/// An item to show beside another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Companion {
    /// The item beside which it is shown.
    pub item: Item,
    /// Its place in that item's list, from 1.
    pub rank: u32,
    /// The item to show.
    pub related: Item,
    /// The estimated chance that it is the one drawn from the rest of a basket of `item`. The part
    /// of that chance that it has in any basket counts half.
    pub score: f64,
    /// The baskets that hold both, but for those over [`LARGEST_BASKET`](crate::LARGEST_BASKET).
    pub count: u32,
    /// Whether it is listed only as a best-seller: it is no likelier here than anywhere.
    pub fallback: bool,
}

/// Each item's companions, the best first.
///
/// It prints one item a line, and serialises as one record for each item and companion.
#[derive(Clone, Debug, PartialEq)]
pub struct Related {
    pub(crate) dictionary: Arc<Dictionary>,
    pub(crate) lists: Lists<Companion>,
}

impl Related {
    /// The labels of the items. It is that of the baskets.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// The companions of an item. Panics if the dictionary lacks it.
    pub fn of(&self, item: Item) -> &[Companion] {
        &self.lists[item as usize]
    }

    /// The companions of the item with this label, each with its own; none for an unknown label.
    pub fn beside(&self, label: &str) -> impl Iterator<Item = (&str, &Companion)> {
        let list = self.dictionary.item(label).map_or(&[][..], |item| self.of(item));
        list.iter().map(|it| (self.dictionary.label(it.related), it))
    }

    /// Those of all items, starting with the item in the most baskets.
    pub fn all(&self) -> &[Companion] {
        self.lists.values()
    }
}

/// An item to offer for a basket.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The position of the basket.
    pub basket: u32,
    /// Its place in the basket's list, from 1.
    pub rank: u32,
    /// The item, of [`Suggestions::dictionary`].
    pub item: Item,
    /// What the list is ranked by. It does not compare one basket with another.
    pub score: f64,
    /// Whether it is listed only as a best-seller: no item of the basket speaks for it.
    pub fallback: bool,
}

/// The items to offer for each of some baskets, the best first.
///
/// It prints one basket a line, and serialises as one record for each basket and item.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestions {
    pub(crate) dictionary: Arc<Dictionary>,
    pub(crate) lists: Lists<Suggestion>,
}

impl Suggestions {
    /// The labels of the items. It is that of the sales.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// Those for the basket at this position. Panics if there is none.
    pub fn of(&self, basket: usize) -> &[Suggestion] {
        &self.lists[basket]
    }

    /// Their labels.
    pub fn labels(&self, basket: usize) -> Vec<&str> {
        self.of(basket).iter().map(|it| self.dictionary.label(it.item)).collect()
    }

    /// Those for all baskets, in the baskets' order.
    pub fn all(&self) -> &[Suggestion] {
        self.lists.values()
    }
}

/// One line, with a best-seller in brackets.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    owner: impl fmt::Display,
    dictionary: &Dictionary,
    list: impl Iterator<Item = (Item, bool)>,
) -> fmt::Result {
    let shown = list.map(|(item, fallback)| match printable(dictionary.shown(item)) {
        name if fallback => format!("({name})"),
        name => name.into(),
    });
    writeln!(f, "{owner}: {}", Vec::from_iter(shown).join(", "))
}

impl fmt::Display for Related {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.lists.len() as Item).try_for_each(|item| {
            let list = self.of(item).iter().map(|it| (it.related, it.fallback));
            write_list(f, printable(self.dictionary.shown(item)), &self.dictionary, list)
        })
    }
}

impl fmt::Display for Suggestions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.lists.len()).try_for_each(|basket| {
            let list = self.of(basket).iter().map(|it| (it.item, it.fallback));
            write_list(f, basket + 1, &self.dictionary, list)
        })
    }
}

impl Serialize for Related {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            item: &'a str,
            rank: u32,
            related: &'a str,
            score: f64,
            count: u32,
            fallback: bool,
        }
        to.collect_seq(self.all().iter().map(
            |&Companion { item, rank, related, score, count, fallback }| {
                let [item, related] = [item, related].map(|it| self.dictionary.label(it));
                Record { item, rank, related, score, count, fallback }
            },
        ))
    }
}

impl Serialize for Suggestions {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            basket: u32,
            rank: u32,
            item: &'a str,
            score: f64,
            fallback: bool,
        }
        to.collect_seq(self.all().iter().map(
            |&Suggestion { basket, rank, item, score, fallback }| Record {
                basket,
                rank,
                item: self.dictionary.label(item),
                score,
                fallback,
            },
        ))
    }
}
