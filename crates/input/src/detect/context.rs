//! The columns of a long table that could be a missing part of its key.

use super::names::Role;
use super::table::{Column, Table, distinct, has_digit, is_binary, is_number};
use crate::values::Mark;

/// Each one is looked at in every row of the file.
const MOST_WATCHED: usize = 3;

/// The columns among `free` that should have one value in each basket, if `key` is all of the key.
pub(super) fn columns(table: &Table, free: &[&Column], key: &Column, item: usize) -> Vec<usize> {
    let others = || free.iter().filter(|c| c.index != key.index && c.index != item);
    let named = |role| others().filter(move |column| column.role == Some(role));
    let is_buyer = key.role == Some(Role::Buyer);
    let may_split = |column: &&&Column| match column.role {
        None => !column.is_index(),
        Some(Role::Buyer | Role::RowId) => true,
        Some(role) => is_buyer && role == Role::Aside,
    };
    // A row with a gap in any of these columns escapes the check.
    let is_filled = |column: &&&Column| 10 * column.values.len() >= 9 * key.values.len();
    let candidates = others().filter(may_split).filter(is_filled);
    let suspects: Vec<_> =
        candidates.map(|column| Suspect::new(table, column, key, item)).collect();
    let splitting = suspects.iter().filter(|suspect| suspect.splits(is_buyer));
    let watched = suspects.iter().filter(|s| !s.splits(is_buyer) && s.describes_baskets());
    let by_values = splitting.chain(watched).take(MOST_WATCHED).map(|suspect| suspect.column.index);
    named(Role::Place).chain(named(Role::Date)).map(|c| c.index).chain(by_values).collect()
}

/// A column beside the key, counted over the rows that have both.
struct Suspect<'a> {
    column: &'a Column<'a>,
    rows: usize,
    keys: Count,
    /// Of the key and this column together.
    pairs: Count,
    /// The item tells its value, as it does that of a price or a department.
    follows_item: bool,
}

struct Count {
    distinct: usize,
    runs: usize,
}

impl<'a> Suspect<'a> {
    fn new(table: &Table, column: &'a Column<'a>, key: &Column, item: usize) -> Self {
        let rows = table.rows([key.index, column.index, item]);
        let count = |width: usize| Count {
            distinct: distinct(rows.iter().map(|row| &row[..width])),
            runs: rows.chunk_by(|one, next| one[..width] == next[..width]).count(),
        };
        let items = distinct(rows.iter().map(|row| row[2]));
        // A few numbers can agree with their items by chance.
        let is_telling = rows.len() >= items + 4 || column.share(is_number) < 1.0;
        let follows_item = is_telling && distinct(rows.iter().map(|row| &row[1..])) == items;
        Self { column, rows: rows.len(), keys: count(1), pairs: count(2), follows_item }
    }

    /// Whether it divides the rows of a key into what look like baskets. Less evidence is enough
    /// if the key `is_buyer`, as most buyers come back.
    fn splits(&self, is_buyer: bool) -> bool {
        let Self { column, rows, keys, pairs, follows_item } = self;
        let has_groups = pairs.distinct < *rows;
        let in_runs = 10 * pairs.distinct <= 9 * rows
            && pairs.runs == pairs.distinct
            && pairs.distinct > keys.distinct;
        let in_long_runs = *rows >= 2 * pairs.distinct;
        let is_key = if is_buyer {
            // The first rows of a shuffled file hardly show an order twice.
            let is_scattered_code = 10 * keys.runs >= 9 * rows
                && column.role.is_none()
                && column.share(|cell| has_digit(cell) && !cell.contains(['.', ','])) == 1.0
                && !column.counts_up();
            let is_nested = pairs.distinct == column.distinct && (has_groups || is_scattered_code);
            (in_runs || is_nested) && column.share(is_binary) < 1.0
        } else {
            let comes_back = keys.runs > keys.distinct && (in_long_runs || column.is_grouped());
            let most_split = pairs.distinct >= keys.distinct + (keys.distinct / 2).max(3);
            in_runs && (comes_back || (most_split && in_long_runs))
        };
        is_key && !follows_item
    }

    /// Whether it has one value in each basket so far, as a year or a till has in a sorted file
    /// before the numbers start again.
    fn describes_baskets(&self) -> bool {
        let is_unset = |cell: &str| Mark::of(cell).is_some_and(|mark| mark != Mark::Present);
        self.column.role.is_none()
            && self.pairs.distinct == self.keys.distinct
            && 5 * self.keys.distinct < 4 * self.rows
            // A discount or a remark may be rare.
            && self.column.share(is_unset) < 0.9
    }
}
