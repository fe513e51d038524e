//! The options for what is shown of each result.

use clap::Args;
use cooccur::{Column, Columns, Result, Schema, View};

#[derive(Args, Debug)]
#[command(next_help_heading = "Showing")]
pub(crate) struct ShowArgs {
    #[command(flatten)]
    pub columns: ColumnArgs,
    /// Give one row for each basket that holds a result, with the basket's id
    #[arg(long)]
    pub list_baskets: bool,
}

#[derive(Args, Debug)]
pub(crate) struct ColumnArgs {
    /// The columns beside the items and the count, such as lift,phi,fisher_p
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    columns: Vec<Column>,
    /// Give every measure
    #[arg(long, conflicts_with = "columns")]
    all_columns: bool,
}

impl ColumnArgs {
    /// The chosen columns, or else the usual ones and those of `also`.
    pub(crate) fn view(
        &self,
        schema: &Schema,
        also: impl IntoIterator<Item = Column>,
    ) -> Result<View> {
        let columns = match self.columns.as_slice() {
            [] if self.all_columns => Columns::All,
            [] => Columns::Usual,
            chosen => Columns::Chosen(chosen.into()),
        };
        columns.view(schema, also)
    }
}
