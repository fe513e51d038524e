//! Any result as columns that own their cells, ready to be handed to Python.

mod arrow;
mod objects;

use cooccur::dig::{Table, Values};
use cooccur::write::{self, Cell, Heading, Sheet};
use cooccur::{Dictionary, Item, Rows, TextOrder, Texts, Value, ValueType};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::objects::Strings;
use crate::job::Job;
use crate::output::Target;
use crate::stored;

const ROWS_PER_TASK: usize = 1 << 13;

/// The cells of one column. Pickles depend on the order of the variants.
#[derive(Serialize, Deserialize)]
enum Data {
    /// An empty text is missing.
    Text(#[serde(with = "stored::texts")] Texts),
    Integer(Vec<i64>),
    Real(Vec<f64>),
    /// Each list is in the order of its labels.
    Items(#[serde(with = "stored::rows")] Rows),
    Boolean(Vec<Option<bool>>),
}

/// Typed, named columns.
#[pyclass(frozen, module = "cooccur._core")]
#[derive(Serialize, Deserialize)]
pub(crate) struct Grid {
    rows: usize,
    columns: Vec<(String, Data)>,
    /// Those of the items.
    #[serde(with = "stored::texts")]
    labels: Texts,
}

impl Grid {
    pub(crate) fn of_sheet(sheet: &impl Sheet) -> Self {
        let none = Dictionary::default();
        let dictionary = sheet.labels().unwrap_or(&none);
        let order = TextOrder::new(dictionary);
        let column = |(at, heading): (usize, Heading<'_>)| {
            (heading.name.to_owned(), Data::of(sheet, at, heading.value_type, &order))
        };
        let columns = sheet.headings().into_par_iter().enumerate().map(column).collect();
        Self { rows: sheet.rows(), columns, labels: dictionary.labels().clone() }
    }

    pub(crate) fn of_table(table: Table) -> Self {
        let rows = table.rows();
        let data = |values| match values {
            Values::Boolean(truth) => Data::Boolean((0..rows).map(|row| truth.get(row)).collect()),
            Values::Numeric(numbers) => Data::Real(numbers),
            Values::Categorical(all) => {
                Data::Text((0..rows).map(|row| all.get(row).unwrap_or_default()).collect())
            }
        };
        let columns = table.into_columns().into_par_iter().map(|it| (it.name, data(it.values)));
        Self { rows, columns: columns.collect(), labels: Texts::default() }
    }
}

impl Data {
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
            Some(ValueType::Items) => {
                let items = inside!(Cell::Value(Value::Items(items)) => items);
                let parts = tasks.map(|cells| sorted(cells.map(items), order));
                let mut all = Rows::default();
                parts.collect::<Vec<_>>().iter().for_each(|part| all.append(part));
                Self::Items(all)
            }
            None => {
                let parts = tasks.map(|cells| cells.map(inside!(Cell::Text(it) => it)).collect());
                Self::Text(Texts::concat(&parts.collect::<Vec<_>>()))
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

#[pymethods]
impl Grid {
    #[new]
    fn unpickle(state: &[u8]) -> PyResult<Self> {
        stored::from_bytes(state)
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (stored::to_bytes(self),)
    }

    fn __len__(&self) -> usize {
        self.rows
    }

    fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn take(&self, py: Python<'_>, job: &Job, rows: Vec<usize>) -> PyResult<Self> {
        let take = |(name, data): &(String, Data)| (name.clone(), data.take(&rows));
        let columns = job.run(py, |_| Ok(self.columns.par_iter().map(take).collect()))?;
        Ok(Self { rows: rows.len(), columns, labels: self.labels.clone() })
    }

    /// The type and the cells of each column, or of `only` one, with items as tuples or as `sets`.
    #[pyo3(signature = (sets, only = None))]
    fn objects<'py>(
        &self,
        py: Python<'py>,
        sets: bool,
        only: Option<&str>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let labels = Strings::new(py, &self.labels);
        let objects = PyDict::new(py);
        for (name, data) in self.columns.iter().filter(|it| only.is_none_or(|only| only == it.0)) {
            py.check_signals()?;
            objects.set_item(name, objects::column(data, &labels, sets)?)?;
        }
        Ok(objects)
    }

    fn arrow_stream<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyCapsule>> {
        let stream = job.run(py, |_| Ok(arrow::stream(self)))?;
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        let format = target.format()?;
        target.write(py, job, |output, control| {
            let sheet = GridSheet { grid: self, dictionary: self.labels.iter().collect() };
            write::sheet(&sheet, format, output, control).map(drop)
        })
    }
}

struct GridSheet<'a> {
    grid: &'a Grid,
    dictionary: Dictionary,
}

impl Sheet for GridSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let value_type = |data: &Data| match data {
            Data::Text(_) | Data::Boolean(_) => None,
            Data::Integer(_) => Some(ValueType::Integer),
            Data::Real(_) => Some(ValueType::Real),
            Data::Items(_) => Some(ValueType::Items),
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
            Data::Text(all) => Cell::Text(all[row].into()),
            Data::Integer(all) => Cell::Value(Value::Integer(all[row] as u32)),
            Data::Real(all) => Cell::Value(Value::Real(all[row])),
            Data::Items(all) => Cell::Value(Value::Items(&all[row])),
            Data::Boolean(all) => {
                Cell::Text(all[row].map_or("", |is| if is { "TRUE" } else { "FALSE" }).into())
            }
        }
    }
}
