//! Tables: partitioning them, and searching their conditions.

use cooccur::dig::{self, Condition, PartitionSettings};
use cooccur::dig::{TableConditions, TableCorrelations, TableRules};
use cooccur::{Error, ReportSettings, Search, TargetResults, Targeting};
use pyo3::prelude::*;

use crate::call::TableCall;
use crate::error::exception;
use crate::grid::Grid;
use crate::jobs::{Found, chance_of};
use crate::options::{Options, keywords_of};
use crate::patterns::Patterns;

#[pyfunction]
pub(crate) fn partition(call: TableCall<'_>) -> PyResult<Grid> {
    call.run(PartitionSettings::check, |settings, input, reading, context| {
        let table = dig::load_table(&input.source("the frame")?, reading, context)?;
        Ok(Grid::of_table(settings.run(&table, &reading.used, context)?))
    })
}

#[pyfunction]
pub(crate) fn dig_rules(call: TableCall<'_>) -> PyResult<Found> {
    call.run(TableRules::check, |search, table, reading, context| {
        let dig::FoundRules { patterns, view, chance, .. } =
            search.run(table.load(reading, context)?, context)?;
        Ok((Patterns { patterns, view }, keywords_of(search), None, chance_of(chance)))
    })
}

#[pyfunction]
pub(crate) fn dig_correlations(call: TableCall<'_>) -> PyResult<Grid> {
    call.run(TableCorrelations::check, |search, table, reading, context| {
        Ok(Grid::of_sheet(&search.run(table.load(reading, context)?, context)?))
    })
}

/// The results for either kind of target.
#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "one is made for each call, and handed over at once")]
pub(crate) enum Listed {
    Rules(Patterns),
    Means(Grid),
}

/// `mine` with a target, whose results come as those of any search.
#[pyfunction]
pub(crate) fn mine_target(call: TableCall<'_>) -> PyResult<Found<Listed>> {
    let TableCall(job, input, given) = &call;
    let (read, search) =
        Options::read(given, |it| Ok((it.take()?, it.take::<Search<Targeting>>()?)))?;
    let reading = search.check().and_then(|_| search.reading(&read)).map_err(exception)?;
    job.get().run(job.py(), |context| {
        let found = search.run(&input.load(&reading, context)?, context)?;
        let listed = match found.results {
            TargetResults::Rules(patterns, view) => Listed::Rules(Patterns { patterns, view }),
            TargetResults::Means(means) => Listed::Means(Grid::of_sheet(&means)),
        };
        Ok((listed, keywords_of(&search), Some(found.significant as u128), chance_of(found.chance)))
    })
}

/// `report` with a target.
#[pyfunction]
pub(crate) fn report_target(call: TableCall<'_>) -> PyResult<String> {
    let TableCall(job, input, given) = &call;
    let (read, settings) =
        Options::read(given, |it| Ok((it.take()?, it.take::<ReportSettings>()?)))?;
    job.get().run(job.py(), |context| {
        cooccur::report_on_table(&input.source("the frame")?, &read, &settings, context)
    })
}

/// What a callback may ask of a condition. The last three are empty unless they are wanted.
#[derive(IntoPyObject)]
struct Visit(Vec<String>, f64, f64, Vec<(String, [f64; 4])>, Vec<u8>, Vec<u8>);

/// Calls `callback` on this thread for each condition, in search order.
#[pyfunction]
pub(crate) fn dig_conditions(
    call: TableCall<'_>,
    callback: &Bound<'_, PyAny>,
    wanted: [bool; 3],
) -> PyResult<()> {
    let (search, predicates) =
        call.run(TableConditions::check, |it, table, reading, context| {
            Ok((it.check()?, it.predicates(table.load(reading, context)?, context)?))
        })?;
    // One thread keeps the order, and is far quicker than the callback all the same.
    call.0.get().run_with_messages(
        callback.py(),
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
