//! `partition` and `dig`.

use anyhow::Result;
use clap::{Args, Subcommand};
use cooccur::Kind;
use cooccur::dig::{self, PartitionSettings, TableCorrelations, TableRules};
use cooccur::message::{counted, message};
use cooccur::read::Source;
use cooccur::write::{Sheet, TableSheet};

use crate::args::{Style, TableArgs};
use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Columns that --select leaves out are passed on, so a second run can cut them in another way.

Examples:
  cooccur partition trees.csv --style quantile --breaks 4
  cooccur partition trees.csv --select 'leaf*' --method triangle --labels small,medium,large")]
pub(crate) struct PartitionArgs {
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    settings: PartitionSettings,
}

#[derive(Debug, Subcommand)]
pub(crate) enum DigCommand {
    /// Find association rules between the columns, crisp or fuzzy
    Rules(RulesArgs),
    /// Test the correlation of each pair of numeric columns, within each condition on the others
    Correlations(CorrelationsArgs),
}

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur dig rules trees.csv --min-support 0.05 --min-confidence 0.8 --max-len 3
  cooccur dig rules trees.csv --consequent kind --min-support 0.05 --sort lift --top 10
  cooccur dig rules trees.csv --method triangle --t-norm goedel --min-support 0.1")]
pub(crate) struct RulesArgs {
    /// Print only the number of rules
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    settings: TableRules,
}

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur dig correlations trees.csv --min-support 0.1
  cooccur dig correlations trees.csv --condition kind --condition age --x height --method kendall")]
pub(crate) struct CorrelationsArgs {
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    settings: TableCorrelations,
}

impl PartitionArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let inputs = [Source::new(&self.table.table)];
        let mut destination = Destination::for_sheet(session, &inputs, "a table of predicates")?;

        let (options, context) = (self.table.options(), &session.context);
        let table = dig::load_table(&inputs[0], &options, context)?;
        let predicates = leaked(self.settings.run(&table, &options.used, context)?);
        destination.listing(&TableSheet::new(predicates))?;
        destination.commit()
    }
}

impl DigCommand {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Rules(args) => args.run(session),
            Self::Correlations(args) => args.run(session),
        }
    }
}

impl RulesArgs {
    fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let mut destination = Destination::open(session, &[Source::new(&self.table.table)])?;
        destination.check(Kind::Rules, false)?;

        let plan = self.settings.plan(self.table.load(&session.context)?, &session.context)?;
        let (found, chance) = match destination.style {
            _ if self.count => {
                let (found, chance) = plan.count()?;
                destination.text(&format!("{found}\n"))?;
                (found, chance)
            }
            Style::File(format) => destination.stream(plan.view(), format, |it| plan.stream(it))?,
            Style::Table => {
                let rules = leaked(plan.collect()?);
                destination.patterns(rules, &rules.view, None)?;
                (rules.len() as u64, rules.chance.clone())
            }
        };
        destination.conclude(chance.as_ref(), (found > 0).then(|| plan.summary(found)))
    }
}

impl CorrelationsArgs {
    fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let mut destination =
            Destination::for_sheet(session, &[Source::new(&self.table.table)], "correlations")?;

        let found = self.settings.run(self.table.load(&session.context)?, &session.context)?;
        destination.listing(&found)?;
        let summary = message!("Found {}", counted(found.sheet.rows(), "correlation"));
        destination.conclude(None, (found.rows() > 0).then_some(summary))
    }
}
