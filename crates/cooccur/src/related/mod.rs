//! What to show beside an item, or to offer for a basket, straight from the sales.
//!
//! ```
//! use cooccur::related::{Answer, RelatedSettings};
//! use cooccur::{Context, Transactions};
//!
//! let errands = [["paint", "brush"], ["tea", "milk"]];
//! let sales = Transactions::from_labels((0..40).map(|basket| errands[basket % 2]));
//! let carts = Transactions::from_labels([["paint", "ladder"]]);
//!
//! let found = RelatedSettings::default().run(&sales, Some(&carts), &Context::default())?;
//! println!("{found}");
//! let Answer::Baskets(offers, _) = found.answer else { unreachable!() };
//! assert_eq!(offers.labels(0)[0], "brush");
//! # Ok::<(), cooccur::Error>(())
//! ```

mod carts;
mod notes;
mod sheet;

use std::fmt;

use cooccur_message::{message, setting};
use cooccur_output::{Sheet, aligned};
use cooccur_patterns::Stopped;
use cooccur_related::{CheckedRelatedSearch, RelatedSearch};
pub use cooccur_related::{
    Companion, Given, HitRate, HitRates, LARGEST_BASKET, Ranker, Related, Suggestion, Suggestions,
};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

pub use self::carts::load_carts;
use crate::error::{require, require_not_both};
use crate::{Context, Error, Result, Seed};

/// The settings of `related`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RelatedSettings {
    /// The length of each list.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().top))]
    pub top: usize,
    /// Hide items in held-out baskets, and say how often these lists, cosine and the best-sellers
    /// have them.
    #[cfg_attr(feature = "clap", arg(long))]
    pub evaluate: bool,
    /// The same seed holds out the same baskets.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().seed))]
    pub seed: u64,
}

impl Default for RelatedSettings {
    fn default() -> Self {
        Self { top: RelatedSearch::new().top, evaluate: false, seed: Seed::default().seed }
    }
}

/// What `related` gives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Answer<'a> {
    /// Each item's companions.
    Items(Related),
    /// What to offer for each of these baskets.
    #[serde(serialize_with = "without_baskets")]
    Baskets(Suggestions, &'a Transactions),
    /// How the lists did on held-out baskets.
    HitRates(HitRates),
}

fn without_baskets<S: serde::Serializer>(
    suggestions: &Suggestions,
    _: &&Transactions,
    to: S,
) -> Result<S::Ok, S::Error> {
    suggestions.serialize(to)
}

/// The result of [`RelatedSettings`], with those settings. It prints as the command shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RelatedItems<'a> {
    /// The settings that give it again.
    pub settings: RelatedSettings,
    /// The lists, or their evaluation.
    pub answer: Answer<'a>,
}

impl RelatedSettings {
    /// Fails if a setting is wrong whatever the data, with or without baskets to make lists for.
    pub fn check(&self, has_baskets: bool) -> Result<()> {
        self.miner()?;
        require_not_both(["for_baskets", "evaluate"], has_baskets && self.evaluate)?;
        let reason = message!("{} only chooses the baskets that are held out", setting("seed"))
            .remedy(message!("add {}", setting("evaluate").switch(true)));
        require(self.evaluate || self.seed == Self::default().seed, reason)
    }

    /// Learns from the `sales`, and gives a list for each of their items, or for each of
    /// `for_baskets`, or else the evaluation.
    pub fn run<'a>(
        &self,
        sales: &Transactions,
        for_baskets: Option<&'a Transactions>,
        context: &Context,
    ) -> Result<RelatedItems<'a>> {
        self.check(for_baskets.is_some())?;
        let (miner, control) = (self.miner()?, context.control());
        let answer = match for_baskets {
            Some(baskets) => {
                Answer::Baskets(miner.suggest(sales, baskets, control).map_err(advised)?, baskets)
            }
            None if self.evaluate => {
                let tried = miner.evaluate(sales, self.seed, control).map_err(advised)?;
                Answer::HitRates(tried.ok_or_else(|| Error::table(notes::too_few(sales)))?)
            }
            None => Answer::Items(miner.mine(sales, control).map_err(advised)?),
        };
        notes::add(&answer, sales, context);
        Ok(RelatedItems { settings: *self, answer })
    }

    fn miner(&self) -> Result<CheckedRelatedSearch> {
        RelatedSearch::new().top(self.top).check().map_err(Error::usage)
    }
}

fn advised(stopped: Stopped) -> Error {
    match stopped {
        Stopped::TooMany { limit } => {
            let advice = message!(
                "Each entry of each list is a result, and {} sets their length.",
                setting("top").unless_given("the number of top items")
            );
            Error::TooMany { limit, advice }
        }
        other => other.into(),
    }
}

impl RelatedItems<'_> {
    /// The rows and columns that the command writes.
    pub fn sheet(&self) -> impl Sheet {
        sheet::of(&self.answer)
    }
}

impl fmt::Display for RelatedItems<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&aligned::text(&self.sheet()))
    }
}
