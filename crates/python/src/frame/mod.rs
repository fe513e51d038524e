//! Data frames of any library, as the readers see them. No column is copied or made dense.

mod arrow;
mod numpy;
mod part;

use std::borrow::Cow;
use std::ops::Range;

use cooccur::Texts;
use cooccur::dig::{Categories, Truth, Values};
use cooccur::read::{self, Marks, Records};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use self::part::{Cell, Part, part};
use crate::error::bad_data;

/// So many rows of one task's columns stay in the cache, if the frame is stored row by row.
const ROWS_PER_BLOCK: usize = 1 << 11;

/// What a column says of its own type.
enum Kind {
    Boolean,
    Numeric,
    /// Labels, with their scale if they are ordered.
    Categories(Option<Vec<String>>),
    /// Nothing: its cells are to be read like those of a file.
    Text,
}

impl Kind {
    fn categories(scale: Option<&dyn Part>) -> Self {
        let labels = |scale: &dyn Part| {
            (0..scale.len()).map(|at| scale.cell(at).text().trim().to_owned()).collect()
        };
        Self::Categories(scale.map(labels))
    }
}

/// One column of a data frame.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Column {
    parts: Vec<Box<dyn Part>>,
    /// The first row of each part, and the number of all rows.
    starts: Vec<usize>,
    kind: Kind,
}

#[pymethods]
impl Column {
    #[staticmethod]
    fn of_arrow(capsule: &Bound<'_, PyCapsule>) -> PyResult<Vec<(String, Self)>> {
        arrow::columns(capsule)
    }

    #[staticmethod]
    fn of_array(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (cells, kind) = numpy::dense(array)?;
        Ok(Self::new(vec![cells], kind))
    }

    #[staticmethod]
    fn of_sparse(len: usize, rows: PyBuffer<i32>, values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (rows, (values, kind)) = (rows.to_vec(values.py())?, numpy::dense(values)?);
        Ok(Self::new(vec![Box::new(numpy::Sparse { len, rows, values })], kind))
    }

    /// Positions in `levels`. `ordered` is `None` unless they are categories.
    #[staticmethod]
    fn of_codes(
        codes: &Bound<'_, PyAny>,
        levels: Vec<pyo3::pybacked::PyBackedStr>,
        ordered: Option<bool>,
    ) -> PyResult<Self> {
        let levels = Texts::from_iter(levels);
        let levels = part(levels.len(), levels, |levels, at| Cell::Text(levels[at].into()));
        let kind = ordered.map_or(Kind::Text, |is| Kind::categories(is.then_some(&*levels)));
        Ok(Self::new(vec![part::coded(numpy::dense(codes)?.0, levels)], kind))
    }

    /// A column of the same length that counts from 0.
    fn positions(&self) -> Self {
        Self::new(vec![part(self.len(), (), |(), at| Cell::Integer(at as i64))], Kind::Numeric)
    }
}

impl Column {
    fn new(parts: Vec<Box<dyn Part>>, kind: Kind) -> Self {
        let mut starts = vec![0];
        parts.iter().for_each(|part| starts.push(starts[starts.len() - 1] + part.len()));
        Self { parts, starts, kind }
    }

    fn len(&self) -> usize {
        self.starts[self.parts.len()]
    }

    /// The part that holds a row, and all rows of that part.
    fn part_at(&self, row: usize) -> (&dyn Part, Range<usize>) {
        let at = self.starts.partition_point(|&start| start <= row) - 1;
        (&*self.parts[at], self.starts[at]..self.starts[at + 1])
    }

    fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.parts.iter().flat_map(|part| (0..part.len()).map(|at| part.cell(at)))
    }

    fn mark(&self, mut rows: Range<usize>, marks: &mut Marks) {
        while !rows.is_empty() {
            let (part, own) = self.part_at(rows.start);
            let end = own.end.min(rows.end);
            part.mark(rows.start - own.start..end - own.start, own.start, marks);
            rows.start = end;
        }
    }

    fn categories(&self, scale: Option<&[String]>) -> Categories {
        let label = |text| match text {
            Cow::Borrowed(text) => Cow::Borrowed(str::trim(text)),
            owned => owned,
        };
        let labels = self.cells().map(|cell| Some(label(cell.text())).filter(|it| !it.is_empty()));
        let categories = Categories::from_iter(labels);
        scale.and_then(|scale| categories.in_order(scale).ok()).unwrap_or(categories)
    }
}

/// Named columns, from a list of pairs.
pub(crate) struct Frame {
    names: Vec<String>,
    columns: Vec<Py<Column>>,
    rows: usize,
}

impl FromPyObject<'_, '_> for Frame {
    type Error = PyErr;

    fn extract(pairs: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let pairs: Vec<(String, Py<Column>)> = pairs.extract()?;
        let (names, columns): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let rows = columns.first().map_or(0, |column| column.get().len());
        if columns.iter().any(|column| column.get().len() != rows) {
            return Err(bad_data("the columns differ in length"));
        }
        Ok(Self { names, columns, rows })
    }
}

impl read::Frame for Frame {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn rows(&self) -> usize {
        self.rows
    }

    fn push_rows(&self, mut rows: Range<usize>, columns: &[Option<usize>], records: &mut Records) {
        while !rows.is_empty() {
            let part = |column: usize| self.columns[column].get().part_at(rows.start);
            let parts = Vec::from_iter(columns.iter().map(|column| column.map(part)));
            let end = parts.iter().flatten().map(|(_, own)| own.end).fold(rows.end, usize::min);
            for row in rows.start..end {
                for part in &parts {
                    match part {
                        Some((part, own)) => part.push(row - own.start, records),
                        None => records.push_text(""),
                    }
                }
                records.end_row();
            }
            rows.start = end;
        }
    }

    fn marks(&self, columns: &[usize]) -> Option<Vec<Marks>> {
        let columns = Vec::from_iter(columns.iter().map(|&column| self.columns[column].get()));
        if !columns.iter().all(|column| matches!(column.kind, Kind::Boolean | Kind::Numeric)) {
            return None;
        }
        let mut all = vec![Marks::default(); columns.len()];
        for first in (0..self.rows).step_by(ROWS_PER_BLOCK) {
            for (column, marks) in columns.iter().zip(&mut all) {
                column.mark(first..self.rows.min(first + ROWS_PER_BLOCK), marks);
            }
        }
        Some(all)
    }

    fn values(&self, column: usize) -> Option<Values> {
        let column = self.columns[column].get();
        let numbers = column.cells().map(|cell| cell.number());
        Some(match &column.kind {
            Kind::Boolean => Values::Boolean(Truth::from_iter(
                numbers.map(|it| (!it.is_nan()).then_some(it > 0.0)),
            )),
            // Rounding would merge long codes, which are labels in a file too.
            Kind::Numeric if column.cells().any(|cell| cell.is_long_code()) => return None,
            Kind::Numeric => Values::Numeric(numbers.collect()),
            Kind::Categories(scale) => Values::Categorical(column.categories(scale.as_deref())),
            Kind::Text => return None,
        })
    }
}
