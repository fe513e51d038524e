//! The table that the examples share.

use cooccur_dig::Control;
use cooccur_input::{self as read, Source, TableOptions};
use cooccur_table::{Method, Partition, Table};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measurements of 180 trees, and their predicates: three for each column.
pub(crate) fn load(method: Method) -> Result<(Table, Table)> {
    let file = Source::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench-data/trees.csv"));
    let trees = read::table(&file, &TableOptions::default(), &Control::new())?.table;
    let predicates = Partition { method, ..Partition::default() }.apply(&trees)?;
    Ok((trees, predicates))
}
