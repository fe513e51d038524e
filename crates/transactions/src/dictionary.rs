//! Labels and the numbers that stand for them.

use std::hash::BuildHasher;
use std::ops::Index;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// An item's number in its [`Dictionary`].
pub type Item = u32;

/// A list of texts in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    text: String,
    ends: Vec<usize>,
}

impl Labels {
    /// Appends a label.
    pub fn push(&mut self, label: &str) {
        self.text.push_str(label);
        self.ends.push(self.text.len());
    }

    /// The number of labels.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no label.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The labels in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| &self[index])
    }
}

impl Index<usize> for Labels {
    type Output = str;

    #[inline]
    fn index(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(labels: I) -> Self {
        let mut all = Self::default();
        labels.into_iter().for_each(|label| all.push(label.as_ref()));
        all
    }
}

/// Distinct labels, numbered from 0 in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    labels: Labels,
    items: HashTable<Item>,
    hasher: RandomState,
}

impl Dictionary {
    /// The number of `label`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, label: &str) -> Item {
        let Self { labels, items, hasher } = self;
        let entry = items.entry(
            hasher.hash_one(label),
            |&item| &labels[item as usize] == label,
            |&item| hasher.hash_one(&labels[item as usize]),
        );
        let add = || {
            labels.push(label);
            Item::try_from(labels.len() - 1).expect("fewer than 2^32 labels")
        };
        *entry.or_insert_with(add).get()
    }

    /// The number of `label`, if it is known.
    #[inline]
    pub fn item(&self, label: &str) -> Option<Item> {
        self.items.find(self.hasher.hash_one(label), |&item| self.label(item) == label).copied()
    }

    /// The label of `item`. Panics if there is no such item.
    #[inline]
    pub fn label(&self, item: Item) -> &str {
        &self.labels[item as usize]
    }

    /// All labels, by item.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }
}

impl PartialEq for Dictionary {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels
    }
}

impl<S: AsRef<str>> FromIterator<S> for Dictionary {
    fn from_iter<I: IntoIterator<Item = S>>(labels: I) -> Self {
        let mut dictionary = Self::default();
        for label in labels {
            dictionary.intern(label.as_ref());
        }
        dictionary
    }
}
