//! Dates as people write them, and their parts.

use std::fmt;

use cooccur_message::{Choice, message, quoted, setting};
use cooccur_table::words;
use jiff::civil::DateTime;

use super::fields::Field;
use crate::columns::{Cell, Conventions};
use crate::{DateOrder, Problem};

/// A date whose parts show how parts are written.
pub(super) const EXAMPLE: DateTime = DateTime::constant(2025, 3, 14, 9, 0, 0, 0);
pub(crate) const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// A year of two digits below this is one of the 2000s, as in POSIX.
const FIRST_OF_1900S: i32 = 69;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DatePart {
    Hour,
    Weekday,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl DatePart {
    const ALL: [(Self, &str); 7] = [
        (Self::Hour, "hour"),
        (Self::Weekday, "weekday"),
        (Self::Day, "day"),
        (Self::Week, "week"),
        (Self::Month, "month"),
        (Self::Quarter, "quarter"),
        (Self::Year, "year"),
    ];

    /// Those that are stretches of several days, the shortest first.
    pub(crate) const STRETCHES: [Self; 4] = [Self::Week, Self::Month, Self::Quarter, Self::Year];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Its label in `time`. A day, a week, a month and a quarter carry their year.
    pub(crate) fn of(self, time: DateTime) -> impl fmt::Display {
        let (count, year) = (self.count(time), time.year());
        fmt::from_fn(move |f| match self {
            Self::Hour | Self::Year => write!(f, "{count}"),
            Self::Weekday => f.write_str(WEEKDAYS[count as usize - 1]),
            Self::Day => write!(f, "{}", time.date()),
            Self::Week => write!(f, "{}-W{count:02}", time.date().iso_week_date().year()),
            Self::Month => write!(f, "{year}-{count:02}"),
            Self::Quarter => write!(f, "{year}-Q{count}"),
        })
    }

    /// Whether `text` is written like its labels.
    pub(super) fn is_label(self, text: &str) -> bool {
        let form = |label: &str| label.replace(|c: char| c.is_ascii_digit(), "0");
        form(text) == form(&self.of(EXAMPLE).to_string())
    }

    /// Its number in `time`, such as 3 for March, or 1 for Monday.
    pub(super) fn count(self, time: DateTime) -> i32 {
        match self {
            Self::Hour => time.hour().into(),
            Self::Weekday => time.weekday().to_monday_one_offset().into(),
            Self::Day => time.day().into(),
            Self::Week => time.date().iso_week_date().week().into(),
            Self::Month => time.month().into(),
            Self::Quarter => (i32::from(time.month()) + 2) / 3,
            Self::Year => time.year().into(),
        }
    }

    /// The number that `text` gives for it, as `3`, `Q3`, `March` and `Wed` do.
    pub(super) fn count_in(self, text: &str) -> Option<i32> {
        text.parse().ok().or_else(|| match self {
            Self::Weekday => number_of(text, &WEEKDAYS),
            Self::Month => number_of(text, &MONTHS),
            Self::Quarter => text.strip_prefix(['Q', 'q'])?.parse().ok(),
            Self::Week => text.strip_prefix(['W', 'w'])?.parse().ok(),
            _ => None,
        })
    }
}

fn number_of(word: &str, names: &[&str]) -> Option<i32> {
    let start = word.get(..3)?;
    Some(names.iter().position(|name| name.eq_ignore_ascii_case(start))? as i32 + 1)
}

/// `sold:month` as the column and the part.
pub(super) fn split_part(name: &str) -> (&str, Option<DatePart>) {
    let split = name.rsplit_once(':').and_then(|(column, word)| {
        let (part, _) = DatePart::ALL.into_iter().find(|(_, it)| it.eq_ignore_ascii_case(word))?;
        Some((column, Some(part)))
    });
    split.unwrap_or((name, None))
}

/// A text as a date and a time of day, either of which may be empty.
fn halves(text: &str) -> (&str, &str) {
    let Some(colon) = text.find(':') else { return (text, "") };
    let (date, clock) =
        text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (date.trim_end_matches([' ', 'T', ',']), clock)
}

/// The year, the month and the day. `order` only counts where the date does not show its own.
fn calendar(date: &str, order: DateOrder) -> Option<[i32; 3]> {
    let mut fields = date.split(['-', '/', '.', ' ', ',']).filter(|field| !field.is_empty());
    let number = |field: &str| field.parse::<u16>().ok().map(i32::from);
    let month = |field: &str| number(field).or_else(|| number_of(field, &MONTHS));
    let [year, own_month, day] = match [(); 4].map(|()| fields.next()) {
        [Some(all), None, ..] if all.len() == 8 && all.is_ascii() => {
            [&all[..4], &all[4..6], &all[6..]]
        }
        [Some(a), Some(b), Some(c), None] => match (number(a), number(b)) {
            (Some(_), _) if a.len() == 4 => [a, b, c],
            (None, _) => [c, a, b],
            (_, Some(_)) if order == DateOrder::Mdy && !date.contains('.') => [c, a, b],
            _ => [c, b, a],
        },
        _ => return None,
    };
    let year = match (number(year)?, year.len()) {
        (year, 4) => year,
        (year @ ..FIRST_OF_1900S, 2) => 2000 + year,
        (year, 2) => 1900 + year,
        _ => return None,
    };
    Some([year, month(own_month)?, number(day)?])
}

/// The hour, the minute and the second. Any offset from UTC is left aside.
fn clock(text: &str) -> Option<[i32; 3]> {
    let mut fields = text.split(':').map(|field| {
        field[..field.find(|c: char| !c.is_ascii_digit()).unwrap_or(field.len())].parse::<u8>()
    });
    let [hour, minute, second] =
        [(); 3].map(|()| fields.next().unwrap_or(Ok(0)).ok().map(i32::from));
    let hour = match text.as_bytes() {
        [] => return Some([0; 3]),
        [.., b'a' | b'A', b'm' | b'M'] => hour? % 12,
        [.., b'p' | b'P', b'm' | b'M'] => hour? % 12 + 12,
        _ => hour?,
    };
    Some([hour, minute?, second?])
}

pub(crate) fn parse(text: &str, order: DateOrder) -> Option<DateTime> {
    let (date, time) = halves(text);
    at(calendar(date, order)?, clock(time)?)
}

fn at([year, month, day]: [i32; 3], [hour, minute, second]: [i32; 3]) -> Option<DateTime> {
    let small = |number: i32| i8::try_from(number).ok();
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(small);
    DateTime::new(year.try_into().ok()?, month?, day?, hour?, minute?, second?, 0).ok()
}

/// A date such as `2025-03-14` or `2025-03-14 09:30`, and whether it is only a day.
pub(super) fn parse_iso(text: &str) -> Option<(DateTime, bool)> {
    let time = parse(text, DateOrder::Dmy).filter(|_| text.as_bytes().get(4) == Some(&b'-'))?;
    Some((time, !text.contains(':')))
}

/// Whether `text` is a date or a time of day, and no mere number.
pub(crate) fn is_date(text: &str) -> bool {
    let is_time = matches!(halves(text), ("", time) if clock(time).is_some());
    text.contains(['-', '/', '.', ':'])
        && (is_time || ORDERS.iter().any(|&it| parse(text, it).is_some()))
}

/// The day in a `cell` as it is written, without its time. It need not be one.
pub(crate) fn day_text<'a>(
    cell: Cell<'a>,
    conventions: &Conventions,
    buffer: &'a mut String,
) -> &'a str {
    halves(conventions.text(cell, buffer)).0
}

/// The date in a `cell` of `field`, unless it is missing.
pub(super) fn read(
    cell: Cell,
    field: &Field,
    conventions: &Conventions,
    buffer: &mut String,
) -> Result<Option<DateTime>, Problem> {
    let no_date = |text: &str, lacks: &str| {
        let cause =
            message!("{} needs {}, and this row has {}", quoted(&field.name), lacks, quoted(text));
        Err(cause.remedy("write dates as in 2025-03-14 09:30").into())
    };
    let wants_hour = field.part == Some(DatePart::Hour);
    let text = match cell {
        Cell::Time(time) if !(time.is_day && wants_hour) => return Ok(time.civil()),
        _ => conventions.text(cell, buffer),
    };
    if words::is_missing(text) {
        return Ok(None);
    }
    if wants_hour {
        // A workbook shows midnight as its date alone.
        let time = Some(halves(text).1).filter(|_| is_date(text)).and_then(clock);
        return time
            .and_then(|time| at([2000, 1, 1], time))
            .map_or_else(|| no_date(text, "a time"), |it| Ok(Some(it)));
    }
    match field.order.map_or_else(|| ORDERS.map(|it| parse(text, it)), |it| [parse(text, it); 2]) {
        [Some(one), Some(other)] if one != other => Err(day_or_month(field, text)),
        [None, None] => no_date(text, "a date"),
        [one, other] => Ok(one.or(other)),
    }
}

pub(crate) fn day_or_month(field: &Field, text: &str) -> Problem {
    let choices = [("dmy", "the day comes first"), ("mdy", "the month comes first")]
        .map(|(order, effect)| Choice::new([setting("date_order").text(order)], effect));
    let doubt = format!(
        "{} has dates such as {}, which can be read in two ways",
        quoted(&field.name),
        quoted(text)
    );
    Problem::ambiguous(doubt, choices)
}
