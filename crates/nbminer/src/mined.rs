//! What a search found.

use std::fmt;
use std::ops::Deref;

use cooccur_patterns::Patterns;
use serde::Serialize;

use crate::{Caveat, Untestable};

/// What a search found. It can be used as its [`Patterns`], and prints as they do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mined {
    /// The results with their evidence: the strongest first, then the most frequent.
    pub patterns: Patterns,
    /// The number of baskets that dwarf all others, such as a stock-taking booked as a sale.
    /// [`Baseline::Item`](crate::Baseline::Item) leaves them out of its tests. Counts include them.
    pub set_aside: usize,
    /// Present if no pair was found, and that baseline hardly could have found one.
    pub untestable: Option<Untestable>,
    /// Present if most results of that baseline may be true of a few customers only.
    pub caveat: Option<Caveat>,
}

impl Deref for Mined {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.patterns
    }
}

impl fmt::Display for Mined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.patterns.fmt(f)
    }
}
