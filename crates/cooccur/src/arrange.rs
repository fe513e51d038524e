//! The order, the number and the columns of results that are no patterns.

use std::cmp::Ordering;
use std::fmt;

use cooccur_message::{message, quoted, setting};
use cooccur_output::{Cell, Heading, Sheet, aligned};
use cooccur_patterns::{TextOrder, Value};
use cooccur_transactions::Dictionary;
use serde::{Deserialize, Serialize};

use crate::error::{require, require_positive};
use crate::{Error, Result};

/// The columns in which the least number is the strongest.
const CHANCES: [&str; 3] = ["p_value", "e_value", "pval"];
/// The column in which the sign does not count.
const SIGNED: &str = "estimate";

/// Which rows and columns of a result to give, and in what order. The default gives all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Showing"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Arrangement {
    /// Sort by a column: the strongest or greatest first, and text from A.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub sort: Option<String>,
    /// Sort the other way.
    #[cfg_attr(feature = "clap", arg(long))]
    pub reverse: bool,
    /// Keep only so many results from the front.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub top: Option<usize>,
    /// The columns to give.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS", value_delimiter = ','))]
    pub columns: Option<Vec<String>>,
}

impl Arrangement {
    /// Fails if a setting is wrong for any result.
    pub fn check(&self) -> Result<()> {
        require_positive("top", self.top == Some(0))?;
        let reason = message!("{} needs {}", setting("reverse"), setting("sort"));
        require(!self.reverse || self.sort.is_some(), reason)
    }

    /// Fails unless it suits a result with the columns of `sheet`, which may have no rows yet.
    pub fn check_against(&self, sheet: &impl Sheet) -> Result<()> {
        self.check()?;
        let headings = sheet.headings();
        let mut names = self.sort.iter().chain(self.columns.iter().flatten());
        names.try_for_each(|name| position(name, &headings).map(drop))
    }

    /// The result in this arrangement.
    pub fn apply<S: Sheet>(&self, sheet: S) -> Result<Arranged<S>> {
        Ok(Arranged { rows: self.rows(&sheet)?, columns: self.columns(&sheet)?, sheet })
    }

    /// The positions of the rows to give. Ties keep their order, and undefined values come last.
    pub(crate) fn rows(&self, sheet: &impl Sheet) -> Result<Vec<usize>> {
        let mut rows = Vec::from_iter(0..sheet.rows());
        if let Some(name) = &self.sort {
            let headings = sheet.headings();
            let column = position(name, &headings)?;
            let text_order = TextOrder::new(sheet.labels().unwrap_or(&Dictionary::default()));
            let key =
                |row| Key::new(sheet.cell_at(row, column), headings[column].name, &text_order);
            let keys = Vec::from_iter((0..sheet.rows()).map(key));
            rows.sort_by(|&a, &b| match keys[a].partial_cmp(&keys[b]) {
                Some(order) if self.reverse => order.reverse(),
                Some(order) => order,
                None => keys[a].is_undefined().cmp(&keys[b].is_undefined()),
            });
        }
        rows.truncate(self.top.unwrap_or(usize::MAX));
        Ok(rows)
    }

    /// The positions of the columns to give, each once.
    pub(crate) fn columns(&self, sheet: &impl Sheet) -> Result<Vec<usize>> {
        let headings = sheet.headings();
        let Some(names) = &self.columns else { return Ok((0..headings.len()).collect()) };
        require(!names.is_empty(), message!("{} must name a column", setting("columns")))?;
        let mut columns = Vec::new();
        for name in names {
            let column = position(name, &headings)?;
            columns.extend((!columns.contains(&column)).then_some(column));
        }
        Ok(columns)
    }
}

fn position(name: &str, headings: &[Heading<'_>]) -> Result<usize> {
    let names = || headings.iter().map(|heading| heading.name);
    let loose = || names().position(|it| it.eq_ignore_ascii_case(name.trim()));
    names().position(|it| it == name).or_else(loose).ok_or_else(|| {
        let names = cooccur_message::listed(&Vec::from_iter(names()), 20);
        Error::usage(
            message!("the result has no column {}", quoted(name))
                .remedy(message!("choose from {}", names)),
        )
    })
}

/// A cell as a value that is least where the cell is strongest.
#[derive(PartialEq, PartialOrd)]
enum Key {
    Number(f64),
    Text(String),
    Items(Vec<u32>),
}

impl Key {
    fn new(cell: Cell<'_>, column: &str, text_order: &TextOrder) -> Self {
        match cell {
            Cell::Text(text) => Self::Text(text.into_owned()),
            Cell::Value(Value::Items(items) | Value::Ids(items)) => {
                Self::Items(text_order.key(items))
            }
            Cell::Value(Value::Boolean(holds)) => Self::Number(-f64::from(holds)),
            Cell::Value(Value::Integer(number)) => Self::Number(-f64::from(number)),
            Cell::Value(Value::Real(number)) if CHANCES.contains(&column) => Self::Number(number),
            Cell::Value(Value::Real(number)) if column == SIGNED => Self::Number(-number.abs()),
            Cell::Value(Value::Real(number)) => Self::Number(-number),
        }
    }

    fn is_undefined(&self) -> bool {
        self.partial_cmp(self) != Some(Ordering::Equal)
    }
}

/// Some rows and columns of a result. It prints as the table that the command shows.
#[derive(Clone, Debug)]
pub struct Arranged<S> {
    /// The whole result.
    pub sheet: S,
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl<S: Sheet> Sheet for Arranged<S> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let all = self.sheet.headings();
        self.columns.iter().map(|&column| all[column]).collect()
    }

    fn labels(&self) -> Option<&Dictionary> {
        self.sheet.labels()
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        self.sheet.cell_at(self.rows[row], self.columns[column])
    }
}

impl<S: Sheet> fmt::Display for Arranged<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&aligned::text(self))
    }
}
