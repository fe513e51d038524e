//! `report`.

use anyhow::Result;
use clap::Args;
use cooccur::{ReportSettings, SavedModel};

use crate::args::BasketArgs;
use crate::destination::{Destination, Style};
use crate::session::{Session, usage};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur report orders.csv -o report.html
  cooccur report sales.csv.gz --exclude POSTAGE --title 'Sales in March' -o march.html
  cooccur report survey.csv --eclat --min-support 0.05 --min-confidence 0.8 -o survey.html")]
pub(crate) struct ReportArgs {
    #[command(flatten)]
    settings: ReportSettings,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl ReportArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        if session.global.output.is_none() || session.global.to.is_some() {
            return Err(usage("a report is an HTML page: name it with -o OUT.html, without --to"));
        }
        let model_file = self.settings.method.model.as_ref().and_then(SavedModel::path);
        let inputs = self.baskets.inputs(model_file)?;
        let settings = self.settings.check()?;
        let mut destination =
            Destination::at(session.output_path(), Some(Style::Table), session, &inputs)?;
        cooccur::check_extension(session.output_path(), "html")?;

        let data = session.load(self.baskets)?;
        destination.text(&cooccur::report(data, &settings, &session.context)?)?;
        destination.commit()
    }
}
