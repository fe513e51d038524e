#![doc = include_str!("../README.md")]

pub mod aligned;
mod baskets;
mod buffer;
mod endings;
mod error;
mod format;
mod grid;
mod incidences;
mod lattice;
mod lines;
mod listing;
mod members;
mod output;
pub mod packed;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod pfa;
mod pmml;
mod record;
mod rows;
mod sheet;
mod staged;
mod table;
mod template;
mod writer;

pub use baskets::baskets;
pub use cooccur_patterns::{
    Column, Control, Dictionary, Kind, Patterns, Recommendation, Rows, Sink, Transactions, Value,
    ValueType, View,
};
pub use cooccur_table::Table;
pub use error::WriteError;
pub use format::Format;
pub use grid::{Grid, GridColumn, Joined, JoinedPart};
pub use listing::{Field, Listing};
pub use output::Output;
pub use pmml::left_out as left_out_of_pmml;
pub use record::{Record, record};
pub use rows::sheet;
pub use sheet::{Cell, Heading, Sheet};
pub use table::TableSheet;
pub use writer::{Writer, WriterBatch, patterns};
