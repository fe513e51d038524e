//! `cooccur redescribe`

mod results;
mod search;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use cooccur::read::{Source, TableOptions};
use cooccur::redescribe::{self, NullModel, Scoring, Unknowns};

use self::results::ResultArgs;
use self::search::SearchArgs;
use crate::args::TableReadArgs;
use crate::session::{Session, sources};

#[derive(Debug, Subcommand)]
pub(crate) enum RedescribeCommand {
    /// Find pairs of queries, one over each table, that hold for nearly the same rows
    Mine(Box<MineArgs>),
    /// Compute the statistics of given queries, and convert them
    Eval(Box<EvalArgs>),
}

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  cooccur redescribe mine plants.csv climate.csv
  cooccur redescribe mine plants.csv climate.csv --max-vars 2 -o found.queries --map best.svg")]
pub(crate) struct MineArgs {
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    read: TableReadArgs,
}

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  cooccur redescribe eval plants.csv climate.csv found.queries
  cooccur redescribe eval plants.csv climate.csv found.queries --non-redundant -o table_2.tex")]
pub(crate) struct EvalArgs {
    #[command(flatten)]
    data: DataArgs,
    /// A file with the columns query_LHS and query_RHS
    queries: PathBuf,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    read: TableReadArgs,
}

#[derive(Args, Debug)]
struct DataArgs {
    /// The left side: a table, or sparse entries under id, cid and value
    left: PathBuf,
    /// The right side; the same file again to describe one table by itself
    right: PathBuf,
    /// How accuracy counts rows for which a query is unknown
    #[arg(long, value_name = "HOW", default_value = "rejective", ignore_case = true)]
    #[arg(value_parser = one_of(&Unknowns::NAMED))]
    unknowns: Unknowns,
    /// Chance, for p-values: independent queries, random sets of their sizes, or independent literals
    #[arg(long, value_name = "MODEL", default_value = "marg", ignore_case = true)]
    #[arg(value_parser = one_of(&NullModel::NAMED))]
    p_value: NullModel,
}

fn one_of<T: Copy + Send + Sync>(named: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|&(name, _)| name)).map(|given| {
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.expect("one of the possible values").1
    })
}

impl DataArgs {
    /// The left side, the right, and `more`. Both sides may be standard input.
    fn sources(&self, more: Option<&PathBuf>) -> Result<Vec<Source>> {
        let right = Some(&self.right).filter(|&right| *right != self.left);
        let mut all =
            sources([Some(&self.left), right, more].into_iter().flatten().map(AsRef::as_ref))?;
        if right.is_none() {
            all.insert(0, all[0].clone());
        }
        Ok(all)
    }

    fn scoring(&self) -> Scoring {
        Scoring { unknowns: self.unknowns, null_model: self.p_value }
    }
}

impl RedescribeCommand {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Mine(args) => args.run(session),
            Self::Eval(args) => args.run(session),
        }
    }
}

impl MineArgs {
    fn run(self, session: &Session) -> Result<()> {
        let search = redescribe::check(self.search.settings(self.data.scoring()))?;
        let inputs = self.data.sources(None)?;
        let outputs = self.results.open(session, &inputs)?;
        let mut views =
            redescribe::load([&inputs[0], &inputs[1]], &self.read.into(), &session.context)?;
        outputs.check(&views)?;
        for (side, chosen) in self.search.variables().iter().enumerate() {
            redescribe::choose_variables(&mut views, side, chosen)?;
        }
        outputs.write(redescribe::mine(&views, &search, &session.context)?, &views)
    }
}

impl EvalArgs {
    fn run(self, session: &Session) -> Result<()> {
        let inputs = self.data.sources(Some(&self.queries))?;
        let outputs = self.results.open(session, &inputs)?;
        let options = TableOptions::from(self.read);
        let views = redescribe::load([&inputs[0], &inputs[1]], &options, &session.context)?;
        outputs.check(&views)?;
        let (encoding, scoring) = (options.encoding.as_deref(), self.data.scoring());
        let entries =
            redescribe::evaluate(&inputs[2], encoding, &views, scoring, &session.context)?;
        outputs.write(entries, &views)
    }
}
