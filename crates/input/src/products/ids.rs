//! Finding the items of the sales among the ids of a product table.

use std::borrow::Cow;

use cooccur_transactions::{Dictionary, Item};
use hashbrown::HashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// For each of the `sold` labels, its place among `ids`.
///
/// An id is text. But programs that take it for a number save `007` as `7` or `7.0`, so a label
/// with no equal finds the id that is the same number. That is no guess as long as neither side
/// has two spellings of the number, which would show that it tells them apart.
pub(super) fn places(sold: &[&str], ids: &Dictionary) -> Vec<Option<Item>> {
    let mut places = Vec::from_iter(sold.iter().map(|label| ids.item(label)));
    if places.contains(&None) {
        let (ours, theirs) = (unique(sold.iter().copied()), unique(ids.labels().iter()));
        for (key, at) in ours {
            if let Some((at, &Some(id))) = at.zip(theirs.get(&key)) {
                places[at] = Some(id as Item);
            }
        }
    }
    places
}

/// The position of the text with each key, unless several have it.
fn unique<'a>(texts: impl Iterator<Item = &'a str>) -> HashMap<Cow<'a, str>, Option<usize>> {
    let mut positions = HashMap::new();
    for (at, text) in texts.enumerate() {
        positions.entry(key(text)).and_modify(|it| *it = None).or_insert(Some(at));
    }
    positions
}

/// A whole number without its padding, or any other text with its accents composed.
fn key(id: &str) -> Cow<'_, str> {
    // Three zeros after a mark may be thousands.
    let is_padding = |zeros: &str| matches!(zeros, "0" | "00");
    let whole = id.split_once(['.', ',']).filter(|it| is_padding(it.1)).map_or(id, |it| it.0);
    match !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
        true => whole.trim_start_matches('0').into(),
        false if id.is_ascii() || is_nfc(id) => id.into(),
        false => id.nfc().collect::<String>().into(),
    }
}
