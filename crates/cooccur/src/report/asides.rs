//! The searches whose results a page shows beside the rules.

use std::cell::LazyCell;

use cooccur_chance::Chance;
use cooccur_report::{BundleExtras, DifferingPair, Kept};
use cooccur_transactions::Transactions;

use super::{ReportSettings, wording};
use crate::bundles::{Bundle, BundleSelection, Bundled, FindBundles};
use crate::compare::{CompareSettings, Compared, Difference};
use crate::{Context, Found, Nb, Result, Search, Selection};

/// Below this ratio, chance puts two of a bundle's items into so many baskets that the count of
/// those says little.
const LEAST_OWN_RATIO: f64 = 1.5;
/// The ratio of a bundle's pairs is that among so many of its most central items.
const CENTRAL_ITEMS: usize = 12;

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

pub(super) fn bundle_extras(
    bundles: &Bundled,
    baskets: &Transactions,
    context: &Context,
) -> Result<Vec<BundleExtras>> {
    let chance = LazyCell::new(|| Chance::of(baskets));
    let ratio_of_pairs = |bundle: Bundle<'_>| {
        let items = &bundle.items[..bundle.items.len().min(CENTRAL_ITEMS)];
        let pairs = (0..items.len()).flat_map(|b| (0..b).map(move |a| (items[a], items[b])));
        let (count, expected) = pairs.fold((0.0, 0.0), |(count, expected), (a, b)| {
            let pair = chance.test(&[a], b);
            (count + f64::from(pair.count), expected + pair.expected)
        });
        count / expected
    };
    let is_understated =
        |it: &Bundle<'_>| it.items.len() > 2 && it.figures.ratio() < LEAST_OWN_RATIO;
    let unlimited = context.control().clone().max_results(None);
    let theirs = baskets.facts().values.as_ref().map(|_| bundles.baskets_in(baskets, &unlimited));
    let theirs = theirs.transpose()?;
    let extras = |(at, bundle): (usize, Bundle<'_>)| BundleExtras {
        pair_ratio: Some(bundle).filter(is_understated).map(ratio_of_pairs),
        sales: (theirs.as_ref())
            .and_then(|rows| baskets.value_of(bundle.items, &rows[at].iter().collect(), 0.0)),
    };
    Ok(bundles.iter().enumerate().map(extras).collect())
}
