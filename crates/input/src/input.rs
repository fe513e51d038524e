//! Handing the rows of any source to all threads, a batch at a time.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use cooccur_patterns::Control;
use rayon::prelude::*;

use super::error::Fault;
use super::text::{self, Blocks};
use super::{Frame, Problem, Records, Separator};

/// An opened source: its first rows, for telling the layout, and a way to the others.
pub(crate) struct Input<'a> {
    pub(crate) head: Records,
    pub(crate) origin: Origin,
    pub(crate) rest: Feed<'a>,
}

/// What the format tells about the rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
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
    pub(crate) fn separator(&self) -> Option<Separator> {
        match self {
            Self::Text { separator, .. } => Some(*separator),
            _ => None,
        }
    }

    pub(crate) fn is_fimi(&self) -> bool {
        matches!(self, Self::Text { fimi: true, .. })
    }

    pub(crate) fn sheet(&self) -> Option<String> {
        match self {
            #[cfg(feature = "xlsx")]
            Self::Sheet(name) => Some(name.clone()),
            _ => None,
        }
    }
}

pub(crate) enum Feed<'a> {
    /// Text, which each thread splits into cells for itself.
    Text(Blocks, Separator),
    #[cfg(any(feature = "parquet", feature = "xlsx"))]
    Cells(Box<dyn Iterator<Item = Result<Records, Problem>> + Send + 'a>),
    /// A frame, from which each thread fetches rows for itself.
    Frame(Slices<'a>),
}

/// Some rows of a frame.
#[derive(Clone)]
pub(crate) struct Slices<'a> {
    pub(crate) frame: &'a dyn Frame,
    rows: Range<usize>,
    /// The first columns, or `None` in the place of one whose cells are not needed.
    pub(crate) wanted: Arc<[Option<usize>]>,
}

impl Slices<'_> {
    /// About how many cells make a batch.
    pub(crate) const CELLS: usize = 1 << 14;
    /// Even the widest frame gives enough rows to tell its layout.
    const FEWEST_ROWS: usize = 10;

    /// Splits off the first batch, unless no row is left.
    fn next_batch(&mut self) -> Option<Self> {
        let step = (Self::CELLS / self.wanted.len().max(1)).max(Self::FEWEST_ROWS);
        let rows = self.rows.start..self.rows.end.min(self.rows.start + step);
        self.rows.start = rows.end;
        (!rows.is_empty()).then(|| Self { rows, ..self.clone() })
    }

    fn push_to(self, records: &mut Records) {
        self.frame.push_rows(self.rows, &self.wanted, records);
    }
}

/// Rows to work on.
pub(crate) struct Batch<'a> {
    /// Its place among the batches of the source.
    pub(crate) index: usize,
    pub(crate) records: &'a Records,
    /// The rows above this one are not data.
    pub(crate) first_row: usize,
}

/// A problem in the row of a batch that has this number.
pub(crate) type RowFault = (usize, Problem);

struct Queue<'a> {
    head: Option<Records>,
    /// `None` once it has ended, or a thread has failed.
    feed: Option<Feed<'a>>,
    /// The number of lines in each batch handed out; 0 until it is done.
    lines: Vec<u64>,
}

/// A batch as it leaves the queue.
enum Taken<'a> {
    Cells,
    Text(Separator),
    Frame(Slices<'a>),
}

impl<'a> Input<'a> {
    pub(crate) fn from_memory(frame: &'a dyn Frame) -> Self {
        let wanted = (0..frame.names().len()).map(Some).collect();
        let mut rest = Slices { frame, rows: 0..frame.rows(), wanted };
        let mut head = Records::from_iter([frame.names()]);
        rest.next_batch().into_iter().for_each(|first| first.push_to(&mut head));
        Self { head, origin: Origin::Frame, rest: Feed::Frame(rest) }
    }

    /// The rows of a table with these column `names`.
    #[cfg(feature = "parquet")]
    pub(crate) fn from_frame(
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
    #[cfg(any(feature = "parquet", feature = "xlsx"))]
    pub(crate) fn from_cells(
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
    pub(crate) fn fold<S: Send>(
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
                    match taken {
                        Taken::Cells => {}
                        Taken::Text(separator) => text::split(&mut bytes, separator, &mut records)?,
                        Taken::Frame(slices) => {
                            records.clear();
                            slices.push_to(&mut records);
                        }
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

impl<'a> Queue<'a> {
    /// Puts the next batch in `records`, or its text in `bytes`, and gives its index.
    fn take(
        &mut self,
        records: &mut Records,
        bytes: &mut Vec<u8>,
    ) -> Option<(usize, Result<Taken<'a>, Fault>)> {
        let mut keep = |next| {
            *records = next;
            Taken::Cells
        };
        let taken = match (self.head.take(), self.feed.as_mut()?) {
            (Some(head), _) => Some(Ok(keep(head))),
            #[cfg(any(feature = "parquet", feature = "xlsx"))]
            (None, Feed::Cells(batches)) => batches.next().map(|next| Ok(keep(next?))),
            (None, Feed::Frame(slices)) => slices.next_batch().map(|next| Ok(Taken::Frame(next))),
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
