//! What is done to baskets of any layout once they are read.

use std::collections::BTreeMap;

use cooccur_message::{Message, counted, listed, message, quoted, setting};
use cooccur_table::words;
use cooccur_transactions::{Item, Transactions};
use unicode_normalization::UnicodeNormalization;

use crate::{Dropped, Layout, ReadOptions, Summary};

/// Joins labels that Unicode defines to be the same text, such as `é` in one character and in two.
/// The composed spelling is kept, or else the most frequent.
pub(super) fn join_spellings(baskets: Transactions, dropped: &mut Dropped) -> Transactions {
    let dictionary = baskets.dictionary();
    let mut spellings: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for (item, label) in (0..).zip(dictionary.labels().iter()) {
        if !is_composed(label) {
            let entry = spellings.entry(label.nfc().collect());
            entry.or_insert_with_key(|text| Vec::from_iter(dictionary.item(text))).push(item);
        }
    }
    spellings.retain(|_, items| items.len() > 1);
    if spellings.is_empty() {
        return baskets;
    }
    let mut kept: Vec<Item> = (0..).take(dictionary.len()).collect();
    for items in spellings.into_values() {
        items.iter().for_each(|&item| kept[item as usize] = items[0]);
        dropped.spellings += items.len() as u64 - 1;
    }
    baskets.derived(&Vec::from_iter(0..baskets.len()), dictionary, |item| Some(kept[item as usize]))
}

fn is_composed(label: &str) -> bool {
    label.is_ascii() || unicode_normalization::is_nfc(label)
}

/// Leaves out the excluded items, and then the baskets that are too large.
pub(super) fn filter(
    baskets: Transactions,
    options: &ReadOptions,
    Summary { layout, level_column, dropped, notices, .. }: &mut Summary,
) -> Transactions {
    if options.exclude.is_empty() && options.max_basket_size.is_none() {
        return baskets;
    }
    let dictionary = baskets.dictionary();
    let mut excluded = vec![false; dictionary.len()];
    for label in options.exclude.iter().map(|label| label.trim()) {
        // At a level, the items that a user sees are its values.
        let category =
            level_column.as_ref().map(|level| dictionary.matching(&format!("{level}={label}")));
        match &category.filter(|it| !it.is_empty()).unwrap_or_else(|| dictionary.matching(label))[..]
        {
            items @ [_, ..] => items.iter().for_each(|&item| excluded[item as usize] = true),
            [] => {
                let alike =
                    dictionary.labels().iter().find(|known| known.eq_ignore_ascii_case(label));
                let hint =
                    alike.map_or(String::new(), |known| format!(", but {} is", quoted(known)));
                notices.push(message!(
                    "{} is not an item{}.",
                    setting("exclude").text(label),
                    hint
                ));
            }
        }
    }
    dropped.excluded_items = excluded.iter().filter(|&&excluded| excluded).count() as u64;

    // In a table with one row per basket, a row without items is a basket too.
    let least = usize::from(matches!(layout, Layout::Baskets | Layout::Long));
    let most = options.max_basket_size.unwrap_or(usize::MAX);
    let is_kept = |item: Item| !excluded[item as usize];
    let size = |basket: &[Item]| basket.iter().filter(|&&item| is_kept(item)).count();
    for size in baskets.rows().iter().map(size) {
        dropped.emptied_baskets += u64::from(size < least);
        dropped.oversized_baskets += u64::from(size > most);
    }
    if dropped.excluded_items + dropped.oversized_baskets == 0 {
        return baskets;
    }
    baskets.filtered(|_, basket| (least..=most).contains(&size(basket)), is_kept)
}

/// Doubts about what was read.
pub(super) fn doubts(baskets: &Transactions, layout: Layout, dropped: &Dropped) -> Vec<Message> {
    /// Rarer items hardly matter to the results, and there can be millions of them.
    const ITEMS_LOOKED_AT: usize = 2000;
    let labels = || baskets.dictionary().labels().iter().take(ITEMS_LOOKED_AT);
    let mut doubts = Vec::new();

    let placeholders: Vec<&str> = labels().filter(|label| words::is_missing(label)).collect();
    if !placeholders.is_empty() {
        let placeholders = listed(&placeholders, 6);
        let exclude = setting("exclude");
        doubts.push(message!(
            "Kept as items: {}. If one stands for no item, give it to {}.",
            placeholders,
            exclude
        ));
    }
    if baskets.len() > 1 && baskets.rows().iter().all(|basket| basket.len() == 1) {
        let advice = match (layout, labels().any(|label| label.contains([',', ';', '|']))) {
            (Layout::Long, true) => {
                Some(message!("The cells look like lists: check {}.", setting("list_sep")))
            }
            (Layout::Long, false) => {
                Some(message!("Check {} and {}.", setting("basket_col"), setting("list_sep")))
            }
            (Layout::Baskets, _) => Some(message!("Check {}.", setting("sep"))),
            _ => None,
        };
        doubts.extend(advice.map(|advice| message!("Every basket has just one item. {}", advice)));
    }
    if 5 * dropped.without_basket > baskets.incidences() as u64 {
        let rows = counted(dropped.without_basket, "row");
        doubts.push(message!(
            "{} had no basket id. If an order's id is only in its first row, fill it down.",
            rows
        ));
    }
    if let Some(label) = labels().find(|label| label.contains(char::REPLACEMENT_CHARACTER)) {
        let encoding = setting("encoding");
        doubts.push(message!(
            "The item {} has a character that was lost; check {}.",
            quoted(label),
            encoding
        ));
    }
    if let Some(label) = labels().find(|label| !is_composed(label)) {
        doubts.push(message!(
            "The item {} has accents stored apart from their letters, so a typed name may not match it.",
            quoted(label)
        ));
    }
    let fold = |label: &str| label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let mut seen = hashbrown::HashMap::new();
    let may_differ = |label: &&str| {
        !label.is_ascii()
            || label.contains("  ")
            || label.bytes().any(|byte| byte.is_ascii_uppercase())
    };
    let twin = labels().filter(may_differ).find_map(|label| {
        let folded = fold(label);
        let plain = baskets.dictionary().item(&folded).map(|item| baskets.dictionary().label(item));
        Some([label, seen.insert(folded, label).or(plain.filter(|&plain| plain != label))?])
    });
    doubts.extend(twin.map(|[one, other]| {
        message!(
            "Labels that differ only in case or spacing, such as {} and {}, are different items.",
            quoted(other),
            quoted(one)
        )
    }));
    doubts
}
