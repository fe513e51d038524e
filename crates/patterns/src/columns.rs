//! Results as typed, named columns.

use std::fmt;
use std::str::FromStr;

use cooccur_message::{Explain, Message, message, setting};
use cooccur_transactions::Item;

use crate::{Kind, Measure, Pattern, Schema};

/// Something that can be said of each pattern of a result.
///
/// ```
/// use cooccur_patterns::{Column, Pattern, Value};
///
/// let support: Column = "support".parse()?;
/// assert_eq!(support.of(&Pattern::itemset(&[0, 1], 2, 8)), Value::Real(0.25));
/// # Ok::<(), cooccur_patterns::ColumnError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    /// The items of an itemset.
    Items,
    /// The left side of a rule.
    Lhs,
    /// The right side of a rule.
    Rhs,
    /// The same as [`Column::Items`] by their labels, which are their ids if they have names.
    Ids,
    /// The same of [`Column::Lhs`].
    LhsIds,
    /// The same of [`Column::Rhs`].
    RhsIds,
    /// The number of items, on both sides.
    Length,
    /// The number of baskets that hold all the items.
    Count,
    /// An interest measure. An itemset has only its support.
    Measure(Measure),
    /// [`Evidence::customers`](crate::Evidence::customers).
    Customers,
    /// [`Evidence::expected`](crate::Evidence::expected).
    Expected,
    /// The count over the expected count.
    Ratio,
    /// [`Evidence::precision`](crate::Evidence::precision).
    Precision,
    /// [`Evidence::holds`](crate::Evidence::holds).
    Holds,
    /// [`Evidence::value`](crate::Evidence::value).
    Value,
    /// The number of baskets that hold the left side.
    LhsCount,
    /// The number of baskets that hold the right side.
    RhsCount,
    /// The number of all baskets.
    Baskets,
    /// One of the counts of fuzzy rules, with their [`Schema::unit`]; see [`Column::for_schema`].
    Scaled(&'static Column, u32),
}

/// Which variant of [`Value`] a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// Lists of items.
    Items,
    /// Lists of items, by their ids.
    Ids,
    /// Whole numbers.
    Integer,
    /// Floating-point numbers.
    Real,
    /// True or false.
    Boolean,
}

impl ValueType {
    /// Whether it is a list of items, by either their names or their ids.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Items | Self::Ids)
    }
}

/// One cell of a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// Items of the result's dictionary, in no particular order. They are written as they are
    /// [shown](crate::Dictionary::shown).
    Items(&'a [Item]),
    /// The same, to be written as their labels.
    Ids(&'a [Item]),
    /// A whole number.
    Integer(u32),
    /// A number that may be infinite, or NaN where it is undefined.
    Real(f64),
    /// True or false.
    Boolean(bool),
}

/// A column was asked for that is not there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ColumnError {
    /// No column has this name.
    #[error("there is no column {0:?}; choose from {names}", names = all_names())]
    Unknown(String),
    /// The results are itemsets.
    #[error("only rules have `{0}`, and these are itemsets")]
    NeedsRules(Column),
    /// The results are rules.
    #[error("rules have `lhs` and `rhs` in place of `items`")]
    NeedsItemsets,
    /// The results lack that part of the evidence.
    #[error("only {} have `{}`", .0.holders(), .0)]
    NeedsEvidence(Column),
    /// The results are fuzzy rules.
    #[error("`{0}` needs whole counts, and these rules are fuzzy")]
    NeedsWholeCounts(Column),
}

impl Explain for ColumnError {
    fn explain(&self) -> Message {
        let cause = Message::from(self.to_string());
        match self {
            Self::NeedsRules(_) => cause.remedy(message!("add {}", setting("rules").switch(true))),
            _ => cause,
        }
    }
}

fn all_names() -> String {
    Column::all().map(Column::name).collect::<Vec<_>>().join(", ")
}

impl Column {
    /// [`Measure::Support`].
    pub const SUPPORT: Self = Self::Measure(Measure::Support);
    /// [`Measure::Confidence`].
    pub const CONFIDENCE: Self = Self::Measure(Measure::Confidence);
    /// [`Measure::Lift`].
    pub const LIFT: Self = Self::Measure(Measure::Lift);

    /// The parts of a pattern's [`Evidence`](crate::Evidence).
    pub const EVIDENCE: [Self; 6] =
        [Self::Customers, Self::Expected, Self::Ratio, Self::Precision, Self::Holds, Self::Value];

    /// The lists of items by their ids, which a view has if the items have names.
    pub const IDS: [Self; 3] = [Self::Ids, Self::LhsIds, Self::RhsIds];

    /// Every column.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Items, Self::Lhs, Self::Rhs]
            .into_iter()
            .chain(Self::IDS)
            .chain([Self::Length, Self::Count])
            .chain(Measure::ALL.map(Self::Measure))
            .chain(Self::EVIDENCE)
            .chain([Self::LhsCount, Self::RhsCount, Self::Baskets])
    }

    /// The column's name in files and options.
    pub fn name(self) -> &'static str {
        match self {
            Self::Items => "items",
            Self::Lhs => "lhs",
            Self::Rhs => "rhs",
            Self::Ids => "ids",
            Self::LhsIds => "lhs_ids",
            Self::RhsIds => "rhs_ids",
            Self::Value => "value",
            Self::Length => "length",
            Self::Count => "count",
            Self::Measure(measure) => measure.name(),
            Self::Customers => "customers",
            Self::Expected => "expected",
            Self::Ratio => "ratio",
            Self::Holds => "holds",
            Self::Precision => "precision",
            Self::LhsCount => "lhs_count",
            Self::RhsCount => "rhs_count",
            Self::Baskets => "baskets",
            Self::Scaled(count, _) => count.name(),
        }
    }

    /// The type of the column's values.
    pub fn value_type(self) -> ValueType {
        match self {
            Self::Items | Self::Lhs | Self::Rhs => ValueType::Items,
            Self::Ids | Self::LhsIds | Self::RhsIds => ValueType::Ids,
            Self::Scaled(Self::Baskets, _) => ValueType::Integer,
            Self::Measure(_)
            | Self::Expected
            | Self::Ratio
            | Self::Precision
            | Self::Value
            | Self::Scaled(..) => ValueType::Real,
            Self::Holds => ValueType::Boolean,
            Self::Length
            | Self::Count
            | Self::Customers
            | Self::LhsCount
            | Self::RhsCount
            | Self::Baskets => ValueType::Integer,
        }
    }

    /// Which results have a part of the evidence.
    fn holders(self) -> &'static str {
        match self {
            Self::Precision => "the results of `mine`, on the baskets they were mined from,",
            Self::Holds => "results that are measured on other baskets",
            Self::Customers => "results that are tested on baskets with customers",
            Self::Value => "results that are tested on baskets with values or prices",
            _ => "the results of `mine`, and those that are measured on other baskets,",
        }
    }

    /// Fails unless results with this schema have the column.
    pub fn check(self, schema: &Schema) -> Result<(), ColumnError> {
        let is_rules = schema.kind == Kind::Rules;
        match self {
            Self::Items | Self::Ids if is_rules => Err(ColumnError::NeedsItemsets),
            Self::Measure(Measure::FisherP) if schema.unit > 1 => {
                Err(ColumnError::NeedsWholeCounts(self))
            }
            _ if !schema.has_evidence && Self::EVIDENCE.contains(&self) => {
                Err(ColumnError::NeedsEvidence(self))
            }
            Self::Customers if !schema.has_customers => Err(ColumnError::NeedsEvidence(self)),
            Self::Value if !schema.has_value => Err(ColumnError::NeedsEvidence(self)),
            Self::LhsIds | Self::RhsIds if !is_rules => Err(ColumnError::NeedsRules(self)),
            Self::Precision if schema.is_held_out => Err(ColumnError::NeedsEvidence(self)),
            Self::Holds if !schema.is_held_out => Err(ColumnError::NeedsEvidence(self)),
            Self::Lhs | Self::Rhs | Self::LhsCount | Self::RhsCount | Self::Measure(_)
                if !is_rules && self != Self::SUPPORT =>
            {
                Err(ColumnError::NeedsRules(self))
            }
            _ => Ok(()),
        }
    }

    /// The column that has this one's meaning for results with this schema. Views and narrowings
    /// apply it themselves.
    #[must_use]
    pub fn for_schema(self, schema: &Schema) -> Self {
        let counts = &[Self::Count, Self::LhsCount, Self::RhsCount, Self::Baskets];
        match counts.iter().find(|count| count.name() == self.name()) {
            Some(count) if schema.unit > 1 => Self::Scaled(count, schema.unit),
            Some(&count) => count,
            None => self,
        }
    }

    /// The column's value for a pattern.
    #[inline]
    pub fn of<'a>(self, pattern: &Pattern<'a>) -> Value<'a> {
        let Pattern { lhs, rhs, counts, evidence } = *pattern;
        match self {
            Self::Items | Self::Lhs => Value::Items(lhs),
            Self::Rhs => Value::Items(rhs),
            Self::Ids | Self::LhsIds => Value::Ids(lhs),
            Self::RhsIds => Value::Ids(rhs),
            Self::Value => Value::Real(evidence.map_or(f64::NAN, |found| found.value)),
            Self::Length => Value::Integer(pattern.length() as u32),
            Self::Count => Value::Integer(counts.both),
            Self::Measure(measure) => Value::Real(measure.of(counts)),
            Self::Expected => Value::Real(evidence.map_or(f64::NAN, |found| found.expected)),
            Self::Precision => Value::Real(evidence.map_or(f64::NAN, |found| found.precision)),
            Self::Ratio => Value::Real(
                evidence.map_or(f64::NAN, |found| f64::from(counts.both) / found.expected),
            ),
            Self::Customers => Value::Integer(evidence.map_or(0, |found| found.customers)),
            Self::Holds => Value::Boolean(evidence.is_some_and(|found| found.holds)),
            Self::LhsCount => Value::Integer(counts.lhs),
            Self::RhsCount => Value::Integer(counts.rhs),
            Self::Baskets => Value::Integer(counts.rows),
            Self::Scaled(count, unit) => count.in_baskets(pattern, unit),
        }
    }

    /// Kept apart so that [`Column::of`] is not recursive, and can be inlined.
    #[inline(never)]
    fn in_baskets(self, pattern: &Pattern<'_>, unit: u32) -> Value<'static> {
        match self {
            Self::Baskets => Value::Integer(pattern.counts.rows / unit),
            _ => Value::Real(self.number(pattern) / f64::from(unit)),
        }
    }

    /// The column's value as a number: 1 for true, and NaN for a list of items.
    #[inline]
    pub fn number(self, pattern: &Pattern<'_>) -> f64 {
        match self.of(pattern) {
            Value::Items(_) | Value::Ids(_) => f64::NAN,
            Value::Integer(value) => value.into(),
            Value::Real(value) => value,
            Value::Boolean(value) => value.into(),
        }
    }

    /// Whether all members of a [`Family`](crate::Family) have the same value.
    pub fn is_shared_by_family(self) -> bool {
        !matches!(self, Self::Items | Self::Lhs | Self::Ids | Self::LhsIds | Self::Length)
    }
}

impl Schema {
    /// The same with the evidence that goes with these columns, as a saved file has them.
    #[must_use]
    pub fn with_evidence_of(self, has: impl Fn(Column) -> bool) -> Self {
        let is_held_out = has(Column::Holds) && !has(Column::Precision);
        let has_evidence = is_held_out || has(Column::Precision);
        let has_customers = has_evidence && has(Column::Customers);
        let has_value = has_evidence && has(Column::Value);
        Self { has_evidence, has_customers, has_value, is_held_out, ..self }
    }
}

impl From<Measure> for Column {
    fn from(measure: Measure) -> Self {
        Self::Measure(measure)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Column {
    type Err = ColumnError;

    /// Reads a name in any case, with a hyphen or a space in place of an underscore.
    fn from_str(name: &str) -> Result<Self, ColumnError> {
        let plain = name.trim().to_lowercase().replace(['-', ' '], "_");
        let found = Self::all().find(|column| column.name() == plain);
        found.ok_or_else(|| ColumnError::Unknown(name.to_owned()))
    }
}

cooccur_message::serde_as_text!(Column);

/// The columns in which a result is shown: its items, its count, and a choice of others.
///
/// ```
/// use cooccur_patterns::{Kind, Measure, Schema, View};
///
/// let schema = Schema::new(Kind::Rules, Default::default());
/// let names = |view: View| view.columns().iter().map(|c| c.name()).collect::<Vec<_>>().join(" ");
/// assert_eq!(names(View::new(&schema)), "lhs rhs count support confidence lift");
///
/// let view = View::showing(&schema, [Measure::Phi.into()])?;
/// assert_eq!(names(view.lossless()), "lhs rhs count phi lhs_count rhs_count baskets");
/// # Ok::<(), cooccur_patterns::ColumnError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    schema: Schema,
    columns: Vec<Column>,
}

impl View {
    /// The short default: support, confidence, lift and the evidence, where the result has them.
    pub fn new(schema: &Schema) -> Self {
        let measures = [Column::SUPPORT, Column::CONFIDENCE, Column::LIFT];
        Self::bare(schema).with(measures).with(Column::EVIDENCE)
    }

    /// Every column that the result has.
    pub fn full(schema: &Schema) -> Self {
        Self::bare(schema).with(Column::all().filter(|column| !Column::IDS.contains(column)))
    }

    /// The items and the count, followed by `columns`. Fails if the result lacks one.
    pub fn showing(
        schema: &Schema,
        columns: impl IntoIterator<Item = Column>,
    ) -> Result<Self, ColumnError> {
        columns.into_iter().try_fold(Self::bare(schema), |view, column| {
            column.check(schema).map(|()| view.with([column]))
        })
    }

    fn bare(schema: &Schema) -> Self {
        let empty = Self { schema: schema.clone(), columns: Vec::new() };
        let ids = Column::IDS.into_iter().filter(|_| schema.dictionary.has_names());
        empty.with([Column::Items, Column::Lhs, Column::Rhs]).with(ids).with([Column::Count])
    }

    /// Appends those of `columns` that the result has and the view lacks.
    #[must_use]
    pub fn with(mut self, columns: impl IntoIterator<Item = Column>) -> Self {
        for column in columns.into_iter().map(|column| column.for_schema(&self.schema)) {
            if column.check(&self.schema).is_ok() && !self.columns.contains(&column) {
                self.columns.push(column);
            }
        }
        self
    }

    /// Appends the evidence and the counts, from which every other column follows.
    #[must_use]
    pub fn lossless(self) -> Self {
        let counts = [Column::LhsCount, Column::RhsCount, Column::Baskets];
        self.with([Column::Customers, Column::Expected, Column::Precision, Column::Holds])
            .with([Column::Value])
            .with(counts)
    }

    /// The schema of the result.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The columns in order. They begin with `items`, or with `lhs` and `rhs`, then their ids if
    /// the items have names, and then `count`.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }
}
