//! Cutting a stream of text into blocks of whole rows.

use std::io::{ErrorKind, Read};

use cooccur_message::message;

use super::{is_break, line_breaks};
use crate::Problem;
use crate::error::Fault;

/// Small enough for a block and its cells to stay in a core's own cache.
const BLOCK: usize = 1 << 17;
/// The last block has at least this many bytes, so that a footer lies within it.
const TAIL: usize = 1 << 12;
/// The most bytes in a row. An unclosed quote would otherwise hold a whole file in memory.
pub(crate) const LONGEST_ROW: usize = 16 << 20;
/// The first block grows until it has this many lines, from which the layout is told.
const FIRST_LINES: usize = 40;

pub(crate) struct Blocks {
    reader: Box<dyn Read + Send>,
    /// Text that was read and not handed out. It starts at the start of a row.
    pending: Vec<u8>,
    ended: bool,
}

impl Blocks {
    /// The blocks of a text, and the number of lines passed over as whole blocks of them were empty.
    pub(crate) fn new(reader: Box<dyn Read + Send>) -> Result<(Self, u64), Fault> {
        let mut blocks = Self { reader, pending: Vec::new(), ended: false };
        let (mut start, mut passed) = (Vec::new(), 0);
        let has_few_lines = |text: &[u8]| {
            let mut lines = text.split(|&byte| is_break(byte)).filter(|line| !line.is_empty());
            lines.nth(FIRST_LINES).is_none() && line_breaks(text) < (BLOCK / 4) as u64
        };
        while !blocks.ended && start.len() < LONGEST_ROW && has_few_lines(&start) {
            blocks.read_more(&mut start).map_err(|fault| fault.below(passed))?;
            let empty = start.iter().take_while(|&&byte| is_break(byte)).count();
            if empty >= BLOCK / 4 {
                // A final CR may be half of a CRLF.
                let empty = empty - usize::from(start[empty - 1] == b'\r');
                passed += line_breaks(start.drain(..empty).as_slice());
            }
        }
        blocks.pending = start;
        Ok((blocks, passed))
    }

    /// The whole lines of the first block, before it is handed out.
    pub(super) fn peek(&mut self) -> &mut [u8] {
        let end = memchr::memrchr2(b'\n', b'\r', &self.pending).filter(|_| !self.ended);
        let end = end.unwrap_or(self.pending.len());
        &mut self.pending[..end]
    }

    pub(crate) fn is_done(&self) -> bool {
        self.ended && self.pending.is_empty()
    }

    /// Replaces `block` with the next rows, and says whether there are any. The last block ends
    /// with a line break. `cut` gives the end of the last whole row in a text that starts with one.
    pub(crate) fn next(
        &mut self,
        cut: impl Fn(&[u8]) -> Option<usize>,
        block: &mut Vec<u8>,
    ) -> Result<bool, Fault> {
        block.clear();
        block.append(&mut self.pending);
        while !self.ended {
            if block.len() >= BLOCK
                && let Some(end) = cut(&block[..block.len() - TAIL])
            {
                self.pending.extend(block.drain(end..));
                return Ok(true);
            }
            if block.len() >= LONGEST_ROW {
                let cause =
                    message!("this row is longer than the limit of {} MiB", LONGEST_ROW >> 20);
                let remedy = "look for a quote that is not closed, or for missing line breaks";
                return Err(Fault::at(0, cause.remedy(remedy)));
            }
            self.read_more(block)?;
        }
        if block.last().is_some_and(|&last| !is_break(last)) {
            block.push(b'\n');
        }
        Ok(!block.is_empty())
    }

    /// Fills `text` up to a block, or to twice its size.
    fn read_more(&mut self, text: &mut Vec<u8>) -> Result<(), Fault> {
        let mut filled = text.len();
        text.resize((2 * filled).clamp(BLOCK, LONGEST_ROW), 0);
        while filled < text.len() && !self.ended {
            match self.reader.read(&mut text[filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(Fault::at(line_breaks(&text[..filled]), Problem::damaged(error)));
                }
            }
        }
        text.truncate(filled);
        Ok(())
    }
}
