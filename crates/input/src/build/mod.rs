//! From rows to baskets, by a [`Plan`].

mod groups;
mod items;
mod ledger;
mod long;
mod marked;
mod wide;

use cooccur_patterns::Control;
use cooccur_transactions::{Chunk, Dictionary, Labels, Transactions};

pub(super) use self::items::checked;
use super::detect::Plan;
use super::error::Fault;
use super::input::{Batch, Feed, Input, RowFault};
use super::margins::is_decoration;
use super::records::Row;
use super::values::{TOTALS, is_one_of, is_placeholder};
use super::{Dropped, Layout, Problem, ReadOptions, Separator};
use cooccur_message::counted;

/// Stands between the parts of a key of several columns until the baskets are told apart.
const KEY_JOINT: char = '\u{1f}';

/// The baskets of all rows, and what was left out.
pub(super) fn baskets(
    input: Input<'_>,
    plan: &Plan,
    options: &ReadOptions,
    control: &Control,
) -> Result<(Transactions, Dropped), Fault> {
    let job = Job::new(plan, options, &input);
    let Built { dictionaries, chunks, order, ids, mut dropped } = build(input, &job, control)?;
    if chunks.iter().map(|chunk| chunk.rows.len()).sum::<usize>() >= u32::MAX as usize {
        return Err(
            Problem::Malformed("there are 2^32 baskets or more; split the file".into()).into()
        );
    }
    let listed: usize = chunks.iter().map(|chunk| chunk.rows.values().len()).sum();
    let transactions = match order {
        Some(order) => {
            Transactions::assemble_in_order(&dictionaries, chunks, order.len(), |basket| {
                (order[basket].0 as usize, order[basket].1 as usize)
            })
        }
        None => Transactions::assemble(&dictionaries, chunks),
    };
    dropped.repeats += (listed - transactions.incidences()) as u64;
    dropped.titles += plan.titles as u64;
    Ok((if plan.key.is_empty() { transactions } else { transactions.with_ids(ids) }, dropped))
}

fn build(mut input: Input<'_>, job: &Job, control: &Control) -> Result<Built, Fault> {
    let plan = job.plan;
    if let Feed::Frame(slices) = &mut input.rest {
        if plan.layout == Layout::Matrix
            && let Some(built) = marked::build(slices, job)?
        {
            return Ok(built);
        }
        if plan.layout == Layout::Long {
            // Prices and descriptions would take longer to spell out than the rest takes to read.
            let used = [&plan.key, &plan.items, &plan.context, plan.quantity.as_slice()].concat();
            slices.wanted = only(&used).collect();
        }
    }
    match plan.layout {
        Layout::Long => long::build(input, job, control),
        _ => wide::build(input, job, control),
    }
}

/// The columns up to the last that is `used`, with `None` in the place of the others.
fn only(used: &[usize]) -> impl Iterator<Item = Option<usize>> {
    let last = used.iter().copied().max().unwrap_or(0);
    (0..=last).map(|column| used.contains(&column).then_some(column))
}

/// Baskets as the threads left them.
#[derive(Default)]
struct Built {
    dictionaries: Vec<Dictionary>,
    chunks: Vec<Chunk>,
    /// The chunk and the row of each basket, unless they are in order.
    order: Option<Vec<(u32, u32)>>,
    /// Empty unless the plan has a key.
    ids: Labels,
    dropped: Dropped,
}

/// What every thread needs to know.
struct Job<'a> {
    plan: &'a Plan,
    /// The header, if joining files may have left copies of it among the rows.
    header: Option<&'a Vec<String>>,
    /// The cells that count as empty.
    missing: &'a [String],
    /// Each line is a basket, and each of its cells an item.
    plain: bool,
    /// Runs of spaces separate the columns.
    squeeze: bool,
    /// The first column gives no items, so `Total` there starts a row of totals.
    may_have_totals: bool,
}

impl<'a> Job<'a> {
    fn new(plan: &'a Plan, options: &'a ReadOptions, input: &Input) -> Self {
        let is_baskets = plan.layout == Layout::Baskets;
        let plain = is_baskets
            && plan.header.is_none()
            && [&plan.key, &plan.items, &plan.ignored].iter().all(|c| c.is_empty());
        Self {
            plan,
            header: plan.header.as_ref().filter(|_| !matches!(input.rest, Feed::Frame(_))),
            missing: &options.missing,
            plain,
            squeeze: !plain && input.origin.separator() == Some(Separator::SPACE),
            may_have_totals: if is_baskets {
                plan.key.contains(&0)
            } else {
                !plan.items.contains(&0)
            },
        }
    }

    /// Calls `visit` with the number and the cells of each row of a table that is data.
    fn for_each_row(
        &self,
        batch: &Batch,
        dropped: &mut Dropped,
        mut visit: impl FnMut(usize, Row, &mut Dropped) -> Result<(), Problem>,
    ) -> Result<(), RowFault> {
        let squeezed = self.squeeze.then(|| batch.records.squeezed());
        let records = squeezed.as_ref().unwrap_or(batch.records);
        let footer = self.plan.footer.map(|footer| footer.start(batch.records, batch.first_row));
        for at in batch.first_row..records.len() {
            let row = records.row(at);
            if self.is_data(row, footer.is_some_and(|start| at >= start), dropped) {
                self.check_width(row)
                    .and_then(|()| visit(at, row, dropped))
                    .map_err(|e| (at, e))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn is_data(&self, row: Row, in_footer: bool, dropped: &mut Dropped) -> bool {
        let first = row.cell(0);
        let repeats = |header: &Vec<String>| {
            header[0] == first
                && (1..header.len()).all(|column| header[column] == row.cell(column))
                && !self.plan.echoes_header
        };
        let count = match () {
            () if first.is_empty() && row.is_blank() => &mut dropped.blank_rows,
            () if self.header.is_some_and(repeats) => &mut dropped.headers,
            () if self.is_total(first) => &mut dropped.totals,
            () if self.plan.subtotals.iter().any(|sum| sum == row.cell(self.plan.items[0])) => {
                &mut dropped.totals
            }
            () if in_footer || is_decoration(row, first) => &mut dropped.remarks,
            () => return true,
        };
        *count += 1;
        false
    }

    /// Whether the row that starts with this cell is one of totals.
    #[inline]
    fn is_total(&self, first: &str) -> bool {
        self.may_have_totals && first.starts_with(char::is_alphabetic) && is_one_of(first, &TOTALS)
    }

    #[inline]
    fn check_width(&self, row: Row) -> Result<(), Problem> {
        let (width, plan) = (&self.plan.width, self.plan);
        let is_short = row.len() < *width.start();
        let is_long = (*width.end()..row.len()).any(|column| !row.cell(column).is_empty());
        if plan.layout == Layout::Baskets || !(is_short || is_long) {
            return Ok(());
        }
        let (expected, advice) = match is_short {
            true => (width.start(), "if the file is not cut short, complete or remove the row"),
            false => (
                width.end(),
                "put quotes around a cell that holds the separator, or give --layout baskets \
                 --basket-col 1 if each row is an id and its items",
            ),
        };
        let (cells, expected) =
            (counted(row.len() as u64, "cell"), counted(*expected as u64, "column"));
        Err(Problem::Malformed(format!(
            "this row has {cells}, but the table has {expected}; {advice}"
        )))
    }

    /// A cell, trimmed, or nothing if it is declared missing.
    #[inline]
    fn cell<'r>(&self, row: Row<'r>, column: usize) -> &'r str {
        let cell = row.cell(column);
        if self.missing.iter().any(|missing| missing == cell) { "" } else { cell }
    }

    /// Appends the row's basket id to `text`, and says whether every part of it is there.
    #[inline]
    fn push_key(&self, row: Row, text: &mut String) -> Result<bool, Problem> {
        let mut complete = true;
        for (place, &column) in self.plan.key.iter().enumerate() {
            let part = items::checked(self.cell(row, column))?;
            if place > 0 {
                text.push(KEY_JOINT);
            }
            text.push_str(part);
            let is_number = part.as_bytes().last().is_some_and(u8::is_ascii_digit);
            complete &= is_number
                || !(part.is_empty() || (self.plan.ids_may_be_missing && is_placeholder(part)));
        }
        Ok(complete)
    }

    /// Appends a key to `ids`, as it is shown.
    #[inline]
    fn push_id(&self, key: &str, ids: &mut Labels) {
        match self.plan.key.len() {
            1 => ids.push(key),
            _ => ids.push(&key.replace(KEY_JOINT, "/")),
        }
    }
}
