//! `recommend`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::write::Listing;
use cooccur::{Kind, Recommend, View};

use crate::args::BasketArgs;
use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Each row is one item for one basket, with the best rule that suggests it.

Examples:
  cooccur recommend rules.csv new-orders.csv --top 3
  echo 'pasta,basil' | cooccur recommend rules.csv - --by lift")]
pub(crate) struct RecommendArgs {
    /// Rules that mine or eclat saved
    rules: PathBuf,
    #[command(flatten)]
    settings: Recommend,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl RecommendArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let mut destination = Destination::open(session, &self.baskets.inputs([&*self.rules])?)?;
        destination.check(Kind::Rules, true)?;

        let context = &session.context;
        let rules = leaked(cooccur::load_patterns(&Source::new(self.rules), None, None, context)?);
        let view = self.settings.view(View::new(rules.schema()))?;
        let baskets = &session.load(self.baskets)?.transactions;
        let found = self.settings.run(rules, baskets, context)?;
        destination.listing(&Listing::recommendations(&found, baskets, rules, &view))?;
        destination.commit()
    }
}
