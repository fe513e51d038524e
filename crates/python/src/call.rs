//! A call of a job on baskets.

use cooccur::read::Loaded;
use cooccur::{Context, ItemConditions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::baskets::Baskets;
use crate::error::exception;
use crate::job::Job;
use crate::options::{Options, Settings, settings};

/// The job, a function that gives its baskets with some `attributes`, and the keywords of its settings.
#[derive(FromPyObject)]
pub(crate) struct Call<'py>(Bound<'py, Job>, Bound<'py, PyAny>, Bound<'py, PyDict>);

impl Call<'_> {
    /// Does `work` with the settings. No data is read unless they pass their `check`.
    pub(crate) fn run<S: Settings + Sync, Checked, T: Send>(
        &self,
        check: impl FnOnce(&S) -> cooccur::Result<Checked>,
        work: impl FnOnce(&S, &Loaded, &Context) -> cooccur::Result<T> + Send,
    ) -> PyResult<T> {
        let settings = settings(&self.2)?;
        check(&settings).map_err(exception)?;
        let conditions: ItemConditions = Options::of(&self.2)?.take()?;
        let baskets = self.1.call1((conditions.columns(),))?.cast_into::<Baskets>()?;
        let data = &baskets.get().loaded;
        self.0.get().run(self.0.py(), |context| work(&settings, data, context))
    }
}

/// The check of settings that are right whatever their values.
pub(crate) fn unchecked<S>(_: &S) -> cooccur::Result<()> {
    Ok(())
}

/// The settings of a job that has none.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct NoSettings {}
