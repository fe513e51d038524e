//! The one cleaning of rows, which every reading sees its data through.

use std::ops::RangeInclusive;

use cooccur_message::{counted, message, quoted, setting};

use super::filter::Filter;
use super::footer::{self, is_decoration, is_total};
use crate::columns::{Cell, Conventions, Grid, Records, Row};
use crate::error::RowFault;
use crate::{Dropped, Problem, Separator};

/// How to tell the rows of data from the others.
#[derive(Clone)]
pub(crate) struct Cleaning {
    /// The names in the header, if there is one.
    pub(crate) header: Option<Vec<String>>,
    /// A row like the header is a copy of it, as joining files leaves.
    pub(crate) drops_copies: bool,
    /// The rows above this one are not data.
    pub(crate) first_row: usize,
    /// How many cells a row has, unless rows are baskets.
    pub(crate) width: Option<RangeInclusive<usize>>,
    /// Each row is a basket, and each of its cells an item.
    pub(crate) is_plain: bool,
    pub(crate) has_footer: bool,
    /// A row that starts with `#` is no data.
    pub(crate) has_comments: bool,
    /// A row whose cells are all empty is a row, as it is in a table without ids.
    pub(crate) keeps_empty_rows: bool,
    pub(crate) totals: Option<Totals>,
    pub(crate) filters: Vec<Filter>,
    pub(crate) conventions: Conventions,
}

/// The column in which a row of totals says that it is one.
#[derive(Clone)]
pub(crate) struct Totals {
    pub(crate) column: usize,
    pub(crate) name: String,
    /// It holds codes, so a word for totals is none of its values.
    pub(crate) holds_codes: bool,
}

/// What the cleaning met.
#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) dropped: Dropped,
    /// A row of data has a word for totals where a row of totals has it.
    has_total_as_value: bool,
}

impl Seen {
    pub(crate) fn and(mut self, more: Self) -> Self {
        self.dropped += more.dropped;
        self.has_total_as_value |= more.has_total_as_value;
        self
    }

    /// Stops if what was dropped as totals may have been data.
    pub(crate) fn check(&self) -> Result<(), Problem> {
        let doubt =
            message!("the last row looks like totals, but rows above start with such a word too")
                .remedy("remove the rows of totals")
                .remedy("move the last row up if it is data");
        if self.has_total_as_value && self.dropped.totals > 0 { Err(doubt.into()) } else { Ok(()) }
    }
}

/// One thread's cleaning of one file.
pub(crate) struct Cleaner<'a> {
    cleaning: &'a Cleaning,
    separator: Option<Separator>,
    rows: Vec<u32>,
    pub(crate) seen: Seen,
}

impl<'a> Cleaner<'a> {
    pub(crate) fn new(cleaning: &'a Cleaning, separator: Option<Separator>) -> Self {
        Self { cleaning, separator, rows: Vec::new(), seen: Seen::default() }
    }

    /// The rows of `grid`, from `first_row` on, that are data. A footer is sought if it `is_last`.
    pub(crate) fn clean(
        &mut self,
        grid: &mut Grid,
        first_row: usize,
        is_last: bool,
    ) -> Result<&[u32], RowFault> {
        let cleaning = self.cleaning;
        if let Grid::Text(records) = grid {
            self.check_quotes(records)?;
            if self.separator == Some(Separator::SPACE) && !cleaning.is_plain {
                *records = records.filtered(|_, _, cell| !cell.is_empty());
            }
        }
        let end = if is_last { self.drop_footer(grid, first_row) } else { grid.len() };
        self.rows.clear();
        match &*grid {
            Grid::Text(records) if !cleaning.is_plain => {
                for at in first_row..end {
                    if self.is_data(records.row(at)).map_err(|problem| (at, problem))? {
                        self.rows.push(at as u32);
                    }
                }
            }
            _ => self.rows.extend(first_row as u32..end as u32),
        }
        for filter in &cleaning.filters {
            let before = self.rows.len();
            filter.retain(grid, &mut self.rows, &cleaning.conventions)?;
            self.seen.dropped.unwanted_rows += (before - self.rows.len()) as u64;
        }
        self.check_for_totals(grid)?;
        Ok(&self.rows)
    }

    /// Where the data of a file's last rows ends.
    fn drop_footer(&mut self, grid: &Grid, first_row: usize) -> usize {
        let cleaning = self.cleaning;
        let width = cleaning.width.as_ref().map_or(0, |width| *width.start());
        let totals = cleaning.totals.as_ref().map(|totals| totals.column);
        let mut end = footer::start(grid, first_row, width, totals, cleaning.has_footer);
        let is_empty_line = |row: usize| matches!(grid, Grid::Text(it) if it.row(row).len() <= 1 && it.row(row).is_blank());
        while end > first_row && !cleaning.is_plain && is_empty_line(end - 1) {
            end -= 1;
        }
        for row in end..grid.len() {
            let dropped = &mut self.seen.dropped;
            *match grid {
                _ if totals.is_some_and(|column| footer::sums_up(grid, row, column)) => {
                    &mut dropped.totals
                }
                Grid::Text(records) if records.row(row).is_blank() => &mut dropped.blank_rows,
                _ => &mut dropped.remarks,
            } += 1;
        }
        end
    }

    #[inline]
    fn is_data(&mut self, row: Row) -> Result<bool, Problem> {
        let (cleaning, dropped, first) = (self.cleaning, &mut self.seen.dropped, row.cell(0));
        let is_copy = |header: &Vec<String>| {
            header[0] == first && (1..header.len()).all(|column| header[column] == row.cell(column))
        };
        let count = match () {
            () if first.is_empty() && row.is_blank() => {
                // An empty line has too few cells to be a row, unless there is just one column.
                let is_row =
                    cleaning.width.as_ref().is_some_and(|width| row.len().max(1) >= *width.start());
                if cleaning.keeps_empty_rows && is_row {
                    dropped.kept_empty_rows += 1;
                    return Ok(true);
                }
                &mut dropped.blank_rows
            }
            () if cleaning.drops_copies && cleaning.header.as_ref().is_some_and(is_copy) => {
                &mut dropped.headers
            }
            () if is_decoration(row, first)
                || (cleaning.has_comments && first.starts_with('#')) =>
            {
                &mut dropped.remarks
            }
            () => {
                return cleaning
                    .width
                    .as_ref()
                    .map_or(Ok(()), |it| check_width(row, it))
                    .map(|()| true);
            }
        };
        *count += 1;
        Ok(false)
    }

    /// Stops at totals in the middle of a file, which would be read as a basket of everything.
    fn check_for_totals(&mut self, grid: &Grid) -> Result<(), RowFault> {
        let Some(Totals { column, name, holds_codes }) = &self.cleaning.totals else {
            return Ok(());
        };
        // The first cell of another type shows that the column holds no words.
        let with_word = |&row: &u32| match grid.cell(row as usize, *column) {
            Cell::Text(text) => Some(is_total(text).then_some(row as usize)),
            Cell::Missing => Some(None),
            _ => None,
        };
        let mut rows = self.rows.iter().map_while(with_word).flatten();
        let Some(row) = rows.find(|&row| !holds_codes || footer::sums_up(grid, row, *column))
        else {
            return Ok(());
        };
        self.seen.has_total_as_value = true;
        let word = grid.cell(row, *column).to_string();
        let doubt = message!("{} stands among the ids, like a row of totals", quoted(&word))
            .remedy("remove such rows")
            .remedy(message!(
                "leave them out with {}",
                setting("where").text(format!("{name}!={word}"))
            ));
        if *holds_codes { Err((row, doubt.into())) } else { Ok(()) }
    }

    /// Stops at two stray quotes, between which whole rows would become one cell.
    fn check_quotes(&self, records: &Records) -> Result<(), RowFault> {
        /// No label has more line breaks.
        const MOST_BREAKS: usize = 3;
        let Some(separator) = self.separator.map(|it| char::from(it.0)) else { return Ok(()) };
        for &(at, _) in &records.inner_breaks {
            let row = records.row(at);
            for cell in row.cells() {
                let lines = || cell.split(['\n', '\r']).filter(|line| !line.is_empty());
                let (breaks, separators) =
                    (lines().count().max(1) - 1, cell.matches(separator).count());
                let holds_rows = match self.cleaning.width {
                    Some(_) => separators == breaks * (row.len() - 1) && separators >= 2,
                    None => {
                        breaks > MOST_BREAKS
                            || lines().filter(|it| it.contains(separator)).count() >= 2
                    }
                };
                if holds_rows {
                    let cause = message!(
                        "a quote opens here and takes {} into one cell",
                        counted(breaks + 1, "line")
                    );
                    let remedy = "remove it, or write it twice within quotes (\"\") if it belongs to a label";
                    return Err((at, cause.remedy(remedy).into()));
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn check_width(row: Row, width: &RangeInclusive<usize>) -> Result<(), Problem> {
    let is_long = (*width.end()..row.len()).any(|column| !row.cell(column).is_empty());
    if row.len() >= *width.start() && !is_long { Ok(()) } else { Err(misfit(row, width)) }
}

#[cold]
fn misfit(row: Row, width: &RangeInclusive<usize>) -> Problem {
    let (columns, remedy) = match row.len() < *width.start() {
        true => (*width.start(), "if the file is not cut short, complete or remove the row"),
        false => (*width.end(), "put quotes around a cell that holds the separator"),
    };
    let (cells, columns) = (counted(row.len(), "cell"), counted(columns, "column"));
    message!("this row has {}, but the table has {}", cells, columns).remedy(remedy).into()
}
