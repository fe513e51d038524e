//! The searches whose results a page shows beside the rules.

use cooccur_report::{DifferingPair, Kept};
use cooccur_transactions::Transactions;

use super::{ReportSettings, wording};
use crate::bundles::{Bundle, BundleSelection, Bundled, FindBundles};
use crate::compare::{CompareSettings, Compared, Difference};
use crate::{Context, Found, Nb, Result, Search, Selection};

/// The results of a search, and its notes. Only the page tells those, since the search for rules
/// has already warned of all that concerns the data.
pub(super) struct Aside<T> {
    pub found: T,
    pub notes: Vec<String>,
}

impl<T> Aside<T> {
    fn of(context: &Context, search: impl FnOnce(&Context) -> Result<T>) -> Result<Self> {
        let silenced = context.silenced();
        Ok(Self { found: search(&silenced)?, notes: wording::notes(&silenced.notes()) })
    }

    /// The `results`, which are the first of `total`. A search that finds none says why last.
    pub(super) fn kept<'a, R: ?Sized>(
        &'a self,
        results: &'a R,
        total: Option<u128>,
    ) -> Kept<'a, R> {
        Kept { results, found: total, why_none: &self.notes[self.notes.len().saturating_sub(1)..] }
    }
}

/// The conditions of `settings` that make sense for any set of items. One on a side of a rule
/// becomes one on the whole set.
pub(super) fn selection(settings: &ReportSettings) -> Selection {
    let (items, mut own) = (settings.selection.items.clone(), Selection::default());
    own.top = settings.selection.top;
    own.items.with_all = [items.with_all, items.lhs, items.rhs].concat();
    own.items.with_any = items.with_any.or(items.rhs_any).or(items.lhs_any);
    (own.items.only, own.items.without) = (items.only, items.without);
    own
}

pub(super) fn bundles(
    baskets: &Transactions,
    settings: &ReportSettings,
    context: &Context,
) -> Result<Aside<Bundled>> {
    let min_customers = settings.method.min_customers;
    let selection = BundleSelection::try_from(selection(settings))?;
    let search = FindBundles { min_customers, selection, ..FindBundles::default() };
    Aside::of(context, |context| search.run(baskets, context))
}

pub(super) fn apart(
    baskets: &Transactions,
    settings: &ReportSettings,
    context: &Context,
) -> Result<Aside<Found>> {
    let Nb { pi, min_customers, .. } = settings.method;
    let method = Nb { avoid: true, pi, min_customers, ..Nb::default() };
    let search = Search { method, selection: selection(settings), ..Search::mine() };
    Aside::of(context, |context| search.run(baskets, context))
}

pub(super) fn differences(
    baskets: &Transactions,
    settings: &ReportSettings,
    context: &Context,
) -> Result<Aside<Compared>> {
    let (Selection { top, items, .. }, mut search) =
        (selection(settings), CompareSettings::default());
    (search.pi, search.min_customers) = (settings.method.pi, settings.method.min_customers);
    (search.with_all, search.with_any) = (items.with_all, items.with_any);
    (search.only, search.without, search.arrangement.top) = (items.only, items.without, top);
    Aside::of(context, |context| search.run(baskets, context))
}

pub(super) fn differing_pair(pair: Difference<'_>) -> DifferingPair<'_> {
    let ((group, there), weakest) = (pair.strongest(), pair.weakest());
    DifferingPair {
        items: *pair.items,
        group,
        count: there.count,
        ratio: there.ratio(),
        rest_ratio: pair.rest().ratio(),
        weakest: (weakest.0, weakest.1.ratio()),
    }
}

/// The money that each bundle's items fetch in its baskets, or none if that is unknown.
pub(super) fn bundle_sales(
    bundles: &Bundled,
    baskets: &Transactions,
    context: &Context,
) -> Result<Vec<f64>> {
    if baskets.facts().values.is_none() {
        return Ok(Vec::new());
    }
    let theirs = bundles.baskets_in(baskets, &context.control().clone().max_results(None))?;
    let sales = |(bundle, rows): (Bundle<'_>, &[u32])| {
        baskets.value_of(bundle.items, &rows.iter().collect(), 0.0)
    };
    Ok(bundles.iter().zip(theirs.iter()).filter_map(sales).collect())
}
