//! The model of item counts.

use cooccur_input::{Problem, ReadError, Source};
use cooccur_nbmodel::{ChiSquare, Fit, NbFit, NbModel, Scale};
use cooccur_report::{FitClass, FitPoint, ModelFit};
use cooccur_transactions::Transactions;
use serde::Serialize;

use crate::{Context, Error, Result};

/// Fits a negative binomial to the item counts, and warns of what speaks against mining with it
/// under `scale`.
pub fn fit(
    baskets: &Transactions,
    settings: NbFit,
    scale: Scale,
    context: &Context,
) -> Result<Fit> {
    let fit = fitted(baskets, settings)?;
    fit.diagnose(scale).into_iter().for_each(|concern| context.warn(concern.to_string()));
    Ok(fit)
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

pub(crate) fn fitted(baskets: &Transactions, settings: NbFit) -> Result<Fit> {
    settings
        .check()
        .map_err(|error| Error::usage(error.to_string()))?
        .fit(baskets.item_counts())
        .map_err(Error::Fit)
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
    serde_json::from_reader(std::io::BufReader::new(source.text(None)?)).map_err(|error| {
        let remedy = "`cooccur fit FILE -o model.json` saves one";
        let problem = Problem::Malformed(format!("this is no fitted model: {error}; {remedy}"));
        ReadError::new(source, None, problem).into()
    })
}
