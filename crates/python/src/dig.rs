//! Tables: partitioning them, and searching their conditions.

use cooccur::dig::{
    self, Breaks, Condition, Conditions, CorrelationTest, Correlations, Dig, Disjoint, Partition,
    Select, Table, TableCorrelations, TableRules,
};
use cooccur::read::{Source, TableData, TableOptions};
use cooccur::{Context, Error, Narrowing};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::{exception, usage};
use crate::frame::Frame;
use crate::grid::Grid;
use crate::job::Job;
use crate::options::{Options, convert};
use crate::patterns::Patterns;

/// Where a table comes from.
pub(crate) enum Input {
    File(Source),
    Frame(Frame),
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
    pub(crate) fn data<'a>(&'a self, name: &'a str) -> TableData<'a> {
        match self {
            Self::File(source) => source.into(),
            Self::Frame(frame) => TableData::Frame(name, frame),
        }
    }

    pub(crate) fn load(&self, options: &TableOptions, context: &Context) -> cooccur::Result<Table> {
        dig::load_table(self.data("the frame"), options, context)
    }

    /// The selected columns alone.
    fn selected(&self, options: &TableOptions, context: &Context) -> cooccur::Result<Table> {
        Ok(self.load(options, context)?.keep(&options.used)?)
    }
}

#[pyfunction]
pub(crate) fn partition(job: &Job, input: Input, given: &Bound<'_, PyDict>) -> PyResult<Grid> {
    let (partition, reading) = Options::read(given, |options| {
        let (reading, keep) = (table_options(options)?, options.flag("keep")?);
        Ok((Partition { columns: reading.used.clone(), keep, ..cuts(options)? }, reading))
    })?;
    partition.check().map_err(exception)?;
    job.run(given.py(), |it| Ok(Grid::of_table(partition.apply(&input.load(&reading, it)?)?)))
}

#[pyfunction]
pub(crate) fn dig_rules(job: &Job, input: Input, given: &Bound<'_, PyDict>) -> PyResult<Patterns> {
    let (search, columns, reading) = Options::read(given, |options| {
        let antecedents = conditions(options, "antecedent", "min_coverage")?;
        let search = TableRules {
            partition: partition_unless_done(options)?,
            associations: antecedents
                .rules()
                .consequent(select(options, "consequent")?)
                .min_support(options.or("min_support", 0.0)?)
                .min_confidence(options.or("min_confidence", 0.0)?),
            narrowing: Narrowing {
                thresholds: options.take::<cooccur::Bounds>()?.thresholds(),
                drop_redundant: options.flag("drop_redundant")?,
                sort: match (options.parsed::<cooccur::Sort>("sort")?, options.flag("reverse")?) {
                    (sort, true) => sort.map(cooccur::Sort::reversed),
                    (sort, false) => sort,
                },
                top: options.get("top")?,
                ..Narrowing::default()
            },
        };
        Ok((search, options.take::<cooccur::Columns>()?, table_options(options)?))
    })?;
    search.check().map_err(exception)?;
    job.run(given.py(), |context| {
        let plan = search.plan(input.selected(&reading, context)?, context)?;
        let view = columns.view(
            cooccur::View::new(plan.schema()).with(search.narrowing.sort.map(|sort| sort.column)),
        )?;
        Ok(Patterns { patterns: plan.collect()?, view })
    })
}

#[pyfunction]
pub(crate) fn dig_correlations(
    job: &Job,
    input: Input,
    given: &Bound<'_, PyDict>,
) -> PyResult<Grid> {
    let (search, reading) = Options::read(given, |options| {
        let usual = CorrelationTest::default();
        let test = CorrelationTest {
            coefficient: options.parsed("method")?.unwrap_or(usual.coefficient),
            alternative: options.parsed("alternative")?.unwrap_or(usual.alternative),
            exact: options.get("exact")?,
        };
        let correlations = Correlations::new(bounded_conditions(options)?)
            .x(select(options, "x")?)
            .y(select(options, "y")?)
            .test(test);
        let partition = partition_unless_done(options)?;
        Ok((TableCorrelations { partition, correlations }, table_options(options)?))
    })?;
    search.check().map_err(exception)?;
    job.run(given.py(), |context| {
        Ok(Grid::of_sheet(&search.run(input.selected(&reading, context)?, context)?))
    })
}

/// What a callback may ask of a condition. The last three are empty unless they are wanted.
#[derive(IntoPyObject)]
struct Visit(Vec<String>, f64, f64, Vec<(String, [f64; 4])>, Vec<u8>, Vec<u8>);

/// Calls `callback` on this thread for each condition, in search order.
#[pyfunction]
pub(crate) fn dig_conditions(
    job: &Job,
    input: Input,
    callback: &Bound<'_, PyAny>,
    wanted: [bool; 3],
    given: &Bound<'_, PyDict>,
) -> PyResult<()> {
    let (search, partition, reading) = Options::read(given, |options| {
        let focus = options.labels("focus")?.map_or(Select::NONE, Select::of);
        let search = Dig::new(bounded_conditions(options)?)
            .focus(focus)
            .min_focus_support(options.or("min_focus_support", 0.0)?)
            .min_conditional_focus_support(options.or("min_conditional_focus_support", 0.0)?)
            .filter_empty_foci(options.flag("filter_empty_foci")?);
        let search = search.check().map_err(exception)?;
        Ok((search, partition_unless_done(options)?, table_options(options)?))
    })?;
    let predicates = job.run(given.py(), |context| {
        dig::as_predicates(input.selected(&reading, context)?, partition.as_ref(), context)
    })?;
    // One thread keeps the order, and is far quicker than the callback all the same.
    job.run_with_messages(
        given.py(),
        1,
        |context, sender| {
            let send = |condition: &Condition<'_>| {
                sender.send(visit(condition, wanted)).map_err(|_| Error::Cancelled)
            };
            Ok(search.try_mine(&predicates, context.control(), send).map(drop)?)
        },
        |visit| callback.call1((visit,)).map(drop),
    )
}

fn visit(condition: &Condition<'_>, [foci, rows, weights]: [bool; 3]) -> Visit {
    let foci = condition.foci().iter().filter(|_| foci).map(|focus| {
        let dig::Contingency { pp, pn, np, nn } = focus.counts;
        (focus.name.to_owned(), [pp, pn, np, nn])
    });
    let rows = rows.then(|| condition.rows().iter().flat_map(|row| (row as i64).to_ne_bytes()));
    let weights = weights.then(|| condition.weights().iter().flat_map(|it| it.to_ne_bytes()));
    Visit(
        condition.names().map(Into::into).collect(),
        condition.sum(),
        condition.support(),
        foci.collect(),
        rows.map(Vec::from_iter).unwrap_or_default(),
        weights.map(Vec::from_iter).unwrap_or_default(),
    )
}

pub(crate) fn select(options: &Options<'_>, name: &str) -> PyResult<Select> {
    Ok(options.labels(name)?.map_or(Select::All, Select::of))
}

pub(crate) fn table_options(options: &Options<'_>) -> PyResult<TableOptions> {
    Ok(TableOptions {
        separator: options.parsed("sep")?,
        encoding: options.get("encoding")?,
        header: options.get("header")?,
        skip: options.get("skip")?,
        sheet: options.parsed("sheet")?,
        missing: options.list("missing")?,
        categorical: options.list("categorical")?,
        decimal_comma: options.get("decimal_comma")?,
        used: select(options, "select")?,
    })
}

fn cuts(options: &Options<'_>) -> PyResult<Partition> {
    let usual = Partition::default();
    let breaks = match options.object("breaks")? {
        None => usual.breaks,
        Some(count) if count.try_iter().is_err() => Breaks::Count(convert("breaks", &count)?),
        Some(points) => Breaks::At(convert("breaks", &points)?),
    };
    Ok(Partition {
        method: options.parsed("method")?.unwrap_or(usual.method),
        breaks,
        style: options.parsed("style")?.unwrap_or(usual.style),
        span: options.or("span", usual.span)?,
        inc: options.or("inc", usual.inc)?,
        right: options.or("right", usual.right)?,
        labels: options.labels("labels")?,
        subsets: options.or("subsets", usual.subsets)?,
        na: options.or("na", usual.na)?,
        ..usual
    })
}

fn partition_unless_done(options: &Options<'_>) -> PyResult<Option<Partition>> {
    match (cuts(options)?, options.flag("partitioned")?) {
        (cuts, false) => Ok(Some(cuts)),
        (cuts, true) if cuts == Partition::default() => Ok(None),
        _ => Err(usage("a table that is partitioned already takes no options for partitioning")),
    }
}

/// The conditions, whose predicates and least support are the arguments of these names.
fn conditions(options: &Options<'_>, predicates: &str, support: &str) -> PyResult<Conditions> {
    let mut conditions = Conditions::of(select(options, predicates)?);
    conditions.min_len = options.or("min_len", conditions.min_len)?;
    conditions.max_len = options.or("max_len", conditions.max_len)?;
    conditions.min_support = options.or(support, conditions.min_support)?;
    conditions.t_norm = options.parsed("t_norm")?.unwrap_or(conditions.t_norm);
    conditions.excluded = options.or("known", Vec::new())?;
    conditions.max_results = options.get("first")?;
    if !options.or("disjoint", true)? {
        conditions.disjoint = Disjoint::None;
    }
    Ok(conditions)
}

fn bounded_conditions(options: &Options<'_>) -> PyResult<Conditions> {
    let mut conditions = conditions(options, "condition", "min_support")?;
    conditions.max_support = options.or("max_support", conditions.max_support)?;
    Ok(conditions)
}
