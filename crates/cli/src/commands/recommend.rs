//! `recommend`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::write::Listing;
use cooccur::{Column, Kind, Recommend};

use crate::args::{ColumnArgs, ReadArgs};
use crate::destination::Destination;
use crate::session::{Session, forever, sources};

#[derive(Args, Debug)]
#[command(after_help = "\
Each row is one item for one basket, with the best rule that suggests it.

Examples:
  cooccur recommend rules.csv new-orders.csv --top 3
  echo 'pasta,basil' | cooccur recommend rules.csv - --by lift")]
pub(crate) struct RecommendArgs {
    /// Rules that mine or eclat saved
    rules: PathBuf,
    /// The new baskets, or - for standard input
    file: PathBuf,
    /// The most items for one basket
    #[arg(long, value_name = "N", default_value_t = Recommend::DEFAULT.top)]
    top: usize,
    /// The column that ranks the rules
    #[arg(long, value_name = "COLUMN", default_value_t = Recommend::DEFAULT.by)]
    by: Column,
    /// Answer only a basket that is exactly a rule's left side, as a PFA export does
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl RecommendArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let recommend = Recommend { top: self.top, by: self.by, exact: self.exact };
        recommend.check()?;
        let inputs = sources([self.rules.as_path(), self.file.as_path()])?;
        let mut destination = Destination::open(session, &inputs)?;
        destination.check(Kind::Rules, true)?;

        let rules = forever(cooccur::load_patterns(&inputs[0], None, None, &session.context)?);
        let view = self.columns.view(rules.schema(), [self.by])?;
        let baskets = &session.load(&inputs[1], self.read)?.transactions;
        let found = recommend.run(rules, baskets, &session.context)?;
        destination.listing(&Listing::recommendations(&found, baskets, rules, &view))?;
        destination.commit()
    }
}
