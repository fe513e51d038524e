//! Text with quotes. The `csv` crate unquotes it; here it is cut into blocks and checked.

use std::ops::Range;

use cooccur_message::message;
use memchr::{memchr, memmem, memrchr, memrchr2};

use super::{is_break, line_breaks};
use crate::Separator;
use crate::columns::Records;
use crate::error::Fault;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

fn ends_cell(byte: u8, separator: Separator) -> bool {
    is_break(byte) || separator.bytes().contains(&byte)
}

fn is_padding(byte: u8, separator: Separator) -> bool {
    byte == b' ' && separator != Separator::SPACE
}

/// Where the cell would start if the quote at `at` opened one: only spaces may lie between.
fn cell_start(text: &[u8], at: usize, separator: Separator) -> Option<usize> {
    match text[..at].iter().rposition(|&byte| !is_padding(byte, separator)) {
        Some(before) => {
            let start = text[..=before].strip_suffix(BYTE_ORDER_MARK);
            let starts_file = start.is_some_and(|it| it.last().is_none_or(|&byte| is_break(byte)));
            (ends_cell(text[before], separator) || starts_file).then_some(before + 1)
        }
        None => Some(0),
    }
}

/// The position after the last line break of `text` that is outside quotes.
///
/// This runs on one thread for the whole file, so it looks back only as far as it must. Pairs of
/// quotes change nothing. A lone quote at the start of a cell opens or closes, and after any other
/// lone quote the text is outside quotes, whatever came before.
pub(super) fn end_of_last_row(text: &[u8], separator: Separator) -> Option<usize> {
    // A final CR may be half of a CRLF.
    let mut end = text.strip_suffix(b"\r").unwrap_or(text).len();
    while end > 0 {
        let (mut edges, mut unseen) = (vec![end], end);
        let outside = loop {
            let Some(last) = memrchr(b'"', &text[..unseen]) else { break 0 };
            unseen = text[..last].iter().rposition(|&byte| byte != b'"').map_or(0, |at| at + 1);
            if (last - unseen).is_multiple_of(2) {
                match cell_start(text, unseen, separator) {
                    Some(_) => edges.push(unseen),
                    None => break unseen,
                }
            }
        };
        edges.push(outside);
        let mut unquoted = edges.array_windows().rev().step_by(2).rev().map(|&[to, from]| from..to);
        let last_break =
            |Range { start, end }| Some(start + memrchr2(b'\n', b'\r', &text[start..end])?);
        if let Some(at) = unquoted.find_map(last_break) {
            return Some(at + 1);
        }
        end = outside;
    }
    None
}

/// Refuses quotes that `csv` would pass in silence though they swallow cells or lines, and moves
/// each opening quote to the very start of its cell, where `csv` looks for it.
///
/// Quotes that guard nothing, as R puts around every label, become padding. It says whether any
/// others are left.
pub(super) fn prepare(block: &mut [u8], separator: Separator) -> Result<bool, Fault> {
    if separator == Separator::SPACE {
        // `csv` takes only one separator.
        block.iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
    }
    let mut marks_from = 0;
    // Joining files leaves their byte-order marks, behind which a quote would open nothing.
    while let Some(at) = memmem::find(&block[marks_from..], BYTE_ORDER_MARK) {
        let at = marks_from + at;
        marks_from = at + BYTE_ORDER_MARK.len();
        if block[..at].last().is_none_or(|&before| is_break(before)) {
            block[at..marks_from].fill(b' ');
        }
    }
    let next_quote = |block: &[u8], from: usize| Some(from + memchr(b'"', &block[from..])?);
    let mut is_special = [false; 256];
    [b'"', b'\n', b'\r', separator.0].iter().for_each(|&byte| is_special[usize::from(byte)] = true);
    let (mut from, mut has_quotes) = (0, separator == Separator::SPACE);
    while let Some(opening) = next_quote(block, from) {
        from = opening + 1;
        let Some(start) = cell_start(block, opening, separator) else { continue };
        let inside = block[from..].iter().position(|&byte| is_special[usize::from(byte)]);
        if let Some(closing) = inside.map(|len| from + len).filter(|_| !has_quotes)
            && block[closing] == b'"'
            && ends_cell(block[closing + 1], separator)
        {
            (block[opening], block[closing], from) = (b' ', b' ', closing + 1);
            continue;
        }
        has_quotes = true;
        block.swap(start, opening);
        let fault = |what: &str| {
            let advice = "close it, and write a quote inside quotes twice (\"\")";
            let problem = message!("a quote opens here and {}", what).remedy(advice);
            Err(Fault::at(line_breaks(&block[..start]), problem))
        };
        loop {
            let Some(quote) = next_quote(block, from) else { return fault("is never closed") };
            from = quote + 1;
            if block[from] != b'"' {
                break;
            }
            from += 1;
        }
        let after = block[from..].iter().find(|&&byte| !is_padding(byte, separator));
        if after.is_some_and(|&byte| !ends_cell(byte, separator)) {
            return fault("is not closed at the end of a cell");
        }
    }
    Ok(has_quotes)
}

/// Appends the rows of `text`, which went through [`prepare`].
pub(super) fn split(text: &str, separator: Separator, records: &mut Records) {
    let bytes = text.as_bytes();
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator.0);
    let (mut reader, mut record) = (builder.from_reader(bytes), csv::StringRecord::new());
    loop {
        // `csv` skips empty lines, and stops between the CR and the LF of a row's end.
        let mut at = reader.position().byte() as usize;
        at += usize::from(at > 0 && bytes[at - 1..].starts_with(b"\r\n"));
        let skipped = bytes[at..].iter().take_while(|&&byte| is_break(byte)).count();
        (0..line_breaks(&bytes[at..at + skipped])).for_each(|_| records.end_row());

        if !reader.read_record(&mut record).expect("UTF-8 in memory, in rows of any length") {
            return;
        }
        record.iter().for_each(|cell| records.push_text(cell));
        records.add_breaks(line_breaks(record.as_slice().as_bytes()) as usize);
        records.end_row();
    }
}
