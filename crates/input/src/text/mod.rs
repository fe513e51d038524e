//! Delimited text: CSV, TSV and FIMI.

mod blocks;
mod quotes;
mod separator;

use std::io::Read;
use std::mem;

pub(super) use blocks::Blocks;

use super::error::Fault;
use super::input::{Feed, Input, Origin};
use super::{Problem, Records, Separator};

/// Reads the first rows of `text`, and finds its separator unless one is `given`.
pub(super) fn open(
    text: Box<dyn Read + Send>,
    extension: Option<&str>,
    given: Option<Separator>,
) -> Result<Input<'static>, Fault> {
    let mut blocks = Blocks::new(text)?;
    let start = blocks.peek();
    blank_padding(start)?;
    if starts_json_object(start) {
        let advice = "JSON objects are not read as data; export it as CSV or Parquet";
        return Err(Problem::Malformed(advice.to_owned()).into());
    }
    let hint = separator::hint(start);
    let separator = match given.or(hint) {
        Some(separator) => separator,
        None => separator::detect(start, extension)?,
    };
    let (mut bytes, mut head) = (Vec::new(), Records::default());
    if blocks.next(separator, &mut bytes).transpose()?.is_some() {
        split(&mut bytes, separator, &mut head)?;
    }
    let fimi = extension == Some("dat") && separator == Separator::SPACE;
    let origin = Origin::Text { separator, hinted: hint.is_some(), fimi };
    Ok(Input { head, origin, rest: Feed::Text(blocks, separator) })
}

/// Whether `text` starts like `{"name":` or `[{"name":`.
fn starts_json_object(text: &[u8]) -> bool {
    let mut bytes = text.iter().filter(|byte| !byte.is_ascii_whitespace()).peekable();
    bytes.next_if_eq(&&b'[');
    bytes.by_ref().take(2).eq(b"{\"")
        && bytes.skip_while(|&&byte| byte != b'"').nth(1) == Some(&b':')
}

/// Replaces `records` with the rows of `block`, which ends with a line break, and leaves a spare
/// buffer in `block`.
pub(super) fn split(
    block: &mut Vec<u8>,
    separator: Separator,
    records: &mut Records,
) -> Result<(), Fault> {
    records.clear();
    let quoted = memchr::memchr2(b'"', 0, block).is_some();
    if quoted {
        blank_padding(block)?;
        quotes::prepare(block, separator)?;
    }
    let text = String::from_utf8(mem::take(block)).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Fault::at(line_breaks(valid), Problem::NotUtf8)
    })?;
    let spare = if quoted {
        quotes::split(&text, separator, records);
        text
    } else {
        let Records { starts, firsts, .. } = records;
        cooccur_bits::split_text(text.as_bytes(), separator.bytes(), starts, firsts);
        mem::replace(&mut records.text, text)
    };
    *block = spare.into_bytes();
    Ok(())
}

/// Turns the NUL bytes with which some exports pad their cells into spaces, and refuses others.
fn blank_padding(bytes: &mut [u8]) -> Result<(), Fault> {
    /// A longer run is what a crash leaves of lost data.
    const LONGEST_PADDING: usize = 255;
    let mut end = 0;
    while let Some(start) = memchr::memchr(0, &bytes[end..]).map(|found| end + found) {
        end = start + bytes[start..].iter().take_while(|&&byte| byte == 0).count();
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b"\r\n\t,;|\" ".contains(byte));
        if !(is_edge(bytes[..start].last()) || is_edge(bytes.get(end)))
            || end - start > LONGEST_PADDING
        {
            return Err(Fault::at(line_breaks(&bytes[..start]), Problem::NotText));
        }
        bytes[start..end].fill(b' ');
    }
    Ok(())
}

/// The number of line breaks: LF, CRLF or CR.
fn line_breaks(bytes: &[u8]) -> u64 {
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).count() as u64
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
