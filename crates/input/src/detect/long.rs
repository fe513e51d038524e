//! The columns of a table with one row per sold item.

use hashbrown::{HashMap, HashSet};

use super::names::Role;
use super::table::{Column, Given, Table, distinct, has_digit, is_number, share};
use super::{Plan, context};
use crate::list::{List, inside_brackets, is_quoted_list};
use crate::records::trim;
use crate::values::{SUBTOTALS, TOTALS, is_one_of, is_placeholder, number};
use crate::{Problem, Separator};
use cooccur_message::quoted;

/// Whether the names, or else the values, show that `table` is long.
pub(super) fn is_evident(table: &Table, given: &Given) -> bool {
    let free = table.free(given);
    let named = |test: fn(Role) -> bool| free.iter().find(|c| c.role.is_some_and(test)).copied();
    let key = given.key.first().map(|&at| &table.columns[at]).or(named(Role::names_basket));
    let unexplained = unexplained(&free);
    if !given.items.is_empty() {
        return key.is_some_and(|key| !key.is_unique() || key.role == Some(Role::Basket));
    }
    match (key, named(Role::names_item), &unexplained[..]) {
        (Some(_), Some(_), _) | (None, Some(_), [_]) => true,
        (Some(key), None, [_]) => !key.is_unique() || free.len() + given.key.len() == 2,
        (None, None, [key, item]) => is_key_beside(key, item),
        _ => false,
    }
}

/// The columns whose name says nothing.
fn unexplained<'a>(free: &[&'a Column<'a>]) -> Vec<&'a Column<'a>> {
    let is_index = |column: &Column| column.is_index() && column.is_unique() && free.len() > 2;
    free.iter()
        .copied()
        .filter(|c| c.role.is_none() && !is_index(c) && !c.values.is_empty())
        .collect()
}

/// Whether `key` holds codes that come in runs, beside names that do not.
fn is_key_beside(key: &Column, item: &Column) -> bool {
    key.distinct >= 3
        && key.is_grouped()
        && key.share(has_digit) == 1.0
        && item.share(has_digit) < 0.5
        && !item.is_grouped()
}

/// Chooses the columns that the options leave open.
pub(super) fn choose(table: &Table, given: &Given, plan: &mut Plan) -> Result<(), Problem> {
    let free = table.free(given);
    // A column without values serves only if there are no rows at all.
    let usable = |column: &&Column| !column.values.is_empty() || table.lines.is_empty();
    let best = |test: fn(Role) -> bool| -> Vec<&Column> {
        let fitting = free.iter().copied().filter(usable).filter(|c| c.role.is_some_and(test));
        let role = fitting.clone().map(|column| column.role).min();
        fitting.filter(|column| Some(column.role) == role).collect()
    };
    let (mut keys, mut items) = (best(Role::names_basket), best(Role::names_item));
    let lacks_key = given.key.is_empty() && keys.is_empty();
    let lacks_item = given.items.is_empty() && items.is_empty();
    match (lacks_key, lacks_item, &unexplained(&free)[..]) {
        (true, true, &[key, item]) => (keys, items) = (vec![key], vec![item]),
        (true, false, unexplained) => keys = unexplained.to_vec(),
        (false, true, unexplained) => items = unexplained.to_vec(),
        _ => {}
    }
    keys.dedup_by(|other, first| groups_alike(first, other));

    if given.key.is_empty() {
        let key = only(&keys, &free, "--basket-col", "names the basket")?;
        if key.role == Some(Role::RowId) && key.is_unique() && free.len() > 2 {
            // It may only number the rows.
            only(&[], &free, "--basket-col", "names the basket")?;
        }
        plan.key = vec![key.index];
    }
    let key = &table.columns[plan.key[0]];
    if given.items.is_empty() {
        if matches!(items[..], [item] if numbers_lines(table, key, item)) {
            let is_rival = |c: &&Column| {
                c.role.is_none_or(Role::names_item)
                    && ![key.index, items[0].index].contains(&c.index)
            };
            let rivals: Vec<_> = free.iter().copied().filter(usable).filter(is_rival).collect();
            items.splice(..0, rivals.into_iter().filter(|column| !column.is_index()));
        }
        plan.items = vec![only(&items, &free, "--item-col", "names the item")?.index];
    }
    if given.key.is_empty() {
        let unused = free.iter().copied().filter(|column| !plan.items.contains(&column.index));
        plan.context = context::columns(table, &Vec::from_iter(unused), key, plan.items[0]);
    }
    let has_codes = |&key: &usize| {
        table.columns[key].share(|id| has_digit(id) || is_placeholder(id)) >= 0.9
            && table.columns[key].share(has_digit) > 0.0
    };
    plan.ids_may_be_missing = given.key.is_empty() || plan.key.iter().all(has_codes);
    plan.subtotals = subtotals(table, key, plan.items[0]);
    if given.quantity.is_none() {
        let quantities = best(|role| role == Role::Quantity);
        if !quantities.is_empty() {
            plan.quantity =
                Some(only(&quantities, &free, "--quantity-col", "is the quantity")?.index);
        }
    }
    if plan.quantity.is_none() {
        plan.notices.extend(free.iter().find_map(|column| possible_returns(column)));
    }
    plan.key.iter().try_for_each(|&key| check_digits(&table.columns[key]))
}

/// Whether `item` counts the rows of each basket, as 1, 2, 3 or 10, 20, 30.
fn numbers_lines(table: &Table, key: &Column, item: &Column) -> bool {
    let rows = table.rows([key.index, item.index]);
    let baskets = || rows.chunk_by(|one, next| one[0] == next[0]);
    let counts_by = |step: u64| {
        let places = baskets().flat_map(|basket| basket.iter().zip(1..));
        share(places, |(row, place)| row[1].parse() == Ok(step * place)) >= 0.8
    };
    (2..rows.len()).contains(&baskets().count()) && [1, 10, 100, 10_000].into_iter().any(counts_by)
}

/// The labels in the `item` column that mark a basket's sum. A product may be called `Total`, but
/// it would not end every basket.
fn subtotals(table: &Table, key: &Column, item: usize) -> Vec<String> {
    let rows = table.rows([key.index, item]);
    let lasts = || rows.chunk_by(|one, next| one[0] == next[0]).map(|run| run[run.len() - 1][1]);
    let ends_baskets =
        |label: &str| lasts().count() >= 2 && share(lasts(), |last| last == label) >= 0.9;
    let labels: HashSet<&str> = table.columns[item].values.iter().copied().collect();
    let is_sum = |label: &&str| {
        is_one_of(label, &SUBTOTALS) || (is_one_of(label, &TOTALS) && ends_baskets(label))
    };
    labels.into_iter().filter(is_sum).map(str::to_owned).collect()
}

/// A notice, if `column` is mostly positive numbers with some negative ones.
fn possible_returns(column: &Column) -> Option<String> {
    let negative = column.share(|cell| number(cell, '.').is_some_and(|value| value < 0.0));
    (negative > 0.0 && negative <= 0.5 && column.share(is_number) == 1.0).then(|| {
        let name = column.argument();
        format!(
            "Column {name} has negative numbers. If they are returns, give --quantity-col {name}."
        )
    })
}

/// Whether two columns tell the same rows apart, as an order and its invoice may.
fn groups_alike(one: &Column, other: &Column) -> bool {
    (one.values.len(), one.distinct) == (other.values.len(), other.distinct)
        && distinct(one.values.iter().zip(&other.values)) == one.distinct
        && !one.is_unique()
}

/// The one candidate, or else the question which column it is that `does` something.
fn only<'a>(
    candidates: &[&'a Column<'a>],
    free: &[&'a Column<'a>],
    option: &str,
    does: &str,
) -> Result<&'a Column<'a>, Problem> {
    let offered = match *candidates {
        [one] => return Ok(one),
        [] => free,
        _ => candidates,
    };
    if offered.is_empty() {
        let advice = "a long table needs a basket column and an item column; check --sep";
        return Err(Problem::Malformed(format!("no column {does}: {advice}")));
    }
    let example = |column: &Column| {
        column
            .values
            .first()
            .map_or("is empty".to_owned(), |value| format!("has {}", quoted(value)))
    };
    let examples: Vec<String> = offered.iter().take(20).map(|column| example(column)).collect();
    let options = offered.iter().map(|column| format!("{option} {}", column.argument()));
    let doubt = format!("it is not clear which column {does}");
    Err(Problem::ambiguous(doubt, options.zip(examples.iter().map(String::as_str))))
}

/// Stops at ids that a spreadsheet has rounded, which would merge baskets.
fn check_digits(key: &Column) -> Result<(), Problem> {
    let is_rounded = |id: &&&str| {
        let parts = id.split_once("E+").or(id.split_once("e+")).filter(|_| is_number(id));
        parts.is_some_and(|(digits, power)| {
            power.parse().is_ok_and(|power: usize| power >= 11 && power >= digits.len())
        })
    };
    key.values.iter().find(is_rounded).map_or(Ok(()), |id| {
        Err(Problem::Malformed(format!(
            "the basket id {} has lost digits, so baskets cannot be told apart; export the column \
             as text",
            quoted(id)
        )))
    })
}

/// How the cells of `items` list several items, if they do. `alone` says that no two rows of the
/// sample belong to one basket.
pub(super) fn list_in(items: &Column, alone: bool) -> Result<Option<List>, Problem> {
    let is_list = |cell: &str| inside_brackets(cell).is_some();
    let has_several = |cell: &str| is_list(cell) && cell.contains([',', '"', '\'']);
    // R writes a list of one item as that item.
    if items.share(is_quoted_list) > 0.0
        || (items.share(is_list) >= 0.5 && (alone || items.share(has_several) > 0.0))
    {
        return Ok(Some(List::Bracketed));
    }
    let usage = |separator: &Separator| items.share(|cell| cell.contains(char::from(separator.0)));
    let candidates = [Separator::COMMA, Separator::SEMICOLON, Separator::PIPE];
    let Some(separator) = candidates.into_iter().max_by(|a, b| usage(a).total_cmp(&usage(b)))
    else {
        return Ok(None);
    };
    let (usage, plural) = (usage(&separator), items.role == Some(Role::Items));
    let mixes = usage >= 0.2 && parts_move(items, separator);
    match (alone, mixes) {
        (true, _) if mixes || (plural && usage > 0.0) => Ok(Some(List::Joined(separator))),
        (false, true) if plural => Ok(Some(List::Joined(separator))),
        (false, true) if usage >= 0.5 => Err(Problem::ambiguous(
            format!("the cells of column {} could be lists", items.argument()),
            [
                (format!("--list-sep {separator}"), "a cell holds several items"),
                ("--list-sep none".to_owned(), "a cell is one item"),
            ],
        )),
        _ => Ok(None),
    }
}

/// Whether parts turn up in other places or alone, as items do and the words of a name do not.
fn parts_move(items: &Column, separator: Separator) -> bool {
    let separator = char::from(separator.0);
    let mut places: HashMap<&str, HashSet<Option<usize>>> = HashMap::new();
    for cell in &items.values {
        let is_whole = !cell.contains(separator);
        for (place, part) in cell.split(separator).map(trim).enumerate() {
            places.entry(part).or_default().insert((!is_whole).then_some(place));
        }
    }
    let parts = items.values.iter().flat_map(|cell| cell.split(separator)).map(trim);
    share(parts, |part| places[part].len() > 1) >= 0.3
}
