//! Measuring the rules of one table on another, with the same cuts.

use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_message::{counted, message, setting};
use cooccur_patterns::{Kind, Patterns};
use cooccur_table::{RowSet, Table, TruthValues};
use cooccur_transactions::{Dictionary, Factor, Facts, Item, Rows, Transactions};
use rayon::prelude::*;

use super::{load_table, table_options};
use crate::{Context, Error, Result};

/// Whether the items of `patterns` look like a table's predicates, which baskets would not match:
/// one is an interval, a bound or a missing value, or all rules are about one outcome.
pub fn are_of_table(patterns: &Patterns) -> bool {
    let labels = || patterns.schema().dictionary.labels().iter();
    let is_made = |label: &str| {
        let is_bound = !label.contains('=') || label.contains("<=");
        is_bound || label.ends_with([']', ')']) || label.ends_with("=NA")
    };
    let mut outcomes = patterns
        .iter()
        .flat_map(|it| it.rhs)
        .map(|&item| cooccur_table::group_of(patterns.schema().dictionary.label(item)));
    let has_one_outcome = outcomes.next().is_some_and(|first| outcomes.all(|it| it == first));
    labels().all(|label| label.contains(['=', '>'])) && (has_one_outcome || labels().any(is_made))
}

/// The rows of a raw table as baskets of the predicates that `patterns` name, such as `age>55` and
/// `height=(20;30]`, so that they can be measured and tested there.
///
/// It is `None` if the data is to be read as baskets: if the patterns are not [of a
/// table](are_of_table), if `options` say so, or if it is no table with any of their columns.
pub fn baskets_for(
    patterns: &Patterns,
    data: &Source,
    options: &ReadOptions,
    context: &Context,
) -> Result<Option<Transactions>> {
    let is_meant = options.layout.is_none() && are_of_table(patterns);
    let Some(options) = table_options(options, setting("on"), Vec::new()).ok().filter(|_| is_meant)
    else {
        return Ok(None);
    };
    let silenced = context.silenced();
    let table = match load_table(data, &options, &silenced) {
        Err(Error::Read(_)) => return Ok(None),
        table => table?,
    };
    let labels = Vec::from_iter(patterns.schema().dictionary.labels().iter());
    let truths: Vec<_> = labels.par_iter().map(|label| table.predicate(label)).collect();
    if truths
        .iter()
        .all(|truth| matches!(truth, Err(cooccur_table::TableError::UnknownColumn { .. })))
    {
        return Ok(None);
    }
    silenced.notes().into_iter().for_each(|note| context.add(note));
    let truths = truths.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(Some(as_baskets(patterns, &truths, &known_outcomes(patterns, &truths, &table, context))))
}

/// The same for the patterns in a file. Both must be plain files, which can be read twice.
pub fn baskets_for_saved(
    saved: &Source,
    data: &Source,
    options: &ReadOptions,
    context: &Context,
) -> Result<Option<Transactions>> {
    if [saved, data].iter().any(|it| it.paths().into_iter().any(|it| !it.is_file())) {
        return Ok(None);
    }
    let none = Transactions::from_rows(&Dictionary::default(), Rows::default());
    baskets_for(
        &read::rules::read_on(saved, None, &none, context.control())?,
        data,
        options,
        context,
    )
}

/// The rows to measure on: all, unless every right side is unknown in the same ones.
fn known_outcomes(
    patterns: &Patterns,
    truths: &[TruthValues],
    table: &Table,
    context: &Context,
) -> RowSet {
    let mut outcomes = Vec::from_iter(patterns.iter().flat_map(|it| it.rhs).copied());
    outcomes.sort_unstable();
    outcomes.dedup();
    let mut known = outcomes.into_iter().map(|item| truths[item as usize].known());
    let shared = known.next().filter(|first| known.all(|it| it == *first));
    let rows = shared.unwrap_or_else(|| RowSet::full(table.rows()));
    if rows.count() < table.rows() {
        let unknown = counted(table.rows() - rows.count(), "row");
        context.inform(message!("Left out {} where the right side is missing", unknown));
    }
    rows
}

/// Predicates overlap, so the number that a row meets is no basket size for chance to allow for.
/// Each is therefore a column of its own, with a second item for its opposite if it can be tested.
fn as_baskets(patterns: &Patterns, truths: &[TruthValues], rows: &RowSet) -> Transactions {
    let names = patterns.schema().dictionary.labels();
    let mut is_tested = vec![patterns.schema().kind == Kind::Itemsets; truths.len()];
    for rule in patterns.iter() {
        let is_one_sided = rule.rhs.len() == 1 && rule.lhs.len() > 1;
        let tested = rule.rhs.iter().chain(if is_one_sided { &[] } else { rule.lhs });
        tested.for_each(|&item| is_tested[item as usize] = true);
    }
    let mut labels = Dictionary::from_iter(names.iter());
    let mut sets = Vec::from_iter((0..).zip(truths.iter().map(TruthValues::yes)));
    let mut columns = Vec::from_iter(names.iter());
    for ((name, truth), _) in names.iter().zip(truths).zip(is_tested).filter(|it| it.1) {
        // No label of a file starts with a space.
        sets.push((labels.intern(&format!(" not {name}")), truth.no()));
        columns.push(name);
    }
    let mut baskets = Rows::default();
    for row in rows.iter() {
        let held = sets.iter().filter(|(_, set): &&(Item, _)| set.contains(row));
        held.for_each(|&(item, _)| baskets.push_value(item));
        baskets.end_row();
    }
    let baskets = Transactions::from_rows(&labels, baskets);
    let column = |label| labels.item(label).map(|item| columns[item as usize]);
    let columns =
        Factor::from_labels("predicate", baskets.dictionary().labels().iter().map(column));
    let ids = rows.iter().map(|row| (row + 1).to_string()).collect();
    baskets.with_ids(ids).with_facts(Facts { columns: Some(columns), ..Facts::default() })
}
