//! The columns of a long table that could be a missing part of its key.

use super::profile::{Profile, rows};
use super::{Candidate, Reading, Readings};
use crate::Layout;
use crate::clean::{Sample, has_digit};
use crate::columns::Type;
use crate::names::Role;
use crate::tally::{FEW, MOST, NEARLY_ALL, distinct, ratio};

/// Each one is looked at in every row of the file.
const MOST_WATCHED: usize = 3;

impl Readings<'_> {
    /// The columns that should have one value in each basket, if the key of `reading` is whole.
    pub(crate) fn watched(&self, reading: &Reading) -> Vec<usize> {
        if reading.layout != Layout::Long || !self.given.key.is_empty() {
            return Vec::new();
        }
        let (key, item) = (&self.columns[reading.key[0]], reading.items[0]);
        let others = || self.free().filter(|it| ![key.index, item].contains(&it.index));
        let named = |role| others().filter(move |column| column.role == Some(role));
        let types = self.sample.top.origin.types.as_deref().unwrap_or_default();
        let is_readable = |column: usize| !matches!(types.get(column), Some(Type::Unreadable(_)));
        let is_buyer = matches!(key.role, Some(Role::Customer | Role::Subject));
        let may_split = |column: &&Profile| match column.role {
            None => !column.is_index && is_readable(column.index),
            Some(Role::Customer | Role::Subject | Role::RowId) => true,
            Some(role) => is_buyer && role == Role::Aside,
        };
        // A row with a gap in any of these columns escapes the check.
        let suspects = others().filter(may_split).filter(|it| it.filled >= NEARLY_ALL * key.filled);
        let suspects = Vec::from_iter(suspects.map(|it| Suspect::new(self.sample, it, key, item)));
        let splitting = suspects.iter().filter(|it| it.splits(is_buyer));
        let steady = suspects.iter().filter(|it| !it.splits(is_buyer) && it.describes_baskets());
        let by_values = splitting.chain(steady).take(MOST_WATCHED).map(|it| it.column);
        named(Role::Place).chain(named(Role::Date)).chain(by_values).map(|it| it.index).collect()
    }

    /// `reading` as it is, and with the columns that it watches in its key; the likelier first.
    pub(super) fn with_fuller_keys(&self, reading: &Reading) -> Vec<Candidate> {
        let fuller =
            Reading { key: [&reading.key[..], &self.watched(reading)].concat(), ..reading.clone() };
        let weighed =
            |reading: Reading| Candidate { score: self.score(&reading), must_ask: true, reading };
        let mut both = [fuller, reading.clone()].map(weighed);
        both.sort_by(|one, other| other.score.total_cmp(&one.score));
        both.into()
    }

    /// `reading` with the columns in its key that split its baskets within the first rows. Once it
    /// is pasted, its key is named and no longer checked.
    pub(super) fn completed(&self, reading: &Reading) -> Reading {
        let splits = |&column: &usize| {
            let pairs = rows(self.sample, [reading.key[0], column]);
            let (keys, parts) = (distinct(pairs.iter().map(|[key, _]| key)), distinct(&pairs));
            ratio(parts, keys) > 1.0 + FEW && ratio(parts, pairs.len()) <= MOST
        };
        let mut reading_with_parts = reading.clone();
        reading_with_parts.key.extend(self.watched(reading).into_iter().filter(splits));
        reading_with_parts
    }
}

/// A column beside the key, counted over the rows that have both.
struct Suspect<'a> {
    column: &'a Profile<'a>,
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
    fn new(sample: &Sample, column: &'a Profile<'a>, key: &Profile, item: usize) -> Self {
        let rows = rows(sample, [key.index, column.index, item]);
        let count = |width: usize| Count {
            distinct: distinct(rows.iter().map(|row| &row[..width])),
            runs: rows.chunk_by(|one, next| one[..width] == next[..width]).count(),
        };
        let items = distinct(rows.iter().map(|row| row[2]));
        // A few numbers can agree with their items by chance.
        let is_telling = rows.len() >= items + 4 || column.numbers < 1.0;
        let follows_item = is_telling && distinct(rows.iter().map(|row| &row[1..])) == items;
        Self { column, rows: rows.len(), keys: count(1), pairs: count(2), follows_item }
    }

    /// Whether it divides the rows of a key into what look like baskets. Less evidence is enough
    /// if the key `is_buyer`, as most buyers come back.
    fn splits(&self, is_buyer: bool) -> bool {
        let Self { column, rows, keys, pairs, follows_item } = self;
        let has_groups = pairs.distinct < *rows;
        let in_runs = ratio(pairs.distinct, *rows) <= NEARLY_ALL
            && pairs.runs == pairs.distinct
            && pairs.distinct > keys.distinct;
        let in_long_runs = *rows >= 2 * pairs.distinct;
        let is_key = if is_buyer {
            // The first rows of a shuffled file hardly show an order twice.
            let is_scattered_code = ratio(keys.runs, *rows) >= NEARLY_ALL
                && column.role.is_none()
                && column.share(|cell| has_digit(cell) && !cell.contains(['.', ','])) == 1.0
                && !column.counts_up();
            let is_nested = pairs.distinct == column.distinct && (has_groups || is_scattered_code);
            (in_runs || is_nested) && column.binary < 1.0
        } else {
            let comes_back = keys.runs > keys.distinct
                && (in_long_runs || (column.together == 1.0 && !column.is_unique()));
            let most_split = pairs.distinct >= keys.distinct + (keys.distinct / 2).max(3);
            in_runs && (comes_back || (most_split && in_long_runs))
        };
        is_key && !follows_item
    }

    /// Whether it has one value in each basket so far, as a year or a till has in a sorted file
    /// before the numbers start again.
    fn describes_baskets(&self) -> bool {
        self.column.role.is_none()
            && self.pairs.distinct == self.keys.distinct
            && ratio(self.keys.distinct, self.rows) < NEARLY_ALL
            // A discount or a remark may be rare.
            && self.column.marks - self.column.present < NEARLY_ALL
    }
}
