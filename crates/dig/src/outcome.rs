//! What a search returns.

use std::time::Duration;

/// The work that a search did. Only the time depends on the number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The frequent conditions that were looked at, with a focus left if one is required.
    pub visited: u64,
    /// Those of them that passed every filter.
    pub reported: u64,
    /// The conjunctions whose sums were computed.
    pub conjunctions: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

/// The results of a search, with all that it takes to repeat it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dug<T, S> {
    /// The results, in search order.
    pub found: T,
    /// The settings that it ran with.
    pub settings: S,
    /// The columns that conditions were made of.
    pub condition_predicates: Vec<String>,
    /// The columns that were foci.
    pub focus_predicates: Vec<String>,
    /// The work that it did.
    pub statistics: Statistics,
    /// The names of all columns of the table, to which the results' positions refer.
    pub columns: Vec<String>,
}

impl<T, S> Dug<T, S> {
    pub(crate) fn with<U, R>(self, settings: R, change: impl FnOnce(T) -> U) -> Dug<U, R> {
        let Self { found, condition_predicates, focus_predicates, statistics, columns, .. } = self;
        Dug {
            found: change(found),
            settings,
            condition_predicates,
            focus_predicates,
            statistics,
            columns,
        }
    }
}
