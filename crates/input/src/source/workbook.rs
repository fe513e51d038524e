//! A sheet of a workbook: xlsx, xlsb, xls or ods.

use std::io::Cursor;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use cooccur_message::{Choice, listed, message, quoted, setting};

use super::{Input, Origin};
use crate::Problem;
use crate::columns::Records;
use crate::error::Fault;

/// The rows and columns of the largest sheet that Excel allows.
const LARGEST: (u32, u32) = (1 << 20, 1 << 14);
/// The most cells of a sheet, with the empty ones between values.
const MOST_CELLS: usize = 200_000_000;
/// The last batch has at least this many rows, so that a footer lies within it.
const TAIL: usize = 64;

type Book = Sheets<Cursor<Vec<u8>>>;
/// A row and a column, from 0.
type Place = (u32, u32);

/// Opens the sheet `wanted`, by name or position, or else the only one with a table.
pub(super) fn open(bytes: Vec<u8>, format: &str, wanted: Option<&str>) -> Result<Input, Fault> {
    let read = || {
        let bytes = Cursor::new(bytes);
        let mut book = match format {
            "xls" => Sheets::Xls(Reader::new(bytes).map_err(Problem::damaged)?),
            "xlsb" => Sheets::Xlsb(Reader::new(bytes).map_err(Problem::damaged)?),
            "ods" => Sheets::Ods(Reader::new(bytes).map_err(Problem::damaged)?),
            _ => Sheets::Xlsx(Reader::new(bytes).map_err(Problem::damaged)?),
        };
        let sheet = match wanted {
            Some(wanted) => named_sheet(&book.sheet_names(), wanted)?,
            None => only_sheet(&mut book)?,
        };
        let batches = rows(&mut book, &sheet)?;
        Ok(Input::of_rows(batches, Origin { sheet: Some(sheet), ..Origin::default() }))
    };
    catch_unwind(AssertUnwindSafe(read)).map_err(|_| Problem::damaged("it cannot be decoded"))?
}

/// Visits the first `most` cells that have a value, row by row. `None` is a formula without one.
fn visit_cells(
    book: &mut Book,
    sheet: &str,
    most: usize,
    mut visit: impl FnMut(Place, Option<Data>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Sheets::Xlsx(book) = book else {
        let range = book.worksheet_range(sheet).map_err(Problem::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        return range.used_cells().take(most).try_for_each(|(row, column, value)| {
            visit((top + row as u32, left + column as u32), Some(value.clone()))
        });
    };
    // Cell by cell, as one far-off cell would make a whole range too large to hold.
    let (mut cells, mut seen) = (book.worksheet_cells_reader(sheet).map_err(Problem::damaged)?, 0);
    while seen < most
        && let Some(cell) = cells.next_cell_with_formula_metadata().map_err(Problem::damaged)?
    {
        if cell.value != DataRef::Empty || cell.formula.is_some() {
            visit(cell.pos, (cell.value != DataRef::Empty).then(|| cell.value.into()))?;
            seen += 1;
        }
    }
    Ok(())
}

fn rows(book: &mut Book, sheet: &str) -> Result<Vec<Records>, Fault> {
    let mut merged = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet).map_err(Problem::damaged)?,
        Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(sheet).map_err(Problem::damaged)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet).map_err(Problem::damaged)?,
        Sheets::Ods(_) => Vec::new(),
    };
    merged.sort_unstable_by_key(|range| range.start);
    let mut sheet_rows = SheetRows::default();
    visit_cells(book, sheet, usize::MAX, |(row, column), value| {
        let uncomputed = message!("this row has a formula whose value is not stored")
            .remedy("open the workbook in a spreadsheet program and save it again");
        let value = value.ok_or_else(|| Fault::at(row.into(), uncomputed))?;
        let range = merged.binary_search_by_key(&(row, column), |range| range.start);
        sheet_rows.put((row, column), &value, range.ok().map(|at| merged[at]))
    })?;
    sheet_rows.finish()
}

/// Gathers cells into rows, and gives each row of a merged range its value.
#[derive(Default)]
struct SheetRows {
    batches: Vec<Records>,
    /// The rows since the last batch, the open one last.
    recent: Vec<Vec<String>>,
    row: u32,
    cells: usize,
    /// The merged ranges that reach further down, with their values.
    merged: Vec<(Dimensions, String)>,
}

impl SheetRows {
    fn put(&mut self, place: Place, value: &Data, range: Option<Dimensions>) -> Result<(), Fault> {
        if place.0 < self.row || place.0 >= LARGEST.0 || place.1 >= LARGEST.1 {
            return Err(Fault::at(self.row.into(), Problem::damaged("a cell is out of place")));
        }
        while self.recent.is_empty() || self.row < place.0 {
            self.start_row()?;
        }
        let text = text(value);
        let mut range = range.unwrap_or(Dimensions { start: place, end: place });
        // A title is merged across its table, and must not look like a header.
        range.end.1 =
            if matches!(value, Data::String(_)) { place.1 } else { range.end.1.min(LARGEST.1) };
        self.fill(range, &text);
        self.merged.extend((range.end.0 > self.row).then_some((range, text)));
        Ok(())
    }

    fn fill(&mut self, range: Dimensions, text: &str) {
        let row = self.recent.last_mut().expect("a row is open");
        let columns = range.start.1 as usize..range.end.1.max(range.start.1) as usize + 1;
        self.cells += columns.end.saturating_sub(row.len());
        row.resize(row.len().max(columns.end), String::new());
        row[columns].fill(text.to_owned());
    }

    fn start_row(&mut self) -> Result<(), Fault> {
        if self.cells > MOST_CELLS {
            return Err(message!("a sheet has at most 200 million cells")
                .remedy("export it as CSV")
                .into());
        }
        self.row += u32::from(!self.recent.is_empty());
        if self.recent.len() == 2 * TAIL {
            self.flush(TAIL);
        }
        self.recent.push(Vec::new());
        let mut merged = mem::take(&mut self.merged);
        merged.iter().for_each(|(range, text)| self.fill(*range, text));
        merged.retain(|(range, _)| range.end.0 > self.row);
        self.merged = merged;
        Ok(())
    }

    /// Moves the first `count` of the recent rows to a batch.
    fn flush(&mut self, count: usize) {
        if self.batches.last().is_none_or(Records::is_full) {
            self.batches.push(Records::default());
        }
        let batch = self.batches.last_mut().expect("just ensured");
        for row in self.recent.drain(..count) {
            row.iter().for_each(|cell| batch.push_text(cell));
            batch.end_row();
        }
    }

    fn finish(mut self) -> Result<Vec<Records>, Fault> {
        while !self.merged.is_empty() && self.row < LARGEST.0 {
            self.start_row()?;
        }
        self.flush(self.recent.len());
        Ok(self.batches)
    }
}

fn text(value: &Data) -> String {
    match value {
        Data::DateTime(time) if !time.is_duration() => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let fraction = if milli > 0 { format!(".{milli:03}") } else { String::new() };
            let clock = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
            match time.as_f64() {
                0.0..1.0 => clock,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        // A formula that failed has no value.
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}

fn named_sheet(known: &[String], wanted: &str) -> Result<String, Problem> {
    let by_name = known.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
    let by_position = || known.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let unknown = || {
        message!("{} {} matches none of {}", setting("sheet"), quoted(wanted), listed(known, 30))
    };
    Ok(by_name.or_else(by_position).ok_or_else(unknown)?.clone())
}

/// The one visible sheet that has several columns, or else the one that has anything.
fn only_sheet(book: &mut Book) -> Result<String, Fault> {
    const CELLS_LOOKED_AT: usize = 1000;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let mut columns = Vec::new();
            visit_cells(book, &sheet.name, CELLS_LOOKED_AT, |(_, column), _| {
                columns.push(column);
                Ok(())
            })?;
            let is_table = |first| columns.iter().any(|column| column != first);
            sheets.extend(columns.first().map(|first| (is_table(first), sheet.name)));
        }
    }
    if sheets.iter().any(|&(is_table, _)| is_table) {
        sheets.retain(|&(is_table, _)| is_table);
    }
    let choice =
        |(_, name): &(bool, String)| Choice::new([setting("sheet").text(name)], "reads this sheet");
    match &sheets[..] {
        [] => Err(Problem::NoBaskets(Box::default()).into()),
        [(_, name)] => Ok(name.clone()),
        _ => {
            Err(Problem::ambiguous("several sheets hold data", sheets.iter().take(30).map(choice))
                .into())
        }
    }
}
