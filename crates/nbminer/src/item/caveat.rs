//! Noticing results that rest on baskets of few people.

use std::fmt;

use cooccur_message::{Explain, Message, message, percent, setting};
use cooccur_patterns::Patterns;
use hashbrown::HashSet;
use serde::Serialize;

use crate::store::Store;

/// The results that are looked at, spread evenly over the list.
const SAMPLE: usize = 64;
/// A result whose items are all in more baskets than this is taken to rest on ordinary ones.
const MOST_BASKETS: usize = 2000;
/// Smaller baskets are equal by coincidence.
const LEAST_REPEATED_SIZE: usize = 5;
/// A very large basket has this many times the median size, and at least [`LEAST_LARGE_SIZE`].
const FAR_LARGER: usize = 10;
const LEAST_LARGE_SIZE: usize = 30;

/// Why most results may be true of a few customers only, in baskets that name none.
///
/// A result *rests on* the baskets that make up at least half of its count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caveat {
    /// They rest on exact copies of other baskets.
    RepeatedBaskets {
        /// The share of the results that do, in a sample.
        share: f64,
    },
    /// They rest on very large baskets.
    LargeBaskets {
        /// The share of the results that do, in a sample.
        share: f64,
        /// The size from which a basket is very large.
        size: usize,
    },
}

impl Caveat {
    pub(super) fn of(found: &Patterns, store: &Store<'_>) -> Option<Self> {
        let size = LEAST_LARGE_SIZE.max(FAR_LARGER * store.median_size());
        let sample = (0..found.len()).step_by(found.len().div_ceil(SAMPLE).max(1));
        let (sampled, mut on_copies, mut on_large) = (sample.len(), 0, 0);
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for pattern in sample.map(|at| found.get(at)).filter(|it| it.length() > 1) {
            let rarest = pattern.items().max()?;
            if store.item_count(rarest) > MOST_BASKETS {
                continue;
            }
            store.rows_of(rarest, &mut rows);
            for item in pattern.items().filter(|&item| item != rarest) {
                store.holding(&std::mem::take(&mut rows), item, &mut rows);
            }
            seen.clear();
            let (mut copies, mut large) = (0, 0);
            for basket in rows.iter().map(|&row| store.basket(row)) {
                if basket.len() >= LEAST_REPEATED_SIZE {
                    copies += u32::from(!seen.insert(basket));
                    large += u32::from(basket.len() >= size);
                }
            }
            on_copies += usize::from(2 * copies >= pattern.count());
            on_large += usize::from(2 * large >= pattern.count());
        }
        let share = on_copies.max(on_large) as f64 / sampled as f64;
        (share > 0.5).then_some(match on_copies >= on_large {
            true => Self::RepeatedBaskets { share },
            false => Self::LargeBaskets { share, size },
        })
    }
}

impl Explain for Caveat {
    fn explain(&self) -> Message {
        let (share, baskets) = match *self {
            Self::RepeatedBaskets { share } => {
                (share, "repeated baskets, equal item for item".into())
            }
            Self::LargeBaskets { share, size } => {
                (share, format!("very large baskets, of {size} or more items"))
            }
        };
        let customer = setting("customer_col").placeholder("COLUMN");
        message!(
            "about {} of the results rest on {}, and may be true of a few customers only",
            percent(share),
            baskets
        )
        .remedy(message!("count evidence in customers with {}", customer))
        .remedy("leave those baskets out")
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}
