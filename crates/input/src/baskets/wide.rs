//! Layouts with one basket a row.

use std::hash::BuildHasher;

use cooccur_message::{Message, message, quoted, setting};
use cooccur_patterns::Control;
use cooccur_transactions::{Chunk, Factor, Facts, Item, Labels, Rows, Transactions};
use rayon::prelude::*;

use super::plan::Plan;
use super::{Built, facts};
use crate::columns::{Cell, Grid, Labeller, Mark, Records, Row};
use crate::error::{Fault, RowFault};
use crate::products::Sold;
use crate::stream::{Batch, Stream};
use crate::{Dropped, Layout, Problem};

struct Worker<'a> {
    plan: &'a Plan,
    labeller: Labeller,
    /// In a matrix, each column and its item.
    columns: Vec<(usize, Item)>,
    /// Room for the items of one of its rows.
    present: Vec<Item>,
    /// The baskets of the current batch.
    rows: Rows,
    parts: Vec<Part>,
    dropped: Dropped,
    buffers: [String; 2],
}

/// The baskets of one batch.
struct Part {
    batch: usize,
    rows: Rows,
    ids: Labels,
    facts: Vec<Labels>,
}

pub(super) fn build(stream: Stream, plan: &Plan, control: &Control) -> Result<Built, Fault> {
    let (layout, items) = (plan.reading.layout, &plan.reading.items);
    let start = |_| {
        let mut labeller = Labeller::new(plan.conventions(), plan.reading.list);
        let columns = items.iter().filter(|_| layout == Layout::Matrix);
        let columns = Vec::from_iter(
            columns.map(|&column| (column, labeller.dictionary.intern(&plan.names[column]))),
        );
        let present = vec![0; columns.len()];
        let (rows, parts, dropped, buffers) = Default::default();
        Worker { plan, labeller, columns, present, rows, parts, dropped, buffers }
    };
    let folded = stream.fold(&plan.cleaning, &plan.wanted(), control, start, Worker::add)?;

    let (mut dropped, mut dictionaries, mut parts) = (folded.seen.dropped, Vec::new(), Vec::new());
    for (dictionary, worker) in folded.states.into_iter().enumerate() {
        dictionaries.push(worker.labeller.dictionary);
        dropped += worker.dropped;
        parts.extend(worker.parts.into_iter().map(|part| (dictionary, part)));
    }
    parts.sort_unstable_by_key(|(_, part)| part.batch);
    super::check_size(parts.iter().map(|(_, part)| part.rows.len()).sum())?;
    let fact = |fact: usize| {
        let values = parts.iter().flat_map(|(_, part)| part.facts[fact].iter());
        Factor::from_labels(
            &plan.facts[fact].1.name,
            values.map(|it| Some(it).filter(|it| !it.is_empty())),
        )
    };
    let strata = (0..plan.facts.len()).map(fact).collect();
    let split = |(dictionary, Part { rows, ids, .. })| (Chunk { dictionary, rows }, ids);
    let (chunks, ids): (Vec<Chunk>, Vec<Labels>) = parts.into_iter().map(split).unzip();
    let (ids, listed) =
        (Labels::concat(&ids), chunks.iter().map(|it| it.rows.values().len()).sum::<usize>());
    let doubt = plan.is_layout_guessed.then(|| repeated_id(&ids)).flatten();

    let baskets = Transactions::assemble(&dictionaries, chunks);
    dropped.repeats += (listed - baskets.incidences()) as u64;
    let categories =
        items.iter().filter(|_| layout == Layout::Categorical).map(|&column| &*plan.names[column]);
    let columns = facts::columns(baskets.dictionary(), &Vec::from_iter(categories));
    let baskets = baskets.with_facts(Facts { strata, columns, ..Facts::default() });
    let transactions = if plan.reading.key.is_empty() { baskets } else { baskets.with_ids(ids) };
    Ok(Built { transactions, sold: Sold::default(), dropped, notices: Vec::new(), doubt })
}

impl Worker<'_> {
    fn add(&mut self, Batch { index, grid, rows }: Batch) -> Result<(), RowFault> {
        let plan = self.plan;
        let (mut ids, mut facts) = (Labels::default(), vec![Labels::default(); plan.facts.len()]);
        self.rows.clear();
        match grid {
            Grid::Text(records) if plan.cleaning.is_plain => self.push_plain(records, rows)?,
            _ => {
                let marks = matches!((grid, plan.reading.layout), (Grid::Typed(_), Layout::Matrix));
                let marks = marks.then(|| self.marks_by_column(grid)).transpose()?;
                for row in rows.iter().map(|&row| row as usize) {
                    let outcome =
                        self.push_basket(grid, row, marks.as_ref()).and_then(
                            |is_kept| match is_kept {
                                true => self.push_facts(grid, row, &mut ids, &mut facts),
                                false => Ok(()),
                            },
                        );
                    outcome.map_err(|problem| (row, problem))?;
                }
            }
        }
        // A copy has no spare room, and the original keeps its own for the next batch.
        self.parts.extend((!self.rows.is_empty()).then(|| Part {
            batch: index,
            rows: self.rows.clone(),
            ids,
            facts,
        }));
        Ok(())
    }

    fn push_plain(&mut self, records: &Records, rows: &[u32]) -> Result<(), RowFault> {
        for at in rows.iter().map(|&row| row as usize) {
            let (row, before) = (records.row(at), self.rows.values().len());
            for span in row.spans() {
                self.labeller.push_within(row.text, span, &mut self.rows).map_err(|it| (at, it))?;
            }
            match self.rows.values().len() == before {
                true => self.dropped.blank_rows += 1,
                false => self.rows.end_row(),
            }
        }
        Ok(())
    }

    /// Adds the basket of `row`, and says whether it is one. `marks` are those of a typed matrix.
    fn push_basket(
        &mut self,
        grid: &Grid,
        row: usize,
        marks: Option<&Rows>,
    ) -> Result<bool, Problem> {
        let (plan, before) = (self.plan, self.rows.values().len());
        match (plan.reading.layout, grid) {
            (Layout::Matrix, Grid::Text(records)) => {
                return self.push_marks(records.row(row)).map(|()| true);
            }
            (Layout::Matrix, _) => {
                marks.iter().flat_map(|it| &it[row]).for_each(|&it| self.rows.push_value(it));
            }
            (Layout::Categorical, _) => {
                for &column in &plan.reading.items {
                    match self.labeller.pair(column, &plan.names[column], grid.cell(row, column))? {
                        Some(item) => self.rows.push_value(item),
                        None => self.dropped.missing_cells += 1,
                    }
                }
            }
            _ => {
                for column in (0..grid.width(row)).filter(|&column| plan.gives_items(column)) {
                    self.labeller.push(grid.cell(row, column), &mut self.rows)?;
                }
                if self.rows.values().len() == before {
                    self.dropped.without_item += 1;
                    return Ok(false);
                }
            }
        }
        self.rows.end_row();
        Ok(true)
    }

    fn push_facts(
        &mut self,
        grid: &Grid,
        row: usize,
        ids: &mut Labels,
        facts: &mut [Labels],
    ) -> Result<(), Problem> {
        let (plan, [key, buffer]) = (self.plan, &mut self.buffers);
        if !plan.reading.key.is_empty() {
            key.clear();
            plan.push_key(grid, row, key, buffer)?;
            plan.push_id(key, ids);
        }
        for (fact, values) in facts.iter_mut().enumerate() {
            values.push(plan.fact(fact, grid.cell(row, plan.facts[fact].1.column), buffer)?);
        }
        Ok(())
    }

    fn push_marks(&mut self, row: Row) -> Result<(), Problem> {
        let (conventions, present, mut len) = (self.plan.conventions(), &mut self.present[..], 0);
        let digits_are_marks = conventions.missing.is_empty();
        for &(column, item) in &self.columns {
            let is_present = match row.text.as_bytes()[row.span(column)] {
                [digit @ b'0'..=b'9'] if digits_are_marks => digit != b'0',
                _ => {
                    let Some(mark) = conventions.mark(Cell::Text(row.cell(column))) else {
                        return Err(self.no_marks(|column| Cell::Text(row.cell(column))));
                    };
                    self.dropped.missing_cells += u64::from(mark == Mark::Missing);
                    mark == Mark::Present
                }
            };
            // Writing every item spares a branch that would often be mispredicted.
            present[len] = item;
            len += usize::from(is_present);
        }
        self.rows.push(&present[..len]);
        Ok(())
    }

    /// The items of each row of a typed matrix, found a column at a time.
    fn marks_by_column(&mut self, grid: &Grid) -> Result<Rows, RowFault> {
        let (mut present, mut items) = (Vec::new(), Vec::new());
        for &(column, item) in &self.columns {
            let missing =
                grid.column(column).push_present(grid.len(), self.plan.conventions(), &mut present);
            self.dropped.missing_cells +=
                missing.map_err(|row| (row, self.no_marks(|it| grid.cell(row, it))))? as u64;
            items.resize(present.len(), item);
        }
        let mut rows = Rows::default();
        rows.regroup(grid.len(), &present, &items);
        Ok(rows)
    }

    /// Names every cell of a row that a matrix cannot hold.
    #[cold]
    fn no_marks<'c>(&self, cell: impl Fn(usize) -> Cell<'c>) -> Problem {
        const MOST_NAMED: usize = 30;
        let columns = self.columns.iter().map(|&(column, _)| column);
        let bad = columns.filter(|&column| self.plan.conventions().mark(cell(column)).is_none());
        let has = |column: usize| {
            format!(
                "column {} has {}",
                quoted(&self.plan.names[column]),
                quoted(&cell(column).to_string())
            )
        };
        message!(
            "{}, but a matrix holds numbers or true and false",
            Vec::from_iter(bad.take(MOST_NAMED).map(has)).join(", ")
        )
        .remedy("correct it")
        .remedy(message!("declare it with {}", setting("missing")))
        .remedy(message!("leave the column out with {}", setting("ignore_col")))
        .into()
    }
}

/// A doubt if an id comes twice. The first rows of an unsorted long table do not show that.
fn repeated_id(ids: &Labels) -> Option<Message> {
    let hasher = foldhash::quality::RandomState::default();
    let named = (0..ids.len()).into_par_iter().filter(|&row| !ids[row].is_empty());
    let mut hashed: Vec<_> = named.map(|row| (hasher.hash_one(&ids[row]), row)).collect();
    hashed.par_sort_unstable();
    let twins = hashed.array_windows().filter(|[a, b]| a.0 == b.0 && ids[a.1] == ids[b.1]);
    let row = twins.map(|[_, second]| second.1).min()?;
    Some(message!("several rows have the id {}, so they may not be baskets", quoted(&ids[row])))
}
