//! Labels and the numbers that stand for them.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use crate::{Catalogue, Factor, Labels};

/// An item's number in its [`Dictionary`].
pub type Item = u32;

/// A label of up to this many bytes is its own key, filled up with `0xFF`.
const SHORT: usize = 8;
/// The first byte of a longer label's key; the rest is a hash. No UTF-8 text holds this byte.
const HASHED: u64 = 0xFE;
/// The key of an unused slot; not UTF-8 either.
const VACANT: u64 = 0xFD;
/// Tables that fit the cache are kept sparse, so that nearly every search takes one step.
const ROOMY_UP_TO: usize = 1 << 16;

/// Distinct labels, numbered from 0 in the order in which they were added.
///
/// Readers look up every cell of a file here. A short label is found by comparing one integer in
/// one cache line, which a general hash map cannot offer.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    labels: Labels,
    /// Open addressing with linear probing; the length is 0 or a power of two.
    slots: Vec<Slot>,
    hasher: RandomState,
    catalogue: Catalogue,
    /// Present if the catalogue has names.
    shown: Option<Labels>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Slot {
    key: u64,
    item: Item,
}

impl Dictionary {
    /// The number of `label`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, label: &str) -> Item {
        self.item(label).unwrap_or_else(|| self.add(label))
    }

    /// The number of `label`, if it is known.
    pub fn item(&self, label: &str) -> Option<Item> {
        self.probe(self.key(label), |item| label.len() <= SHORT || self.label(item) == label).ok()
    }

    /// The same as `item(&text[span])`, but faster, as it may load bytes past the span.
    ///
    /// ```
    /// let dictionary: cooccur_transactions::Dictionary = ["milk", "tea"].into_iter().collect();
    /// assert_eq!(dictionary.item_within("tea,milk,lemon", 0..3), dictionary.item("tea"));
    /// ```
    #[inline(always)]
    pub fn item_within(&self, text: &str, span: Range<usize>) -> Option<Item> {
        let len = span.end - span.start;
        match text.as_bytes().get(span.start..span.start + SHORT).and_then(<[u8]>::as_array) {
            Some(&word) if (1..=SHORT).contains(&len) => {
                self.probe(filled_up(u64::from_le_bytes(word), len), |_| true).ok()
            }
            _ => self.item(&text[span]),
        }
    }

    /// Starts to fetch what a search for `label` needs. In a dictionary too large for the cache,
    /// doing so for many labels first lets their waits overlap.
    #[inline]
    pub fn prefetch(&self, label: &str) {
        cooccur_bits::prefetch(&self.slots, self.home(self.key(label)));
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

    /// What a person is to see of `item`: its name if it has one, or else its label. A name that
    /// several items share is followed by the label, so no two items look alike.
    ///
    /// ```
    /// use cooccur_transactions::{Catalogue, Dictionary, Factor};
    ///
    /// let names = Factor::from_labels("name", [Some("tea"), Some("jam"), Some("jam"), None]);
    /// let catalogue = Catalogue { names: Some(names), ..Catalogue::default() };
    /// let dictionary = Dictionary::from_iter(["7", "8", "9", "10"]).described(catalogue);
    /// assert_eq!([0, 1, 2, 3].map(|it| dictionary.shown(it)), ["tea", "jam (8)", "jam (9)", "10"]);
    /// ```
    #[inline]
    pub fn shown(&self, item: Item) -> &str {
        &self.all_shown()[item as usize]
    }

    /// What is [shown](Self::shown) of all items, by item.
    #[inline]
    pub fn all_shown(&self) -> &Labels {
        self.shown.as_ref().unwrap_or(&self.labels)
    }

    /// Whether the items have names. Their labels are then called their ids.
    pub fn has_names(&self) -> bool {
        self.shown.is_some()
    }

    /// What a product table says of the items.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The same labels with a `catalogue`, which must have a row for each. It is lost when a label
    /// is added.
    #[must_use]
    pub fn described(self, catalogue: Catalogue) -> Self {
        Self { shown: catalogue.shown(&self.labels), catalogue, ..self }
    }

    /// The same labels with what `other` says of them. Where it says nothing, their own catalogue
    /// stands.
    #[must_use]
    pub fn described_as_in(self, other: &Self) -> Self {
        let place = |label| other.item(label).map_or(usize::MAX, |item| item as usize);
        let places = Vec::from_iter(self.labels.iter().map(place));
        let (own, theirs) = (self.catalogue.clone(), other.catalogue.select(&places));
        // Their names are told apart among all their items, and must read the same here.
        let name = |(item, &place): (usize, &usize)| match other.catalogue.names.as_ref() {
            Some(names) if place != usize::MAX && names.get(place).is_some() => {
                Some(other.shown(place as Item))
            }
            _ => own.names.as_ref()?.get(item),
        };
        let column = theirs.names.as_ref().or(own.names.as_ref());
        let names =
            column.map(|it| Factor::from_labels(it.name(), places.iter().enumerate().map(name)));
        let levels = if theirs.levels.is_empty() { own.levels } else { theirs.levels };
        self.described(Catalogue { names, levels, across: theirs.across.or(own.across) })
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// The labels alone.
    pub fn into_labels(self) -> Labels {
        self.labels
    }

    /// A dictionary of all labels of `parts`, and for each part the new numbers of its items.
    pub fn merge(parts: &[Self]) -> (Self, Vec<Vec<Item>>) {
        // Parts of one data set share most labels, so few are left to be added one by one.
        let Some(largest) = parts.iter().max_by_key(|part| part.len()) else {
            return Default::default();
        };
        let look_up = |part: &Self| -> Vec<Option<Item>> {
            let items = (0..part.len() as Item).into_par_iter().with_min_len(1 << 12);
            let same = std::ptr::eq(part, largest);
            items.map(|own| if same { Some(own) } else { largest.item(part.label(own)) }).collect()
        };
        let known: Vec<_> = parts.par_iter().map(look_up).collect();
        let mut merged = largest.clone();
        let complete = |(part, known): (&Self, Vec<Option<Item>>)| {
            let items = known.into_iter().enumerate();
            items.map(|(at, new)| new.unwrap_or_else(|| merged.intern(&part.labels[at]))).collect()
        };
        let numbers = parts.iter().zip(known).map(complete).collect();
        (merged, numbers)
    }

    #[inline]
    fn key(&self, label: &str) -> u64 {
        if label.len() > SHORT {
            return self.hasher.hash_one(label) << 8 | HASHED;
        }
        let bytes = label.as_bytes();
        // Two loads that may overlap, or three for the shortest, need no loop.
        let word = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&start), Some(&end)) => {
                let [start, end] = [start, end].map(|half| u64::from(u32::from_le_bytes(half)));
                start | end << (8 * (bytes.len() - 4))
            }
            _ if bytes.is_empty() => return u64::MAX,
            _ => [0, bytes.len() / 2, bytes.len() - 1]
                .into_iter()
                .fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at)),
        };
        filled_up(word, bytes.len())
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        self.hasher.hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }

    /// The first item with this key that is `wanted`, or else the slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64, wanted: impl Fn(Item) -> bool) -> Result<Item, usize> {
        let mut at = self.home(key);
        loop {
            match self.slots.get(at) {
                Some(&slot) if slot.key == key && wanted(slot.item) => return Ok(slot.item),
                Some(&slot) if slot.key != VACANT => at = (at + 1) & (self.slots.len() - 1),
                _ => return Err(at),
            }
        }
    }

    #[cold]
    fn add(&mut self, label: &str) -> Item {
        let item = Item::try_from(self.len()).expect("fewer than 2^32 labels");
        (self.catalogue, self.shown) = Default::default();
        self.make_room(self.len() + 1);
        self.labels.push(label);
        self.place(item);
        item
    }

    /// Grows the table, if need be, to hold this many `labels`.
    fn make_room(&mut self, labels: usize) {
        let slots = (2 * labels).max((8 * labels).min(ROOMY_UP_TO));
        if slots > self.slots.len() {
            self.slots = vec![Slot { key: VACANT, item: 0 }; slots.next_power_of_two()];
            // Early labels tend to be the frequent ones, and so get the first choice of slots.
            (0..self.len() as Item).for_each(|item| self.place(item));
        }
    }

    fn place(&mut self, item: Item) {
        let key = self.key(self.label(item));
        let at = self.probe(key, |_| false).expect_err("no item is wanted");
        self.slots[at] = Slot { key, item };
    }
}

/// The key of the label that is the first `len` bytes of `word`, from 1 to 8.
#[inline(always)]
fn filled_up(word: u64, len: usize) -> u64 {
    word | u64::MAX << 8 << (8 * (len - 1))
}

impl PartialEq for Dictionary {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels && self.catalogue == other.catalogue
    }
}

impl<S: AsRef<str>> FromIterator<S> for Dictionary {
    fn from_iter<I: IntoIterator<Item = S>>(labels: I) -> Self {
        let (mut dictionary, labels) = (Self::default(), labels.into_iter());
        dictionary.make_room(labels.size_hint().0);
        for label in labels {
            dictionary.intern(label.as_ref());
        }
        dictionary
    }
}
