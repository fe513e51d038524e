//! Redescriptions.

use std::collections::HashMap;
use std::path::PathBuf;

use cooccur::read::Source;
use cooccur::redescribe::{self, Entry, Evaluation, Export, RedescribeSettings};
use cooccur::redescribe::{RedescriptionList, TexLayout, Views};
use cooccur::{Context, Result};
use pyo3::prelude::*;

use crate::call::{Input, TableCall};
use crate::error::usage;
use crate::grid::Grid;
use crate::job::Job;
use crate::options::Settings;

/// A list of redescriptions, with the data on which they were evaluated.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Redescriptions(RedescriptionList);

#[pymethods]
impl Redescriptions {
    #[staticmethod]
    fn mine(call: TableCall<'_>, right: Input) -> PyResult<Self> {
        Self::of(&call, &right, RedescribeSettings::check, |search, views, _, it| {
            search.run(views, it)
        })
    }

    /// `queries` is the path of a file, unless its `text` is given.
    #[staticmethod]
    fn evaluate(
        call: TableCall<'_>,
        right: Input,
        queries: PathBuf,
        text: Option<&str>,
    ) -> PyResult<Self> {
        Self::of(
            &call,
            &right,
            Evaluation::check,
            |settings, views, encoding, context| match text {
                Some(text) => settings.run(&Source::memory(queries, text), None, views, context),
                None => settings.run(&Source::File(queries), encoding, views, context),
            },
        )
    }

    fn grid(&self, py: Python<'_>, job: &Job) -> PyResult<Grid> {
        job.run(py, |_| Ok(Grid::of_sheet(&self.0.sheet())))
    }

    /// The results with these `ids` as a `.queries` file or as TeX, in the form that
    /// `path` names.
    fn export(
        &self,
        py: Python<'_>,
        job: &Job,
        ids: Vec<String>,
        path: PathBuf,
        is_tex: bool,
    ) -> PyResult<String> {
        let known: HashMap<&String, &Entry> =
            self.0.entries.iter().map(|it| (&it.id, it)).collect();
        let entries = Vec::from_iter(ids.iter().filter_map(|id| known.get(id).copied().cloned()));
        let export = Export { all: true, ..Export::of_path(&path) };
        let (selected, layout) =
            (export.select(&entries, &self.0.views), TexLayout::of_path(&path));
        job.run(py, |it| Ok(RedescriptionList::siren_file(&selected, is_tex.then_some(layout), it)))
    }

    fn map(&self, id: &str) -> PyResult<String> {
        self.0.map(Some(id)).map_err(usage)
    }
}

impl Redescriptions {
    /// Does `work` with the settings, both sides and their encoding, if the settings pass `check`.
    fn of<S: Settings + Sync, Checked>(
        call: &TableCall<'_>,
        right: &Input,
        check: impl FnOnce(&S) -> Result<Checked>,
        work: impl FnOnce(&S, Views, Option<&str>, &Context) -> Result<RedescriptionList> + Send,
    ) -> PyResult<Self> {
        call.run(check, |settings, left, reading, context| {
            let sides = [&left.source("the left frame")?, &right.source("the right frame")?];
            let views = redescribe::load(sides, reading, context)?;
            let mut list = work(settings, views, reading.file.encoding.as_deref(), context)?;
            list.export.entity_ids = true;
            Ok(Self(list))
        })
    }
}
