//! Cutting a stream of text into blocks of whole rows.

use std::io::{ErrorKind, Read};

use super::{is_break, line_breaks, quotes};
use crate::error::Fault;
use crate::{Problem, Separator};

/// Small enough for a block and its cells to stay in a core's own cache.
const BLOCK: usize = 1 << 17;
/// The most bytes in a row. An unclosed quote would otherwise hold a whole file in memory.
const LONGEST_ROW: usize = 16 << 20;
/// The first block grows until it has this many lines, from which the layout is told.
const FIRST_LINES: usize = 40;

pub(crate) struct Blocks {
    reader: Box<dyn Read + Send>,
    /// Text that was read and not handed out. It starts at the start of a row.
    pending: Vec<u8>,
    ended: bool,
}

impl Blocks {
    pub(super) fn new(reader: Box<dyn Read + Send>) -> Result<Self, Fault> {
        let mut blocks = Self { reader, pending: Vec::new(), ended: false };
        let mut start = Vec::new();
        let few_lines = |text: &[u8]| {
            let mut lines = text.split(|&byte| is_break(byte)).filter(|line| !line.is_empty());
            lines.nth(FIRST_LINES).is_none()
        };
        while !blocks.ended && start.len() < LONGEST_ROW && few_lines(&start) {
            blocks.read_more(&mut start)?;
        }
        blocks.pending = start;
        Ok(blocks)
    }

    /// The whole lines of the first block, before it is handed out.
    pub(super) fn peek(&mut self) -> &mut [u8] {
        let end = memchr::memrchr2(b'\n', b'\r', &self.pending).filter(|_| !self.ended);
        let end = end.unwrap_or(self.pending.len());
        &mut self.pending[..end]
    }

    /// Replaces `block` with the next rows, the last of which ends with a line break.
    pub(crate) fn next(
        &mut self,
        separator: Separator,
        block: &mut Vec<u8>,
    ) -> Option<Result<(), Fault>> {
        block.clear();
        block.append(&mut self.pending);
        while !self.ended {
            if block.len() >= BLOCK
                && let Some(end) = quotes::end_of_last_row(block, separator)
            {
                self.pending.extend(block.drain(end..));
                return Some(Ok(()));
            }
            if block.len() >= LONGEST_ROW {
                let problem = Problem::Malformed(format!(
                    "this row is longer than the limit of {} MiB; look for a quote that is not \
                     closed, or for missing line breaks",
                    LONGEST_ROW >> 20
                ));
                return Some(Err(Fault::at(0, problem)));
            }
            if let Err(fault) = self.read_more(block) {
                return Some(Err(fault));
            }
        }
        if !is_break(*block.last()?) {
            block.push(b'\n');
        }
        Some(Ok(()))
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
                Err(error) if error.kind() == ErrorKind::IsADirectory => {
                    return Err(Problem::Io(error).into());
                }
                Err(error) => {
                    return Err(Fault::at(line_breaks(&text[..filled]), Problem::damaged(error)));
                }
            }
        }
        text.truncate(filled);
        Ok(())
    }
}
