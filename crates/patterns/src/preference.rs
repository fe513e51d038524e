//! Which of two rules is the better one to act on.

use std::cmp::{Ordering, Reverse};

use rayon::prelude::*;

use crate::{Column, Patterns, Sort, TextOrder};

/// Orders rules by a column, then by confidence, lift and count, then the shortest left side
/// first, then by their labels. So the order in which the rules were found decides nothing.
pub(crate) struct Preference<'a> {
    rules: &'a Patterns,
    sorts: [Sort; 3],
    text_order: TextOrder,
}

impl<'a> Preference<'a> {
    pub(crate) fn new(rules: &'a Patterns, column: Column) -> Self {
        let sorts = [column, Column::CONFIDENCE, Column::LIFT].map(Sort::by);
        Self { rules, sorts, text_order: TextOrder::of_ids(&rules.schema().dictionary) }
    }

    /// Whether the rule at `a` comes before the one at `b`.
    pub(crate) fn compare(&self, a: usize, b: usize) -> Ordering {
        self.numbers(a).cmp(&self.numbers(b)).then_with(|| self.labels(a).cmp(&self.labels(b)))
    }

    /// Sorts positions of rules, the best first.
    pub(crate) fn sorted(&self, positions: impl ParallelIterator<Item = usize>) -> Vec<usize> {
        let mut keyed: Vec<_> = positions.map(|at| (self.numbers(at), at)).collect();
        keyed.par_sort_unstable();
        let ties = keyed.par_chunk_by_mut(|a, b| a.0 == b.0);
        ties.for_each(|tie| tie.sort_by_cached_key(|&(_, at)| self.labels(at)));
        keyed.into_iter().map(|(_, at)| at).collect()
    }

    pub(crate) fn text_order(&self) -> &TextOrder {
        &self.text_order
    }

    fn numbers(&self, at: usize) -> ([u64; 3], Reverse<u32>, u32) {
        let rule = self.rules.get(at);
        (self.sorts.map(|sort| sort.place(&rule)), Reverse(rule.count()), rule.lhs.len() as u32)
    }

    fn labels(&self, at: usize) -> [Vec<u32>; 2] {
        let rule = self.rules.get(at);
        [rule.rhs, rule.lhs].map(|side| self.text_order.key(side))
    }
}
