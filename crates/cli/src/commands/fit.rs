//! `fit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::FitSettings;

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
Only the baselines pooled and arules of `cooccur mine` use this model.

Examples:
  cooccur fit baskets.csv --trim auto --plot fit.svg
  cooccur fit baskets.csv -o model.json
  cooccur mine baskets.csv --model model.json")]
pub(crate) struct FitArgs {
    #[command(flatten)]
    settings: FitSettings,
    /// Draw the observed item counts against the model
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl FitArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let inputs = self.baskets.inputs([])?;
        let mut destination = Destination::for_sheet(session, &inputs, "a fit")?;
        let plot = self.plot.map(|path| Destination::document(&path, "svg", session, &inputs));
        let mut plot = plot.transpose()?;

        let baskets = &session.load(self.baskets)?.transactions;
        let fit = cooccur::fit(baskets, &self.settings, &session.context)?;
        plot.as_mut().map_or(Ok(()), |plot| plot.text(&cooccur::fit_plot(&fit.fit)))?;
        destination.record(&fit)?;
        plot.into_iter().chain([destination]).try_for_each(Destination::commit)
    }
}
