//! Telling data that has no association from data that cannot show one.

use std::fmt;

use cooccur_message::{Explain, Message, counted, grouped, message, setting};
use cooccur_transactions::Item;
use serde::Serialize;

use super::Tests;

/// With no more items than this, a basket's size alone all but settles which ones it holds.
const FEW_ITEMS: usize = 3;

/// Why baskets cannot show that any two items are associated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    /// The strata leave too little to chance.
    SmallStrata {
        /// The number of strata.
        strata: usize,
        /// The number of baskets that are not empty.
        baskets: usize,
    },
    /// There are fewer customers than a result needs.
    FewCustomers {
        /// The number of customers.
        customers: usize,
    },
}

impl Untestable {
    /// `None` if a pair could have a p-value of at most `cutoff`.
    pub(super) fn of(tests: &Tests<'_>, cutoff: f64) -> Option<Self> {
        let margins = tests.chance.margins();
        let items = tests.chance.item_counts().iter().filter(|&&count| count > 0).count();
        let customers = margins.baskets().facts().customers.as_ref().map(|it| it.labels().len());
        if tests.meetings == 0.0 {
            return Some(Self::NoPairs);
        }
        if let Some(customers) = customers.filter(|&all| Some(all as u32) < tests.min_customers) {
            return Some(Self::FewCustomers { customers });
        }
        if (items > FEW_ITEMS || margins.pools() > 1) && has_testable_pair(tests, cutoff) {
            return None;
        }
        let baskets: usize = tests.store.size_counts().filter(|it| it.0 > 0).map(|it| it.1).sum();
        let incidences: f64 = tests.chance.item_counts().iter().copied().map(f64::from).sum();
        let is_dense = items <= FEW_ITEMS || 2.0 * incidences >= (items * baskets) as f64;
        Some(match margins.strata() {
            strata @ 2.. => Self::SmallStrata { strata, baskets },
            _ if is_dense && margins.pools() == 1 => Self::TooNarrow { items },
            _ => Self::TooSmall { baskets },
        })
    }
}

/// Whether two items of about equal counts would pass if they occurred together whenever they could.
fn has_testable_pair(tests: &Tests<'_>, cutoff: f64) -> bool {
    /// The next item may be a value of the same column, or sold in other strata.
    const NEIGHBOURS: Item = 4;
    let (store, mut beside) = (tests.store, tests.chance.beside());
    let (items, mut rows) = (store.items() as Item, Vec::new());
    (0..items).any(|commoner| {
        store.rows_of(commoner, &mut rows);
        tests.turn(&mut beside, &[commoner], &rows);
        (commoner + 1..items.min(commoner + 1 + NEIGHBOURS)).any(|item| {
            let null = beside.null(item);
            null.most() >= tests.floor && null.p_value_up_to(null.most(), cutoff).is_some()
        })
    })
}

impl Explain for Untestable {
    fn explain(&self) -> Message {
        match *self {
            Self::NoPairs => message!("no basket holds two items, so there is no pair to test"),
            Self::TooNarrow { items } => message!(
                "the data is too narrow to test: with only {} items, the baskets' sizes already \
                 explain which of them occur together",
                items
            ),
            Self::TooSmall { baskets } => message!(
                "the data is too small to test: in {} baskets, even two items that always came \
                 together could be chance",
                baskets
            ),
            Self::SmallStrata { strata, baskets } => message!(
                "the strata are too small to test: {} divides {} into {} parts, in which even two \
                 items that always came together could be chance",
                setting("within"),
                counted(baskets, "basket"),
                grouped(strata)
            ),
            Self::FewCustomers { customers } => {
                message!("evidence is counted in customers, and there are only {}", customers)
                    .remedy(message!("count baskets with {}", setting("no_customer").switch(true)))
                    .remedy(message!("lower {}", setting("min_customers")))
            }
        }
    }
}

impl fmt::Display for Untestable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}
