//! `describe`.

use anyhow::Result;
use clap::Args;
use cooccur::DescribeSettings;

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur describe orders.csv
  cooccur describe sales.csv --basket-col invoice --item-col product --exclude POSTAGE
  cooccur describe retail.dat --top 100 --to json")]
pub(crate) struct DescribeArgs {
    #[command(flatten)]
    settings: DescribeSettings,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl DescribeArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let mut destination =
            Destination::for_sheet(session, &self.baskets.inputs([])?, "a description")?;
        let baskets = &session.load(self.baskets)?.transactions;
        destination.record(&cooccur::describe(baskets, self.settings.top))?;
        destination.commit()
    }
}
