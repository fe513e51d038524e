//! Working with itemsets and rules that were found before.

use cooccur_chance::Chance;
use cooccur_input::Source;
use cooccur_input::rules;
use cooccur_message::{counted, grouped, message, percent, setting};
use cooccur_patterns::{Kind, Patterns, Stopped};
use cooccur_transactions::{Rows, Transactions};
use serde::{Deserialize, Serialize};

use crate::error::{require, require_positive};
use crate::{Context, Error, Result, explain};

/// Reads itemsets or rules that were saved as CSV, TSV, JSON, JSON lines or Parquet.
///
/// With baskets to measure them `on`, they are tested there as by [`remeasure`]. The file then needs
/// no numbers, so it can be typed by hand.
pub fn load_patterns(
    source: &Source,
    encoding: Option<&str>,
    on: Option<&Transactions>,
    context: &Context,
) -> Result<Patterns> {
    let patterns = read(source, encoding, on, context)?;
    match on {
        Some(baskets) => hold_out(&patterns, baskets, context),
        None => Ok(patterns),
    }
}

/// Reads saved itemsets as [`load_patterns`] does, and splits them as [`rules_from`] does. Only the
/// rules are tested.
pub fn load_as_rules(
    source: &Source,
    baskets: &Transactions,
    split: Split,
    context: &Context,
) -> Result<Patterns> {
    rules_from(&read(source, None, Some(baskets), context)?, baskets, split, context)
}

fn read(
    source: &Source,
    encoding: Option<&str>,
    on: Option<&Transactions>,
    context: &Context,
) -> Result<Patterns> {
    let patterns = match on {
        Some(baskets) => rules::read_on(source, encoding, baskets, context.control())?,
        None => rules::read(source, encoding, context.control())?,
    };
    let found = counted(patterns.len(), explain::noun(patterns.schema().kind));
    context.inform(format_args!("Read {found} from {source}"));
    on.inspect(|baskets| warn_of_missing(&patterns, baskets, context));
    Ok(patterns)
}

/// The same patterns with their counts in other baskets, whose items are matched by label.
///
/// Each is tested against chance there, and gets its expected count and whether it holds. A note
/// says how many do.
///
/// ```
/// use cooccur::{Context, Search, Transactions};
///
/// let (mut search, context) = (Search::eclat(), Context::default());
/// search.selection.top = Some(1);
/// let best = search.run(&Transactions::from_labels([["tea"]]), &context)?;
///
/// let later = Transactions::from_labels([["jam"], ["tea"], ["jam"], ["jam"]]);
/// assert_eq!(cooccur::remeasure(&best, &later, &context)?.get(0).counts.support(), 0.25);
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn remeasure(
    patterns: &Patterns,
    baskets: &Transactions,
    context: &Context,
) -> Result<Patterns> {
    warn_of_missing(patterns, baskets, context);
    hold_out(&patterns.measured_on(baskets), baskets, context)
}

fn hold_out(measured: &Patterns, baskets: &Transactions, context: &Context) -> Result<Patterns> {
    let tested = Chance::of(baskets).hold_out(measured, context.control())?;
    let holding = tested.iter().filter(|it| it.evidence.is_some_and(|it| it.holds)).count();
    context.inform(format_args!(
        "{} of {} {}, at a false discovery rate of {}",
        grouped(holding),
        grouped(tested.len()),
        if holding == 1 { "holds" } else { "hold" },
        percent(Chance::HOLD_OUT_RATE),
    ));
    Ok(tested)
}

/// How itemsets are split into rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Split {
    /// The most items on the right side of a rule.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().max_rhs))]
    pub max_rhs: usize,
}

impl Default for Split {
    fn default() -> Self {
        Self { max_rhs: cooccur_eclat::Eclat::DEFAULT_MAX_RHS }
    }
}

impl Split {
    /// Fails if a setting is out of range.
    pub fn check(&self) -> Result<()> {
        require_positive("max_rhs", self.max_rhs == 0)
    }
}

/// The rules that split each itemset in two, measured and tested on `baskets`.
pub fn rules_from(
    itemsets: &Patterns,
    baskets: &Transactions,
    split: Split,
    context: &Context,
) -> Result<Patterns> {
    let reason = "these are rules already, and only itemsets can be split";
    require(itemsets.schema().kind == Kind::Itemsets, reason)?;
    split.check()?;
    let rules = itemsets.rules_on(baskets, 0.0, split.max_rhs, context.control())?;
    hold_out(&rules, baskets, context)
}

/// For each pattern, the positions of the baskets that hold all its items.
/// [`Transactions::id`] names them.
pub fn supporting_baskets(
    patterns: &Patterns,
    baskets: &Transactions,
    context: &Context,
) -> Result<Rows> {
    patterns.supporting_baskets(baskets, context.control()).map_err(|stopped| match stopped {
        Stopped::TooMany { limit } => {
            let advice = message!(
                "Each basket of each pattern is a result: choose fewer patterns, as with {} or {}.",
                setting("top").unless_given("a shorter list"),
                setting("with_all").unless_given("more required items"),
            );
            Error::TooMany { limit, advice }
        }
        other => other.into(),
    })
}

fn warn_of_missing(patterns: &Patterns, baskets: &Transactions, context: &Context) {
    let missing = patterns.labels_missing_from(baskets);
    if let Some(first) = missing.first() {
        let items = counted(missing.len(), "item");
        context.warn(format_args!(
            "the baskets lack {items} of these patterns, such as {first:?}; patterns that need \
             one have the count 0"
        ));
    }
}
