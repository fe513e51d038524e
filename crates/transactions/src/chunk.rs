//! Baskets on their way from a reader.

use crate::Rows;

/// A run of baskets as a reader thread produced it: in any item order, and perhaps with repeats.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    /// Which of the dictionaries given to [`assemble`](crate::Transactions::assemble) numbers the items.
    pub dictionary: usize,
    /// The baskets.
    pub rows: Rows,
}
