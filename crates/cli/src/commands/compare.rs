//! `compare`.

use anyhow::Result;
use clap::Args;
use cooccur::compare::CompareSettings;

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
A pair's ratio is its count over the count that each group's own sales of the two items explain.
An item that merely sells more in one group is no finding. The surest differences come first.

Examples:
  cooccur compare orders.csv --by store
  cooccur compare orders.csv --by date:quarter --check -o seasons.csv
  cooccur compare orders.csv --by date:month --with butter --each-group")]
pub(crate) struct CompareArgs {
    /// The column whose values are the groups, or date:quarter or the like
    #[arg(long, value_name = "COLUMN")]
    by: String,
    #[command(flatten)]
    settings: CompareSettings,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl CompareArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let Self { by, settings, mut baskets } = self;
        settings.check()?;
        let mut destination =
            Destination::for_sheet(session, &baskets.inputs(None)?, "a comparison")?;

        baskets.read.by = Some(by);
        let baskets = baskets.chosen_by(&settings.items());
        let found = settings.run(&session.load(baskets)?.transactions, &session.context)?;
        destination.listing(&found.sheet()?)?;
        destination.conclude(found.chance.as_ref(), (!found.is_empty()).then(|| found.summary()))
    }
}
