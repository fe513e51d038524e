//! One value of any source, and what it says.

use std::fmt::{self, Write};
use std::ptr;

use cooccur_message::{Choice, Message, message, quoted, setting};
use cooccur_table::{number, words};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{Column, trim};
use crate::{FileOptions, Problem, Separator};

pub(crate) const SECONDS_PER_DAY: i64 = 86_400;

/// One value. It displays as what a text file would hold.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "arrow"), expect(dead_code, reason = "only Arrow has all types"))]
pub(crate) enum Cell<'a> {
    Missing,
    Boolean(bool),
    Integer(i64),
    /// Kept apart, as 0.1 in single precision is 0.10000000149 in double.
    Single(f32),
    Real(f64),
    Time(Time),
    Text(&'a str),
    /// Some rows of another column.
    List(&'a dyn Column, u32, u32),
    /// The row of a column of a rarer type, such as decimals, which spells it out on demand.
    Spelled(&'a dyn Spell, usize),
    /// A structure, which is no item, id or number.
    Unreadable,
}

/// A column that writes its values as text.
pub(crate) trait Spell: Sync {
    fn spell(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// A date and a time on the local clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Time {
    /// Since the start of 1970.
    pub(crate) seconds: i64,
    pub(crate) nanoseconds: u32,
    /// It is only a date.
    pub(crate) is_day: bool,
}

impl Time {
    pub(crate) fn day(self) -> i64 {
        self.seconds.div_euclid(SECONDS_PER_DAY)
    }

    pub(crate) fn civil(self) -> Option<DateTime> {
        Some(Offset::UTC.to_datetime(Timestamp::new(self.seconds, self.nanoseconds as i32).ok()?))
    }
}

impl PartialEq for Cell<'_> {
    /// Equal cells have the same text. Some with the same text are not equal.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Missing, Self::Missing) => true,
            (Self::Boolean(one), Self::Boolean(other)) => one == other,
            (Self::Integer(one), Self::Integer(other)) => one == other,
            (Self::Single(one), Self::Single(other)) => one.to_bits() == other.to_bits(),
            (Self::Real(one), Self::Real(other)) => one.to_bits() == other.to_bits(),
            (Self::Time(one), Self::Time(other)) => one == other,
            (Self::Text(one), Self::Text(other)) => ptr::eq(one, other) || one == other,
            _ => false,
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Missing => Ok(()),
            Self::Single(value) if value.is_nan() => Ok(()),
            Self::Real(value) if value.is_nan() => Ok(()),
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            // Ids with gaps are often stored as floats, and 17850.0 displays as 17850.
            Self::Single(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Time(time) => match time.civil() {
                Some(civil) if civil == civil.start_of_day() => civil.date().fmt(f),
                Some(civil) => write!(f, "{} {}", civil.date(), civil.time()),
                None => time.seconds.fmt(f),
            },
            Self::Text(text) => f.write_str(text),
            Self::List(column, start, end) => {
                let items = (start..end).map(|at| column.cell(at as usize).to_string());
                serde_json::Value::from_iter(items).fmt(f)
            }
            Self::Spelled(column, row) => column.spell(row, f),
            Self::Unreadable => f.write_str("…"),
        }
    }
}

/// A cell of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Present,
    Absent,
    Missing,
}

impl Mark {
    /// Reads true or false, a quantity, or a missing value.
    pub(crate) fn of(cell: &str) -> Option<Self> {
        // Whichever the decimal mark is, the sign is the same.
        match number::parse(cell, '.').map(|quantity| quantity > 0.0).or_else(|| words::truth(cell))
        {
            Some(is_present) => Some(if is_present { Self::Present } else { Self::Absent }),
            None => words::is_missing(cell).then_some(Self::Missing),
        }
    }
}

/// How one source writes missing values and numbers.
#[derive(Clone, Debug)]
pub(crate) struct Conventions {
    /// The cells that count as empty.
    pub(crate) missing: Vec<String>,
    pub(crate) decimal_mark: char,
    /// The marks that may also group thousands, as nothing has shown what they do. A number that
    /// depends on that is no number.
    pub(crate) doubted_marks: &'static [char],
}

impl Conventions {
    /// Those of a source with this `separator`, whose numbers have `shown` their decimal mark or not.
    pub(crate) fn new(
        options: &FileOptions,
        separator: Option<Separator>,
        shown: impl FnOnce() -> Option<char>,
    ) -> Self {
        let given = options.decimal_comma.map(|is_comma| if is_comma { ',' } else { '.' });
        let (decimal_mark, doubted_marks): (_, &[char]) = match (given.or_else(shown), separator) {
            (Some(mark), Some(_)) => (mark, &[]),
            // Other sources hand their own numbers over with a point.
            (_, None) => (given.unwrap_or('.'), &[]),
            (None, Some(Separator::SEMICOLON)) => (',', &[',', '.']),
            (None, Some(_)) => ('.', &[',']),
        };
        Self { missing: options.missing.clone(), decimal_mark, doubted_marks }
    }

    /// Whether `text` is a number that could be read in two ways.
    pub(crate) fn doubts(&self, text: &str) -> bool {
        text.contains(self.doubted_marks) && number::is_ambiguous(text)
    }

    /// Why `cell`, in the column called `name`, is no number.
    #[cold]
    pub(crate) fn no_number(&self, name: &str, cell: Cell<'_>) -> Problem {
        let text = cell.to_string();
        let found = message!("column {} has {}", quoted(name), quoted(trim(&text)));
        if self.doubts(trim(&text)) {
            return Self::fraction_or_thousands(found);
        }
        message!("{}, which is not a number", found)
            .remedy("correct it")
            .remedy(message!("declare it with {}", setting("missing")))
            .remedy(message!("leave the column out with {}", setting("ignore_col")))
            .into()
    }

    /// The question about a doubted number, of which `found` tells.
    pub(crate) fn fraction_or_thousands(found: Message) -> Problem {
        let choices = [(false, "1,234 is a thousand and more"), (true, "1,234 is a fraction")].map(
            |(is_comma, effect)| Choice::new([setting("decimal_comma").switch(is_comma)], effect),
        );
        Problem::ambiguous(message!("{}, and no number shows the decimal mark", found), choices)
    }

    /// `text`, or nothing if it is declared missing.
    #[inline(always)]
    pub(crate) fn unless_missing<'a>(&self, text: &'a str) -> &'a str {
        let is_missing = words::is_failure(text) || self.missing.iter().any(|it| it == text);
        if is_missing { "" } else { text }
    }

    /// The text of a cell, trimmed, or nothing if it is missing.
    #[inline(always)]
    pub(crate) fn text<'a>(&self, cell: Cell<'a>, buffer: &'a mut String) -> &'a str {
        fn spelled<'a>(cell: Cell<'_>, buffer: &'a mut String) -> &'a str {
            buffer.clear();
            match cell {
                Cell::Integer(value) => buffer.push_str(itoa::Buffer::new().format(value)),
                other => write!(buffer, "{other}").expect("a string takes any text"),
            }
            buffer
        }
        self.unless_missing(trim(if let Cell::Text(text) = cell {
            text
        } else {
            spelled(cell, buffer)
        }))
    }

    /// The number in a cell, or NaN if it is missing.
    #[inline]
    pub(crate) fn number(&self, cell: Cell<'_>) -> Option<f64> {
        match cell {
            Cell::Missing => Some(f64::NAN),
            Cell::Boolean(value) => Some(u8::from(value).into()),
            Cell::Integer(value) if self.missing.is_empty() => Some(value as f64),
            Cell::Single(value) if self.missing.is_empty() => Some(value.into()),
            Cell::Real(value) if self.missing.is_empty() => Some(value),
            other => match self.text(other, &mut String::new()) {
                "" => Some(f64::NAN),
                text if self.doubts(text) => None,
                text => number::parse(text, self.decimal_mark),
            },
        }
    }

    #[inline]
    pub(crate) fn mark(&self, cell: Cell<'_>) -> Option<Mark> {
        match cell {
            Cell::Text(text) => Mark::of(self.unless_missing(trim(text))),
            other => self.number(other).map(|quantity| match quantity > 0.0 {
                true => Mark::Present,
                false if quantity.is_nan() => Mark::Missing,
                false => Mark::Absent,
            }),
        }
    }
}
