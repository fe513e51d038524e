//! The options for reading tables.

use std::path::PathBuf;

use clap::Args;
use cooccur::dig::Select;
use cooccur::read::TableOptions;

#[derive(Args, Debug)]
pub(crate) struct TableArgs {
    /// The table, or - for standard input
    pub table: PathBuf,
    /// Use only these columns, by a name or a pattern such as 'leaf*', or all but '!id'; repeatable
    #[arg(long, value_name = "COLUMNS")]
    select: Vec<String>,
    #[command(flatten)]
    read: TableOptions,
}

impl TableArgs {
    pub(crate) fn options(mut self) -> TableOptions {
        self.read.used = if self.select.is_empty() { Select::All } else { Select::of(self.select) };
        self.read
    }
}
