//! What a search for subgroups returns.

use std::fmt;

use cooccur_patterns::Counts;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Target;

/// How the outcome differs under a condition.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// A value is more frequent.
    Rule {
        /// The value, as in `income=large`.
        rhs: String,
        /// The counts, among the rows whose outcome is known.
        counts: Counts,
    },
    /// The mean is higher or lower.
    Mean {
        /// The rows in which the condition holds.
        count: u32,
        /// The mean of those rows.
        mean: f64,
        /// The mean of the others.
        rest_mean: f64,
    },
}

/// A condition that goes with the outcome.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subgroup {
    /// Its predicates in the order of their columns, such as `age>55`, `sex=f` and `job=NA`.
    pub lhs: Vec<String>,
    /// What it goes with.
    pub effect: Effect,
    /// The largest p-value against any of its parts, corrected for the search. It is 0 below 1e-308.
    pub p_value: f64,
}

/// The subgroups of a table. They print as a line each, and serialise as a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subgroups {
    /// Those of each value together, in the order of what each adds to the ones above it.
    pub found: Vec<Subgroup>,
    /// The significant conditions, listed or not. Those that differ only in cuts count as one.
    pub significant: usize,
    /// The name of the outcome's column.
    pub target: String,
    /// Whether the effects are means.
    pub is_numeric: bool,
    /// The rows whose outcome is known.
    pub rows: usize,
    /// The other rows, which were left out.
    pub unknown: usize,
    /// The columns that give no predicate: constant or empty ones, and ids.
    pub skipped: Vec<String>,
    /// The most predicates that the search combined.
    pub max_len: usize,
    /// Whether that is less than usual, because the table is large.
    pub is_shortened: bool,
    /// The settings that it ran with.
    pub settings: Target,
}

impl Subgroups {
    /// The subgroups in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Subgroup> {
        self.found.iter()
    }
}

impl fmt::Display for Subgroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.lhs.join(", "))?;
        match &self.effect {
            Effect::Rule { rhs, counts } => {
                let (count, confidence, lift) = (counts.both, counts.confidence(), counts.lift());
                write!(
                    f,
                    " => {{{rhs}}}  count {count}, confidence {confidence:.3}, lift {lift:.2}"
                )
            }
            Effect::Mean { count, mean, rest_mean } => {
                write!(f, "  count {count}, mean {mean:.3}, rest_mean {rest_mean:.3}")
            }
        }
    }
}

impl fmt::Display for Subgroups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|subgroup| writeln!(f, "{subgroup}"))
    }
}

impl Serialize for Subgroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("lhs", &self.lhs)?;
        match &self.effect {
            Effect::Rule { rhs, counts } => {
                map.serialize_entry("rhs", &[rhs])?;
                map.serialize_entry("count", &counts.both)?;
                map.serialize_entry("support", &counts.support())?;
                map.serialize_entry("confidence", &counts.confidence())?;
                map.serialize_entry("lift", &counts.lift())?;
            }
            Effect::Mean { count, mean, rest_mean } => {
                map.serialize_entry("count", count)?;
                map.serialize_entry("mean", mean)?;
                map.serialize_entry("rest_mean", rest_mean)?;
            }
        }
        map.serialize_entry("p_value", &self.p_value)?;
        map.end()
    }
}

impl Serialize for Subgroups {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}
