//! What the user can say about a file of baskets.

use serde::{Deserialize, Serialize};

use crate::{FileOptions, Layout, Separator, Source};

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
    /// Also take each basket's period from a column of dates, if there is one. The search for
    /// substitutes and the report use it. No fault in those dates is an error.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub dates: bool,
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
