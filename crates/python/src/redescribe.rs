//! Redescriptions.

use std::collections::HashMap;
use std::path::PathBuf;

use cooccur::dig::Select;
use cooccur::read::{Source, TableOptions};
use cooccur::redescribe::{
    self, Amount, Entry, Export, NEGATIONS, NullModel, OPERATORS, Redescribe, Scoring, TexLayout,
    Unknowns, Views,
};
use cooccur::{Context, Result};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::dig::{Input, select, table_options};
use crate::error::{exception, usage};
use crate::grid::Grid;
use crate::job::Job;
use crate::options::{Options, convert};

/// A list of redescriptions, with the data on which they were evaluated.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Redescriptions {
    views: Views,
    entries: Vec<Entry>,
    export: Export,
}

/// What mining and evaluating have in common.
struct Shared {
    reading: TableOptions,
    scoring: Scoring,
    max_overlap: Option<f64>,
    export: Export,
}

#[pymethods]
impl Redescriptions {
    #[staticmethod]
    fn mine(job: &Job, sides: (Input, Input), given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (search, variables, shared) = Options::read(given, |options| {
            let variables: [Select; 2] =
                [select(options, "left_vars")?, select(options, "right_vars")?];
            let shared = Shared::of(options)?;
            Ok((search(options, shared.scoring)?, variables, shared))
        })?;
        let search = redescribe::check(search).map_err(exception)?;
        job.run(given.py(), |context| {
            let mut views = shared.load(&sides, context)?;
            for (side, chosen) in variables.iter().enumerate() {
                redescribe::choose_variables(&mut views, side, chosen)?;
            }
            shared.finish(redescribe::mine(&views, &search, context)?, views, context)
        })
    }

    /// `queries` is the path of a file, unless its `text` is given.
    #[staticmethod]
    fn evaluate(
        job: &Job,
        sides: (Input, Input),
        queries: PathBuf,
        text: Option<&str>,
        given: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let shared = Options::read(given, Shared::of)?;
        let (queries, encoding) = match text {
            Some(text) => (Source::memory(queries, text), None),
            None => (Source::File(queries), shared.reading.encoding.clone()),
        };
        job.run(given.py(), |context| {
            let (views, scoring) = (shared.load(&sides, context)?, shared.scoring);
            let entries =
                redescribe::evaluate(&queries, encoding.as_deref(), &views, scoring, context);
            shared.finish(entries?, views, context)
        })
    }

    fn grid(&self, py: Python<'_>, job: &Job) -> PyResult<Grid> {
        job.run(py, |_| Ok(Grid::of_sheet(&self.export.select(&self.entries, &self.views))))
    }

    /// The results with these `ids`, as a `.queries` file or as TeX, in the form that `path` names.
    fn export(&self, ids: Vec<String>, path: PathBuf, is_tex: bool) -> String {
        let known: HashMap<&String, &Entry> = self.entries.iter().map(|it| (&it.id, it)).collect();
        let entries = Vec::from_iter(ids.iter().filter_map(|id| known.get(id).copied().cloned()));
        let export = Export { all: true, ..Export::of_path(&path) };
        let selected = export.select(&entries, &self.views);
        if is_tex { selected.tex(TexLayout::of_path(&path)) } else { selected.queries_file() }
    }

    fn map(&self, id: &str) -> PyResult<String> {
        let entry = self.entries.iter().find(|entry| entry.id == id);
        let entry = entry.ok_or_else(|| usage(format_args!("no result has the rid {id:?}")))?;
        redescribe::map(entry, &self.views).map_err(exception)
    }
}

impl Shared {
    fn of(options: &Options<'_>) -> PyResult<Self> {
        let usual = Scoring::default();
        let scoring = Scoring {
            unknowns: one_of(options, "unknowns", &Unknowns::NAMED)?.unwrap_or(usual.unknowns),
            null_model: one_of(options, "p_value", &NullModel::NAMED)?.unwrap_or(usual.null_model),
        };
        let implied = options.flag("non_redundant")?.then_some(redescribe::MAX_OVERLAP);
        let export = Export {
            named: true,
            entity_ids: true,
            unicode: options.flag("unicode")?,
            support: options.flag("support")?,
            all: options.flag("keep_disabled")?,
            ..Export::default()
        };
        let max_overlap = options.get("max_overlap")?.or(implied);
        Ok(Self { reading: table_options(options)?, scoring, max_overlap, export })
    }

    fn load(&self, (left, right): &(Input, Input), context: &Context) -> Result<Views> {
        let sides = [left.data("the left frame"), right.data("the right frame")];
        redescribe::load(sides, &self.reading, context)
    }

    fn finish(
        self,
        mut entries: Vec<Entry>,
        views: Views,
        context: &Context,
    ) -> Result<Redescriptions> {
        if let Some(most) = self.max_overlap {
            redescribe::disable_redundant(&mut entries, &views, most, context)?;
        }
        Ok(Redescriptions { views, entries, export: self.export })
    }
}

fn search(options: &Options<'_>, scoring: Scoring) -> PyResult<Redescribe> {
    let usual = Redescribe::default();
    let amount = |name, usual| PyResult::Ok(options.get(name)?.map_or(usual, Amount::from_number));
    let operators = match per_side::<String>(options, "operators")? {
        None => usual.operators,
        Some(names) => {
            let [left, right] = names.map(|name| named("operators", &name, &OPERATORS));
            [left?.to_vec(), right?.to_vec()]
        }
    };
    let negated =
        options.list("negate")?.into_iter().map(|name| named("negate", &name, &NEGATIONS));
    let negated = negated.collect::<PyResult<Vec<_>>>()?.concat();
    Ok({
        let mut it = Redescribe::default();
        it.min_in = amount("min_in", usual.min_in)?;
        it.min_out = amount("min_out", usual.min_out)?;
        it.min_contribution = amount("min_contribution", usual.min_contribution)?;
        it.max_vars = per_side(options, "max_vars")?.unwrap_or(usual.max_vars);
        it.max_inits = match options.get::<i64>("max_inits")? {
            None => usual.max_inits,
            Some(-1) => None,
            Some(most) => Some(most.try_into().unwrap_or(0)),
        };
        it.min_pair_accuracy = options.or("min_pair_accuracy", usual.min_pair_accuracy)?;
        it.beam = options.or("beam", usual.beam)?;
        it.per_pair = options.or("per_pair", usual.per_pair)?;
        it.min_gain = options.or("min_gain", usual.min_gain)?;
        it.min_accuracy = options.or("min_accuracy", usual.min_accuracy)?;
        it.max_p = options.or("max_p", usual.max_p)?;
        it.operators = operators;
        it.or_on_both_sides = options.or("or_on_both_sides", usual.or_on_both_sides)?;
        it.negate = [negated.clone(), negated];
        it.category_sets = options.or("category_sets", usual.category_sets)?;
        it.refine = options.or("refine", usual.refine)?;
        it.scoring = scoring;
        it
    })
}

/// One value for both sides, or a tuple of two.
fn per_side<'py, T: FromPyObjectOwned<'py> + Clone>(
    options: &Options<'py>,
    name: &str,
) -> PyResult<Option<[T; 2]>> {
    let sides = |value: Bound<'py, PyAny>| match value.is_instance_of::<PyTuple>() {
        true => convert(name, &value),
        false => convert::<T>(name, &value).map(|both| [both.clone(), both]),
    };
    options.object(name)?.map(sides).transpose()
}

fn one_of<T: Copy>(options: &Options<'_>, name: &str, known: &[(&str, T)]) -> PyResult<Option<T>> {
    options.get::<String>(name)?.map(|given| named(name, &given, known)).transpose()
}

fn named<T: Copy>(name: &str, given: &str, known: &[(&str, T)]) -> PyResult<T> {
    let found = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(given));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(known.iter().map(|&(name, _)| name)).join(", ");
        usage(format_args!("{name}={given:?}: choose from {names}"))
    })
}
