//! Handing the clean rows of any source to all threads, a batch at a time.

use std::sync::{Mutex, PoisonError};

use cooccur_message::{listed, message};
use cooccur_patterns::Control;
use rayon::iter::Either;
use rayon::prelude::*;

use crate::clean::{Cleaner, Cleaning, Seen};
use crate::columns::{Grid, Records, Type};
use crate::error::{Fault, RowFault};
use crate::names::same_name;
use crate::source::{Feed, Input, Task, Wanted, text};
use crate::{FileOptions, Problem, Source};

/// An opened source: its first file, and any others that wait their turn.
pub(crate) struct Stream {
    pub(crate) first: Input,
    /// The name of the first file, if it is one of several.
    first_name: Option<String>,
    others: Vec<Source>,
    options: FileOptions,
}

/// Rows to work on.
pub(crate) struct Batch<'a> {
    /// Its place among the batches of the source.
    pub(crate) index: usize,
    pub(crate) grid: &'a Grid,
    /// The rows of the grid that are data, ascending.
    pub(crate) rows: &'a [u32],
}

/// What comes of reading all rows.
pub(crate) struct Folded<S> {
    /// The state of each thread.
    pub(crate) states: Vec<S>,
    pub(crate) seen: Seen,
    /// For each batch, the number of lines above it in its file.
    pub(crate) lines_above: Vec<u64>,
}

impl Stream {
    /// Opens `source`, whose header may have some of these `names`.
    pub(crate) fn open(
        source: &Source,
        options: &FileOptions,
        names: &[&str],
    ) -> Result<Self, Fault> {
        let mut others = source.parts()?;
        let part = others.remove(0);
        let first_name = (!others.is_empty()).then(|| part.to_string());
        let first = Input::open(&part, options, names);
        let first =
            first.map_err(|fault| first_name.iter().fold(fault, |it, name| it.in_part(name)))?;
        Ok(Self { first, first_name, others, options: options.clone() })
    }

    pub(crate) fn of(first: Input) -> Self {
        Self { first, first_name: None, others: Vec::new(), options: FileOptions::default() }
    }

    /// Gives every batch to `step` on some thread. Of several faults, the first is returned.
    pub(crate) fn fold<S: Send>(
        self,
        cleaning: &Cleaning,
        wanted: &Wanted,
        control: &Control,
        start: impl Fn(usize) -> S + Sync,
        step: impl Fn(&mut S, Batch<'_>) -> Result<(), RowFault> + Sync,
    ) -> Result<Folded<S>, Fault> {
        let threads = if self.others.is_empty() && self.first.feed.is_done() {
            1
        } else {
            rayon::current_num_threads()
        };
        let states = (0..threads).into_par_iter().map(&start).collect();
        let mut folded = Folded { states, seen: Seen::default(), lines_above: Vec::new() };
        let mut read = |part: Result<Part, Fault>, name: Option<String>| {
            let outcome =
                part.and_then(|part| part.fold(cleaning, wanted, control, &step, &mut folded));
            outcome.map_err(|fault| name.iter().fold(fault, |it, name| it.in_part(name)))
        };
        let is_typed = self.first.origin.types.is_some();
        read(
            Ok(Part { input: self.first, first_row: cleaning.first_row, order: None }),
            self.first_name,
        )?;
        let names = Vec::from_iter(cleaning.header.iter().flatten().map(String::as_str));
        for source in self.others {
            let input = Input::open(&source, &self.options, &names);
            read(
                input.and_then(|it| Part::like_first(it, cleaning, is_typed)),
                Some(source.to_string()),
            )?;
        }
        Ok(folded)
    }
}

/// One file of a source.
struct Part {
    input: Input,
    /// The rows above this one are not data.
    first_row: usize,
    /// Where it has each column of the first file, if they are typed.
    order: Option<Vec<usize>>,
}

struct Queue {
    /// The first batch of a text.
    head: Option<Records>,
    /// `None` once a thread has failed.
    feed: Option<Box<dyn Feed>>,
    /// The number of lines in each batch handed out; 0 until it is done.
    lines: Vec<u64>,
}

impl Part {
    /// A further file, which must have the columns of the first.
    fn like_first(input: Input, cleaning: &Cleaning, is_typed: bool) -> Result<Self, Fault> {
        let Some(header) = &cleaning.header else {
            let first_row = cleaning.first_row.min(input.head.len());
            return Ok(Self { input, first_row, order: None });
        };
        let misfit = || {
            let cause =
                message!("this file lacks the columns of the first, {}", listed(header, 12));
            cause.remedy("give files of one format, with the same columns in the same order")
        };
        let names = |row: usize| input.head.row(row).cells();
        if input.origin.types.is_some() != is_typed {
            return Err(misfit().into());
        }
        if is_typed {
            let place = |name: &String| names(0).position(|own| same_name(own, name));
            let order: Option<Vec<usize>> = header.iter().map(place).collect();
            let order = order.filter(|_| names(0).len() == header.len()).ok_or_else(misfit)?;
            return Ok(Self { input, first_row: 0, order: Some(order) });
        }
        let is_header = |&row: &usize| {
            let (own, first) = (names(row), header.iter());
            let (mut own, mut first) =
                (own.filter(|it| !it.is_empty()), first.filter(|it| !it.is_empty()));
            first.all(|name| own.next().is_some_and(|own| same_name(own, name)))
                && own.next().is_none()
        };
        let first_row = (0..input.head.len()).find(is_header).ok_or_else(misfit)? + 1;
        Ok(Self { input, first_row, order: None })
    }

    fn fold<S: Send>(
        self,
        cleaning: &Cleaning,
        wanted: &Wanted,
        control: &Control,
        step: &(impl Fn(&mut S, Batch<'_>) -> Result<(), RowFault> + Sync),
        folded: &mut Folded<S>,
    ) -> Result<(), Fault> {
        let Self { input: Input { head, origin, mut feed }, first_row, order } = self;
        let mut own = wanted.clone();
        for (&at, &is_wanted) in order.iter().flatten().zip(&wanted.columns) {
            own.columns[at] = is_wanted;
        }
        check_types(&head, origin.types.as_deref().unwrap_or_default(), &own)?;
        feed.project(&own);

        let head = origin.types.is_none().then_some(head);
        let first_row = if head.is_some() { first_row } else { 0 };
        let queue = Mutex::new(Queue { head, feed: Some(feed), lines: Vec::new() });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let batches_above = folded.lines_above.len();
        let work = |state: &mut S| {
            let mut cleaner = Cleaner::new(cleaning, origin.separator);
            let (mut spare, mut bytes) = (Records::default(), Vec::new());
            loop {
                let Some((index, task, is_last)) = lock().take(&mut bytes) else {
                    return Ok(cleaner.seen);
                };
                let outcome = task.and_then(|task| {
                    control.check().map_err(|_| Problem::Cancelled)?;
                    let mut grid = task.run(&mut bytes, std::mem::take(&mut spare))?;
                    if let (Grid::Typed(typed), Some(order)) = (&mut grid, &order) {
                        typed.columns = order.iter().map(|&at| typed.columns[at].clone()).collect();
                    }
                    let first_row = if index == 0 { first_row } else { 0 };
                    let rows = cleaner.clean(&mut grid, first_row, is_last);
                    rows.and_then(|rows| {
                        step(state, Batch { index: batches_above + index, grid: &grid, rows })
                    })
                    .map_err(|(row, problem)| Fault::at(grid.lines_above(row), problem))?;
                    let lines = grid.lines_above(grid.len());
                    if let Grid::Text(records) = grid {
                        spare = records;
                    }
                    Ok(lines)
                });
                match outcome {
                    Ok(lines) => lock().lines[index] = lines,
                    Err(fault) => {
                        lock().feed = None;
                        return Err((index, fault));
                    }
                }
            }
        };
        let outcomes = folded.states.par_iter_mut().with_max_len(1).map(work);
        let (seen, faults): (Vec<Seen>, Vec<(usize, Fault)>) =
            outcomes.partition_map(|outcome| outcome.map_or_else(Either::Right, Either::Left));
        let mut above = origin.lines_above;
        for &lines in &lock().lines {
            folded.lines_above.push(above);
            above += lines;
        }
        if let Some((index, fault)) = faults.into_iter().min_by_key(|&(index, _)| index) {
            return Err(fault.below(folded.lines_above[batches_above + index]));
        }
        let seen = seen.into_iter().fold(Seen::default(), Seen::and);
        seen.check()?;
        folded.seen = std::mem::take(&mut folded.seen).and(seen);
        Ok(())
    }
}

/// Fails with every wanted column whose type cannot be read.
fn check_types(head: &Records, types: &[Type], wanted: &Wanted) -> Result<(), Problem> {
    let unreadable = types.iter().zip(&wanted.columns).enumerate().filter_map(|(at, column)| {
        let (Type::Unreadable(kind), true) = column else { return None };
        Some(format!("{:?} ({kind:.200})", head.row(0).cell(at)))
    });
    match Vec::from_iter(unreadable).join(", ") {
        columns if columns.is_empty() => Ok(()),
        columns => Err(message!("these columns hold neither labels nor numbers: {}", columns)
            .remedy("flatten them")
            .remedy("leave them out")
            .into()),
    }
}

impl Queue {
    /// The next batch, with its index and whether it is the last. Its text is left in `bytes`.
    fn take(&mut self, bytes: &mut Vec<u8>) -> Option<(usize, Result<Task, Fault>, bool)> {
        let feed = self.feed.as_mut()?;
        let task = match self.head.take() {
            Some(head) => Ok(Task::Ready(Grid::Text(head))),
            None if feed.is_done() => return None,
            None => feed.next(bytes),
        };
        let is_last = feed.is_done();
        if task.is_err() {
            self.feed = None;
        }
        self.lines.push(0);
        Some((self.lines.len() - 1, task, is_last))
    }
}

impl Task {
    /// The rows, for which text uses the memory of `spare`.
    fn run(self, bytes: &mut Vec<u8>, mut spare: Records) -> Result<Grid, Fault> {
        match self {
            Self::Split(separator) => {
                text::split(bytes, separator, &mut spare).map(|()| Grid::Text(spare))
            }
            Self::Ready(grid) => Ok(grid),
            Self::Decode(decode) => decode(),
        }
    }
}
