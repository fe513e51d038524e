//! The options for reading and partitioning tables.

use std::path::PathBuf;

use clap::Args;
use cooccur::dig::{Breaks, Method, Partition, Select, Style};
use cooccur::read::{Separator, TableOptions};

/// The chosen columns, or all if none is named.
pub(crate) fn select(patterns: &[String]) -> Select {
    if patterns.is_empty() { Select::All } else { Select::of(patterns) }
}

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
    pub(crate) fn columns(&self) -> Select {
        select(&self.select)
    }

    pub(crate) fn options(self) -> TableOptions {
        TableOptions { used: self.columns(), ..self.read.into() }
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

#[derive(Args, Debug)]
#[command(next_help_heading = "Partitioning")]
pub(crate) struct MethodArgs {
    /// What numbers become: crisp (intervals), dummy (each value), triangle or raisedcos (fuzzy
    /// sets) [default: crisp]
    #[arg(long, value_name = "M")]
    pub method: Option<Method>,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Partitioning")]
pub(crate) struct CutArgs {
    /// The number of intervals or fuzzy sets, or their bounds, as in -inf,0,10,inf [default: 3]
    #[arg(long, value_name = "N|LIST", allow_hyphen_values = true)]
    breaks: Option<Breaks>,
    /// Where computed crisp breaks go: equal, quantile or fisher [default: equal]
    #[arg(long)]
    style: Option<Style>,
    /// The elementary intervals in a predicate, or the points on a fuzzy plateau [default: 1]
    #[arg(long, value_name = "N")]
    span: Option<usize>,
    /// The breaks by which each predicate follows the one before [default: 1]
    #[arg(long, value_name = "N")]
    inc: Option<usize>,
    /// Intervals are [a;b) and not (a;b]
    #[arg(long)]
    left_closed: bool,
    /// Names for the intervals or fuzzy sets, as in low,medium,high
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    labels: Option<Vec<String>>,
    /// How many values of a category make one predicate, as in 1,2 [default: 1]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    subsets: Option<Vec<usize>>,
    /// Make no predicate column=NA for missing values
    #[arg(long)]
    no_na: bool,
}

impl CutArgs {
    pub(crate) fn partition(self, columns: Select, method: Option<Method>) -> Partition {
        let usual = Partition::default();
        Partition {
            columns,
            method: method.unwrap_or(usual.method),
            breaks: self.breaks.unwrap_or(usual.breaks),
            style: self.style.unwrap_or(usual.style),
            span: self.span.unwrap_or(usual.span),
            inc: self.inc.unwrap_or(usual.inc),
            right: !self.left_closed,
            labels: self.labels,
            subsets: self.subsets.unwrap_or(usual.subsets),
            na: !self.no_na,
            keep: usual.keep,
        }
    }
}
