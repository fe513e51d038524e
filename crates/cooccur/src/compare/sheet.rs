//! Differences as a table.

use cooccur_output::{Cell, Heading, Sheet};
use cooccur_pairs::{Difference, Differences};
use cooccur_patterns::{Value, ValueType};
use cooccur_transactions::Dictionary;

/// A name, a type unless it is text, and the cell of a pair and the rank of one of its groups.
type Column = (&'static str, Option<ValueType>, fn(Difference<'_>, usize) -> Cell<'_>);

const INTEGER: Option<ValueType> = Some(ValueType::Integer);
const REAL: Option<ValueType> = Some(ValueType::Real);

const OF_GROUP: [Column; 5] = [
    ("items", Some(ValueType::Items), |it, _| Cell::Value(Value::Items(it.items))),
    ("group", None, |it, rank| Cell::Text(it.group(rank).0.into())),
    ("count", INTEGER, |it, rank| integer(it.group(rank).1.count)),
    ("expected", REAL, |it, rank| real(it.group(rank).1.expected)),
    ("ratio", REAL, |it, rank| real(it.group(rank).1.ratio())),
];
const IDS: Column = ("ids", Some(ValueType::Ids), |it, _| Cell::Value(Value::Ids(it.items)));
const CUSTOMERS: Column = ("customers", INTEGER, |it, _| integer(it.customers.unwrap_or(0)));
const OF_PAIR: [Column; 5] = [
    ("rest_count", INTEGER, |it, _| integer(it.rest().count)),
    ("rest_ratio", REAL, |it, _| real(it.rest().ratio())),
    ("weakest", None, |it, _| Cell::Text(it.weakest().0.into())),
    ("weakest_ratio", REAL, |it, _| real(it.weakest().1.ratio())),
    ("precision", REAL, |it, _| real(it.precision)),
];

fn integer(number: u32) -> Cell<'static> {
    Cell::Value(Value::Integer(number))
}

fn real(number: f64) -> Cell<'static> {
    Cell::Value(Value::Real(number))
}

/// Differences as a table, with one row for each pair or for each of its groups. If the items
/// have names, their `ids` follow them.
#[derive(Clone, Debug)]
pub struct DifferenceSheet<'a> {
    differences: &'a Differences,
    /// Each a pair, and the rank of one of its groups.
    rows: Vec<(usize, usize)>,
    columns: Vec<Column>,
}

impl<'a> DifferenceSheet<'a> {
    /// For each pair, its `items`; the `group` where it is strongest, with `count`, `customers` if
    /// known, `expected` and `ratio` there; `rest_count` and `rest_ratio` in all others; the
    /// `weakest` group and `weakest_ratio`; and `precision`.
    pub fn of_pairs(differences: &'a Differences) -> Self {
        let mut columns = [OF_GROUP, OF_PAIR].concat();
        if differences.has_customers() {
            columns.insert(3, CUSTOMERS);
        }
        Self::new(differences, (0..differences.len()).map(|pair| (pair, 0)).collect(), columns)
    }

    /// For each group of each pair, the strongest first: `items`, `group`, `count`, `expected` and
    /// `ratio`.
    pub fn of_groups(differences: &'a Differences) -> Self {
        let ranks = |pair| (0..differences.get(pair).groups().len()).map(move |rank| (pair, rank));
        Self::new(differences, (0..differences.len()).flat_map(ranks).collect(), OF_GROUP.into())
    }

    fn new(
        differences: &'a Differences,
        rows: Vec<(usize, usize)>,
        mut columns: Vec<Column>,
    ) -> Self {
        if differences.dictionary().has_names() {
            columns.insert(1, IDS);
        }
        Self { differences, rows, columns }
    }
}

impl Sheet for DifferenceSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        self.columns.iter().map(|&(name, value_type, _)| Heading { name, value_type }).collect()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(self.differences.dictionary())
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let (pair, rank) = self.rows[row];
        self.columns[column].2(self.differences.get(pair), rank)
    }
}
