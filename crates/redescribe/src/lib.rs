#![doc = include_str!("../README.md")]

mod mine;
mod mined;
mod parts;
mod query;
mod redescription;
mod redundancy;
mod views;

pub use cooccur_patterns::{Control, Progress, Stopped};
pub use cooccur_table::{
    Column, ColumnKind, Interval, Predicate, RowSet, Table, TableError, TruthValues, Values,
};
pub use mine::{Amount, CheckedRedescribe, Redescribe, RedescribeError};
pub use mined::MinedRedescriptions;
pub use parts::{NullModel, Parts, Scoring, Unknowns};
pub use query::{Literal, Operator, Query, QueryError, Symbols, bound_text};
pub use redescription::Redescription;
pub use redundancy::{MAX_OVERLAP, non_redundant};
pub use views::{Matching, PairError, SideView, Views};
