//! Collecting the votes of one level, and counting them.
//!
//! A shared table of candidates would cost a lock and several cache misses for each vote. So each
//! thread only writes its votes down, in sheets that it sorts into buckets by a hash of the
//! candidate. Some buckets of all sheets are then counted at a time, within the cache.

use std::hash::BuildHasher;
use std::ops::Range;

use cooccur_bits::prefetch;
use cooccur_transactions::Item;
use foldhash::quality::RandomState;
use rayon::prelude::*;

use crate::judge::Selection;
use crate::level::{Level, Node, insert};

const BALLOTS_PER_SHEET: usize = 1 << 15;
const BUCKET_BITS: u32 = 9;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// About so many ballots are counted at a time.
const BALLOTS_PER_TASK: usize = 1 << 12;
/// The table that chains equal hashes has this many places for each ballot.
const PLACES_PER_BALLOT: usize = 4;

/// One vote, for the parent of its figures and `item`.
#[derive(Clone, Copy, Default)]
struct Ballot {
    hash: u32,
    item: Item,
    figures: u32,
}

impl Ballot {
    #[inline]
    fn bucket(self) -> usize {
        (self.hash >> (u32::BITS - BUCKET_BITS)) as usize
    }
}

/// Some votes of one thread.
pub(crate) struct Sheet {
    /// Bucket after bucket.
    ballots: Vec<Ballot>,
    bounds: [u32; BUCKETS + 1],
    /// What the votes say. Neighbours that differ only in their items share one node.
    figures: Vec<Node>,
}

/// One thread's votes.
pub(crate) struct Votes<'a> {
    hasher: &'a RandomState,
    ballots: Vec<Ballot>,
    figures: Vec<Node>,
    sheets: Vec<Sheet>,
}

impl<'a> Votes<'a> {
    /// All votes that are counted together must have the same `hasher`.
    pub(crate) fn new(hasher: &'a RandomState) -> Self {
        Self { hasher, ballots: Vec::new(), figures: Vec::new(), sheets: Vec::new() }
    }

    /// Casts the votes of the node `parent`, and returns the bytes that they take.
    #[inline]
    pub(crate) fn cast(&mut self, parent: u32, itemset: &[Item], selected: &[Selection]) -> usize {
        // A sum does not depend on which item was added last.
        let add = |sum: u32, &item: &Item| sum.wrapping_add(self.hasher.hash_one(item) as u32);
        let (sum, before) = (itemset.iter().fold(0, add), self.figures.len());
        let mut last = None;
        for &Selection { item, count, customers, verdict } in selected {
            if last.replace((count, customers, verdict)) != Some((count, customers, verdict)) {
                self.figures.push(Node { parent, item, count, customers, verdict });
            }
            let figures = self.figures.len() as u32 - 1;
            self.ballots.push(Ballot { hash: add(sum, &item), item, figures });
        }
        let bytes = size_of_val(&self.figures[before..]) + selected.len() * size_of::<Ballot>();
        if self.ballots.len() >= BALLOTS_PER_SHEET {
            self.seal();
        }
        bytes
    }

    fn seal(&mut self) {
        let mut bounds = [0; BUCKETS + 1];
        self.ballots.iter().for_each(|ballot| bounds[ballot.bucket() + 1] += 1);
        (0..BUCKETS).for_each(|bucket| bounds[bucket + 1] += bounds[bucket]);
        let (mut ballots, mut next) = (vec![Ballot::default(); self.ballots.len()], bounds);
        for ballot in self.ballots.drain(..) {
            ballots[next[ballot.bucket()] as usize] = ballot;
            next[ballot.bucket()] += 1;
        }
        let fresh = Vec::with_capacity(self.figures.len() + self.figures.len() / 2);
        let figures = std::mem::replace(&mut self.figures, fresh);
        self.sheets.push(Sheet { ballots, bounds, figures });
    }

    pub(crate) fn into_sheets(mut self) -> Vec<Sheet> {
        self.seal();
        self.sheets
    }
}

/// The children of `level` that have a `quorum` of votes, in no fixed order. Each has the weakest
/// verdict among its best so many votes.
pub(crate) fn elect(sheets: &[Sheet], level: &Level, quorum: usize) -> Vec<Node> {
    let ballots: usize = sheets.iter().map(|sheet| sheet.ballots.len()).sum();
    let step = (BUCKETS * BALLOTS_PER_TASK / ballots.max(1)).clamp(1, BUCKETS);
    let count = |teller: &mut Teller, first: usize| {
        teller.chain(sheets, first..BUCKETS.min(first + step), quorum);
        teller.elect(sheets, level, quorum)
    };
    let firsts = (0..BUCKETS).into_par_iter().step_by(step);
    firsts.map_init(Teller::default, count).collect::<Vec<_>>().concat()
}

/// One thread's memory for counting votes.
#[derive(Default)]
struct Teller {
    /// The first stands for the end of every chain.
    links: Vec<Link>,
    /// For each rest of a hash, the last link that has it.
    heads: Vec<u32>,
    /// The places in `heads` whose chains are as long as the quorum.
    contenders: Vec<u32>,
    /// The links of those chains, one chain after another, and where each ends.
    unrolled: Vec<Link>,
    ends: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    ballot: Ballot,
    sheet: u32,
    next: u32,
    /// The length of the chain from here on.
    length: u32,
}

impl Teller {
    /// Chains the ballots of some buckets by their hashes, without a branch on those.
    fn chain(&mut self, sheets: &[Sheet], buckets: Range<usize>, quorum: usize) {
        let own = |sheet: &Sheet| {
            sheet.bounds[buckets.start] as usize..sheet.bounds[buckets.end] as usize
        };
        let ballots: usize = sheets.iter().map(|sheet| own(sheet).len()).sum();
        let Self { links, heads, contenders, .. } = self;
        links.resize(1, Link::default());
        heads.clear();
        heads.resize((PLACES_PER_BALLOT * ballots).next_power_of_two(), 0);
        contenders.resize(ballots, 0);
        let (mask, mut len) = (heads.len() - 1, 0);
        for (sheet, at) in sheets.iter().zip(0..) {
            for &ballot in &sheet.ballots[own(sheet)] {
                let place = ballot.hash as usize & mask;
                let next = std::mem::replace(&mut heads[place], links.len() as u32);
                let length = links[next as usize].length + 1;
                links.push(Link { ballot, sheet: at, next, length });
                contenders[len] = place as u32;
                len += usize::from(length as usize == quorum);
            }
        }
        contenders.truncate(len);
    }

    fn elect(&mut self, sheets: &[Sheet], level: &Level, quorum: usize) -> Vec<Node> {
        let Self { links, heads, contenders, unrolled, ends } = self;
        unrolled.clear();
        ends.clear();
        for &place in &*contenders {
            let mut link = &links[heads[place as usize] as usize];
            while link.length > 0 {
                prefetch(&sheets[link.sheet as usize].figures, link.ballot.figures as usize);
                unrolled.push(*link);
                link = &links[link.next as usize];
            }
            ends.push(unrolled.len());
        }

        let vote = |link: &Link| {
            let Ballot { item, figures, .. } = link.ballot;
            Node { item, ..sheets[link.sheet as usize].figures[figures as usize] }
        };
        let (mut elected, mut verdicts) = (Vec::with_capacity(ends.len()), Vec::new());
        let [mut candidate, mut other] = [(); 2].map(|()| vec![0; level.length + 1]);
        let mut start = 0;
        for &end in &*ends {
            let mut chain = &mut unrolled[std::mem::replace(&mut start, end)..end];
            // A chain may have the votes of several candidates. Each round takes those of its first.
            while chain.len() >= quorum {
                let (hash, mut node) = (chain[0].ballot.hash, vote(&chain[0]));
                insert(level.itemset(node.parent), node.item, &mut candidate);
                verdicts.clear();
                verdicts.push(node.verdict);
                for at in 1..chain.len() {
                    if chain[at].ballot.hash != hash {
                        continue;
                    }
                    let next = vote(&chain[at]);
                    insert(level.itemset(next.parent), next.item, &mut other);
                    if other.iter().eq(&candidate) {
                        chain.swap(at, verdicts.len());
                        verdicts.push(next.verdict);
                        // A later parent has rarer items, and so fewer rows to narrow down.
                        node = if next.parent > node.parent { next } else { node };
                    }
                }
                chain = &mut chain[verdicts.len()..];
                if verdicts.len() >= quorum {
                    verdicts.sort_unstable_by_key(|verdict| verdict.weakness());
                    elected.push(Node { verdict: verdicts[quorum - 1], ..node });
                }
            }
        }
        elected
    }
}
