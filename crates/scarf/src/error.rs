//! Why a search cannot start, or did not finish.

use cooccur_message::{Explain, Message, message, quoted, setting};
use cooccur_patterns::Stopped;
use cooccur_table::TableError;

/// Why a search cannot start, or did not finish.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum ScarfError {
    /// A setting is out of range.
    OutOfRange {
        /// Its name, which is its key in a parameter file.
        name: &'static str,
        /// The values that it can have.
        range: &'static str,
    },
    /// An attribute does not suit the table.
    Attribute {
        /// Its position in [`Scarf::attributes`](crate::Scarf::attributes).
        index: usize,
        /// What is wrong with it.
        error: AttributeError,
    },
    /// No rule can be formed.
    NoRules,
    /// The clauses would take too much memory.
    TooManyClauses {
        /// The number of clauses of all attributes.
        clauses: usize,
        /// The number of rows.
        rows: usize,
    },
    /// The search is past [`Scarf::max_work`](crate::Scarf::max_work).
    TooLarge {
        /// The number of rules that the pattern and the attributes allow.
        rules: f64,
        /// The number of rows.
        rows: usize,
    },
    /// It was cancelled, or passed the limit on results.
    Stopped(#[from] Stopped),
}

impl Explain for ScarfError {
    fn explain(&self) -> Message {
        match *self {
            // A key of the parameter file is no option of a shell, so it keeps its spelling.
            Self::OutOfRange { name, range } => message!("{} must be {}", name, range),
            Self::Attribute { ref error, .. } => error.explain(),
            Self::NoRules => message!(
                "a rule needs one column on its left and another on its right, each with at least \
                 two values"
            )
            .remedy("an empty cell is a missing value, so write absence as a value of its own"),
            Self::TooManyClauses { clauses, rows } => {
                message!("{} clauses over {} rows would take too much memory", clauses, rows)
                    .remedy("leave out columns with many values")
                    .remedy("group their values")
            }
            Self::TooLarge { rules, rows } => {
                let rules = format!("{rules:.1e}");
                message!("the search is too large to finish: {} rules over {} rows", rules, rows)
                    .remedy("use a shorter pattern, fewer columns or `single` in place of `all`")
                    .remedy(message!("start it anyway with {}", setting("force").switch(true)))
            }
            Self::Stopped(ref stopped) => stopped.to_string().into(),
        }
    }
}

/// Why an attribute does not suit the table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum AttributeError {
    /// The table has no such column.
    Unknown(TableError),
    /// An earlier attribute has the same column.
    Repeated(String),
    /// A range has a value twice, or an empty one.
    BadRange(String),
    /// A range lacks a value that occurs.
    OutsideRange {
        /// The column's name.
        column: String,
        /// The value.
        value: String,
        /// The first row that has it, from 0.
        row: usize,
    },
    /// There would be too many sets.
    TooManyValues {
        /// The column's name.
        column: String,
        /// The number of its values.
        values: usize,
        /// The most that it may have.
        most: usize,
    },
}

impl Explain for AttributeError {
    fn explain(&self) -> Message {
        match self {
            Self::Unknown(error) => error.explain(),
            Self::Repeated(column) => message!("column {} is described twice", quoted(column))
                .remedy("remove one description"),
            Self::BadRange(column) => message!(
                "the range of column {} must list each value once, and no empty one",
                quoted(column)
            ),
            Self::OutsideRange { column, value, .. } => message!(
                "column {} has the value {}, which its range does not list",
                quoted(column),
                quoted(value)
            ),
            Self::TooManyValues { column, values, most } => message!(
                "column {} has {} values, and `all` takes at most {}",
                quoted(column),
                *values,
                *most
            )
            .remedy("use `single` or a range"),
        }
    }
}
