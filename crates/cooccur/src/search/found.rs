//! The results of a search, with the settings that made them.

use std::fmt;
use std::ops::Deref;

use cooccur_output::{Listing, aligned};
use cooccur_patterns::{Patterns, View};
use serde::Serialize;

use super::Search;
use crate::ShuffleCounts;

/// The results of a [`Search`], with its settings. It can be used as its [`Patterns`].
///
/// It prints as the table that the command shows, and serialises with its settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The search that found them, which finds them again.
    pub settings: Search,
    /// The number of results before `top` cut them short. It is unknown if `top` stood in for
    /// Eclat's minimum.
    pub total: Option<u128>,
    /// What shuffled copies gave, if [`Search::run`] was asked to check.
    pub chance: Option<ShuffleCounts>,
    /// The itemsets or rules.
    pub patterns: Patterns,
    /// The columns that the settings ask for.
    #[serde(skip)]
    pub view: View,
}

impl Deref for Found {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.patterns
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&aligned::text(&Listing::patterns(&self.patterns, &self.view)))
    }
}
