//! What a recipe gives.

use cooccur_transactions::{Dictionary, Rows, Transactions};

/// Generated baskets, and the patterns behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    /// The baskets, none of them empty.
    pub baskets: Transactions,
    /// The planted patterns, one a row. They share labels with the baskets, but not item numbers.
    pub patterns: Transactions,
}

impl Generated {
    pub(crate) fn new(baskets: Transactions, dictionary: &Dictionary, patterns: Rows) -> Self {
        Self { baskets, patterns: Transactions::from_rows(dictionary, patterns) }
    }
}
