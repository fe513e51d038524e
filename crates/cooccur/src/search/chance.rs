//! Repeating a search on shuffled copies.

use cooccur_transactions::Transactions;

use super::{Plan, Search};
use crate::{Result, Selection, ShuffleCheck, ShuffleCounts, Subject};

impl Plan<'_> {
    /// Runs the same search on shuffled copies of the baskets, in which nothing is associated.
    /// `found` is the number of results that this plan gave.
    ///
    /// Both sides are counted before `top` cuts them short. If `top` stands in for Eclat's
    /// minimum, the count of its last result is the minimum.
    pub fn chance(&self, found: u128, check: ShuffleCheck) -> Result<ShuffleCounts> {
        check.check()?;
        let mut selection =
            Selection { top: None, sort: None, reverse: false, ..self.search.selection.clone() };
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
        Ok(ShuffleCounts {
            kind: self.search.kind(),
            real: match (self.search.selection.top, self.total.get()) {
                (None, _) => found,
                (_, Some(&total)) => total,
                _ => number(self.baskets)?,
            },
            shuffled: (0..check.shuffles).map(in_copy).collect::<Result<_>>()?,
            counts_single_items: self.search.least_len() == 1,
            subject: Subject::Baskets,
        })
    }
}
