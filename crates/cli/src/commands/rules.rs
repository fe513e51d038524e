//! `rules`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::Selection;
use cooccur::text::counted;

use crate::args::SharedArgs;
use crate::destination::Destination;
use crate::session::{Session, forever, sources, usage};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur rules rules.csv --drop-redundant --sort lift --top 20
  cooccur rules rules.csv --on next-month.csv --min-lift 2
  cooccur rules rules.csv --on orders.csv --top 1 --list-baskets
  cooccur rules rules.csv -o model.pmml")]
pub(crate) struct RulesArgs {
    /// Rules or itemsets that mine or eclat saved, or - for standard input
    #[arg(value_name = "RULES")]
    file: PathBuf,
    /// Measure them on these baskets, before narrowing
    #[arg(long, value_name = "FILE")]
    on: Option<PathBuf>,
    /// Split itemsets into rules
    #[arg(long, requires = "on")]
    rules: bool,
    /// With --rules: the most items on the right side [default: 1]
    #[arg(long, value_name = "N", requires = "rules")]
    max_rhs: Option<usize>,
    #[command(flatten)]
    shared: SharedArgs,
}

impl RulesArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let SharedArgs { select, show, read } = self.shared;
        if show.list_baskets && self.on.is_none() {
            return Err(usage("--list-baskets needs the baskets; give them with --on FILE"));
        }
        let inputs = sources([self.file.as_path()].into_iter().chain(self.on.as_deref()))?;
        let mut destination = Destination::open(session, &inputs)?;
        let context = &session.context;

        let encoding = read.encoding.clone().filter(|_| self.on.is_none());
        let data = inputs.get(1).map(|source| session.load(source, read)).transpose()?;
        let baskets = data.map(|data| &data.transactions);
        let saved = cooccur::load_patterns(&inputs[0], encoding.as_deref(), baskets, context)?;
        let measured = forever(match baskets {
            Some(on) if self.rules => cooccur::rules_from(&saved, on, self.max_rhs, context)?,
            _ => saved,
        });
        let (selection, schema) = (Selection::from(select), measured.schema());
        let view = show.columns.view(schema, selection.columns())?;
        let kept = forever(selection.apply(measured, context)?);
        destination.patterns(kept, &view, baskets.filter(|_| show.list_baskets))?;
        destination.commit()?;
        if !kept.is_empty() {
            let kept = counted(kept.len(), cooccur::noun(schema.kind));
            session.console.inform(format_args!("Kept {kept}"));
        }
        Ok(())
    }
}
