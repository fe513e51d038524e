//! Why a table could not be partitioned.

use cooccur_message::{Explain, Message, message, quoted, setting};

use crate::TableError;

/// Why a table could not be partitioned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum PartitionError {
    /// A setting is wrong for any table.
    Setting(Message),
    /// There is no row.
    NoRows,
    /// Every column is constant or empty.
    AllConstant,
    /// A column cannot be partitioned.
    Column {
        /// Its name.
        column: String,
        /// What is wrong with it.
        fault: Message,
    },
    /// Two predicates got the same name.
    SameName(String),
    /// A chosen column is not there.
    Table(#[from] TableError),
}

impl Explain for PartitionError {
    fn explain(&self) -> Message {
        match self {
            Self::Setting(message) => message.clone(),
            Self::NoRows => "the table has no rows".into(),
            Self::AllConstant => "every column is constant or empty, so none can be divided".into(),
            Self::Column { column, fault } => {
                let others = setting("select").text(format_args!("!{column}"));
                message!("column {} {}", quoted(column), fault.clone())
                    .remedy(message!("leave it out with {}", others))
            }
            Self::SameName(name) => message!("two predicates would be named {}", quoted(name))
                .remedy("rename a column, a value or a label"),
            Self::Table(error) => error.explain(),
        }
    }
}
