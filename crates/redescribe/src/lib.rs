#![doc = include_str!("../README.md")]

mod mine;
mod parts;
mod query;
mod redescription;
mod redundancy;
mod views;

pub use mine::{Amount, CheckedSearch, Search, SearchError};
pub use parts::{NullModel, Parts, Scoring, Unknowns};
pub use query::{Literal, Operator, Query, QueryError, Symbols, bound_text};
pub use redescription::Redescription;
pub use redundancy::{MAX_OVERLAP, non_redundant};
pub use views::{Matching, PairError, View, Views};
