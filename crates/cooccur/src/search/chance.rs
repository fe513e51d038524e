//! How many results chance alone gives.

use std::fmt;

use cooccur_patterns::Kind;
use cooccur_report::text::{counted, grouped, percent};
use cooccur_transactions::Transactions;

use super::{Plan, Search};
use crate::error::require;
use crate::{Result, Selection, explain};

/// The settings of [`Plan::chance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShuffleCheck {
    /// The number of shuffled copies.
    pub shuffles: u32,
    /// The seed of the first copy. Each further copy takes the next.
    pub seed: u64,
}

impl ShuffleCheck {
    /// Three copies, from seed 1.
    pub const DEFAULT: Self = Self { shuffles: 3, seed: 1 };

    /// Fails if a setting is out of range.
    pub fn check(&self) -> Result<()> {
        require(self.shuffles > 0, "--shuffles must be at least 1")
    }
}

impl Default for ShuffleCheck {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The number of results of one search, in the real baskets and in shuffled copies of them.
///
/// It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    /// What was counted.
    pub kind: Kind,
    /// In the real baskets.
    pub real: u128,
    /// In each copy.
    pub shuffled: Vec<u128>,
    /// Whether the numbers include itemsets of one item, which no shuffle changes.
    pub counts_single_items: bool,
}

impl Chance {
    /// The mean of the copies as a share of the real results: an estimate of how many of those
    /// are coincidence. It can exceed 1, and is not finite if there are no real results.
    pub fn share(&self) -> f64 {
        let sum: f64 = self.shuffled.iter().map(|&found| found as f64).sum();
        sum / self.shuffled.len() as f64 / self.real as f64
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let copies: Vec<String> = self.shuffled.iter().copied().map(grouped).collect();
        let real = counted(self.real, explain::noun(self.kind));
        write!(f, "Check: {real} in the real baskets; in shuffled copies {}.", copies.join(" / "))?;
        if self.shuffled.iter().all(|&found| found == 0) {
            f.write_str(" Chance alone gives none.")?;
        } else if self.share() < 1.0 {
            write!(f, " Chance alone gives {} as many.", percent(self.share()))?;
        } else {
            f.write_str(" Chance alone gives at least as many.")?;
        }
        if self.counts_single_items {
            f.write_str(
                " Shuffling keeps every single item frequent; --min-len 2 leaves them out.",
            )?;
        }
        Ok(())
    }
}

impl Plan<'_> {
    /// Runs the same search on shuffled copies of the baskets, in which nothing is associated.
    /// `found` is the number of results that this plan gave.
    ///
    /// Both sides are counted before `top` cuts them short. If `top` stands in for Eclat's
    /// minimum, the count of its last result is the minimum.
    pub fn chance(&self, found: u128, check: ShuffleCheck) -> Result<Chance> {
        check.check()?;
        let mut selection = Selection { top: None, sort: None, ..self.search.selection.clone() };
        if self.search.takes_most_frequent() {
            let counts = self.find()?.iter().map(|pattern| pattern.count()).min();
            selection.min_count = Some(counts.unwrap_or(1));
        }
        let (uncut, silenced) =
            (Search { selection, ..self.search.clone() }, self.context.silenced());
        let number = |baskets: &Transactions| uncut.plan(baskets, &silenced)?.number();
        let in_copy = |copy: u32| {
            number(&crate::shuffle(self.baskets, check.seed.wrapping_add(copy.into()), &silenced)?)
        };
        Ok(Chance {
            kind: self.schema.kind,
            real: if self.search.selection.top.is_some() { number(self.baskets)? } else { found },
            shuffled: (0..check.shuffles).map(in_copy).collect::<Result<_>>()?,
            counts_single_items: self.search.least_len() == 1,
        })
    }
}
