//! Which results the user wants, in terms of labels.

use cooccur_patterns::{
    Column, Constraints, ItemFilter, Kind, Narrowing, Patterns, Schema, Sort, Threshold,
};
use cooccur_transactions::{Dictionary, Item};

use crate::error::require;
use crate::{Context, Error, Result, explain};

/// Conditions on a set of items, by their labels. An empty list sets none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// The set holds every one of these.
    pub all: Vec<String>,
    /// The set holds at least one of these.
    pub any: Vec<String>,
    /// The set holds nothing but these.
    pub only: Vec<String>,
    /// The set holds none of these.
    pub none: Vec<String>,
}

/// Which results to keep, and in what order. The default keeps all.
///
/// A [`Search`](crate::Search) prunes with as much of it as it can, and [`Selection::apply`]
/// narrows stored results. All bounds are inclusive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The fewest baskets that hold all items of a result.
    pub min_count: Option<u32>,
    /// The same as a share of all baskets.
    pub min_support: Option<f64>,
    /// The least confidence of a rule.
    pub min_confidence: Option<f64>,
    /// The fewest items, both sides of a rule together.
    pub min_len: Option<usize>,
    /// The most items, both sides of a rule together.
    pub max_len: Option<usize>,
    /// Conditions on an itemset, or on both sides of a rule together.
    pub items: Labels,
    /// Conditions on the left side of a rule.
    pub lhs: Labels,
    /// Conditions on the right side of a rule.
    pub rhs: Labels,
    /// Bounds on any other column.
    pub thresholds: Vec<Threshold>,
    /// Drops a rule if one with a part of its left side is at least as confident.
    pub drop_redundant: bool,
    /// Keeps only the most confident of the rules that have the same items.
    pub one_per_itemset: bool,
    /// The order.
    pub sort: Option<Sort>,
    /// Keeps only this many from the front.
    pub top: Option<usize>,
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
    /// to_tea.rhs.all.push("tea".into());
    /// assert_eq!((rules.len(), to_tea.apply(&rules, &context)?.len()), (4, 2));
    /// # Ok::<(), cooccur::Error>(())
    /// ```
    pub fn apply(&self, patterns: &Patterns, context: &Context) -> Result<Patterns> {
        let schema = patterns.schema();
        self.check(schema)?;
        let constraints = self.constraints(&schema.dictionary, context);
        let mut narrowing = Narrowing { constraints, ..self.after_search() };
        narrowing.thresholds.extend(self.bounds_on_frequency().chain(self.bounds_on_shape()));
        let kept = narrowing.check(schema).map_err(Error::usage)?.apply(patterns);
        if kept.is_empty() {
            context.warn(explain::none_passes(patterns.len(), schema.kind));
        }
        Ok(kept)
    }

    /// The columns that the selection bounds or sorts by, which are worth showing.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let bounded = self.thresholds.iter().map(|threshold| threshold.column);
        bounded.chain(self.sort.map(|sort| sort.column))
    }

    pub(crate) fn check(&self, schema: &Schema) -> Result<()> {
        require(self.min_count != Some(0), "--min-count must be at least 1")?;
        if let Some(share) = self.min_support {
            require(self.min_count.is_none(), "give --min-count or --min-support, not both")?;
            let range = "a share of the baskets, above 0 and at most 1";
            let remedy = "for a number of baskets, use --min-count";
            let reason = format_args!("--min-support is {range}, not {share}; {remedy}");
            require(share > 0.0 && share <= 1.0, reason)?;
        }
        if let Some(share) = self.min_confidence {
            let reason = format_args!("--min-confidence must be from 0 to 1, not {share}");
            require((0.0..=1.0).contains(&share), reason)?;
        }
        require(self.max_len != Some(0), "--max-len must be at least 1")?;
        if let (Some(min), Some(max)) = (self.min_len, self.max_len) {
            require(min <= max, format_args!("--min-len {min} is above --max-len {max}"))?;
        }
        require(self.top != Some(0), "--top must be at least 1")?;

        let for_rules = [
            (self.min_confidence.is_some(), "--min-confidence"),
            (self.lhs != Labels::default(), "a condition on the left side"),
            (self.rhs != Labels::default(), "a condition on the right side"),
            (self.drop_redundant, "--drop-redundant"),
            (self.one_per_itemset, "--one-per-itemset"),
        ];
        for (is_asked, what) in for_rules {
            let reason = format_args!("{what} applies to rules, not itemsets; add --rules");
            require(!is_asked || schema.kind == Kind::Rules, reason)?;
        }
        self.after_search().check(schema).map(drop).map_err(Error::usage)
    }

    /// The conditions on items, with a warning for each label that `dictionary` lacks.
    pub(crate) fn constraints(&self, dictionary: &Dictionary, context: &Context) -> Constraints {
        let [items, lhs, rhs] =
            [&self.items, &self.lhs, &self.rhs].map(|labels| labels.filter(dictionary, context));
        Constraints { items, lhs, rhs }
    }

    /// The steps with which no search prunes.
    pub(crate) fn after_search(&self) -> Narrowing {
        Narrowing {
            constraints: Constraints::default(),
            thresholds: self.thresholds.clone(),
            drop_redundant: self.drop_redundant,
            one_per_itemset: self.one_per_itemset,
            sort: self.sort,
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

    pub(crate) fn bounds_on_shape(&self) -> impl Iterator<Item = Threshold> {
        let min = self.min_len.map(|len| Threshold::at_least(Column::Length, len as f64));
        min.into_iter()
            .chain(self.max_len.map(|len| Threshold::at_most(Column::Length, len as f64)))
    }
}

impl Labels {
    fn filter(&self, dictionary: &Dictionary, context: &Context) -> ItemFilter {
        let known = |labels: &[String]| -> Vec<Item> {
            let item = |label: &String| {
                let item = dictionary.item(label.trim());
                if item.is_none() {
                    context.warn(explain::unknown_item(label.trim(), dictionary));
                }
                item
            };
            labels.iter().filter_map(item).collect()
        };
        let if_given = |labels: &[String]| (!labels.is_empty()).then(|| known(labels));
        let (mut all, mut any) = (known(&self.all), if_given(&self.any));
        if all.len() < self.all.len() {
            // No set holds an unknown item, just as none holds one of no items.
            any = Some(Vec::new());
        }
        all.sort_unstable();
        all.dedup();
        ItemFilter { all, any, only: if_given(&self.only), none: known(&self.none) }
    }
}
