//! Gathering the rows of each basket, in whatever order they come.
//!
//! Baskets are spread over many shards by a hash of their id. A thread sorts a batch by shard and
//! then visits each shard once, so threads rarely meet. An id is stored only once.

use std::hash::BuildHasher;
use std::iter;
use std::sync::{Mutex, PoisonError};

use cooccur_transactions::{Chunk, Dictionary, Factor, Facts, Item, Labels, Rows, Transactions};
use foldhash::fast::RandomState;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::ledger::Ledger;
use super::plan::Plan;
use crate::{Dropped, Problem};

const SHARDS_PER_THREAD: usize = 16;
const IDS_PER_TASK: usize = 1 << 13;
/// Quantities and money are summed as whole millionths, so that 0.1 + 0.2 - 0.3 is 0 in any order.
const STEPS_PER_UNIT: f64 = 1e6;
/// The context of a basket whose rows disagree. A row's own is odd, or 0 if it is unknown.
const SPLIT: u32 = 2;

/// Where a text starts and ends in [`Sales::text`].
type Span = [u32; 2];

/// Consecutive rows of one basket.
pub(super) struct Run {
    pub(super) key: Span,
    pub(super) row: u32,
    pub(super) context: u32,
    /// The number of its items.
    pub(super) len: u32,
}

/// The runs of one batch that belong to one shard.
#[derive(Default)]
pub(super) struct Parcel {
    pub(super) runs: Vec<Run>,
    /// The facts of each run.
    facts: Vec<Span>,
    /// The items of each run. Their quantities and their money are there if the plan has them.
    pub(super) items: Vec<Item>,
    pub(super) quantities: Vec<f64>,
    pub(super) money: Vec<f64>,
}

/// One thread's sales of one batch.
pub(super) struct Sales {
    pub(super) text: String,
    pub(super) parcels: Vec<Parcel>,
    hasher: RandomState,
    thread: usize,
}

impl Sales {
    /// The key that ends the text and begins at `start`, and its shard.
    #[inline]
    pub(super) fn key_from(&self, start: usize) -> (Span, usize) {
        let hash = self.hasher.hash_one(&self.text[start..]);
        let shard = ((hash >> 32) * self.parcels.len() as u64) >> 32;
        ([start as u32, self.text.len() as u32], shard as usize)
    }

    #[inline]
    pub(super) fn push_fact(&mut self, shard: usize, value: &str) {
        self.text.push_str(value);
        self.parcels[shard]
            .facts
            .push([self.text.len() - value.len(), self.text.len()].map(|at| at as u32));
    }

    #[inline]
    fn at(&self, [start, end]: Span) -> &str {
        &self.text[start as usize..end as usize]
    }
}

pub(super) struct Groups {
    shards: Vec<Mutex<Shard>>,
    hasher: RandomState,
    has_contexts: bool,
}

#[derive(Default)]
#[repr(align(128))]
struct Shard {
    ids: Dictionary,
    /// For each basket, its first batch and row, as the two halves of one number.
    firsts: Vec<u64>,
    contexts: Vec<u32>,
    facts: Vec<Fact>,
    ledger: Ledger,
    /// The money of each pair of the ledger.
    money: Vec<i64>,
}

/// One fact of the baskets of a shard.
#[derive(Clone, Default)]
struct Fact {
    values: Dictionary,
    of_basket: Vec<Known>,
}

/// The value in the earliest row that has one.
#[derive(Clone, Copy)]
struct Known {
    first: u64,
    value: u32,
    /// Another row has another.
    is_mixed: bool,
}

/// The baskets of all rows.
pub(super) struct Gathered {
    /// Their strata are the facts of the plan.
    pub(super) transactions: Transactions,
    pub(super) dropped: Dropped,
    /// The number of baskets whose rows differ in their context, and in each fact.
    pub(super) split: usize,
    pub(super) mixed: Vec<usize>,
}

impl Groups {
    pub(super) fn new(plan: &Plan) -> Self {
        let shards = (SHARDS_PER_THREAD * rayon::current_num_threads()).clamp(32, 512);
        let shard =
            |_| Shard { facts: vec![Fact::default(); plan.facts.len()], ..Shard::default() };
        Self {
            shards: (0..shards).map(shard).map(Mutex::new).collect(),
            hasher: RandomState::default(),
            has_contexts: !plan.watched.is_empty(),
        }
    }

    pub(super) fn sales(&self, thread: usize) -> Sales {
        let parcels = self.shards.iter().map(|_| Parcel::default()).collect();
        Sales { text: String::new(), parcels, hasher: self.hasher.clone(), thread }
    }

    /// Moves `sales`, which are those of `batch`, to the shards.
    pub(super) fn deliver(&self, sales: &mut Sales, batch: usize) {
        let mut waiting: Vec<usize> = (0..self.shards.len()).collect();
        waiting.retain(|&at| !sales.parcels[at].runs.is_empty());
        // A shard that is in use is left for later, rather than followed in a convoy.
        waiting.retain(|&at| {
            let free = self.shards[at].try_lock();
            free.map(|mut shard| self.receive(&mut shard, sales, at, batch)).is_err()
        });
        for at in waiting {
            let mut shard = self.shards[at].lock().unwrap_or_else(PoisonError::into_inner);
            self.receive(&mut shard, sales, at, batch);
        }
        for Parcel { runs, facts, items, quantities, money } in &mut sales.parcels {
            runs.clear();
            facts.clear();
            items.clear();
            quantities.clear();
            money.clear();
        }
        sales.text.clear();
    }

    fn receive(&self, shard: &mut Shard, sales: &Sales, at: usize, batch: usize) {
        let Parcel { runs, facts, items, quantities, money } = &sales.parcels[at];
        runs.iter().for_each(|run| shard.ids.prefetch(sales.at(run.key)));
        let own = Vec::from_iter(runs.iter().map(|run| shard.ids.intern(sales.at(run.key))));
        let baskets = || own.iter().map(|&basket| basket as usize).zip(runs);
        let position = |run: &Run| (batch as u64) << 32 | u64::from(run.row);

        shard.firsts.resize(shard.ids.len(), u64::MAX);
        for (basket, run) in baskets() {
            shard.firsts[basket] = shard.firsts[basket].min(position(run));
        }
        if self.has_contexts {
            shard.contexts.resize(shard.ids.len(), 0);
            for (basket, run) in baskets().filter(|(_, run)| run.context != 0) {
                let known = &mut shard.contexts[basket];
                *known = if *known == 0 || *known == run.context { run.context } else { SPLIT };
            }
        }
        let per_run = shard.facts.len();
        for (place, fact) in shard.facts.iter_mut().enumerate() {
            let unknown = Known { first: u64::MAX, value: Factor::MISSING, is_mixed: false };
            fact.of_basket.resize(shard.ids.len(), unknown);
            for ((basket, run), &span) in baskets().zip(facts[place..].iter().step_by(per_run)) {
                fact.note(basket, position(run), sales.at(span));
            }
        }
        let each = own
            .iter()
            .zip(runs)
            .flat_map(|(&basket, run)| iter::repeat_n(basket, run.len as usize));
        shard.ledger.push(sales.thread, shard.ids.len() as u32, each, items, quantities);
        shard.money.extend(money.iter().map(|&money| steps(money)));
    }

    /// The baskets in the order of their first rows. `numbers` renumbers each thread's items to
    /// those of `dictionary`, and only the rows of items that are `plain` count as dropped.
    pub(super) fn into_baskets(
        self,
        dictionary: &Dictionary,
        numbers: &[Vec<Item>],
        is_plain: &(dyn Fn(Item) -> bool + Sync),
        plan: &Plan,
    ) -> Result<Gathered, Problem> {
        let further = Vec::from_iter((0..dictionary.len() as Item).map(|item| !is_plain(item)));
        let further = if further.contains(&true) { &further[..] } else { &[] };
        let group = |shard: Mutex<Shard>| {
            shard.into_inner().unwrap_or_else(PoisonError::into_inner).group(numbers, further)
        };
        let (shards, rows): (Vec<Grouped>, Vec<Rows>) =
            self.shards.into_par_iter().map(group).unzip();
        let mut order = Vec::with_capacity(rows.iter().map(Rows::len).sum());
        for (at, (shard, rows)) in (0u32..).zip(shards.iter().zip(&rows)) {
            let baskets = (0u32..)
                .zip(&shard.firsts)
                .filter(|&(basket, _)| !rows[basket as usize].is_empty());
            order.extend(baskets.map(|(basket, &first)| (first, at, basket)));
        }
        super::check_size(order.len())?;
        order.par_sort_unstable_by_key(|&(first, ..)| first);

        let place = |basket: usize| (order[basket].1 as usize, order[basket].2 as usize);
        let chunks = rows.into_iter().map(|rows| Chunk { dictionary: 0, rows }).collect();
        let (baskets, (ids, strata)) = rayon::join(
            || {
                Transactions::assemble_in_order(
                    std::slice::from_ref(dictionary),
                    chunks,
                    order.len(),
                    place,
                )
            },
            || {
                let fact = |fact: usize| factor(&plan.facts[fact].1.name, fact, &shards, &order);
                (ids(&shards, &order, plan), (0..plan.facts.len()).map(fact).collect())
            },
        );
        let values = plan.money.map(|_| values(&baskets, dictionary, &shards, &order));

        let mut dropped = Dropped::default();
        shards.iter().for_each(|shard| dropped += shard.dropped);
        let counts = baskets.dictionary().labels().iter().zip(baskets.item_counts());
        let is_counted =
            |label: &str| further.is_empty() || dictionary.item(label).is_some_and(is_plain);
        dropped.repeats -= counts
            .filter(|(label, _)| is_counted(label))
            .map(|(_, &it)| u64::from(it))
            .sum::<u64>();
        let mixed = |fact: usize| {
            shards.iter().flat_map(|it| &it.facts[fact].of_basket).filter(|it| it.is_mixed).count()
        };
        Ok(Gathered {
            transactions: baskets.with_ids(ids).with_facts(Facts {
                strata,
                values,
                ..Facts::default()
            }),
            dropped,
            split: shards.iter().map(|shard| shard.split).sum(),
            mixed: (0..plan.facts.len()).map(mixed).collect(),
        })
    }
}

impl Fact {
    #[inline]
    fn note(&mut self, basket: usize, position: u64, text: &str) {
        if !text.is_empty() {
            let (known, value) = (&mut self.of_basket[basket], self.values.intern(text));
            known.is_mixed |= known.value != value && known.value != Factor::MISSING;
            if position < known.first {
                (known.first, known.value) = (position, value);
            }
        }
    }
}

/// For each basket, its first position, its shard, and its number there.
type Order = [(u64, u32, u32)];

/// What is left of a shard beside its rows.
struct Grouped {
    ids: Labels,
    firsts: Vec<u64>,
    facts: Vec<Fact>,
    /// A basket, an item and its money.
    money: Vec<((u32, Item), i64)>,
    split: usize,
    /// Its `repeats` are all mentions of plain items, the first ones too.
    dropped: Dropped,
}

impl Shard {
    /// `is_further` says which items are not plain, unless all are.
    fn group(self, numbers: &[Vec<Item>], is_further: &[bool]) -> (Grouped, Rows) {
        let Self { ids, firsts, contexts, facts, ledger, money } = self;
        let ids = ids.into_labels();
        let (mut baskets, mut items) = ledger.pairs(numbers);
        let pairs = |baskets: &[u32], items: &[Item]| {
            Vec::from_iter(baskets.iter().copied().zip(items.iter().copied()))
        };
        let money = if money.is_empty() {
            Vec::new()
        } else {
            pairs(&baskets, &items).into_iter().zip(money).collect()
        };
        let plain = |items: &[Item]| match is_further {
            [] => items.len() as u64,
            _ => items.iter().filter(|&&item| !is_further[item as usize]).count() as u64,
        };
        let listed = plain(&items);
        drop_cancelled(&mut baskets, &mut items, &ledger, ids.len());
        drop(ledger);
        let mut rows = Rows::default();
        rows.regroup(ids.len(), &baskets, &items);
        let dropped = Dropped {
            returned_rows: listed - plain(&items),
            returned_baskets: rows.iter().filter(|basket| basket.is_empty()).count() as u64,
            repeats: plain(&items),
            ..Dropped::default()
        };
        let split = contexts.iter().filter(|&&context| context == SPLIT).count();
        (Grouped { ids, firsts, facts, money, split, dropped }, rows)
    }
}

fn steps(number: f64) -> i64 {
    (number * STEPS_PER_UNIT).round() as i64
}

/// Removes the pairs of a basket and an item whose quantities do not sum to more than 0.
fn drop_cancelled(baskets: &mut Vec<u32>, items: &mut Vec<Item>, ledger: &Ledger, all: usize) {
    let sales = || ledger.quantities().zip(baskets.iter().copied().zip(items.iter().copied()));
    let returns = sales()
        .take(if ledger.has_returns() { usize::MAX } else { 0 })
        .filter(|&(it, _)| it <= 0.0);
    let mut sums: HashMap<_, i128> = returns.map(|(_, pair)| (pair, 0)).collect();
    if sums.is_empty() {
        return;
    }
    let mut has_returns = vec![false; all];
    sums.keys().for_each(|&(basket, _)| has_returns[basket as usize] = true);
    for (quantity, pair) in sales().filter(|&(_, (basket, _))| has_returns[basket as usize]) {
        sums.entry(pair).and_modify(|sum| *sum += i128::from(steps(quantity)));
    }
    let mut kept = 0;
    for at in 0..items.len() {
        let (basket, item) = (baskets[at], items[at]);
        (baskets[kept], items[kept]) = (basket, item);
        let is_cancelled =
            has_returns[basket as usize] && sums.get(&(basket, item)).is_some_and(|&sum| sum <= 0);
        kept += usize::from(!is_cancelled);
    }
    baskets.truncate(kept);
    items.truncate(kept);
}

fn ids(shards: &[Grouped], order: &Order, plan: &Plan) -> Labels {
    let ids_of = |baskets: &Order| {
        let id = |&(_, at, basket): &(u64, u32, u32)| &shards[at as usize].ids[basket as usize];
        // Found in a loop of their own, so that the cache misses overlap.
        let (found, mut ids) = (baskets.iter().map(id).collect::<Vec<_>>(), Labels::default());
        found.into_iter().for_each(|id| plan.push_id(id, &mut ids));
        ids
    };
    Labels::concat(&order.par_chunks(IDS_PER_TASK).map(ids_of).collect::<Vec<_>>())
}

fn factor(name: &str, fact: usize, shards: &[Grouped], order: &Order) -> Factor {
    let own = Vec::from_iter(shards.iter().map(|shard| shard.facts[fact].values.clone()));
    let (values, numbers) = Dictionary::merge(&own);
    let code = |&(_, at, basket): &(u64, u32, u32)| {
        let value = shards[at as usize].facts[fact].of_basket[basket as usize].value;
        numbers[at as usize].get(value as usize).copied().unwrap_or(Factor::MISSING)
    };
    Factor::from_codes(name, values.labels(), order.iter().map(code).collect())
}

/// The money of each incidence of `baskets`, whose items the shards know by `dictionary`.
fn values(
    baskets: &Transactions,
    dictionary: &Dictionary,
    shards: &[Grouped],
    order: &Order,
) -> Vec<f64> {
    let items =
        Vec::from_iter(dictionary.labels().iter().map(|label| baskets.dictionary().item(label)));
    let mut rows = Vec::from_iter(shards.iter().map(|shard| vec![None; shard.ids.len()]));
    for (row, &(_, at, basket)) in order.iter().enumerate() {
        rows[at as usize][basket as usize] = Some(row);
    }
    let mut sums = vec![0_i64; baskets.incidences()];
    for (shard, rows) in shards.iter().zip(&rows) {
        for &((basket, item), money) in &shard.money {
            let place = rows[basket as usize]
                .zip(items[item as usize])
                .and_then(|(row, it)| baskets.place_of(row, it));
            place.into_iter().for_each(|place| sums[place] = sums[place].saturating_add(money));
        }
    }
    sums.into_iter().map(|sum| sum as f64 / STEPS_PER_UNIT).collect()
}
