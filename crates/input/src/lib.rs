#![doc = include_str!("../README.md")]

mod baskets;
mod clean;
mod columns;
mod date_order;
mod error;
mod names;
mod options;
mod products;
mod read_options;
mod reading;
pub mod rules;
mod source;
mod stream;
mod summary;
mod table;
mod tally;
mod weights;

pub use baskets::{baskets, baskets_from_rows};
pub use cooccur_message::{Choice, Explain, Message};
pub use cooccur_patterns::{Control, Patterns};
pub use cooccur_table::{Cells, Select, Table, Typing, Values};
pub use cooccur_transactions::{Labels, Rows, Transactions};
pub use error::{Fault, Problem, ReadError};
pub use options::{DateOrder, FileOptions, Layout, Separator, TableOptions};
pub use read_options::ReadOptions;
#[cfg(feature = "arrow")]
pub use source::Frame;
pub use source::Source;
pub use summary::{Dropped, Loaded, Summary};
pub use table::{Frequencies, LoadedTable, OpenTable, Stray, TextTable, table};
