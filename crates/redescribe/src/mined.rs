//! What a search returns.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use crate::Redescription;

/// The results of a search. They are a slice, print as a line each, and serialise as a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MinedRedescriptions {
    /// The most accurate first.
    pub found: Vec<Redescription>,
    /// The number of further results that were dropped, as they are no better than chance.
    pub by_chance: usize,
    /// The permutations that it took to decide on all results.
    pub permutations: usize,
}

impl Deref for MinedRedescriptions {
    type Target = [Redescription];

    fn deref(&self) -> &[Redescription] {
        &self.found
    }
}

impl fmt::Display for MinedRedescriptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|redescription| writeln!(f, "{redescription}"))
    }
}

impl Serialize for MinedRedescriptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}
