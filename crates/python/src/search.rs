//! `mine`, `eclat` and `report`.

use cooccur::{
    Column, Eclat, Itemsets, Kind, Labels, Method, Model, Nb, Search, Selection, ShuffleCheck,
    Sort, Threshold,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::baskets::Baskets;
use crate::error::{bad_data, exception, usage};
use crate::job::Job;
use crate::options::{Options, convert, parse};
use crate::patterns::Patterns;

/// The numbers of results in the real baskets and in the copies, their share, and the sentence.
type Chance = (u128, Vec<u128>, f64, String);

/// Searches what `load` gives, which is not called unless the settings are sound.
#[pyfunction]
pub(crate) fn search(
    job: &Job,
    load: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
) -> PyResult<(Patterns, Option<Chance>)> {
    let (search, columns, is_checked, shuffles) = Options::read(options, |options| {
        Ok((settings(options)?, options.columns()?, options.flag("check")?, shuffles(options)?))
    })?;
    search.check().map_err(exception)?;
    let view_of = |schema: &_| columns.view(schema, search.selection.columns());
    view_of(&search.schema(Default::default())).map_err(exception)?;
    let baskets = load.call0()?.cast_into::<Baskets>()?;
    let baskets = baskets.get().transactions();
    job.run(load.py(), |context| {
        let plan = search.plan(baskets, context)?;
        let patterns = plan.collect()?;
        let chance =
            is_checked.then(|| plan.chance(patterns.len() as u128, shuffles)).transpose()?;
        let chance = chance.map(|it| (it.real, it.shuffled.clone(), it.share(), it.to_string()));
        Ok((Patterns { view: view_of(plan.schema())?, patterns }, chance))
    })
}

#[pyfunction]
pub(crate) fn count(
    job: &Job,
    load: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
) -> PyResult<u128> {
    let search = Options::read(options, settings)?;
    search.check().map_err(exception)?;
    let baskets = load.call0()?.cast_into::<Baskets>()?;
    let baskets = baskets.get().transactions();
    job.run(load.py(), |context| search.plan(baskets, context)?.count())
}

#[pyfunction]
pub(crate) fn report(
    job: &Job,
    load: &Bound<'_, PyAny>,
    title: Option<&str>,
    options: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (search, shuffles) = Options::read(options, |it| Ok((settings(it)?, shuffles(it)?)))?;
    search.check().map_err(exception)?;
    let baskets = load.call0()?.cast_into::<Baskets>()?;
    let loaded = &baskets.get().loaded;
    job.run(load.py(), |context| cooccur::report(title, loaded, &search, shuffles, context))
}

fn settings(options: &Options<'_>) -> PyResult<Search> {
    let method = if options.flag("eclat")? {
        Method::Eclat(eclat(options)?)
    } else {
        Method::Nb(nb(options)?)
    };
    let kind = if options.flag("rules")? { Kind::Rules } else { Kind::Itemsets };
    Ok(Search { method, kind, selection: selection(options)? })
}

fn eclat(options: &Options<'_>) -> PyResult<Eclat> {
    let itemsets = match (options.flag("closed")?, options.flag("maximal")?) {
        (true, true) => return Err(usage("give closed or maximal, not both")),
        (true, _) => Itemsets::Closed,
        (_, true) => Itemsets::Maximal,
        _ => Itemsets::Frequent,
    };
    Ok(Eclat { itemsets, max_rhs: options.get("max_rhs")? })
}

fn nb(options: &Options<'_>) -> PyResult<Nb> {
    let saved: Option<String> = options.get("model")?;
    let model = match (saved, options.get("k")?, options.get("a")?, options.get("n")?) {
        (None, None, None, None) => None,
        (None, Some(k), Some(a), Some(n)) => Some(Model::Explicit { k, a, n }),
        (Some(json), None, None, None) => {
            Some(Model::Saved(serde_json::from_str(&json).map_err(bad_data)?))
        }
        _ => return Err(usage("give either a model, or all of k, a and n")),
    };
    Ok(Nb {
        baseline: options.parsed("baseline")?,
        pi: options.or("pi", Nb::DEFAULT_PI)?,
        theta: options.or("theta", Nb::DEFAULT_THETA)?,
        trim: options.parsed("trim")?,
        estimator: options.parsed("estimator")?,
        model,
    })
}

fn shuffles(options: &Options<'_>) -> PyResult<ShuffleCheck> {
    let ShuffleCheck { shuffles, seed } = ShuffleCheck::DEFAULT;
    let check = ShuffleCheck {
        shuffles: options.or("shuffles", shuffles)?,
        seed: options.or("seed", seed)?,
    };
    check.check().map_err(exception)?;
    Ok(check)
}

pub(crate) fn selection(options: &Options<'_>) -> PyResult<Selection> {
    Ok(Selection {
        min_count: options.get("min_count")?,
        min_support: options.get("min_support")?,
        min_confidence: options.get("min_confidence")?,
        min_len: options.get("min_len")?,
        max_len: options.get("max_len")?,
        items: labels(options, ["with_all", "with_any", "only", "without"])?,
        lhs: labels(options, ["lhs", "lhs_any", "lhs_only", "lhs_without"])?,
        rhs: labels(options, ["rhs", "rhs_any", "rhs_only", "rhs_without"])?,
        thresholds: thresholds(options)?,
        drop_redundant: options.flag("drop_redundant")?,
        one_per_itemset: options.flag("one_per_itemset")?,
        sort: sort(options)?,
        top: options.get("top")?,
    })
}

fn labels(options: &Options<'_>, [all, any, only, none]: [&str; 4]) -> PyResult<Labels> {
    // To the facade, an empty list sets no condition. Here it would have to match nothing.
    let some = |name| match options.labels(name)? {
        Some(labels) if labels.is_empty() => Err(usage(format_args!("{name} names no item"))),
        labels => Ok(labels.unwrap_or_default()),
    };
    Ok(Labels {
        all: options.list(all)?,
        any: some(any)?,
        only: some(only)?,
        none: options.list(none)?,
    })
}

pub(crate) fn thresholds(options: &Options<'_>) -> PyResult<Vec<Threshold>> {
    let lift = options.get("min_lift")?.map(|lift| Threshold::at_least(Column::LIFT, lift));
    let mut thresholds = Vec::from_iter(lift);
    let (at_least, at_most) = (Threshold::at_least, Threshold::at_most);
    for (name, bound) in [("min", at_least as fn(Column, f64) -> _), ("max", at_most)] {
        let Some(bounds) = options.get::<Bound<'_, PyDict>>(name)? else { continue };
        for (column, value) in bounds {
            thresholds.push(bound(parse(name, column.str()?.to_str()?)?, convert(name, &value)?));
        }
    }
    Ok(thresholds)
}

pub(crate) fn sort(options: &Options<'_>) -> PyResult<Option<Sort>> {
    match (options.parsed::<Column>("sort")?.map(Sort::by), options.flag("reverse")?) {
        (None, true) => Err(usage("reverse needs sort")),
        (sort, true) => Ok(sort.map(Sort::reversed)),
        (sort, false) => Ok(sort),
    }
}
