//! Keeping the rows that meet a condition such as `store=7` or `date:month>=2025-03`.

use std::cmp::Ordering;

use cooccur_message::{message, quoted, setting};
use cooccur_table::{number, words};
use jiff::civil::DateTime;

use super::dates::{self, DatePart};
use super::fields::{Field, Finder};
use crate::Problem;
use crate::columns::{Cell, Conventions, Grid};
use crate::error::RowFault;

type Comparison = fn(Ordering) -> bool;

/// The longer of two that start alike comes first.
const OPERATORS: [(&str, Comparison); 7] = [
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("==", Ordering::is_eq),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];

/// A condition on one column.
#[derive(Clone)]
pub(crate) struct Filter {
    pub(crate) field: Field,
    accepts: Comparison,
    text: String,
    operand: Operand,
}

/// What cells are compared as.
#[derive(Clone, Copy)]
enum Operand {
    Text,
    Number(f64),
    TruthValues(bool),
    /// The number of a part of a date, such as 3 for March.
    Count(i32),
    Moment(DateTime),
}

impl Filter {
    pub(super) fn parse(condition: &str, finder: &mut Finder) -> Result<Self, Problem> {
        let splits = condition.char_indices().filter_map(|(at, _)| {
            let (sign, accepts) =
                OPERATORS.iter().find(|(sign, _)| condition[at..].starts_with(sign))?;
            Some((condition[..at].trim(), *accepts, condition[at + sign.len()..].trim()))
        });
        // The name of a column may hold an operator too.
        let split = splits.clone().find(|(name, ..)| finder.knows(name)).or(splits.clone().next());
        let (name, accepts, text) = split.ok_or_else(|| {
            message!("{} compares nothing", setting("where").text(condition))
                .remedy("write it as COLUMN=VALUE, or with !=, <, <=, > or >=")
        })?;
        let (mut field, mut text) = (finder.field("where", name), text.to_owned());
        let is_code = text.len() > 15
            || text.strip_prefix('0').is_some_and(|it| it.starts_with(char::is_numeric));
        let operand = match (field.part, dates::parse_iso(&text)) {
            (Some(part), _) => match part.count_in(&text) {
                Some(count) => Operand::Count(count),
                None if part.is_label(&text) => Operand::Text,
                None => {
                    let cause = message!("{} is no {}", quoted(&text), part.name());
                    return Err(cause
                        .remedy(format!("write it as in {}", part.of(dates::EXAMPLE)))
                        .into());
                }
            },
            (None, Some((moment, true))) => {
                (field.part, text) = (Some(DatePart::Day), moment.date().to_string());
                Operand::Text
            }
            (None, Some((moment, false))) => {
                field.part = Some(DatePart::Day);
                Operand::Moment(moment)
            }
            (None, None) => match number::parse(&text, '.').filter(|_| !is_code) {
                Some(number) => Operand::Number(number),
                None => words::truth(&text).map_or(Operand::Text, Operand::TruthValues),
            },
        };
        Ok(Self { field, accepts, text, operand })
    }

    /// Removes the `rows` that do not meet it.
    pub(super) fn retain(
        &self,
        grid: &Grid,
        rows: &mut Vec<u32>,
        conventions: &Conventions,
    ) -> Result<(), RowFault> {
        let (mut kept, mut buffer, mut last) = (0, String::new(), None);
        for at in 0..rows.len() {
            let (row, cell) = (rows[at] as usize, grid.cell(rows[at] as usize, self.field.column));
            let is_met = match last {
                Some((before, is_met)) if before == cell => is_met,
                _ => {
                    self.is_met(cell, conventions, &mut buffer).map_err(|problem| (row, problem))?
                }
            };
            (last, rows[kept]) = (Some((cell, is_met)), row as u32);
            kept += usize::from(is_met);
        }
        rows.truncate(kept);
        Ok(())
    }

    fn is_met(
        &self,
        cell: Cell,
        conventions: &Conventions,
        buffer: &mut String,
    ) -> Result<bool, Problem> {
        let accepts = self.accepts;
        let only_tells_apart = accepts(Ordering::Less) == accepts(Ordering::Greater);
        let order = match (self.operand, cell, self.field.part) {
            (Operand::Count(count), _, Some(part)) => {
                dates::read(cell, &self.field, conventions, buffer)?
                    .map(|it| part.count(it).cmp(&count))
            }
            (Operand::Moment(moment), ..) => {
                dates::read(cell, &self.field, conventions, buffer)?.map(|it| it.cmp(&moment))
            }
            (Operand::TruthValues(truth), Cell::Boolean(own), _) => Some(own.cmp(&truth)),
            (Operand::Number(operand), ..) => match conventions.number(cell) {
                Some(number) => number.partial_cmp(&operand),
                None => match conventions.text(cell, buffer) {
                    text if words::is_missing(text)
                        || (only_tells_apart && !conventions.doubts(text)) =>
                    {
                        None
                    }
                    _ => return Err(conventions.no_number(&self.field.name, cell)),
                },
            },
            _ => match self.field.text(cell, conventions, buffer)? {
                "" if !self.text.is_empty() => None,
                text => Some(text.cmp(&self.text)),
            },
        };
        // A missing value differs from any other, and is neither more nor less.
        Ok(order.map_or(only_tells_apart && accepts(Ordering::Less), accepts))
    }
}
