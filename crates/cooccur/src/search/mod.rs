//! Searching baskets for itemsets or rules.

mod avoid;
mod chance;
mod eclat;
mod found;
mod means;
mod nb;
mod plan;
mod tally;
mod target;

use std::sync::{Arc, OnceLock};

use cooccur_message::Explain;
use cooccur_nbminer::NbSearch;
use cooccur_patterns::{Kind, Schema, View};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::{BaselineName, Columns, Context, Error, Result, Selection, ShuffleCheck};
pub use eclat::Frequent;
pub use found::Found;
pub use means::Means;
pub use nb::{Nb, SavedModel};
pub use plan::Plan;
pub use target::{TargetResults, Targeted, Targeting};

/// Either way to decide what is a result, for a choice that is made at run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Miner {
    /// It occurs more often than chance explains.
    Nb(Nb),
    /// It occurs often.
    Frequent(Frequent),
}

impl Default for Miner {
    fn default() -> Self {
        Self::Nb(Nb::default())
    }
}

impl From<Nb> for Miner {
    fn from(settings: Nb) -> Self {
        Self::Nb(settings)
    }
}

impl From<Frequent> for Miner {
    fn from(settings: Frequent) -> Self {
        Self::Frequent(settings)
    }
}

/// The settings of `mine`, which is a `Search<Nb>`, and of `eclat`, a `Search<Frequent>`.
///
/// ```
/// let mut search = cooccur::Search::mine().rules();
/// search.method.pi = 0.95;
/// search.selection.top = Some(20);
///
/// let stored = r#"{"rules": true, "method": {"pi": 0.95}, "selection": {"top": 20}}"#;
/// assert_eq!(search, serde_json::from_str(stored)?);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Search<M: Default = Miner> {
    /// Find rules in place of itemsets.
    #[cfg_attr(feature = "clap", arg(long))]
    pub rules: bool,
    /// Also search shuffled copies, and say how many results chance alone gives.
    #[cfg_attr(feature = "clap", arg(long))]
    pub check: bool,
    /// The copies of that check.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shuffles: ShuffleCheck,
    /// The miner's own settings.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub method: M,
    /// The conditions on the results, and their order.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub selection: Selection,
    /// What is shown of each result.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub columns: Columns,
}

impl Search<Nb> {
    /// A search for itemsets that chance does not explain. It needs no further setting.
    pub fn mine() -> Self {
        Self::default()
    }
}

impl Search<Frequent> {
    /// A search for frequent itemsets. Its selection must still say how frequent.
    pub fn eclat() -> Self {
        Self::default()
    }
}

impl<M: Clone + Default + Into<Miner>> Search<M> {
    /// The same search, for rules.
    #[must_use]
    pub fn rules(self) -> Self {
        Self { rules: true, ..self }
    }

    /// Fails if a setting is wrong whatever the data, so that no large file is read in vain.
    ///
    /// It gives the same search with any saved model read, which then needs no file.
    pub fn check(&self) -> Result<Search> {
        let Self { rules, check, shuffles, method, selection, columns } = self.clone();
        Search { rules, check, shuffles, method: method.into(), selection, columns }.checked()
    }

    /// Makes the search ready for these baskets: looks up its labels, and fits its model if it
    /// needs one. The plan can collect, stream or count the results.
    pub fn plan<'a>(&self, baskets: &'a Transactions, context: &'a Context) -> Result<Plan<'a>> {
        self.check()?.into_plan(baskets, context)
    }

    /// Plans the search and collects its results, with the check against chance if it is asked for.
    pub fn run(&self, baskets: &Transactions, context: &Context) -> Result<Found> {
        let plan = self.plan(baskets, context)?;
        let mut found = plan.collect()?;
        if self.check {
            found.chance = Some(plan.chance(found.len() as u128, self.shuffles)?);
        }
        Ok(found)
    }
}

impl Search {
    /// Itemsets or rules.
    pub fn kind(&self) -> Kind {
        if self.rules { Kind::Rules } else { Kind::Itemsets }
    }

    fn checked(mut self) -> Result<Self> {
        // Only the data can tell whether there are customers or values to sort by.
        let schema = self.schema(None);
        let can_have_rules = !matches!(&self.method, Miner::Nb(nb) if nb.avoid);
        let advised = |error: Error| {
            let reason = error.explain();
            let offers_rules = reason.settings().any(|it| it.name() == "rules");
            if offers_rules && !can_have_rules { Error::usage(reason.cause()) } else { error }
        };
        self.selection.check(&schema).map_err(advised)?;
        self.shuffles.check()?;
        self.view(&schema).map_err(advised)?;
        match &self.method {
            Miner::Nb(nb) => self.method = nb.checked(&self)?.into(),
            Miner::Frequent(frequent) => frequent.check(&self)?,
        }
        Ok(self)
    }

    fn into_plan<'a>(self, baskets: &'a Transactions, context: &'a Context) -> Result<Plan<'a>> {
        let constraints = self.selection.items.constraints(baskets.dictionary(), context);
        let (engine, narrowing) = match &self.method {
            Miner::Nb(nb) => nb.engine(&self, constraints, baskets, context)?,
            Miner::Frequent(frequent) => frequent.engine(&self, constraints, baskets)?,
        };
        let schema = self.schema(Some(baskets));
        self.selection
            .check_money(schema.has_value, self.columns.columns.iter().flatten().copied())?;
        let narrowing = narrowing.check(&schema).map_err(Error::usage)?;
        let view = self.view(&schema)?;
        Ok(Plan { search: self, baskets, context, engine, narrowing, view, total: OnceLock::new() })
    }

    /// What the results will share, if they come from these baskets, or else at most.
    fn schema(&self, baskets: Option<&Transactions>) -> Schema {
        let dictionary = baskets.map_or_else(Arc::default, |it| it.dictionary().clone());
        let knows_customers = baskets.is_none_or(|it| it.facts().customers.is_some());
        let has_evidence = matches!(self.method, Miner::Nb(_));
        let avoids = matches!(&self.method, Miner::Nb(nb) if nb.avoid);
        let counts_customers =
            matches!(&self.method, Miner::Nb(nb) if nb.baseline() == BaselineName::Item);
        Schema {
            has_customers: knows_customers && counts_customers,
            has_value: has_evidence
                && baskets.is_none_or(|it| it.facts().values.is_some() && !avoids),
            has_evidence,
            ..Schema::new(self.kind(), dictionary)
        }
    }

    fn view(&self, schema: &Schema) -> Result<View> {
        self.columns.view(View::new(schema).with(self.selection.columns()))
    }

    /// Whether `top` has to stand in for Eclat's minimum.
    pub(crate) fn takes_most_frequent(&self) -> bool {
        let Selection { min_count, min_support, .. } = self.selection;
        matches!(self.method, Miner::Frequent(_)) && min_count.is_none() && min_support.is_none()
    }

    /// The fewest items in a result.
    fn least_len(&self) -> usize {
        let usual = match self.method {
            Miner::Nb(_) => NbSearch::DEFAULT_MIN_LEN,
            Miner::Frequent(_) => 1,
        };
        self.selection.min_len.unwrap_or(usual).max(if self.rules { 2 } else { 1 })
    }
}
