//! Baskets: getting them, and looking at them.

use std::path::PathBuf;

use cooccur::read::{Layout, Loaded, ReadOptions, Source, Summary, baskets_from_rows};
use cooccur::{Context, Facts, Rows, Seed, Texts, Transactions, write};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList};
use serde::{Deserialize, Serialize};

use crate::error::{bad_data, exception};
use crate::frame::{self, Columns};
use crate::grid::Strings;
use crate::job::Job;
use crate::options::Options;
use crate::output::Target;
use crate::{lists, stored};

/// Baskets, and how they were read.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Baskets {
    pub(crate) loaded: Loaded,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "stored::texts")]
    labels: Texts,
    #[serde(with = "stored::rows")]
    rows: Rows,
    /// Empty if they have none.
    #[serde(with = "stored::texts")]
    ids: Texts,
    /// As JSON, in which it can gain fields.
    summary: String,
}

#[pymethods]
impl Baskets {
    #[staticmethod]
    fn of_files(job: &Job, paths: Vec<PathBuf>, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        Self::read(job, options, |options, it| cooccur::load(&Source::several(paths), options, it))
    }

    #[staticmethod]
    fn of_frame(
        job: &Job,
        columns: Columns,
        index: usize,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        Self::read(job, options, |options, context| {
            cooccur::load(&frame::source("the frame", &columns, index)?, options, context)
        })
    }

    #[staticmethod]
    fn of_lists(
        job: &Job,
        lists: &Bound<'_, PyAny>,
        ids: Option<Vec<PyBackedStr>>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let (dictionary, rows) = lists::number(lists)?;
        lists::check_items(&dictionary, &rows)?;
        let (labels, ids) = (dictionary.labels(), ids.map(Texts::from_iter));
        Self::read(job, options, |options, context| {
            let loaded =
                baskets_from_rows("the lists", Layout::Baskets, labels, rows, ids, options);
            Ok(cooccur::noted(loaded?, context))
        })
    }

    /// From the compressed rows of a matrix whose columns have these `labels`.
    #[staticmethod]
    fn of_matrix(
        job: &Job,
        bounds: PyBuffer<usize>,
        columns: PyBuffer<u32>,
        labels: Vec<PyBackedStr>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let rows = Rows::from_parts(bounds.to_vec(options.py())?, columns.to_vec(options.py())?);
        let labels = &Texts::from_iter(labels);
        Self::read(job, options, |options, context| {
            let loaded =
                baskets_from_rows("the matrix", Layout::Matrix, labels, rows, None, options);
            Ok(cooccur::noted(loaded?, context))
        })
    }

    /// The baskets and the planted patterns.
    #[staticmethod]
    fn generate(job: &Job, given: &Bound<'_, PyDict>) -> PyResult<(Self, Self)> {
        let (recipe, seed) = Options::read(given, |it| Ok((it.take()?, it.take::<Seed>()?.seed)))?;
        job.run(given.py(), |context| {
            let data = cooccur::generate(&recipe, seed, context)?;
            let baskets = Loaded::made("generated baskets", data.baskets);
            Ok((baskets.into(), Loaded::made("planted patterns", data.patterns).into()))
        })
    }

    #[new]
    #[pyo3(signature = (state, facts = None))]
    fn unpickle(py: Python<'_>, state: &[u8], facts: Option<&[u8]>) -> PyResult<Self> {
        let Stored { labels, rows, ids, summary } = stored::from_bytes(state)?;
        let summary: Summary = serde_json::from_str(&summary).map_err(bad_data)?;
        let facts: Facts = facts.map(stored::from_bytes).transpose()?.unwrap_or_default();
        Job::new(None, Vec::new())?.run(py, |_| {
            let plain = Transactions::from_rows(&labels.iter().collect(), rows).with_facts(facts);
            let transactions = if ids.is_empty() { plain } else { plain.with_ids(ids) };
            Ok(Loaded { transactions, summary }.into())
        })
    }

    fn __getnewargs__(&self) -> (Vec<u8>, Vec<u8>) {
        let baskets = self.transactions();
        (
            stored::to_bytes(&Stored {
                labels: baskets.dictionary().labels().clone(),
                rows: baskets.rows().clone(),
                ids: baskets.ids().cloned().unwrap_or_default(),
                summary: json(&cooccur::without_folders(&self.loaded.summary)),
            }),
            stored::to_bytes(baskets.facts()),
        )
    }

    fn __len__(&self) -> usize {
        self.transactions().len()
    }

    fn summary(&self) -> String {
        self.loaded.summary.to_string()
    }

    fn item_counts(&self) -> Vec<(&str, u32)> {
        let baskets = self.transactions();
        baskets.dictionary().labels().iter().zip(baskets.item_counts().iter().copied()).collect()
    }

    fn ids(&self) -> Vec<std::borrow::Cow<'_, str>> {
        (0..self.__len__()).map(|row| self.transactions().id(row)).collect()
    }

    fn tuples<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let baskets = self.transactions();
        Strings::new(py, baskets.dictionary().labels()).lists(baskets.rows(), false)
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        let format = target.format()?;
        target.write(py, job, |output, context| {
            Ok(write::baskets(self.transactions(), format, output, context.control()).map(drop)?)
        })
    }
}

impl Baskets {
    /// What `load` gives with the options for reading, whose products may be a frame.
    fn read(
        job: &Job,
        given: &Bound<'_, PyDict>,
        load: impl FnOnce(&ReadOptions, &Context) -> cooccur::Result<Loaded> + Send,
    ) -> PyResult<Self> {
        let (products, mut options): (Option<Columns>, ReadOptions) = Options::read(given, |it| {
            Ok((it.object("product_frame")?.map(|it| it.extract()).transpose()?, it.take()?))
        })?;
        job.run(given.py(), |context| {
            let products = products.map(|it| frame::source("the products", &it, 0)).transpose()?;
            options.products = products.or(options.products.take());
            load(&options, context).map(Self::from)
        })
    }

    pub(crate) fn transactions(&self) -> &Transactions {
        &self.loaded.transactions
    }
}

impl From<Loaded> for Baskets {
    fn from(loaded: Loaded) -> Self {
        Self { loaded }
    }
}

/// The model in a file, as JSON.
#[pyfunction]
pub(crate) fn load_model(path: PathBuf) -> PyResult<String> {
    Ok(json(&cooccur::load_model(&Source::File(path)).map_err(exception)?))
}

/// The recipe in a file, as JSON.
#[pyfunction]
pub(crate) fn load_recipe(path: PathBuf) -> PyResult<String> {
    Ok(json(&cooccur::load_recipe(&Source::File(path)).map_err(exception)?))
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map has keys other than text")
}
