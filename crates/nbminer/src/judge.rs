//! The seam between the search and a baseline.

use cooccur_transactions::Item;

use crate::tally::Tally;

/// How a baseline rates an item beside an itemset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// A corrected p-value, or for the pooled baseline the predicted share of false selections. It is
    /// never negative, and the baseline turns it into a precision.
    pub(crate) error: f64,
    /// The count that chance would give on average.
    pub(crate) expected: f64,
}

impl Verdict {
    /// Orders verdicts totally, strongest first, so that ties never fall to the order of search.
    #[inline]
    pub(crate) fn weakness(self) -> (u64, u64) {
        (self.error.to_bits(), self.expected.to_bits())
    }
}

/// An item that occurs with an itemset more often than chance explains.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    pub(crate) item: Item,
    /// The number of the itemset's rows that hold the item.
    pub(crate) count: u32,
    /// The customers of those rows, or 0 if the baseline knows none.
    pub(crate) customers: u32,
    pub(crate) verdict: Verdict,
}

/// One thread's instance of a baseline.
pub(crate) trait Judge: Send {
    /// Adds the items that it selects at `itemset`, which exactly these ascending `rows` hold.
    ///
    /// What it selects may depend on nothing else, such as the itemsets it has seen before.
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        tally: &mut Tally<'_>,
        selected: &mut Vec<Selection>,
    );
}
