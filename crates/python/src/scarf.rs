//! Combinatorial rules.

use std::path::PathBuf;

use cooccur::dig::Select;
use cooccur::read::{Source, TableOptions};
use cooccur::scarf::{self as facade, Attribute, Parameters, Place, Results, Scarf, ValueSets};
use cooccur::write::WriteError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::dig::{Input, table_options};
use crate::error::usage;
use crate::grid::Grid;
use crate::job::Job;
use crate::options::Options;

/// The rules, how many were examined, and the rules as text and as XML.
type Found = (Grid, f64, String, String);

#[derive(FromPyObject)]
pub(crate) enum Sets {
    Named(String),
    Range(Vec<String>),
}

/// Each of `columns` has its name, its value sets, and whether it may be left and right.
#[pyfunction]
pub(crate) fn scarf(
    job: &Job,
    input: Input,
    pattern: Vec<usize>,
    columns: Vec<(String, Sets, bool, bool)>,
    given: &Bound<'_, PyDict>,
) -> PyResult<Found> {
    let used = Select::Exactly(columns.iter().map(|(name, ..)| name.clone()).collect());
    let attributes = columns.into_iter().map(attribute).collect::<PyResult<Vec<_>>>()?;
    let mut settings = Scarf::new(pattern, attributes);
    let reading = Options::read(given, |options| {
        let least = &mut settings.thresholds;
        least.min_universe = options.or("min_universe", least.min_universe)?;
        least.min_lhs_support = options.or("min_lhs_support", least.min_lhs_support)?;
        least.min_rhs_support = options.or("min_rhs_support", least.min_rhs_support)?;
        least.min_support = options.or("min_support", least.min_support)?;
        least.min_confidence = options.or("min_confidence", least.min_confidence)?;
        least.min_lift = options.or("min_lift", least.min_lift)?;
        least.min_leverage = options.or("min_leverage", least.min_leverage)?;
        least.max_p_value = options.or("max_pvalue", least.max_p_value)?;
        settings.rule_count = options.or("rulecount", settings.rule_count)?;
        settings.simplify = options.get("simpl_param")?;
        if options.flag("force")? {
            settings.max_work = None;
        }
        Ok(TableOptions { used, ..table_options(options)? })
    })?;
    settings.check_ranges().map_err(usage)?;
    job.run(given.py(), |it| found(&facade::mine(&settings, &input.load(&reading, it)?, it)?))
}

/// The same for a parameter file, and the path of its table.
#[pyfunction]
pub(crate) fn scarf_file(
    py: Python<'_>,
    job: &Job,
    path: PathBuf,
    encoding: Option<&str>,
    force: bool,
) -> PyResult<(Found, String)> {
    job.run(py, |context| {
        let mut parameters = Parameters::read(&Source::File(path), encoding)?;
        parameters.settings.max_work.take_if(|_| force);
        Ok((found(&facade::run(&parameters, encoding, context)?)?, parameters.table.to_string()))
    })
}

fn attribute((name, sets, left, right): (String, Sets, bool, bool)) -> PyResult<Attribute> {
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
    Ok(Attribute::new(name, sets, place))
}

fn found(results: &Results) -> cooccur::Result<Found> {
    let (mut text, mut xml) = (Vec::new(), Vec::new());
    results.write_text(&mut text).and(results.write_xml(&mut xml)).map_err(WriteError::Io)?;
    let [text, xml] = [text, xml].map(|bytes| String::from_utf8(bytes).expect("written as text"));
    Ok((Grid::of_sheet(results), results.examined, text, xml))
}
