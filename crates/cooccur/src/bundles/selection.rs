//! Which bundles the user wants.

use std::sync::Arc;

use cooccur_bundles::{Bundle, Bundles, Figures};
use cooccur_message::{counted, message, setting};
use cooccur_patterns::{Column, Dictionary, Evidence, Kind, Pattern, Patterns, Schema};
use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::selection::with_shared_fields;
use crate::{Bounds, Context, Error, ItemConditions, Result, Selection};

with_shared_fields! {
    /// Which bundles to keep. The default keeps all.
    ///
    /// It chooses among whole bundles, and changes none. All bounds are inclusive.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
        ..bounds,
        ..order,
        ..items,
    }
}

/// The columns of bundles that can be bounded and sorted by.
const COLUMNS: [Column; 6] = [
    Column::Count,
    Column::Length,
    Column::Customers,
    Column::Expected,
    Column::Ratio,
    Column::Value,
];

impl BundleSelection {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        let least = self.min_len.unwrap_or(0).max(2);
        let reason = message!("these bundles have at least {} items", least)
            .remedy(message!("raise {}", setting("max_len")));
        require(self.max_len.is_none_or(|most| least <= most), reason)?;
        let all = Selection::from(self.clone());
        if let Some(other) = all.columns().find(|column| !COLUMNS.contains(column)) {
            let reason = message!("bundles are not narrowed by `{}`", other.name());
            let names = COLUMNS.map(Column::name).join(", ");
            return Err(Error::usage(reason.remedy(format!("choose from {names}"))));
        }
        Selection { min_count: None, ..all }.check(&schema(Arc::default(), &[]))
    }

    /// The bundles that pass, and their number before `top` cut them short.
    pub fn apply(&self, bundles: &Bundles, context: &Context) -> Result<(Bundles, usize)> {
        self.check()?;
        let all = Selection::from(self.clone());
        let figures = Vec::from_iter(bundles.iter().map(|bundle| bundle.figures));
        let mut itemsets = Patterns::new(schema(bundles.dictionary().clone(), &figures));
        bundles.iter().for_each(|bundle| itemsets.push(as_itemset(bundle)));
        let (kept, total) = all.narrowing(itemsets.schema(), context)?.positions(&itemsets);
        if total == 0 && !bundles.is_empty() {
            let bundles = counted(bundles.len(), "bundle");
            context.warn(format_args!("none of {bundles} meets the conditions"));
        }
        Ok((bundles.select(kept), total))
    }

    /// The conditions on the items.
    pub fn items(&self) -> ItemConditions {
        let Self { with_all, with_any, only, without, .. } = self.clone();
        ItemConditions { with_all, with_any, only, without, ..ItemConditions::default() }
    }
}

/// Bundles are narrowed as the itemsets that have their items and their figures.
fn as_itemset(Bundle { items, figures, .. }: Bundle<'_>) -> Pattern<'_> {
    let Figures { count, expected, customers, value, .. } = figures;
    let (customers, value) = (customers.unwrap_or(0), value.unwrap_or(0.0));
    let evidence = Some(Evidence { expected, customers, value, ..Evidence::default() });
    Pattern { evidence, ..Pattern::itemset(items, count, count) }
}

/// The schema of those itemsets.
fn schema(dictionary: Arc<Dictionary>, figures: &[Figures]) -> Schema {
    Schema {
        has_evidence: true,
        has_customers: figures.iter().all(|it| it.customers.is_some()),
        has_value: figures.iter().all(|it| it.value.is_some()),
        ..Schema::new(Kind::Itemsets, dictionary)
    }
}

impl From<BundleSelection> for Selection {
    fn from(own: BundleSelection) -> Self {
        let items = own.items();
        let BundleSelection { min_count, min_len, max_len, min, max, sort, reverse, top, .. } = own;
        let bounds = Bounds { min, max, ..Bounds::default() };
        Self { min_count, min_len, max_len, bounds, sort, reverse, top, items, ..Self::default() }
    }
}

/// Fails if the selection has a setting that bundles lack, such as a bound on confidence.
impl TryFrom<Selection> for BundleSelection {
    type Error = Error;

    fn try_from(all: Selection) -> Result<Self> {
        let Selection { min_count, min_len, max_len, sort, reverse, top, .. } = all;
        let Bounds { min, max, .. } = all.bounds.clone();
        let ItemConditions { with_all, with_any, only, without, .. } = all.items.clone();
        let own = Self {
            min_count,
            min_len,
            max_len,
            min,
            max,
            sort,
            reverse,
            top,
            with_all,
            with_any,
            only,
            without,
        };
        let names = COLUMNS.map(Column::name).join(", ");
        let reason =
            message!("these are bundles, which are narrowed only by their items and by {}", names);
        require(Selection::from(own.clone()) == all, reason).map(|()| own)
    }
}
