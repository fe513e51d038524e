//! The depth-first search.
//!
//! All single items are judged first, since a baseline may weigh the pairs against each other.
//! Each pair's vote then starts a search of its own. Whichever thread casts the vote that makes an
//! itemset NB-frequent goes on to search it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cooccur_patterns::{Control, Kind, Patterns, Stopped};
use cooccur_transactions::{Item, Transactions};
use rayon::prelude::*;

use crate::NbSearch;
use crate::judge::{Judge, Selection};
use crate::rank::{self, Rules};
use crate::scope::Scope;
use crate::store::Store;
use crate::tally::Tally;
use crate::tasks::{Tasks, on_each_thread};
use crate::votes::Votes;

/// How many selections the search may hold for each result that it is allowed.
const SELECTIONS_PER_RESULT: u64 = 5;
/// A thread adds its findings to the shared totals in steps of this size.
const REPORT_EVERY: u64 = 1 << 10;

/// An item, and another that it selects.
pub(crate) type Pair = (Item, Selection);

pub(crate) struct Search<'a> {
    settings: &'a NbSearch,
    baskets: &'a Transactions,
    store: &'a Store,
    scope: Scope<'a>,
    control: &'a Control,
    selections: AtomicU64,
    results: AtomicU64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        settings: &'a NbSearch,
        baskets: &'a Transactions,
        store: &'a Store,
        control: &'a Control,
    ) -> Self {
        let (scope, (selections, results)) = (Scope::new(settings), Default::default());
        Self { settings, baskets, store, scope, control, selections, results }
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
        let parts = on_each_thread(|| {
            let (mut worker, mut pairs, mut selected) = (self.worker(judge()), vec![], vec![]);
            while let Some(task) = tasks.next() {
                for item in task.clone().map(|item| item as Item).filter(|&item| is_root(item)) {
                    worker.select(&[item], self.store.rows_of(item), &mut selected)?;
                    pairs.extend(selected.iter().map(|&selection| (item, selection)));
                }
                let counts = &self.baskets.item_counts()[task];
                self.control.advance(counts.iter().copied().map(u64::from).sum());
            }
            worker.report()?;
            Ok(pairs)
        })?;
        Ok(parts.into_par_iter().flatten().collect())
    }

    /// Searches on from `pairs`, and lists the results. `precision` reads a verdict's error.
    pub(crate) fn extend<J: Judge>(
        &self,
        pairs: &[Pair],
        judge: impl Fn() -> J + Sync,
        precision: impl Fn(f64) -> f64 + Sync,
    ) -> Result<Patterns, Stopped> {
        let is_single = |&item: &Item| self.scope.wants(&[item], &[]);
        let singles: Vec<Item> = match self.settings.rules {
            false => (0..self.store.items() as Item).filter(is_single).collect(),
            true => Vec::new(),
        };
        self.results.store(singles.len() as u64, Relaxed);

        self.control.begin("extending pairs", pairs.len() as u64);
        let votes = Votes::new(self.settings.theta, self.settings.max_len);
        let tasks = Tasks::even(pairs.len());
        let rules = on_each_thread(|| {
            let mut worker = self.worker(judge());
            let mut levels = vec![Level::default(); self.settings.max_len];
            while let Some(task) = tasks.next() {
                for (item, selection) in pairs[task.clone()].iter() {
                    if self.may_start_with(*item) {
                        let rows = self.store.rows_of(*item);
                        worker.follow(&[*item], rows, selection, &votes, &mut levels)?;
                    }
                }
                self.control.advance(task.len() as u64);
            }
            worker.report()?;
            Ok(worker.rules)
        })?;
        let schema = self.settings.schema(self.baskets);
        Ok(match schema.kind {
            Kind::Itemsets => {
                rank::itemsets(votes, &singles, &self.scope, schema, self.baskets, precision)
            }
            Kind::Rules => rank::rules(&rules, schema, self.baskets, precision),
        })
    }

    fn worker<J>(&self, judge: J) -> Worker<'_, J> {
        let (tally, rules) = (Tally::new(self.store), Rules::default());
        Worker { search: self, judge, tally, rules, selections: 0, results: 0 }
    }
}

/// The memory for the itemsets of one length.
#[derive(Clone, Default)]
struct Level {
    itemset: Vec<Item>,
    rows: Vec<u32>,
    selected: Vec<Selection>,
}

struct Worker<'a, J> {
    search: &'a Search<'a>,
    judge: J,
    tally: Tally<'a>,
    rules: Rules,
    /// Not yet added to the search's totals.
    selections: u64,
    results: u64,
}

impl<J: Judge> Worker<'_, J> {
    /// Replaces `selected` with what the baseline selects at `itemset`.
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        selected: &mut Vec<Selection>,
    ) -> Result<(), Stopped> {
        let control = self.search.control;
        control.check()?;
        selected.clear();

        // No baseline selects anything unless some item occurs twice.
        if rows.len() >= 2 {
            self.judge.select(itemset, rows, &mut self.tally, selected);
        }

        self.selections += selected.len() as u64;
        if self.selections + self.results >= REPORT_EVERY { self.report() } else { Ok(()) }
    }

    /// Records a selection at `parent` as a rule and a vote, and searches what it makes frequent.
    fn follow(
        &mut self,
        parent: &[Item],
        parent_rows: &[u32],
        selection: &Selection,
        votes: &Votes,
        levels: &mut [Level],
    ) -> Result<(), Stopped> {
        let Search { settings, store, scope, .. } = self.search;
        let &Selection { item, count, .. } = selection;
        if settings.rules && scope.wants(parent, &[item]) {
            self.rules.push(parent, parent_rows.len() as u32, selection);
            self.results += 1;
        }

        let (Level { itemset, rows, selected }, deeper) =
            levels.split_first_mut().expect("a level for each length");
        itemset.clear();
        itemset.extend(parent.iter().copied().chain([item]));
        for at in (0..parent.len()).rev() {
            let (a, b) = (itemset[at], itemset[at + 1]);
            (itemset[at], itemset[at + 1]) = (a.min(b), a.max(b));
        }
        if !scope.needs(itemset) || !votes.cast(itemset, selection) {
            return Ok(());
        }
        self.results += u64::from(!settings.rules && scope.wants(itemset, &[]));
        if itemset.len() == settings.max_len {
            return Ok(());
        }

        match *parent {
            // Higher numbers are rarer items, with fewer rows to go through.
            [first] if first < item => store.narrow(store.rows_of(item), first, count, rows),
            _ => store.narrow(parent_rows, item, count, rows),
        }
        self.select(itemset, rows, selected)?;
        selected.iter().try_for_each(|next| self.follow(itemset, rows, next, votes, deeper))
    }

    /// Adds to the search's totals, and fails if they are past the limits.
    fn report(&mut self) -> Result<(), Stopped> {
        let Search { control, selections, results, .. } = self.search;
        let add = |total: &AtomicU64, own: &mut u64| {
            let own = std::mem::take(own);
            total.fetch_add(own, Relaxed) + own
        };
        let results_worth = add(selections, &mut self.selections) / SELECTIONS_PER_RESULT;
        if results_worth > Control::DEFAULT_MAX_RESULTS {
            control.allow(results_worth)?;
        }
        control.allow(add(results, &mut self.results))
    }
}
