//! The options for reading tables.

use std::path::PathBuf;

use clap::Args;
use cooccur::dig::Select;
use cooccur::read::{Separator, TableOptions};

#[derive(Args, Debug)]
pub(crate) struct TableArgs {
    /// The table, or - for standard input
    pub table: PathBuf,
    /// Use only these columns, by a name or a pattern such as 'leaf*', or all but '!id'; repeatable
    #[arg(long, value_name = "COLUMNS")]
    select: Vec<String>,
    #[command(flatten)]
    read: TableReadArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Reading the table (needed only where the file is ambiguous)")]
pub(crate) struct TableReadArgs {
    /// Columns that hold labels although they look like numbers; can be repeated
    #[arg(long, value_name = "COLUMNS")]
    categorical: Vec<String>,
    /// A cell that is a missing value, as an empty one and NA are; can be repeated
    #[arg(long, value_name = "TEXT")]
    missing: Vec<String>,
    /// 1,234 is a fraction
    #[arg(long, conflicts_with = "decimal_point")]
    decimal_comma: bool,
    /// 1.234 is a fraction
    #[arg(long)]
    decimal_point: bool,
    /// The separator of cells: one character, or comma, semicolon, tab, pipe, space or none
    #[arg(long)]
    sep: Option<Separator>,
    /// The text encoding, such as windows-1252 [default: utf-8]
    #[arg(long)]
    encoding: Option<String>,
    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data, and the columns are named 1, 2, 3, ...
    #[arg(long)]
    no_header: bool,
    /// Skip this many rows at the top
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// The sheet of a workbook, by name or position
    #[arg(long)]
    sheet: Option<String>,
}

impl TableArgs {
    pub(crate) fn options(self) -> TableOptions {
        let used = if self.select.is_empty() { Select::All } else { Select::of(self.select) };
        TableOptions { used, ..self.read.into() }
    }
}

impl From<TableReadArgs> for TableOptions {
    fn from(read: TableReadArgs) -> Self {
        Self {
            separator: read.sep,
            encoding: read.encoding,
            header: (read.header || read.no_header).then_some(read.header),
            skip: read.skip,
            sheet: read.sheet,
            missing: read.missing,
            categorical: read.categorical,
            decimal_comma: (read.decimal_comma || read.decimal_point).then_some(read.decimal_comma),
            used: Select::All,
        }
    }
}
