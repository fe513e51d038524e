//! Gathering the rows of each basket, in whatever order they come.
//!
//! Baskets are spread over many shards by a hash of their id. A thread sorts a batch by shard and
//! then visits each shard once, so threads rarely meet. An id is stored only once.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use cooccur_transactions::{Chunk, Dictionary, Item, Labels, Rows};
use foldhash::fast::RandomState;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::ledger::Ledger;
use super::{Built, Job};
use crate::Dropped;
use crate::detect::Plan;

const SHARDS_PER_THREAD: usize = 16;
const IDS_PER_TASK: usize = 1 << 13;
/// Quantities are summed as whole millionths, so that 0.1 + 0.2 - 0.3 is 0 in any order.
const STEPS_PER_UNIT: f64 = 1e6;
/// The context of a basket whose rows disagree. A row's own is odd, or 0 if it is unknown.
const SPLIT: u32 = 2;

/// One item in one row.
pub(super) struct Sale {
    /// Where the basket's id starts and ends in [`Sales::keys`].
    pub(super) key: [u32; 2],
    pub(super) row: u32,
    pub(super) item: Item,
    pub(super) quantity: f64,
    pub(super) context: u32,
}

/// One thread's sales of one batch, by shard.
pub(super) struct Sales {
    pub(super) keys: String,
    by_shard: Vec<Vec<Sale>>,
    hasher: RandomState,
    thread: usize,
}

impl Sales {
    #[inline]
    pub(super) fn push(&mut self, sale: Sale) {
        let hash = self.hasher.hash_one(&self.keys[sale.key[0] as usize..sale.key[1] as usize]);
        let shard = ((hash >> 32) * self.by_shard.len() as u64) >> 32;
        self.by_shard[shard as usize].push(sale);
    }
}

pub(super) struct Groups {
    shards: Vec<Mutex<Shard>>,
    hasher: RandomState,
    has_quantities: bool,
    has_contexts: bool,
}

#[derive(Default)]
#[repr(align(128))]
struct Shard {
    ids: Dictionary,
    /// For each basket, its first batch and row, as the two halves of one number.
    firsts: Vec<u64>,
    contexts: Vec<u32>,
    ledger: Ledger,
}

/// A shard whose rows are baskets.
struct Grouped {
    ids: Labels,
    firsts: Vec<u64>,
    rows: Rows,
    dropped: Dropped,
}

impl Groups {
    pub(super) fn new(plan: &Plan) -> Self {
        let shards = (SHARDS_PER_THREAD * rayon::current_num_threads()).clamp(32, 512);
        Self {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            hasher: RandomState::default(),
            has_quantities: plan.quantity.is_some(),
            has_contexts: !plan.context.is_empty(),
        }
    }

    pub(super) fn sales(&self, thread: usize) -> Sales {
        let by_shard = self.shards.iter().map(|_| Vec::new()).collect();
        Sales { keys: String::new(), by_shard, hasher: self.hasher.clone(), thread }
    }

    /// Moves `sales`, which are those of `batch`, to the shards.
    pub(super) fn deliver(&self, sales: &mut Sales, batch: usize) {
        let mut waiting: Vec<usize> = (0..self.shards.len()).collect();
        waiting.retain(|&at| !sales.by_shard[at].is_empty());
        // A shard that is in use is left for later, rather than followed in a convoy.
        waiting.retain(|&at| {
            let free = self.shards[at].try_lock();
            free.map(|mut shard| self.receive(&mut shard, sales, at, batch)).is_err()
        });
        for at in waiting {
            let mut shard = self.shards[at].lock().unwrap_or_else(PoisonError::into_inner);
            self.receive(&mut shard, sales, at, batch);
        }
        sales.by_shard.iter_mut().for_each(Vec::clear);
        sales.keys.clear();
    }

    fn receive(&self, shard: &mut Shard, sales: &Sales, at: usize, batch: usize) {
        let (keys, own) = (&sales.keys, &sales.by_shard[at]);
        let id = |sale: &Sale| &keys[sale.key[0] as usize..sale.key[1] as usize];
        own.iter().for_each(|sale| shard.ids.prefetch(id(sale)));
        let pairs: Vec<_> =
            own.iter().map(|sale| (shard.ids.intern(id(sale)), sale.item)).collect();
        let baskets = || pairs.iter().map(|&(basket, _)| basket as usize).zip(own);

        shard.firsts.resize(shard.ids.len(), u64::MAX);
        for (basket, sale) in baskets() {
            let first = &mut shard.firsts[basket];
            *first = (*first).min((batch as u64) << 32 | u64::from(sale.row));
        }
        if self.has_contexts {
            shard.contexts.resize(shard.ids.len(), 0);
            for (basket, sale) in baskets().filter(|(_, sale)| sale.context != 0) {
                let known = &mut shard.contexts[basket];
                *known = if *known == 0 || *known == sale.context { sale.context } else { SPLIT };
            }
        }
        shard.ledger.push_pairs(sales.thread, &pairs);
        if self.has_quantities {
            own.iter().for_each(|sale| shard.ledger.push_quantity(sale.quantity));
        }
    }

    /// The number of baskets whose rows differ in their context, and the number of all.
    pub(super) fn split_baskets(&self) -> (usize, usize) {
        let count = |shard: &Mutex<Shard>| {
            let shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            (shard.contexts.iter().filter(|&&context| context == SPLIT).count(), shard.ids.len())
        };
        self.shards.iter().map(count).fold((0, 0), |(a, b), (c, d)| (a + c, b + d))
    }

    /// The baskets in the order of their first rows. `numbers` renumbers each thread's items.
    pub(super) fn into_baskets(self, numbers: &[Vec<Item>], job: &Job) -> Built {
        let shards: Vec<Grouped> = (self.shards.into_par_iter())
            .map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner).group(numbers))
            .collect();
        let mut order = Vec::with_capacity(shards.iter().map(|shard| shard.firsts.len()).sum());
        for (at, shard) in (0u32..).zip(&shards) {
            let baskets =
                (0u32..).zip(&shard.firsts).filter(|&(b, _)| !shard.rows[b as usize].is_empty());
            order.extend(baskets.map(|(basket, &first)| (first, at, basket)));
        }
        order.par_sort_unstable_by_key(|&(first, ..)| first);

        let ids_of = |baskets: &[(u64, u32, u32)]| {
            let id = |&(_, at, basket): &(u64, u32, u32)| &shards[at as usize].ids[basket as usize];
            // Found in a loop of their own, so that the cache misses overlap.
            let (found, mut ids) = (baskets.iter().map(id).collect::<Vec<_>>(), Labels::default());
            found.into_iter().for_each(|id| job.push_id(id, &mut ids));
            ids
        };
        let ids: Vec<Labels> = order.par_chunks(IDS_PER_TASK).map(ids_of).collect();
        let mut built = Built::default();
        for Grouped { rows, dropped, .. } in shards {
            built.chunks.push(Chunk { dictionary: 0, rows });
            built.dropped += dropped;
        }
        built.order = Some(order.into_iter().map(|(_, at, basket)| (at, basket)).collect());
        Built { ids: Labels::concat(&ids), ..built }
    }
}

impl Shard {
    fn group(self, numbers: &[Vec<Item>]) -> Grouped {
        let Self { ids, firsts, ledger, .. } = self;
        let ids = ids.into_labels();
        let cancelled = cancelled(&ledger, numbers, ids.len());
        let size = ledger.len();
        let mut kept = (Vec::with_capacity(size), Vec::with_capacity(size));
        kept.extend(ledger.pairs(numbers).filter(|pair| !cancelled.contains_key(pair)));
        drop(ledger);
        let mut rows = Rows::default();
        rows.regroup(ids.len(), &kept.0, &kept.1);
        let dropped = Dropped {
            returned_rows: (size - kept.0.len()) as u64,
            returned_baskets: rows.iter().filter(|basket| basket.is_empty()).count() as u64,
            ..Dropped::default()
        };
        Grouped { ids, firsts, rows, dropped }
    }
}

/// The pairs of a basket and an item whose quantities do not sum to more than 0, with the sum.
fn cancelled(ledger: &Ledger, numbers: &[Vec<Item>], baskets: usize) -> HashMap<(u32, Item), i128> {
    let sales = || ledger.quantities().zip(ledger.pairs(numbers));
    let mut sums: HashMap<_, i128> =
        sales().filter(|&(quantity, _)| quantity <= 0.0).map(|(_, pair)| (pair, 0)).collect();
    if sums.is_empty() {
        return sums;
    }
    let mut has_returns = vec![false; baskets];
    sums.keys().for_each(|&(basket, _)| has_returns[basket as usize] = true);
    for (quantity, pair) in sales().filter(|&(_, (basket, _))| has_returns[basket as usize]) {
        if let Some(sum) = sums.get_mut(&pair) {
            *sum += i128::from((quantity * STEPS_PER_UNIT).round() as i64);
        }
    }
    sums.retain(|_, sum| *sum <= 0);
    sums
}
