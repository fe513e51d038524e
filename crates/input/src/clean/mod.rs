//! The second stage: finding the header, and telling the rows of data from those around them.

pub(crate) mod dates;
mod fields;
mod filter;
mod footer;
mod header;
mod line;
mod rows;
mod sample;
mod titles;

pub(crate) use dates::is_date;
pub(crate) use fields::{Field, Finder};
pub(crate) use filter::Filter;
pub(crate) use footer::{SUBTOTALS, TOTALS};
pub(crate) use header::{Expected, Hints, is_echoed, numbered_from};
pub(crate) use line::{Line, has_digit, is_binary, is_number, lines_up};
pub(crate) use rows::{Cleaner, Cleaning, Seen};
pub(crate) use sample::{Sample, Top};
