//! The options for reading baskets.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cooccur::read::{Layout, ReadOptions, Separator};

#[derive(Args, Debug)]
#[command(next_help_heading = "Reading baskets (needed only where the file is ambiguous)")]
pub(crate) struct ReadArgs {
    /// One basket a line, one row per sold item, a 0/1 or quantity matrix, or a table of categories
    #[arg(long, ignore_case = true, value_parser = layouts())]
    layout: Option<Layout>,
    /// The column that names the basket, by name or position; repeat it for a key of several
    #[arg(long, value_name = "COLUMN")]
    basket_col: Vec<String>,
    /// The column that names the item; a further one adds items such as day=Mon
    #[arg(long, value_name = "COLUMN")]
    item_col: Vec<String>,
    /// A column to sum per basket and item; only a positive sum is kept
    #[arg(long, value_name = "COLUMN")]
    quantity_col: Option<String>,
    /// A column to leave out; can be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore_col: Vec<String>,
    /// The separator of cells: one character, or comma, semicolon, tab, pipe, space or none
    #[arg(long)]
    sep: Option<Separator>,
    /// The separator of the items within one cell, or none
    #[arg(long, value_name = "SEP")]
    list_sep: Option<Separator>,
    /// The text encoding, such as windows-1252 [default: utf-8]
    #[arg(long)]
    pub encoding: Option<String>,
    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data
    #[arg(long)]
    no_header: bool,
    /// Skip this many rows at the top
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// The sheet of a workbook, by name or position
    #[arg(long)]
    sheet: Option<String>,
    /// A cell that counts as empty, such as NA; can be repeated
    #[arg(long, value_name = "TEXT")]
    missing: Vec<String>,
    /// An item to drop from the data; can be repeated
    #[arg(long, value_name = "ITEM")]
    exclude: Vec<String>,
    /// Drop the baskets that have more items than this
    #[arg(long, value_name = "N")]
    max_basket_size: Option<usize>,
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(Layout::ALL.map(Layout::name)).try_map(|name| name.parse::<Layout>())
}

impl From<ReadArgs> for ReadOptions {
    fn from(args: ReadArgs) -> Self {
        Self {
            layout: args.layout,
            basket_columns: args.basket_col,
            item_columns: args.item_col,
            quantity_column: args.quantity_col,
            ignored_columns: args.ignore_col,
            separator: args.sep,
            encoding: args.encoding,
            header: (args.header || args.no_header).then_some(args.header),
            skip: args.skip,
            sheet: args.sheet,
            list_separator: args.list_sep,
            missing: args.missing,
            exclude: args.exclude,
            max_basket_size: args.max_basket_size,
        }
    }
}
