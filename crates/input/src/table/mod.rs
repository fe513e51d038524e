//! The last stage for tables: from clean rows to typed columns.

mod body;
mod frequencies;
mod text;
mod typed;

use std::fmt;

use cooccur_message::counted;
use cooccur_patterns::Control;
use cooccur_table::{ColumnKind, Table};

pub use self::frequencies::Frequencies;
pub use self::text::{OpenTable, TextTable};
pub use self::typed::Stray;
use crate::{Dropped, ReadError, Source, TableOptions};

/// A table, and how it was read. It displays as one line.
#[derive(Clone, Debug)]
pub struct LoadedTable {
    /// The table, which has at least one row.
    pub table: Table,
    /// The name of the file.
    pub file: String,
    /// The rows that were left out.
    pub dropped: Dropped,
}

impl fmt::Display for LoadedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.table.columns();
        let of_kind = |kind: ColumnKind| {
            let count = columns.iter().filter(|column| column.values.kind() == kind).count();
            (count > 0).then(|| format!("{count} {kind}"))
        };
        let kinds = [ColumnKind::Numeric, ColumnKind::Categorical, ColumnKind::Boolean]
            .into_iter()
            .filter_map(of_kind);
        let (rows, kinds) = (counted(self.table.rows(), "row"), Vec::from_iter(kinds).join(", "));
        let columns = counted(columns.len(), "column");
        write!(f, "Read {rows} and {columns} ({kinds}) from {}{}", self.file, self.dropped)
    }
}

/// Reads a table from any source that [`baskets`](crate::baskets()) reads, on all threads.
///
/// Columns that have a type keep it, and those of text get the first that fits them: Boolean,
/// numeric or categorical.
///
/// ```
/// use cooccur_input::{Control, Source, TableOptions};
///
/// let source = Source::memory("trees.csv", "Kind;Height\noak;12,5\nelm;9\n");
/// let table = cooccur_input::table(&source, &TableOptions::default(), &Control::new())?.table;
/// assert_eq!(table.column("Height")?.numbers()?, [12.5, 9.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn table(
    source: &Source,
    options: &TableOptions,
    control: &Control,
) -> Result<LoadedTable, ReadError> {
    let open = OpenTable::new(source, &options.file, &[])?;
    let load = || {
        let body = body::read(open, Some(options), control)?;
        let dropped = body.dropped;
        Ok(LoadedTable { table: typed::table(body, options)?, file: source.to_string(), dropped })
    };
    load().map_err(|fault: crate::Fault| fault.in_file(source))
}
