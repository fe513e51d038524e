//! Handing the rows of any source to all threads, a batch at a time.

use std::sync::{Mutex, PoisonError};

use cooccur_patterns::Control;
use rayon::prelude::*;

use super::error::Fault;
use super::text::{self, Blocks};
use super::{Problem, Records, Separator};

/// An opened source: its first rows, for telling the layout, and a way to the others.
pub(super) struct Input<'a> {
    pub(super) head: Records,
    pub(super) origin: Origin,
    pub(super) rest: Feed<'a>,
}

/// What the format tells about the rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Delimited text.
    Text {
        separator: Separator,
        /// The first line only names the separator.
        hinted: bool,
        /// The file's name says that it holds baskets.
        fimi: bool,
    },
    /// A workbook's sheet of this name. Its rows stop at their last value.
    #[cfg(feature = "xlsx")]
    Sheet(String),
    /// Named columns, whose names are the first row.
    Frame,
}

impl Origin {
    pub(super) fn separator(&self) -> Option<Separator> {
        match self {
            Self::Text { separator, .. } => Some(*separator),
            _ => None,
        }
    }

    pub(super) fn is_fimi(&self) -> bool {
        matches!(self, Self::Text { fimi: true, .. })
    }

    pub(super) fn sheet(&self) -> Option<String> {
        match self {
            #[cfg(feature = "xlsx")]
            Self::Sheet(name) => Some(name.clone()),
            _ => None,
        }
    }
}

pub(super) enum Feed<'a> {
    /// Text, which each thread splits into cells for itself.
    Text(Blocks, Separator),
    Cells(Box<dyn Iterator<Item = Result<Records, Problem>> + Send + 'a>),
}

/// Rows to work on.
pub(super) struct Batch<'a> {
    /// Its place among the batches of the source.
    pub(super) index: usize,
    pub(super) records: &'a Records,
    /// The rows above this one are not data.
    pub(super) first_row: usize,
}

/// A problem in the row of a batch that has this number.
pub(super) type RowFault = (usize, Problem);

struct Queue<'a> {
    head: Option<Records>,
    /// `None` once it has ended, or a thread has failed.
    feed: Option<Feed<'a>>,
    /// The number of lines in each batch handed out; 0 until it is done.
    lines: Vec<u64>,
}

/// A batch as it leaves the queue.
enum Taken {
    Cells,
    Text(Separator),
}

impl<'a> Input<'a> {
    /// The rows of a table with these column `names`.
    pub(super) fn from_frame(
        names: &[impl AsRef<str>],
        batches: impl Iterator<Item = Result<Records, Problem>> + Send + 'a,
    ) -> Result<Self, Fault> {
        Self::from_cells(
            Origin::Frame,
            Records::from_iter([names.iter().map(AsRef::as_ref)]),
            batches,
        )
    }

    /// The rows of `head`, and then more that a reader has already split into cells.
    pub(super) fn from_cells(
        origin: Origin,
        mut head: Records,
        batches: impl Iterator<Item = Result<Records, Problem>> + Send + 'a,
    ) -> Result<Self, Fault> {
        let mut batches = batches.fuse();
        while !head.is_full()
            && let Some(batch) = batches.next()
        {
            head.append(&batch?, |_| true);
        }
        Ok(Self { head, origin, rest: Feed::Cells(Box::new(batches)) })
    }

    /// Gives every batch to `step` on some thread, and returns each thread's state.
    ///
    /// The data starts at `first_row`. Of several faults, the first in the source is returned.
    pub(super) fn fold<S: Send>(
        self,
        first_row: usize,
        control: &Control,
        start: impl Fn(usize) -> S + Sync,
        step: impl Fn(&mut S, Batch<'_>) -> Result<(), RowFault> + Sync,
    ) -> Result<Vec<S>, Fault> {
        let queue = Queue { head: Some(self.head), feed: Some(self.rest), lines: Vec::new() };
        let queue = Mutex::new(queue);
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |thread: usize| {
            let (mut state, mut records, mut bytes) = (start(thread), Records::default(), vec![]);
            loop {
                let Some((index, taken)) = lock().take(&mut records, &mut bytes) else {
                    return Ok(state);
                };
                let outcome = taken.and_then(|taken| {
                    control.check().map_err(|_| Problem::Cancelled)?;
                    if let Taken::Text(separator) = taken {
                        text::split(&mut bytes, separator, &mut records)?;
                    }
                    let first_row = if index == 0 { first_row } else { 0 };
                    step(&mut state, Batch { index, records: &records, first_row })
                        .map_err(|(row, problem)| Fault::at(records.lines_above(row), problem))
                });
                match outcome {
                    Ok(()) => lock().lines[index] = records.lines_above(records.len()),
                    Err(fault) => {
                        lock().feed = None;
                        return Err((index, fault));
                    }
                }
            }
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let (states, faults): (Vec<S>, Vec<(usize, Fault)>) =
            threads.map(work).partition_map(|outcome| match outcome {
                Ok(state) => rayon::iter::Either::Left(state),
                Err(fault) => rayon::iter::Either::Right(fault),
            });
        match faults.into_iter().min_by_key(|&(index, _)| index) {
            Some((index, fault)) => Err(fault.below(lock().lines[..index].iter().sum())),
            None => Ok(states),
        }
    }
}

impl Queue<'_> {
    /// Puts the next batch in `records`, or its text in `bytes`, and gives its index.
    fn take(
        &mut self,
        records: &mut Records,
        bytes: &mut Vec<u8>,
    ) -> Option<(usize, Result<Taken, Fault>)> {
        let mut keep = |next| {
            *records = next;
            Taken::Cells
        };
        let taken = match (self.head.take(), self.feed.as_mut()?) {
            (Some(head), _) => Some(Ok(keep(head))),
            (None, Feed::Cells(batches)) => batches.next().map(|next| Ok(keep(next?))),
            (None, Feed::Text(blocks, separator)) => {
                blocks.next(*separator, bytes).map(|read| read.map(|()| Taken::Text(*separator)))
            }
        };
        if !matches!(taken, Some(Ok(_))) {
            self.feed = None;
        }
        self.lines.push(0);
        Some((self.lines.len() - 1, taken?))
    }
}
