//! `related`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::related::{RelatedSettings, load_carts};

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
Each row is one entry of a list. Where the sales say too little, best-sellers fill the list, and
are marked as a fallback.

Examples:
  cooccur related orders.csv -o related.csv
  cooccur related orders.csv --for carts.csv --top 3
  cooccur related orders.csv --evaluate")]
pub(crate) struct RelatedArgs {
    /// Make a list for each of these baskets, and not for each item
    #[arg(long = "for", value_name = "BASKETS")]
    for_baskets: Option<PathBuf>,
    #[command(flatten)]
    settings: RelatedSettings,
    #[command(flatten)]
    sales: BasketArgs,
}

impl RelatedArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let Self { for_baskets, settings, sales } = self;
        settings.check(for_baskets.is_some())?;
        let mut destination = Destination::for_sheet(
            session,
            &sales.inputs(for_baskets.as_deref())?,
            "a list of related items",
        )?;

        let (read, context) = (sales.read.clone(), &session.context);
        let sales = &session.load(sales)?.transactions;
        let carts =
            for_baskets.map(|it| load_carts(&Source::new(it), &read, context)).transpose()?;
        let found = settings.run(sales, carts.as_ref().map(|it| &it.transactions), context)?;
        destination.listing(&found.sheet())?;
        destination.commit()
    }
}
