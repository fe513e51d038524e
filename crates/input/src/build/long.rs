//! One row per sold item.

use std::hash::BuildHasher;

use cooccur_patterns::Control;
use cooccur_transactions::{Dictionary, Item};

use super::groups::{Groups, Sale, Sales};
use super::items::Items;
use super::{Built, Job};
use crate::argument;
use crate::error::Fault;
use crate::input::{Batch, Input, RowFault};
use crate::records::Row;
use crate::values::number;
use crate::{Dropped, Problem};
use cooccur_message::{counted, listed, quoted};

/// A few orders cross midnight or are shipped in parts. If more than one in this many baskets has
/// several dates or stores, the ids are more likely to be reused.
const TOLERATED_SPLIT: usize = 200;

struct Worker<'a> {
    job: &'a Job<'a>,
    items: Items<'a>,
    sales: Sales,
    /// The items of one row.
    found: Vec<Item>,
    dropped: Dropped,
}

pub(super) fn build(input: Input<'_>, job: &Job, control: &Control) -> Result<Built, Fault> {
    let groups = Groups::new(job.plan);
    let start = |thread| Worker {
        job,
        items: Items::new(job),
        sales: groups.sales(thread),
        found: Vec::new(),
        dropped: Dropped::default(),
    };
    let workers = input.fold(job.plan.first_row, control, start, |worker, batch| {
        worker.read(&batch)?;
        groups.deliver(&mut worker.sales, batch.index);
        Ok(())
    })?;

    let mut dropped = Dropped::default();
    let own_dictionary = |worker: Worker| {
        dropped += worker.dropped;
        worker.items.dictionary
    };
    let (dictionary, numbers) =
        Dictionary::merge(&workers.into_iter().map(own_dictionary).collect::<Vec<_>>());
    let (split, baskets) = groups.split_baskets();
    if split * TOLERATED_SPLIT > baskets {
        return Err(reused_ids(job, split).into());
    }
    let mut built = groups.into_baskets(&numbers, job);
    built.dictionaries = vec![dictionary];
    built.dropped += dropped;
    Ok(built)
}

impl Worker<'_> {
    fn read(&mut self, batch: &Batch) -> Result<(), RowFault> {
        let Self { job, items, sales, found, dropped } = self;
        let plan = job.plan;
        job.for_each_row(batch, dropped, |at, row, dropped| {
            let key_start = sales.keys.len();
            if !job.push_key(row, &mut sales.keys)? {
                dropped.without_basket += 1;
                return Ok(());
            }
            found.clear();
            items.push_cell(row.text, row.span(plan.items[0]), found)?;
            if found.is_empty() {
                dropped.without_item += 1;
                return Ok(());
            }
            let Some(quantity) = quantity(job, row)? else {
                dropped.without_quantity += 1;
                return Ok(());
            };
            for &column in &plan.items[1..] {
                items.push_pair(&plan.names[column], job.cell(row, column), found)?;
            }
            let (key, context) =
                ([key_start, sales.keys.len()].map(|at| at as u32), context(job, row));
            for &item in found.iter() {
                sales.push(Sale { key, row: at as u32, item, quantity, context });
            }
            Ok(())
        })
    }
}

/// The row's quantity, which is 1 if there is no such column.
#[inline]
fn quantity(job: &Job, row: Row) -> Result<Option<f64>, Problem> {
    let Some(column) = job.plan.quantity else { return Ok(Some(1.0)) };
    let cell = job.cell(row, column);
    match number(cell, job.plan.decimal_mark) {
        None if !cell.is_empty() => Err(Problem::Malformed(format!(
            "the quantity {} in column {} is not a number; correct it, declare it with --missing, \
             or leave the column out with --ignore-col",
            quoted(cell),
            quoted(&job.plan.names[column])
        ))),
        quantity => Ok(quantity),
    }
}

/// A hash of the row's store, day and the like, or 0 if they are not all there.
#[inline]
fn context(job: &Job, row: Row) -> u32 {
    let mut hash = 0;
    for &column in &job.plan.context {
        let cell = job.cell(row, column);
        if cell.is_empty() {
            return 0;
        }
        let before_time = cell.split_once(':').and_then(|(start, _)| start.rsplit_once([' ', 'T']));
        let day = before_time.map_or(cell, |(day, _)| day);
        hash = foldhash::fast::FixedState::with_seed(hash).hash_one(day) | 1;
    }
    hash as u32
}

fn reused_ids(job: &Job, split: usize) -> Problem {
    let plan = job.plan;
    let option = |&column: &usize| {
        let name = argument(&plan.names[column]).unwrap_or_else(|| (column + 1).to_string());
        format!("--basket-col {name}")
    };
    let whole: Vec<String> = plan.key.iter().chain(&plan.context).map(option).collect();
    let context: Vec<&String> = plan.context.iter().map(|&column| &plan.names[column]).collect();
    Problem::ambiguous(
        format!(
            "the rows of {} of {} differ in {}",
            counted(split as u64, "value"),
            quoted(&plan.names[plan.key[0]]),
            listed(&context, 5)
        ),
        [
            (whole.join(" "), "together they name a basket"),
            (whole[0].clone(), "it names a basket by itself"),
        ],
    )
}
