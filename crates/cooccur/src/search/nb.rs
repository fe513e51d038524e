//! The settings of `mine`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cooccur_input::Source;
use cooccur_message::{counted, message, setting, significant};
use cooccur_nbminer::{Baseline, NbSearch};
use cooccur_nbmodel::{NbModel, Pooled, Scale};
use cooccur_patterns::{Constraints, Narrowing};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use super::Search;
use super::plan::Engine;
use crate::error::require;
use crate::{BaselineName, Context, Error, Estimation, Result};

/// A model that was fitted before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give a fitted model, or the path of its file")]
pub enum SavedModel {
    /// In a JSON file, which [`Search::check`] reads.
    File(PathBuf),
    /// In memory.
    Fitted(NbModel),
}

impl From<OsString> for SavedModel {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

impl SavedModel {
    /// Its file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    fn load(&self) -> Result<NbModel> {
        match self {
            Self::File(path) => crate::load_model(&Source::new(path)),
            Self::Fitted(model) => Ok(*model),
        }
    }
}

/// The settings of a search for what chance does not explain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "The model of chance"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Nb {
    /// Find the pairs that keep apart, such as substitutes.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub avoid: bool,
    /// A rate for each item, one pooled distribution for all items, or that as arulesNBMiner scales
    /// it; item by default, or pooled if a model is given.
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub baseline: Option<BaselineName>,
    /// The least precision of a result: the share of such results expected to be real.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P", default_value_t = Self::default().pi))]
    pub pi: f64,
    /// The share of an itemset's subsets that must select it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().theta))]
    pub theta: f64,
    /// With customers, the fewest who must have bought a result.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_customers))]
    pub min_customers: u32,
    /// The fit of the pooled baselines.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub estimation: Estimation,
    /// A model that `fit` made, in place of a new fit.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub model: Option<SavedModel>,
    /// The shape of the model, in place of a fit.
    #[cfg_attr(feature = "clap", arg(long))]
    pub k: Option<f64>,
    /// With `k`: the scale per incidence.
    #[cfg_attr(feature = "clap", arg(long))]
    pub a: Option<f64>,
    /// With `k`: the number of items, unseen ones included.
    #[cfg_attr(feature = "clap", arg(long))]
    pub n: Option<u32>,
}

impl Default for Nb {
    fn default() -> Self {
        let (avoid, baseline, estimation, model, k, a, n) = Default::default();
        let NbSearch { pi, theta, min_customers, .. } = NbSearch::new();
        Self { avoid, baseline, pi, theta, min_customers, estimation, model, k, a, n }
    }
}

impl Nb {
    /// The baseline that applies.
    pub fn baseline(&self) -> BaselineName {
        let implied = if self.has_model() { BaselineName::Pooled } else { BaselineName::Item };
        self.baseline.unwrap_or(implied)
    }

    /// Whether a search fits a model to its baskets.
    pub(crate) fn fits(&self) -> bool {
        !self.has_model() && self.baseline() != BaselineName::Item
    }

    fn has_model(&self) -> bool {
        self.model.is_some() || self.k.is_some()
    }

    /// The same settings with their model read, unless one of them is wrong.
    pub(super) fn checked(&self, search: &Search) -> Result<Self> {
        self.avoid.then(|| self.avoidance(search)).transpose()?;
        self.settings(search).check().map_err(Error::usage)?;
        self.estimation.settings().check().map_err(crate::fit::refusal)?;
        self.explicit()?;
        let reason = message!("{} takes no model", setting("baseline").text("item"))
            .remedy("choose pooled or arules");
        require(!self.has_model() || self.baseline() != BaselineName::Item, reason)?;
        let model = self.model.as_ref().map(SavedModel::load).transpose()?;
        Ok(Self { model: model.map(SavedModel::Fitted), ..self.clone() })
    }

    /// The model that `k`, `a` and `n` give, which no scale changes.
    fn explicit(&self) -> Result<Option<Pooled>> {
        match (self.k, self.a, self.n, &self.model) {
            (None, None, None, _) => Ok(None),
            (Some(k), Some(a), Some(n), None) => {
                Pooled::new(k, a, n).map(Some).map_err(crate::fit::refusal)
            }
            _ => {
                let [model, k, a, n] = ["model", "k", "a", "n"].map(setting);
                Err(Error::usage(message!(
                    "give either {}, or all of {}, {} and {}",
                    model,
                    k,
                    a,
                    n
                )))
            }
        }
    }

    pub(super) fn engine(
        &self,
        search: &Search,
        constraints: Constraints,
        baskets: &Transactions,
        context: &Context,
    ) -> Result<(Engine, Narrowing)> {
        if !self.fits() && self.estimation != Estimation::default() {
            context.warn(message!(
                "{} and {} have no effect here: only the baselines pooled and arules fit a model, \
                 and only if none is given",
                setting("trim"),
                setting("estimator"),
            ));
        }
        self.warn_of_unused_facts(baskets, context);
        if self.avoid {
            return self.avoiding_engine(search, constraints);
        }
        let baseline = match self.baseline().scale() {
            Some(scale) => Baseline::Pooled(self.pooled(scale, baskets, context)?),
            None => Baseline::Item,
        };
        let settings = self.settings(search).baseline(baseline).constraints(constraints);
        let miner = settings.check().map_err(Error::usage)?;
        let mut narrowing = search.selection.after_search();
        narrowing.thresholds.extend(search.selection.bounds_on_frequency());
        Ok((Engine::Nb { miner, pi: self.pi }, narrowing))
    }

    fn warn_of_unused_facts(&self, baskets: &Transactions, context: &Context) {
        let (facts, is_pooled) = (baskets.facts(), self.baseline() != BaselineName::Item);
        if is_pooled && (facts.customers.is_some() || !facts.strata.is_empty()) {
            let item = setting("baseline").text("item");
            context.warn(message!(
                "this baseline knows neither customers nor strata; only {} does",
                item
            ));
        } else if self.min_customers != Self::default().min_customers && facts.customers.is_none() {
            let unused =
                message!("{} has no effect, as no customers are known", setting("min_customers"));
            context.warn(
                unused.remedy(message!("name their column with {}", setting("customer_col"))),
            );
        }
    }

    fn settings(&self, search: &Search) -> NbSearch {
        let mut settings =
            NbSearch::new().precision(self.pi).theta(self.theta).min_customers(self.min_customers);
        settings.rules = search.rules;
        let settings = search.selection.min_len.into_iter().fold(settings, NbSearch::min_len);
        search.selection.max_len.into_iter().fold(settings, NbSearch::max_len)
    }

    fn pooled(&self, scale: Scale, baskets: &Transactions, context: &Context) -> Result<Pooled> {
        if let Some(explicit) = self.explicit()? {
            return Ok(explicit);
        }
        let (model, concerns) = match self.model.as_ref().map(SavedModel::load).transpose()? {
            Some(model) => (model, model.diagnose(scale)),
            None => {
                let fit = crate::fit::fitted(baskets, self.estimation.settings())?;
                context.inform(message!(
                    "Fitted k {}, mean {} and n {}, with {} trimmed ({})",
                    significant(fit.model.k(), 7),
                    significant(fit.model.mean(), 7),
                    fit.model.n(),
                    counted(fit.trimmed, "item"),
                    setting("trim").number(fit.trim),
                ));
                (fit.model, fit.diagnose(scale))
            }
        };
        for concern in concerns {
            let check = setting("check").switch(true);
            let remedy = message!("{} shows how many results chance gives", check);
            context.warn(message!("{}", concern.to_string()).remedy(remedy));
        }
        Ok(model.pooled(scale))
    }
}
