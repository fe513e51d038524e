//! The items that a user's text names.

use wildmatch::WildMatch;

use crate::{Dictionary, Factor, Item};

impl Dictionary {
    /// The items that `text` names, ascending. The first of these ways that names any counts:
    ///
    /// 1. It is a label.
    /// 2. It is a name, or what is [shown](Self::shown) of an item.
    /// 3. It is `level=value`, for a level of the catalogue.
    /// 4. It is any of those with `*` for any text and `?` for one character.
    /// 5. It is such a pattern in another letter case.
    ///
    /// ```
    /// use cooccur_transactions::{Catalogue, Dictionary, Factor};
    ///
    /// let aisle = Factor::from_labels("aisle", ["drinks", "drinks", "bakery"].map(Some));
    /// let catalogue = Catalogue { levels: vec![aisle], ..Catalogue::default() };
    /// let items = Dictionary::from_iter(["tea", "tea*", "teacake"]).described(catalogue);
    /// assert_eq!(items.matching("te*"), [0, 1, 2]);
    /// assert_eq!(items.matching("tea*"), [1]);
    /// assert_eq!(items.matching("aisle=drinks"), [0, 1]);
    /// ```
    pub fn matching(&self, text: &str) -> Vec<Item> {
        if let Some(item) = self.item(text) {
            return vec![item];
        }
        let all = || 0..self.len() as Item;
        let name = |item: Item| self.catalogue().names.as_ref()?.get(item as usize);
        let level = self.level_in(text);
        let value = |item: Item| {
            level.and_then(|(level, wanted)| level.get(item as usize).zip(Some(wanted)))
        };
        let fitting = |fits: &dyn Fn(&str, bool) -> bool| {
            let is_named = |&item: &Item| {
                fits(self.label(item), false)
                    || name(item).is_some_and(|name| fits(name, false))
                    || value(item).is_some_and(|(value, _)| fits(value, true))
            };
            Vec::from_iter(all().filter(is_named))
        };
        let like = |pattern: fn(&str) -> WildMatch| {
            let patterns = [text, level.map_or("", |(_, wanted)| wanted)].map(pattern);
            fitting(&|own, is_value| patterns[usize::from(is_value)].matches(own))
        };
        let ways: [&dyn Fn() -> Vec<Item>; 4] = [
            &|| all().filter(|&it| self.shown(it) == text || name(it) == Some(text)).collect(),
            &|| all().filter(|&it| value(it).is_some_and(|(own, wanted)| own == wanted)).collect(),
            &|| like(WildMatch::new),
            &|| like(WildMatch::new_case_insensitive),
        ];
        let ways = &ways[..if text.contains(['*', '?']) { 4 } else { 2 }];
        ways.iter().map(|way| way()).find(|items| !items.is_empty()).unwrap_or_default()
    }

    /// The level of the catalogue that `text` starts with, if need be in another letter case, and
    /// what follows its `=`.
    pub fn level_in<'a>(&'a self, text: &'a str) -> Option<(&'a Factor, &'a str)> {
        let splits =
            || text.match_indices('=').map(|(at, _)| (text[..at].trim(), text[at + 1..].trim()));
        let called = |same: fn(&str, &str) -> bool| {
            splits().find_map(|(name, value)| {
                let mut levels = self.catalogue().levels.iter();
                levels.find(|level| same(level.name(), name)).zip(Some(value))
            })
        };
        called(|a, b| a == b).or_else(|| called(|a, b| a.to_lowercase() == b.to_lowercase()))
    }
}
