//! Related items.

use cooccur::related::RelatedSettings;
use pyo3::prelude::*;

use crate::baskets::Baskets;
use crate::call::Call;
use crate::grid::Grid;

#[pyfunction]
pub(crate) fn related(call: Call<'_>, baskets: Option<&Baskets>) -> PyResult<Grid> {
    let baskets = baskets.map(Baskets::transactions);
    call.run(
        |settings: &RelatedSettings| settings.check(baskets.is_some()),
        |settings, sales, context| {
            Ok(Grid::of_sheet(&settings.run(&sales.transactions, baskets, context)?.sheet()))
        },
    )
}
