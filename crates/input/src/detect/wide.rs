//! The columns of a table with one row per basket.

use super::Plan;
use super::header::{is_echoed, numbered_from};
use super::names::{Role, stem_and_number};
use super::table::{
    Column, Given, Line, Table, distinct, has_digit, is_binary, is_number, lines_up,
};
use crate::values::Mark;
use crate::{Layout, Problem};
use cooccur_message::quoted;

/// The columns of a wide table, sorted by use.
pub(super) struct Wide<'a> {
    table: &'a Table<'a>,
    layout: Layout,
    key: Vec<usize>,
    data: Vec<&'a Column<'a>>,
    unused: Vec<usize>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(table: &'a Table<'a>, given: &Given, layout: Layout) -> Self {
        let mut data = table.free(given);
        let (mut key, mut unused) = (given.key.clone(), Vec::new());
        let first = data.first().map(|column| column.index);
        let is_index = |column: &Column| {
            column.is_named_index()
                || (table.header.is_some() && Some(column.index) == first && column.is_index())
        };
        let is_named_id = |column: &Column| {
            let binary = column.share(is_binary) == 1.0 && !column.is_unique();
            column.role.is_some_and(Role::names_basket)
                && !binary
                && (layout != Layout::Categorical || column.is_unique())
        };
        let is_plain_id = |column: &Column| {
            let is_text = layout == Layout::Matrix && !holds_marks(column) && column.is_unique();
            let numbers_rows = column.counts_up() && layout != Layout::Baskets;
            let beside_echoes = || {
                table.header.is_some_and(|header| is_echoed(header, table.lines))
                    && column.values.iter().any(|&cell| cell != column.name)
            };
            Some(column.index) == first
                && data.len() > 1
                && (is_text || numbers_rows || beside_echoes())
        };
        let has_names = table.header.is_some_and(|header| header.values().count() > 1)
            || data.iter().any(|column| is_index(column));
        if key.is_empty() && (has_names || layout == Layout::Matrix) {
            let named =
                data.iter().filter(|c| is_named_id(c) && data.len() > 1).min_by_key(|c| c.role);
            let id = named.or_else(|| data.iter().find(|c| is_index(c) || is_plain_id(c)));
            key.extend(id.map(|column| column.index));
        }
        data.retain(|column| {
            let is_remark = layout == Layout::Matrix
                && !holds_marks(column)
                && column.distinct == 1
                && column.values.len() >= table.lines.len().max(2);
            let is_key = key.contains(&column.index);
            let is_unused = !is_key && (is_index(column) || is_remark);
            unused.extend(is_unused.then_some(column.index));
            !is_key && !is_unused
        });
        if !given.items.is_empty() {
            data = given.items.iter().map(|&index| &table.columns[index]).collect();
        }
        Self { table, layout, key, data, unused }
    }

    /// Whether the sample has this layout and could hardly have another.
    pub(super) fn is_evident(&self) -> bool {
        let ids_differ = match self.key[..] {
            [key] => self.table.columns[key].is_unique(),
            _ => true,
        };
        let fits = match self.layout {
            Layout::Matrix => self.is_matrix(),
            Layout::Categorical => self.is_categorical(),
            _ => self.is_baskets(),
        };
        fits && ids_differ && !self.data.is_empty()
    }

    /// Whether every cell says yes or no, or is missing.
    pub(super) fn is_binary(&self) -> bool {
        self.data.iter().flat_map(|column| &column.values).all(|cell| is_binary(cell))
    }

    fn is_matrix(&self) -> bool {
        let rows = self.table.lines.len();
        let cells = || self.data.iter().flat_map(|column| &column.values);
        let is_yes_letter = |cell: &&&str| {
            cell.len() == 1 && !has_digit(cell) && Mark::of(cell) == Some(Mark::Present)
        };
        let letters = distinct(cells().filter(is_yes_letter).map(|cell| cell.to_ascii_lowercase()));
        // An age, a price or a code is there in every row, and a product is not.
        let is_measure = |(place, column): (usize, &&Column)| {
            let present = column.values.iter().filter(|c| Mark::of(c) == Some(Mark::Present));
            let suspect = rows >= 8 || (self.key.is_empty() && place == 0);
            suspect && 20 * present.count() > 19 * rows && column.share(is_binary) < 0.5
        };
        let has_gaps = cells().count() < rows * self.data.len()
            || cells().any(|cell| Mark::of(cell) != Some(Mark::Present));
        let has_quantities = cells().any(|cell| is_number(cell) && !is_binary(cell));
        let two_codes = self.key.is_empty() && self.data.len() == 2 && self.data[0].is_grouped();
        self.data.iter().all(|column| holds_marks(column))
            && letters <= 1
            && !(has_quantities && (!has_gaps || two_codes))
            && !self.data.iter().enumerate().any(is_measure)
            && self.strays().is_empty()
    }

    /// The few columns of other numbers, such as a store's, among columns of just yes and no.
    fn strays(&self) -> Vec<&'a Column<'a>> {
        let has_numbers = |c: &&Column| c.values.iter().any(|v| is_number(v) && !is_binary(v));
        let mut strays: Vec<&Column> = self.data.iter().copied().filter(has_numbers).collect();
        let are_few = 4 * strays.len() <= self.data.len() && self.table.lines.len() >= 8;
        strays.retain(|column| {
            column.role.is_some_and(|role| role != Role::Basket && !role.names_item())
                || (are_few
                    && column.values.len() == self.table.lines.len()
                    && column.share(is_binary) <= 0.8)
        });
        strays
    }

    fn is_categorical(&self) -> bool {
        let (lines, rows) = (self.table.lines, self.table.lines.len());
        let has_few = |column: &&Column| {
            column.distinct <= (rows / 10).clamp(rows.min(8).div_ceil(2) + 1, 30)
        };
        let could_be_long = |(place, column): (usize, &&Column)| {
            let codes = place == 0 && self.key.is_empty() && column.share(has_digit) == 1.0;
            column.role.is_some_and(|role| role <= Role::Quantity)
                || (column.distinct >= 3 && self.key.is_empty() && (column.is_grouped() || codes))
        };
        let count = |test: fn(&Column) -> bool| self.data.iter().filter(|c| test(c)).count();
        let mostly = |test| 2 * count(test) > self.data.len();
        let keep_apart = || self.data.iter().take(12).all(|c| self.table.overlap(c) == 0.0);
        self.data.len() + self.key.len() >= 3
            && self.data.iter().all(has_few)
            && !self.data.iter().enumerate().any(could_be_long)
            && mostly(|column| column.distinct >= 2 && !column.is_unique())
            && !mostly(|column| column.share(is_number) > 0.5 || column.share(is_binary) == 1.0)
            && (lines.iter().any(Line::has_repeats) || keep_apart())
    }

    /// Whether the header only numbers the places of a basket, or there is one column.
    fn is_baskets(&self) -> bool {
        let Some(header) = self.table.header else { return false };
        let named: Vec<usize> =
            self.data.iter().filter(|c| !c.name.is_empty()).map(|c| c.index).collect();
        let has_own_ids = self.key.iter().any(|&key| !self.table.columns[key].is_index());
        if (named.len() == 1 && !has_own_ids) || is_echoed(header, self.table.lines) {
            return true;
        }
        let Some(first) = numbered_from(header) else { return false };
        let role = stem_and_number(header.cells[first]).and_then(|(stem, _)| Role::of(stem));
        let is_ragged = !lines_up(self.table.lines);
        named.first() == Some(&first)
            && (role.is_some_and(Role::names_item)
                || is_ragged
                || self.table.overlap(self.data[0]) > 0.0
                    && !self.table.lines.iter().any(Line::has_repeats))
    }

    /// Puts its columns in `plan`.
    pub(super) fn choose(self, given: &Given, plan: &mut Plan) -> Result<(), Problem> {
        if given.quantity.is_some() {
            return Err(Problem::Malformed("--quantity-col needs --layout long".into()));
        }
        let mut names: Vec<&str> = self.data.iter().map(|c| &*plan.names[c.index]).collect();
        names.sort_unstable();
        if let Some([name, _]) = names.array_windows().find(|[one, next]| one == next)
            && self.layout == Layout::Categorical
        {
            return Err(Problem::Malformed(format!(
                "two columns are called {}; rename one, or give its position to --ignore-col",
                quoted(name)
            )));
        }
        if self.layout != Layout::Baskets {
            plan.items = self.data.iter().map(|column| column.index).collect();
        }
        plan.key = self.key;
        plan.ignored.extend(self.unused);
        Ok(())
    }

    /// The columns that keep the table from being a matrix, if they are few.
    pub(super) fn misfits(&self) -> Vec<&Column<'_>> {
        let strays = self.strays();
        let fits = |c: &Column| {
            holds_marks(c)
                && !strays.iter().any(|stray| stray.index == c.index)
                && (c.share(is_binary) == 1.0
                    || c.share(|v| Mark::of(v) == Some(Mark::Present)) * (c.values.len() as f64)
                        < self.table.lines.len() as f64)
        };
        let misfits: Vec<&Column> = self.data.iter().copied().filter(|c| !fits(c)).collect();
        if 2 * misfits.len() < self.data.len() && misfits.len() <= 5 { misfits } else { Vec::new() }
    }
}

/// Whether `column` could belong to a matrix. A stray word in it is then an error.
fn holds_marks(column: &Column) -> bool {
    column.values.is_empty() || column.share(|cell| Mark::of(cell).is_some()) >= 0.5
}
