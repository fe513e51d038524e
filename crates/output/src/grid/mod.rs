//! Any result as columns that own their cells.

#[cfg(feature = "arrow")]
mod arrow;
mod joined;

use cooccur_patterns::{TextOrder, Value, ValueType};
use cooccur_table::{Table, Values};
use cooccur_transactions::{Dictionary, Item, Labels, Rows};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::joined::{Joined, JoinedPart};
use crate::{Cell, Heading, Sheet, packed};

const ROWS_PER_TASK: usize = 1 << 13;

/// The cells of one column. Stored grids depend on the order of the variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GridColumn {
    /// An empty text is missing.
    Text(#[serde(with = "packed::texts")] Labels),
    /// Whole numbers.
    Integer(Vec<i64>),
    /// Numbers that may be infinite, or NaN where they are undefined.
    Real(Vec<f64>),
    /// Lists of items of [`Grid::item_labels`], each in the order of its labels unless the sheet
    /// [has its own](Sheet::has_ordered_items).
    Items(#[serde(with = "packed::rows")] Rows),
    /// True, false or missing.
    Boolean(Vec<Option<bool>>),
}

/// Typed, named columns that own their cells: any result in the form that a data frame takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    rows: usize,
    columns: Vec<(String, GridColumn)>,
    /// Those of the items.
    #[serde(with = "packed::texts")]
    labels: Labels,
}

impl Grid {
    /// A copy of the cells of a sheet, made on all threads.
    pub fn of_sheet(sheet: &impl Sheet) -> Self {
        let none = Dictionary::default();
        let dictionary = sheet.labels().unwrap_or(&none);
        let order = TextOrder::new(dictionary);
        // Ids follow the names, and one that is also a name shares its place.
        let mut labels = Dictionary::default();
        let mut ids = Vec::new();
        if dictionary.has_names() {
            labels = dictionary.all_shown().iter().collect();
            ids.extend(dictionary.labels().iter().map(|id| labels.intern(id)));
        }
        let column = |(at, heading): (usize, Heading<'_>)| {
            let data = match GridColumn::of(sheet, at, heading.value_type, &order) {
                GridColumn::Items(lists)
                    if heading.value_type == Some(ValueType::Ids) && !ids.is_empty() =>
                {
                    let lists = lists.iter().map(|list| list.iter().map(|&it| ids[it as usize]));
                    GridColumn::Items(lists.collect())
                }
                data => data,
            };
            (heading.name.to_owned(), data)
        };
        let columns = sheet.headings().into_par_iter().enumerate().map(column).collect();
        let labels =
            if ids.is_empty() { dictionary.labels().clone() } else { labels.into_labels() };
        Self { rows: sheet.rows(), columns, labels }
    }

    /// The columns of a table.
    pub fn of_table(table: Table) -> Self {
        let rows = table.rows();
        let data = |values| match values {
            Values::Boolean(truth) => {
                GridColumn::Boolean((0..rows).map(|row| truth.get(row)).collect())
            }
            Values::Numeric(numbers) => GridColumn::Real(numbers),
            Values::Categorical(all) => {
                GridColumn::Text((0..rows).map(|row| all.get(row).unwrap_or_default()).collect())
            }
        };
        let columns = table.into_columns().into_par_iter().map(|it| (it.name, data(it.values)));
        Self { rows, columns: columns.collect(), labels: Labels::default() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The columns in order, each with its name.
    pub fn columns(&self) -> &[(String, GridColumn)] {
        &self.columns
    }

    /// The labels of the items in the cells.
    pub fn item_labels(&self) -> &Labels {
        &self.labels
    }

    /// A copy of these `rows`, in this order. Panics if one is not there.
    #[must_use]
    pub fn select(&self, rows: &[usize]) -> Self {
        let take = |(name, data): &(String, GridColumn)| (name.clone(), data.take(rows));
        let columns = self.columns.par_iter().map(take).collect();
        Self { rows: rows.len(), columns, labels: self.labels.clone() }
    }

    /// The grid as the writers see it.
    pub fn sheet(&self) -> impl Sheet {
        GridSheet { grid: self, dictionary: self.labels.iter().collect() }
    }
}

impl GridColumn {
    fn of(sheet: &impl Sheet, column: usize, kind: Option<ValueType>, order: &TextOrder) -> Self {
        let (rows, cell) = (sheet.rows(), |row| sheet.cell_at(row, column));
        let cells = || (0..rows).into_par_iter().with_min_len(ROWS_PER_TASK).map(cell);
        let tasks = (0..rows).into_par_iter().step_by(ROWS_PER_TASK);
        let tasks = tasks.map(|first| (first..rows.min(first + ROWS_PER_TASK)).map(cell));
        macro_rules! inside {
            ($variant:pat => $value:expr) => {
                |cell| match cell {
                    $variant => $value,
                    _ => panic!("a cell has the type of its heading"),
                }
            };
        }
        match kind {
            Some(ValueType::Integer) => Self::Integer(
                cells().map(inside!(Cell::Value(Value::Integer(it)) => i64::from(it))).collect(),
            ),
            Some(ValueType::Real) => {
                Self::Real(cells().map(inside!(Cell::Value(Value::Real(it)) => it)).collect())
            }
            Some(ValueType::Boolean) => Self::Boolean(
                cells().map(inside!(Cell::Value(Value::Boolean(it)) => Some(it))).collect(),
            ),
            Some(ValueType::Items | ValueType::Ids) => {
                let items = inside!(Cell::Value(Value::Items(it) | Value::Ids(it)) => it);
                let parts = tasks.map(|cells| match sheet.has_ordered_items() {
                    true => cells.map(items).map(|items| items.iter().copied()).collect(),
                    false => sorted(cells.map(items), order),
                });
                let mut all = Rows::default();
                parts.collect::<Vec<_>>().iter().for_each(|part| all.append(part));
                Self::Items(all)
            }
            None => {
                let parts = tasks.map(|cells| cells.map(inside!(Cell::Text(it) => it)).collect());
                Self::Text(Labels::concat(&parts.collect::<Vec<_>>()))
            }
        }
    }

    fn take(&self, rows: &[usize]) -> Self {
        let rows = rows.iter().copied();
        match self {
            Self::Text(all) => Self::Text(rows.map(|row| &all[row]).collect()),
            Self::Integer(all) => Self::Integer(rows.map(|row| all[row]).collect()),
            Self::Real(all) => Self::Real(rows.map(|row| all[row]).collect()),
            Self::Items(all) => Self::Items(rows.map(|row| all[row].iter().copied()).collect()),
            Self::Boolean(all) => Self::Boolean(rows.map(|row| all[row]).collect()),
        }
    }
}

fn sorted<'a>(lists: impl Iterator<Item = &'a [Item]>, order: &TextOrder) -> Rows {
    let (mut rows, mut sorted) = (Rows::default(), Vec::new());
    for items in lists {
        order.sort_into(items, &mut sorted);
        rows.push(&sorted);
    }
    rows
}

struct GridSheet<'a> {
    grid: &'a Grid,
    dictionary: Dictionary,
}

impl Sheet for GridSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let value_type = |data: &GridColumn| match data {
            GridColumn::Text(_) | GridColumn::Boolean(_) => None,
            GridColumn::Integer(_) => Some(ValueType::Integer),
            GridColumn::Real(_) => Some(ValueType::Real),
            GridColumn::Items(_) => Some(ValueType::Items),
        };
        let columns = self.grid.columns.iter();
        columns.map(|(name, data)| Heading { name, value_type: value_type(data) }).collect()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(&self.dictionary)
    }

    fn rows(&self) -> usize {
        self.grid.rows
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        match &self.grid.columns[column].1 {
            GridColumn::Text(all) => Cell::Text(all[row].into()),
            GridColumn::Integer(all) => Cell::Value(Value::Integer(all[row] as u32)),
            GridColumn::Real(all) => Cell::Value(Value::Real(all[row])),
            GridColumn::Items(all) => Cell::Value(Value::Items(&all[row])),
            GridColumn::Boolean(all) => {
                Cell::Text(all[row].map_or("", |is| if is { "TRUE" } else { "FALSE" }).into())
            }
        }
    }
}
