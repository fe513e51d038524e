//! Layouts with one basket a row.

use std::hash::BuildHasher;

use cooccur_patterns::Control;
use cooccur_transactions::{Chunk, Item, Labels, Rows};
use rayon::prelude::*;

use super::items::{Items, checked};
use super::{Built, Job};
use crate::error::Fault;
use crate::input::{Batch, Input, RowFault};
use crate::records::Row;
use crate::values::Mark;
use crate::{Dropped, Layout, Problem};
use cooccur_message::quoted;

struct Worker<'a> {
    job: &'a Job<'a>,
    items: Items<'a>,
    /// In a matrix, each column and its item.
    columns: Vec<(usize, Item)>,
    parts: Vec<Part>,
    dropped: Dropped,
}

/// The baskets of one batch.
struct Part {
    batch: usize,
    rows: Rows,
    ids: Labels,
}

pub(super) fn build(input: Input<'_>, job: &Job, control: &Control) -> Result<Built, Fault> {
    let plan = job.plan;
    let names = plan.items.iter().map(|&column| checked(&plan.names[column]));
    let names =
        if plan.layout == Layout::Matrix { names.collect::<Result<_, _>>()? } else { vec![] };
    let start = |_| {
        let mut items = Items::new(job);
        let numbers = names.iter().map(|name| items.dictionary.intern(name));
        let columns = plan.items.iter().copied().zip(numbers).collect();
        Worker { job, items, columns, parts: Vec::new(), dropped: Dropped::default() }
    };
    let workers = input.fold(plan.first_row, control, start, Worker::add)?;

    let (mut built, mut parts) = (Built::default(), Vec::new());
    for (dictionary, worker) in workers.into_iter().enumerate() {
        built.dictionaries.push(worker.items.dictionary);
        built.dropped += worker.dropped;
        parts.extend(worker.parts.into_iter().map(|part| (dictionary, part)));
    }
    parts.sort_unstable_by_key(|(_, part)| part.batch);
    let split = |(dictionary, Part { rows, ids, .. })| (Chunk { dictionary, rows }, ids);
    let (chunks, ids): (_, Vec<Labels>) = parts.into_iter().map(split).unzip();
    (built.chunks, built.ids) = (chunks, Labels::concat(&ids));
    if plan.guessed {
        check_distinct(&built.ids)?;
    }
    Ok(built)
}

impl Worker<'_> {
    fn add(&mut self, batch: Batch) -> Result<(), RowFault> {
        let (job, records) = (self.job, batch.records);
        let (mut bounds, mut ids) = (Vec::with_capacity(records.len() + 1), Labels::default());
        bounds.push(0);
        let mut values = Vec::with_capacity(records.cell_count());
        if job.plain {
            for at in batch.first_row..records.len() {
                let row = records.row(at);
                for span in row.spans() {
                    self.items.push_cell(row.text, span, &mut values).map_err(|e| (at, e))?;
                }
                match bounds.last() == Some(&values.len()) {
                    true => self.dropped.blank_rows += 1,
                    false => bounds.push(values.len()),
                }
            }
        } else {
            let (mut dropped, mut key) = (Dropped::default(), String::new());
            job.for_each_row(&batch, &mut dropped, |_, row, dropped| {
                self.push_items(row, &mut values, dropped)?;
                if job.plan.layout == Layout::Baskets && bounds.last() == Some(&values.len()) {
                    dropped.without_item += 1;
                    return Ok(());
                }
                bounds.push(values.len());
                if !job.plan.key.is_empty() {
                    key.clear();
                    job.push_key(row, &mut key)?;
                    job.push_id(&key, &mut ids);
                }
                Ok(())
            })?;
            self.dropped += dropped;
        }
        if values.len() < values.capacity() / 2 {
            values.shrink_to_fit();
        }
        self.parts.push(Part { batch: batch.index, rows: Rows::from_parts(bounds, values), ids });
        Ok(())
    }

    fn push_items(
        &mut self,
        row: Row,
        values: &mut Vec<Item>,
        dropped: &mut Dropped,
    ) -> Result<(), Problem> {
        let (job, plan) = (self.job, self.job.plan);
        match plan.layout {
            Layout::Matrix => self.push_marks(row, values, dropped),
            Layout::Categorical => plan.items.iter().try_for_each(|&column| {
                let value = job.cell(row, column);
                dropped.missing_cells += u64::from(value.is_empty());
                self.items.push_pair(&plan.names[column], value, values)
            }),
            _ => {
                let gives_items = |column: &usize| match plan.items.is_empty() {
                    true => !plan.key.contains(column) && !plan.ignored.contains(column),
                    false => plan.items.contains(column),
                };
                let mut columns = (0..row.len()).filter(gives_items);
                columns
                    .try_for_each(|column| self.items.push_cell(row.text, row.span(column), values))
            }
        }
    }

    fn push_marks(
        &self,
        row: Row,
        values: &mut Vec<Item>,
        dropped: &mut Dropped,
    ) -> Result<(), Problem> {
        let job = self.job;
        let mut end = values.len();
        values.resize(end + self.columns.len(), 0);
        for &(column, item) in &self.columns {
            let present = match row.text.as_bytes()[row.span(column)] {
                [digit @ b'0'..=b'9'] if job.missing.is_empty() => digit != b'0',
                _ => {
                    let cell = job.cell(row, column);
                    let mark =
                        Mark::of(cell).ok_or_else(|| no_mark(&job.plan.names[column], cell))?;
                    dropped.missing_cells += u64::from(mark == Mark::Missing);
                    mark == Mark::Present
                }
            };
            // Written either way, as a branch on the cell's value could not be predicted.
            values[end] = item;
            end += usize::from(present);
        }
        values.truncate(end);
        Ok(())
    }
}

fn no_mark(column: &str, cell: &str) -> Problem {
    Problem::Malformed(format!(
        "column {} has {}, but a matrix holds numbers or true and false; correct it, declare it \
         with --missing, or leave the column out with --ignore-col",
        quoted(column),
        quoted(cell)
    ))
}

/// Stops if an id comes twice. The first rows of an unsorted long table do not show that.
pub(super) fn check_distinct(ids: &Labels) -> Result<(), Problem> {
    let hasher = foldhash::quality::RandomState::default();
    let named = (0..ids.len()).into_par_iter().filter(|&row| !ids[row].is_empty());
    let mut hashed: Vec<_> = named.map(|row| (hasher.hash_one(&ids[row]), row)).collect();
    hashed.par_sort_unstable();
    let twins = hashed.array_windows().filter(|[a, b]| a.0 == b.0 && ids[a.1] == ids[b.1]);
    twins.map(|[_, second]| second.1).min().map_or(Ok(()), |row| {
        Err(Problem::ambiguous(
            format!("several rows have the id {}, so they may not be baskets", quoted(&ids[row])),
            [
                ("--layout long --basket-col NAME --item-col NAME", "each row is a sold item"),
                ("--layout baskets, matrix or categorical", "each row is a basket all the same"),
            ],
        ))
    })
}
