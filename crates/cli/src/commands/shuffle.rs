//! `shuffle`.

use anyhow::Result;
use clap::Args;
use cooccur::Seed;

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Whatever a search finds in a shuffled copy is chance. --check on mine and eclat does both steps.

Examples:
  cooccur shuffle orders.csv --seed 7 -o shuffled.csv
  cooccur shuffle orders.csv --within store -o shuffled.parquet")]
pub(crate) struct ShuffleArgs {
    #[command(flatten)]
    settings: Seed,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl ShuffleArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let mut destination = Destination::open(session, &self.baskets.inputs([])?)?;
        let baskets = &session.load(self.baskets)?.transactions;
        let copy = cooccur::shuffle(baskets, self.settings.seed, &session.context)?;
        destination.baskets(leaked(copy))?;
        destination.commit()
    }
}
