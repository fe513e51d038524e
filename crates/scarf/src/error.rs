//! Why a search cannot start.

use cooccur_table::TableError;

use crate::Scarf;
use crate::clauses::MOST_VALUES_FOR_ALL;

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScarfError {
    /// A setting is out of range.
    #[error(transparent)]
    OutOfRange(Setting),
    /// An attribute does not suit the table.
    #[error("{error}")]
    Attribute {
        /// Its position in [`Scarf::attributes`].
        index: usize,
        /// What is wrong with it.
        error: AttributeError,
    },
    /// No rule can be formed.
    #[error(
        "a rule needs one column on its left and another on its right, each with at least two \
         values; an empty cell is a missing value, so write absence as a value of its own"
    )]
    NoRules,
    /// The clauses would take too much memory.
    #[error(
        "{clauses} clauses over {rows} rows would take too much memory; leave out columns with \
         many values, or group their values"
    )]
    TooManyClauses {
        /// The number of clauses of all attributes.
        clauses: usize,
        /// The number of rows.
        rows: usize,
    },
    /// The search is past [`Scarf::max_work`].
    #[error(
        "the search is too large to finish: {rules:.1e} rules over {rows} rows; use a shorter \
         pattern, fewer columns, or `single` in place of `all`"
    )]
    TooLarge {
        /// The number of rules that the pattern and the attributes allow.
        rules: f64,
        /// The number of rows.
        rows: usize,
    },
}

/// A setting with a range, which its message states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Setting {
    /// [`Scarf::pattern`].
    #[error(
        "the pattern must be numbers of at least 1 that add up to at most {most}",
        most = Scarf::MAX_CLAUSES
    )]
    Pattern,
    /// [`Scarf::rule_count`].
    #[error("the number of rules must be at least 1")]
    RuleCount,
    /// [`Thresholds::min_confidence`](crate::Thresholds::min_confidence).
    #[error("the least confidence must be from 0 to 1")]
    MinConfidence,
    /// [`Thresholds::min_lift`](crate::Thresholds::min_lift).
    #[error("the least lift must be finite, and not negative")]
    MinLift,
    /// [`Thresholds::min_leverage`](crate::Thresholds::min_leverage).
    #[error("the least leverage must be from -1 to 0.25, the most that a rule can have")]
    MinLeverage,
    /// [`Thresholds::max_p_value`](crate::Thresholds::max_p_value).
    #[error("the greatest p-value must be from 0 to 1")]
    MaxPValue,
    /// [`Scarf::simplify`].
    #[error("the share of lift that simplifying keeps must be from 0 to 1")]
    Simplify,
}

/// Why an attribute does not suit the table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AttributeError {
    /// The table has no such column.
    #[error(transparent)]
    Unknown(TableError),
    /// An earlier attribute has the same column.
    #[error("column {0:?} is described twice; remove one description")]
    Repeated(String),
    /// A range has a value twice, or an empty one.
    #[error("the range of column {0:?} must list each value once, and no empty one")]
    BadRange(String),
    /// A range lacks a value that occurs.
    #[error("column {column:?} has the value {value:?}, which its range does not list")]
    OutsideRange {
        /// The column's name.
        column: String,
        /// The value.
        value: String,
        /// The first row that has it, from 0.
        row: usize,
    },
    /// There would be too many sets.
    #[error(
        "column {column:?} has {values} values, and `all` takes at most {MOST_VALUES_FOR_ALL}; use \
         `single` or a range"
    )]
    TooManyValues {
        /// The column's name.
        column: String,
        /// The number of its values.
        values: usize,
    },
}
