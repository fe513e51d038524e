//! `rules`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use cooccur::message::{counted, message};
use cooccur::read::Source;
use cooccur::{Columns, Selection, Split, View};

use super::bundles::RowArgs;
use crate::args::{sources, usage};
use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur rules rules.csv --drop-redundant --sort lift --top 20
  cooccur rules rules.csv --on next-month.csv --min holds=1 --sort ratio
  cooccur rules rules.csv --on orders.csv --top 1 --list-baskets
  cooccur rules rules.csv -o model.pmml")]
#[command(mut_arg("max_rhs", |option| option.requires("rules")))]
#[command(group = ArgGroup::new("of_products").args(["products", "name_col", "level", "across"]).multiple(true).requires("on"))]
pub(crate) struct RulesArgs {
    /// Rules, itemsets or bundles that were saved, or - for standard input
    #[arg(value_name = "RULES")]
    file: PathBuf,
    /// Measure them on these baskets and test whether they hold there, before narrowing
    #[arg(long, value_name = "FILE")]
    on: Option<PathBuf>,
    /// Split itemsets into rules
    #[arg(long, requires = "on")]
    rules: bool,
    #[command(flatten)]
    split: Split,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    columns: Columns,
    /// Print only the number of results
    #[arg(long, conflicts_with = "list_baskets")]
    count: bool,
    /// Give one row for each basket that holds a result, with the basket's id
    #[arg(long, requires = "on")]
    list_baskets: bool,
    #[command(flatten)]
    read: cooccur::read::ReadOptions,
}

impl RulesArgs {
    pub(super) fn run(mut self, session: &Session) -> Result<()> {
        self.read.attributes = self.selection.items.columns();
        let products = self.read.products.iter().flat_map(Source::paths);
        let inputs =
            sources([self.file.as_path()].into_iter().chain(self.on.as_deref()).chain(products))?;
        let mut destination = Destination::open(session, &inputs)?;
        if !self.rules && cooccur::bundles::is_saved(&inputs[0]) {
            if self.columns != Columns::default() {
                return Err(usage("these are bundles, which have no other columns"));
            }
            if self.count {
                return Err(usage("these are bundles, and --count is for rules and itemsets"));
            }
            destination.check_sheet("a list of bundles")?;
            let rows = RowArgs { members: false, list_baskets: self.list_baskets };
            let (selection, on) =
                (self.selection.try_into()?, session.load_on(self.on, self.read)?);
            return rows.of_saved(&inputs[0], on, &selection, destination, session);
        }
        let (context, read) = (&session.context, self.read);

        let of_table = |on| cooccur::dig::baskets_for_saved(&inputs[0], on, &read, context);
        let (baskets, encoding) = match inputs.get(1).map(of_table).transpose()?.flatten() {
            Some(of_table) => (Some(leaked(of_table)), None),
            None => session.load_on(self.on, read)?,
        };
        let measured = leaked(match baskets {
            Some(on) if self.rules => cooccur::load_as_rules(&inputs[0], on, self.split, context)?,
            _ => cooccur::load_patterns(&inputs[0], encoding.as_deref(), baskets, context)?,
        });
        let view =
            self.columns.view(View::new(measured.schema()).with(self.selection.columns()))?;
        let kept = leaked(self.selection.apply(measured, context)?);
        if self.count {
            destination.text(&format!("{}\n", kept.len()))?;
            return destination.conclude(None, None);
        }
        destination.patterns(kept, &view, baskets.filter(|_| self.list_baskets))?;
        let summary = message!("Kept {}", counted(kept.len(), cooccur::noun(kept.schema().kind)));
        destination.conclude(None, (!kept.is_empty()).then_some(summary))
    }
}
