//! The options for reading tables.

use std::path::PathBuf;

use clap::Args;
use cooccur::Context;
use cooccur::dig::{self, Select, Table};
use cooccur::read::{Source, TableOptions};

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

    /// The chosen columns of the table.
    pub(crate) fn load(self, context: &Context) -> cooccur::Result<Table> {
        dig::load_used(&Source::new(&self.table), &self.options(), context)
    }
}
