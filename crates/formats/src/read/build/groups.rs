//! Gathering the rows of each basket, in whatever order they come.
//!
//! Baskets are spread over many shards by a hash of their id. A thread sorts a batch by shard and
//! then visits each shard once, so threads rarely meet. An id is stored once, and a row takes
//! eight bytes, or ten with a quantity.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use cooccur_transactions::{Chunk, Dictionary, Item, Labels, Rows};
use foldhash::fast::RandomState;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::{Built, Job};
use crate::read::Dropped;
use crate::read::detect::Plan;

const SHARDS_PER_THREAD: usize = 16;
const BASKETS_PER_CHUNK: usize = 1 << 13;
/// Quantities are summed as whole millionths, so that 0.1 + 0.2 - 0.3 is 0 in any order.
const STEPS_PER_UNIT: f64 = 1e6;
/// Stands for the next of a delivery's other quantities.
const OTHER: i16 = i16::MIN;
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
    /// Adds sales that share the id at `key`.
    #[inline]
    pub(super) fn extend(&mut self, sales: impl Iterator<Item = Sale>, [start, end]: [u32; 2]) {
        let hash = self.hasher.hash_one(&self.keys.as_bytes()[start as usize..end as usize]);
        let shard = ((hash >> 32) * self.by_shard.len() as u64) >> 32;
        self.by_shard[shard as usize].extend(sales);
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
    deliveries: Vec<Delivery>,
}

/// The sales that one batch has for one shard.
struct Delivery {
    /// Whose dictionary numbers the items.
    thread: usize,
    /// Baskets and items.
    pairs: Box<[(u32, Item)]>,
    /// Empty if there is no quantity column.
    quantities: Box<[i16]>,
    others: Box<[f64]>,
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
        let pair = |sale: &Sale| {
            let span = sale.key[0] as usize..sale.key[1] as usize;
            let known = shard.ids.item_within(keys, span.clone());
            (known.unwrap_or_else(|| shard.ids.intern(&keys[span])), sale.item)
        };
        let pairs: Box<[_]> = own.iter().map(pair).collect();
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
        let mut others = Vec::new();
        let compact = |&Sale { quantity, .. }: &Sale| match quantity as i16 {
            small if small != OTHER && f64::from(small) == quantity => small,
            _ => {
                others.push(quantity);
                OTHER
            }
        };
        let quantities =
            if self.has_quantities { own.iter().map(compact).collect() } else { Box::default() };
        shard.deliveries.push(Delivery {
            thread: sales.thread,
            pairs,
            quantities,
            others: others.into(),
        });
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

        let gather = |baskets: &[(u64, u32, u32)]| {
            let places = || baskets.iter().map(|&(_, at, b)| (&shards[at as usize], b as usize));
            let lists: Vec<&[Item]> = places().map(|(shard, basket)| &shard.rows[basket]).collect();
            let mut ids = Labels::default();
            places().for_each(|(shard, basket)| job.push_id(&shard.ids[basket], &mut ids));
            let mut bounds = vec![0];
            lists.iter().for_each(|list| bounds.push(bounds[bounds.len() - 1] + list.len()));
            (Chunk { dictionary: 0, rows: Rows::from_parts(bounds, lists.concat()) }, ids)
        };
        let (chunks, ids): (_, Vec<Labels>) =
            order.par_chunks(BASKETS_PER_CHUNK).map(gather).unzip();
        let mut built = Built { chunks, ..Built::default() };
        built.dropped.returned_baskets =
            (shards.iter().map(|s| s.firsts.len()).sum::<usize>() - order.len()) as u64;
        shards.into_iter().for_each(|shard| built.dropped += shard.dropped);
        ids.into_iter().for_each(|ids| built.ids.append(&ids));
        built
    }
}

impl Shard {
    fn group(self, numbers: &[Vec<Item>]) -> Grouped {
        let Self { ids, firsts, mut deliveries, .. } = self;
        let ids = ids.into_labels();
        for Delivery { thread, pairs, .. } in &mut deliveries {
            pairs.iter_mut().for_each(|(_, item)| *item = numbers[*thread][*item as usize]);
        }
        let cancelled = cancelled(&deliveries, ids.len());
        let size = deliveries.iter().map(|delivery| delivery.pairs.len()).sum();
        let mut kept = (Vec::with_capacity(size), Vec::with_capacity(size));
        for Delivery { pairs, .. } in deliveries {
            match cancelled.is_empty() {
                true => kept.extend(pairs.iter().copied()),
                false => {
                    kept.extend(pairs.iter().copied().filter(|pair| !cancelled.contains_key(pair)))
                }
            }
        }
        let mut rows = Rows::default();
        rows.regroup(ids.len(), &kept.0, &kept.1);
        let dropped = Dropped { returned_rows: (size - kept.0.len()) as u64, ..Dropped::default() };
        Grouped { ids, firsts, rows, dropped }
    }
}

/// The pairs of a basket and an item whose quantities do not sum to more than 0, with the sum.
fn cancelled(deliveries: &[Delivery], baskets: usize) -> HashMap<(u32, Item), i128> {
    let sales = || deliveries.iter().flat_map(Delivery::quantities);
    let mut sums: HashMap<_, i128> =
        sales().filter(|&(_, quantity)| quantity <= 0.0).map(|(pair, _)| (pair, 0)).collect();
    if sums.is_empty() {
        return sums;
    }
    let mut has_returns = vec![false; baskets];
    sums.keys().for_each(|&(basket, _)| has_returns[basket as usize] = true);
    for (pair, quantity) in sales().filter(|&((basket, _), _)| has_returns[basket as usize]) {
        if let Some(sum) = sums.get_mut(&pair) {
            *sum += i128::from((quantity * STEPS_PER_UNIT).round() as i64);
        }
    }
    sums.retain(|_, sum| *sum <= 0);
    sums
}

impl Delivery {
    fn quantities(&self) -> impl Iterator<Item = ((u32, Item), f64)> {
        let mut others = self.others.iter().copied();
        let expand = move |&small: &i16| match small {
            OTHER => others.next().expect("one for each mark"),
            _ => small.into(),
        };
        self.pairs.iter().copied().zip(self.quantities.iter().map(expand))
    }
}
