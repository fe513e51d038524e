//! Scoring mined itemsets by whether they lie inside planted patterns.

use std::fmt;

use cooccur_patterns::{Patterns, SubsetIndex};
use cooccur_transactions::{Item, Transactions};
use serde::Serialize;

/// The itemsets that count as true: those of two or more items inside a planted pattern.
#[derive(Clone, Copy, Debug)]
pub struct Truth<'a> {
    planted: &'a Transactions,
    max_len: usize,
    itemsets: usize,
}

/// How well a result recovers the planted patterns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The results inside a planted pattern.
    pub true_results: usize,
    /// The other results.
    pub false_results: usize,
    /// The share of [`Truth::itemsets`] that was found.
    pub recall: f64,
}

impl Score {
    /// The number of results.
    pub fn results(&self) -> usize {
        self.true_results + self.false_results
    }

    /// The share of the results that is true; NaN if there are none.
    pub fn precision(&self) -> f64 {
        self.true_results as f64 / self.results() as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { true_results, false_results, recall } = self;
        write!(f, "{true_results} true and {false_results} false, with a recall of {recall:.3}")
    }
}

impl<'a> Truth<'a> {
    /// From the planted patterns, one a row. Recall counts itemsets of up to `max_len` items.
    pub fn new(planted: &'a Transactions, max_len: usize) -> Self {
        let rows: Vec<&[Item]> = planted.rows().iter().collect();
        let singles = count_subsets(&rows, max_len.min(1));
        Self { planted, max_len, itemsets: count_subsets(&rows, max_len) - singles }
    }

    /// The number of different true itemsets of 2 to `max_len` items, whether they occur or not.
    ///
    /// ```
    /// use cooccur_synth::Truth;
    /// use cooccur_transactions::Transactions;
    ///
    /// let planted = Transactions::from_labels([["a", "b", "c"], ["b", "c", "d"]]);
    /// assert_eq!(Truth::new(&planted, 2).itemsets(), 5);
    /// assert_eq!(Truth::new(&planted, 3).itemsets(), 7);
    /// ```
    pub fn itemsets(&self) -> usize {
        self.itemsets
    }

    /// Scores itemsets, or rules by the items of both sides. Single items are left out.
    pub fn score(&self, found: &Patterns) -> Score {
        let results: Vec<_> = found.iter().filter(|result| result.length() >= 2).collect();
        let index = SubsetIndex::new(results.iter().map(|result| result.items()));
        let mut search = index.search();
        let mut is_true = vec![false; results.len()];
        let (ours, theirs) = (self.planted.dictionary(), &found.schema().dictionary);
        for pattern in self.planted.rows().iter() {
            let items = pattern.iter().filter_map(|&item| theirs.item(ours.label(item)));
            search.inside(items).for_each(|result| is_true[result] = true);
        }
        let recalled = (index.groups().map(|equal| equal[0] as usize))
            .filter(|&result| is_true[result] && results[result].length() <= self.max_len)
            .count();
        let true_results = is_true.iter().filter(|&&is_true| is_true).count();
        Score {
            true_results,
            false_results: results.len() - true_results,
            recall: recalled as f64 / self.itemsets as f64,
        }
    }
}

/// The number of different sets of 1 to `max_len` items inside any of the ascending `rows`.
fn count_subsets(rows: &[&[Item]], max_len: usize) -> usize {
    if max_len == 0 {
        return 0;
    }
    let mut tails: Vec<&[Item]> =
        rows.iter().flat_map(|row| (0..row.len()).map(|start| &row[start..])).collect();
    tails.sort_unstable();
    tails.dedup();
    let starting_alike = |tails: &[&[Item]]| {
        let rests: Vec<&[Item]> = tails.iter().map(|tail| &tail[1..]).collect();
        1 + count_subsets(&rests, max_len - 1)
    };
    tails.chunk_by(|a, b| a[0] == b[0]).map(starting_alike).sum()
}
