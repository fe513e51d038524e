//! Conditions on the items of a result, by their labels.

use cooccur_message::{Message, message, setting};
use cooccur_patterns::{Constraints, ItemFilter};
use cooccur_transactions::{Dictionary, Item};
use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::{Context, Result};

/// Conditions on the items of a result, by their labels. The default sets none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(
    feature = "clap",
    command(next_help_heading = "Choosing items (repeat an option to name several)")
)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemConditions {
    /// A result holds all of these items.
    #[cfg_attr(feature = "clap", arg(long = "with", value_name = "ITEM"))]
    pub with_all: Vec<String>,
    /// A result holds at least one of these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub with_any: Option<Vec<String>>,
    /// A result holds nothing but these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub only: Option<Vec<String>>,
    /// A result holds none of these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub without: Vec<String>,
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

/// The four conditions on one set of items, each with the name of its setting: all of these items,
/// any of them, only them and none of them.
type Conditions<'a> = [(&'static str, Option<&'a Vec<String>>); 4];

impl ItemConditions {
    /// Those on a whole result, on its left side and on its right.
    fn by_side(&self) -> [Conditions<'_>; 3] {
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

    /// The conditions on the items of `dictionary`, with a warning for each label that it lacks.
    pub(crate) fn constraints(&self, dictionary: &Dictionary, context: &Context) -> Constraints {
        let [items, lhs, rhs] = self.by_side().map(|side| filter(side, dictionary, context));
        Constraints { items, lhs, rhs }
    }
}

fn filter(conditions: Conditions<'_>, dictionary: &Dictionary, context: &Context) -> ItemFilter {
    let required = conditions[0].1.map_or(0, Vec::len);
    let [all, mut any, only, none] = conditions.map(|(name, labels)| {
        let item = |label: &String| {
            let item = dictionary.item(label.trim());
            if item.is_none() {
                context.warn(unknown_item(name, label.trim(), dictionary));
            }
            item
        };
        labels.map(|labels| labels.iter().filter_map(item).collect::<Vec<Item>>())
    });
    let mut all = all.unwrap_or_default();
    if all.len() < required {
        // No set holds an unknown item, just as none holds one of no items.
        any = Some(Vec::new());
    }
    all.sort_unstable();
    all.dedup();
    ItemFilter { all, any, only, none: none.unwrap_or_default() }
}

/// The warning for a `label` that the setting called `name` gives, and that `dictionary` lacks.
pub(crate) fn unknown_item(name: &str, label: &str, dictionary: &Dictionary) -> Message {
    let wanted = label.to_lowercase();
    let likeness = |known: &str| match known.to_lowercase() {
        known if known.contains(&wanted) => 0.9 + 0.1 * wanted.len() as f64 / known.len() as f64,
        known => strsim::jaro_winkler(&known, &wanted),
    };
    let rated = dictionary.labels().iter().map(|known| (likeness(known), known));
    let nearest = rated.min_by(|a, b| b.0.total_cmp(&a.0)).filter(|&(rating, _)| rating > 0.85);
    let unknown = Message::from(format!("there is no item {label:?}"));
    match nearest {
        _ if label.contains(',') => unknown.remedy(message!(
            "to name several items, repeat the option or give a list: {}",
            setting(name).texts(label.split(',').map(str::trim))
        )),
        Some((_, known)) => unknown.remedy(format!("did you mean {known:?}?")),
        None => unknown,
    }
}
