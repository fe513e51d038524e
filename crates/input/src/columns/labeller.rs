//! From cells to item numbers.

use std::ops::Range;

use cooccur_message::{counted, message, quoted, setting};
use cooccur_table::number;
use cooccur_transactions::{Dictionary, Item, Rows};
use hashbrown::HashMap;

use super::list::List;
use super::{Cell, Conventions, trim};
use crate::Problem;

/// The most bytes in an item's label or a basket's id.
const LONGEST_LABEL: usize = 10_000;
/// From here on, neighbouring whole numbers are one float.
const FIRST_ROUNDED: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// One thread's numbering of the items.
pub(crate) struct Labeller {
    pub(crate) dictionary: Dictionary,
    /// The item of each whole number, which then needs no spelling out.
    by_number: HashMap<i64, Item>,
    /// For each column, its texts and the `name=value` of each, for the same reason.
    by_value: Vec<(Dictionary, Vec<Option<Item>>)>,
    conventions: Conventions,
    list: Option<List>,
    buffers: [String; 2],
}

impl Labeller {
    /// `list` says how a cell of text lists several items, if it does.
    pub(crate) fn new(conventions: &Conventions, list: Option<List>) -> Self {
        let (dictionary, by_number, by_value, buffers) = Default::default();
        Self { dictionary, by_number, by_value, conventions: conventions.clone(), list, buffers }
    }

    /// Adds the items of the cell at `span` of `text` to the open row of `items`.
    #[inline(always)]
    pub(crate) fn push_within(
        &mut self,
        text: &str,
        span: Range<usize>,
        items: &mut Rows,
    ) -> Result<(), Problem> {
        // Only clean labels are in the dictionary, so a cell found there needs no further look.
        match self.dictionary.item_within(text, span.clone()) {
            Some(item) if self.list.is_none() => items.push_value(item),
            _ if span.is_empty() => {}
            _ => self.push_unknown(Cell::Text(&text[span]), items)?,
        }
        Ok(())
    }

    /// Adds the items of `cell` to the open row of `items`.
    #[inline(always)]
    pub(crate) fn push(&mut self, cell: Cell<'_>, items: &mut Rows) -> Result<(), Problem> {
        let known = match cell {
            Cell::Text(text) if self.list.is_none() => self.dictionary.item(text),
            _ => whole(cell).and_then(|number| self.by_number.get(&number).copied()),
        };
        match known {
            Some(item) => items.push_value(item),
            None => self.push_unknown(cell, items)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn push_unknown(&mut self, cell: Cell<'_>, items: &mut Rows) -> Result<(), Problem> {
        let mut push = |labeller: &mut Self, cell: Cell<'_>| {
            labeller.item(cell).map(|item| item.into_iter().for_each(|it| items.push_value(it)))
        };
        match (cell, self.list) {
            (Cell::Text(text), Some(list)) => {
                list.split(trim(text), |label| push(self, Cell::Text(label)))
            }
            (Cell::List(column, start, end), _) => {
                (start..end).try_for_each(|at| push(self, column.cell(at as usize)))
            }
            _ => push(self, cell),
        }
    }

    /// The item that `cell` is, unless it is missing.
    pub(crate) fn item(&mut self, cell: Cell<'_>) -> Result<Option<Item>, Problem> {
        let known = match cell {
            Cell::Text(text) => self.dictionary.item(text),
            _ => whole(cell).and_then(|number| self.by_number.get(&number).copied()),
        };
        if known.is_some() {
            return Ok(known);
        }
        let mut buffer = String::new();
        let label = checked_id(cell, self.conventions.text(cell, &mut buffer))?;
        let item = (!label.is_empty()).then(|| self.dictionary.intern(label));
        self.by_number.extend(whole(cell).zip(item));
        Ok(item)
    }

    /// The item `name=value` for a cell of `column`, unless the cell is missing.
    #[inline(always)]
    pub(crate) fn pair(
        &mut self,
        column: usize,
        name: &str,
        cell: Cell<'_>,
    ) -> Result<Option<Item>, Problem> {
        if let (Cell::Text(text), Some((values, items))) = (cell, self.by_value.get(column))
            && let Some(value) = values.item(text)
        {
            return Ok(items[value as usize]);
        }
        self.spell_pair(column, name, cell)
    }

    fn spell_pair(
        &mut self,
        column: usize,
        name: &str,
        cell: Cell<'_>,
    ) -> Result<Option<Item>, Problem> {
        let [value, label] = &mut self.buffers;
        let value = self.conventions.text(cell, value);
        label.clear();
        label.extend([name, "=", value]);
        if label.len() > LONGEST_LABEL {
            return Err(too_long(label));
        }
        let item = (!value.is_empty()).then(|| self.dictionary.intern(label));
        if let Cell::Text(text) = cell {
            self.by_value.resize_with(self.by_value.len().max(column + 1), Default::default);
            let (values, items) = &mut self.by_value[column];
            values.intern(text);
            items.push(item);
        }
        Ok(item)
    }
}

#[inline(always)]
fn whole(cell: Cell<'_>) -> Option<i64> {
    match cell {
        Cell::Integer(number) => Some(number),
        Cell::Real(real) if real as i64 as f64 == real && real.abs() < FIRST_ROUNDED => {
            Some(real as i64)
        }
        _ => None,
    }
}

/// The `text` of a cell that names a basket or an item, if it can tell them apart.
#[inline]
pub(crate) fn checked_id<'a>(cell: Cell<'_>, text: &'a str) -> Result<&'a str, Problem> {
    let is_rounded = match (cell, text.as_bytes()) {
        (Cell::List(..) | Cell::Unreadable, _) => return Err(nested()),
        (Cell::Real(real), _) => real.abs() >= FIRST_ROUNDED,
        (_, [.., b'e' | b'E', b'+', _, _]) => has_lost_digits(text),
        _ => false,
    };
    match text.len() > LONGEST_LABEL {
        true => Err(too_long(text)),
        false if is_rounded => Err(rounded(text)),
        false => Ok(text),
    }
}

/// Whether `text` is a long number as a spreadsheet shows it, such as `1.23458E+12`.
#[cold]
fn has_lost_digits(text: &str) -> bool {
    const FIRST_SHORTENED: usize = 11;
    let (digits, power) = (text.len() - "E+00".len(), &text[text.len() - 2..]);
    number::parse(text, '.').is_some()
        && power.parse().is_ok_and(|power: usize| power >= FIRST_SHORTENED.max(digits))
}

#[cold]
fn rounded(id: &str) -> Problem {
    let cause = message!("the id {} has lost digits, so it cannot be told from others", quoted(id));
    cause.remedy("export the column as text").into()
}

#[cold]
fn too_long(label: &str) -> Problem {
    let [has, most] = [label.len(), LONGEST_LABEL].map(|bytes| counted(bytes, "byte"));
    message!("the cell {} has {}, and an item or an id has at most {}", quoted(label), has, most)
        .remedy(message!("check the quotes and {}", setting("sep")))
        .into()
}

#[cold]
fn nested() -> Problem {
    message!("an id or an item here is itself a list or an object")
        .remedy("flatten it to a row for each item")
        .into()
}
