//! What the patterns of one result share.

use std::sync::Arc;

use cooccur_transactions::Dictionary;

use crate::Kind;

/// What all patterns of one result share, and a writer needs before the first of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// Itemsets or rules.
    pub kind: Kind,
    /// The labels of the items.
    pub dictionary: Arc<Dictionary>,
    /// Whether each pattern has its [`Evidence`](crate::Evidence).
    pub has_evidence: bool,
    /// Whether the evidence has the number of customers.
    pub has_customers: bool,
    /// Whether the evidence has the value in money.
    pub has_value: bool,
    /// Whether the evidence is from other baskets than the mined ones. It then says whether a
    /// pattern holds, and has no precision.
    pub is_held_out: bool,
    /// What one basket adds to a count. It is 1 but for fuzzy rules, whose counts are sums of truth
    /// degrees in fixed point; see [`Counts::of_sums`](crate::Counts::of_sums).
    pub unit: u32,
}

impl Schema {
    /// The schema of patterns with whole counts and no evidence.
    pub fn new(kind: Kind, dictionary: Arc<Dictionary>) -> Self {
        Self {
            kind,
            dictionary,
            has_evidence: false,
            has_customers: false,
            has_value: false,
            is_held_out: false,
            unit: 1,
        }
    }
}
