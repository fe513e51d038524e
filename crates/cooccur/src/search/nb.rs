//! The settings of `mine`.

use std::fmt;
use std::str::FromStr;

use cooccur_nbminer::{NbSearch, ParamError};
use cooccur_nbmodel::{Estimator, NbFit, NbModel, Pooled, Scale, Trim};
use cooccur_patterns::{Constraints, Narrowing};
use cooccur_report::text::{counted, significant};
use cooccur_transactions::Transactions;

use super::Search;
use super::plan::Engine;
use crate::error::require;
use crate::{Context, Error, Result};

/// The model of chance that findings must beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Each item has its own rate, and basket sizes count. It needs no fit.
    Item,
    /// One negative binomial for all items, as in Hahsler (2006).
    Pooled,
    /// The same on the scale of the R package arulesNBMiner, to reproduce its results.
    Arules,
}

impl Baseline {
    /// Every baseline.
    pub const ALL: [Self; 3] = [Self::Item, Self::Pooled, Self::Arules];

    /// Its name as a value of `--baseline`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Pooled => "pooled",
            Self::Arules => "arules",
        }
    }

    /// The scale of its fitted model, if it has one.
    pub fn scale(self) -> Option<Scale> {
        match self {
            Self::Item => None,
            Self::Pooled => Some(Scale::Paper),
            Self::Arules => Some(Scale::Arules),
        }
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Baseline {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::usage("the baselines are item, pooled and arules"))
    }
}

/// A model to mine with, in place of one fitted to the baskets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    /// One that was fitted before.
    Saved(NbModel),
    /// The parameters themselves, which no scale changes.
    Explicit {
        /// The shape.
        k: f64,
        /// The scale per incidence.
        a: f64,
        /// The number of items, unseen ones included.
        n: u32,
    },
}

/// The settings of a search for what chance does not explain.
#[derive(Clone, Debug, PartialEq)]
pub struct Nb {
    /// By default [`Baseline::Item`], or [`Baseline::Pooled`] if there is a model.
    pub baseline: Option<Baseline>,
    /// The least precision of a result.
    pub pi: f64,
    /// The share of an itemset's subsets that must select it.
    pub theta: f64,
    /// For the fit of the pooled baselines.
    pub trim: Option<Trim>,
    /// For the fit of the pooled baselines.
    pub estimator: Option<Estimator>,
    /// Takes the place of the fit.
    pub model: Option<Model>,
}

impl Default for Nb {
    fn default() -> Self {
        let (baseline, trim, estimator, model) = Default::default();
        Self { baseline, pi: Self::DEFAULT_PI, theta: Self::DEFAULT_THETA, trim, estimator, model }
    }
}

impl Nb {
    /// The least precision unless another is set.
    pub const DEFAULT_PI: f64 = NbSearch::DEFAULT_PRECISION;
    /// The share of subsets unless another is set.
    pub const DEFAULT_THETA: f64 = NbSearch::DEFAULT_THETA;

    /// The baseline that applies.
    pub fn baseline(&self) -> Baseline {
        let implied = if self.model.is_some() { Baseline::Pooled } else { Baseline::Item };
        self.baseline.unwrap_or(implied)
    }

    pub(super) fn check(&self, search: &Search) -> Result<()> {
        self.settings(search).check().map_err(|error| match error {
            ParamError::Precision(_) => Error::usage(format_args!("--pi: {error}")),
            ParamError::Lengths { .. } => Error::usage(format_args!("{error}; raise --max-len")),
            _ => Error::usage(error.to_string()),
        })?;
        self.fit_settings().check().map_err(|error| Error::usage(error.to_string()))?;
        if let Some(Model::Explicit { k, a, n }) = self.model {
            Pooled::new(k, a, n).map_err(|error| Error::usage(error.to_string()))?;
        }
        let reason = "--baseline item takes no model; choose pooled or arules";
        require(self.model.is_none() || self.baseline() != Baseline::Item, reason)
    }

    pub(super) fn engine(
        &self,
        search: &Search,
        constraints: Constraints,
        baskets: &Transactions,
        context: &Context,
    ) -> Result<(Engine, Narrowing)> {
        let is_fitted = self.model.is_none() && self.baseline() != Baseline::Item;
        if !is_fitted && (self.trim.is_some() || self.estimator.is_some()) {
            context.warn(
                "--trim and --estimator have no effect here: only --baseline pooled and arules \
                 fit a model, and only if none is given",
            );
        }
        let baseline = match self.baseline().scale() {
            Some(scale) => cooccur_nbminer::Baseline::Pooled(self.pooled(scale, baskets, context)?),
            None => cooccur_nbminer::Baseline::Item,
        };
        let settings = self.settings(search).baseline(baseline).constraints(constraints);
        let miner = settings.check().map_err(|error| Error::usage(error.to_string()))?;
        let mut narrowing = search.selection.after_search();
        narrowing.thresholds.extend(search.selection.bounds_on_frequency());
        Ok((Engine::Nb { miner, pi: self.pi }, narrowing))
    }

    fn settings(&self, search: &Search) -> NbSearch {
        let settings = NbSearch::new().precision(self.pi).theta(self.theta).kind(search.kind);
        let settings = search.selection.min_len.into_iter().fold(settings, NbSearch::min_len);
        search.selection.max_len.into_iter().fold(settings, NbSearch::max_len)
    }

    pub(crate) fn fit_settings(&self) -> NbFit {
        NbFit::new()
            .trim(self.trim.unwrap_or_default())
            .estimator(self.estimator.unwrap_or_default())
    }

    fn pooled(&self, scale: Scale, baskets: &Transactions, context: &Context) -> Result<Pooled> {
        let (model, concerns) = match self.model {
            Some(Model::Explicit { k, a, n }) => {
                return Pooled::new(k, a, n).map_err(|error| Error::usage(error.to_string()));
            }
            Some(Model::Saved(model)) => (model, model.diagnose(scale)),
            None => {
                let fit = crate::fit::fitted(baskets, self.fit_settings())?;
                context.inform(format_args!(
                    "Fitted k {}, mean {} and n {}, with {} trimmed (--trim {})",
                    significant(fit.model.k(), 7),
                    significant(fit.model.mean(), 7),
                    fit.model.n(),
                    counted(fit.trimmed, "item"),
                    fit.trim,
                ));
                (fit.model, fit.diagnose(scale))
            }
        };
        for concern in concerns {
            context.warn(format_args!("{concern}; --check shows how many results chance gives"));
        }
        Ok(model.pooled(scale))
    }
}
