//! The command line, and the groups of options that several commands share.

mod tables;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use cooccur::read::{ReadOptions, Source};
use cooccur::{Control, ItemConditions};

use crate::commands::Command;
use crate::destination::Style;
use crate::flags::{Flags, with_opposites};
pub(crate) use tables::TableArgs;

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

#[derive(Args, Debug)]
#[command(next_help_heading = "For every command", next_display_order = 1000)]
pub(crate) struct GlobalArgs {
    /// Write to this file, which appears whole or not at all; .gz and .zst compress
    #[arg(short, long, global = true, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The format [default: by the extension of OUT, a table on a terminal, else csv]
    #[arg(long, global = true, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = Style::parser())]
    pub to: Option<Style>,
    /// The number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Fail when a search has more results than this; 0 for no limit
    #[arg(long, global = true, value_name = "N", default_value_t = Control::DEFAULT_MAX_RESULTS)]
    pub max_results: u64,
    /// Print no notes and no progress; warnings and errors remain
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print help
    #[arg(short, long, global = true, action = clap::ArgAction::HelpShort)]
    help: Option<bool>,
}

/// The baskets of a command, and how to read them.
#[derive(Args, Debug)]
pub(crate) struct BasketArgs {
    /// The baskets: a file, several with the same columns, a folder of Parquet parts, or - for
    /// standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub read: ReadOptions,
}

impl BasketArgs {
    /// Every file that the command reads: these baskets, and some `others`.
    pub(crate) fn inputs<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Vec<Source>> {
        let products = self.read.products.iter().flat_map(Source::paths);
        crate::session::sources(
            self.files.iter().map(PathBuf::as_path).chain(others).chain(products),
        )
    }

    /// The same, read with the columns that some `conditions` name.
    pub(crate) fn chosen_by(mut self, conditions: &ItemConditions) -> Self {
        self.read.attributes = conditions.columns();
        self
    }
}

impl Cli {
    /// Parses a command line, or exits with help or an error.
    pub(crate) fn from_arguments(arguments: impl IntoIterator<Item = OsString>) -> (Self, Flags) {
        let mut root = definition();
        let matches = root.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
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
