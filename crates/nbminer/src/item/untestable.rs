//! Telling data that has no association from data that cannot show one.

use std::fmt;

use cooccur_transactions::Item;

use super::Chance;
use super::expect::Expectation;
use super::judge::Test;

/// With no more items than this, a basket's size alone all but settles which ones it holds.
const FEW_ITEMS: f64 = 3.0;

/// Why baskets cannot show that any two items are associated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Untestable {
    /// No basket has two items.
    NoPairs,
    /// There are so few items, or baskets hold so many of them, that sizes explain what they share.
    TooNarrow {
        /// The number of items.
        items: usize,
    },
    /// No item occurs often enough.
    TooSmall {
        /// The number of baskets that are not empty.
        baskets: usize,
    },
}

impl Untestable {
    /// `None` if a pair could have a p-value of at most `cutoff`.
    pub(super) fn of(chance: &Chance<'_>, cutoff: f64) -> Option<Self> {
        if chance.most_repeated_pairs == 0.0 {
            return Some(Self::NoPairs);
        }
        if chance.items > FEW_ITEMS && has_testable_pair(chance, cutoff) {
            return None;
        }
        let incidences: f64 = chance.item_counts.iter().copied().map(f64::from).sum();
        Some(if chance.items <= FEW_ITEMS || 2.0 * incidences >= chance.items * chance.baskets {
            Self::TooNarrow { items: chance.items as usize }
        } else {
            Self::TooSmall { baskets: chance.baskets as usize }
        })
    }
}

/// Whether two items of about equal counts would pass if they occurred together whenever they could.
fn has_testable_pair(chance: &Chance<'_>, cutoff: f64) -> bool {
    let (store, mut expectation) = (chance.store, Expectation::new(chance));
    (1..store.items() as Item).any(|rarer| {
        let (item, rows) = (rarer - 1, store.split_aside(store.rows_of(rarer)).0);
        let (mut shared, mut others) = (0, 0);
        for (size, run) in store.by_size(rows).filter(|&(size, _)| size > 1) {
            shared += run.len() as u32;
            others += (run.len() * (size - 1)) as u64;
        }
        let count = shared.min(chance.item_counts[item as usize]);
        count >= 2 && expectation.turn_to(&[rarer], rows, others) && {
            let test = Test { item, count, baskets: rows.len() as u32, mean: expectation.of(item) };
            test.p_value(chance, &expectation, |p| p <= cutoff).is_some()
        }
    })
}

impl fmt::Display for Untestable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPairs => write!(f, "no basket holds two items, so there is no pair to test"),
            Self::TooNarrow { items } => write!(
                f,
                "the data is too narrow to test: with only {items} items, the baskets' sizes \
                 already explain which of them occur together"
            ),
            Self::TooSmall { baskets } => write!(
                f,
                "the data is too small to test: in {baskets} baskets, even two items that always \
                 came together could be chance"
            ),
        }
    }
}
