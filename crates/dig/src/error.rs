//! Why a search did not start, or did not finish.

use std::convert::Infallible;

use cooccur_patterns::Stopped;
use cooccur_table::TableError;

/// A setting is wrong for any table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// A share is not from 0 to 1.
    #[error("the {name} must be from 0 to 1, not {value}")]
    Share {
        /// What the share is of.
        name: &'static str,
        /// The value given.
        value: f64,
    },
    /// The least length or support is above the greatest.
    #[error("the minimum {0} is above the maximum")]
    Crossed(&'static str),
    /// No result is asked for.
    #[error("the number of results to stop after must be at least 1")]
    NoResults,
    /// An exclusion names no predicate.
    #[error("an exclusion must name at least one predicate")]
    EmptyExclusion,
}

impl SettingError {
    pub(crate) fn check_share(name: &'static str, value: f64) -> Result<(), Self> {
        if (0.0..=1.0).contains(&value) { Ok(()) } else { Err(Self::Share { name, value }) }
    }
}

/// The table does not suit the search.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// There is no row.
    #[error("the table has no rows")]
    NoRows,
    /// A predicate holds labels.
    #[error("column {0:?} holds text, not truth values; partition it first, or leave it out")]
    Labels(String),
    /// A predicate's degree is outside 0 to 1.
    #[error(
        "column {column:?} has {value} in row {}, but a truth degree is from 0 to 1; \
         partition the column first, or leave it out",
        row + 1
    )]
    Degree {
        /// The column's name.
        column: String,
        /// The row, from 0.
        row: usize,
        /// What it holds.
        value: f64,
    },
    /// A fuzzy predicate lacks a degree.
    #[error("column {column:?} has no truth degree in row {}; put 0 there if it is false", row + 1)]
    MissingDegree {
        /// The column's name.
        column: String,
        /// The row, from 0.
        row: usize,
    },
    /// Correlations were asked for under a fuzzy predicate.
    #[error("column {0:?} is fuzzy, but correlations need crisp conditions")]
    Fuzzy(String),
    /// A variable of a correlation is infinite somewhere.
    #[error("column {0:?} has an infinite value, so it has no correlation; leave it out")]
    Infinite(String),
    /// There is nothing to correlate.
    #[error("correlations need two different numeric columns, and the choice has no such pair")]
    NoPairs,
    /// [`Disjoint::Groups`](crate::Disjoint::Groups) has the wrong length.
    #[error("there are {groups} disjoint groups for {columns} columns; give one for each")]
    Groups {
        /// The number of groups given.
        groups: usize,
        /// The number of columns.
        columns: usize,
    },
    /// A column is unknown, or of the wrong type.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Why a search gave no result. `E` is the error of its closure or sink.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DigError<E = Infallible> {
    /// The table does not suit it.
    #[error(transparent)]
    Input(#[from] InputError),
    /// It was cancelled, it passed the limit on results, or its closure or sink failed.
    #[error(transparent)]
    Stopped(#[from] Stopped<E>),
}
