//! What keeps the page small, whatever the data.

use std::collections::{BTreeMap, BTreeSet};

use cooccur_transactions::{Dictionary, Item};
use serde::{Serialize, Serializer};

use super::cell::Cell;
use super::list::Row;
use super::words::clipped;

/// The size that no page exceeds.
pub const MOST_BYTES: usize = 5_900_000;

/// What all rows, cards and names may take. The rest is for the first rows as plain HTML, the
/// notes, the script and the style.
const FOR_ROWS: usize = 5_200_000;
/// The most that each list may take. Together they leave room for a list of products.
pub(super) const FOR_BUNDLES: usize = 1_700_000;
pub(super) const FOR_RULES: usize = 2_800_000;
pub(super) const FOR_PAIRS: usize = 300_000;
const _: () = assert!(FOR_BUNDLES + FOR_RULES + 2 * FOR_PAIRS < FOR_ROWS);

/// The most that a row in the list of products takes, without its code.
const PRODUCT_ROW: usize = 96;
const LONGEST_NAME: usize = 160;

/// The names of the items that the page holds, and the bytes that it has spent.
pub(super) struct Room<'a> {
    dictionary: &'a Dictionary,
    names: BTreeMap<Item, String>,
    spent: usize,
}

impl<'a> Room<'a> {
    pub(super) fn new(dictionary: &'a Dictionary) -> Self {
        Self { dictionary, names: BTreeMap::new(), spent: 0 }
    }

    /// What the page calls an item. Names that are cut short get a number, which keeps them apart.
    pub(super) fn name(&self, item: Item) -> String {
        match clipped(self.dictionary.shown(item), LONGEST_NAME) {
            name if name.chars().count() > LONGEST_NAME => format!("{name} ({})", item + 1),
            name => name,
        }
    }

    /// The id of an item, if items have names.
    pub(super) fn code(&self, item: Item) -> Option<String> {
        self.dictionary.has_names().then(|| clipped(self.dictionary.label(item), LONGEST_NAME))
    }

    pub(super) fn holds(&self, item: Item) -> bool {
        self.names.contains_key(&item)
    }

    /// The first of `rows` that fit into `most` bytes, in the order of their places.
    ///
    /// A row also pays for the names that it brings, and sets aside their rows among the products.
    pub(super) fn admit(&mut self, rows: impl Iterator<Item = Row>, most: usize) -> Vec<Row> {
        self.admit_with(rows, most, |room, item| PRODUCT_ROW + json(&room.code(item)).len())
    }

    /// The same for the list of products, which gets all that is left.
    pub(super) fn admit_last(&mut self, rows: impl Iterator<Item = Row>) -> Vec<Row> {
        self.admit_with(rows, FOR_ROWS - self.spent, |_, _| 0)
    }

    fn admit_with(
        &mut self,
        rows: impl Iterator<Item = Row>,
        mut left: usize,
        set_aside: impl Fn(&Self, Item) -> usize,
    ) -> Vec<Row> {
        let mut admitted = Vec::new();
        for row in rows {
            let items = row.cells.iter().flat_map(Cell::items).copied();
            let new = BTreeSet::from_iter(items.filter(|&item| !self.holds(item)));
            let names = Vec::from_iter(new.iter().map(|&item| (item, self.name(item))));
            let bytes = json(&row).len() + 1 + row.card.len() + json(&names).len();
            let later: usize = new.iter().map(|&item| set_aside(self, item)).sum();
            let Some(rest) = left.checked_sub(bytes + later) else { break };
            (left, self.spent) = (rest, self.spent + bytes);
            self.names.extend(names);
            admitted.push(row);
        }
        admitted.sort_by_key(|row| row.place);
        admitted
    }
}

impl Serialize for Room<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.names)
    }
}

/// JSON that can stand in a `script` element.
pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text").replace('<', "\\u003c")
}
