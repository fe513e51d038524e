//! The page about baskets.

use cooccur_input::{Layout, Loaded};
use cooccur_message::{Explain, message, setting};
use cooccur_patterns::{Column, Measure, Sort};
use cooccur_report::{ChanceCounts, Comparison, Kept, ModelFit, Notes, Report};
use cooccur_transactions::Transactions;

use super::{ReportSettings, asides, wording};
use crate::error::require;
use crate::{Context, Found, Miner, Note, Result, fit};

/// Searches for bundles, rules and substitutes, checks the rules against shuffled copies, and
/// presents it all as one HTML page that needs no network. If the baskets were read with `by`, the
/// page also has what differs between their groups. Read them with `dates`, so that items that sell
/// at different times are not taken for substitutes.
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
    require(!settings.is_of_outcome(), reason)?;

    // This goes first, since groups that cannot be compared end the run.
    let groups = baskets.facts().groups.as_ref();
    let compared = groups.map(|_| asides::differences(baskets, settings, context)).transpose()?;
    let (rules, [warnings, remarks]) = rules(baskets, settings, context)?;
    let chance = rules.chance.as_ref().expect("the search checks");
    context.inform(chance.explain());
    // The rows of a table are no purchases: their bundles would be mere clusters.
    let is_of_table = data.summary.layout == Layout::Categorical;
    let tests_purchases = !settings.eclat && !is_of_table;
    let bundles =
        tests_purchases.then(|| asides::bundles(baskets, settings, context)).transpose()?;
    let apart = tests_purchases.then(|| asides::apart(baskets, settings, context)).transpose()?;

    let sales = bundles.as_ref().map(|it| asides::bundle_sales(&it.found, baskets, context));
    let differing = compared.iter().flat_map(|it| it.found.iter().map(asides::differing_pair));
    let differing = Vec::from_iter(differing);
    let by = groups.map(|groups| wording::column(groups.name()));
    let summary = crate::without_folders(&data.summary);
    let of_others = (tests_purchases || groups.is_some()).then(|| asides::selection(settings));
    let mut method = wording::method(&rules, bundles.as_ref().map(|it| &it.found), baskets);
    let of_pairs = compared.iter().map(|it| &it.notes).chain(apart.iter().map(|it| &it.notes));
    for note in remarks.iter().chain(of_pairs.flatten()) {
        method.extend((!method.contains(note)).then(|| note.clone()));
    }
    // Without rules, the warnings say why there is none, and stand in their place.
    let doubts = warnings.iter().filter(|_| !rules.is_empty());
    let page = Report {
        is_of_table,
        bundles: bundles
            .as_ref()
            .map(|it| it.kept(&it.found.bundles, Some(it.found.total as u128))),
        bundle_sales: &sales.transpose()?.unwrap_or_default(),
        rules: Kept { results: &rules, found: rules.total, why_none: &warnings },
        rule_columns: &Vec::from_iter(settings.selection.columns()),
        apart: apart.as_ref().map(|it| it.kept(&it.found.patterns, it.found.total)),
        differences: compared.as_ref().zip(by.as_deref()).map(|(it, by)| Comparison {
            by,
            pairs: it.kept(&differing[..], Some(it.found.total as u128)),
        }),
        notes: Notes {
            conditions: &wording::conditions(&summary, &settings.selection, of_others.as_ref()),
            warnings: &Vec::from_iter(doubts.map(|warning| format!("Rules: {warning}"))),
            method: &method,
            reading: &wording::reading(&summary),
        },
        chance: Some(ChanceCounts { real: chance.real, shuffled: &chance.shuffled }),
        ..Report::new(settings.title.as_deref().unwrap_or(&summary.file), baskets, &rules)
    };
    Ok(Report { fit: model_fit(&rules, baskets).as_ref(), ..page }.to_html())
}

/// The rules, with the warnings and the other notes of their search.
fn rules(
    baskets: &Transactions,
    settings: &ReportSettings,
    context: &Context,
) -> Result<(Found, [Vec<String>; 2])> {
    let mut search = settings.rule_search();
    let usual = if search.takes_most_frequent() { Column::Count } else { Measure::Leverage.into() };
    search.selection.sort.get_or_insert(Sort::by(usual));
    let earlier_notes = context.notes().len();
    let rules = search.run(baskets, context)?;
    let notes = context.notes().split_off(earlier_notes);
    let (warnings, others): (Vec<_>, Vec<_>) =
        notes.iter().partition(|note| matches!(note, Note::Warning(_)));
    Ok((rules, [warnings, others].map(wording::notes)))
}

/// The model of item counts, if the rules rely on one that was fitted to these baskets.
fn model_fit(rules: &Found, baskets: &Transactions) -> Option<ModelFit> {
    let Miner::Nb(nb) = &rules.settings.method else { return None };
    let fitted = nb.fits().then(|| fit::fitted(baskets, nb.estimation.settings()).ok())??;
    Some(fit::comparison(&fitted))
}
