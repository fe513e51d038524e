//! Turning the columns of a table into predicates.

use cooccur_message::{counted, message, setting};
use cooccur_output::TableSheet;
use cooccur_table::{Breaks, Method, Partition, Select, Style, Table, group_of};
use serde::{Deserialize, Serialize};

use crate::error::require;
#[cfg(feature = "clap")]
use crate::parsers::as_option;
use crate::{Arrangement, Context, Result};

/// Where numbers are cut, and which values make a predicate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Partitioning"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cuts {
    /// The number of intervals or fuzzy sets, or their bounds, as in -inf,0,10,inf.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|LIST", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().breaks)))]
    pub breaks: Breaks,
    /// Where computed crisp breaks go: equal, quantile, fisher, or auto, which is equal but for
    /// skewed columns.
    #[cfg_attr(feature = "clap", arg(long, default_value = as_option(Self::default().style)))]
    pub style: Style,
    /// The elementary intervals in a predicate, or the points on a fuzzy plateau.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().span))]
    pub span: usize,
    /// The breaks by which each predicate follows the one before.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().inc))]
    pub inc: usize,
    /// Whether intervals are closed on the right, as in (a;b], or on the left.
    #[cfg_attr(feature = "clap", arg(long = "left-closed", action = clap::ArgAction::SetFalse))]
    pub right: bool,
    /// Names for the intervals or fuzzy sets, as in low,medium,high.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    pub labels: Option<Vec<String>>,
    /// How many values of a category make one predicate, as in 1,2.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().subsets)))]
    pub subsets: Vec<usize>,
    /// Whether missing values make a predicate, column=NA.
    #[cfg_attr(feature = "clap", arg(long = "no-na", action = clap::ArgAction::SetFalse))]
    pub na: bool,
}

impl Default for Cuts {
    fn default() -> Self {
        let Partition { breaks, style, span, inc, right, labels, subsets, na, .. } =
            Partition::default();
        Self { breaks, style, span, inc, right, labels, subsets, na }
    }
}

impl Cuts {
    /// The partition of all columns by this `method`.
    pub fn partition(&self, method: Method) -> Partition {
        let Self { breaks, style, span, inc, right, labels, subsets, na } = self.clone();
        Partition {
            method,
            breaks,
            style,
            span,
            inc,
            right,
            labels,
            subsets,
            na,
            ..Partition::default()
        }
    }
}

/// The settings of `partition`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PartitionSettings {
    /// Keep the partitioned columns too.
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep: bool,
    /// What numbers become: crisp (intervals), dummy (each value), or triangle or raisedcos (fuzzy
    /// sets).
    #[cfg_attr(feature = "clap", arg(long, value_name = "M", help_heading = "Partitioning"))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().method)))]
    pub method: Method,
    /// Where numbers are cut.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub cuts: Cuts,
    /// The rows and columns to give.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub arrangement: Arrangement,
}

impl PartitionSettings {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        self.arrangement.check()?;
        Ok(self.cuts.partition(self.method).check()?)
    }

    /// The other columns of `table`, and then the predicates of the chosen `columns`.
    pub fn run(&self, table: &Table, columns: &Select, context: &Context) -> Result<Table> {
        self.check()?;
        let (columns, keep) = (columns.clone(), self.keep);
        let made = apply(
            &Partition { columns, keep, ..self.cuts.partition(self.method) },
            table,
            context,
        )?;
        if self.arrangement == Arrangement::default() {
            return Ok(made);
        }
        let sheet = TableSheet::new(&made);
        let columns =
            self.arrangement.columns(&sheet)?.into_iter().map(|at| made.columns()[at].clone());
        Ok(Table::new(columns.collect())?.take(&self.arrangement.rows(&sheet)?))
    }
}

/// Partitions, and passes on the notes.
pub(super) fn apply(partition: &Partition, table: &Table, context: &Context) -> Result<Table> {
    let (made, notes) = partition.apply_with_notes(table)?;
    notes.into_iter().for_each(|note| context.inform(note));
    Ok(made)
}

/// What a search runs on: the predicates that `partition` makes, or without one the table itself.
pub(super) fn predicates(
    table: Table,
    partition: Option<&Partition>,
    context: &Context,
) -> Result<Table> {
    let Some(partition) = partition else { return Ok(table) };
    let reason = message!("every column is named like a predicate, as in size=S")
        .remedy(message!("give {}", setting("partitioned").switch(true)))
        .remedy("rename a column if they are to be partitioned again");
    require(table.names().any(|name| group_of(name) == name), reason)?;
    let predicates = apply(partition, &table, context)?;
    context.inform(message!("Made {}", counted(predicates.names().len(), "predicate")));
    Ok(predicates)
}
