//! Stopping a search that outgrows its limit, as early as that can be told.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;

/// A thread adds to the shared totals in steps of about this many bytes.
const REPORT_EVERY: u64 = 1 << 14;
/// A pilot has one item in so many.
const STRIDE: Item = 8;
/// Past this length, a pilot's few itemsets foretell too little.
const PILOT_LENGTH: usize = 5;

/// The items that a search may use.
///
/// An itemset's votes come from its subsets alone. So a *pilot*, a search of every eighth item,
/// casts exactly the real search's votes for its itemsets: one in 8ⁿ of those of length `n`. If
/// hundreds of items always come together, it tells within milliseconds that billions would follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sample {
    All,
    Pilot { first: Item },
}

impl Sample {
    /// One alone may have more than its share of a group of items. They have none in common.
    pub(crate) const PILOTS: [Self; 2] = [Self::Pilot { first: 1 }, Self::Pilot { first: 5 }];

    #[inline]
    pub(crate) fn has(self, item: Item) -> bool {
        match self {
            Self::All => true,
            Self::Pilot { first } => item % STRIDE == first,
        }
    }

    pub(crate) fn max_len(self) -> usize {
        if self == Self::All { usize::MAX } else { PILOT_LENGTH }
    }

    /// What a byte for an itemset of this length counts for. The longer the itemsets, the rougher a
    /// pilot's forecast, and the more it is discounted.
    pub(crate) fn weight(self, length: usize) -> u64 {
        let discount = 1 << length.saturating_sub(3);
        if self == Self::All { 1 } else { u64::from(STRIDE).pow(length as u32) / discount }
    }
}

/// What a search has spent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub(crate) results: u64,
    pub(crate) bytes: u64,
}

/// What all threads of a search have spent.
pub(crate) struct Budget<'a> {
    control: &'a Control,
    results: AtomicU64,
    bytes: AtomicU64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(control: &'a Control) -> Self {
        Self { control, results: 0.into(), bytes: 0.into() }
    }

    /// One with the same totals, for a trial.
    pub(crate) fn copy(&self) -> Self {
        let [results, bytes] = [&self.results, &self.bytes].map(|it| it.load(Relaxed).into());
        Self { control: self.control, results, bytes }
    }

    /// Takes over what a thread has spent if that is much, and fails past the limit.
    #[inline]
    pub(crate) fn charge_some(&self, own: &mut Spent) -> Result<(), Stopped> {
        if own.bytes < REPORT_EVERY { Ok(()) } else { self.charge(std::mem::take(own)) }
    }

    pub(crate) fn charge(&self, Spent { results, bytes }: Spent) -> Result<(), Stopped> {
        self.control.allow_bytes(self.bytes.fetch_add(bytes, Relaxed) + bytes)?;
        self.control.allow(self.results.fetch_add(results, Relaxed) + results)
    }
}
