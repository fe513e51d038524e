//! Any result as columns, on their way to Python.

mod joined;
mod objects;

use std::sync::Arc;

use arrow_array::RecordBatchIterator;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use cooccur::write::{self, Sheet, Table};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};

pub(crate) use self::joined::Joined;
pub(crate) use self::objects::Strings;
use crate::job::Job;
use crate::output::Target;
use crate::stored;

#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Grid(Arc<write::Grid>);

impl Grid {
    pub(crate) fn of_sheet(sheet: &impl Sheet) -> Self {
        Self(write::Grid::of_sheet(sheet).into())
    }

    pub(crate) fn of_table(table: Table) -> Self {
        Self(write::Grid::of_table(table).into())
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn unpickle(state: &[u8]) -> PyResult<Self> {
        stored::from_bytes(state).map(|grid| Self(Arc::new(grid)))
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (stored::to_bytes(&*self.0),)
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }

    fn names(&self) -> Vec<&str> {
        self.0.columns().iter().map(|(name, _)| name.as_str()).collect()
    }

    fn take(&self, py: Python<'_>, job: &Job, rows: Vec<usize>) -> PyResult<Self> {
        job.run(py, |_| Ok(Self(self.0.select(&rows).into())))
    }

    /// The type and the cells of each column, or of `only` one, with items as tuples or as `sets`.
    #[pyo3(signature = (sets, only = None))]
    fn objects<'py>(
        &self,
        py: Python<'py>,
        sets: bool,
        only: Option<&str>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let labels = Strings::new(py, self.0.item_labels());
        let objects = PyDict::new(py);
        for (name, data) in
            self.0.columns().iter().filter(|it| only.is_none_or(|only| only == it.0))
        {
            py.check_signals()?;
            objects.set_item(name, objects::column(data, &labels, sets)?)?;
        }
        Ok(objects)
    }

    fn arrow_stream<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyCapsule>> {
        let batch = job.run(py, |_| Ok(self.0.to_arrow()))?;
        let batches = RecordBatchIterator::new([Ok(batch.clone())], batch.schema());
        let stream = FFI_ArrowArrayStream::new(Box::new(batches));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        target.sheet(py, job, &self.0.sheet())
    }
}
