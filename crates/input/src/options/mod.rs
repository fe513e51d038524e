//! What the user can say about a file.

mod values;

use cooccur_message::{message, setting};
use cooccur_table::Select;
use serde::{Deserialize, Serialize};

pub use self::values::{DateOrder, Layout, Separator};
use crate::{Problem, Source};

/// How to read the rows of any file. Whatever is left at its default is worked out from the file.
///
/// A column is given by its name, in any letter case, or by its position from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FileOptions {
    /// Keep the rows where COLUMN=VALUE; also !=, <, <=, >, >=, and date:month or the like; repeatable.
    #[cfg_attr(feature = "clap", arg(long = "where", id = "where", value_name = "CONDITION"))]
    pub r#where: Vec<String>,
    /// The column that says for how many equal baskets or cases a row stands.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub weight_col: Option<String>,
    /// A cell that counts as empty, such as NA; can be repeated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub missing: Vec<String>,
    /// The separator of cells: one character, or comma, semicolon, tab, pipe, space or none.
    #[cfg_attr(feature = "clap", arg(long))]
    pub sep: Option<Separator>,
    /// The text encoding, such as windows-1252, if it is not UTF-8.
    #[cfg_attr(feature = "clap", arg(long))]
    pub encoding: Option<String>,
    /// The first row names the columns.
    #[cfg_attr(feature = "clap", arg(long, num_args = 0, default_missing_value = "true"))]
    pub header: Option<bool>,
    /// Skip this many rows at the top.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub skip: Option<usize>,
    /// The sheet of a workbook, by name or position.
    #[cfg_attr(feature = "clap", arg(long))]
    pub sheet: Option<String>,
    /// 1,234 is a fraction.
    #[cfg_attr(feature = "clap", arg(long, num_args = 0, default_missing_value = "true"))]
    pub decimal_comma: Option<bool>,
    /// Whether the day or the month comes first in a date such as 03/04/2025.
    #[cfg_attr(feature = "clap", arg(long, value_name = "dmy|mdy"))]
    pub date_order: Option<DateOrder>,
}

impl FileOptions {
    /// Fails if a setting is given that only a file can use, and not this `data`.
    pub(crate) fn check_unused(&self, data: &str) -> Result<(), Problem> {
        let given = [
            ("sep", self.sep.is_some()),
            ("encoding", self.encoding.is_some()),
            ("header", self.header == Some(false)),
            ("skip", self.skip.is_some()),
            ("sheet", self.sheet.is_some()),
        ];
        check_unused(data, given)
    }
}

/// Fails if one of some settings is given, as none applies to this `data`.
pub(crate) fn check_unused<const N: usize>(
    data: &str,
    given: [(&str, bool); N],
) -> Result<(), Problem> {
    given.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(name, _)| {
        Err(message!("{} does not apply to {}", setting(name), data).into())
    })
}

/// How to read baskets. Whatever is left at its default is worked out from the file.
///
/// A column is given by its name, in any letter case, or by its position from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Reading baskets"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadOptions {
    /// baskets (one a line), long (one row per sold item), matrix (0/1 or quantities) or categorical.
    #[cfg_attr(feature = "clap", arg(long))]
    pub layout: Option<Layout>,
    /// The column that names the basket; repeat it for a key of several.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub basket_col: Vec<String>,
    /// The column that names the item; a further one adds items such as day=Mon.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub item_col: Vec<String>,
    /// A column to sum per basket and item; only a positive sum is kept.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub quantity_col: Option<String>,
    /// The column that says who bought, if its name does not show it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub customer_col: Option<String>,
    /// Take no column for the customer.
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_customer: bool,
    /// Judge chance within each value of this column, or of date:week or the like; repeatable.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub within: Vec<String>,
    /// The column whose values are the groups of a comparison, or date:quarter or the like.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub by: Option<String>,
    /// The column with the money of a line.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub value_col: Option<String>,
    /// The column with the price of one unit, which is multiplied by the quantity.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub price_col: Option<String>,
    /// A column to leave out; can be repeated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub ignore_col: Vec<String>,
    /// The separator of the items within one cell, or none.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEP"))]
    pub list_sep: Option<Separator>,
    /// An item to drop from the data, a pattern such as 'bag*', or COLUMN=VALUE; repeatable.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
    pub exclude: Vec<String>,
    /// Drop the baskets that have more items than this.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_basket_size: Option<usize>,
    /// A table with a row for each item, which is joined on the item's id.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub products: Option<Source>,
    /// The column of that table with the ids, if it is in doubt.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub product_col: Option<String>,
    /// The column of either table with the name to show for an item.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub name_col: Option<String>,
    /// Take the values of this column of either table, such as categories, for the items.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub level: Option<String>,
    /// Keep the results whose items have several values in this column of either table.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub across: Option<String>,
    /// Further columns of the sales that describe the items, for conditions such as `aisle=dairy`.
    /// One that the file lacks is passed over.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub attributes: Vec<String>,
    /// What applies to any file.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub file: FileOptions,
}

impl ReadOptions {
    /// The settings that name a column of either table, each with its own name.
    pub(crate) fn product_columns(&self) -> [(&'static str, Option<&str>); 3] {
        [("name_col", &self.name_col), ("level", &self.level), ("across", &self.across)]
            .map(|(option, name)| (option, name.as_deref()))
    }
}

/// How to read a table. Whatever is left at its default is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Reading the table"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableOptions {
    /// Columns that hold labels although they look like numbers; can be repeated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub categorical: Vec<String>,
    /// What applies to any file.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub file: FileOptions,
    /// The columns that will be used. Doubts about the type of any other are no error.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub used: Select,
}
