//! Combinatorial rules, such as `beer=y & (milk=y or bread=y) ---> banana=y`.
//!
//! [`mine`] takes typed settings and a table, and [`run`] a parameter file.
//!
//! ```
//! use cooccur::Context;
//! use cooccur::read::Source;
//! use cooccur::scarf::{self, Parameters};
//!
//! let file = "table\nwet.csv\npattern\n1\ncolumn\nrain single lhs\ncolumn\nroad single rhs\n";
//! let mut parameters = Parameters::read(&Source::memory("wet.txt", file), None)?;
//! parameters.table = Source::memory("wet.csv", "rain,road\ny,w\nn,d\nn,w\n");
//! let results = scarf::run(&parameters, None, &Context::default())?;
//! assert_eq!((results.rules[0].text.as_str(), results.examined), ("rain=n ---> road=d", 4.0));
//! # Ok::<(), cooccur::Error>(())
//! ```

use std::collections::HashMap;

use cooccur_patterns::Stopped;
use cooccur_report::text::{counted, grouped};
use cooccur_scarf::ScarfPlan;
pub use cooccur_scarf::{
    Attribute, Clause, CombinatorialRule, Place, Scarf, Thresholds, ValueSets,
};
use cooccur_scarf_files::LoadedScarf;
pub use cooccur_scarf_files::{Parameters, Results};
use cooccur_table::Table;

use crate::{Context, Error, Result};

/// The [`ScarfPlan::work`] from which a search may take minutes.
const LONG: f64 = 1e15;
/// What other programs write for a missing value.
const PLACEHOLDERS: [&str; 6] = ["NA", "N/A", "#N/A", "NaN", "NULL", "?"];

/// Finds the best rules in a table.
///
/// ```
/// use cooccur::Context;
/// use cooccur::read::{self, Source};
/// use cooccur::scarf::{self, Attribute, Place, Scarf, ValueSets};
///
/// let (file, context) = (Source::memory("t.csv", "cm,wet\n0,n\n2,y\n12,y\n"), Context::default());
/// let table = read::table(&file, &Default::default(), context.control())?.table;
/// let rain = Attribute::new("cm", ValueSets::Scaled, Place::Lhs);
/// let settings = Scarf::new([1], [rain, Attribute::new("wet", ValueSets::Single, Place::Rhs)]);
/// assert_eq!(scarf::mine(&settings, &table, &context)?.rules[1].text, "cm={2,12} ---> wet=y");
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn mine(settings: &Scarf, table: &Table, context: &Context) -> Result<Results> {
    let search = settings.clone().check().and_then(|it| it.plan(table)).map_err(Error::usage)?;
    search_with_notes(&search, settings, table.rows(), context)
}

/// Reads the table of a parameter file, and finds its best rules. It writes no file.
///
/// The table is UTF-8 unless an `encoding` is named. The search uses the threads of the current
/// pool, or fewer if the parameters say so.
pub fn run(parameters: &Parameters, encoding: Option<&str>, context: &Context) -> Result<Results> {
    let LoadedScarf { search, settings, rows, dropped } =
        parameters.load(encoding, context.control())?;
    context.inform(format_args!(
        "Read {} from {}{dropped}",
        counted(rows, "row"),
        parameters.table
    ));
    let work = || search_with_notes(&search, &settings, rows, context);
    match parameters.threads.filter(|threads| threads.get() < rayon::current_num_threads()) {
        Some(threads) => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
            pool.map_err(|error| Error::usage(error.to_string()))?.install(work)
        }
        None => work(),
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
    match rules.len() {
        0 => context.warn(why_empty(&settings.thresholds, rows)),
        all if all < settings.rule_count => {
            context.inform(format!("Found {}", counted(all, "rule")));
        }
        kept => context.inform(format!("Kept the best {}, as rulecount asks", grouped(kept))),
    }
    Ok(Results { rules, examined })
}

/// How a column may differ from what the user takes it for.
fn column_warning(
    Attribute { column, sets, .. }: &Attribute,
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
            "{value:?} in column {column:?} counts as a value; only an empty cell is missing"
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

fn why_empty(thresholds: &Thresholds, rows: usize) -> String {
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
        None => "no rule reaches all thresholds; lower min_support, min_confidence or min_lift, \
                 or leave the thresholds out to see the best that there is"
            .into(),
    }
}
