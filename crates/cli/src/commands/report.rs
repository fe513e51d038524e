//! `report`.

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::{ReportSettings, SavedModel};

use crate::args::{BasketArgs, usage};
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur report orders.csv -o report.html
  cooccur report sales.csv.gz --exclude POSTAGE --title 'Sales in March' -o march.html
  cooccur report sales.csv --products products.csv --name-col name --by store -o stores.html
  cooccur report members.csv --target renews=y -o renewals.html
  cooccur report survey.csv --eclat --min-support 0.05 --min-confidence 0.8 -o survey.html")]
pub(crate) struct ReportArgs {
    /// Add what differs between the values of this column, or of date:quarter or the like
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    settings: ReportSettings,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl ReportArgs {
    pub(super) fn run(mut self, session: &Session) -> Result<()> {
        if session.global.output.is_none() || session.global.to.is_some() {
            return Err(usage("a report is an HTML page: name it with -o OUT.html, without --to"));
        }
        self.baskets.read.by = self.by;
        let model_file = self.settings.method.model.as_ref().and_then(SavedModel::path);
        let inputs = self.baskets.inputs(model_file)?;
        let settings = self.settings.check()?;
        let mut destination =
            Destination::document(session.output_path(), "html", session, &inputs)?;

        let context = &session.context;
        let page = if settings.is_of_outcome() {
            let table = Source::several(self.baskets.files);
            cooccur::report_on_table(&table, &self.baskets.read, &settings, context)?
        } else {
            self.baskets.read.dates = !settings.eclat;
            let data = session.load(self.baskets.chosen_by(&settings.selection.items))?;
            cooccur::report(data, &settings, context)?
        };
        destination.text(&page)?;
        destination.commit()
    }
}
