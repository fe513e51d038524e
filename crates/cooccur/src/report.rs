//! From baskets to one HTML page.

use cooccur_input::Loaded;
use cooccur_message::{Explain, counted, message, percent, setting, significant};
use cooccur_nbmodel::{Concern, Fit, NbFit, Scale};
use cooccur_patterns::{Column, Measure, Sort};
use cooccur_report::{ChanceCounts, Report};
use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::{Context, Found, Frequent, Miner, Nb, Result, Search, Selection, ShuffleCheck, fit};

/// The settings of [`report()`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReportSettings {
    /// What the page calls the data; by default the name of its file.
    #[cfg_attr(feature = "clap", arg(long))]
    pub title: Option<String>,
    /// Report frequent rules, by a minimum count or support or the top ones, in place of tested ones.
    #[cfg_attr(feature = "clap", arg(long))]
    pub eclat: bool,
    /// The check against chance.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shuffles: ShuffleCheck,
    /// The test of the rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub method: Nb,
    /// The conditions on the rules, and their order.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub selection: Selection,
}

impl ReportSettings {
    /// Fails if a setting is wrong whatever the data. It gives the same settings with any saved
    /// model read.
    pub fn check(&self) -> Result<Self> {
        let eclat = setting("eclat").switch(true);
        let reason =
            message!("{} tests no rule, so it takes no setting for the model of chance", eclat);
        require(!self.eclat || self.method == Nb::default(), reason)?;
        Ok(match self.search().check()?.method {
            Miner::Nb(method) => Self { method, ..self.clone() },
            Miner::Frequent(_) => self.clone(),
        })
    }

    fn search(&self) -> Search {
        let Self { eclat, shuffles, method, selection, .. } = self.clone();
        let method = if eclat { Frequent::default().into() } else { method.into() };
        Search { rules: true, check: true, shuffles, method, selection, ..Search::default() }
    }
}

/// Searches for rules, checks them against shuffled copies, fits the model of item counts, and
/// presents it all as one HTML page that needs no network.
///
/// Unless the selection sorts otherwise, the rules that account for the most baskets beyond chance
/// come first.
pub fn report(data: &Loaded, settings: &ReportSettings, context: &Context) -> Result<String> {
    let (baskets, mut search) = (&data.transactions, settings.check()?.search());
    let usual = if search.takes_most_frequent() { Column::Count } else { Measure::Leverage.into() };
    search.selection.sort.get_or_insert(Sort::by(usual));

    let earlier_notes = context.notes().len();
    let rules = search.run(baskets, context)?;
    let mut method = if rules.is_empty() { Vec::new() } else { how_found(&rules) };
    method.extend(context.notes()[earlier_notes..].iter().map(|note| sentence(&note.text())));
    let chance = rules.chance.as_ref().expect("the search checks");
    context.inform(chance.explain());

    let (estimation, is_used) = match &search.method {
        Miner::Nb(nb) => (nb.estimation.settings(), nb.fits()),
        Miner::Frequent(_) => (NbFit::new(), false),
    };
    let fitted = fit::fitted(baskets, estimation);
    let comparison = fitted.as_ref().ok().map(fit::comparison);
    let summary = crate::without_folders(&data.summary);
    let reading =
        [summary.to_string()].into_iter().chain(summary.notices.iter().map(ToString::to_string));
    let page = Report {
        source: settings.title.as_deref().unwrap_or(&summary.file),
        reading: &reading.map(|text| sentence(&text)).collect::<Vec<_>>(),
        baskets,
        rules: &rules,
        method: &method,
        chance: Some(ChanceCounts { real: chance.real, shuffled: &chance.shuffled }),
        fit: comparison.as_ref(),
        fit_verdict: &verdict(&fitted, is_used),
    };
    Ok(page.to_html())
}

fn how_found(rules: &Found) -> Vec<String> {
    let selection = &rules.settings.selection;
    let sort = selection.order().expect("a report sorts");
    let test = match (&rules.settings.method, selection.min_count, selection.min_support) {
        (Miner::Nb(nb), ..) => format!(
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
