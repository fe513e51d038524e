//! Delimited text: CSV, TSV and FIMI.

mod blocks;
mod quotes;
mod separator;

use std::io::Read;
use std::mem;

use cooccur_message::{message, setting};

pub(crate) use self::blocks::{Blocks, LONGEST_ROW};
use super::{Feed, Input, Origin, Task};
use crate::columns::Records;
use crate::error::Fault;
use crate::{Problem, Separator};

/// Reads the first rows of `text`, and finds its separator unless one is `given`. Its header may
/// have some of these `names`.
pub(super) fn open(
    text: Box<dyn Read + Send>,
    extension: Option<&str>,
    given: Option<Separator>,
    names: &[&str],
) -> Result<Input, Fault> {
    let (mut blocks, lines_above) = Blocks::new(text)?;
    let mut read_head = || {
        let start = blocks.peek();
        blank_padding(start)?;
        let hint = separator::hint(start);
        let separator = match given.or(hint) {
            Some(separator) => separator,
            None => separator::detect(start, extension, names)?,
        };
        let (mut bytes, mut head) = (Vec::new(), Records::default());
        if blocks.next(|text| quotes::end_of_last_row(text, separator), &mut bytes)? {
            split(&mut bytes, separator, &mut head)?;
        }
        let origin = Origin {
            separator: Some(separator),
            is_hinted: hint.is_some(),
            is_fimi: extension == Some("dat") && separator == Separator::SPACE,
            lines_above,
            ..Origin::default()
        };
        Ok((head, origin, separator))
    };
    let (head, origin, separator) = read_head().map_err(|it: Fault| it.below(lines_above))?;
    Ok(Input { head, origin, feed: Box::new(Delimited { blocks, separator }) })
}

struct Delimited {
    blocks: Blocks,
    separator: Separator,
}

impl Feed for Delimited {
    fn is_done(&self) -> bool {
        self.blocks.is_done()
    }

    fn next(&mut self, bytes: &mut Vec<u8>) -> Result<Task, Fault> {
        self.blocks.next(|text| quotes::end_of_last_row(text, self.separator), bytes)?;
        Ok(Task::Split(self.separator))
    }
}

/// Replaces `records` with the rows of `block`, which ends with a line break, and leaves a spare
/// buffer in `block`.
pub(crate) fn split(
    block: &mut Vec<u8>,
    separator: Separator,
    records: &mut Records,
) -> Result<(), Fault> {
    records.clear();
    let mut quoted = memchr::memchr2(b'"', 0, block).is_some();
    if quoted {
        blank_padding(block)?;
        quoted = quotes::prepare(block, separator)?;
    }
    let text = String::from_utf8(mem::take(block)).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Fault::at(line_breaks(valid), Problem::not_utf8())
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
            return Err(Fault::at(line_breaks(&bytes[..start]), not_text()));
        }
        bytes[start..end].fill(b' ');
    }
    Ok(())
}

fn not_text() -> Problem {
    message!("this is not text, as it holds NUL bytes")
        .remedy("a compressed file or a workbook needs its extension (.gz, .zst, .xlsx)")
        .remedy(message!("UTF-16 may need {}", setting("encoding").text("utf-16le")))
        .into()
}

/// The number of line breaks: LF, CRLF or CR.
pub(super) fn line_breaks(bytes: &[u8]) -> u64 {
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).count() as u64
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
