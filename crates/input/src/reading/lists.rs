//! Whether the cells of a column list several items.

use hashbrown::{HashMap, HashSet};

use super::profile::Profile;
use super::{Reading, Readings};
use crate::columns::list::{List, inside_brackets, is_quoted_list};
use crate::columns::trim;
use crate::names::Role;
use crate::tally::{FEW, HALF, MOST, share};
use crate::{Layout, Separator};

impl Readings<'_> {
    /// The ways in which the item cells of `reading` may list items: one, or two if that is unclear.
    pub(super) fn lists_in(&self, reading: &Reading) -> Vec<Option<List>> {
        let is_alone = reading.key.iter().any(|&key| self.columns[key].is_unique());
        match (self.options.list_sep, reading.layout, &self.item_columns(reading)[..]) {
            (_, Layout::Matrix | Layout::Categorical, _) | (Some(Separator::NONE), ..) => {
                vec![None]
            }
            (Some(separator), ..) => vec![Some(List::Joined(separator))],
            (None, Layout::Long, [items, ..]) => lists(items, is_alone),
            (None, Layout::Baskets, [items]) => lists(items, true),
            _ => vec![None],
        }
    }
}

/// `is_alone` says that no two of the first rows belong to one basket.
fn lists(items: &Profile, is_alone: bool) -> Vec<Option<List>> {
    let is_list = |cell: &str| inside_brackets(cell).is_some();
    let has_several = |cell: &str| is_list(cell) && cell.contains([',', '"', '\'']);
    // R writes a list of one item as that item.
    if items.share(is_quoted_list) > 0.0
        || (items.share(is_list) >= HALF && (is_alone || items.share(has_several) > 0.0))
    {
        return vec![Some(List::Bracketed)];
    }
    let usage =
        |separator: Separator| (items.share(|it| it.contains(char::from(separator.0))), separator);
    let uses = [Separator::COMMA, Separator::SEMICOLON, Separator::PIPE].map(usage);
    let (usage, separator) = uses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("three");
    let (joined, is_plural) = (Some(List::Joined(separator)), items.role == Some(Role::Items));
    match (is_alone, usage >= 2.0 * FEW && parts_move(items, separator)) {
        (true, mixes) if mixes || (is_plural && usage > 0.0) => vec![joined],
        (false, true) if is_plural => vec![joined],
        (false, true) if usage >= HALF => vec![joined, None],
        _ => vec![None],
    }
}

/// Whether parts turn up in other places or alone, as items do and the words of a name do not.
fn parts_move(items: &Profile, separator: Separator) -> bool {
    let separator = char::from(separator.0);
    let mut places: HashMap<&str, HashSet<Option<usize>>> = HashMap::new();
    for cell in &items.values {
        let is_whole = !cell.contains(separator);
        for (place, part) in cell.split(separator).map(trim).enumerate() {
            places.entry(part).or_default().insert((!is_whole).then_some(place));
        }
    }
    let parts = items.values.iter().flat_map(|cell| cell.split(separator)).map(trim);
    share(parts, |part| places[part].len() == 1) <= MOST
}
