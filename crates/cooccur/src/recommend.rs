//! Suggesting items for new baskets.

use cooccur_patterns::{Column, Lookup, Patterns, Recommendation, Recommender};
use cooccur_report::text::{counted, grouped};
use cooccur_transactions::Transactions;

use crate::error::require;
use crate::{Context, Error, Result};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recommend {
    /// The most items for one basket.
    pub top: usize,
    /// What ranks the rules.
    pub by: Column,
    /// Answers only a basket that is exactly the left side of a rule, and with the most confident
    /// such rule, as an exported PFA document does.
    pub exact: bool,
}

impl Default for Recommend {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Recommend {
    /// Five items by confidence, from any rule whose left side the basket holds.
    pub const DEFAULT: Self = Self { top: 5, by: Column::CONFIDENCE, exact: false };

    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        require(self.top > 0, "--top must be at least 1")?;
        let reason = "--exact always takes the most confident rule; drop --by";
        require(!self.exact || self.by == Column::CONFIDENCE, reason)
    }

    /// The recommendations in the order of the baskets, and then the best first.
    pub fn run(
        &self,
        rules: &Patterns,
        baskets: &Transactions,
        context: &Context,
    ) -> Result<Vec<Recommendation>> {
        self.check()?;
        let found = if self.exact {
            let mut found = Lookup::new(rules).map_err(Error::usage)?.recommend(baskets);
            found.retain(|offer| offer.rank as usize <= self.top);
            found
        } else {
            Recommender::new(rules, self.by).map_err(Error::usage)?.recommend(baskets, self.top)
        };
        match found.iter().filter(|offer| offer.rank == 1).count() {
            0 => context
                .warn(format_args!("nothing to recommend: {}", self.why_none(rules, baskets))),
            served => context.inform(format_args!(
                "Recommended items for {} of {}",
                grouped(served),
                counted(baskets.len(), "basket")
            )),
        }
        Ok(found)
    }

    fn why_none(&self, rules: &Patterns, baskets: &Transactions) -> &'static str {
        let known = &rules.schema().dictionary;
        if rules.is_empty() {
            "there are no rules"
        } else if baskets.dictionary().labels().iter().all(|label| known.item(label).is_none()) {
            "the rules name no item of these baskets; check that both spell the items alike"
        } else if self.exact {
            "no basket is exactly the left side of a rule; without --exact, it need only hold one"
        } else {
            "no basket holds the left side of a rule and lacks its right side"
        }
    }
}
