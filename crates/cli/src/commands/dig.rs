//! `partition` and `dig`.

use anyhow::Result;
use clap::{Args, Subcommand};
use cooccur::dig::{self, Alternative, Coefficient, Conditions, CorrelationTest};
use cooccur::dig::{Correlations, Disjoint, Partition, Select, TNorm, Table};
use cooccur::dig::{TableCorrelations, TableRules};
use cooccur::read::Source;
use cooccur::text::counted;
use cooccur::write::{Sheet, TableSheet, Writer};
use cooccur::{Column, Error, Kind, Narrowing, Sort, Threshold};

use crate::args::{CutArgs, MethodArgs, TableArgs, select};
use crate::destination::{Destination, Style};
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Columns that --select leaves out are passed on, so a second run can cut them in another way.

Examples:
  cooccur partition trees.csv --style quantile --breaks 4
  cooccur partition trees.csv --select 'leaf*' --method triangle --labels small,medium,large")]
pub(crate) struct PartitionArgs {
    /// Keep the partitioned columns too
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    cut: CutArgs,
}

#[derive(Debug, Subcommand)]
pub(crate) enum DigCommand {
    /// Find association rules between the columns, crisp or fuzzy
    Rules(RulesArgs),
    /// Test the correlation of each pair of numeric columns, within each condition on the others
    Correlations(CorrelationsArgs),
}

#[derive(Args, Debug)]
struct ConditionArgs {
    /// The columns are predicates already: true or false, or degrees from 0 to 1
    #[arg(long, conflicts_with = "CutArgs")]
    partitioned: bool,
    /// The least share of the rows in which a result holds
    #[arg(long, value_name = "F", default_value_t = 0.0)]
    min_support: f64,
    /// The fewest predicates in a condition, which is the left side of a rule
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_len: usize,
    /// The most predicates in a condition
    #[arg(long, value_name = "N")]
    max_len: Option<usize>,
    /// The conjunction of fuzzy predicates: goguen (product), goedel (minimum) or lukas
    #[arg(long, value_name = "T", default_value = "goguen")]
    t_norm: TNorm,
    /// Skip what a known implication makes trivial, as in 'a=1 & b=2 => c=3'; can be repeated
    #[arg(long, value_name = "RULE")]
    known: Vec<String>,
    /// Let predicates of the same column combine
    #[arg(long)]
    no_disjoint: bool,
    /// Stop after the first N rules or conditions, in search order
    #[arg(long, value_name = "N")]
    first: Option<u64>,
}

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur dig rules trees.csv --min-support 0.05 --min-confidence 0.8 --max-len 3
  cooccur dig rules trees.csv --consequent kind --min-support 0.05 --sort lift --top 10
  cooccur dig rules trees.csv --method triangle --t-norm goedel --min-support 0.1")]
#[command(mut_arg("partitioned", |flag| flag.conflicts_with("method")))]
pub(crate) struct RulesArgs {
    #[command(flatten)]
    conditions: ConditionArgs,
    /// The least confidence of a rule
    #[arg(long, value_name = "C", default_value_t = 0.0)]
    min_confidence: f64,
    /// The least share of the rows in which the left side holds
    #[arg(long, value_name = "F", default_value_t = 0.0)]
    min_coverage: f64,
    /// The least lift of a rule
    #[arg(long, value_name = "L")]
    min_lift: Option<f64>,
    /// The columns or predicates for the left side, as in --select [default: all]
    #[arg(long, value_name = "COLUMNS")]
    antecedent: Vec<String>,
    /// The columns or predicates for the right side [default: all]
    #[arg(long, value_name = "COLUMNS")]
    consequent: Vec<String>,
    /// Drop a rule if one with a part of its left side is at least as confident
    #[arg(long)]
    drop_redundant: bool,
    /// Sort by a column, the strongest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<Column>,
    /// Keep only the first K rules after sorting
    #[arg(long, value_name = "K")]
    top: Option<usize>,
    /// Print only the number of rules
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    shown: cooccur::Columns,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    cut: CutArgs,
}

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur dig correlations trees.csv --min-support 0.1
  cooccur dig correlations trees.csv --condition kind --condition age --x height --method kendall")]
pub(crate) struct CorrelationsArgs {
    #[command(flatten)]
    conditions: ConditionArgs,
    /// The greatest share of the rows in which a condition holds
    #[arg(long, value_name = "F", default_value_t = 1.0)]
    max_support: f64,
    /// The columns for the conditions, as in --select [default: those that are not numeric]
    #[arg(long, value_name = "COLUMNS")]
    condition: Vec<String>,
    /// The first variables [default: the other numeric columns]
    #[arg(long, value_name = "COLUMNS")]
    x: Vec<String>,
    /// The second variables [default: the other numeric columns]
    #[arg(long, value_name = "COLUMNS")]
    y: Vec<String>,
    /// The coefficient: pearson, spearman or kendall
    #[arg(long, value_name = "M", default_value = "pearson")]
    method: Coefficient,
    /// The correlations to test for: two-sided, less or greater
    #[arg(long, value_name = "A", default_value = "two-sided")]
    alternative: Alternative,
    /// Whether rank tests without ties are exact [default: by the number of rows]
    #[arg(long, value_name = "true|false")]
    exact: Option<bool>,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    cut: CutArgs,
}

impl PartitionArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let partition = self.cut.partition(self.table.columns(), self.method.method);
        let partition = Partition { keep: self.keep, ..partition };
        partition.check().map_err(Error::from)?;
        let source = Source::new(&self.table.table);
        let mut destination = Destination::open(session, std::slice::from_ref(&source))?;
        destination.check_sheet("a table of predicates")?;

        let table = dig::load_table(&source, &self.table.options(), &session.context)?;
        let predicates = leaked(partition.apply(&table).map_err(Error::from)?);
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

impl ConditionArgs {
    fn of(&self, predicates: Select) -> Conditions {
        let conditions = Conditions::of(predicates)
            .min_len(self.min_len)
            .max_len(self.max_len.unwrap_or(usize::MAX))
            .t_norm(self.t_norm)
            .disjoint(if self.no_disjoint { Disjoint::None } else { Disjoint::ByName })
            .max_results(self.first);
        self.known.iter().fold(conditions, |conditions, rule| {
            let (premises, conclusion) = rule.rsplit_once("=> ").unwrap_or(("", rule));
            let names = premises.split(" & ").chain([conclusion]).map(str::trim);
            conditions.exclude(names.filter(|name| !name.is_empty()))
        })
    }
}

/// The chosen columns of the table.
fn load(source: &Source, args: TableArgs, session: &Session) -> Result<Table> {
    let options = args.options();
    let table = dig::load_table(source, &options, &session.context)?;
    Ok(table.keep(&options.used).map_err(Error::from)?)
}

impl RulesArgs {
    fn run(self, session: &Session) -> Result<()> {
        let antecedents =
            self.conditions.of(select(&self.antecedent)).min_support(self.min_coverage);
        let min_lift = self.min_lift.map(|lift| Threshold::at_least(Column::LIFT, lift));
        let search = TableRules {
            partition: (!self.conditions.partitioned)
                .then(|| self.cut.partition(Select::All, self.method.method)),
            associations: antecedents
                .rules()
                .consequent(select(&self.consequent))
                .min_support(self.conditions.min_support)
                .min_confidence(self.min_confidence),
            narrowing: Narrowing {
                thresholds: min_lift.into_iter().collect(),
                drop_redundant: self.drop_redundant,
                sort: self.sort.map(Sort::by),
                top: self.top,
                ..Narrowing::default()
            },
        };
        search.check()?;
        let source = Source::new(&self.table.table);
        let mut destination = Destination::open(session, std::slice::from_ref(&source))?;
        destination.check(Kind::Rules, false)?;

        let plan = search.plan(load(&source, self.table, session)?, &session.context)?;
        let view = self.shown.view(cooccur::View::new(plan.schema()).with(self.sort))?;
        let found = match destination.style {
            _ if self.count => {
                destination.text(&format!("{}\n", plan.count()?))?;
                return destination.commit();
            }
            Style::File(format) => {
                let writer = Writer::new(&view, format, destination.writer());
                let mut writer = writer.map_err(Error::from)?;
                let found = plan.stream(&mut writer)?;
                writer.finish().map_err(Error::from)?;
                found
            }
            Style::Table => {
                let rules = leaked(plan.collect()?);
                destination.patterns(rules, &view, None)?;
                rules.len() as u64
            }
        };
        finish(destination, found, "rule", session)
    }
}

impl CorrelationsArgs {
    fn run(self, session: &Session) -> Result<()> {
        let conditions = (self.conditions.of(select(&self.condition)))
            .min_support(self.conditions.min_support)
            .max_support(self.max_support);
        let (coefficient, alternative, exact) = (self.method, self.alternative, self.exact);
        let search = TableCorrelations {
            partition: (!self.conditions.partitioned)
                .then(|| self.cut.partition(Select::All, None)),
            correlations: Correlations::new(conditions)
                .x(select(&self.x))
                .y(select(&self.y))
                .test(CorrelationTest { coefficient, alternative, exact }),
        };
        search.check()?;
        let source = Source::new(&self.table.table);
        let mut destination = Destination::open(session, std::slice::from_ref(&source))?;
        destination.check_sheet("correlations")?;

        let found = search.run(load(&source, self.table, session)?, &session.context)?;
        destination.listing(&found)?;
        finish(destination, found.rows() as u64, "correlation", session)
    }
}

fn finish(destination: Destination<'_>, found: u64, noun: &str, session: &Session) -> Result<()> {
    destination.commit()?;
    if found > 0 {
        session.console.inform(format_args!("Found {}", counted(found, noun)));
    }
    Ok(())
}
