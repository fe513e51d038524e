//! Bundles.

use std::path::PathBuf;
use std::sync::Arc;

use cooccur::bundles::{
    self, BasketSheet, BundleSelection, BundleSheet, Figures, FindBundles, MemberSheet, Readable,
};
use cooccur::read::Source;
use cooccur::write::Sheet;
use cooccur::{Catalogue, Dictionary, Rows, Texts};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::baskets::Baskets;
use crate::call::{Call, NoSettings, unchecked};
use crate::error::exception;
use crate::grid::Grid;
use crate::job::Job;
use crate::jobs::{Found, chance_of};
use crate::options::{keywords_of, settings};
use crate::output::Target;
use crate::stored;

#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Bundles(bundles::Bundles);

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "stored::texts")]
    labels: Texts,
    #[serde(with = "stored::rows")]
    items: Rows,
    figures: Vec<(Vec<u32>, Figures)>,
    catalogue: Catalogue,
}

#[pymethods]
impl Bundles {
    #[staticmethod]
    fn find(call: Call<'_>) -> PyResult<Found<Self>> {
        call.run(FindBundles::check, |search, data, context| {
            let bundles::Bundled { bundles, total, chance, .. } =
                search.run(&data.transactions, context)?;
            Ok((Self(bundles), keywords_of(search), Some(total as u128), chance_of(chance)))
        })
    }

    #[staticmethod]
    fn of_file(
        py: Python<'_>,
        job: &Job,
        path: PathBuf,
        on: Option<&Baskets>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let on = on.map(Baskets::transactions);
        job.run(py, |context| bundles::load(&Source::File(path), encoding, on, context).map(Self))
    }

    #[new]
    fn unpickle(state: &[u8]) -> PyResult<Self> {
        let Stored { labels, items, figures, catalogue } = stored::from_bytes(state)?;
        let dictionary = Dictionary::from_iter(labels.iter()).described(catalogue);
        let mut bundles = bundles::Bundles::new(Arc::new(dictionary));
        items
            .iter()
            .zip(figures)
            .for_each(|(items, (counts, figures))| bundles.push(items, &counts, figures));
        Ok(Self(bundles))
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (stored::to_bytes(&Stored {
            labels: self.0.dictionary().labels().clone(),
            catalogue: self.0.dictionary().catalogue().clone(),
            items: self.0.items().clone(),
            figures: self.0.iter().map(|it| (it.member_counts.into(), it.figures)).collect(),
        }),)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn names(&self) -> Vec<String> {
        BundleSheet::new(&self.0).headings().iter().map(|it| it.name.into()).collect()
    }

    fn text(&self) -> String {
        Readable(&self.0).to_string()
    }

    fn grid(&self) -> Grid {
        Grid::of_sheet(&BundleSheet::new(&self.0))
    }

    fn take(&self, py: Python<'_>, job: &Job, rows: Vec<usize>) -> PyResult<Self> {
        job.run(py, |_| Ok(Self(self.0.select(rows))))
    }

    fn narrow(&self, job: &Job, given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let selection: BundleSelection = settings(given)?;
        job.run(given.py(), |context| Ok(Self(selection.apply(&self.0, context)?.0)))
    }

    fn members(&self) -> PyResult<Grid> {
        Ok(Grid::of_sheet(&MemberSheet::new(&self.0).map_err(exception)?))
    }

    fn measure_on(&self, call: Call<'_>) -> PyResult<Self> {
        call.run(unchecked::<NoSettings>, |_, data, context| {
            bundles::remeasure(&self.0, &data.transactions, context).map(Self)
        })
    }

    fn baskets(&self, call: Call<'_>) -> PyResult<Grid> {
        call.run(unchecked::<NoSettings>, |_, data, context| {
            Ok(Grid::of_sheet(&BasketSheet::new(&self.0, &data.transactions, context)?))
        })
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        target.sheet(py, job, &BundleSheet::new(&self.0))
    }
}
