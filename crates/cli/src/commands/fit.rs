//! `fit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::text::{grouped, significant};
use cooccur::{Baseline, ChiSquare, Error, NbFit, ScaledFit};

use crate::args::{EstimateArgs, ReadArgs, baselines};
use crate::destination::{Destination, Style};
use crate::facts::{Facts, pair};
use crate::session::Session;
use crate::table;

#[derive(Args, Debug)]
#[command(after_help = "\
Only the baselines pooled and arules of `cooccur mine` use this model.

Examples:
  cooccur fit baskets.csv --trim auto --plot fit.svg
  cooccur fit baskets.csv -o model.json
  cooccur mine baskets.csv --model model.json")]
pub(crate) struct FitArgs {
    /// The baskets, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    estimate: EstimateArgs,
    /// The number of classes that the chi-square test aims for
    #[arg(long, value_name = "N", default_value_t = NbFit::DEFAULT_BINS)]
    bins: u32,
    /// The scale of a; arules also gives the test as arulesNBMiner prints it
    #[arg(long, default_value_t = Baseline::Pooled, ignore_case = true)]
    #[arg(value_parser = baselines(&[Baseline::Pooled, Baseline::Arules]))]
    baseline: Baseline,
    /// Draw the observed item counts against the model
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl FitArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let settings = (NbFit::new().bins(self.bins))
            .trim(self.estimate.trim.unwrap_or_default())
            .estimator(self.estimate.estimator.unwrap_or_default());
        settings.check().map_err(|error| Error::usage(error.to_string()))?;
        let inputs = [Source::new(self.file)];
        let mut destination = Destination::open(session, &inputs)?;
        destination.check_sheet("a fit")?;
        let plot = self.plot.map(|path| destination.beside(&path, Some(Style::Table), &inputs));
        let mut plot = plot.transpose()?;

        let baskets = &session.load(&inputs[0], self.read)?.transactions;
        let scale = self.baseline.scale().expect("both choices have a scale");
        let fit = cooccur::fit(baskets, settings, scale, &session.context)?;
        plot.as_mut().map_or(Ok(()), |plot| plot.text(&cooccur::fit_plot(&fit)))?;
        destination.facts(&ScaledFit::new(fit, scale))?;
        plot.into_iter().chain([destination]).try_for_each(Destination::commit)
    }
}

impl Facts for ScaledFit {
    fn text(&self) -> String {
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
            text = text + "\n" + &table::layout(&header, classes, false);
        }
        if !fit.trace.is_empty() {
            let steps = (1..).zip(&fit.trace).map(|(at, step): (u32, _)| {
                let [k, mean] = [step.k, step.mean].map(|value| format!("{value:.6}"));
                vec![at.to_string(), step.zero_class.to_string(), k, mean]
            });
            let header = ["EM step", "never seen", "k", "mean"].map(|name| (name, true));
            text = text + "\n" + &table::layout(&header, steps, false);
        }
        text
    }

    fn pairs(&self) -> Vec<(String, String)> {
        let fit = &self.fit;
        let mut pairs = vec![
            pair("k", fit.model.k()),
            pair("mean", fit.model.mean()),
            pair("n", fit.model.n()),
            pair("a", self.a),
            pair("trim", fit.trim),
            pair("trimmed", fit.trimmed),
            pair("fitted", fit.fitted),
            pair("zero_class", fit.zero_class),
            pair("log_likelihood", fit.log_likelihood),
        ];
        for (name, test) in [("test", &fit.test), ("original_test", &self.original_test)] {
            let Some(test) = test else { continue };
            pairs.push(pair(format!("{name} statistic"), test.statistic));
            pairs.push(pair(format!("{name} degrees_of_freedom"), test.degrees_of_freedom));
            pairs.push(pair(format!("{name} p_value"), format!("{:?}", test.p_value)));
        }
        pairs
    }
}

fn outcome(test: &ChiSquare) -> String {
    let (statistic, p) = (significant(test.statistic, 7), significant(test.p_value, 4));
    format!("{statistic} on {} degrees of freedom, p = {p}", test.degrees_of_freedom)
}
