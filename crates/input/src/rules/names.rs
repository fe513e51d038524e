//! The names that saved results have beside their ids.

use cooccur_transactions::{Catalogue, Dictionary, Factor, Item};

use super::list;
use crate::columns::Cell;

/// The name of each item, as far as the lists of a file agree on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    texts: Dictionary,
    by_item: Vec<Option<u32>>,
    /// Some list was reordered on its own, so no name can be trusted to stand beside its id.
    disagree: bool,
}

impl Names {
    /// Notes the names in `cell` for `items`, unless they are not as many.
    pub(super) fn note(&mut self, items: &[Item], cell: Cell<'_>) {
        // A set of Python has its own order.
        if matches!(cell, Cell::Text(text) if items.len() > 1 && text.starts_with("frozenset(")) {
            return;
        }
        let mut names = Vec::with_capacity(items.len());
        let is_list = list::visit(cell, |name| names.push(self.texts.intern(name))).is_ok();
        if is_list && names.len() == items.len() {
            items.iter().zip(names).for_each(|(&item, name)| self.set(item, name));
        }
    }

    /// Adds the names of `other`, whose items have these `numbers` here.
    pub(super) fn add(&mut self, other: &Self, numbers: &[Item]) {
        self.disagree |= other.disagree;
        for (&item, name) in numbers.iter().zip(&other.by_item) {
            if let Some(name) = name.map(|name| self.texts.intern(other.texts.label(name))) {
                self.set(item, name);
            }
        }
    }

    fn set(&mut self, item: Item, name: u32) {
        self.by_item.resize(self.by_item.len().max(item as usize + 1), None);
        self.disagree |= *self.by_item[item as usize].get_or_insert(name) != name;
    }

    /// The `dictionary` of the items, with these names if they are `expected`.
    pub(super) fn given_to(self, dictionary: Dictionary, expected: bool) -> Dictionary {
        let name = |item| self.by_item.get(item).copied().flatten().filter(|_| !self.disagree);
        let codes = (0..dictionary.len()).map(|item| name(item).unwrap_or(Factor::MISSING));
        let names =
            expected.then(|| Factor::from_codes("name", self.texts.labels(), codes.collect()));
        dictionary.described(Catalogue { names, ..Catalogue::default() })
    }
}
