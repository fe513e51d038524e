//! `report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::{Eclat, Kind, Method, Search, ShuffleCheck};

use crate::args::{NbArgs, ReadArgs, SelectArgs, ShuffleArgs};
use crate::destination::{Destination, Style};
use crate::session::{Session, sources, usage};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur report orders.csv -o report.html
  cooccur report sales.csv.gz --exclude POSTAGE --title 'Sales in March' -o march.html
  cooccur report survey.csv --eclat --min-support 0.05 --min-confidence 0.8 -o survey.html")]
pub(crate) struct ReportArgs {
    /// The baskets, or - for standard input
    file: PathBuf,
    /// What the page calls the data [default: the name of the file]
    #[arg(long)]
    title: Option<String>,
    /// Report frequent rules, by --min-count, --min-support or --top, in place of tested ones
    #[arg(long)]
    #[arg(conflicts_with_all = ["baseline", "pi", "theta", "trim", "estimator", "model", "k"])]
    eclat: bool,
    #[command(flatten)]
    shuffles: ShuffleArgs,
    #[command(flatten)]
    nb: NbArgs,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl ReportArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        if session.global.output.is_none() || session.global.to.is_some() {
            return Err(usage("a report is an HTML page: name it with -o OUT.html, without --to"));
        }
        let method = if self.eclat {
            Method::Eclat(Eclat::default())
        } else {
            Method::Nb(self.nb.resolve()?)
        };
        let search = Search { method, kind: Kind::Rules, selection: self.select.into() };
        let shuffles = ShuffleCheck::from(self.shuffles);
        search.check()?;
        shuffles.check()?;
        let inputs = sources([self.file.as_path()].into_iter().chain(self.nb.model.as_deref()))?;
        let mut destination =
            Destination::at(session.output_path(), Some(Style::Table), session, &inputs)?;

        let data = session.load(&inputs[0], self.read)?;
        let title = self.title.as_deref();
        destination.text(&cooccur::report(title, data, &search, shuffles, &session.context)?)?;
        destination.commit()
    }
}
