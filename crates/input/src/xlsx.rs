//! A sheet of an Excel workbook.

use std::io::Cursor;
use std::iter;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::error::Fault;
use super::input::{Input, Origin};
use crate::argument;

use super::{Problem, Records};

/// The rows and columns of the largest sheet that Excel allows.
const LARGEST: (u32, u32) = (1 << 20, 1 << 14);

/// A workbook, and the sheet to read.
pub(crate) struct Workbook {
    book: Xlsx<Cursor<Vec<u8>>>,
    sheet: String,
}

impl Workbook {
    /// Opens the sheet `wanted`, by name or position, or else the only one with a table.
    pub(crate) fn open(bytes: Vec<u8>, wanted: Option<&str>) -> Result<Self, Problem> {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
        let sheet = match wanted {
            Some(wanted) => named_sheet(book.sheet_names(), wanted)?,
            None => only_sheet(&mut book)?,
        };
        Ok(Self { book, sheet })
    }

    pub(crate) fn input(&mut self) -> Result<Input<'_>, Fault> {
        // Cell by cell, as one far-off cell would make a whole range too large to hold.
        let mut cells = self.book.worksheet_cells_reader(&self.sheet).map_err(Problem::damaged)?;
        let mut cells = iter::from_fn(move || cells.next_cell().transpose())
            .filter(|cell| !matches!(cell, Ok(cell) if *cell.get_value() == DataRef::Empty))
            .peekable();
        let mut row = 0;
        let mut next_batch = move || {
            let (mut records, mut filled_rows) = (Records::default(), 0);
            while cells.peek().is_some() && (!records.is_full() || filled_rows == 0) {
                let mut column = 0;
                while let Some(cell) = cells
                    .next_if(|c| !matches!(c, Ok(c) if c.get_position().0 > row && row < LARGEST.0))
                {
                    let cell = cell.map_err(Problem::damaged)?;
                    let (own_row, own_column) = cell.get_position();
                    if own_row != row || !(column..LARGEST.1).contains(&own_column) {
                        return Err(Problem::damaged(format_args!(
                            "a cell is out of place in row {}",
                            row + 1
                        )));
                    }
                    (column..own_column).for_each(|_| records.push_text(""));
                    push(cell.get_value(), &mut records);
                    column = own_column + 1;
                }
                records.end_row();
                (row, filled_rows) = (row + 1, filled_rows + column.min(1));
            }
            Ok((records.len() > 0).then_some(records))
        };
        let origin = Origin::Sheet(self.sheet.clone());
        Input::from_cells(
            origin,
            Records::default(),
            iter::from_fn(move || next_batch().transpose()),
        )
    }
}

fn push(value: &DataRef, records: &mut Records) {
    match value {
        DataRef::Int(number) => records.push_cell(number),
        DataRef::Float(number) => records.push_cell(number),
        DataRef::Bool(truth) => records.push_cell(truth),
        DataRef::SharedString(text) => records.push_text(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            records.push_text(text);
        }
        DataRef::DateTime(time) if time.is_duration() => records.push_cell(time.as_f64()),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format_args!("{year}-{month:02}-{day:02}");
            let clock = format_args!("{hour:02}:{minute:02}:{second:02}");
            match time.as_f64() {
                0.0..1.0 => records.push_cell(clock),
                days if days.fract() == 0.0 => records.push_cell(date),
                _ => records.push_cell(format_args!("{date} {clock}")),
            }
        }
        DataRef::Error(error) => records.push_cell(error),
        DataRef::Empty => records.push_text(""),
    }
}

fn named_sheet(known: Vec<String>, wanted: &str) -> Result<String, Problem> {
    let by_name = known.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
    let by_position = || known.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let found = by_name.or_else(by_position).cloned();
    found.ok_or(Problem::NotFound { option: "--sheet", name: wanted.into(), known })
}

/// The one visible sheet that has several columns, or else the one that has anything.
fn only_sheet(book: &mut Xlsx<Cursor<Vec<u8>>>) -> Result<String, Problem> {
    const CELLS_LOOKED_AT: usize = 1000;
    let mut sheets = Vec::new();
    for (position, sheet) in (1..).zip(book.sheets_metadata().to_vec()) {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(Problem::damaged)?;
        let cells = iter::from_fn(|| reader.next_cell().transpose());
        let filled =
            cells.filter(|cell| !matches!(cell, Ok(cell) if *cell.get_value() == DataRef::Empty));
        let columns =
            filled.take(CELLS_LOOKED_AT).map(|cell| cell.map(|cell| cell.get_position().1));
        let columns: Vec<u32> = columns.collect::<Result<_, _>>().map_err(Problem::damaged)?;
        if let Some(first) = columns.first() {
            sheets.push((columns.iter().any(|column| column != first), position, sheet.name));
        }
    }
    if sheets.iter().any(|&(is_table, ..)| is_table) {
        sheets.retain(|&(is_table, ..)| is_table);
    }
    let choice = |(_, position, name): &(bool, usize, String)| {
        let name = argument(name).unwrap_or_else(|| position.to_string());
        (format!("--sheet {name}"), "reads this sheet")
    };
    match &sheets[..] {
        [] => Err(Problem::NoBaskets(Box::default())),
        [(.., name)] => Ok(name.clone()),
        _ => {
            Err(Problem::ambiguous("several sheets hold data", sheets.iter().take(30).map(choice)))
        }
    }
}
