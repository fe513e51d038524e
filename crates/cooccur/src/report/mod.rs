//! From data to one HTML page.

mod asides;
mod baskets;
mod outcome;
mod wording;

use cooccur_message::{message, setting};
use serde::{Deserialize, Serialize};

pub use self::baskets::report;
pub use self::outcome::report_on_table;
use crate::error::require;
use crate::{Frequent, Miner, Nb, Result, Search, Selection, ShuffleCheck, Targeting};

/// The settings of [`report()`], and of [`report_on_table`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReportSettings {
    /// What the page calls the data; by default the name of its file.
    #[cfg_attr(feature = "clap", arg(long))]
    pub title: Option<String>,
    /// Report frequent rules, by a minimum count or support or the top ones, and test nothing.
    #[cfg_attr(feature = "clap", arg(long))]
    pub eclat: bool,
    /// The check against chance.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shuffles: ShuffleCheck,
    /// The test of the rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub method: Nb,
    /// The outcome, if the page is about one.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub targeting: Targeting,
    /// The conditions on the results, and their order.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub selection: Selection,
}

impl ReportSettings {
    /// Fails if a setting is wrong whatever the data. It gives the same settings with any saved
    /// model read.
    pub fn check(&self) -> Result<Self> {
        let (eclat, has_model) = (setting("eclat").switch(true), self.method != Nb::default());
        let reason =
            message!("a report has the pairs that keep apart without {}", setting("avoid"));
        require(!self.method.avoid, reason)?;
        if let Some(search) = self.table_search() {
            search.check()?;
            let target = setting("target");
            let reason = message!("{} takes neither a model of chance nor {}", target, eclat);
            return require(!self.eclat && !has_model, reason).map(|()| self.clone());
        }
        let reason =
            message!("{} tests no rule, so it takes no setting for the model of chance", eclat);
        require(!self.eclat || !has_model, reason)?;
        Ok(match self.rule_search().check()?.method {
            Miner::Nb(method) => Self { method, ..self.clone() },
            Miner::Frequent(_) => self.clone(),
        })
    }

    /// Whether the page is about an outcome in a table, and so one for [`report_on_table`].
    pub fn is_of_outcome(&self) -> bool {
        self.targeting != Targeting::default()
    }

    fn table_search(&self) -> Option<Search<Targeting>> {
        self.is_of_outcome().then(|| self.rule_search().targeted(self.targeting.clone()))
    }

    fn rule_search(&self) -> Search {
        let Self { eclat, shuffles, method, selection, .. } = self.clone();
        let method = if eclat { Frequent::default().into() } else { method.into() };
        Search { rules: true, check: true, shuffles, method, selection, ..Search::default() }
    }
}
