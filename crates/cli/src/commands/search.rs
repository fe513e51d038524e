//! `mine` and `eclat`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use cooccur::text::counted;
use cooccur::write::Writer;
use cooccur::{Eclat, Error, Itemsets, Kind, Method, Search, ShuffleCheck};

use crate::args::{NbArgs, SharedArgs, ShuffleArgs};
use crate::destination::{Destination, Style};
use crate::session::{Session, forever, sources};

#[derive(Args, Debug)]
#[command(after_help = "\
Results have 2 to 5 items unless --min-len or --max-len says otherwise, the strongest first.

Examples:
  cooccur mine orders.csv
  cooccur mine orders.csv --rules --check -o rules.csv
  cooccur mine orders.csv --rules --rhs butter --sort lift --top 10
  cooccur mine baskets.csv --baseline pooled --trim auto")]
pub(crate) struct MineArgs {
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    nb: NbArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Args, Debug)]
#[command(after_help = "\
Give --min-count or --min-support; or --top K alone, for the K most frequent results.

Examples:
  cooccur eclat orders.csv --top 20 --min-len 2
  cooccur eclat orders.csv --min-support 0.01 --rules --min-confidence 0.5
  cooccur eclat retail.dat --min-count 5 --count
  cooccur eclat retail.dat --min-count 5 --closed -o closed.csv")]
pub(crate) struct EclatArgs {
    #[command(flatten)]
    search: SearchArgs,
    /// Only itemsets that lose a basket with any further item
    #[arg(long, conflicts_with = "maximal")]
    closed: bool,
    /// Only itemsets that are infrequent with any further item
    #[arg(long)]
    maximal: bool,
    /// The most items on the right side of a rule [default: 1]
    #[arg(long, value_name = "N")]
    max_rhs: Option<usize>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Args, Debug)]
struct SearchArgs {
    /// The baskets, or - for standard input
    file: PathBuf,
    /// Find rules in place of itemsets
    #[arg(long)]
    rules: bool,
    /// Print only the number of results
    #[arg(long, conflicts_with = "list_baskets")]
    count: bool,
    /// Also search shuffled copies, and say how many results chance alone gives
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    shuffles: ShuffleArgs,
}

impl MineArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let method = Method::Nb(self.nb.resolve()?);
        self.search.run(method, self.nb.model.as_deref(), self.shared, session)
    }
}

impl EclatArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let itemsets = match (self.closed, self.maximal) {
            (true, _) => Itemsets::Closed,
            (_, true) => Itemsets::Maximal,
            _ => Itemsets::Frequent,
        };
        let method = Method::Eclat(Eclat { itemsets, max_rhs: self.max_rhs });
        self.search.run(method, None, self.shared, session)
    }
}

impl SearchArgs {
    fn run(
        self,
        method: Method,
        model_file: Option<&Path>,
        SharedArgs { select, show, read }: SharedArgs,
        session: &Session,
    ) -> Result<()> {
        let kind = if self.rules { Kind::Rules } else { Kind::Itemsets };
        let search = Search { method, kind, selection: select.into() };
        let view_of = |schema: &_| show.columns.view(schema, search.selection.columns());
        let shuffles = ShuffleCheck::from(self.shuffles);
        let inputs = sources([self.file.as_path()].into_iter().chain(model_file))?;
        search.check()?;
        shuffles.check()?;
        view_of(&search.schema(Default::default()))?;
        let mut destination = Destination::open(session, &inputs)?;
        destination.check(kind, show.list_baskets)?;

        let baskets = &session.load(&inputs[0], read)?.transactions;
        let plan = search.plan(baskets, &session.context)?;
        let view = view_of(plan.schema())?;
        let found = match destination.style {
            _ if self.count => {
                let found = plan.count()?;
                destination.text(&format!("{found}\n"))?;
                found
            }
            Style::File(format) if !show.list_baskets => {
                let writer = Writer::new(&view, format, destination.writer());
                let mut writer = writer.map_err(Error::from)?;
                let found = plan.stream(&mut writer)?;
                writer.finish().map_err(Error::from)?;
                found
            }
            _ => {
                let patterns = forever(plan.collect()?);
                destination.patterns(patterns, &view, show.list_baskets.then_some(baskets))?;
                patterns.len() as u128
            }
        };
        if self.check {
            destination.writer().flush()?;
            session.console.say(plan.chance(found, shuffles)?.to_string());
        }
        destination.commit()?;
        if found > 0 && !self.count && !self.check {
            session.console.inform(format_args!("Found {}", counted(found, cooccur::noun(kind))));
        }
        Ok(())
    }
}
