//! Combinatorial rules, such as `beer=y & (milk=y or bread=y) ---> banana=y`.
//!
//! [`mine`] takes typed settings and a table, and [`ScarfSettings::run`] a parameter file.
//!
//! ```
//! use cooccur::Context;
//! use cooccur::read::Source;
//! use cooccur::scarf::{Parameters, ScarfSettings};
//!
//! let file = "table\nwet.csv\npattern\n1\ncolumn\nrain single lhs\ncolumn\nroad single rhs\n";
//! let mut parameters = Parameters::read(&Source::memory("wet.txt", file), None)?;
//! parameters.table = Source::memory("wet.csv", "rain,road\ny,w\nn,d\nn,w\n");
//! let results = ScarfSettings::default().run(&parameters, &Context::default())?;
//! assert_eq!((results.rules[0].text.as_str(), results.examined), ("rain=n ---> road=d", 4.0));
//! # Ok::<(), cooccur::Error>(())
//! ```

use std::collections::HashMap;
use std::ops::Deref;

use cooccur_message::{counted, grouped, message};
use cooccur_patterns::Stopped;
use cooccur_scarf::ScarfPlan;
pub use cooccur_scarf::{
    Clause, CombinatorialRule, Place, Scarf, ScarfColumn, Thresholds, ValueSets,
};
use cooccur_scarf_files::LoadedScarf;
pub use cooccur_scarf_files::{Parameters, Results};
use cooccur_table::Table;
use serde::{Deserialize, Serialize};

use crate::{Arranged, Arrangement, Context, Error, Result, ShuffleCheck, ShuffleCounts, Subject};

/// The [`ScarfPlan::work`] from which a search may take minutes.
const LONG: f64 = 1e15;
/// What other programs write for a missing value.
const PLACEHOLDERS: [&str; 6] = ["NA", "N/A", "#N/A", "NaN", "NULL", "?"];

/// The settings of `scarf` that are not in its parameter file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScarfSettings {
    /// The encoding of the parameter file and its table, such as windows-1252; UTF-8 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,
    /// The largest E-value of a rule. Below 1, a rule is unlikely to be chance.
    #[cfg_attr(feature = "clap", arg(long, value_name = "E"))]
    pub max_evalue: Option<f64>,
    /// Start even a search that is too large to finish unless most of it is pruned.
    #[cfg_attr(feature = "clap", arg(long))]
    pub force: bool,
    /// Also search shuffled copies, and say how many results chance alone gives.
    #[cfg_attr(feature = "clap", arg(long))]
    pub check: bool,
    /// The copies of that check.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shuffles: ShuffleCheck,
    /// The rules and columns to give.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub arrangement: Arrangement,
}

/// Combinatorial rules, with the settings that found them. It can be used as its [`Results`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundCombinations {
    /// The search.
    pub search: Scarf,
    /// The other settings.
    pub settings: ScarfSettings,
    /// What shuffled copies gave, if the settings ask for a check.
    pub chance: Option<ShuffleCounts>,
    /// The rules, under the columns that the settings ask for.
    pub results: Arranged<Results>,
}

impl Deref for FoundCombinations {
    type Target = Results;

    fn deref(&self) -> &Results {
        &self.results.sheet
    }
}

/// Finds the best rules in a table.
///
/// ```
/// use cooccur::Context;
/// use cooccur::read::{self, Source};
/// use cooccur::scarf::{self, ScarfColumn, Place, Scarf, ValueSets};
///
/// let (file, context) = (Source::memory("t.csv", "cm,wet\n0,n\n2,y\n12,y\n"), Context::default());
/// let table = read::table(&file, &Default::default(), context.control())?.table;
/// let rain = ScarfColumn::new("cm", ValueSets::Scaled, Place::Lhs);
/// let settings = Scarf::new([1], [rain, ScarfColumn::new("wet", ValueSets::Single, Place::Rhs)]);
/// assert_eq!(scarf::mine(&settings, &table, &context)?.rules[1].text, "cm>=2 ---> wet=y");
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn mine(search: &Scarf, table: &Table, context: &Context) -> Result<FoundCombinations> {
    ScarfSettings::default().mine(search, table, context)
}

impl ScarfSettings {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        self.adjusted(&Scarf::default()).check_ranges().map_err(Error::usage)?;
        self.arrangement.check_against(&Results::default())?;
        self.shuffles.check()
    }

    /// Finds the best rules in a table.
    pub fn mine(
        &self,
        search: &Scarf,
        table: &Table,
        context: &Context,
    ) -> Result<FoundCombinations> {
        self.check()?;
        let search = self.adjusted(search);
        let plan = search.clone().check().and_then(|it| it.plan(table)).map_err(Error::usage)?;
        self.finish(&plan, search, table.rows(), context)
    }

    /// Reads the table of a parameter file, and finds its best rules. It writes no file.
    ///
    /// The search uses the threads of the current pool, or fewer if the parameters say so.
    pub fn run(&self, parameters: &Parameters, context: &Context) -> Result<FoundCombinations> {
        self.check()?;
        let mut parameters = parameters.clone();
        parameters.settings = self.adjusted(&parameters.settings);
        let LoadedScarf { search, settings, rows, dropped } =
            parameters.load(self.encoding.as_deref(), context.control())?;
        context.inform(format_args!(
            "Read {} from {}{dropped}",
            counted(rows, "row"),
            parameters.table
        ));
        let work = || self.finish(&search, settings, rows, context);
        match parameters.threads.filter(|threads| threads.get() < rayon::current_num_threads()) {
            Some(threads) => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
                pool.map_err(|error| Error::usage(error.to_string()))?.install(work)
            }
            None => work(),
        }
    }

    fn adjusted(&self, search: &Scarf) -> Scarf {
        let mut search = search.clone();
        search.max_work.take_if(|_| self.force);
        search.max_evalue = self.max_evalue.or(search.max_evalue);
        search
    }

    fn finish(
        &self,
        plan: &ScarfPlan,
        search: Scarf,
        rows: usize,
        context: &Context,
    ) -> Result<FoundCombinations> {
        let mut results = search_with_notes(plan, &search, rows, context)?;
        // A full list is full by chance too. What tells is whether chance fills it as well.
        let last = results.rules.last().filter(|_| results.rules.len() == search.rule_count);
        let min_lift = last.map_or(0.0, |rule| rule.counts.lift());
        let count = |seed| Ok(plan.count_by_chance(seed, min_lift, context.control())?);
        let chance = self
            .check
            .then(|| ShuffleCounts::of(Subject::Table, results.rules.len(), self.shuffles, count));

        let order = self.arrangement.rows(&results)?;
        results.rules = order.into_iter().map(|row| results.rules[row].clone()).collect();
        let columns =
            Arrangement { columns: self.arrangement.columns.clone(), ..Arrangement::default() };
        let (results, chance) = (columns.apply(results)?, chance.transpose()?);
        Ok(FoundCombinations { search, settings: self.clone(), chance, results })
    }
}

fn search_with_notes(
    search: &ScarfPlan,
    settings: &Scarf,
    rows: usize,
    context: &Context,
) -> Result<Results> {
    let orders: HashMap<&str, &[String]> = search.orders().collect();
    let warnings = settings.attributes.iter().filter_map(|it| column_warning(it, &orders));
    warnings.for_each(|warning| context.warn(warning));
    let examined = search.rules();
    if search.work() < LONG {
        context.inform(format_args!("Searching {}", counted(examined as u64, "rule")));
    } else {
        context.warn(format_args!(
            "searching {examined:.1e} rules over {} may take minutes or hours; a shorter pattern \
             or fewer columns make it quicker",
            counted(rows, "row")
        ));
    }
    let rules = search.mine(context.control()).map_err(|stopped| match stopped {
        Stopped::TooMany { limit } => {
            let advice = "Lower rulecount.".into();
            Error::TooMany { limit, advice }
        }
        other => other.into(),
    })?;
    let listed = match rules.len() {
        all if all < settings.rule_count => format!("Found {}", counted(all, "rule")),
        kept => format!("Kept the best {}, as rulecount asks", grouped(kept)),
    };
    match rules.iter().filter(|rule| rule.e_value < 1.0).count() {
        _ if rules.is_empty() => context.warn(why_empty(settings, rows)),
        0 => {
            context.inform(listed);
            context.warn("no rule has an E-value under 1, so all of them may well be chance");
        }
        1 => context.inform(message!("{}; 1 has an E-value under 1", listed)),
        real => context.inform(message!("{}; {} have an E-value under 1", listed, grouped(real))),
    }
    Ok(Results { rules, examined })
}

/// How a column may differ from what the user takes it for.
fn column_warning(
    ScarfColumn { column, sets, .. }: &ScarfColumn,
    orders: &HashMap<&str, &[String]>,
) -> Option<String> {
    let Some(order) = orders.get(column.as_str()) else {
        return Some(format!(
            "column {column:?} has fewer than two values, and is in no rule; an empty cell is a \
             missing value, so write absence as a value of its own"
        ));
    };
    let is_placeholder =
        |value: &&String| PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(value));
    let is_word = |value: &String| {
        value.chars().count() > 1 && cooccur_table::number::parse(value, '.').is_none()
    };
    if let Some(value) = order.iter().find(is_placeholder) {
        Some(format!(
            "{value:?} in column {column:?} counts as a value; empty the cells that are missing"
        ))
    } else if *sets == ValueSets::Scaled && order.len() > 2 && order.iter().any(is_word) {
        Some(format!(
            "column {column:?} is scaled in the order {:?} < {:?} < {:?}; for another, list its \
             values, as in range:low,mid,high",
            order[0], order[1], order[2]
        ))
    } else {
        None
    }
}

fn why_empty(Scarf { thresholds, max_evalue, .. }: &Scarf, rows: usize) -> String {
    let counts = [
        ("min_universe", thresholds.min_universe),
        ("min_lhs_support", thresholds.min_lhs_support),
        ("min_rhs_support", thresholds.min_rhs_support),
        ("min_support", thresholds.min_support),
    ];
    match counts.into_iter().find(|&(_, least)| least as usize > rows) {
        Some((key, least)) => {
            format!(
                "no rule was found: {key} is {least}, but the table has {}",
                counted(rows, "row")
            )
        }
        None if let Some(most) = max_evalue => format!(
            "no rule that reaches the thresholds has an E-value of at most {most}, so any other \
             may be chance"
        ),
        None => "no rule reaches all thresholds; lower min_support, min_confidence or min_lift, \
                 or leave the thresholds out to see the best that there is"
            .into(),
    }
}
