//! What becomes of a list of redescriptions.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use cooccur::read::Source;
use cooccur::redescribe::{self, Entry, Export, Set, SirenField, TexLayout, Views};

use crate::destination::{Destination, Style};
use crate::session::{Session, usage};

/// What fits a terminal.
const BRIEF: [SirenField; 6] = [
    SirenField::Id,
    SirenField::Query(0),
    SirenField::Query(1),
    SirenField::Accuracy,
    SirenField::PValue,
    SirenField::Size(Set::Part(Some(true), Some(true))),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SirenFormat {
    Queries,
    Tex,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Results")]
pub(super) struct ResultArgs {
    /// Disable each result that overlaps one above it in variables and rows
    #[arg(long)]
    non_redundant: bool,
    /// The overlap above which a result is redundant
    #[arg(long, value_name = "F", default_value_t = redescribe::MAX_OVERLAP, requires = "non_redundant")]
    max_overlap: f64,
    /// Write Siren's tab-separated file, or a LaTeX table [default: if OUT ends in .queries or .tex]
    #[arg(long, value_name = "FORMAT", conflicts_with = "to", ignore_case = true)]
    export: Option<SirenFormat>,
    /// The rows of the LaTeX table for each result [default: 1, or as in OUT_2.tex]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3))]
    tex_rows: Option<u8>,
    /// The columns, such as rid,query_LHS,query_RHS,acc,pval,card_Exx,supp_Exx
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    fields: Option<Vec<SirenField>>,
    /// Name variables, as a table does, and do not number them [default: if OUT has the word named]
    #[arg(long)]
    named: bool,
    /// Write queries with ∧, ∨, ¬ and ≤
    #[arg(long)]
    unicode: bool,
    /// Add the rows of each support set [default: if OUT has the word support]
    #[arg(long)]
    support: bool,
    /// List those rows by id, and not by number [default: if OUT has the word suppids]
    #[arg(long)]
    ids: bool,
    /// Write disabled results too [default: if OUT has the word all]
    #[arg(long)]
    all: bool,
    /// Draw where the queries of a result hold; the data needs coordinates
    #[arg(long, value_name = "OUT.svg")]
    map: Option<PathBuf>,
    /// The result to draw, by its rid [default: the first]
    #[arg(long, value_name = "RID", requires = "map")]
    map_of: Option<String>,
}

/// The open outputs of a command.
pub(super) struct Outputs<'a> {
    args: &'a ResultArgs,
    session: &'a Session,
    format: Option<SirenFormat>,
    list: Destination<'a>,
    map: Option<Destination<'a>>,
}

impl ResultArgs {
    pub(super) fn open<'a>(
        &'a self,
        session: &'a Session,
        inputs: &[Source],
    ) -> Result<Outputs<'a>> {
        let extension = Source::new(session.output_path()).extension();
        let by_name = extension.and_then(|it| SirenFormat::from_str(&it, true).ok());
        let format = self.export.or(by_name.filter(|_| session.global.to.is_none()));
        if self.tex_rows.is_some() && format != Some(SirenFormat::Tex) {
            return Err(usage("--tex-rows needs --export tex, or an output that ends in .tex"));
        }
        let list = Destination::open(session, inputs)?;
        list.check_sheet("redescriptions")?;
        let map = self.map.as_ref().map(|path| list.beside(path, Some(Style::Table), inputs));
        Ok(Outputs { args: self, session, format, map: map.transpose()?, list })
    }
}

impl Outputs<'_> {
    /// Fails, before any long work, if the data cannot give what is asked for.
    pub(super) fn check(&self, views: &Views) -> Result<()> {
        if self.map.is_some() {
            redescribe::coordinates(views)?;
        }
        if self.args.ids && views.ids().is_none() {
            return Err(usage("--ids needs a column named id on either side"));
        }
        Ok(())
    }

    pub(super) fn write(mut self, mut entries: Vec<Entry>, views: &Views) -> Result<()> {
        let (args, session) = (self.args, self.session);
        if args.non_redundant {
            redescribe::disable_redundant(&mut entries, views, args.max_overlap, &session.context)?;
        }
        if let Some(map) = &mut self.map {
            let wanted = args.map_of.as_ref();
            let entry = entries.iter().find(|it| wanted.map_or(it.enabled, |id| *id == it.id));
            let id = wanted.map_or(String::new(), |id| format!(" {id:?}"));
            let entry = entry.ok_or_else(|| anyhow::anyhow!("there is no result{id} to draw"))?;
            map.text(&redescribe::map(entry, views)?)?;
        }
        let export = self.export(&entries);
        let selected = export.select(&entries, views);
        match self.format {
            None => self.list.listing(&selected)?,
            Some(SirenFormat::Queries) => self.list.text(&selected.queries_file())?,
            Some(SirenFormat::Tex) => {
                let given = args.tex_rows.map(|rows| TexLayout::ALL[usize::from(rows) - 1]);
                let layout = given.unwrap_or_else(|| TexLayout::of_path(session.output_path()));
                self.list.text(&selected.tex(layout))?;
            }
        }
        self.list.commit()?;
        self.map.map_or(Ok(()), Destination::commit)
    }

    fn export(&self, entries: &[Entry]) -> Export {
        let (args, by_name) = (self.args, Export::of_path(self.session.output_path()));
        let is_table = self.format.is_none() && self.list.style == Style::Table;
        let all = args.all || by_name.all;
        let status =
            (all && entries.iter().any(|entry| !entry.enabled)).then_some(SirenField::Enabled);
        let brief = is_table.then(|| BRIEF.into_iter().chain(status).collect());
        Export {
            named: args.named || by_name.named || is_table,
            unicode: args.unicode,
            support: args.support || by_name.support,
            entity_ids: args.ids || by_name.entity_ids,
            all,
            fields: args.fields.clone().or(brief),
        }
    }
}
