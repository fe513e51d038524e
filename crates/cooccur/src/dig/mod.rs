//! Searching tables: partitioning, and rules and correlations under conditions.
//!
//! ```
//! use cooccur::dig::{self, TableRules};
//! use cooccur::{Context, read::Source};
//!
//! let source = Source::memory("days.csv", "sky,sales\nsun,90\nsun,70\nrain,10\nrain,75\n");
//! let context = Context::default();
//! let table = dig::load_table(&source, &Default::default(), &context)?;
//!
//! let mut search = TableRules::default();
//! (search.conditions.min_support, search.min_confidence) = (Some(0.5), 0.9);
//! let rules = search.run(table, &context)?;
//! assert_eq!(rules.labels(rules.get(0).lhs), ["sky=sun"]);
//! assert_eq!(rules.labels(rules.get(0).rhs), ["sales=(63.3;Inf]"]);
//! # Ok::<(), cooccur::Error>(())
//! ```

mod conditions;
mod correlations;
mod measure;
mod partition;
mod rules;

pub use conditions::{ConditionSettings, Implication, TableConditions};
pub use cooccur_dig::{
    Alternative, Association, Associations, CheckedAssociations, CheckedCorrelations, CheckedDig,
    CheckedTarget, Coefficient, Condition, Conditions, Contingency, Control, Correlation,
    CorrelationTest, Correlations, Dig, DigError, DigInputError, DigSettingError, Disjoint, Dug,
    Effect, Focus, Statistics, Subgroup, Subgroups, TNorm, Target, TargetError, Tested,
};
use cooccur_input::{self as read, Frequencies, Layout, ReadOptions, Source, TableOptions};
use cooccur_message::{Setting, message, setting};
use cooccur_patterns::Stopped;
pub use cooccur_table::{
    Breaks, Categories, Column, Method, Partition, Select, Style, Table, TruthValues, Values,
};
use cooccur_table::{PartitionError, TableError};
pub use correlations::{CorrelationSheet, TableCorrelations};
pub use measure::{are_of_table, baskets_for, baskets_for_saved};
pub use partition::{Cuts, PartitionSettings};
pub use rules::{FoundRules, RulesPlan, TableRules};

use crate::{Context, Error, Result};

/// Reads a table of typed columns, and notes how it was read.
pub fn load_table(source: &Source, options: &TableOptions, context: &Context) -> Result<Table> {
    let loaded = read::table(source, options, context.control())?;
    context.inform(loaded.to_string());
    let frequencies = Frequencies::of(&loaded.table).filter(|_| options.file.weight_col.is_none());
    if let Some(frequencies) = frequencies.filter(Frequencies::are_of_distinct_rows) {
        context.warn(message!(
            "no two rows are alike, and each counts once. {}",
            frequencies.advice()
        ));
    }
    Ok(loaded.table)
}

/// The same table with only the columns that the `options` [use](TableOptions::used).
pub fn load_used(source: &Source, options: &TableOptions, context: &Context) -> Result<Table> {
    Ok(load_table(source, options, context)?.keep(&options.used)?)
}

/// The options for reading baskets, for a file that is read as a table `because` of a setting.
/// `select` has the patterns of the columns to use, if not all are.
pub(crate) fn table_options(
    read: &ReadOptions,
    because: Setting,
    mut select: Vec<String>,
) -> Result<TableOptions> {
    let for_baskets = [
        ("layout", read.layout.is_some_and(|it| it != Layout::Categorical)),
        ("basket_col", !read.basket_col.is_empty()),
        ("item_col", !read.item_col.is_empty()),
        ("quantity_col", read.quantity_col.is_some()),
        ("customer_col", read.customer_col.is_some()),
        ("within", !read.within.is_empty()),
        ("value_col", read.value_col.is_some()),
        ("price_col", read.price_col.is_some()),
        ("products", read.products.is_some()),
        ("name_col", read.name_col.is_some()),
        ("level", read.level.is_some()),
        ("by", read.by.is_some()),
        ("across", read.across.is_some()),
        ("list_sep", read.list_sep.is_some()),
        ("exclude", !read.exclude.is_empty()),
        ("max_basket_size", read.max_basket_size.is_some()),
    ];
    if let Some((name, _)) = for_baskets.into_iter().find(|&(_, is_given)| is_given) {
        return Err(Error::usage(message!(
            "{} is for baskets, and {} reads a table",
            setting(name),
            because
        )));
    }
    select.extend(read.ignore_col.iter().map(|name| format!("!{name}")));
    let mut options = TableOptions::default();
    options.file = read.file.clone();
    options.used = if select.is_empty() { Select::All } else { Select::of(select) };
    Ok(options)
}

/// The columns that patterns choose, or all of them if none is given.
pub(crate) fn chosen(patterns: &Option<Vec<String>>) -> Select {
    patterns.as_ref().map_or(Select::All, Select::of)
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        Self::table(error)
    }
}

impl From<PartitionError> for Error {
    fn from(error: PartitionError) -> Self {
        match error {
            PartitionError::Setting(reason) => Self::usage(reason),
            other => Self::table(other),
        }
    }
}

impl From<DigSettingError> for Error {
    fn from(error: DigSettingError) -> Self {
        Self::usage(error)
    }
}

impl From<DigInputError> for Error {
    fn from(error: DigInputError) -> Self {
        Self::table(error)
    }
}

impl<E: Into<Self>> From<DigError<E>> for Error {
    fn from(error: DigError<E>) -> Self {
        match error {
            DigError::Input(error) => error.into(),
            DigError::Stopped(Stopped::TooMany { limit }) => {
                let advice = message!(
                    "Rare and long conditions are the usual cause, and most of them are chance: \
                     raise {}, lower {}, {} fewer columns, or keep {} rules.",
                    setting("min_support").unless_given("the minimum support"),
                    setting("max_len").unless_given("the maximum length"),
                    setting("select").unless_given("choose"),
                    setting("top").placeholder("K").unless_given("fewer"),
                );
                Self::TooMany { limit, advice }
            }
            DigError::Stopped(stopped) => stopped.into(),
        }
    }
}
