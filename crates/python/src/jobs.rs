//! The jobs on baskets.

use cooccur::compare::CompareSettings;
use cooccur::message::Explain;
use cooccur::read::Loaded;
use cooccur::{DescribeSettings, FitSettings, Frequent, Miner, Nb, ReportSettings, Search, Seed};
use pyo3::prelude::*;

use crate::baskets::{Baskets, json};
use crate::call::{Call, unchecked};
use crate::grid::Grid;
use crate::options::{Settings, keywords_of};
use crate::patterns::Patterns;
use crate::spelling::in_python;

/// The numbers of results in the real baskets and in the copies, their share, and the sentence.
pub(crate) type Chance = (u128, Vec<u128>, f64, String);
/// The patterns, the keywords that find them, their number before `top`, and the check.
pub(crate) type Found<T = Patterns> = (T, String, Option<u128>, Option<Chance>);

#[pyfunction]
pub(crate) fn mine(call: Call<'_>) -> PyResult<Found> {
    search::<Nb>(&call)
}

#[pyfunction]
pub(crate) fn eclat(call: Call<'_>) -> PyResult<Found> {
    search::<Frequent>(&call)
}

fn search<M: Settings + Clone + Into<Miner> + Sync>(call: &Call<'_>) -> PyResult<Found> {
    call.run(Search::<M>::check, |search, data, context| {
        let cooccur::Found { patterns, view, total, chance, .. } =
            search.run(&data.transactions, context)?;
        Ok((Patterns { patterns, view }, keywords_of(search), total, chance_of(chance)))
    })
}

pub(crate) fn chance_of(chance: Option<cooccur::ShuffleCounts>) -> Option<Chance> {
    chance.map(|it| (it.real, it.shuffled.clone(), it.share(), in_python(&it.explain(), &[])))
}

#[pyfunction]
pub(crate) fn count(call: Call<'_>) -> PyResult<u128> {
    call.run(Search::<Frequent>::check, |search, data, context| {
        search.plan(&data.transactions, context)?.count()
    })
}

#[pyfunction]
pub(crate) fn compare(call: Call<'_>) -> PyResult<Found<Grid>> {
    call.run(CompareSettings::check, |settings, data, context| {
        let found = settings.run(&data.transactions, context)?;
        let (grid, total) = (Grid::of_sheet(&found.sheet()?), found.total as u128);
        Ok((grid, keywords_of(settings), Some(total), chance_of(found.chance)))
    })
}

#[pyfunction]
pub(crate) fn report(call: Call<'_>) -> PyResult<String> {
    call.run(ReportSettings::check, |it, data, context| cooccur::report(data, it, context))
}

/// The description, as JSON.
#[pyfunction]
pub(crate) fn describe(call: Call<'_>) -> PyResult<String> {
    call.run(unchecked::<DescribeSettings>, |it, data, _| {
        Ok(json(&cooccur::describe(&data.transactions, it.top)))
    })
}

/// The fit as JSON, and its plot as SVG.
#[pyfunction]
pub(crate) fn fit(call: Call<'_>) -> PyResult<(String, String)> {
    call.run(FitSettings::check, |settings, data, context| {
        let fit = cooccur::fit(&data.transactions, settings, context)?;
        Ok((json(&fit), cooccur::fit_plot(&fit.fit)))
    })
}

#[pyfunction]
pub(crate) fn shuffle(call: Call<'_>) -> PyResult<Baskets> {
    call.run(unchecked::<Seed>, |it, data, context| {
        let copy = cooccur::shuffle(&data.transactions, it.seed, context)?;
        Ok(Loaded::made("shuffled baskets", copy).into())
    })
}
