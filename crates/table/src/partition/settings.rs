//! The choices in partitioning.

use std::str::FromStr;

use cooccur_message::{Message, message, setting};
use serde::{Deserialize, Serialize};

use super::PartitionError;
use crate::Select;

/// How a numeric column becomes predicates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Intervals.
    #[default]
    Crisp,
    /// One predicate for each distinct value.
    Dummy,
    /// Fuzzy sets with straight slopes.
    Triangle,
    /// Fuzzy sets whose slopes are half a cosine wave.
    RaisedCos,
}

impl FromStr for Method {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "crisp" => Ok(Self::Crisp),
            "dummy" => Ok(Self::Dummy),
            "triangle" => Ok(Self::Triangle),
            "raisedcos" => Ok(Self::RaisedCos),
            _ => Err("the methods are crisp, dummy, triangle and raisedcos"),
        }
    }
}

/// Where the computed breaks between crisp intervals go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Intervals of equal width.
    #[default]
    Equal,
    /// Intervals with equally many rows, as far as ties allow.
    Quantile,
    /// The groups with the least sum of squares within them.
    Fisher,
    /// Equal widths, unless they leave nine rows in ten in one interval. Such a column is cut at
    /// quantiles, and a value that fills several of those gets an interval of its own.
    Auto,
}

impl FromStr for Style {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "equal" => Ok(Self::Equal),
            "quantile" => Ok(Self::Quantile),
            "fisher" => Ok(Self::Fisher),
            _ => Err("the styles are auto, equal, quantile and fisher"),
        }
    }
}

/// The points that bound intervals and fuzzy sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Breaks {
    /// Computed, for this many predicates, and rounded to three significant digits or to as many
    /// more as keep each within 2% of the narrowest interval from its place.
    Count(usize),
    /// These, in any order, neither rounded nor extended.
    At(Vec<f64>),
}

impl FromStr for Breaks {
    type Err = &'static str;

    /// Reads a count such as `3`, or a list such as `-inf,0,2.5,inf` or `0;2,5;10`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let points = text.split(if text.contains(';') { ';' } else { ',' });
        let points = points.map(|point| point.trim().replace(',', ".").parse().ok());
        (text.parse().ok().map(Self::Count))
            .or_else(|| points.collect::<Option<Vec<f64>>>().map(Self::At))
            .ok_or("give a count such as 3, or a list such as -inf,0,2.5,inf")
    }
}

/// How to turn columns into predicates named `column=label`.
///
/// ```
/// use cooccur_table::{Breaks, Column, Method, Partition, Table, Values};
///
/// let table = Table::new(vec![Column::new("age", Values::Numeric(vec![20.0, 30.0, 60.0]))])?;
/// let crisp = Partition { breaks: Breaks::Count(2), ..Partition::default() };
/// assert!(crisp.apply(&table)?.names().eq(["age=(-Inf;40]", "age=(40;Inf]"]));
///
/// let fuzzy = Partition { method: Method::Triangle, ..Partition::default() }.apply(&table)?;
/// assert_eq!(fuzzy.column("age=(20;40;60)")?.numbers()?, [0.0, 0.5, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Partition {
    /// The columns to turn into predicates; all by default.
    pub columns: Select,
    /// How numeric columns are cut.
    pub method: Method,
    /// Where they are cut; into three by default.
    pub breaks: Breaks,
    /// Where computed crisp breaks go.
    pub style: Style,
    /// The elementary intervals in a crisp predicate, or the points on a fuzzy set's plateau; 1.
    pub span: usize,
    /// The number of breaks by which each predicate follows the one before; 1.
    pub inc: usize,
    /// Whether intervals are `(a;b]`, the default, and not `[a;b)`.
    pub right: bool,
    /// Labels for intervals and fuzzy sets, in place of their bounds.
    pub labels: Option<Vec<String>>,
    /// How many levels of a category make one predicate; 1. With more, any levels combine, or
    /// only neighbours if they are ordered.
    pub subsets: Vec<usize>,
    /// Whether a column with missing values also gives `column=NA`, as by default.
    pub na: bool,
    /// Whether the chosen columns stay in the table too.
    pub keep: bool,
}

impl Default for Partition {
    fn default() -> Self {
        Self {
            columns: Select::All,
            method: Method::Crisp,
            breaks: Breaks::Count(3),
            style: Style::Equal,
            span: 1,
            inc: 1,
            right: true,
            labels: None,
            subsets: vec![1],
            na: true,
            keep: false,
        }
    }
}

/// The most predicates from one column, and the most breaks.
pub(super) const MOST_PREDICATES: usize = 10_000;

impl Partition {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<(), PartitionError> {
        let require = |holds: bool, name: &str, rule: Message| match holds {
            true => Ok(()),
            false => Err(PartitionError::Setting(message!("{} {}", setting(name), rule))),
        };
        let is_size = |size: &usize| (1..=MOST_PREDICATES).contains(size);
        let size = || message!("must be from 1 to {}", MOST_PREDICATES);
        require(is_size(&self.span), "span", size())?;
        require(is_size(&self.inc), "inc", size())?;
        require(!self.subsets.is_empty() && self.subsets.iter().all(is_size), "subsets", size())?;
        let method = |name| setting("method").text(name);
        let is_styled = self.method == Method::Crisp && matches!(self.breaks, Breaks::Count(_));
        let rule = message!("is for {} with a count of {}", method("crisp"), setting("breaks"));
        require(is_styled || self.style == Style::Equal, "style", rule)?;
        let predicates = match &self.breaks {
            _ if self.method == Method::Dummy => {
                let rule = message!("is not for {}", method("dummy"));
                return require(self.labels.is_none(), "labels", rule);
            }
            &Breaks::Count(count) => {
                let fits = count >= 2 && is_size(&count) && is_size(&self.steps(count));
                let rule = "must be a list, or a count that gives 2 to 10000 intervals";
                require(fits, "breaks", rule.into())?;
                count
            }
            Breaks::At(points) => {
                let are_numbers = !points.iter().any(|point| point.is_nan());
                require(are_numbers, "breaks", "must be numbers".into())?;
                let (window, inc) = (self.window(), self.inc);
                let rest = points.len().checked_sub(window).filter(|rest| rest % inc == 0);
                let (two, three) = (window + inc, window + 2 * inc);
                let rule = message!("must list {}, {}, {}, … points here", window, two, three);
                require(rest.is_some(), "breaks", rule)?;
                rest.unwrap_or(0) / inc + 1
            }
        };
        let fits = self.labels.as_ref().is_none_or(|labels| labels.len() == predicates);
        require(fits, "labels", message!("must name each of the {} predicates", predicates))
    }

    /// The elementary intervals of `count` crisp predicates, or the finite points of fuzzy ones.
    pub(super) fn steps(&self, count: usize) -> usize {
        self.span + (count - 1) * self.inc
    }

    /// The number of breaks that one predicate covers.
    pub(super) fn window(&self) -> usize {
        self.span + if self.method == Method::Crisp { 1 } else { 2 }
    }
}
