//! The groups of options that several commands share.

mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cooccur::message::Reason;
use cooccur::read::{ReadOptions, Source};
use cooccur::write::Format;
use cooccur::{Control, Error, ItemConditions};

pub(crate) use tables::TableArgs;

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

/// The value of `--to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Table,
    File(Format),
}

impl Style {
    fn parser() -> impl TypedValueParser<Value = Self> {
        let names =
            PossibleValuesParser::new(["table"].into_iter().chain(Format::ALL.map(Format::name)));
        names.map(|name| name.parse().map_or(Self::Table, Self::File))
    }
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
    ) -> Result<Vec<Source>> {
        let products = self.read.products.iter().flat_map(Source::paths);
        sources(self.files.iter().map(PathBuf::as_path).chain(others).chain(products))
    }

    /// The same, read with the columns that some `conditions` name.
    pub(crate) fn chosen_by(mut self, conditions: &ItemConditions) -> Self {
        self.read.attributes = conditions.columns();
        self
    }
}

/// The error that ends the run with the exit code for wrong usage.
pub(crate) fn usage(reason: impl Into<Reason>) -> anyhow::Error {
    Error::usage(reason).into()
}

/// The sources of a command that reads several files.
pub(crate) fn sources<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Source>> {
    let sources: Vec<Source> = paths.into_iter().map(Source::new).collect();
    match sources.iter().filter(|&source| *source == Source::Stdin).count() {
        0 | 1 => Ok(sources),
        _ => Err(usage("only one file can come from standard input")),
    }
}
