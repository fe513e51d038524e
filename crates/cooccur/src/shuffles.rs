//! How many results chance alone gives.

use std::fmt;

use cooccur_message::{Explain, Message, counted, grouped, message, percent, setting};
use cooccur_patterns::Kind;
use serde::{Deserialize, Serialize};

use crate::error::{require, require_positive};
use crate::{Result, explain};

/// The settings of a check against chance, such as [`Plan::chance`](crate::Plan::chance).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShuffleCheck {
    /// The number of shuffled copies in the check.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().shuffles))]
    pub shuffles: u32,
    /// The seed of the first shuffled copy. Each further copy takes the next.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().seed))]
    pub seed: u64,
}

impl Default for ShuffleCheck {
    fn default() -> Self {
        Self { shuffles: 3, seed: 1 }
    }
}

impl ShuffleCheck {
    const MOST_SHUFFLES: u32 = 10_000;

    /// Fails if a setting is out of range.
    pub fn check(&self) -> Result<()> {
        require_positive("shuffles", self.shuffles == 0)?;
        let most = grouped(Self::MOST_SHUFFLES);
        let reason = message!(
            "{} must be at most {}, as each copy is a whole search",
            setting("shuffles"),
            most
        );
        require(self.shuffles <= Self::MOST_SHUFFLES, reason)
    }
}

/// The number of results of one search, in the real baskets and in shuffled copies of them.
///
/// It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShuffleCounts {
    /// What was counted.
    pub kind: Kind,
    /// In the real baskets.
    pub real: u128,
    /// In each copy.
    pub shuffled: Vec<u128>,
    /// Whether the numbers include itemsets of one item, which no shuffle changes.
    pub counts_single_items: bool,
    /// What was searched, and for what.
    pub subject: Subject,
}

/// What a check against chance is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Subject {
    /// The itemsets or rules of baskets.
    Baskets,
    /// The rules of a table, whose columns were shuffled.
    Table,
    /// The bundles of baskets.
    Bundles,
    /// The pairs that differ between groups, which were shuffled.
    Groups,
}

impl ShuffleCounts {
    /// The check of `real` results. `count` gives the number in the copy of a seed.
    pub(crate) fn of(
        subject: Subject,
        real: usize,
        check: ShuffleCheck,
        count: impl FnMut(u64) -> Result<usize>,
    ) -> Result<Self> {
        let seeds = (0..check.shuffles).map(|copy| check.seed.wrapping_add(copy.into()));
        let shuffled = seeds.map(count).map(|found| Ok(found? as u128)).collect::<Result<_>>()?;
        let kind = if subject == Subject::Table { Kind::Rules } else { Kind::Itemsets };
        Ok(Self { kind, real: real as u128, shuffled, counts_single_items: false, subject })
    }

    /// The mean of the copies as a share of the real results: an estimate of how many of those
    /// are coincidence. It can exceed 1, and is not finite if there are no real results.
    pub fn share(&self) -> f64 {
        let sum: f64 = self.shuffled.iter().map(|&found| found as f64).sum();
        sum / self.shuffled.len() as f64 / self.real as f64
    }
}

impl Explain for ShuffleCounts {
    fn explain(&self) -> Message {
        let copies: Vec<String> = self.shuffled.iter().copied().map(grouped).collect();
        let by_chance = match self.share() {
            _ if self.shuffled.iter().all(|&found| found == 0) => "none".into(),
            share if share < 1.0 => format!("{} as many", percent(share)),
            _ => "at least as many".into(),
        };
        let (noun, data) = match self.subject {
            Subject::Baskets => (explain::noun(self.kind), "baskets"),
            Subject::Table => (explain::noun(self.kind), "table"),
            Subject::Bundles => ("bundle", "baskets"),
            Subject::Groups => ("pair", "groups"),
        };
        let verdict = message!(
            "Check: {} in the real {}; in shuffled copies {}. Chance alone gives {}.",
            counted(self.real, noun),
            data,
            copies.join(" / "),
            by_chance,
        );
        if !self.counts_single_items {
            return verdict;
        }
        let pairs = setting("min_len").number(2);
        message!(
            "{} Shuffling keeps every single item frequent; {} leaves them out.",
            verdict,
            pairs
        )
    }
}

impl fmt::Display for ShuffleCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}
