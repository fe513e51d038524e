//! Tables that pair patterns with baskets.

use std::io::Write;

use cooccur_patterns::{Column, Control, Patterns, Recommendation, Value, ValueType, View};
use cooccur_transactions::{Dictionary, Rows, Transactions};

use super::{Cell, Format, Heading, Joined, JoinedPart, Sheet, WriteError};

/// A column of a [`Listing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The id of the row's basket.
    Basket,
    /// The place of a recommendation among those for its basket, from 1.
    Rank,
    /// The recommended item.
    Item,
    /// Its id, if the items have names.
    Id,
    /// A column of the row's pattern.
    Column(Column),
}

impl Field {
    /// The name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Basket => "basket",
            Self::Rank => "rank",
            Self::Item => "item",
            Self::Id => "id",
            Self::Column(column) => column.name(),
        }
    }

    pub(crate) fn heading(self) -> Heading<'static> {
        Heading { name: self.name(), value_type: self.value_type() }
    }

    /// The type of its [`Cell::Value`]s, or `None` if it holds [`Cell::Text`].
    pub fn value_type(self) -> Option<ValueType> {
        match self {
            Self::Basket | Self::Item | Self::Id => None,
            Self::Rank => Some(ValueType::Integer),
            Self::Column(column) => Some(column.value_type()),
        }
    }
}

/// A table whose rows each have a pattern, and perhaps a basket: the form in which
/// recommendations and supporting baskets are written or shown.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    patterns: &'a Patterns,
    entries: Entries<'a>,
    fields: Vec<Field>,
    /// The most recommendations that one pattern can make.
    widest: usize,
}

#[derive(Clone, Copy, Debug)]
enum Entries<'a> {
    Patterns,
    Recommendations(&'a Transactions, &'a [Recommendation]),
    Supporting(&'a Transactions, &'a Rows),
}

impl<'a> Listing<'a> {
    /// One row for each pattern, with the columns of `view`.
    pub fn patterns(patterns: &'a Patterns, view: &View) -> Self {
        Self::new(patterns, Entries::Patterns, &[], view)
    }

    /// One row for each recommendation: `basket`, `rank`, `item`, and the rule behind it.
    pub fn recommendations(
        found: &'a [Recommendation],
        baskets: &'a Transactions,
        rules: &'a Patterns,
        view: &View,
    ) -> Self {
        let mut leading = vec![Field::Basket, Field::Rank, Field::Item];
        leading.extend(rules.schema().dictionary.has_names().then_some(Field::Id));
        Self::new(rules, Entries::Recommendations(baskets, found), &leading, view)
    }

    /// One row for each basket of [`Patterns::supporting_baskets`]: `basket`, and the pattern.
    pub fn supporting(
        found: &'a Rows,
        baskets: &'a Transactions,
        patterns: &'a Patterns,
        view: &View,
    ) -> Self {
        Self::new(patterns, Entries::Supporting(baskets, found), &[Field::Basket], view)
    }

    fn new(patterns: &'a Patterns, entries: Entries<'a>, leading: &[Field], view: &View) -> Self {
        let columns = view.columns().iter().copied().map(Field::Column);
        let widest = match entries {
            Entries::Recommendations(..) => {
                patterns.iter().map(|it| it.rhs.len()).fold(1, usize::max)
            }
            _ => 1,
        };
        Self { patterns, entries, fields: leading.iter().copied().chain(columns).collect(), widest }
    }

    /// The columns in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The labels of the items in the cells.
    pub fn dictionary(&self) -> &'a Dictionary {
        &self.patterns.schema().dictionary
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self.entries {
            Entries::Patterns => self.patterns.len(),
            Entries::Recommendations(_, found) => found.len(),
            Entries::Supporting(_, found) => found.values().len(),
        }
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A cell. Panics unless the listing has the row and the field.
    #[inline]
    pub fn cell(&self, row: usize, field: Field) -> Cell<'a> {
        match (field, self.entries) {
            (Field::Column(column), _) => Cell::Value(column.of(&self.patterns.get(self.at(row)))),
            (Field::Basket, Entries::Supporting(baskets, found)) => {
                Cell::Text(baskets.id(found.values()[row] as usize))
            }
            (Field::Basket, Entries::Recommendations(baskets, found)) => {
                Cell::Text(baskets.id(found[row].basket))
            }
            (Field::Rank, Entries::Recommendations(_, found)) => {
                Cell::Value(Value::Integer(found[row].rank))
            }
            (Field::Item, Entries::Recommendations(_, found)) => {
                Cell::Text(self.dictionary().shown(found[row].item).into())
            }
            (Field::Id, Entries::Recommendations(_, found)) => {
                Cell::Text(self.dictionary().label(found[row].item).into())
            }
            _ => panic!("the listing has no `{}`", field.name()),
        }
    }

    /// The position of a row's pattern.
    #[inline]
    fn at(&self, row: usize) -> usize {
        let holder = |rows: &Rows| rows.bounds().partition_point(|&at| at <= row) - 1;
        match self.entries {
            Entries::Patterns => row,
            Entries::Recommendations(_, found) => found[row].rule,
            Entries::Supporting(_, found) => holder(found),
        }
    }

    /// A copy of the cells, in which each basket and each pattern is stored once.
    pub fn joined(&self) -> Joined {
        let (rest, part) = (self.fields.len(), |columns, key: &dyn Fn(usize) -> usize| {
            JoinedPart::of(self, columns, key)
        });
        let last = || part(self.repeating_from().unwrap_or(0)..rest, &|row| self.repeat_key(row));
        let leading = || match self.entries {
            Entries::Patterns => vec![],
            Entries::Supporting(_, found) => vec![part(0..1, &|row| found.values()[row] as usize)],
            Entries::Recommendations(_, found) => vec![
                part(0..1, &|row| found[row].basket),
                part(1..2, &|row| found[row].rank as usize),
            ],
        };
        let (mut parts, last) = rayon::join(leading, last);
        parts.push(last);
        Joined(parts)
    }

    /// Fails unless listings can be written in `format`: CSV, TSV, JSON, JSONL or Parquet.
    pub fn check(format: Format) -> Result<(), WriteError> {
        format.check_sheet("a list of baskets")
    }

    /// Writes the table, and gives `out` back.
    pub fn write<W: Write + Send>(
        &self,
        format: Format,
        out: W,
        control: &Control,
    ) -> Result<W, WriteError> {
        Self::check(format)?;
        super::sheet(self, format, out, control)
    }
}

impl Sheet for Listing<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        self.fields.iter().map(|field| field.heading()).collect()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(self.dictionary())
    }

    fn repeating_from(&self) -> Option<usize> {
        match self.entries {
            Entries::Patterns => None,
            Entries::Supporting(..) => Some(1),
            Entries::Recommendations(..) => Some(2),
        }
    }

    #[inline]
    fn repeat_key(&self, row: usize) -> usize {
        match self.entries {
            Entries::Recommendations(_, found) if self.widest > 1 => {
                let Recommendation { rule, item, .. } = found[row];
                let before = self.patterns.get(rule).rhs.iter().take_while(|&&it| it != item);
                rule * self.widest + before.count()
            }
            _ => self.at(row),
        }
    }

    fn rows(&self) -> usize {
        self.len()
    }

    #[inline]
    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        self.cell(row, self.fields[column])
    }
}
