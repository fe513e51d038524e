//! Reading a table of typed columns.

mod frame;
mod header;
mod rows;
mod scarf;
mod typed;
mod views;

use std::fmt;

use cooccur_patterns::Control;
use cooccur_table::{Kind, Select, Table};

pub use frame::{TableData, table_from_frame};
pub use scarf::ScarfTable;
pub use views::views;

use super::error::Fault;
use super::input::Input;
use super::{Dropped, Problem, ReadError, Separator, Source};
use cooccur_message::counted;

/// How to read a table. Whatever is left at its default is worked out from the file.
///
/// Each field names the command-line option by which messages refer to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    /// `--sep`
    pub separator: Option<Separator>,
    /// `--encoding`: a label such as `windows-1252`. The default is UTF-8.
    pub encoding: Option<String>,
    /// `--header` or `--no-header`: whether the first row names the columns.
    pub header: Option<bool>,
    /// `--skip`: the number of rows above the table.
    pub skip: Option<usize>,
    /// `--sheet`: a workbook's sheet, by name or by position from 1.
    pub sheet: Option<String>,
    /// `--missing`, repeated: cells that are missing, beside empty ones and `NA`.
    pub missing: Vec<String>,
    /// `--categorical`, repeated: patterns for the columns that hold labels, however they look.
    pub categorical: Vec<String>,
    /// `--decimal-comma` or `--decimal-point`: whether `1,234` is a fraction and `1.234` is not.
    pub decimal_comma: Option<bool>,
    /// The columns that will be used. Doubts about the type of any other are no error.
    pub used: Select,
}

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
        let of_kind = |kind: Kind| {
            let count = columns.iter().filter(|column| column.values.kind() == kind).count();
            (count > 0).then(|| format!("{count} {kind}"))
        };
        let kinds =
            [Kind::Numeric, Kind::Categorical, Kind::Boolean].into_iter().filter_map(of_kind);
        let (rows, kinds) = (counted(self.table.rows() as u64, "row"), Vec::from_iter(kinds));
        let columns = counted(columns.len() as u64, "column");
        write!(
            f,
            "Read {rows} and {columns} ({}) from {}{}",
            kinds.join(", "),
            self.file,
            self.dropped
        )
    }
}

/// Reads a table from any kind of file that [`baskets`](super::baskets) reads, on all threads.
///
/// ```
/// use cooccur_input::{self as read, Source, TableOptions};
/// use cooccur_patterns::Control;
///
/// let source = Source::memory("trees.csv", "Kind;Height\noak;12,5\nelm;9\n");
/// let table = read::table(&source, &TableOptions::default(), &Control::new())?.table;
/// assert_eq!(table.column("Height")?.numbers()?, [12.5, 9.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn table(
    source: &Source,
    options: &TableOptions,
    control: &Control,
) -> Result<LoadedTable, ReadError> {
    let TableOptions { separator, encoding, sheet, .. } = options;
    let load = |input: Input| load(&source.to_string(), input, options, control);
    super::open(source, encoding.as_deref(), *separator, sheet.as_deref(), load)
}

fn load(
    name: &str,
    input: Input,
    options: &TableOptions,
    control: &Control,
) -> Result<LoadedTable, Fault> {
    let header = header::find(&input.head, &input.origin, options)?;
    let separator = input.origin.separator();
    let body = rows::read(input, &header, control)?;
    if body.lines.is_empty() {
        return Err(malformed("the table has a header but no rows").into());
    }
    let dropped = Dropped { titles: header.titles, ..body.dropped };
    let table = typed::table(header.names, body, Vec::new(), separator, options)?;
    Ok(LoadedTable { table, file: name.to_owned(), dropped })
}

fn malformed(reason: impl fmt::Display) -> Problem {
    Problem::Malformed(reason.to_string())
}
