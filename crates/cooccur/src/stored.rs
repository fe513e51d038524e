//! Working with itemsets and rules that were found before.

use cooccur_input::Source;
use cooccur_input::rules;
use cooccur_message::{counted, message, setting};
use cooccur_patterns::{Kind, Patterns, Stopped};
use cooccur_transactions::{Rows, Transactions};

use crate::error::require;
use crate::{Context, Error, Result, explain};

/// Reads itemsets or rules that were saved as CSV, TSV, JSON, JSON lines or Parquet.
///
/// With baskets to measure them `on`, the file needs no numbers, so it can be typed by hand.
pub fn load_patterns(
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
/// ```
/// use cooccur::{Context, Search, Transactions};
///
/// let (mut search, context) = (Search::eclat(), Context::default());
/// search.selection.top = Some(1);
/// let best = search.run(&Transactions::from_labels([["tea"]]), &context)?;
///
/// let later = Transactions::from_labels([["jam"], ["tea"], ["jam"], ["jam"]]);
/// assert_eq!(cooccur::remeasure(&best, &later, &context).get(0).counts.support(), 0.25);
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn remeasure(patterns: &Patterns, baskets: &Transactions, context: &Context) -> Patterns {
    warn_of_missing(patterns, baskets, context);
    patterns.measured_on(baskets)
}

/// The rules that split each itemset in two, with at most `max_rhs` items on the right (by default
/// one), measured on `baskets`.
pub fn rules_from(
    itemsets: &Patterns,
    baskets: &Transactions,
    max_rhs: Option<usize>,
    context: &Context,
) -> Result<Patterns> {
    require(itemsets.schema().kind == Kind::Itemsets, "these are rules already; drop --rules")?;
    require(max_rhs != Some(0), "--max-rhs must be at least 1")?;
    Ok(itemsets.rules_on(baskets, 0.0, max_rhs.unwrap_or(1), context.control())?)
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
                setting("top"),
                setting("with_all"),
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
