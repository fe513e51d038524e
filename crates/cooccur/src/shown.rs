//! Which columns of a result are shown.

use cooccur_patterns::{Column, View};
use serde::{Deserialize, Serialize};

use crate::error::require_not_both;
use crate::{Error, Result};

/// The columns to show beside the items and the count. By default they are support, confidence,
/// lift and the evidence, where the result has them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Showing"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Columns {
    /// The columns beside the items and the count, such as lift, phi and fisher_p.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS", value_delimiter = ','))]
    pub columns: Option<Vec<Column>>,
    /// Give every measure.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all_columns: bool,
}

impl Columns {
    /// The view with these columns, or the `usual` one if none is chosen.
    pub fn view(&self, usual: View) -> Result<View> {
        require_not_both(["columns", "all_columns"], self.columns.is_some() && self.all_columns)?;
        match &self.columns {
            Some(chosen) => View::showing(usual.schema(), chosen.clone()).map_err(Error::usage),
            None if self.all_columns => Ok(View::full(usual.schema())),
            None => Ok(usual),
        }
    }
}
