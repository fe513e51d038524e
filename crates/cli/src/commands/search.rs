//! `mine` and `eclat`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::{Frequent, Kind, Miner, Nb, SavedModel, Search, TargetResults, Targeting};

use crate::args::{BasketArgs, Style, usage};
use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Results have 2 to 5 items unless --min-len or --max-len says otherwise, the strongest first.
With --target they have up to 3 columns on the left, which is what --max-len then counts.

Examples:
  cooccur mine orders.csv
  cooccur mine orders.csv --rules --check -o rules.csv
  cooccur mine orders.csv --rules --rhs butter --sort lift --top 10
  cooccur mine orders.csv --avoid
  cooccur mine members.csv --target renews=y
  cooccur mine baskets.csv --baseline pooled --trim auto")]
pub(crate) struct MineArgs {
    /// Find the pairs that keep apart, such as substitutes; with customers, within each one's baskets
    #[arg(long)]
    avoid: bool,
    #[command(flatten)]
    method: Nb,
    #[command(flatten)]
    targeting: Targeting,
    #[command(flatten)]
    search: SearchArgs,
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
    method: Frequent,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args, Debug)]
struct SearchArgs {
    #[command(flatten)]
    settings: Search,
    /// Print only the number of results
    #[arg(long, conflicts_with = "list_baskets")]
    count: bool,
    /// Give one row for each basket that holds a result, with the basket's id
    #[arg(long)]
    list_baskets: bool,
    #[command(flatten)]
    baskets: BasketArgs,
}

impl MineArgs {
    pub(super) fn run(mut self, session: &Session) -> Result<()> {
        self.method.avoid = self.avoid;
        self.search.baskets.read.dates = self.avoid;
        if self.targeting != Targeting::default() {
            if self.method != Nb::default() || self.search.list_baskets {
                return Err(usage(
                    "--target takes no model of chance, and neither --avoid nor --list-baskets",
                ));
            }
            return self.search.run_on_table(self.targeting, session);
        }
        let model = self.method.model.clone();
        self.search.run(self.method.into(), model.as_ref().and_then(SavedModel::path), session)
    }
}

impl EclatArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        self.search.run(self.method.into(), None, session)
    }
}

impl SearchArgs {
    fn run_on_table(self, targeting: Targeting, session: &Session) -> Result<()> {
        let (search, inputs) = (self.settings.targeted(targeting), self.baskets.inputs(None)?);
        search.check()?;
        let options = search.reading(&self.baskets.read)?;
        let mut destination = Destination::open(session, &inputs)?;
        destination.check(Kind::Rules, false)?;

        let source = Source::several(self.baskets.files);
        let table = cooccur::dig::load_used(&source, &options, &session.context)?;
        let found = search.run(&table, &session.context)?;
        match &found.results {
            _ if self.count => destination.text(&format!("{}\n", found.significant))?,
            TargetResults::Rules(rules, view) => destination.patterns(rules, view, None)?,
            TargetResults::Means(means) => destination.listing(means)?,
        }
        destination.conclude(found.chance.as_ref(), found.summary().filter(|_| !self.count))
    }

    fn run(mut self, method: Miner, model_file: Option<&Path>, session: &Session) -> Result<()> {
        self.settings.method = method;
        let inputs = self.baskets.inputs(model_file)?;
        let search = self.settings.check()?;
        let mut destination = Destination::open(session, &inputs)?;
        destination.check(search.kind(), self.list_baskets)?;

        let baskets = &session.load(self.baskets.chosen_by(&search.selection.items))?.transactions;
        let plan = search.plan(baskets, &session.context)?;
        let found = match destination.style {
            _ if self.count => {
                let found = plan.count()?;
                destination.text(&format!("{found}\n"))?;
                found
            }
            Style::File(format) if !self.list_baskets => {
                destination.stream(plan.view(), format, |writer| plan.stream(writer))?
            }
            _ => {
                let found = leaked(plan.collect()?);
                destination.patterns(found, &found.view, self.list_baskets.then_some(baskets))?;
                found.len() as u128
            }
        };
        // The results can be read while the copies are searched.
        destination.writer().flush()?;
        let chance = search.check.then(|| plan.chance(found, search.shuffles)).transpose()?;
        let summary = (found > 0 && !self.count).then(|| plan.summary(found).into());
        destination.conclude(chance.as_ref(), summary)
    }
}
