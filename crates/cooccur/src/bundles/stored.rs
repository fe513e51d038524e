//! Bundles that were found before.

use std::sync::Arc;

use cooccur_bundles::{Bundles, Figures};
use cooccur_input::rules::{SavedSets, has_columns, read_sets};
use cooccur_input::{Problem, ReadError, Source};
use cooccur_message::{counted, message, quoted, setting};
use cooccur_transactions::Transactions;

use crate::{Context, Result};

/// Whether `source` is a file of bundles. Standard input and pipes, which can be read only once,
/// never are.
pub fn is_saved(source: &Source) -> bool {
    has_columns(source, &["items", "count", "whole"])
}

/// Reads bundles that were saved in any table format.
///
/// With baskets to measure them `on`, the file needs only the column `items`, so it can be typed by
/// hand.
pub fn load(
    source: &Source,
    encoding: Option<&str>,
    on: Option<&Transactions>,
    context: &Context,
) -> Result<Bundles> {
    let (counts, reals): (&[_], &[_]) = if on.is_some() {
        (&[], &[])
    } else {
        (&["count", "whole", "customers"], &["expected", "pair_ratio", "value"])
    };
    let saved = read_sets(source, encoding, counts, reals, context.control())?;
    context.inform(format_args!("Read {} from {source}", counted(saved.sets.len(), "bundle")));
    let SavedSets { dictionary, sets, counts, reals, .. } = saved;
    let mut bundles = Bundles::new(Arc::new(dictionary));
    match (on, &counts[..], &reals[..]) {
        (Some(baskets), ..) => {
            sets.iter().for_each(|items| bundles.push(items, &[], Figures::default()));
            return remeasure(&bundles, baskets, context);
        }
        (_, [Some(count), Some(whole), customers], [Some(expected), pair_ratio, value]) => {
            for (row, items) in sets.iter().enumerate() {
                let (count, whole, expected) = (count[row], whole[row], expected[row]);
                let (customers, value) =
                    (customers.as_ref().map(|it| it[row]), value.as_ref().map(|it| it[row]));
                let pair_ratio = pair_ratio.as_ref().map_or(f64::NAN, |it| it[row]);
                bundles.push(
                    items,
                    &[],
                    Figures { count, whole, expected, pair_ratio, customers, value },
                );
            }
        }
        _ if sets.is_empty() => {}
        _ => {
            let reason =
                message!("bundles need the columns `count`, `whole` and `expected`").remedy(
                    message!("measure them anew, with {}", setting("on").placeholder("BASKETS")),
                );
            return Err(ReadError::new(source, None, Problem::malformed(reason)).into());
        }
    }
    Ok(bundles)
}

/// The same bundles with their figures in other baskets, whose items are matched by label.
pub fn remeasure(bundles: &Bundles, baskets: &Transactions, context: &Context) -> Result<Bundles> {
    let labels = bundles.iter().flat_map(|bundle| bundle.labels());
    let mut missing =
        Vec::from_iter(labels.filter(|label| baskets.dictionary().item(label).is_none()));
    missing.sort_unstable();
    missing.dedup();
    if let Some(first) = missing.first() {
        let items = counted(missing.len(), "item");
        context.warn(format_args!(
            "the baskets lack {items} of these bundles, such as {}",
            quoted(first)
        ));
    }
    Ok(bundles.measured_on(baskets, context.control())?)
}
