//! Why a search did not start, or did not finish.

use std::convert::Infallible;

use cooccur_message::{Explain, Message, message, quoted, setting};
use cooccur_patterns::Stopped;
use cooccur_table::TableError;

/// A setting is wrong for any table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum DigSettingError {
    /// A share is not from 0 to 1.
    Share {
        /// The setting.
        name: &'static str,
        /// The value given.
        value: f64,
    },
    /// The first setting is above the second, which is its upper bound.
    Crossed(&'static str, &'static str),
    /// This setting asks for no result.
    NoResults(&'static str),
    /// The length of subgroups is not from 1 to this.
    TargetLength(usize),
    /// An exclusion names no predicate.
    EmptyExclusion,
}

impl DigSettingError {
    pub(crate) fn check_share(name: &'static str, value: f64) -> Result<(), Self> {
        if (0.0..=1.0).contains(&value) { Ok(()) } else { Err(Self::Share { name, value }) }
    }
}

impl Explain for DigSettingError {
    fn explain(&self) -> Message {
        match *self {
            Self::Share { name, value } => {
                message!("{} must be from 0 to 1, not {}", setting(name), value)
            }
            Self::Crossed(least, most) => message!("{} is above {}", setting(least), setting(most)),
            Self::NoResults(name) => message!("{} must be at least 1", setting(name)),
            Self::TargetLength(most) => {
                message!(
                    "with {}, {} must be from 1 to {}",
                    setting("target"),
                    setting("max_len"),
                    most
                )
            }
            Self::EmptyExclusion => {
                message!("each of {} must name at least one predicate", setting("known"))
            }
        }
    }
}

/// The table does not suit the search.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum DigInputError {
    /// There is no row.
    NoRows,
    /// A predicate holds labels.
    Labels(String),
    /// A predicate's degree is outside 0 to 1.
    Degree {
        /// The column's name.
        column: String,
        /// The row, from 0.
        row: usize,
        /// What it holds.
        value: f64,
    },
    /// A fuzzy predicate lacks a degree.
    MissingDegree {
        /// The column's name.
        column: String,
        /// The row, from 0.
        row: usize,
    },
    /// Correlations were asked for under a fuzzy predicate.
    Fuzzy(String),
    /// A variable of a correlation is infinite somewhere.
    Infinite(String),
    /// There is nothing to correlate.
    NoPairs,
    /// [`Disjoint::Groups`](crate::Disjoint::Groups) has the wrong length.
    Groups {
        /// The number of groups given.
        groups: usize,
        /// The number of columns.
        columns: usize,
    },
    /// A column is unknown, or of the wrong type.
    Table(#[from] TableError),
}

impl Explain for DigInputError {
    fn explain(&self) -> Message {
        let of = |column: &str, fault: Message| message!("column {} {}", quoted(column), fault);
        match self {
            Self::NoRows => "the table has no rows".into(),
            Self::Labels(column) => of(column, "holds text, not truth values".into())
                .remedy("partition it first")
                .remedy("leave it out"),
            Self::Degree { column, row, value } => {
                let fault = message!(
                    "has {} in row {}, but a truth degree is from 0 to 1",
                    *value,
                    row + 1
                );
                of(column, fault).remedy("partition the column first").remedy("leave it out")
            }
            Self::MissingDegree { column, row } => {
                of(column, message!("has no truth degree in row {}", row + 1))
                    .remedy("put 0 there if it is false")
            }
            Self::Fuzzy(column) => {
                of(column, "is fuzzy, but correlations need crisp conditions".into())
            }
            Self::Infinite(column) => {
                of(column, "has an infinite value, so it has no correlation".into())
                    .remedy("leave it out")
            }
            Self::NoPairs => message!(
                "correlations need two different numeric columns, and the choice has no such pair"
            ),
            Self::Groups { groups, columns } => {
                message!("there are {} disjoint groups for {} columns", *groups, *columns)
                    .remedy("give one for each")
            }
            Self::Table(error) => error.explain(),
        }
    }
}

/// Why a search gave no result. `E` is the error of its closure or sink.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DigError<E = Infallible> {
    /// The table does not suit it.
    #[error(transparent)]
    Input(#[from] DigInputError),
    /// It was cancelled, it passed the limit on results, or its closure or sink failed.
    #[error(transparent)]
    Stopped(#[from] Stopped<E>),
}
