//! A call of a job, on baskets or on a table.

use cooccur::dig::{self, Select, Table};
use cooccur::read::{Loaded, Source, TableOptions};
use cooccur::{Context, ItemConditions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::baskets::Baskets;
use crate::error::exception;
use crate::frame::{self, Columns};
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

/// Where a table comes from.
pub(crate) enum Input {
    File(Source),
    Frame(Columns),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(data: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match data.is_instance_of::<PyString>() {
            true => data.extract().map(Source::File).map(Self::File),
            false => data.extract().map(Self::Frame),
        }
    }
}

impl Input {
    /// `name` stands for a frame in messages.
    pub(crate) fn source(&self, name: &str) -> cooccur::Result<Source> {
        match self {
            Self::File(source) => Ok(source.clone()),
            Self::Frame(columns) => frame::source(name, columns, 0),
        }
    }

    /// The columns of the table that the `options` use.
    pub(crate) fn load(&self, options: &TableOptions, context: &Context) -> cooccur::Result<Table> {
        dig::load_used(&self.source("the frame")?, options, context)
    }
}

/// The job, its table, and the keywords of its settings and for reading.
#[derive(FromPyObject)]
pub(crate) struct TableCall<'py>(pub Bound<'py, Job>, pub Input, pub Bound<'py, PyDict>);

impl TableCall<'_> {
    /// Does `work` with the settings, if they pass their `check`, and with the table and the options
    /// to read it by.
    pub(crate) fn run<S: Settings + Sync, Checked, T: Send>(
        &self,
        check: impl FnOnce(&S) -> cooccur::Result<Checked>,
        work: impl FnOnce(&S, &Input, &TableOptions, &Context) -> cooccur::Result<T> + Send,
    ) -> PyResult<T> {
        let Self(job, input, given) = self;
        let (reading, settings) = Options::read(given, |it| Ok((table_options(it)?, it.take()?)))?;
        check(&settings).map_err(exception)?;
        job.get().run(job.py(), |context| work(&settings, input, &reading, context))
    }
}

pub(crate) fn table_options(options: &Options<'_>) -> PyResult<TableOptions> {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Chosen {
        select: Option<Vec<String>>,
    }
    let mut reading: TableOptions = options.take()?;
    reading.used = options.take::<Chosen>()?.select.map_or(Select::All, Select::of);
    Ok(reading)
}
