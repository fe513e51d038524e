//! The table of votes that all threads share.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, PoisonError};

use cooccur_stats::least_count;
use cooccur_transactions::Item;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::judge::{Selection, Verdict};
use crate::rank::Found;

/// With this many locks for each thread, two threads seldom want the same one.
const SHARDS_PER_THREAD: usize = 32;

/// The votes for each itemset, in shards that are locked one by one.
pub(crate) struct Votes {
    shards: Vec<OwnLines<Mutex<Shard>>>,
    hasher: RandomState,
    /// For each length, the votes that make an itemset NB-frequent.
    quorums: Vec<u16>,
}

#[derive(Default)]
#[repr(align(128))]
struct OwnLines<T>(T);

#[derive(Default)]
pub(crate) struct Shard {
    candidates: HashTable<Candidate>,
    items: Vec<Item>,
    verdicts: Vec<Verdict>,
}

struct Candidate {
    hash: u32,
    /// Where its items start, and how many they are.
    items: u32,
    len: u16,
    /// Where its best verdicts start. There are places for a quorum, of which `vacant` are empty.
    verdicts: u32,
    vacant: u16,
    quorum: u16,
    count: u32,
    customers: u32,
}

impl Candidate {
    #[inline]
    fn items<'a>(&self, all: &'a [Item]) -> &'a [Item] {
        &all[self.items as usize..][..self.len.into()]
    }
}

impl Votes {
    pub(crate) fn new(theta: f64, max_len: usize) -> Self {
        let shards = (SHARDS_PER_THREAD * rayon::current_num_threads()).next_power_of_two();
        Self {
            shards: (0..shards).map(|_| OwnLines::default()).collect(),
            hasher: RandomState::default(),
            quorums: (0..=max_len)
                .map(|len| least_count(theta, len as u32).max(1) as u16)
                .collect(),
        }
    }

    /// Casts a vote for an ascending `itemset`. Returns true for the one vote that makes it
    /// NB-frequent.
    #[inline]
    pub(crate) fn cast(&self, itemset: &[Item], vote: &Selection) -> bool {
        let mut hasher = self.hasher.build_hasher();
        itemset.iter().for_each(|&item| hasher.write_u32(item));
        let hash = hasher.finish();
        let shard = &self.shards[(hash >> 32) as usize & (self.shards.len() - 1)].0;
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        shard.cast(hash as u32, itemset, self.quorums[itemset.len()], vote)
    }

    pub(crate) fn into_shards(self) -> Vec<Shard> {
        let open = |shard: OwnLines<Mutex<_>>| shard.0.into_inner();
        self.shards.into_iter().map(|it| open(it).unwrap_or_else(PoisonError::into_inner)).collect()
    }
}

impl Shard {
    #[inline]
    fn cast(&mut self, hash: u32, itemset: &[Item], quorum: u16, vote: &Selection) -> bool {
        let &Selection { count, customers, verdict: new, .. } = vote;
        let Self { candidates, items, verdicts } = self;
        // The table reads both ends of a hash.
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |other: &Candidate| other.hash == hash && other.items(items).iter().eq(itemset);
        let candidate = match candidates.entry(spread(hash), is_it, |other| spread(other.hash)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let start = |len: usize| u32::try_from(len).expect("memory runs out first");
                let candidate = Candidate {
                    hash,
                    items: start(items.len()),
                    len: itemset.len() as u16,
                    verdicts: start(verdicts.len()),
                    vacant: quorum,
                    quorum,
                    count,
                    customers,
                };
                items.extend_from_slice(itemset);
                verdicts.resize(verdicts.len() + usize::from(quorum), new);
                place.insert(candidate).into_mut()
            }
        };
        let best = &mut verdicts[candidate.verdicts as usize..][..quorum.into()];
        if candidate.vacant > 0 {
            candidate.vacant -= 1;
            best[usize::from(candidate.vacant)] = new;
            return candidate.vacant == 0;
        }
        let weakest = best.iter_mut().max_by_key(|it| it.weakness()).expect("a quorum is not 0");
        if new.weakness() < weakest.weakness() {
            *weakest = new;
        }
        false
    }

    /// The NB-frequent itemsets with their counts, and the weakest of the votes that they need.
    pub(crate) fn accepted(&self) -> impl Iterator<Item = Found<'_>> {
        self.candidates.iter().filter(|it| it.vacant == 0).map(|candidate| {
            let best = &self.verdicts[candidate.verdicts as usize..][..candidate.quorum.into()];
            let weakest = best.iter().max_by_key(|it| it.weakness()).expect("a quorum is not 0");
            let &Candidate { count, customers, .. } = candidate;
            Found {
                items: candidate.items(&self.items),
                count,
                lhs_count: count,
                customers,
                verdict: *weakest,
            }
        })
    }
}
