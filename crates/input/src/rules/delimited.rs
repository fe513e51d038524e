//! Saved patterns in CSV and TSV.

use std::io::Read;

use cooccur_patterns::{Column, Control, Kind, ValueType};
use csv::StringRecord;

use super::blocks::{self, Block, Cutter};
use super::numbers::{self, Numbers, STORED, TELLING};
use super::part::{Fault, ONLY_FOR_EXPORT, Part, Wanted};
use cooccur_message::quoted;

const CUTTER: Cutter = Cutter { cut, limit_mib: 16, remedy: "is this a file of rules?" };

/// `opening` is a copy of the first bytes of `input`.
pub(super) fn read(
    input: impl Read,
    opening: &[u8],
    wanted: Wanted,
    control: &Control,
) -> Result<Vec<Part>, Fault> {
    let found = b",\t;|".iter().filter_map(|&separator| Header::find(opening, separator, wanted));
    // A header with one column is found with any separator, and then the first one stands.
    let header = found.min_by_key(|header| (header.end, usize::MAX - header.columns.len()));
    let header = header.ok_or_else(|| Fault::new(Some(1), ONLY_FOR_EXPORT))?;
    blocks::parse(input, &CUTTER, control, |block| header.parse(block, wanted))
}

/// After the last line end that is outside quotes. If there is none, a quote is just a character,
/// as it can be in TSV.
fn cut(text: &[u8]) -> Option<usize> {
    let quotes = |text: &[u8]| memchr::memchr_iter(b'"', text).count();
    // A carriage return at the very end may be half of a line end.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let ends = || memchr::memrchr2_iter(b'\n', b'\r', text).map(|at| at + 1);
    let (mut open, mut counted_to) = (quotes(text), text.len());
    let outside = ends().find(|&end| {
        open -= quotes(&text[end..std::mem::replace(&mut counted_to, end)]);
        open % 2 == 0
    });
    outside.or_else(|| ends().next())
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text)
}

/// The row that names the columns.
struct Header {
    separator: u8,
    names: StringRecord,
    /// For each cell, the column that it names, if any.
    columns: Vec<Option<Column>>,
    /// Where the row ends in the file.
    end: usize,
    kind: Kind,
    /// The positions of the items, or of the two sides.
    sides: Vec<usize>,
    /// The numbers that are needed, and their positions.
    numbers: Vec<(Column, usize)>,
}

impl Header {
    /// The first row with the columns of rules or of itemsets. A title may stand above it.
    fn find(opening: &[u8], separator: u8, wanted: Wanted) -> Option<Self> {
        let mut reader = reader(opening, separator);
        let mut record = csv::ByteRecord::new();
        while reader.read_byte_record(&mut record).ok()? {
            let names = StringRecord::from_byte_record_lossy(record.clone());
            let columns: Vec<Option<Column>> = names.iter().map(|name| name.parse().ok()).collect();
            let position = |column: Column| columns.iter().position(|&own| own == Some(column));
            let (kind, sides) = match [Column::Lhs, Column::Rhs, Column::Items].map(position) {
                [Some(lhs), Some(rhs), _] => (Kind::Rules, vec![lhs, rhs]),
                // Alone, the word may be a title.
                [_, _, Some(items)]
                    if wanted == Wanted::Items || position(Column::Count).is_some() =>
                {
                    (Kind::Itemsets, vec![items])
                }
                _ => continue,
            };
            let has = |column| position(column).is_some();
            let has_sides =
                kind == Kind::Itemsets || (has(Column::LhsCount) && has(Column::RhsCount));
            let telling = if has_sides && has(Column::Baskets) { &[][..] } else { &TELLING };
            let needed = STORED.iter().chain(telling).filter(|_| wanted == Wanted::Everything);
            let numbers = needed.filter_map(|&column| Some((column, position(column)?))).collect();
            let end = reader.position().byte() as usize;
            return Some(Self { separator, names, columns, end, kind, sides, numbers });
        }
        None
    }

    /// The positions of the cells that are read.
    fn used(&self) -> impl Iterator<Item = usize> {
        self.sides.iter().chain(self.numbers.iter().map(|(_, at)| at)).copied()
    }

    fn check(&self) -> Result<(), String> {
        match self.used().find(|&at| self.columns[at + 1..].contains(&self.columns[at])) {
            Some(at) => Err(format!("two columns are called {}", quoted(&self.names[at]))),
            None => Ok(()),
        }
    }

    fn parse(&self, block: &Block<'_>, wanted: Wanted) -> Result<Part, Fault> {
        let start = if block.is_first { self.end.min(block.text.len()) } else { 0 };
        if block.is_first {
            self.check().map_err(|message| Fault::new(block.line_at(start - 1), message))?;
        }
        let text = &block.text.as_bytes()[start..];
        // The reader puts a record's start before the empty lines above it.
        let line = |record: &StringRecord| {
            let from = record.position()?.byte() as usize;
            let blank = text[from..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            block.line_at(start + from + blank)
        };
        let mut part = Part::new(wanted);
        part.announced = Some((self.kind, numbers::among(&self.numbers)));
        let (mut reader, mut record) = (reader(text, self.separator), StringRecord::new());
        while reader.read_record(&mut record).expect("valid text in memory, cut at ASCII bytes") {
            let fault = |message| Fault::new(line(&record), message);
            if reader.position().byte() as usize == text.len() && is_unclosed(&record, text) {
                return Err(fault("a quote is never closed".to_owned()));
            }
            if record.iter().all(|cell| cell.trim().is_empty()) || self.is_repeated_by(&record) {
                continue;
            }
            part.first_line = part.first_line.or_else(|| line(&record));
            self.parse_row(&record, &mut part).map_err(fault)?;
        }
        Ok(part)
    }

    /// Files that were joined end to end each bring a header.
    #[inline]
    fn is_repeated_by(&self, record: &StringRecord) -> bool {
        self.used().all(|at| record.get(at) == self.names.get(at))
    }

    #[inline]
    fn parse_row(&self, record: &StringRecord, part: &mut Part) -> Result<(), String> {
        let misfit = || {
            let (cells, names) = (record.len(), self.names.len());
            format!("the header has {names} cells and this row {cells}; is a list not in quotes?")
        };
        if record.len() > self.names.len()
            && record.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty())
        {
            return Err(misfit());
        }
        let cut_short = |at: usize| format!("the row ends before {}", quoted(&self.names[at]));
        for &at in &self.sides {
            part.push_cell(record.get(at).ok_or_else(|| cut_short(at))?)?;
            part.end_side();
        }
        let mut numbers = Numbers::default();
        for &(column, at) in &self.numbers {
            let cell = record.get(at).ok_or_else(|| cut_short(at))?.trim();
            if let Some(slot) = numbers.slot(column).filter(|_| !cell.is_empty()) {
                let is_real = column.value_type() == ValueType::Real;
                let mark =
                    || self.decimal_mark(record).or_else(|| mark_in(cell).filter(|_| is_real));
                let truth = || numbers::parse_truth(cell).filter(|_| column == Column::Holds);
                let value = numbers::parse(cell, mark).or_else(truth);
                *slot = Some(value.ok_or_else(|| {
                    format!("`{column}` is {}; save it as a plain number", quoted(cell))
                })?);
            }
        }
        part.end_row(self.kind, &numbers)
    }

    /// The mark in a row's shares, which are too small to have their thousands separated.
    fn decimal_mark(&self, record: &StringRecord) -> Option<char> {
        let shares = [Column::SUPPORT, Column::CONFIDENCE, Column::Precision].map(Some);
        let mut cells =
            self.columns.iter().zip(record).filter(|(column, _)| shares.contains(column));
        cells.find_map(|(_, cell)| mark_in(cell))
    }
}

fn mark_in(number: &str) -> Option<char> {
    number.chars().find(|c| ['.', ','].contains(c))
}

/// Whether the last record of `text` ran to its end inside quotes, taking the rows below with it.
fn is_unclosed(last: &StringRecord, text: &[u8]) -> bool {
    let cell = last.iter().next_back().unwrap_or_default();
    let raw = &text[last.position().map_or(0, |start| start.byte() as usize)..];
    cell.contains(['\n', '\r']) && memchr::memchr_iter(b'"', raw).count() % 2 == 1
}
