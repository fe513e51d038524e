//! Combinatorial rules.

use std::path::PathBuf;

use cooccur::dig::Select;
use cooccur::read::{Source, TableOptions};
use cooccur::scarf::{
    FoundCombinations, Parameters, Place, Scarf, ScarfColumn, ScarfSettings, ValueSets,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{TableCall, table_options};
use crate::error::{exception, usage};
use crate::grid::Grid;
use crate::job::Job;
use crate::jobs::{Chance, chance_of};
use crate::options::{Options, settings};

/// The rules, how many were examined, the rules as text and as XML, and the check.
type Found = (Grid, f64, String, String, Option<Chance>);

#[derive(FromPyObject)]
pub(crate) enum Sets {
    Named(String),
    Range(Vec<String>),
}

/// Each of `columns` has its name, its value sets, and whether it may be left and right.
#[pyfunction]
pub(crate) fn scarf(
    call: TableCall<'_>,
    columns: Vec<(String, Sets, bool, bool)>,
) -> PyResult<Found> {
    let TableCall(job, input, given) = &call;
    let used = Select::Exactly(columns.iter().map(|(name, ..)| name.clone()).collect());
    let (reading, settings, mut search) = Options::read(given, |it| {
        let mut reading: TableOptions = table_options(it)?;
        reading.used = used;
        Ok((reading, it.take::<ScarfSettings>()?, it.take::<Scarf>()?))
    })?;
    search.attributes = columns.into_iter().map(attribute).collect::<PyResult<_>>()?;
    search.check_ranges().map_err(usage)?;
    settings.check().map_err(exception)?;
    job.get().run(job.py(), |it| found(settings.mine(&search, &input.load(&reading, it)?, it)?))
}

/// The same for a parameter file, and the path of its table.
#[pyfunction]
pub(crate) fn scarf_file(
    job: &Job,
    path: PathBuf,
    given: &Bound<'_, PyDict>,
) -> PyResult<(Found, String)> {
    let settings: ScarfSettings = settings(given)?;
    job.run(given.py(), |context| {
        let parameters = Parameters::read(&Source::File(path), settings.encoding.as_deref())?;
        Ok((found(settings.run(&parameters, context)?)?, parameters.table.to_string()))
    })
}

fn attribute((name, sets, left, right): (String, Sets, bool, bool)) -> PyResult<ScarfColumn> {
    let sets = match sets {
        Sets::Range(order) => ValueSets::Range(order),
        Sets::Named(kind) => match kind.as_str() {
            "all" => ValueSets::All,
            "single" => ValueSets::Single,
            "scaled" => ValueSets::Scaled,
            _ => {
                let choices = "give \"single\", \"all\", \"scaled\", or a list of values in order";
                return Err(usage(format_args!("{kind:?} is no type for {name:?}; {choices}")));
            }
        },
    };
    let place = match (left, right) {
        (true, true) => Place::Either,
        (true, false) => Place::Lhs,
        _ => Place::Rhs,
    };
    Ok(ScarfColumn::new(name, sets, place))
}

fn found(found: FoundCombinations) -> cooccur::Result<Found> {
    let (mut text, mut xml) = (Vec::new(), Vec::new());
    found.write_text(&mut text).and(found.write_xml(&mut xml))?;
    let [text, xml] = [text, xml].map(|bytes| String::from_utf8(bytes).expect("written as text"));
    Ok((Grid::of_sheet(&found.results), found.examined, text, xml, chance_of(found.chance)))
}
