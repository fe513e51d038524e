//! The page about baskets.

use cooccur_chance::Chance;
use cooccur_input::{Layout, Loaded};
use cooccur_message::{Explain, message, setting};
use cooccur_patterns::{Column, Measure, Sort};
use cooccur_report::{ChanceCounts, Kept, ModelFit, Notes, Report};
use cooccur_transactions::Transactions;

use super::{ReportSettings, wording};
use crate::bundles::{Bundle, BundleSelection, Bundled, FindBundles};
use crate::error::require;
use crate::{Context, Found, Miner, Note, Result, Selection, fit};

/// Below this ratio, chance puts two of a bundle's items into so many baskets that the count of
/// those says little.
const TELLING_RATIO: f64 = 1.5;
/// The ratio of a bundle's pairs is that among so many of its most central items.
const CENTRAL_ITEMS: usize = 12;

/// Searches for bundles and rules, checks the rules against shuffled copies, and presents it all
/// as one HTML page that needs no network.
///
/// Unless the selection sorts otherwise, the rules with the highest leverage come first.
///
/// ```
/// use cooccur::read::Source;
///
/// let context = cooccur::Context::default();
/// let shop = Source::new("../../bench-data/shop.csv");
/// let data = cooccur::load(&shop, &Default::default(), &context)?;
/// let page = cooccur::report(&data, &Default::default(), &context)?;
/// assert!(page.contains("Bundles") && page.contains("charcoal"));
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn report(data: &Loaded, settings: &ReportSettings, context: &Context) -> Result<String> {
    let (baskets, settings) = (&data.transactions, &settings.check()?);
    let reason = message!("{} needs a table, and these are baskets", setting("target"));
    require(settings.table_search().is_none(), reason)?;

    let earlier_notes = context.notes().len();
    let rules = rules(baskets, settings, context)?;
    let notes = context.notes().split_off(earlier_notes);
    let (warnings, remarks): (Vec<_>, Vec<_>) =
        notes.iter().partition(|note| matches!(note, Note::Warning(_)));
    let [warnings, remarks] = [warnings, remarks].map(wording::notes);
    let chance = rules.chance.as_ref().expect("the search checks");
    context.inform(chance.explain());

    // The rows of a table are no purchases, and their bundles would be mere clusters.
    let is_of_table = data.summary.layout == Layout::Categorical;
    let is_of_purchases = !settings.eclat && !is_of_table;
    let bundles = is_of_purchases
        .then(|| aside(context, |context| bundle_search(settings).run(baskets, context)))
        .transpose()?;

    let summary = crate::without_folders(&data.summary);
    let bundle_selection = bundles.as_ref().map(|(found, _)| &found.settings.selection);
    let conditions = wording::conditions(&summary, &settings.selection, bundle_selection);
    let method = [wording::method(&rules, bundles.as_ref().map(|it| &it.0), baskets), remarks];
    let page = Report {
        is_of_table,
        bundles: bundles.as_ref().map(|(found, why_none)| Kept {
            results: &found.bundles,
            found: Some(found.total as u128),
            why_none,
        }),
        pair_ratios: &bundles.as_ref().map_or(Vec::new(), |it| pair_ratios(&it.0, baskets)),
        rules: Kept { results: &rules, found: rules.total, why_none: &warnings },
        rule_columns: &Vec::from_iter(settings.selection.columns()),
        notes: Notes {
            conditions: &conditions,
            warnings: if rules.is_empty() { &[] } else { &warnings },
            method: &method.concat(),
            reading: &wording::reading(&summary),
        },
        chance: Some(ChanceCounts { real: chance.real, shuffled: &chance.shuffled }),
        ..Report::new(settings.title.as_deref().unwrap_or(&summary.file), baskets, &rules)
    };
    Ok(Report { fit: model_fit(&rules, baskets).as_ref(), ..page }.to_html())
}

fn rules(baskets: &Transactions, settings: &ReportSettings, context: &Context) -> Result<Found> {
    let mut search = settings.rule_search();
    let usual = if search.takes_most_frequent() { Column::Count } else { Measure::Leverage.into() };
    search.selection.sort.get_or_insert(Sort::by(usual));
    search.run(baskets, context)
}

/// A further search, and its last word, which says why if it finds nothing. Only the page tells
/// that, since the search for rules has already warned of all that concerns the data.
fn aside<T>(
    context: &Context,
    search: impl FnOnce(&Context) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    let silenced = context.silenced();
    Ok((search(&silenced)?, wording::notes(silenced.notes().last())))
}

/// The search for bundles, with the conditions that also make sense for those.
fn bundle_search(settings: &ReportSettings) -> FindBundles {
    let Selection { min_count, top, items, .. } = settings.selection.clone();
    let selection = BundleSelection {
        min_count,
        top,
        with_all: [items.with_all, items.lhs, items.rhs].concat(),
        with_any: items.with_any.or(items.rhs_any).or(items.lhs_any),
        only: items.only,
        without: items.without,
        ..BundleSelection::default()
    };
    FindBundles {
        min_customers: settings.method.min_customers,
        selection,
        ..FindBundles::default()
    }
}

/// For each bundle whose own ratio is not telling, how much more often than chance its pairs meet.
fn pair_ratios(bundles: &Bundled, baskets: &Transactions) -> Vec<Option<f64>> {
    let chance = std::cell::LazyCell::new(|| Chance::of(baskets));
    let of_pairs = |bundle: Bundle<'_>| {
        let items = &bundle.items[..bundle.items.len().min(CENTRAL_ITEMS)];
        let pairs = (0..items.len()).flat_map(|b| (0..b).map(move |a| (items[a], items[b])));
        let (count, expected) = pairs.fold((0.0, 0.0), |(count, expected), (a, b)| {
            let pair = chance.test(&[a], b);
            (count + f64::from(pair.count), expected + pair.expected)
        });
        count / expected
    };
    let is_understated = |it: &Bundle<'_>| it.items.len() > 2 && it.figures.ratio() < TELLING_RATIO;
    bundles.iter().map(|bundle| Some(bundle).filter(is_understated).map(of_pairs)).collect()
}

/// The model of item counts, if the rules rely on one that was fitted to these baskets.
fn model_fit(rules: &Found, baskets: &Transactions) -> Option<ModelFit> {
    let Miner::Nb(nb) = &rules.settings.method else { return None };
    let fitted = nb.fits().then(|| fit::fitted(baskets, nb.estimation.settings()).ok())??;
    Some(fit::comparison(&fitted))
}
