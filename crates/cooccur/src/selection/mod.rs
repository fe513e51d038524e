//! Which results the user wants, in terms of labels.

mod bounds;
mod fields;
mod items;

use cooccur_message::{message, setting};
use cooccur_patterns::{
    CheckedNarrowing, Column, Constraints, Kind, Narrowing, Patterns, Schema, Sort, Threshold,
};
use serde::{Deserialize, Serialize};

use crate::error::{require, require_not_both, require_positive};
use crate::{Context, Error, Result, explain};
pub use bounds::{Bound, Bounds};
pub(crate) use fields::with_shared_fields;
pub use items::ItemConditions;

with_shared_fields! {
    /// Which results to keep, and in what order. The default keeps all.
    ///
    /// A [`Search`](crate::Search) prunes with as much of it as it can, and [`Selection::apply`]
    /// narrows stored results. All bounds are inclusive.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "clap", derive(clap::Args))]
    #[cfg_attr(feature = "clap", command(next_help_heading = "Narrowing"))]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Selection {
        /// The fewest baskets that hold all items of a result.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub min_count: Option<u32>,
        /// The least share of the baskets that hold all items of a result, such as 0.01.
        #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
        pub min_support: Option<f64>,
        /// The least confidence of a rule.
        #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
        pub min_confidence: Option<f64>,
        /// Bounds on any other column.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub bounds: Bounds,
        /// The fewest items in a result, both sides of a rule together.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub min_len: Option<usize>,
        /// The most items in a result, both sides of a rule together.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub max_len: Option<usize>,
        ..redundancy,
        /// Of the rules with the same items, keep the most confident.
        #[cfg_attr(feature = "clap", arg(long))]
        pub one_per_itemset: bool,
        ..order,
        /// Conditions on the items.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub items: ItemConditions,
    }
}

impl Selection {
    /// Narrows stored results, and says why if none is left.
    ///
    /// ```
    /// use cooccur::{Context, Search, Selection, Transactions};
    ///
    /// let baskets = Transactions::from_labels([["tea", "milk"], ["tea", "rum"]]);
    /// let (mut search, context) = (Search::eclat().rules(), Context::default());
    /// search.selection.min_count = Some(1);
    /// let rules = search.run(&baskets, &context)?;
    ///
    /// let mut to_tea = Selection::default();
    /// to_tea.items.rhs.push("tea".into());
    /// assert_eq!((rules.len(), to_tea.apply(&rules, &context)?.len()), (4, 2));
    /// # Ok::<(), cooccur::Error>(())
    /// ```
    pub fn apply(&self, patterns: &Patterns, context: &Context) -> Result<Patterns> {
        let schema = patterns.schema();
        self.check(schema)?;
        let kept = self.narrowing(schema, context)?.apply(patterns);
        if kept.is_empty() {
            context.warn(explain::none_passes(patterns.len(), schema.kind));
        }
        Ok(kept)
    }

    /// All its steps, for stored results with this schema.
    pub(crate) fn narrowing(&self, schema: &Schema, context: &Context) -> Result<CheckedNarrowing> {
        let constraints = self.items.constraints(&schema.dictionary, context);
        let mut narrowing = Narrowing { constraints, ..self.after_search() };
        narrowing.thresholds.extend(self.bounds_on_frequency().chain(self.bounds_on_shape()));
        narrowing.check(schema).map_err(Error::usage)
    }

    /// The columns that the selection bounds or sorts by, which are worth showing.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        let bounded = self.bounds.thresholds().into_iter().map(|threshold| threshold.column);
        bounded.chain(self.sort.map(|sort| sort.column))
    }

    /// The order that `sort` and `reverse` make together.
    pub(crate) fn order(&self) -> Option<Sort> {
        self.sort.map(|sort| if self.reverse { sort.reversed() } else { sort })
    }

    pub(crate) fn check(&self, schema: &Schema) -> Result<()> {
        require_positive("min_count", self.min_count == Some(0))?;
        if let Some(share) = self.min_support {
            require_not_both(["min_count", "min_support"], self.min_count.is_some())?;
            let range = "a share of the baskets, above 0 and at most 1";
            let reason = message!("{} is {}, not {}", setting("min_support"), range, share)
                .remedy(message!("for a number of baskets, use {}", setting("min_count")));
            require(share > 0.0 && share <= 1.0, reason)?;
        }
        if let Some(share) = self.min_confidence {
            let reason =
                message!("{} must be from 0 to 1, not {}", setting("min_confidence"), share);
            require((0.0..=1.0).contains(&share), reason)?;
        }
        require_positive("max_len", self.max_len == Some(0))?;
        if let (Some(min), Some(max)) = (self.min_len, self.max_len) {
            let (least, most) = (setting("min_len").number(min), setting("max_len").number(max));
            require(min <= max, message!("{} is above {}", least, most))?;
        }
        require_positive("top", self.top == Some(0))?;
        let reason = message!("{} needs {}", setting("reverse"), setting("sort"));
        require(!self.reverse || self.sort.is_some(), reason)?;
        self.items.check()?;

        let for_rules = (self.min_confidence.and(Some("min_confidence")))
            .or(self.items.on_a_side())
            .or(self.drop_redundant.then_some("drop_redundant"))
            .or(self.one_per_itemset.then_some("one_per_itemset"));
        if let Some(name) = for_rules {
            require(schema.kind == Kind::Rules, explain::needs_rules(name))?;
        }
        self.after_search().check(schema).map(drop).map_err(Error::usage)
    }

    /// Fails if it or these `shown` columns ask for a value, and the baskets came without money.
    pub(crate) fn check_money(
        &self,
        has_money: bool,
        shown: impl IntoIterator<Item = Column>,
    ) -> Result<()> {
        let is_asked = self.columns().chain(shown).any(|column| column == Column::Value);
        require(!is_asked || has_money, explain::needs_money())
    }

    /// The steps with which no search prunes.
    pub(crate) fn after_search(&self) -> Narrowing {
        Narrowing {
            constraints: Constraints::default(),
            thresholds: self.bounds.thresholds(),
            drop_redundant: self.drop_redundant,
            one_per_itemset: self.one_per_itemset,
            sort: self.order(),
            top: self.top,
        }
    }

    pub(crate) fn bounds_on_frequency(&self) -> impl Iterator<Item = Threshold> {
        let bounds = [
            (Column::Count, self.min_count.map(f64::from)),
            (Column::SUPPORT, self.min_support),
            (Column::CONFIDENCE, self.min_confidence),
        ];
        bounds.into_iter().filter_map(|(column, min)| Some(Threshold::at_least(column, min?)))
    }

    fn bounds_on_shape(&self) -> impl Iterator<Item = Threshold> {
        let min = self.min_len.map(|len| Threshold::at_least(Column::Length, len as f64));
        min.into_iter()
            .chain(self.max_len.map(|len| Threshold::at_most(Column::Length, len as f64)))
    }
}
