//! `redescribe`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};
use cooccur::read::{Source, TableOptions};
use cooccur::redescribe::{self, Evaluation, Export, RedescribeSettings, RedescriptionList};
use cooccur::redescribe::{TexLayout, Views};

use crate::args::{Style, sources, usage};
use crate::destination::Destination;
use crate::session::Session;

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
#[command(mut_arg("columns", |option| option.visible_alias("fields")))]
pub(crate) struct MineArgs {
    #[command(flatten)]
    settings: RedescribeSettings,
    #[command(flatten)]
    files: Files,
}

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  cooccur redescribe eval plants.csv climate.csv found.queries
  cooccur redescribe eval plants.csv climate.csv found.queries --non-redundant -o table_2.tex")]
#[command(mut_arg("columns", |option| option.visible_alias("fields")))]
pub(crate) struct EvalArgs {
    #[command(flatten)]
    settings: Evaluation,
    #[command(flatten)]
    files: Files,
    /// A file with the columns query_LHS and query_RHS
    #[arg(help_heading = None::<&str>)]
    queries: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SirenFormat {
    Queries,
    Tex,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Files")]
struct Files {
    /// The left side: a table, or sparse entries under id, cid and value
    #[arg(help_heading = None::<&str>)]
    left: PathBuf,
    /// The right side; the same file again to describe one table by itself
    #[arg(help_heading = None::<&str>)]
    right: PathBuf,
    /// Write Siren's tab-separated file, or a LaTeX table [default: if OUT ends in .queries or .tex]
    #[arg(long, value_name = "FORMAT", conflicts_with = "to", ignore_case = true)]
    export: Option<SirenFormat>,
    /// The rows of the LaTeX table for each result [default: 1, or as in OUT_2.tex]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3))]
    tex_rows: Option<u8>,
    /// Name the variables in Siren's file too [default: if OUT has the word named]
    #[arg(long)]
    named: bool,
    /// Number the variables in any format, as Siren's file does
    #[arg(long, conflicts_with = "named")]
    numbered: bool,
    /// List the rows of support sets by id, and not by number [default: if OUT has the word suppids]
    #[arg(long)]
    ids: bool,
    /// Draw where the queries of a result hold; the data needs coordinates
    #[arg(long, value_name = "OUT.svg")]
    map: Option<PathBuf>,
    /// The result to draw, by its rid [default: the first]
    #[arg(long, value_name = "RID", requires = "map")]
    map_of: Option<String>,
    #[command(flatten)]
    read: TableOptions,
}

impl RedescribeCommand {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let context = &session.context;
        match self {
            Self::Mine(args) => {
                let MineArgs { settings, files } = *args;
                settings.check()?;
                files.run(None, session, |views, _| settings.run(views, context))
            }
            Self::Eval(args) => {
                let EvalArgs { settings, files, queries } = *args;
                settings.check()?;
                files.run(Some(&queries), session, |views, encoding| {
                    settings.run(&Source::new(&queries), encoding, views, context)
                })
            }
        }
    }
}

impl Files {
    /// Opens the outputs, reads both sides, and writes the list that `work` makes of them.
    fn run(
        self,
        queries: Option<&PathBuf>,
        session: &Session,
        work: impl FnOnce(Views, Option<&str>) -> cooccur::Result<RedescriptionList>,
    ) -> Result<()> {
        // Both sides may be standard input.
        let paths = [Some(&self.left), Some(&self.right).filter(|&it| *it != self.left), queries];
        let inputs = sources(paths.into_iter().flatten().map(AsRef::as_ref))?;
        let (path, context) = (session.output_path(), &session.context);
        let by_name =
            Source::new(path).extension().and_then(|it| SirenFormat::from_str(&it, true).ok());
        let format = self.export.or(by_name.filter(|_| session.global.to.is_none()));
        if self.tex_rows.is_some() && format != Some(SirenFormat::Tex) {
            return Err(usage("--tex-rows needs --export tex, or an output that ends in .tex"));
        }
        // Siren's formats are text that comes ready, whatever the name of their file.
        let style = session.global.to.or(format.map(|_| Style::Table));
        let mut output = Destination::at(path, style, session, &inputs)?;
        output.check_sheet("redescriptions")?;
        let map = self.map.map(|path| Destination::document(&path, "svg", session, &inputs));
        let mut map = map.transpose()?;

        let ([left, right], options) = ([self.left, self.right].map(Source::new), self.read);
        let views = redescribe::load([&left, &right], &options, context)?;
        map.as_ref().map(|_| RedescriptionList::coordinates(&views)).transpose()?;
        if self.ids && views.ids().is_none() {
            return Err(usage("--ids needs a column named id on either side"));
        }
        let mut list = work(views, options.file.encoding.as_deref())?;
        if let Some(map) = &mut map {
            map.text(&list.map(self.map_of.as_deref())?)?;
        }
        let Export { named, support, entity_ids, all, .. } = Export::of_path(path);
        list.export.named = !self.numbered && (format.is_none() || self.named || named);
        list.export.entity_ids = self.ids || entity_ids;
        list.export.support |= support;
        list.export.all |= all;
        if format.is_none() && output.style == Style::Table && list.export.fields.is_none() {
            list.export.fields = Some(list.brief_fields());
        }
        let layout = self
            .tex_rows
            .map_or(TexLayout::of_path(path), |rows| TexLayout::ALL[usize::from(rows) - 1]);
        match format.map(|format| (format == SirenFormat::Tex).then_some(layout)) {
            Some(layout) => {
                output.text(&RedescriptionList::siren_file(&list.sheet(), layout, context))?;
            }
            None => output.listing(&list.sheet())?,
        }
        output.commit()?;
        map.map_or(Ok(()), Destination::commit)
    }
}
