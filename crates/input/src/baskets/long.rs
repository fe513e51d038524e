//! One row per sold item.

use std::hash::BuildHasher;
use std::ops::Range;

use cooccur_message::{Message, counted, listed, message, quoted};
use cooccur_patterns::Control;
use cooccur_table::words::is_one_of;
use cooccur_transactions::{Dictionary, Factor, Facts, Item, Rows, Transactions};

use super::groups::{Groups, Run, Sales};
use super::plan::{Plan, Purpose};
use super::{Built, facts};
use crate::clean::{SUBTOTALS, TOTALS};
use crate::columns::{Cell, Conventions, Grid, Labeller};
use crate::error::{Fault, RowFault};
use crate::products::{Describer, Sold};
use crate::stream::{Batch, Stream};
use crate::tally::{NEARLY_ALL, ratio};
use crate::{Dropped, Problem};

/// A few orders cross midnight or are shipped in parts, and a few products change their category.
/// If more than one in this many have several values, that is no exception.
const TOLERATED: usize = 200;
/// In the place of an item's value in a further column: none was seen, or several were.
const UNSEEN: Item = Item::MAX;
const SEVERAL: Item = Item::MAX - 1;

struct Worker<'a> {
    plan: &'a Plan,
    labeller: Labeller,
    /// Those of quantities, where a doubted mark cannot change the sign.
    lenient: Conventions,
    sales: Sales,
    /// For each further item column and each plain item, the value beside it.
    companions: Vec<Vec<Item>>,
    /// One for each column that describes the items.
    describers: Vec<Describer>,
    dropped: Dropped,
    /// For each row of the batch: whether it starts a run, its items, its quantity and its money.
    starts_run: Vec<bool>,
    items: Rows,
    quantities: Vec<f64>,
    money: Vec<f64>,
    buffer: String,
}

pub(super) fn build(stream: Stream, plan: &Plan, control: &Control) -> Result<Built, Fault> {
    let groups = Groups::new(plan);
    let start = |thread| Worker::new(plan, groups.sales(thread));
    let folded = stream.fold(&plan.cleaning, &plan.wanted(), control, start, |worker, batch| {
        worker.read(&batch)?;
        groups.deliver(&mut worker.sales, batch.index);
        Ok(())
    })?;

    let mut dropped = folded.seen.dropped;
    let parts = folded.states.into_iter().map(|worker| {
        dropped += worker.dropped;
        (worker.labeller.dictionary, (worker.companions, worker.describers))
    });
    let (dictionaries, (companions, describers)): (Vec<_>, (Vec<_>, Vec<_>)) = parts.unzip();
    let (dictionary, numbers) = Dictionary::merge(&dictionaries);
    let further =
        Vec::from_iter(plan.reading.items[1..].iter().map(|&column| &*plan.names[column]));
    let columns = facts::columns(&dictionary, &further);
    let is_plain = |item: Item| columns.as_ref().is_none_or(|it| it.get(item as usize).is_none());

    let gathered = groups.into_baskets(&dictionary, &numbers, &is_plain, plan)?;
    let mut transactions = gathered.transactions;
    dropped += gathered.dropped;
    let is_many = |count: usize| count * TOLERATED > transactions.len();
    let doubt = is_many(gathered.split).then(|| reused_ids(plan, gathered.split));
    let mixed = plan.facts.iter().zip(gathered.mixed);
    let mixed = mixed.filter(|&((purpose, _), count)| *purpose != Purpose::Date && is_many(count));
    let notices = mixed.map(|((purpose, field), count)| {
        let what = if *purpose == Purpose::Customer { "customers" } else { "values" };
        let baskets = counted(count, "basket");
        message!(
            "The rows of {} have several {} in {}; the first one counts.",
            baskets,
            what,
            quoted(&field.name)
        )
    });
    let mut notices = Vec::from_iter(notices);
    let describe = |(at, &column): (usize, &usize)| {
        let threads = describers.iter().map(|own| &own[at]).zip(&numbers);
        let (values, notice) = Describer::join(&plan.names[column], threads, &dictionary);
        notices.extend(notice);
        values
    };
    let described = plan.describing.iter().enumerate().map(describe).collect();

    if !further.is_empty() {
        let level = |(at, name): (usize, &&str)| {
            let threads = companions.iter().map(|own| &own[at][..]).zip(&numbers);
            level(name, threads, &dictionary, transactions.dictionary())
        };
        let levels = further.iter().enumerate().filter_map(level).collect();
        let columns = facts::columns(transactions.dictionary(), &further);
        let facts = Facts { columns, levels, ..transactions.take_facts() };
        transactions = transactions.with_facts(facts);
    }
    if plan.is_item_guessed {
        transactions = without_sums(transactions, &mut dropped);
    }
    let sold = Sold { items: dictionary, columns: described, chosen: plan.chosen };
    Ok(Built { transactions, sold, dropped, notices, doubt })
}

impl<'a> Worker<'a> {
    fn new(plan: &'a Plan, sales: Sales) -> Self {
        let (dropped, starts_run, items, quantities, money, buffer) = Default::default();
        Self {
            plan,
            labeller: Labeller::new(plan.conventions(), plan.reading.list),
            lenient: Conventions { doubted_marks: &[], ..plan.conventions().clone() },
            sales,
            companions: vec![Vec::new(); plan.reading.items.len() - 1],
            describers: plan.describing.iter().map(|_| Describer::default()).collect(),
            dropped,
            starts_run,
            items,
            quantities,
            money,
            buffer,
        }
    }

    /// Reads a column at a time, and then what names the basket only once for each run of rows.
    fn read(&mut self, &Batch { grid, rows, .. }: &Batch) -> Result<(), RowFault> {
        let plan = self.plan;
        self.starts_run.clear();
        self.starts_run.resize(rows.len(), false);
        let facts = plan.facts.iter().map(|(_, field)| &field.column);
        for &column in plan.reading.key.iter().chain(&plan.watched).chain(facts) {
            grid.column(column).mark_changes(rows, &mut self.starts_run);
        }
        self.items.clear();
        grid.column(plan.reading.items[0]).push_items(rows, &mut self.labeller, &mut self.items)?;
        for (describer, &column) in self.describers.iter_mut().zip(&plan.describing) {
            describer.note((grid, column), rows, &self.items, plan.conventions());
        }
        let quantities = if plan.money.is_some_and(|(_, is_price)| is_price) {
            plan.conventions()
        } else {
            &self.lenient
        };
        for (column, conventions, numbers) in [
            (plan.reading.quantity, quantities, &mut self.quantities),
            (plan.money.map(|(column, _)| column), plan.conventions(), &mut self.money),
        ] {
            numbers.clear();
            column
                .iter()
                .for_each(|&column| grid.column(column).push_numbers(rows, conventions, numbers));
        }

        let mut start = 0;
        while start < rows.len() {
            let len =
                1 + self.starts_run[start + 1..].iter().take_while(|&&starts| !starts).count();
            self.read_run(grid, rows, start..start + len)?;
            start += len;
        }
        Ok(())
    }

    /// Reads those `rows`, by their places, that agree in their basket and its facts.
    #[inline]
    fn read_run(
        &mut self,
        grid: &Grid,
        rows: &[u32],
        places: Range<usize>,
    ) -> Result<(), RowFault> {
        let (plan, first) = (self.plan, rows[places.start] as usize);
        let (text, buffer) = (self.sales.text.len(), &mut self.buffer);
        if !plan.push_key(grid, first, &mut self.sales.text, buffer).map_err(|it| (first, it))? {
            self.dropped.without_basket += places.len() as u64;
            return Ok(());
        }
        let (key, shard) = self.sales.key_from(text);
        let before = self.sales.parcels[shard].items.len();
        let items = &self.items.values()
            [self.items.bounds()[places.start]..self.items.bounds()[places.end]];
        let quantities = self.quantities.get(places.clone()).unwrap_or_default();
        let is_simple =
            plan.money.is_none() && self.companions.is_empty() && plan.reading.list.is_none();
        if is_simple && items.len() == places.len() && quantities.iter().all(|it| it.is_finite()) {
            self.sales.parcels[shard].items.extend(items.iter().copied());
            self.sales.parcels[shard].quantities.extend(quantities.iter().copied());
        } else {
            for at in places {
                let row = rows[at] as usize;
                self.read_row(grid, row, at, shard).map_err(|problem| (row, problem))?;
            }
        }

        let (len, buffer) = (self.sales.parcels[shard].items.len() - before, &mut self.buffer);
        if len > 0 {
            for (fact, (_, field)) in plan.facts.iter().enumerate() {
                let value = plan
                    .fact(fact, grid.cell(first, field.column), buffer)
                    .map_err(|it| (first, it))?;
                self.sales.push_fact(shard, value);
            }
            let context = context(plan, grid, first, buffer);
            self.sales.parcels[shard].runs.push(Run {
                key,
                row: first as u32,
                context,
                len: len as u32,
            });
        }
        Ok(())
    }

    /// Reads a `row`, which is at this `place` among those of the batch.
    fn read_row(
        &mut self,
        grid: &Grid,
        row: usize,
        place: usize,
        shard: usize,
    ) -> Result<(), Problem> {
        let (plan, items) = (self.plan, &self.items[place]);
        let number = |numbers: &[f64], column: Option<usize>| match numbers.get(place).zip(column) {
            Some((number, column)) if number.is_infinite() => {
                Err(plan.conventions().no_number(&plan.names[column], grid.cell(row, column)))
            }
            found => Ok(found.map(|(&number, _)| number)),
        };
        if items.is_empty() {
            self.dropped.without_item += 1;
            return Ok(());
        }
        let quantity = number(&self.quantities, plan.reading.quantity)?;
        if quantity.is_some_and(f64::is_nan) {
            self.dropped.without_quantity += 1;
            return Ok(());
        }
        let money = number(&self.money, plan.money.map(|(column, _)| column))?;
        self.dropped.without_money += u64::from(money.is_some_and(f64::is_nan));
        let units =
            quantity.filter(|_| plan.money.is_some_and(|(_, is_price)| is_price)).unwrap_or(1.0);
        let money = money.map(|money| if money.is_nan() { 0.0 } else { money * units });

        let parcel = &mut self.sales.parcels[shard];
        let mut sell = |item: Item, money: Option<f64>| {
            parcel.items.push(item);
            parcel.quantities.extend(quantity);
            parcel.money.extend(money);
        };
        items.iter().for_each(|&item| sell(item, money.map(|money| money / items.len() as f64)));
        for (&column, companions) in plan.reading.items[1..].iter().zip(&mut self.companions) {
            let Some(value) =
                self.labeller.pair(column, &plan.names[column], grid.cell(row, column))?
            else {
                continue;
            };
            sell(value, money);
            companions.resize(self.labeller.dictionary.len(), UNSEEN);
            items.iter().for_each(|&item| note(&mut companions[item as usize], value));
        }
        Ok(())
    }
}

fn note(known: &mut Item, value: Item) {
    *known = if *known == UNSEEN || *known == value { value } else { SEVERAL };
}

/// A hash of the store, the day and the like in `row`, or 0 if they are not all there.
#[inline]
fn context(plan: &Plan, grid: &Grid, row: usize, buffer: &mut String) -> u32 {
    let mut hash = 0;
    for &column in &plan.watched {
        let hasher = foldhash::fast::FixedState::with_seed(hash);
        hash = 1 | match grid.cell(row, column) {
            Cell::Integer(number) => hasher.hash_one(number),
            Cell::Time(time) => hasher.hash_one(time.day()),
            cell => match plan.conventions().text(cell, buffer) {
                "" => return 0,
                text => {
                    let before_time =
                        text.split_once(':').and_then(|(start, _)| start.rsplit_once([' ', 'T']));
                    hasher.hash_one(before_time.map_or(text, |(day, _)| day))
                }
            },
        };
    }
    hash as u32
}

fn reused_ids(plan: &Plan, split: usize) -> Message {
    let watched = Vec::from_iter(plan.watched.iter().map(|&column| &plan.names[column]));
    let key = quoted(&plan.names[plan.reading.key[0]]);
    message!("the rows of {} of {} differ in {}", counted(split, "value"), key, listed(&watched, 5))
}

/// The further item column called `name` as a level of the items of `baskets`, if its value follows
/// from the item. Each thread has its companions, and their numbers in `merged`.
fn level<'a>(
    name: &str,
    threads: impl Iterator<Item = (&'a [Item], &'a Vec<Item>)>,
    merged: &Dictionary,
    baskets: &Dictionary,
) -> Option<Factor> {
    let mut values = vec![UNSEEN; merged.len()];
    for (companions, numbers) in threads {
        for (item, &value) in companions.iter().enumerate().filter(|(_, value)| **value != UNSEEN) {
            note(
                &mut values[numbers[item] as usize],
                numbers.get(value as usize).copied().unwrap_or(SEVERAL),
            );
        }
    }
    let count = |test: fn(Item) -> bool| values.iter().filter(|&&value| test(value)).count();
    let value = |label: &str| {
        let value = Some(values[merged.item(label)? as usize]).filter(|&value| value < SEVERAL)?;
        Some(&merged.label(value)[name.len() + 1..])
    };
    (count(|it| it == SEVERAL) * TOLERATED <= count(|it| it != UNSEEN))
        .then(|| Factor::from_labels(name, baskets.labels().iter().map(value)))
}

/// Removes the items that stand for the sum of their basket. A product may be called `Total`, but
/// it would not be in nearly every basket.
fn without_sums(baskets: Transactions, dropped: &mut Dropped) -> Transactions {
    let (labels, counts) = (baskets.dictionary().labels(), baskets.item_counts());
    let is_sum = |&item: &usize| {
        let is_everywhere =
            baskets.len() > 1 && ratio(counts[item] as usize, baskets.len()) >= NEARLY_ALL;
        is_one_of(&labels[item], &SUBTOTALS) || (is_everywhere && is_one_of(&labels[item], &TOTALS))
    };
    let sums = Vec::from_iter((0..labels.len()).filter(is_sum));
    dropped.totals += sums.iter().map(|&item| u64::from(counts[item])).sum::<u64>();
    let is_kept = |item: Item| !sums.contains(&(item as usize));
    match sums.is_empty() {
        true => baskets,
        false => baskets.filtered(|_, basket| basket.iter().copied().any(is_kept), is_kept),
    }
}
