//! The one rule whose left side is exactly a given basket.

use std::cmp::Reverse;

use cooccur_transactions::{Item, Transactions};
use rayon::prelude::*;

use crate::{Column, NarrowError, Patterns, Recommendation, Sort, SubsetIndex, TextOrder};

/// One rule for each left side, found by exactly that set of items, as in an exported PFA document.
///
/// Of the rules with one left side it keeps the most confident, then the most frequent, then the
/// one whose right side is first in text order. A rule whose confidence is undefined is left out.
#[derive(Clone, Debug)]
pub struct Lookup<'a> {
    rules: &'a Patterns,
    /// Ascending positions of the rules that are kept, in the order of `index`.
    kept: Vec<usize>,
    index: SubsetIndex,
    text_order: TextOrder,
}

impl<'a> Lookup<'a> {
    /// Indexes rules. Fails on itemsets.
    pub fn new(rules: &'a Patterns) -> Result<Self, NarrowError> {
        Column::Rhs.check(rules.schema()).map_err(|_| NarrowError::NeedsRules("a lookup"))?;
        let text_order = TextOrder::of_ids(&rules.schema().dictionary);
        let lhs = |at: usize| rules.get(at).lhs.iter().copied();
        let standing = |&at: &usize| {
            let rule = rules.get(at);
            let confidence = Sort::by(Column::CONFIDENCE).place(&rule);
            (confidence, Reverse(rule.count()), text_order.key(rule.rhs))
        };
        let by_lhs = SubsetIndex::new((0..rules.len()).map(lhs));
        let mut kept: Vec<usize> = (by_lhs.groups())
            .filter_map(|rivals| rivals.iter().map(|&at| at as usize).min_by_key(standing))
            .filter(|&at| !rules.get(at).counts.confidence().is_nan())
            .collect();
        kept.sort_unstable();
        let index = SubsetIndex::new(kept.iter().copied().map(lhs));
        Ok(Self { rules, kept, index, text_order })
    }

    /// The positions of the rules that can be found, ascending.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// The position of the rule whose left side has these labels, each once, and no other.
    pub fn find<'l>(&self, labels: impl IntoIterator<Item = &'l str>) -> Option<usize> {
        let dictionary = &self.rules.schema().dictionary;
        let items: Option<Vec<Item>> =
            labels.into_iter().map(|label| dictionary.item(label)).collect();
        let items = items?;
        let rule = self.kept[self.index.search().equal_to(items.iter().copied()).next()?];
        (self.rules.get(rule).lhs.len() == items.len()).then_some(rule)
    }

    /// For each basket that is a left side, the items of that rule's right side in text order.
    pub fn recommend(&self, baskets: &Transactions) -> Vec<Recommendation> {
        let answer = |basket: usize| {
            let held = baskets.rows()[basket].iter();
            let rule = self.find(held.map(|&item| baskets.dictionary().label(item)))?;
            let mut items = Vec::new();
            self.text_order.sort_into(self.rules.get(rule).rhs, &mut items);
            let ranked = (1..).zip(items);
            Some(ranked.map(move |(rank, item)| Recommendation { basket, rank, item, rule }))
        };
        (0..baskets.len()).into_par_iter().filter_map(answer).flatten_iter().collect()
    }
}
