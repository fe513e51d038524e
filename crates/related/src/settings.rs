//! How long the lists are, and the three things to ask for.

use cooccur_message::{Explain, Message, message, setting};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Rows, Transactions};
use serde::{Deserialize, Serialize};

use crate::sales::Sales;
use crate::{HitRates, Related, Suggestions, carts, evaluate};

/// The settings of a search for related items, before they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RelatedSearch {
    /// The length of each list. One is shorter only if there are no more items.
    pub top: usize,
}

impl Default for RelatedSearch {
    fn default() -> Self {
        Self { top: 5 }
    }
}

/// The one setting that cannot be run: [`RelatedSearch::top`] is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct EmptyLists;

impl Explain for EmptyLists {
    fn explain(&self) -> Message {
        message!("{} must be at least 1", setting("top"))
    }
}

impl RelatedSearch {
    /// A search at the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of each list.
    #[must_use]
    pub fn top(self, top: usize) -> Self {
        Self { top }
    }

    /// Checks the settings.
    pub fn check(self) -> Result<CheckedRelatedSearch, EmptyLists> {
        if self.top >= 1 { Ok(CheckedRelatedSearch(self)) } else { Err(EmptyLists) }
    }
}

/// A search that is ready to run, on any baskets.
///
/// Each entry of each list counts toward the [limit](Control::max_results), before any work. If
/// the sales' facts have a level to go `across`, a list has no item that shares its value there with
/// an item that the list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckedRelatedSearch(RelatedSearch);

impl CheckedRelatedSearch {
    /// The best companions of each item.
    pub fn mine(&self, sales: &Transactions, control: &Control) -> Result<Related, Stopped> {
        let (top, items) = (self.0.top, sales.dictionary().len());
        control.allow(items as u64 * top.min(items.saturating_sub(1)) as u64)?;
        let lists = Sales::new(sales, top).companions(|_| true, control)?;
        Ok(Related { dictionary: sales.dictionary().clone(), lists })
    }

    /// The best further items for each of `baskets`, whose own are matched with those of the `sales`
    /// by label.
    ///
    /// A basket with one known item gets that item's companions, and one with none the best-sellers.
    pub fn suggest(
        &self,
        sales: &Transactions,
        baskets: &Transactions,
        control: &Control,
    ) -> Result<Suggestions, Stopped> {
        let (top, dictionary) = (self.0.top, sales.dictionary().clone());
        let (matched, mut carts) = (carts::matched(baskets, &dictionary), Rows::default());
        baskets.rows().iter().for_each(|basket| carts::push_cart(&mut carts, basket, &matched));
        control.allow(carts.iter().map(|it| top.min(dictionary.len() - it.len()) as u64).sum())?;
        let lists = carts::suggest(&Sales::new(sales, top), &carts, control)?;
        Ok(Suggestions { dictionary, lists })
    }

    /// Tries the lists and two baselines on baskets that none of them has seen.
    ///
    /// A random fifth of the customers is held out, or of the baskets if no customer is known. From
    /// each of their baskets with two or more items, up to 20,000, one item is hidden. It is `None`
    /// if that leaves no such basket, or nothing to learn from. Of the facts, only the customers
    /// count.
    pub fn evaluate(
        &self,
        sales: &Transactions,
        seed: u64,
        control: &Control,
    ) -> Result<Option<HitRates>, Stopped> {
        evaluate::evaluate(sales, self.0.top, seed, control)
    }
}
