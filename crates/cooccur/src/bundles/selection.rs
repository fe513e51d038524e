//! Which bundles the user wants.

use cooccur_bundles::{Bundle, Bundles};
use cooccur_message::{counted, message, setting};
use serde::{Deserialize, Serialize};

use crate::error::{require, require_positive};
use crate::{Context, Error, ItemConditions, Result, Selection};

/// Which bundles to keep. The default keeps all.
///
/// It chooses among whole bundles, and changes none. All bounds are inclusive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(
    feature = "clap",
    command(next_help_heading = "Narrowing (repeat an option to name several items)")
)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BundleSelection {
    /// The fewest baskets that hold two or more items of a bundle.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_count: Option<u32>,
    /// The fewest items in a bundle.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_len: Option<usize>,
    /// The most items in a bundle.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_len: Option<usize>,
    /// Keep only so many bundles from the front.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub top: Option<usize>,
    /// A bundle holds all of these items.
    #[cfg_attr(feature = "clap", arg(long = "with", value_name = "ITEM"))]
    pub with_all: Vec<String>,
    /// A bundle holds at least one of these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub with_any: Option<Vec<String>>,
    /// A bundle holds nothing but these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub only: Option<Vec<String>>,
    /// A bundle holds none of these items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub without: Vec<String>,
}

impl BundleSelection {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        require_positive("top", self.top == Some(0))?;
        let least = self.min_len.unwrap_or(0).max(2);
        let reason = message!("these bundles have at least {} items", least)
            .remedy(message!("raise {}", setting("max_len")));
        require(self.max_len.is_none_or(|most| least <= most), reason)?;
        self.items().check()
    }

    /// The bundles that pass, and their number before `top` cut them short.
    pub fn apply(&self, bundles: &Bundles, context: &Context) -> Result<(Bundles, usize)> {
        self.check()?;
        let filter = self.items().constraints(bundles.dictionary(), context).items;
        let lengths = self.min_len.unwrap_or(0)..=self.max_len.unwrap_or(usize::MAX);
        let passes = |bundle: Bundle<'_>| {
            lengths.contains(&bundle.items.len())
                && bundle.figures.count >= self.min_count.unwrap_or(0)
                && filter.admits(bundle.items.iter().copied())
        };
        let passing = Vec::from_iter((0..bundles.len()).filter(|&at| passes(bundles.get(at))));
        if passing.is_empty() && !bundles.is_empty() {
            context.warn(format_args!(
                "none of {} meets the conditions",
                counted(bundles.len(), "bundle")
            ));
        }
        Ok((
            bundles.select(passing.iter().copied().take(self.top.unwrap_or(usize::MAX))),
            passing.len(),
        ))
    }

    pub(crate) fn items(&self) -> ItemConditions {
        let Self { with_all, with_any, only, without, .. } = self.clone();
        ItemConditions { with_all, with_any, only, without, ..ItemConditions::default() }
    }
}

/// Fails if the selection has a setting that bundles lack, such as a bound on confidence.
impl TryFrom<Selection> for BundleSelection {
    type Error = Error;

    fn try_from(all: Selection) -> Result<Self> {
        let Selection { min_count, min_len, max_len, top, .. } = all;
        let ItemConditions { with_all, with_any, only, without, .. } = all.items.clone();
        let own = Self { min_count, min_len, max_len, top, with_all, with_any, only, without };
        let same = Selection {
            min_count,
            min_len,
            max_len,
            top,
            items: own.items(),
            ..Selection::default()
        };
        let [min_count, min_len, max_len, top] =
            ["min_count", "min_len", "max_len", "top"].map(setting);
        let reason = message!(
            "these are bundles, which are narrowed only by their items, {}, {}, {} and {}",
            min_count,
            min_len,
            max_len,
            top
        );
        require(same == all, reason).map(|()| own)
    }
}
