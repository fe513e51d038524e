//! Files that appear whole or not at all.

use std::io::Write;
use std::path::PathBuf;

use cooccur::Context;
use cooccur::read::Source;
use cooccur::write::{self, Format, Output, Sheet};
use pyo3::prelude::*;

use crate::error::{exception, usage};
use crate::job::Job;

/// Where a result goes: a path, the name of a format, and the inputs that it must not replace.
#[derive(FromPyObject)]
pub(crate) struct Target(PathBuf, Option<String>, Vec<PathBuf>);

impl Target {
    /// The format that was named, or else that of the path.
    pub(crate) fn format(&self) -> PyResult<Format> {
        match &self.1 {
            Some(name) => name.parse().map_err(|why| usage(format_args!("format={name:?}: {why}"))),
            None => cooccur::output_format(&self.0).map_err(exception),
        }
    }

    pub(crate) fn sheet(self, py: Python<'_>, job: &Job, sheet: &impl Sheet) -> PyResult<()> {
        let format = self.format()?;
        self.write(py, job, |out, it| Ok(write::sheet(sheet, format, out, it.control()).map(drop)?))
    }

    /// Lets `fill` write the file, and then puts it in its place.
    pub(crate) fn write(
        self,
        py: Python<'_>,
        job: &Job,
        fill: impl FnOnce(&mut Output, &Context) -> cooccur::Result<()> + Send,
    ) -> PyResult<()> {
        job.run(py, |context| {
            let inputs = Vec::from_iter(self.2.into_iter().map(Source::File));
            let mut output = Output::create(self.0, inputs.iter().flat_map(Source::paths))?;
            fill(&mut output, context)?;
            Ok(output.commit()?)
        })
    }
}

/// Writes a document. The target's format, if it has one, is that of the text.
#[pyfunction]
pub(crate) fn write_text(py: Python<'_>, job: &Job, target: Target, text: &str) -> PyResult<()> {
    let Target(path, kind, _) = &target;
    kind.iter().try_for_each(|kind| cooccur::check_extension(path, kind)).map_err(exception)?;
    target.write(py, job, |output, _| Ok(output.write_all(text.as_bytes())?))
}
