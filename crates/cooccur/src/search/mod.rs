//! Searching baskets for itemsets or rules.

mod chance;
mod eclat;
mod nb;
mod plan;
mod tally;

use std::sync::Arc;

use cooccur_nbminer::NbSearch;
use cooccur_patterns::{Kind, Patterns, Schema};
use cooccur_transactions::{Dictionary, Transactions};

use crate::{Context, Error, Result, Selection};
pub use chance::{Chance, ShuffleCheck};
pub use eclat::{Eclat, Itemsets};
pub use nb::{Baseline, Model, Nb};
pub use plan::Plan;

/// How a search decides what is a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// It occurs more often than chance explains.
    Nb(Nb),
    /// It occurs often: as the selection's `min_count` or `min_support` says, or else among the
    /// `top` most frequent that meet the other conditions.
    Eclat(Eclat),
}

/// What to look for, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// The miner and its settings.
    pub method: Method,
    /// Itemsets or rules.
    pub kind: Kind,
    /// The conditions on the results, and their order.
    pub selection: Selection,
}

impl Search {
    /// A search for itemsets that chance does not explain. It needs no further setting.
    pub fn mine() -> Self {
        Self::by(Method::Nb(Nb::default()))
    }

    /// A search for frequent itemsets. Its selection must still say how frequent.
    pub fn eclat() -> Self {
        Self::by(Method::Eclat(Eclat::default()))
    }

    fn by(method: Method) -> Self {
        Self { method, kind: Kind::Itemsets, selection: Selection::default() }
    }

    /// The same search, for rules.
    #[must_use]
    pub fn rules(self) -> Self {
        Self { kind: Kind::Rules, ..self }
    }

    /// Fails if a setting is wrong whatever the data, so that no large file is read in vain.
    pub fn check(&self) -> Result<()> {
        self.selection.check(&self.schema(Default::default()))?;
        match &self.method {
            Method::Nb(nb) => nb.check(self),
            Method::Eclat(eclat) => eclat.check(self),
        }
    }

    /// What the results will share, if they come from items of this dictionary.
    pub fn schema(&self, dictionary: Arc<Dictionary>) -> Schema {
        Schema {
            has_evidence: matches!(self.method, Method::Nb(_)),
            ..Schema::new(self.kind, dictionary)
        }
    }

    /// Makes the search ready for these baskets: looks up its labels, and fits its model if it
    /// needs one. The plan can collect, stream or count the results.
    pub fn plan<'a>(&'a self, baskets: &'a Transactions, context: &'a Context) -> Result<Plan<'a>> {
        self.check()?;
        let constraints = self.selection.constraints(baskets.dictionary(), context);
        let (engine, narrowing) = match &self.method {
            Method::Nb(nb) => nb.engine(self, constraints, baskets, context)?,
            Method::Eclat(eclat) => eclat.engine(self, constraints, baskets)?,
        };
        let schema = self.schema(baskets.dictionary().clone());
        let narrowing = narrowing.check(&schema).map_err(Error::usage)?;
        Ok(Plan { search: self, baskets, context, engine, narrowing, schema })
    }

    /// Plans the search and collects its results.
    pub fn run(&self, baskets: &Transactions, context: &Context) -> Result<Patterns> {
        self.plan(baskets, context)?.collect()
    }

    /// Whether `top` has to stand in for Eclat's minimum.
    pub(crate) fn takes_most_frequent(&self) -> bool {
        let Selection { min_count, min_support, .. } = self.selection;
        matches!(self.method, Method::Eclat(_)) && min_count.is_none() && min_support.is_none()
    }

    /// The fewest items in a result.
    fn least_len(&self) -> usize {
        let usual = match self.method {
            Method::Nb(_) => NbSearch::DEFAULT_MIN_LEN,
            Method::Eclat(_) => 1,
        };
        self.selection.min_len.unwrap_or(usual).max(if self.kind == Kind::Rules { 2 } else { 1 })
    }
}
