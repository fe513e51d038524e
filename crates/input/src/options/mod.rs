//! What the user can say about a file.

mod values;

use cooccur_message::{message, setting};
use cooccur_table::Select;
use serde::{Deserialize, Serialize};

pub use self::values::{DateOrder, Layout, Separator};
use crate::Problem;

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
