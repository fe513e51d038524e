//! A long result that repeats the rows of a few short ones.

use cooccur::write;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::{Grid, objects};
use crate::job::Job;
use crate::output::Target;

#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Joined(pub write::Joined);

#[pymethods]
impl Joined {
    /// It is stored as the plain grid.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((py.get_type::<Grid>(), self.grid(py, &Job::new(None, Vec::new())?)?.__getnewargs__()))
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }

    fn names(&self) -> Vec<&str> {
        let columns = self.0.parts().iter().flat_map(|part| part.distinct.columns());
        columns.map(|(name, _)| name.as_str()).collect()
    }

    fn take(&self, py: Python<'_>, job: &Job, rows: Vec<usize>) -> PyResult<Self> {
        job.run(py, |_| Ok(Self(self.0.select(&rows))))
    }

    fn grid(&self, py: Python<'_>, job: &Job) -> PyResult<Grid> {
        job.run(py, |_| Ok(Grid(self.0.to_grid().into())))
    }

    /// Each part's distinct rows, and for each row of the whole its place there, as 32-bit numbers.
    fn parts<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Grid, Bound<'py, PyAny>)>> {
        let part = |it: &write::JoinedPart| {
            Ok((Grid(it.distinct.clone()), objects::packed(py, &it.picks, |it| it.to_ne_bytes())?))
        };
        self.0.parts().iter().map(part).collect()
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        self.grid(py, job)?.save(py, job, target)
    }
}
