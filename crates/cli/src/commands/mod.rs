//! The command line, and its commands, each with its options.

mod bundles;
mod compare;
mod describe;
mod dig;
mod fit;
mod generate;
mod recommend;
mod redescribe;
mod related;
mod report;
mod rules;
mod scarf;
mod search;
mod shuffle;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::args::{GlobalArgs, Style};
use crate::destination::Destination;
use crate::flags::{Flags, with_opposites};
use crate::session::Session;
use crate::tips;

/// Finds what really occurs together in baskets, without asking for a minimum support
#[derive(Debug, Parser)]
#[command(disable_help_flag = true)]
#[command(name = "cooccur", version, max_term_width = 100, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalArgs,
}

const EXAMPLES: &str = "\
Examples:
  cooccur describe orders.csv
  cooccur bundles orders.csv
  cooccur mine orders.csv --rules -o rules.csv
  cooccur recommend rules.csv new-orders.csv --top 3
  cooccur report orders.csv -o report.html

`cooccur COMMAND --help` lists a command's options.";

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find the sets of items that are bought together, each once; nothing to tune
    Bundles(bundles::BundlesArgs),
    /// Find itemsets or rules that chance does not explain; needs no minimum support
    Mine(search::MineArgs),
    /// Find the pairs that go together more in some stores, seasons or other groups
    Compare(compare::CompareArgs),
    /// Find frequent, closed or maximal itemsets, or rules, by a minimum support
    Eclat(search::EclatArgs),
    /// List what to show beside each item, or to offer for each basket; nothing to tune
    Related(related::RelatedArgs),
    /// Show counts, top items, basket sizes and outliers
    Describe(describe::DescribeArgs),
    /// Write one offline HTML page about the bundles, products and rules in a file
    Report(report::ReportArgs),
    /// Filter, sort, re-measure or convert saved rules or itemsets
    Rules(rules::RulesArgs),
    /// Suggest items for new baskets, from saved rules
    Recommend(recommend::RecommendArgs),
    /// Turn the columns of a table into crisp or fuzzy predicates
    Partition(dig::PartitionArgs),
    /// Find rules or conditional correlations in a table of numbers and categories
    #[command(subcommand)]
    Dig(dig::DigCommand),
    /// Find or evaluate pairs of queries, over two tables, that hold for the same rows
    #[command(subcommand)]
    Redescribe(redescribe::RedescribeCommand),
    /// Fit the negative binomial model of item counts, and test it
    Fit(fit::FitArgs),
    /// Make baskets with planted patterns
    Generate(generate::GenerateArgs),
    /// Deal the items out again at random, keeping every item count and basket size
    Shuffle(shuffle::ShuffleArgs),
    /// Find rules with AND and OR in a table, as a SCARF parameter file describes
    Scarf(scarf::ScarfArgs),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(cooccur completions bash)")]
    Completions { shell: Shell },
}

impl Cli {
    /// Parses a command line, or exits with help or an error.
    pub(crate) fn from_arguments(arguments: &[OsString]) -> (Self, Flags) {
        let mut root = definition();
        let matches = root.try_get_matches_from_mut(arguments);
        let matches = matches.unwrap_or_else(|error| tips::mended(error, &root, arguments).exit());
        let (mut command, mut given) = (&root, &matches);
        while let Some((name, inner)) = given.subcommand() {
            (command, given) = (command.find_subcommand(name).expect("it was parsed"), inner);
        }
        (
            Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()),
            Flags::of(command, given),
        )
    }
}

/// Every command, with its options and their help.
pub fn definition() -> clap::Command {
    fn complete(command: clap::Command) -> clap::Command {
        // A negative number is then refused for its range, and not as an unknown option.
        with_opposites(command).allow_negative_numbers(true).mut_subcommands(complete)
    }
    complete(Cli::command())
}

impl Command {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Bundles(args) => args.run(session),
            Self::Mine(args) => args.run(session),
            Self::Compare(args) => args.run(session),
            Self::Eclat(args) => args.run(session),
            Self::Related(args) => args.run(session),
            Self::Describe(args) => args.run(session),
            Self::Report(args) => args.run(session),
            Self::Rules(args) => args.run(session),
            Self::Recommend(args) => args.run(session),
            Self::Partition(args) => args.run(session),
            Self::Dig(command) => command.run(session),
            Self::Redescribe(command) => command.run(session),
            Self::Fit(args) => args.run(session),
            Self::Generate(args) => args.run(session),
            Self::Shuffle(args) => args.run(session),
            Self::Scarf(args) => args.run(session),
            Self::Completions { shell } => completions(shell, session),
        }
    }
}

fn completions(shell: Shell, session: &Session) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "cooccur", &mut script);
    let mut destination = Destination::at(session.output_path(), Some(Style::Table), session, &[])?;
    destination.text(&String::from_utf8(script)?)
}
