//! Conditions on the items of a result, by their labels.

use cooccur_message::{Message, message, quoted, setting};
use cooccur_patterns::{Constraints, ItemFilter, ItemSet};
use cooccur_transactions::{Dictionary, Item};
use serde::{Deserialize, Serialize};

use super::fields::with_shared_fields;
use crate::error::require;
use crate::{Context, Result};

with_shared_fields! {
    /// Conditions on the items of a result. The default sets none.
    ///
    /// Each text names the items that [`Dictionary::matching`] gives. Where a result must hold all of
    /// some texts, it holds an item of each.
    #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[cfg_attr(feature = "clap", derive(clap::Args))]
    #[cfg_attr(
        feature = "clap",
        command(next_help_heading = "Choosing items (repeat an option to name several)")
    )]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct ItemConditions {
        ..items,
        /// The left side of a rule holds all of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub lhs: Vec<String>,
        /// The left side of a rule holds at least one of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub lhs_any: Option<Vec<String>>,
        /// The left side of a rule holds nothing but these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub lhs_only: Option<Vec<String>>,
        /// The left side of a rule holds none of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub lhs_without: Vec<String>,
        /// The right side of a rule holds all of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub rhs: Vec<String>,
        /// The right side of a rule holds at least one of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub rhs_any: Option<Vec<String>>,
        /// The right side of a rule holds nothing but these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub rhs_only: Option<Vec<String>>,
        /// The right side of a rule holds none of these items.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
        pub rhs_without: Vec<String>,
    }
}

/// The four conditions on one set of items, each with the name of its setting: all of these items,
/// any of them, only them and none of them.
type Conditions<'a> = [(&'static str, Option<&'a Vec<String>>); 4];

impl ItemConditions {
    /// Those on a whole result, on its left side and on its right.
    pub(crate) fn by_side(&self) -> [Conditions<'_>; 3] {
        fn given(labels: &Vec<String>) -> Option<&Vec<String>> {
            (!labels.is_empty()).then_some(labels)
        }
        [
            [
                ("with_all", given(&self.with_all)),
                ("with_any", self.with_any.as_ref()),
                ("only", self.only.as_ref()),
                ("without", given(&self.without)),
            ],
            [
                ("lhs", given(&self.lhs)),
                ("lhs_any", self.lhs_any.as_ref()),
                ("lhs_only", self.lhs_only.as_ref()),
                ("lhs_without", given(&self.lhs_without)),
            ],
            [
                ("rhs", given(&self.rhs)),
                ("rhs_any", self.rhs_any.as_ref()),
                ("rhs_only", self.rhs_only.as_ref()),
                ("rhs_without", given(&self.rhs_without)),
            ],
        ]
    }

    /// The columns that conditions such as `aisle=dairy` name. As the
    /// [`attributes`](crate::read::ReadOptions::attributes) of a reading, they are taken from the sales.
    pub fn columns(&self) -> Vec<String> {
        let texts = self.by_side().into_iter().flatten().filter_map(|(_, texts)| texts).flatten();
        texts.filter_map(|text| Some(text.split_once('=')?.0.trim().to_owned())).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.by_side().into_iter().flatten().try_for_each(|(name, labels)| {
            let reason = message!("{} names no item", setting(name));
            require(labels.is_none_or(|labels| !labels.is_empty()), reason)
        })
    }

    /// The name of a condition that only a rule can meet, if there is one.
    pub(super) fn on_a_side(&self) -> Option<&'static str> {
        self.by_side()
            .into_iter()
            .skip(1)
            .flatten()
            .find_map(|(name, labels)| labels.and(Some(name)))
    }

    /// The conditions on the items of `dictionary`, with a warning for each text that names none.
    /// If its catalogue has a level to span, that is one of them.
    pub(crate) fn constraints(&self, dictionary: &Dictionary, context: &Context) -> Constraints {
        let [items, lhs, rhs] = self.by_side().map(|side| filter(side, dictionary, context));
        let across = dictionary.catalogue().across.clone();
        Constraints { items: ItemFilter { across, ..items }, lhs, rhs }
    }
}

fn filter(conditions: Conditions<'_>, dictionary: &Dictionary, context: &Context) -> ItemFilter {
    let [all, any, only, none] = conditions.map(|(name, texts)| {
        let items = |text: &String| {
            let items = dictionary.matching(text.trim());
            if items.is_empty() {
                context.warn(unknown_item(name, text.trim(), dictionary));
            }
            items
        };
        texts.map(|texts| Vec::from_iter(texts.iter().map(items)))
    });
    let joined = |lists: Vec<Vec<Item>>| ItemSet::from(lists.concat());
    // Of a text that names several items, one is enough. Of one that names none, no set holds any.
    let (single, several): (Vec<_>, _) = all.into_iter().flatten().partition(|it| it.len() == 1);
    ItemFilter {
        all: joined(single),
        any: several.into_iter().map(ItemSet::from).chain(any.map(joined)).collect(),
        only: only.map(joined),
        none: none.map(joined).unwrap_or_default(),
        across: None,
    }
}

/// The warning for a `text` that the setting called `name` gives, and that names no item.
pub(crate) fn unknown_item(name: &str, text: &str, dictionary: &Dictionary) -> Message {
    if let Some((level, value)) = dictionary.level_in(text) {
        let unknown = Message::from(format!("no item has {value:?} as its {:?}", level.name()));
        return with_nearest(unknown, value, level.labels().iter());
    }
    if text.contains(['*', '?']) {
        return format!("no item matches {text:?}").into();
    }
    let unknown = Message::from(format!("there is no item {text:?}"));
    let has_column = |(column, _): (&str, _)| {
        dictionary.labels().iter().any(|it| it.split_once('=').is_some_and(|it| it.0 == column))
    };
    match text.split_once('=') {
        _ if text.contains(',') => unknown.remedy(message!(
            "to name several items, repeat the option or give a list: {}",
            setting(name).texts(text.split(',').map(str::trim))
        )),
        Some(parts) if !has_column(parts) => unknown.remedy(message!(
            "to choose by {}, give a table with that column to {}",
            quoted(parts.0),
            setting("products")
        )),
        _ => with_nearest(unknown, text, dictionary.all_shown().iter()),
    }
}

/// Suggests the one of the `known` texts that is most like the `wanted` one, if any is.
fn with_nearest<'a>(
    unknown: Message,
    wanted: &str,
    known: impl Iterator<Item = &'a str>,
) -> Message {
    let wanted = wanted.to_lowercase();
    let likeness = |known: &str| match known.to_lowercase() {
        known if known.contains(&wanted) => 0.9 + 0.1 * wanted.len() as f64 / known.len() as f64,
        known => strsim::jaro_winkler(&known, &wanted),
    };
    let rated = known.map(|known| (likeness(known), known));
    match rated.min_by(|a, b| b.0.total_cmp(&a.0)).filter(|&(rating, _)| rating > 0.85) {
        Some((_, known)) => unknown.remedy(format!("did you mean {known:?}?")),
        None => unknown,
    }
}
