//! A reading, with all else that its rows need.

use cooccur_message::{message, quoted, setting};
use cooccur_table::words;
use cooccur_transactions::Labels;

use crate::clean::dates::{self, DatePart};
use crate::clean::{Cleaning, Field, Filter, Sample};
use crate::columns::{Cell, Conventions, Grid, checked_id};
use crate::reading::{Given, Reading, Readings};
use crate::source::Wanted;
use crate::{DateOrder, Dropped, Layout, Problem, ReadOptions, Summary, products, weights};

/// Stands between the parts of a key of several columns until the baskets are told apart.
const KEY_JOINT: char = '\u{1f}';

/// What a fact of the baskets is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Customer,
    Stratum,
    Group,
    Weight,
    Date,
}

/// What every thread needs to know.
pub(super) struct Plan {
    pub(super) reading: Reading,
    /// Each column's name, or else its position.
    pub(super) names: Vec<String>,
    pub(super) cleaning: Cleaning,
    /// The columns that have one value in each basket.
    pub(super) facts: Vec<(Purpose, Field)>,
    /// The order of day and month in the dates, if the settings give it.
    pub(super) date_order: Option<DateOrder>,
    /// What the groups are, if they are stretches of time to be judged within shorter ones.
    pub(super) stretch: Option<DatePart>,
    /// The column with the money of a line, and whether that is the price of one unit.
    pub(super) money: Option<(usize, bool)>,
    /// The columns that describe the items, and the place among them of each of
    /// [`ReadOptions::product_columns`].
    pub(super) describing: Vec<usize>,
    pub(super) chosen: [Option<usize>; 3],
    /// Columns such as the store and the date, which vary within a basket if the key is incomplete.
    pub(super) watched: Vec<usize>,
    /// The columns that give no items, other than the unused ones of a long table.
    pub(super) left_out: Vec<usize>,
    /// No setting has said which layout it is, or which column gives the items.
    pub(super) is_layout_guessed: bool,
    pub(super) is_item_guessed: bool,
    /// `NA`, `NULL` and the like are no basket ids.
    ids_may_be_missing: bool,
}

impl Plan {
    pub(super) fn new(
        sample: &Sample,
        readings: &Readings,
        reading: Reading,
        given: &Given,
        filters: Vec<Filter>,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let names = Vec::from_iter((0..sample.names.len()).map(|column| sample.name(column)));
        let whole =
            |purpose| move |column: usize| (purpose, Field::whole(column, sample.name(column)));
        let mut facts = Vec::from_iter(readings.customer(&reading).map(whole(Purpose::Customer)));
        facts.extend(given.strata.iter().map(|field| (Purpose::Stratum, field.clone())));
        facts.extend(given.groups.iter().map(|field| (Purpose::Group, field.clone())));
        facts.extend(reading.weight.map(whole(Purpose::Weight)));
        facts.extend(readings.dates(&reading).map(whole(Purpose::Date)));

        let (layout, key) = (reading.layout, reading.key.first().copied());
        let (is_baskets, is_table) =
            (layout == Layout::Baskets, matches!(layout, Layout::Matrix | Layout::Categorical));
        let unused = reading.unused.iter().filter(|_| layout != Layout::Long);
        let left_out = Vec::from_iter(given.ignored.iter().chain(unused).copied());
        let has_columns =
            key.is_some() || !(reading.items.is_empty() && left_out.is_empty() && facts.is_empty());
        // Totals show in the place of an id. Without ids, they show in the first column.
        let totals = match key {
            Some(key) => sample.totals(key, given.key.is_empty() && readings.holds_codes(key)),
            None => sample.totals(0, false).filter(|_| is_table),
        };
        let cleaning = sample.cleaning(&options.file);
        let cleaning = Cleaning {
            width: cleaning.width.clone().filter(|_| !is_baskets),
            is_plain: is_baskets && sample.header.is_none() && !has_columns,
            // A remark would look like a basket.
            has_footer: !is_baskets || key == Some(0),
            keeps_empty_rows: is_table && key.is_none(),
            totals,
            filters,
            ..cleaning
        };
        let mut named = options
            .product_columns()
            .into_iter()
            .filter_map(|(option, name)| Some(setting(option).text(name?)));
        if let Some(setting) = named.next().filter(|_| layout != Layout::Long) {
            return Err(products::needs_table(setting).into());
        }
        let attributes = given
            .attributes
            .iter()
            .filter(|it| layout == Layout::Long && !reading.items.contains(it));
        let mut describing =
            Vec::from_iter(given.describing.iter().flatten().chain(attributes).copied());
        describing.sort_unstable();
        describing.dedup();
        let plan = Self {
            chosen: given.describing.map(|column| describing.binary_search(&column?).ok()),
            describing,
            date_order: options.file.date_order,
            stretch: given.stretches().and_then(|groups| groups.part),
            money: given
                .value
                .map(|column| (column, false))
                .or(given.price.map(|column| (column, true))),
            watched: readings.watched(&reading),
            is_layout_guessed: options.layout.is_none(),
            is_item_guessed: layout == Layout::Long && given.items.is_empty(),
            ids_may_be_missing: given.key.is_empty()
                || reading.key.iter().all(|&key| readings.holds_codes(key)),
            reading,
            names,
            cleaning,
            facts,
            left_out,
        };
        plan.check_names().map(|()| plan)
    }

    /// Fails if two columns of categories would give the same items.
    fn check_names(&self) -> Result<(), Problem> {
        let mut names =
            Vec::from_iter(self.reading.items.iter().map(|&column| &self.names[column]));
        names.sort_unstable();
        match names.array_windows().find(|[one, next]| one == next) {
            Some([name, _]) if self.reading.layout == Layout::Categorical => {
                Err(message!("two columns are called {}", quoted(name))
                    .remedy("rename one")
                    .remedy(message!("give its position to {}", setting("ignore_col")))
                    .into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn conventions(&self) -> &Conventions {
        &self.cleaning.conventions
    }

    /// With one basket a line, whether `column` gives items.
    pub(super) fn gives_items(&self, column: usize) -> bool {
        match &self.reading.items[..] {
            [] => {
                !(self.reading.key.contains(&column)
                    || self.left_out.contains(&column)
                    || self.reading.weight == Some(column))
            }
            items => items.contains(&column),
        }
    }

    pub(super) fn wanted(&self) -> Wanted {
        let Reading { layout, key, items, quantity, .. } = &self.reading;
        let gives_items = |column| *layout == Layout::Baskets && self.gives_items(column);
        let mut columns = Vec::from_iter((0..self.names.len()).map(gives_items));
        let fields = self
            .facts
            .iter()
            .map(|(_, field)| field)
            .chain(self.cleaning.filters.iter().map(|it| &it.field));
        let others = fields.map(|field| field.column).chain(self.money.map(|(column, _)| column));
        for column in [key, items, &self.watched, &self.describing]
            .into_iter()
            .flatten()
            .chain(quantity)
            .copied()
            .chain(others)
        {
            columns[column] = true;
        }
        Wanted { columns, others: *layout != Layout::Long }
    }

    /// Appends the basket id of `row` to `text`, and says whether every part of it is there.
    #[inline]
    pub(super) fn push_key(
        &self,
        grid: &Grid,
        row: usize,
        text: &mut String,
        buffer: &mut String,
    ) -> Result<bool, Problem> {
        let mut is_whole = true;
        for (place, &column) in self.reading.key.iter().enumerate() {
            let cell = grid.cell(row, column);
            let part = checked_id(cell, self.conventions().text(cell, buffer))?;
            if place > 0 {
                text.push(KEY_JOINT);
            }
            text.push_str(part);
            let is_number = part.as_bytes().last().is_some_and(u8::is_ascii_digit);
            is_whole &= is_number
                || !(part.is_empty() || (self.ids_may_be_missing && words::is_missing(part)));
        }
        Ok(is_whole)
    }

    /// Appends a key to `ids`, as it is shown.
    #[inline]
    pub(super) fn push_id(&self, key: &str, ids: &mut Labels) {
        match self.reading.key.len() {
            1 => ids.push(key),
            _ => ids.push(&key.replace(KEY_JOINT, "/")),
        }
    }

    /// The value of a fact in `cell`, or nothing if it is missing.
    #[inline]
    pub(super) fn fact<'a>(
        &self,
        fact: usize,
        cell: Cell<'a>,
        buffer: &'a mut String,
    ) -> Result<&'a str, Problem> {
        let (purpose, field) = &self.facts[fact];
        match purpose {
            Purpose::Stratum | Purpose::Group => field.text(cell, self.conventions(), buffer),
            Purpose::Customer => {
                let id = checked_id(cell, self.conventions().text(cell, buffer))?;
                Ok(if id.ends_with(|last: char| last.is_ascii_digit()) || !words::is_missing(id) {
                    id
                } else {
                    ""
                })
            }
            Purpose::Date => Ok(dates::day_text(cell, self.conventions(), buffer)),
            Purpose::Weight => {
                *buffer = weights::read(cell, &field.name, self.conventions())?.to_string();
                Ok(buffer)
            }
        }
    }

    /// How the `file` is read, before any row is.
    pub(super) fn summary(&self, file: &str, sample: &Sample) -> Summary {
        let Reading { layout, key, items, quantity, list, .. } = &self.reading;
        let names = |columns: &[usize]| {
            Vec::from_iter(columns.iter().map(|&column| self.names[column].clone()))
        };
        let facts = |wanted| {
            Vec::from_iter(
                self.facts
                    .iter()
                    .filter(|(purpose, _)| *purpose == wanted)
                    .map(|(_, it)| it.name.clone()),
            )
        };
        let named = || self.facts.iter().filter(|(purpose, _)| *purpose != Purpose::Date);
        let is_no_fact = |column: &&usize| named().all(|(_, field)| field.column != **column);
        Summary {
            separator: sample.top.origin.separator,
            sheet: sample.top.origin.sheet.clone(),
            header: sample.header.is_some(),
            basket_columns: names(key),
            item_columns: if *layout == Layout::Long { names(items) } else { Vec::new() },
            quantity_column: names(quantity.as_slice()).pop(),
            customer_column: facts(Purpose::Customer).pop(),
            strata_columns: facts(Purpose::Stratum),
            group_column: facts(Purpose::Group).pop(),
            weight_column: facts(Purpose::Weight).pop(),
            money_column: self.money.map(|(column, _)| self.names[column].clone()),
            ignored_columns: names(&Vec::from_iter(
                self.left_out.iter().filter(is_no_fact).copied(),
            )),
            lists: list.is_some(),
            dropped: Dropped { titles: sample.titles as u64, ..Dropped::default() },
            ..Summary::new(file, *layout)
        }
    }
}
