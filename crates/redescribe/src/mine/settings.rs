//! What the user can set, and its checks.

use cooccur_table::Kind;

use crate::{Operator, Scoring};

/// A number of entities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// So many.
    Count(u32),
    /// This share of all, rounded to the nearest whole number.
    Share(f64),
}

impl Amount {
    /// Siren's reading of a number: a share below 1, and a count from 1 on.
    pub fn from_number(number: f64) -> Self {
        let is_count = number >= 1.0 && number.fract() == 0.0;
        if is_count { Self::Count(number as u32) } else { Self::Share(number) }
    }

    /// The number of entities, if there are `rows` in all.
    pub fn of(self, rows: usize) -> u32 {
        match self {
            Self::Count(count) => count,
            Self::Share(share) => (share * rows as f64).round() as u32,
        }
    }
}

/// The settings of a search. Each names its command-line option, and its parameter in Siren.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// `--min-in`, `min_itm_in`: the fewest entities for which both queries hold.
    pub min_in: Amount,
    /// `--min-out`, `min_itm_out`: the fewest entities for which neither holds.
    pub min_out: Amount,
    /// `--min-contribution`, `min_itm_c`: the fewest entities on which a further literal makes the
    /// two queries agree.
    pub min_contribution: Amount,
    /// `--max-vars`, `max_var_s0` and `max_var_s1`: the most literals of each query.
    pub max_vars: [usize; 2],
    /// `--max-inits`, `max_inits`: the most pairs of literals to start from; `None` for all.
    pub max_inits: Option<usize>,
    /// `--min-pair-accuracy`, `init_minscore`: the least accuracy of such a pair.
    pub min_pair_accuracy: f64,
    /// `--beam`, `batch_cap`: how many redescriptions of each size grow from one pair.
    pub beam: usize,
    /// `--per-pair`, `batch_out`: how many results one pair gives, not counting ties.
    pub per_pair: usize,
    /// `--min-gain`, `min_impr`: the least accuracy that a further literal adds.
    pub min_gain: f64,
    /// `--min-accuracy`, `min_fin_acc`: the least accuracy of a result.
    pub min_accuracy: f64,
    /// `--max-p`, `max_fin_pval`: the largest p-value of a result, and of each step towards it.
    pub max_p_value: f64,
    /// `--operators`, `ops_query_s0` and `ops_query_s1`: what may join each query's literals.
    pub operators: [Vec<Operator>; 2],
    /// `--or-on-both-sides`, the opposite of `single_side_or`.
    pub or_on_both_sides: bool,
    /// `--negate`, `neg_query`: the types of each side's variables whose literals may be negated.
    pub negations: [Vec<Kind>; 2],
    /// `--category-sets`, `multi_cats`: whether a literal may have several categories.
    pub category_sets: bool,
    /// The opposite of `--no-refine`: whether the best candidates have each literal chosen again,
    /// given all the others, and then grow once more. Siren does not do that.
    pub refine: bool,
    /// How accuracy and p-values are computed.
    pub scoring: Scoring,
}

/// Siren's defaults, and refining.
impl Default for Search {
    fn default() -> Self {
        let both = vec![Operator::And, Operator::Or];
        Self {
            min_in: Amount::Share(0.05),
            min_out: Amount::Share(0.05),
            min_contribution: Amount::Count(3),
            max_vars: [4, 4],
            max_inits: Some(100),
            min_pair_accuracy: 0.01,
            beam: 4,
            per_pair: 1,
            min_gain: 0.0,
            min_accuracy: 0.01,
            max_p_value: 0.01,
            operators: [both.clone(), both],
            or_on_both_sides: false,
            negations: Default::default(),
            category_sets: false,
            refine: true,
            scoring: Scoring::default(),
        }
    }
}

/// A setting is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{option} must be {range}")]
pub struct SearchError {
    /// The setting's command-line option.
    pub option: &'static str,
    /// The values that it can have.
    pub range: &'static str,
}

/// Settings that have been checked, and can [mine](CheckedSearch::mine).
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedSearch(Search);

impl Search {
    /// Fails if a setting is out of range.
    pub fn check(self) -> Result<CheckedSearch, SearchError> {
        let amount = |option, amount| {
            let is_valid = match amount {
                Amount::Count(_) => true,
                Amount::Share(share) => (0.0..=1.0).contains(&share),
            };
            (option, is_valid, "a share from 0 to 1, or a whole number of entities")
        };
        let share = |option, value| (option, (0.0..=1.0).contains(&value), "from 0 to 1");
        let positive = |option, value: usize| (option, value > 0, "at least 1");
        let [left, right] = self.max_vars;
        let checks = [
            amount("--min-in", self.min_in),
            amount("--min-out", self.min_out),
            amount("--min-contribution", self.min_contribution),
            // Longer queries could nest deeper than the parser reads.
            ("--max-vars", left.min(right) > 0 && left.max(right) <= 64, "from 1 to 64"),
            positive("--max-inits", self.max_inits.unwrap_or(1)),
            share("--min-pair-accuracy", self.min_pair_accuracy),
            positive("--beam", self.beam),
            positive("--per-pair", self.per_pair),
            share("--min-gain", self.min_gain),
            share("--min-accuracy", self.min_accuracy),
            share("--max-p", self.max_p_value),
        ];
        match checks.into_iter().find(|&(_, is_valid, _)| !is_valid) {
            Some((option, _, range)) => Err(SearchError { option, range }),
            None => Ok(CheckedSearch(self)),
        }
    }
}

impl CheckedSearch {
    /// The settings that were checked.
    pub fn settings(&self) -> &Search {
        &self.0
    }
}
