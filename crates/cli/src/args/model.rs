//! The options for the model of chance.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cooccur::read::Source;
use cooccur::{Baseline, Estimator, Model, Nb, ShuffleCheck, Trim};

#[derive(Args, Debug)]
#[command(next_help_heading = "The model of chance")]
pub(crate) struct NbArgs {
    /// A rate for each item, one distribution for all items, or that as arulesNBMiner scales it
    /// [default: item, or pooled if a model is given]
    #[arg(long, ignore_case = true, value_parser = baselines(&Baseline::ALL))]
    baseline: Option<Baseline>,
    /// The least precision of a result: the share of such results expected to be real
    #[arg(long, value_name = "P", default_value_t = Nb::DEFAULT_PI)]
    pi: f64,
    /// The share of an itemset's subsets that must select it
    #[arg(long, value_name = "T", default_value_t = Nb::DEFAULT_THETA)]
    theta: f64,
    #[command(flatten)]
    fit: EstimateArgs,
    /// Use a model that `cooccur fit` saved as JSON, in place of a new fit
    #[arg(long, value_name = "FILE", conflicts_with = "k")]
    pub model: Option<PathBuf>,
    /// Use this shape, in place of a fit
    #[arg(long, requires_all = ["a", "n"])]
    k: Option<f64>,
    /// With --k: the scale per incidence
    #[arg(long, requires = "k")]
    a: Option<f64>,
    /// With --k: the number of items, unseen ones included
    #[arg(long, requires = "k")]
    n: Option<u32>,
}

#[derive(Args, Debug)]
pub(crate) struct EstimateArgs {
    /// The share of the most frequent items to leave out of the fit, or auto for the best fit
    /// [default: 0.01]
    #[arg(long, value_name = "T|auto")]
    pub trim: Option<Trim>,
    /// Moments with EM for the unseen items, or maximum likelihood [default: em]
    #[arg(long, value_parser = estimators())]
    pub estimator: Option<Estimator>,
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct ShuffleArgs {
    /// The number of shuffled copies in the check
    #[arg(long, value_name = "N", default_value_t = ShuffleCheck::DEFAULT.shuffles)]
    shuffles: u32,
    /// The seed of the first shuffled copy
    #[arg(long, value_name = "N", default_value_t = ShuffleCheck::DEFAULT.seed)]
    seed: u64,
}

pub(crate) fn baselines(choices: &[Baseline]) -> impl TypedValueParser<Value = Baseline> + use<> {
    let names = PossibleValuesParser::new(choices.iter().map(|baseline| baseline.name()));
    names.try_map(|name| name.parse::<Baseline>())
}

fn estimators() -> impl TypedValueParser<Value = Estimator> {
    PossibleValuesParser::new(["em", "mle"]).try_map(|name| name.parse::<Estimator>())
}

impl NbArgs {
    /// Reads the saved model, if there is one.
    pub(crate) fn resolve(&self) -> cooccur::Result<Nb> {
        let model = match (&self.model, self.k, self.a, self.n) {
            (Some(path), ..) => Some(Model::Saved(cooccur::load_model(&Source::new(path))?)),
            (None, Some(k), Some(a), Some(n)) => Some(Model::Explicit { k, a, n }),
            _ => None,
        };
        let Self { baseline, pi, theta, fit: EstimateArgs { trim, estimator }, .. } = *self;
        Ok(Nb { baseline, pi, theta, trim, estimator, model })
    }
}

impl From<ShuffleArgs> for ShuffleCheck {
    fn from(ShuffleArgs { shuffles, seed }: ShuffleArgs) -> Self {
        Self { shuffles, seed }
    }
}
