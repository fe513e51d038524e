//! From baskets to one HTML page.

use std::path::Path;

use cooccur_input::Loaded;
use cooccur_nbmodel::{Concern, Fit, NbFit, Scale};
use cooccur_patterns::{Column, Kind, Measure, Sort};
use cooccur_report::text::{counted, percent, significant};
use cooccur_report::{Chance, Report};

use crate::{Baseline, Context, Method, Result, Search, ShuffleCheck, fit};

/// Searches for rules, checks them against shuffled copies, fits the model of item counts, and
/// presents it all as one HTML page that needs no network.
///
/// `title` takes the place of the file's name. Unless the search sorts otherwise, the rules that
/// account for the most baskets beyond chance come first.
pub fn report(
    title: Option<&str>,
    data: &Loaded,
    search: &Search,
    check: ShuffleCheck,
    context: &Context,
) -> Result<String> {
    check.check()?;
    let baskets = &data.transactions;
    let mut search = Search { kind: Kind::Rules, ..search.clone() };
    let usual = if search.takes_most_frequent() { Column::Count } else { Measure::Leverage.into() };
    let sort = *search.selection.sort.get_or_insert(Sort::by(usual));

    let earlier_notes = context.notes().len();
    let plan = search.plan(baskets, context)?;
    let rules = plan.collect()?;
    let mut method = if rules.is_empty() { Vec::new() } else { how_found(&search, sort) };
    method.extend(context.notes()[earlier_notes..].iter().map(|note| sentence(&note.text())));
    let chance = plan.chance(rules.len() as u128, check)?;
    context.inform(chance.to_string());

    let (settings, is_used) = match &search.method {
        Method::Nb(nb) => {
            (nb.fit_settings(), nb.baseline() != Baseline::Item && nb.model.is_none())
        }
        Method::Eclat(_) => (NbFit::new(), false),
    };
    let fitted = fit::fitted(baskets, settings);
    let comparison = fitted.as_ref().ok().map(fit::comparison);
    // The page is for handing on, so it keeps the author's folders to itself.
    let mut summary = data.summary.clone();
    if let Some(name) = Path::new(&data.summary.file).file_name() {
        summary.file = name.to_string_lossy().into();
    }
    let reading = [summary.to_string()].into_iter().chain(summary.notices.clone());
    let page = Report {
        source: title.unwrap_or(&summary.file),
        reading: &reading.map(|text| sentence(&text)).collect::<Vec<_>>(),
        baskets,
        rules: &rules,
        method: &method,
        chance: Some(Chance { real: chance.real, shuffled: &chance.shuffled }),
        fit: comparison.as_ref(),
        fit_verdict: &verdict(&fitted, is_used),
    };
    Ok(page.to_html())
}

fn how_found(search: &Search, sort: Sort) -> Vec<String> {
    let selection = &search.selection;
    let test = match (&search.method, selection.min_count, selection.min_support) {
        (Method::Nb(nb), ..) => format!(
            "Each rule passed a test against chance, set so that {}% of such rules are real.",
            significant(100.0 * nb.pi, 6)
        ),
        (_, Some(count), _) => format!("Each rule is in {} or more.", counted(count, "basket")),
        (_, _, Some(share)) => {
            format!("Each rule is in {} of the baskets or more.", percent(share))
        }
        _ => "These are the most frequent rules.".into(),
    };
    let direction = if sort.descending { "descending" } else { "ascending" };
    let order = match sort.column {
        Column::Measure(Measure::Leverage) if sort.descending => {
            "Those that account for the most extra baskets come first.".into()
        }
        column => format!("They are in {direction} order of {column}."),
    };
    vec![test, order]
}

fn verdict(fitted: &Result<Fit>, is_used: bool) -> String {
    let is_poor = |concern: &Concern| matches!(concern, Concern::PoorFit { .. });
    let quality = match fitted {
        Err(_) => "No curve of the usual kind describes how popular these items are.".into(),
        Ok(fit) => format!(
            "The plots show how many baskets each item is in. A negative binomial curve (k = {}, \
             mean {}) {}.",
            significant(fit.model.k(), 3),
            significant(fit.model.mean(), 3),
            match fit.test {
                None => "is drawn, but there are too few items to test it",
                Some(_) if fit.diagnose(Scale::Paper).iter().any(is_poor) =>
                    "fails a statistical test of its fit",
                Some(_) => "passes a statistical test of its fit",
            }
        ),
    };
    let bearing = if is_used { "The test of the rules relies" } else { "The rules do not rely" };
    format!("{quality} {bearing} on such a curve.")
}

/// A note with a capital and a full stop.
fn sentence(note: &str) -> String {
    let mut letters = note.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!note.ends_with(['.', '?'])).then_some('.');
    capital.chain(letters).chain(stop).collect()
}
