//! The model of item counts.

use std::fmt;

use cooccur_input::{Problem, ReadError, Source};
use cooccur_message::{as_text, grouped, significant};
use cooccur_nbmodel::{ChiSquare, Estimator, Fit, NbFit, NbModel, NbModelError, Scale, Trim};
use cooccur_output::{Record, aligned};
use cooccur_report::{FitClass, FitPoint, ModelFit};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::{BaselineName, Context, Error, Result};

/// How the model of item counts is estimated, by `fit` and for the pooled baselines of `mine`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Estimation {
    /// The share of the most frequent items to leave out of the fit, or auto for the best fit.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T|auto"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().trim))]
    #[serde(with = "as_text")]
    pub trim: Trim,
    /// Moments with EM for the unseen items, or maximum likelihood.
    #[cfg_attr(feature = "clap", arg(long, value_name = "em|mle"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().estimator))]
    #[serde(with = "as_text")]
    pub estimator: Estimator,
}

impl Estimation {
    pub(crate) fn settings(self) -> NbFit {
        NbFit::new().trim(self.trim).estimator(self.estimator)
    }
}

/// The settings of [`fit()`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FitSettings {
    /// The trim and the estimator.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub estimation: Estimation,
    /// The number of classes that the chi-square test aims for.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().bins))]
    pub bins: u32,
    /// The scale of `a`; arules also gives the test as arulesNBMiner prints it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "pooled|arules", value_enum))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().baseline))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true, hide_possible_values = true))]
    pub baseline: BaselineName,
}

impl Default for FitSettings {
    fn default() -> Self {
        let estimation = Estimation::default();
        Self { estimation, bins: NbFit::DEFAULT_BINS, baseline: BaselineName::Pooled }
    }
}

impl FitSettings {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        self.estimation.settings().bins(self.bins).check().map_err(refusal)?;
        self.scale().map(drop)
    }

    fn scale(&self) -> Result<Scale> {
        let reason = "only the baselines pooled and arules have a fit";
        self.baseline.scale().ok_or_else(|| Error::usage(reason))
    }
}

/// Fits a negative binomial to the item counts, and warns of what speaks against mining with it.
pub fn fit(baskets: &Transactions, settings: &FitSettings, context: &Context) -> Result<ScaledFit> {
    let scale = settings.scale()?;
    let fit = fitted(baskets, settings.estimation.settings().bins(settings.bins))?;
    fit.diagnose(scale).into_iter().for_each(|concern| context.warn(concern.to_string()));
    Ok(ScaledFit::new(fit, scale))
}

pub(crate) fn refusal(error: NbModelError) -> Error {
    Error::usage(error)
}

/// A fit, with what depends on the scale. As JSON, it is the file that [`load_model`] reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScaledFit {
    /// The fit.
    #[serde(flatten)]
    pub fit: Fit,
    /// The scale per incidence.
    pub a: f64,
    /// Under [`Scale::Arules`], the test as arulesNBMiner prints it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original_test: Option<ChiSquare>,
}

impl ScaledFit {
    /// The fit on this scale.
    pub fn new(fit: Fit, scale: Scale) -> Self {
        let original_test = fit.original_test().filter(|_| scale == Scale::Arules);
        Self { a: fit.model.pooled(scale).a(), original_test, fit }
    }
}

impl fmt::Display for ScaledFit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fit, a, original_test } = self;
        let mut text = format!(
            "k               {}\n\
             mean            {}\n\
             n               {} ({} fitted, {} never seen)\n\
             a               {}\n\
             Trimmed items   {} (trim {})\n\
             Log-likelihood  {:.4}\n\
             Chi-square      {}\n",
            significant(fit.model.k(), 7),
            significant(fit.model.mean(), 7),
            grouped(fit.model.n()),
            grouped(fit.fitted),
            grouped(fit.zero_class),
            significant(*a, 7),
            grouped(fit.trimmed),
            fit.trim,
            fit.log_likelihood,
            fit.test.as_ref().map_or("too few classes for a test".into(), outcome),
        );
        if let Some(test) = original_test {
            text += &format!("arulesNBMiner's {} (of the rarest items only)\n", outcome(test));
        }
        if let Some(test) = &fit.test {
            let classes = test.classes.iter().map(|class| {
                let last = class.last.map_or("or more".into(), |last| format!("to {last}"));
                let counts = format!("{} {last}", class.first);
                vec![counts, class.observed.to_string(), format!("{:.1}", class.expected)]
            });
            let header = [("item count", false), ("observed", true), ("expected", true)];
            text = text + "\n" + &aligned::layout(&header, classes, false);
        }
        if !fit.trace.is_empty() {
            let steps = (1..).zip(&fit.trace).map(|(at, step): (u32, _)| {
                let [k, mean] = [step.k, step.mean].map(|value| format!("{value:.6}"));
                vec![at.to_string(), step.zero_class.to_string(), k, mean]
            });
            let header = ["EM step", "never seen", "k", "mean"].map(|name| (name, true));
            text = text + "\n" + &aligned::layout(&header, steps, false);
        }
        f.write_str(&text)
    }
}

fn outcome(test: &ChiSquare) -> String {
    let (statistic, p) = (significant(test.statistic, 7), significant(test.p_value, 4));
    format!("{statistic} on {} degrees of freedom, p = {p}", test.degrees_of_freedom)
}

impl Record for ScaledFit {
    fn pairs(&self) -> Vec<(String, f64)> {
        let fit = &self.fit;
        let parameters = [
            ("k", fit.model.k()),
            ("mean", fit.model.mean()),
            ("n", fit.model.n().into()),
            ("a", self.a),
            ("trim", fit.trim),
            ("trimmed", fit.trimmed.into()),
            ("fitted", fit.fitted.into()),
            ("zero_class", fit.zero_class.into()),
            ("log_likelihood", fit.log_likelihood),
        ];
        let mut pairs = Vec::from(parameters.map(|(name, value)| (name.to_owned(), value)));
        for (name, test) in [("test", &fit.test), ("original_test", &self.original_test)] {
            let Some(test) = test else { continue };
            pairs.push((format!("{name} statistic"), test.statistic));
            pairs.push((format!("{name} degrees_of_freedom"), test.degrees_of_freedom.into()));
            pairs.push((format!("{name} p_value"), test.p_value));
        }
        pairs
    }
}

pub(crate) fn fitted(baskets: &Transactions, settings: NbFit) -> Result<Fit> {
    settings.check().map_err(refusal)?.fit(baskets.item_counts()).map_err(Error::Fit)
}

/// An SVG document of the observed item counts against the model.
pub fn fit_plot(fit: &Fit) -> String {
    comparison(fit).to_svg()
}

pub(crate) fn comparison(fit: &Fit) -> ModelFit {
    let items = f64::from(fit.fitted);
    let points = fit.frequencies().into_iter().map(|at| FitPoint {
        count: at.count,
        observed: 1.0 - f64::from(at.observed_at_least - at.observed) / items,
        model: 1.0 - (at.expected_at_least - at.expected) / items,
    });
    let classes = fit.test.iter().flat_map(|test| &test.classes).map(|class| FitClass {
        from: class.first,
        observed: class.observed,
        expected: class.expected,
    });
    ModelFit { points: points.collect(), classes: classes.collect() }
}

/// Reads a model, or a whole [`Fit`], that was saved as JSON.
pub fn load_model(source: &Source) -> Result<NbModel> {
    serde_json::from_str(&source.short_text(None)?).map_err(|error| {
        let remedy = "save what `fit` gives as JSON";
        let problem = Problem::malformed(format!("this is no fitted model: {error}; {remedy}"));
        ReadError::new(source, None, problem).into()
    })
}
