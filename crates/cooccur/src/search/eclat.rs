//! The settings of `eclat`.

use cooccur_eclat::{CheckedEclat, Support, Target};
use cooccur_patterns::{Column, Constraints, Kind, Narrowing, Sort};
use cooccur_stats::least_count;
use cooccur_transactions::Transactions;

use super::Search;
use super::plan::Engine;
use crate::error::require;
use crate::{Error, Result};

/// Which frequent itemsets are results, or are split into rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Itemsets {
    /// All of them.
    #[default]
    Frequent,
    /// Those that lose a basket with any further item.
    Closed,
    /// Those that are infrequent with any further item.
    Maximal,
}

/// The settings of a search for what is frequent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Eclat {
    /// Which itemsets count.
    pub itemsets: Itemsets,
    /// The most items on the right of a rule; by default one.
    pub max_rhs: Option<usize>,
}

impl Eclat {
    pub(super) fn check(&self, search: &Search) -> Result<()> {
        let selection = &search.selection;
        let has_minimum = !search.takes_most_frequent();
        let reason = "say how frequent a result must be: --min-count N, --min-support F or --top K";
        require(has_minimum || selection.top.is_some(), reason)?;
        let reason = "rules from closed or maximal itemsets need --min-count or --min-support";
        require(has_minimum || !self.splits(search), reason)?;
        let reason = "--max-rhs applies to rules, not itemsets; add --rules";
        require(self.max_rhs.is_none() || search.kind == Kind::Rules, reason)?;
        require(self.max_rhs != Some(0), "--max-rhs must be at least 1")?;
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
        Ok((Engine::Split { miner, min_count, max_rhs: self.max_rhs() }, narrowing))
    }

    pub(super) fn miner(
        &self,
        search: &Search,
        support: Support,
        constraints: Constraints,
    ) -> Result<CheckedEclat> {
        let selection = &search.selection;
        let min_confidence = selection.min_confidence.unwrap_or(0.0);
        let target = match (self.itemsets, search.kind) {
            (Itemsets::Frequent, Kind::Itemsets) => Target::Frequent,
            (Itemsets::Frequent, Kind::Rules) => {
                Target::Rules { min_confidence, max_rhs: self.max_rhs() }
            }
            (Itemsets::Closed, _) => Target::Closed,
            (Itemsets::Maximal, _) => Target::Maximal,
        };
        let miner = cooccur_eclat::Eclat::new(support).target(target).constraints(constraints);
        miner
            .min_len(search.least_len())
            .max_len(selection.max_len)
            .check()
            .map_err(|error| Error::usage(error.to_string()))
    }

    fn max_rhs(&self) -> usize {
        self.max_rhs.unwrap_or(1)
    }

    /// Whether rules are made from itemsets that are found first.
    fn splits(&self, search: &Search) -> bool {
        search.kind == Kind::Rules && self.itemsets != Itemsets::Frequent
    }
}
