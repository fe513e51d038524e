//! Which columns of a result are shown, and in what format.

use std::path::Path;

use cooccur_input::Source;
use cooccur_output::Format;
use cooccur_patterns::{Column, Schema, View};

use crate::{Error, Result};

/// The columns to show beside the items and the count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Columns {
    /// Support, confidence, lift and the evidence, where the result has them.
    #[default]
    Usual,
    /// Every column that the result has.
    All,
    /// These, which the result must have.
    Chosen(Vec<Column>),
}

impl Columns {
    /// The view of results with this schema. The usual columns are joined by those of `also`.
    pub fn view(&self, schema: &Schema, also: impl IntoIterator<Item = Column>) -> Result<View> {
        match self {
            Self::Usual => Ok(View::new(schema).with(also)),
            Self::All => Ok(View::full(schema)),
            Self::Chosen(chosen) => {
                View::showing(schema, chosen.iter().copied()).map_err(Error::usage)
            }
        }
    }
}

/// The format that the name of an output asks for, or else CSV.
pub fn output_format(path: &Path) -> Result<Format> {
    match Source::new(path).extension().as_deref() {
        Some(other @ ("xlsx" | "xls" | "ods" | "html" | "svg")) => Err(Error::usage(format_args!(
            "this result cannot be written to .{other} files; a .csv file opens in any \
             spreadsheet, and `cooccur report` makes a page"
        ))),
        _ => Ok(Format::of_path(path).unwrap_or(Format::Csv)),
    }
}
