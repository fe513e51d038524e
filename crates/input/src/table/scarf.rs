//! The table of a SCARF parameter file: a header, and rows of as many labels.

use std::io::{Cursor, Read};

use cooccur_patterns::Control;
use cooccur_table::{Typing, Values};
use rayon::prelude::*;

use super::header::Header;
use super::{malformed, rows};
use crate::error::Fault;
use crate::input::Input;
use crate::records::trim;
use crate::{Dropped, Problem, ReadError, Separator, Source, text};

/// The header is looked for in this many lines, within this many bytes.
const TOP_LINES: usize = 30;
const TOP_BYTES: u64 = 1 << 20;

/// A table whose header has been read.
pub struct ScarfTable<'a> {
    source: &'a Source,
    input: Input<'static>,
    header: Header,
}

impl<'a> ScarfTable<'a> {
    /// The header is the first line with most of the `expected` names. Titles may lie above it.
    pub fn open(
        source: &'a Source,
        encoding: Option<&str>,
        expected: &[&str],
    ) -> Result<Self, ReadError> {
        let mut rest = source.text(encoding)?;
        let opened = || {
            let mut top = Vec::new();
            rest.by_ref().take(TOP_BYTES).read_to_end(&mut top).map_err(Problem::from)?;
            let (line, separator) = find_header(&String::from_utf8_lossy(&top), expected)?;
            let input = text::open(Box::new(Cursor::new(top).chain(rest)), None, Some(separator))?;
            let row = (0..input.head.len()).find(|&row| input.head.lines_above(row) >= line);
            Ok((row.ok_or_else(no_header)?, input))
        };
        let (row, input) = opened().map_err(|fault: Fault| fault.in_file(source))?;
        let names: Vec<String> = input.head.row(row).cells().map(Into::into).collect();
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let header = Header {
            is_written: true,
            first_row: row + 1,
            titles: (0..row).filter(|&above| !input.head.row(above).is_blank()).count() as u64,
            width: named..=names.len(),
            may_be_padded: false,
            has_comments: false,
            names,
        };
        Ok(Self { source, input, header })
    }

    /// The names in the header.
    pub fn names(&self) -> &[String] {
        &self.header.names
    }

    /// The labels in these `columns`, the number of lines above each row, and the rows left out.
    /// Only an empty cell is missing.
    pub fn read(
        self,
        columns: &[usize],
        control: &Control,
    ) -> Result<(Vec<Values>, Vec<u64>, Dropped), ReadError> {
        let body = rows::read(self.input, &self.header, control);
        let body = body.map_err(|fault| fault.in_file(self.source))?;
        let typing = Typing { missing: Vec::new(), ..Typing::default() };
        let values = columns.par_iter().map(|&at| typing.labels(&body.columns[at])).collect();
        Ok((values, body.lines, Dropped { titles: self.header.titles, ..body.dropped }))
    }
}

/// The number of lines above the header, and the separator that it has outside quotes.
fn find_header(top: &str, expected: &[&str]) -> Result<(u64, Separator), Fault> {
    let top = top.replace("\r\n", "\n");
    let lines = (0..).zip(top.split(['\n', '\r'])).take(TOP_LINES);
    let expected: hashbrown::HashSet<_> = expected.iter().map(|it| it.to_lowercase()).collect();
    let candidates = lines.filter_map(|(above, line)| {
        let cells = line.split([',', ';', '\t', '|', '"']).map(trim).filter(|it| !it.is_empty());
        let matches = cells.clone().filter(|cell| expected.contains(&cell.to_lowercase())).count();
        (cells.count() >= 2).then_some((std::cmp::Reverse(matches), above, line))
    });
    let (_, above, line) = candidates.min().ok_or_else(no_header)?;
    let has = |separator: &Separator| {
        line.split('"').step_by(2).any(|bare| bare.as_bytes().contains(&separator.0))
    };
    if has(&Separator::COMMA) && has(&Separator::SEMICOLON) {
        let reason = "the header has both commas and semicolons; separate its names with one of \
                      them, and put a name that holds the other in quotes";
        return Err(Fault::at(above, malformed(reason)));
    }
    let separators = [Separator::SEMICOLON, Separator::COMMA, Separator::TAB, Separator::PIPE];
    Ok((above, separators.into_iter().find(has).ok_or_else(no_header)?))
}

fn no_header() -> Problem {
    malformed(
        "the table must be CSV text that starts with the names of two or more columns, separated \
         by commas or semicolons",
    )
}
