//! The one rule that ranks readings: a weighted sum of signs, each from 0 to 1, in what they give.

use super::profile::{Profile, certainty, rows};
use super::{Reading, Readings};
use crate::Layout;
use crate::clean::{Line, is_echoed, lines_up, numbered_from};
use crate::names::{Role, stem_and_number};
use crate::tally::{ENOUGH_ROWS, FEW, HALF, MOST, counts, distinct, ratio, share};

/// The weight of a name that says what a column is for. Values can outweigh it only together.
const NAME: f64 = 4.0;
/// Few baskets have more rows than this.
const LARGEST_USUAL_BASKET: usize = 100;

fn sum<const N: usize>(signs: [(f64, f64); N]) -> f64 {
    signs.iter().map(|(weight, sign)| weight * sign.clamp(0.0, 1.0)).sum()
}

pub(super) fn sign(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

impl Readings<'_> {
    pub(super) fn score(&self, reading: &Reading) -> f64 {
        if reading.layout == Layout::Long {
            return self.as_long(reading);
        }
        let columns = self.item_columns(reading);
        let misfits = || reading.misfits.iter().map(|&column| &self.columns[column]);
        let is_item =
            |column: &Profile| column.role.is_some_and(Role::names_item) && !column.is_flag();
        let is_unexplained = |column: &&Profile| column.role.is_none() && column.measures < HALF;
        let names_id = |&key: &usize| {
            self.given.takes(key) || self.columns[key].role.is_some_and(Role::names_basket)
        };
        let shared = sum([
            (NAME, sign(reading.key.iter().any(names_id))),
            (
                -6.0,
                sign(
                    reading.layout != Layout::Baskets
                        && misfits().chain(columns.iter().copied()).any(is_item),
                ),
            ),
            (
                -6.0,
                ratio(
                    misfits().filter(is_unexplained).count(),
                    columns.len() + reading.misfits.len(),
                ) / HALF,
            ),
            // One named column of items is that of a long table, unless it holds whole baskets.
            (-12.0, sign(self.given.items.len() == 1 && reading.list.is_none())),
        ]);
        shared
            + match reading.layout {
                Layout::Matrix => self.as_matrix(&columns),
                Layout::Categorical => self.as_categories(reading, &columns),
                _ => self.as_baskets(reading, &columns),
            }
    }

    /// Whether `column` has the most telling name of those that are `for_role`, another such name,
    /// or one that says otherwise.
    fn by_name(&self, column: &Profile, for_role: fn(Role) -> bool) -> f64 {
        let roles = || self.free().filter(|it| !it.values.is_empty()).filter_map(|it| it.role);
        match column.role {
            _ if self.given.takes(column.index) => NAME,
            Some(role) if !for_role(role) => -NAME,
            Some(role) if roles().any(|other| for_role(other) && other < role) => 1.0,
            Some(_) => NAME,
            None => 0.0,
        }
    }

    /// How much `column` is like the ids of a long table.
    pub(super) fn as_ids(&self, column: &Profile) -> f64 {
        let numbers_rows = column.is_index || column.role == Some(Role::RowId);
        self.by_name(column, Role::names_basket)
            + sum([
                (2.0, column.runs()),
                (1.0, column.digits),
                (-1.0, column.measures),
                (-2.0, 1.0 - column.filled),
                (-2.0, sign(column.is_flag())),
                (-1.0, sign(column.is_unique())),
                (-NAME, sign(numbers_rows && column.is_unique() && self.free().count() > 2)),
                // A category has a few values, which are scattered or come in very long runs.
                (-2.0, sign(column.has_few_values()) * (1.0 - column.together)),
                (-2.0, ratio(column.values.len(), column.distinct * LARGEST_USUAL_BASKET)),
                (-2.0, column.shared * (1.0 - column.runs()) * sign(column.role.is_none())),
            ])
    }

    /// How much `column` is like the items of a long table.
    pub(super) fn as_items(&self, column: &Profile) -> f64 {
        self.by_name(column, Role::names_item)
            + sum([
                (1.0, 1.0 - column.digits),
                (-3.0, column.measures),
                (-2.0, 1.0 - column.filled),
                (-3.0, sign(column.is_flag() && column.values.len() > 2)),
                (-3.0, sign(column.counts_up() || column.is_index)),
                (-2.0, column.runs()),
                // A few small numbers are more likely a rating or a quantity.
                (
                    -2.0,
                    column.share(|it| it.len() == 1)
                        * column.numbers
                        * sign(column.values.len() > ENOUGH_ROWS * column.distinct),
                ),
                (HALF, ratio(column.distinct, ENOUGH_ROWS)),
            ])
    }

    fn as_long(&self, reading: &Reading) -> f64 {
        let (key, item) = (&self.columns[reading.key[0]], &self.columns[reading.items[0]]);
        let whole_key = |line: &Line<'_>| {
            Vec::from_iter(reading.key.iter().map(|&at| line.cell(at).to_owned()))
        };
        let sales = Vec::from_iter(
            self.sample.lines.iter().map(|line| (whole_key(line), line.cell(item.index))),
        );
        let pairs = counts(&sales);
        let (baskets_of, sizes) =
            (counts(pairs.keys().map(|(_, item)| item)), counts(sales.iter().map(|(key, _)| key)));
        let added = &reading.key[self.given.key.len().max(1)..];
        let adds_dates = added.iter().any(|&column| self.columns[column].role == Some(Role::Date));
        self.as_ids(key)
            + self.as_items(item)
            + sum([
                // Items recur across baskets, and not within one.
                (1.0, share(&sales, |(_, item)| baskets_of[item] > 1) / FEW),
                (-4.0, 1.0 - ratio(pairs.len(), sales.len()) - sign(sales.is_empty())),
                (-5.0, sign(self.numbers_lines(key, item))),
                (1.0, sign(key.index < item.index)),
                // A fuller key is right, unless its dates only break runs into single rows.
                (1.0, sign(!added.is_empty())),
                (
                    -6.0,
                    sign(adds_dates) * key.runs() * (ratio(sizes.len(), sales.len()) - HALF) / HALF,
                ),
                (-2.0, if self.lacks_names() { 1.0 - self.ids_beside_items() } else { 0.0 }),
                (HALF, sign(reading.weight.is_some())),
                (-2.0, sign(self.picks_blindly(reading) && !self.lacks_names())),
            ])
    }

    /// Whether `item` counts the rows of each basket, as 1, 2, 3 or 10, 20, 30.
    fn numbers_lines(&self, key: &Profile, item: &Profile) -> bool {
        let rows = rows(self.sample, [key.index, item.index]);
        let baskets = || rows.chunk_by(|one, next| one[0] == next[0]);
        let counts_by = |step: u64| {
            let places = baskets().flat_map(|basket| basket.iter().zip(1..));
            share(places, |(row, place)| row[1].parse() == Ok(step * place)) > MOST
        };
        (2..rows.len()).contains(&baskets().count())
            && [1, 10, 100, 10_000].into_iter().any(counts_by)
    }

    fn as_matrix(&self, columns: &[&Profile]) -> f64 {
        let mean = |of: &dyn Fn(&Profile) -> f64| {
            columns.iter().map(|it| of(it)).sum::<f64>() / columns.len() as f64
        };
        // Empty cells say no, unless they only pad the ends of rows.
        let has_gaps = self.sample.lines.iter().any(|line| line.cells.contains(&""));
        let filled = |it: &Profile| {
            if has_gaps || it.binary == 1.0 || it.values.is_empty() { it.filled } else { 1.0 }
        };
        let (plain, absent) = (
            mean(&|it| 1.0 - filled(it) * (1.0 - it.binary)),
            mean(&|it| 1.0 - filled(it) * it.present),
        );
        // Cells say yes or no, or are quantities with some zeros.
        sum([(8.0, plain * plain * sign(absent > 0.0 || plain == 1.0)), (3.0, absent / HALF)])
    }

    fn as_categories(&self, reading: &Reading, columns: &[&Profile]) -> f64 {
        let of = |test: fn(&Profile) -> bool| share(columns, |column| test(column));
        let is_id = |it: &Profile| {
            let has_codes = it.numbers == 1.0
                && it.runs() > HALF
                && it.distinct * LARGEST_USUAL_BASKET > it.values.len();
            (has_codes && it.distinct >= 3)
                || (it.role.is_some_and(Role::names_basket) && it.digits == 1.0)
        };
        let all = || columns.iter().map(|column| column.index);
        sum([
            (7.0, self.like_a_table(&Vec::from_iter(all()))),
            (-7.0, of(|it| !it.has_few_values()) / (2.0 * FEW)),
            (-5.0, of(|it| it.numbers > HALF || it.binary == 1.0).powi(2)),
            (-5.0, of(|it| it.distinct < 2 || it.is_unique()).powi(2)),
            (-6.0, sign(columns.iter().any(|column| is_id(column)))),
            (-3.0, sign(columns.len() + reading.key.len() == 2)),
        ])
    }

    fn as_baskets(&self, reading: &Reading, columns: &[&Profile]) -> f64 {
        let (header, lines) = (self.sample.header.as_ref(), &self.sample.lines);
        let places = Vec::from_iter(columns.iter().map(|column| column.index));
        let is_plain = self.has_only_items(reading);
        let is_named = |column: &&Profile| {
            !column.name.is_empty() && !column.is_index && Some(column.index) != reading.weight
        };
        let is_lone = self.given.items.len() == 1
            || self.free().filter(is_named).filter(|it| !self.given.is_fact(it.index)).count() == 1;
        let holds_baskets = header.is_some_and(|header| {
            let numbers_places = numbered_from(header)
                .filter(|first| places.first() == Some(first))
                .is_some_and(|first| {
                    stem_and_number(header.cells[first])
                        .and_then(|(stem, _)| Role::of(stem))
                        .is_some_and(Role::names_item)
                        || !lines_up(lines)
                        || (columns[0].shared > 0.0 && !lines.iter().any(Line::has_repeats))
                });
            is_lone || numbers_places || is_echoed(header, lines)
        });
        let ids = if self.lacks_names() { self.ids_beside_items() } else { 0.0 };
        let pairs = share(lines.iter().flat_map(Line::values), |cell| cell.contains('='));
        let is_binary =
            columns.iter().all(|it| it.binary == 1.0) && lines.iter().any(Line::has_repeats);
        sum([
            (6.0, sign(header.is_none() && is_plain)),
            (12.0, sign(holds_baskets)),
            (2.0, sign(!lines_up(lines))),
            (2.0, sign(header.is_some()) * columns.first().map_or(0.0, |first| first.shared)),
            (if is_plain { -7.0 - 7.0 * sign(holds_baskets) } else { 6.0 }, ids),
            (
                8.0,
                sign(reading.misfits == [0] && header.is_none())
                    * certainty(lines.len() as f64 - 3.0),
            ),
            (-4.0, self.like_a_table(&places) * sign(!holds_baskets)),
            (-14.0, sign(is_binary && lines.len() > 1)),
            // The items of a categorical table, saved as baskets.
            (14.0, sign(pairs == 1.0 && is_plain && header.is_none())),
        ])
    }

    /// How clearly some columns have values of their own, or the rows repeat a few values.
    fn like_a_table(&self, columns: &[usize]) -> f64 {
        let lines = &self.sample.lines;
        let is_sorted = |line: &Line| {
            line.values().is_sorted() || line.values().map(|it| (it.len(), it)).is_sorted()
        };
        let has_header = self.sample.header.is_some();
        if !has_header && (!lines_up(lines) || columns.len() < 3 || lines.iter().all(is_sorted)) {
            return 0.0;
        }
        // The chance that two cells are equal, within a column and across all.
        let equal = |values: &mut dyn Iterator<Item = &&str>| {
            let counts = counts(values);
            ratio(
                counts.values().map(|count| count * count).sum(),
                counts.values().sum::<usize>().pow(2),
            )
        };
        let (profiles, width) = (columns.iter().map(|&at| &self.columns[at]), columns.len() as f64);
        let within = profiles.clone().map(|it| equal(&mut it.values.iter())).sum::<f64>() / width;
        let overall = equal(&mut profiles.clone().flat_map(|it| &it.values));
        let own_values =
            if width > 1.0 { (1.0 - overall / within) * width / (width - 1.0) } else { 0.0 };
        let repeated =
            lines.iter().map(|line| line.values().count() - distinct(line.values())).sum();
        let repeats = ratio(repeated, lines.iter().map(|line| line.values().count()).sum());
        let different = distinct(lines.iter().map(|line| &line.cells));
        match has_header {
            true => (own_values / MOST).max(repeats / (2.0 * FEW)),
            // Baskets that come over and over, or a few of them, keep to their columns too.
            false => {
                own_values.max(repeats / HALF).min(1.0)
                    * share(profiles, Profile::has_few_values)
                    * ratio(different, different + 30)
            }
        }
    }
}
