//! Running a search.

use cooccur_patterns::{Control, Count, Kind, Patterns, Schema, Sink, Stopped};
use cooccur_stats::least_count;
use cooccur_transactions::Transactions;

use crate::{Eclat, EclatError, Support, search, top};

impl Eclat {
    /// Checks the settings.
    pub fn check(self) -> Result<CheckedEclat, EclatError> {
        self.validate().map(|()| CheckedEclat(self))
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedEclat(Eclat);

impl CheckedEclat {
    /// The settings.
    pub fn settings(&self) -> &Eclat {
        &self.0
    }

    /// What the results on these baskets will share.
    pub fn schema(&self, baskets: &Transactions) -> Schema {
        let kind = if self.0.rules { Kind::Rules } else { Kind::Itemsets };
        Schema::new(kind, baskets.dictionary().clone())
    }

    /// Hands the results to `sink` as they are found, holding only a few megabytes per thread.
    ///
    /// They come in the search's order, from the rarest item on; with [`Support::Top`], most
    /// frequent first.
    pub fn mine_into<S: Sink>(
        &self,
        baskets: &Transactions,
        sink: &mut S,
        control: &Control,
    ) -> Result<(), Stopped<S::Error>> {
        let min_count = match self.0.support {
            Support::Count(count) => count,
            Support::Share(share) => least_count(share, baskets.len() as u32).max(1),
            Support::Top(results) => {
                let top =
                    top::most_frequent(&self.0, self.schema(baskets), results, baskets, control);
                return top.map_err(Stopped::widen)?.send_to(sink, control);
            }
        };
        search::run(&self.0, min_count, baskets, sink, control)
    }

    /// The results, in the order of [`CheckedEclat::mine_into`].
    pub fn mine(&self, baskets: &Transactions, control: &Control) -> Result<Patterns, Stopped> {
        let mut patterns = Patterns::new(self.schema(baskets));
        self.mine_into(baskets, &mut patterns, control)?;
        Ok(patterns)
    }

    /// The number of results.
    ///
    /// Results that share their baskets are counted together, and no limit applies. Only a number
    /// that overflows, which is above 10³⁰, is [`Stopped::TooMany`].
    pub fn count(&self, baskets: &Transactions, control: &Control) -> Result<u128, Stopped> {
        let mut count = Count(0);
        self.mine_into(baskets, &mut count, &control.clone().max_results(None))?;
        count.exact()
    }
}
