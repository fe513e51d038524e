//! What can be wrong with a table, or with a question put to it.

use cooccur_message::{Explain, Message};

use crate::ColumnKind;

/// What can be wrong with a table, or with a question put to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The columns differ in length.
    #[error("column {column:?} has {len} rows, but the first column has {rows}")]
    Ragged {
        /// The first column that differs.
        column: String,
        /// Its length.
        len: usize,
        /// The length of the first column.
        rows: usize,
    },
    /// Row counts are kept in 32 bits.
    #[error("the table has {0} rows, and the limit is {max}", max = u32::MAX)]
    TooLong(usize),
    /// A name is used twice.
    #[error("two columns are named {0:?}; rename one")]
    DuplicateColumn(String),
    /// No column has this name, or matches this pattern.
    #[error("there is no column {name:?}; {hint}")]
    UnknownColumn {
        /// What was asked for.
        name: String,
        /// The nearest name, or some that there are.
        hint: String,
    },
    /// A name is no crisp predicate on its column.
    #[error(
        "{name:?} is neither a value nor an interval of the {kind} column {column:?}; fuzzy sets \
         and named intervals cannot be rebuilt from their names"
    )]
    NoPredicate {
        /// The predicate's name.
        name: String,
        /// The column's name.
        column: String,
        /// Its type.
        kind: ColumnKind,
    },
    /// A column is not of the type that its use needs.
    #[error("column {column:?} is {found}, not {wanted}")]
    WrongKind {
        /// The column's name.
        column: String,
        /// Its type.
        found: ColumnKind,
        /// The type that is needed.
        wanted: ColumnKind,
    },
}

impl Explain for TableError {
    fn explain(&self) -> Message {
        self.to_string().into()
    }
}

impl TableError {
    /// The error for a `name` that is not among `names`, with a hint at what may be meant.
    pub fn unknown_column<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 8;
        const ALIKE: f64 = 0.85;
        let names: Vec<&str> = names.into_iter().collect();
        let likeness = |other: &str| strsim::jaro(&name.to_lowercase(), &other.to_lowercase());
        let nearest = names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest {
            None => "the table has no columns".to_owned(),
            Some(nearest) if likeness(nearest) >= ALIKE => format!("did you mean {nearest:?}?"),
            Some(_) => {
                let shown: Vec<_> = names.iter().take(LISTED).map(|n| format!("{n:?}")).collect();
                let more = if names.len() > LISTED { ", …" } else { "" };
                format!("the columns are {}{more}", shown.join(", "))
            }
        };
        Self::UnknownColumn { name: name.to_owned(), hint }
    }
}
