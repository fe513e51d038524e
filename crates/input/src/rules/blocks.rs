//! Reading text in blocks of whole records, one to a thread.

use std::io::Read;

use cooccur_patterns::Control;
use rayon::prelude::*;

use super::part::{Fault, Part};
use crate::Problem;

const BLOCK_BYTES: usize = 1 << 20;

/// Whole records.
pub(super) struct Block<'a> {
    pub(super) text: &'a str,
    pub(super) is_first: bool,
    pub(super) is_last: bool,
    lines_before: u64,
}

impl Block<'_> {
    /// The number, in the file, of the line with the byte at `offset`.
    pub(super) fn line_at(&self, offset: usize) -> Option<u64> {
        Some(self.lines_before + line_ends(&self.text.as_bytes()[..offset]) + 1)
    }
}

/// How a format is cut into blocks.
pub(super) struct Cutter {
    /// The start of a late record in some text that starts with a record, unless there is only one.
    pub(super) cut: fn(&[u8]) -> Option<usize>,
    /// Text that cannot be cut is refused at this size.
    pub(super) limit_mib: usize,
    pub(super) remedy: &'static str,
}

/// Parses all of `input`, and fails with the first fault in it.
pub(super) fn parse(
    input: impl Read,
    cutter: &Cutter,
    control: &Control,
    parse: impl Fn(&Block<'_>) -> Result<Part, Fault> + Sync,
) -> Result<Vec<Part>, Fault> {
    let mut reader = Reader { input, cutter, rest: Vec::new(), lines: 0, is_done: false };
    let mut wave = vec![(Vec::new(), 0); 4 * rayon::current_num_threads()];
    let mut parts = Vec::new();
    while !reader.is_done {
        control.check().map_err(|_| Problem::Cancelled)?;
        let (mut filled, mut outcome) = (0, Ok(()));
        while filled < wave.len() && !reader.is_done && outcome.is_ok() {
            wave[filled].1 = reader.lines;
            outcome = reader.fill(&mut wave[filled].0);
            filled += usize::from(outcome.is_ok());
        }
        let (is_first, is_last) = (parts.is_empty(), reader.is_done);
        let parse_bytes = |(at, &(ref bytes, lines_before)): (usize, &(Vec<u8>, u64))| {
            let text = str::from_utf8(bytes).map_err(|error| Fault {
                line: Some(lines_before + line_ends(&bytes[..error.valid_up_to()]) + 1),
                problem: Problem::NotUtf8,
            })?;
            let (is_first, is_last) = (is_first && at == 0, is_last && at + 1 == filled);
            parse(&Block { text, is_first, is_last, lines_before })
        };
        for part in wave[..filled].par_iter().enumerate().map(parse_bytes).collect::<Vec<_>>() {
            parts.push(part?);
        }
        outcome?;
    }
    Ok(parts)
}

struct Reader<'a, R> {
    input: R,
    cutter: &'a Cutter,
    /// What was read past the end of the last block.
    rest: Vec<u8>,
    lines: u64,
    is_done: bool,
}

impl<R: Read> Reader<'_, R> {
    fn fill(&mut self, block: &mut Vec<u8>) -> Result<(), Fault> {
        block.clear();
        block.append(&mut self.rest);
        let Cutter { cut, limit_mib, remedy } = *self.cutter;
        let end = loop {
            if block.len() >= limit_mib << 20 {
                let message = format!("no row ends within {limit_mib} MiB from here; {remedy}");
                return Err(Fault::new(Some(self.lines + 1), message));
            }
            // Doubling keeps the searches for a cut linear in all.
            let more = BLOCK_BYTES.max(block.len());
            block.reserve(more);
            let read = self.input.by_ref().take(more as u64).read_to_end(block);
            let line = || Some(self.lines + line_ends(block) + 1);
            self.is_done =
                read.map_err(|error| Fault { line: line(), problem: error.into() })? < more;
            if let Some(end) = if self.is_done { Some(block.len()) } else { cut(block) } {
                break end;
            }
        };
        self.rest.extend(block.drain(end..));
        self.lines += line_ends(block);
        Ok(())
    }
}

/// Counts line feeds, or else the carriage returns with which old Macs end lines.
fn line_ends(text: &[u8]) -> u64 {
    match memchr::memchr_iter(b'\n', text).count() {
        0 => memchr::memchr_iter(b'\r', text).count() as u64,
        feeds => feeds as u64,
    }
}
