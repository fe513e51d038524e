//! Suggesting items for new baskets.

use cooccur_message::{Message, counted, grouped, message, setting};
use cooccur_patterns::{Column, Lookup, Patterns, Recommendation, Recommender, View};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::error::{require, require_positive};
use crate::{Columns, Context, Error, Result};

/// How rules become recommendations.
///
/// ```
/// use cooccur::{Context, Recommend, Search, Transactions};
///
/// let past = Transactions::from_labels([["paint", "brush"], ["paint", "brush"]]);
/// let (mut search, context) = (Search::eclat().rules(), Context::default());
/// search.selection.min_count = Some(2);
/// let rules = search.run(&past, &context)?;
///
/// let new = Transactions::from_labels([["paint", "ladder"]]);
/// let found = Recommend::default().run(&rules, &new, &context)?;
/// assert_eq!(rules.labels(&[found[0].item]), ["brush"]);
/// # Ok::<(), cooccur::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recommend {
    /// The most items for one basket.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().top))]
    pub top: usize,
    /// The column that ranks the rules.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().by))]
    pub by: Column,
    /// Answer only a basket that is exactly a rule's left side, as a PFA export does.
    #[cfg_attr(feature = "clap", arg(long))]
    pub exact: bool,
    /// What is shown of the rule behind each recommendation.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub columns: Columns,
}

impl Default for Recommend {
    fn default() -> Self {
        Self { top: 5, by: Column::CONFIDENCE, exact: false, columns: Columns::default() }
    }
}

impl Recommend {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        require_positive("top", self.top == 0)?;
        let exact = setting("exact").switch(true);
        let reason = message!("{} always takes the most confident rule", exact)
            .remedy(message!("drop {}", setting("by")));
        require(!self.exact || self.by == Column::CONFIDENCE, reason)
    }

    /// The columns to show of rules that are usually shown in this view.
    pub fn view(&self, usual: View) -> Result<View> {
        self.columns.view(usual.with([self.by]))
    }

    /// The recommendations in the order of the baskets, and then the best first.
    pub fn run(
        &self,
        rules: &Patterns,
        baskets: &Transactions,
        context: &Context,
    ) -> Result<Vec<Recommendation>> {
        self.check()?;
        let lacks_names =
            baskets.dictionary().has_names() && !rules.schema().dictionary.has_names();
        for (name, is_idle) in
            [("name_col", lacks_names), ("across", baskets.facts().across.is_some())]
        {
            if is_idle {
                let idle =
                    message!("{} does not act on rules that were found before", setting(name));
                context.warn(idle.remedy("give it to the search that finds them"));
            }
        }
        let found = if self.exact {
            let mut found = Lookup::new(rules).map_err(Error::usage)?.recommend(baskets);
            found.retain(|offer| offer.rank as usize <= self.top);
            found
        } else {
            Recommender::new(rules, self.by).map_err(Error::usage)?.recommend(baskets, self.top)
        };
        match found.iter().filter(|offer| offer.rank == 1).count() {
            0 => context.warn(message!("nothing to recommend: {}", self.why_none(rules, baskets))),
            served => context.inform(format_args!(
                "Recommended items for {} of {}",
                grouped(served),
                counted(baskets.len(), "basket")
            )),
        }
        Ok(found)
    }

    fn why_none(&self, rules: &Patterns, baskets: &Transactions) -> Message {
        let known = &rules.schema().dictionary;
        if rules.is_empty() {
            "there are no rules".into()
        } else if baskets.dictionary().labels().iter().all(|label| known.item(label).is_none()) {
            "the rules name no item of these baskets; check that both spell the items alike".into()
        } else if self.exact {
            message!("no basket is exactly the left side of a rule")
                .remedy(message!("without {}, it need only hold one", setting("exact")))
        } else {
            "no basket holds the left side of a rule and lacks its right side".into()
        }
    }
}
