//! What the user can set, and its checks.

use cooccur_message::{Explain, Message, message, setting};
use cooccur_table::ColumnKind;
use serde::{Deserialize, Serialize};

use crate::{Operator, Scoring};

/// A number of entities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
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

    /// The count or the share.
    pub fn number(self) -> f64 {
        match self {
            Self::Count(count) => count.into(),
            Self::Share(share) => share,
        }
    }

    /// The number of entities, if there are `rows` in all.
    pub fn of(self, rows: usize) -> u32 {
        match self {
            Self::Count(count) => count,
            Self::Share(share) => (share * rows as f64).round() as u32,
        }
    }
}

/// The settings of a search. Each starts with the name of its parameter in Siren.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Redescribe {
    /// `min_itm_in`: the fewest entities for which both queries hold.
    pub min_in: Amount,
    /// `min_itm_out`: the fewest entities for which neither holds.
    pub min_out: Amount,
    /// `min_itm_c`: the fewest entities on which a further literal makes the
    /// two queries agree.
    pub min_contribution: Amount,
    /// `max_var_s0` and `max_var_s1`: the most literals of each query.
    pub max_vars: [usize; 2],
    /// `max_inits`: the most pairs of literals to start from; `None` for all.
    pub max_inits: Option<usize>,
    /// `init_minscore`: the least accuracy of such a pair.
    pub min_pair_accuracy: f64,
    /// `batch_cap`: how many redescriptions of each size grow from one pair.
    pub beam: usize,
    /// `batch_out`: how many results one pair gives, not counting ties.
    pub per_pair: usize,
    /// `min_impr`: the least accuracy that a further literal adds.
    pub min_gain: f64,
    /// `min_fin_acc`: the least accuracy of a result.
    pub min_accuracy: f64,
    /// `max_fin_pval`: the largest p-value of a result, and of each step towards it.
    pub max_p: f64,
    /// `ops_query_s0` and `ops_query_s1`: what may join each query's literals.
    pub operators: [Vec<Operator>; 2],
    /// The opposite of `single_side_or`.
    pub or_on_both_sides: bool,
    /// `neg_query`: the types of each side's variables whose literals may be negated.
    pub negate: [Vec<ColumnKind>; 2],
    /// `multi_cats`: whether a literal may have several categories.
    pub category_sets: bool,
    /// Whether the best candidates have each literal chosen again,
    /// given all the others, and then grow once more. Siren does not do that.
    pub refine: bool,
    /// The most times that the search runs again with the rows of the right side permuted. A result
    /// must beat all that it finds there. With 0, or under [`Scoring::siren`], all results stay.
    pub permutations: usize,
    /// How accuracy and p-values are computed.
    pub scoring: Scoring,
}

/// Siren's defaults, with refining and the test by permutation.
impl Default for Redescribe {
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
            max_p: 0.01,
            operators: [both.clone(), both],
            or_on_both_sides: false,
            negate: Default::default(),
            category_sets: false,
            refine: true,
            permutations: 24,
            scoring: Scoring::default(),
        }
    }
}

/// A setting is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct RedescribeError {
    /// The setting.
    pub name: &'static str,
    /// The values that it can have.
    pub range: &'static str,
}

impl Explain for RedescribeError {
    fn explain(&self) -> Message {
        message!("{} must be {}", setting(self.name), self.range)
    }
}

/// Settings that have been checked, and can [mine](CheckedRedescribe::mine).
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedRedescribe(Redescribe);

impl Redescribe {
    /// Fails if a setting is out of range.
    pub fn check(self) -> Result<CheckedRedescribe, RedescribeError> {
        let amount = |name, amount| {
            let is_valid = match amount {
                Amount::Count(_) => true,
                Amount::Share(share) => (0.0..=1.0).contains(&share),
            };
            (name, is_valid, "a share from 0 to 1, or a whole number of entities")
        };
        let share = |name, value| (name, (0.0..=1.0).contains(&value), "from 0 to 1");
        let positive = |name, value: usize| (name, value > 0, "at least 1");
        let [left, right] = self.max_vars;
        let checks = [
            amount("min_in", self.min_in),
            amount("min_out", self.min_out),
            amount("min_contribution", self.min_contribution),
            // Longer queries could nest deeper than the parser reads.
            ("max_vars", left.min(right) > 0 && left.max(right) <= 64, "from 1 to 64"),
            positive("max_inits", self.max_inits.unwrap_or(1)),
            share("min_pair_accuracy", self.min_pair_accuracy),
            positive("beam", self.beam),
            positive("per_pair", self.per_pair),
            share("min_gain", self.min_gain),
            share("min_accuracy", self.min_accuracy),
            share("max_p", self.max_p),
            ("permutations", self.permutations <= 10_000, "at most 10,000"),
        ];
        match checks.into_iter().find(|&(_, is_valid, _)| !is_valid) {
            Some((name, _, range)) => Err(RedescribeError { name, range }),
            None => Ok(CheckedRedescribe(self)),
        }
    }
}

impl CheckedRedescribe {
    /// The settings that were checked.
    pub fn settings(&self) -> &Redescribe {
        &self.0
    }
}
