//! The search, one length after another.
//!
//! All single items are judged first, since a baseline may weigh the pairs against each other.
//! From then on, the itemsets of one length cast their votes, which elect those of the next.

use cooccur_patterns::{Control, Kind, Patterns, Stopped};
use cooccur_stats::least_count;
use cooccur_transactions::{Item, Rows, Transactions};
use foldhash::quality::RandomState;
use rayon::prelude::*;

use crate::NbSearch;
use crate::budget::{Budget, Sample, Spent};
use crate::judge::{Judge, Selection};
use crate::level::{Descent, Level, insert};
use crate::rank::{self, Rules};
use crate::scope::Scope;
use crate::store::Store;
use crate::tally::Tally;
use crate::tasks::{Tasks, on_each_thread};
use crate::votes::{self, Sheet, Votes};

/// About what a pair takes until its votes are cast, with its copies and its indexes.
const BYTES_PER_PAIR: u64 = 100;
/// Fewer pairs cannot make so many itemsets that a pilot would notice them.
const PAIRS_FOR_A_PILOT: usize = 1 << 12;

/// Before so many itemsets vote, every [`POLL_STRIDE`]th does. That tells at a glance if their votes
/// would not fit.
const NODES_FOR_A_POLL: usize = 1 << 17;
const POLL_STRIDE: usize = 128;

/// An item, and another that it selects.
pub(crate) type Pair = (Item, Selection);

pub(crate) struct Search<'a> {
    settings: &'a NbSearch,
    baskets: &'a Transactions,
    store: &'a Store<'a>,
    scope: Scope<'a>,
    control: &'a Control,
}

/// What a search has found: the levels from the single items on, and each thread's rules.
struct Lattice {
    levels: Vec<Level>,
    rules: Vec<Rules>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        settings: &'a NbSearch,
        baskets: &'a Transactions,
        store: &'a Store<'a>,
        control: &'a Control,
    ) -> Self {
        Self { settings, baskets, store, scope: Scope::new(settings), control }
    }

    /// Whether what `item` selects can matter to a result.
    pub(crate) fn may_start_with(&self, item: Item) -> bool {
        self.settings.max_len > 1 && self.scope.needs(&[item])
    }

    /// What is selected at each of the single items that `is_root` admits, in no fixed order.
    pub(crate) fn pairs<J: Judge>(
        &self,
        is_root: impl Fn(Item) -> bool + Sync,
        judge: impl Fn() -> J + Sync,
    ) -> Result<Vec<Pair>, Stopped> {
        self.control.begin("testing pairs", self.baskets.incidences() as u64);
        let tasks = Tasks::by_weight(self.baskets.item_counts());
        let budget = Budget::new(self.control);
        let parts = on_each_thread(|| {
            let (mut judge, mut tally, mut spent) =
                (judge(), Tally::new(self.store), Spent::default());
            let (mut pairs, mut rows, mut selected) = (vec![], vec![], vec![]);
            while let Some(task) = tasks.next() {
                for item in task.clone().map(|item| item as Item).filter(|&item| is_root(item)) {
                    self.store.rows_of(item, &mut rows);
                    self.select(&mut judge, &mut tally, &[item], &rows, &mut selected)?;
                    pairs.extend(selected.iter().map(|&selection| (item, selection)));
                    spent.bytes += BYTES_PER_PAIR * selected.len() as u64;
                    budget.charge_some(&mut spent)?;
                }
                let counts = &self.baskets.item_counts()[task];
                self.control.advance(counts.iter().copied().map(u64::from).sum());
            }
            budget.charge(spent).map(|()| pairs)
        })?;
        Ok(parts.concat())
    }

    /// Replaces `selected` with what the baseline selects at `itemset`.
    #[inline]
    fn select(
        &self,
        judge: &mut impl Judge,
        tally: &mut Tally<'_>,
        itemset: &[Item],
        rows: &[u32],
        selected: &mut Vec<Selection>,
    ) -> Result<(), Stopped> {
        selected.clear();
        // No baseline selects anything unless some item occurs twice.
        if rows.len() >= 2 {
            judge.select(itemset, rows, tally, selected);
        }
        self.control.check()
    }

    /// Searches on from `pairs`, and lists the results. A `judge` may leave out the items that are
    /// not in its sample. `precision` reads a verdict's error.
    pub(crate) fn extend<J: Judge>(
        &self,
        pairs: &[Pair],
        judge: impl Fn(Sample) -> J + Sync,
        precision: impl Fn(f64) -> f64 + Sync,
    ) -> Result<Patterns, Stopped> {
        if self.control.limit().is_some()
            && self.settings.max_len > 2
            && pairs.len() >= PAIRS_FOR_A_PILOT
        {
            let [first, second] = Sample::PILOTS;
            self.climb(pairs, first, &judge).or_else(|_| self.climb(pairs, second, &judge))?;
        }
        let Lattice { levels, rules } = self.climb(pairs, Sample::All, &judge)?;
        let schema = self.settings.schema(self.baskets);
        Ok(match schema.kind {
            Kind::Itemsets => rank::itemsets(&levels, &self.scope, schema, self.baskets, precision),
            Kind::Rules => rank::rules(&rules, schema, self.baskets, precision),
        })
    }

    /// Finds one level after another, among the items of `sample`.
    fn climb<J: Judge>(
        &self,
        pairs: &[Pair],
        sample: Sample,
        judge: &(impl Fn(Sample) -> J + Sync),
    ) -> Result<Lattice, Stopped> {
        let NbSearch { theta, max_len, rules: wants_rules, .. } = *self.settings;
        let (max_len, budget) = (max_len.min(sample.max_len()), &Budget::new(self.control));
        let (mut levels, mut rules) = (vec![Level::of_singles(self.store.items())], Vec::new());
        // A judge keeps what it has worked out from one level to the next.
        let mut judges: Vec<_> = (0..rayon::current_num_threads()).map(|_| None).collect();
        loop {
            let level = levels.last().expect("the single items come first");
            let is_wanted = |&node: &u32| self.scope.wants(level.itemset(node), &[]);
            let results = (0..level.len() as u32).filter(is_wanted);
            let results = if wants_rules { 0 } else { results.count() as u64 };
            budget.charge(Spent { results, bytes: 0 })?;
            if level.length == max_len || level.len() == 0 {
                return Ok(Lattice { levels, rules });
            }

            let keeps_rows = (2..max_len - 1).contains(&level.length) && level.can_keep_rows();
            let hasher = &RandomState::default();
            let round = Round { search: self, sample, stride: 1, keeps_rows, budget, hasher };
            if level.nodes.len() >= NODES_FOR_A_POLL && self.control.limit().is_some() {
                let budget = &budget.copy();
                let poll = Round { stride: POLL_STRIDE, keeps_rows: false, budget, ..round };
                poll.of_itemsets(&levels, &mut judges, judge)?;
            }
            let casts = match level.length {
                1 => round.of_pairs(pairs)?,
                _ => round.of_itemsets(&levels, &mut judges, judge)?,
            };
            let (mut sheets, mut kept) = (Vec::new(), Vec::new());
            for cast in casts {
                sheets.extend(cast.sheets);
                rules.push(cast.rules);
                kept.extend(cast.kept);
            }
            let quorum = least_count(theta, level.length as u32 + 1).max(1) as usize;
            let nodes = votes::elect(&sheets, level, quorum);
            drop(sheets);
            let above = level.above(nodes, level.length + 1 < max_len);
            kept.sort_unstable_by_key(|&(first, _)| first);
            let mut kept = Vec::from_iter(kept.into_iter().map(|(_, rows)| rows));
            levels.iter_mut().rev().for_each(|level| level.kept = std::mem::take(&mut kept));
            levels.push(above);
        }
    }
}

/// The voting of one level.
struct Round<'a> {
    search: &'a Search<'a>,
    sample: Sample,
    /// One node in so many votes.
    stride: usize,
    keeps_rows: bool,
    budget: &'a Budget<'a>,
    hasher: &'a RandomState,
}

/// What one thread brings back from a round.
struct Cast {
    sheets: Vec<Sheet>,
    rules: Rules,
    /// The first node of each task, and the rows of those of its nodes that have voted.
    kept: Vec<(usize, Rows)>,
}

impl Round<'_> {
    fn of_pairs(&self, pairs: &[Pair]) -> Result<Vec<Cast>, Stopped> {
        let (search, share) = (self.search, pairs.len().div_ceil(rayon::current_num_threads()));
        let cast = |pairs: &[Pair]| {
            let mut voter = Voter::new(self);
            for own in pairs.chunk_by(|a, b| a.0 == b.0) {
                let item = own[0].0;
                if self.sample.has(item) && search.may_start_with(item) {
                    voter.selected.clear();
                    voter.selected.extend(own.iter().map(|pair| pair.1));
                    voter.record(item, &[item], search.store.item_count(item))?;
                }
            }
            voter.finish()
        };
        pairs.par_chunks(share.max(1)).map(cast).collect()
    }

    fn of_itemsets<J: Judge>(
        &self,
        levels: &[Level],
        judges: &mut [Option<J>],
        new_judge: &(impl Fn(Sample) -> J + Sync),
    ) -> Result<Vec<Cast>, Stopped> {
        let (search, level) = (self.search, levels.last().expect("the single items come first"));
        search.control.begin("extending itemsets", level.len() as u64);
        let tasks = Tasks::even(level.len());
        let cast = |judge: &mut Option<J>| {
            let judge = judge.get_or_insert_with(|| new_judge(self.sample));
            let (mut voter, mut tally) = (Voter::new(self), Tally::new(search.store));
            let mut descent = Descent::new(search.store, levels.len());
            let (mut kept, mut block) = (Vec::new(), Rows::default());
            while let Some(task) = tasks.next() {
                block.clear();
                for at in (task.start.next_multiple_of(self.stride)..task.end).step_by(self.stride)
                {
                    let (node, itemset) = (at as u32, level.itemset(at as u32));
                    // One basket shows nothing.
                    let rows =
                        if level.nodes[at].count > 1 { descent.rows(levels, node) } else { &[] };
                    search.select(judge, &mut tally, itemset, rows, &mut voter.selected)?;
                    voter.record(node, itemset, rows.len())?;
                    if self.keeps_rows {
                        block.push(if voter.selected.is_empty() { &[] } else { rows });
                    }
                }
                kept.extend(self.keeps_rows.then(|| (task.start, block.clone())));
                search.control.advance(task.len() as u64);
            }
            Ok(Cast { kept, ..voter.finish()? })
        };
        judges.par_iter_mut().with_max_len(1).map(cast).collect()
    }
}

/// Turns one thread's selections into rules and votes.
struct Voter<'a> {
    round: &'a Round<'a>,
    selected: Vec<Selection>,
    longer: Vec<Item>,
    votes: Votes<'a>,
    rules: Rules,
    spent: Spent,
}

impl<'a> Voter<'a> {
    fn new(round: &'a Round<'a>) -> Self {
        let (selected, longer, rules, spent) = Default::default();
        Self { round, selected, longer, votes: Votes::new(round.hasher), rules, spent }
    }

    /// Records what is `selected` at a node, whose `itemset` is in `count` baskets.
    #[inline]
    fn record(&mut self, node: u32, itemset: &[Item], count: usize) -> Result<(), Stopped> {
        let Self { round: Round { search, sample, stride, budget, .. }, selected, longer, .. } =
            self;
        let (scope, length, mut bytes) = (&search.scope, itemset.len() + 1, 0);
        if *sample != Sample::All {
            selected.retain(|it| sample.has(it.item));
        }
        if search.settings.rules {
            for selection in selected.iter().filter(|it| scope.wants(itemset, &[it.item])) {
                bytes += self.rules.push(itemset, count as u32, selection);
                self.spent.results += 1;
            }
        }
        if !scope.needs_all(length) {
            longer.resize(length, 0);
            selected.retain(|it| {
                insert(itemset, it.item, longer);
                scope.needs(longer)
            });
        }
        bytes += self.votes.cast(node, itemset, selected);
        // A poll is discounted by an eighth, for its error.
        self.spent.bytes += (bytes * (stride - stride / 8)) as u64 * sample.weight(length);
        budget.charge_some(&mut self.spent)
    }

    fn finish(self) -> Result<Cast, Stopped> {
        self.round.budget.charge(self.spent)?;
        Ok(Cast { sheets: self.votes.into_sheets(), rules: self.rules, kept: Vec::new() })
    }
}
