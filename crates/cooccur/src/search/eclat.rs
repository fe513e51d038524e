//! The settings of `eclat`.

use cooccur_eclat::{CheckedEclat, Eclat, Support};
use cooccur_message::{message, setting};
use cooccur_patterns::{Column, Constraints, Narrowing, Sort};
use cooccur_stats::least_count;
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use super::Search;
use super::plan::Engine;
use crate::error::{require, require_not_both};
use crate::{Error, Result, Split, explain};

/// The settings of a search for what is frequent: as the selection's `min_count` or `min_support`
/// says, or else among the `top` most frequent that meet the other conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Frequent {
    /// Only itemsets that lose a basket with any further item.
    #[cfg_attr(feature = "clap", arg(long))]
    pub closed: bool,
    /// Only itemsets that are infrequent with any further item.
    #[cfg_attr(feature = "clap", arg(long))]
    pub maximal: bool,
    /// How itemsets are split into rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub split: Split,
}

impl Frequent {
    pub(super) fn check(&self, search: &Search) -> Result<()> {
        require_not_both(["closed", "maximal"], self.closed && self.maximal)?;
        let has_minimum = !search.takes_most_frequent();
        let reason = message!(
            "say how frequent a result must be: {}, {} or {}",
            setting("min_count").placeholder("N"),
            setting("min_support").placeholder("F"),
            setting("top").placeholder("K"),
        );
        require(has_minimum || search.selection.top.is_some(), reason)?;
        let reason = message!(
            "rules from closed or maximal itemsets need {} or {}",
            setting("min_count"),
            setting("min_support"),
        );
        require(has_minimum || !self.splits(search), reason)?;
        require(search.rules || self.split == Split::default(), explain::needs_rules("max_rhs"))?;
        self.split.check()?;
        let support = if has_minimum { Support::Count(1) } else { Support::Top(1) };
        self.miner(search, support, Constraints::default()).map(drop)
    }

    pub(super) fn engine(
        &self,
        search: &Search,
        constraints: Constraints,
        baskets: &Transactions,
    ) -> Result<(Engine, Narrowing)> {
        let selection = &search.selection;
        let mut narrowing = selection.after_search();
        let of_share = |share| least_count(share, baskets.len() as u32).max(1);
        let Some(min_count) = selection.min_count.or(selection.min_support.map(of_share)) else {
            return Ok((Engine::Top { settings: *self, constraints }, narrowing));
        };
        if narrowing.top.is_some() {
            narrowing.sort.get_or_insert(Sort::by(Column::Count));
        }
        let support = Support::Count(min_count);
        if !self.splits(search) {
            let miner = self.miner(search, support, constraints)?;
            return Ok((Engine::Frequent { miner, min_count }, narrowing));
        }
        let on_items = Constraints { items: constraints.items.clone(), ..Constraints::default() };
        let miner = self.miner(search, support, on_items)?;
        narrowing.constraints = constraints;
        Ok((Engine::Split { miner, min_count, max_rhs: self.split.max_rhs }, narrowing))
    }

    pub(super) fn miner(
        &self,
        search: &Search,
        support: Support,
        constraints: Constraints,
    ) -> Result<CheckedEclat> {
        let selection = &search.selection;
        let mut miner = Eclat::new(support).min_len(search.least_len()).max_len(selection.max_len);
        miner = match *self {
            Self { closed: true, .. } => miner.closed(),
            Self { maximal: true, .. } => miner.maximal(),
            Self { split: Split { max_rhs }, .. } if search.rules => miner
                .rules()
                .min_confidence(selection.min_confidence.unwrap_or(0.0))
                .max_rhs(max_rhs),
            _ => miner,
        };
        miner.constraints(constraints).check().map_err(Error::usage)
    }

    /// Whether rules are made from itemsets that are found first.
    fn splits(&self, search: &Search) -> bool {
        search.rules && (self.closed || self.maximal)
    }
}
