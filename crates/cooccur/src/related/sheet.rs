//! Lists of related items, and their evaluation, as tables.

use cooccur_output::{Cell, Heading, Sheet};
use cooccur_patterns::{Value, ValueType};
use cooccur_transactions::{Dictionary, Item};

use super::Answer;

type Cells<'a> = Box<dyn Fn(usize) -> Cell<'a> + Sync + 'a>;

/// A table that is built column by column.
pub(super) struct Built<'a> {
    rows: usize,
    columns: Vec<(Heading<'static>, Cells<'a>)>,
}

pub(super) fn of<'a>(answer: &'a Answer<'_>) -> Built<'a> {
    match answer {
        Answer::Items(found) => {
            let (all, known) = (found.all(), found.dictionary());
            Built::with_rows(all.len())
                .item(["item", "id"], known, |row| all[row].item)
                .integer("rank", |row| all[row].rank)
                .item(["related", "related_id"], known, |row| all[row].related)
                .real("score", |row| all[row].score)
                .integer("count", |row| all[row].count)
                .boolean("fallback", |row| all[row].fallback)
        }
        Answer::Baskets(found, baskets) => {
            let all = found.all();
            Built::with_rows(all.len())
                .with("basket", None, |row| Cell::Text(baskets.id(all[row].basket as usize)))
                .integer("rank", |row| all[row].rank)
                .item(["item", "id"], found.dictionary(), |row| all[row].item)
                .real("score", |row| all[row].score)
                .boolean("fallback", |row| all[row].fallback)
        }
        Answer::HitRates(tried) => {
            let all = &tried.outcomes[..];
            Built::with_rows(all.len())
                .text("given", |row| all[row].given.name())
                .text("method", |row| all[row].method.name())
                .integer("trials", |_| tried.trials)
                .integer("hits", |row| all[row].hits)
                .real("hit_rate", |row| all[row].hit_rate)
                .real("coverage", |row| all[row].coverage)
        }
    }
}

impl<'a> Built<'a> {
    fn with_rows(rows: usize) -> Self {
        Self { rows, columns: Vec::new() }
    }

    fn with(
        mut self,
        name: &'static str,
        value_type: Option<ValueType>,
        cell: impl Fn(usize) -> Cell<'a> + Sync + 'a,
    ) -> Self {
        self.columns.push((Heading { name, value_type }, Box::new(cell)));
        self
    }

    fn text(self, name: &'static str, of: impl Fn(usize) -> &'a str + Sync + 'a) -> Self {
        self.with(name, None, move |row| Cell::Text(of(row).into()))
    }

    fn integer(self, name: &'static str, of: impl Fn(usize) -> u32 + Sync + 'a) -> Self {
        self.with(name, Some(ValueType::Integer), move |row| Cell::Value(Value::Integer(of(row))))
    }

    fn real(self, name: &'static str, of: impl Fn(usize) -> f64 + Sync + 'a) -> Self {
        self.with(name, Some(ValueType::Real), move |row| Cell::Value(Value::Real(of(row))))
    }

    fn boolean(self, name: &'static str, of: impl Fn(usize) -> bool + Sync + 'a) -> Self {
        self.with(name, Some(ValueType::Boolean), move |row| Cell::Value(Value::Boolean(of(row))))
    }

    /// An item as it is shown, and its id if the items have names.
    fn item(
        self,
        [shown, id]: [&'static str; 2],
        known: &'a Dictionary,
        of: impl Fn(usize) -> Item + Copy + Sync + 'a,
    ) -> Self {
        let sheet = self.text(shown, move |row| known.shown(of(row)));
        if known.has_names() { sheet.text(id, move |row| known.label(of(row))) } else { sheet }
    }
}

impl Sheet for Built<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        self.columns.iter().map(|&(heading, _)| heading).collect()
    }

    fn rows(&self) -> usize {
        self.rows
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        self.columns[column].1(row)
    }
}
