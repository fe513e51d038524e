//! Narrowing results while a search is still producing them.

use std::convert::Infallible;
use std::sync::{Arc, RwLock};

use cooccur_transactions::Item;

use super::{CheckedNarrowing, Narrowing, Sorter};
use crate::{Batch, Constraints, Family, Pattern, Patterns, Sink};

/// A sink that passes some patterns on to another. See [`CheckedNarrowing::filter`].
#[derive(Debug)]
pub struct Filtered<'a, S> {
    steps: &'a Narrowing,
    sink: &'a mut S,
}

impl<'a, S> Filtered<'a, S> {
    pub(super) fn new(steps: &'a Narrowing, sink: &'a mut S) -> Self {
        Self { steps, sink }
    }
}

impl<'a, S: Sink> Sink for Filtered<'a, S> {
    type Batch = FilteredBatch<'a, S::Batch>;
    type Error = S::Error;

    fn batch(&self) -> Self::Batch {
        FilteredBatch::new(self.steps, self.sink.batch())
    }

    fn take(&mut self, batch: &mut Self::Batch) -> Result<(), S::Error> {
        self.sink.take(batch.hand_over())
    }

    fn excess_bytes(&self) -> usize {
        self.sink.excess_bytes()
    }
}

/// The batch of a [`Filtered`] sink.
#[derive(Clone, Debug)]
pub struct FilteredBatch<'a, B> {
    steps: &'a Narrowing,
    /// Whether members of one family can fare differently.
    tests_members: bool,
    passed: B,
    offered: usize,
    scratch: Vec<Item>,
}

impl<'a, B> FilteredBatch<'a, B> {
    fn new(steps: &'a Narrowing, passed: B) -> Self {
        let tests_members = steps.constraints != Constraints::default()
            || steps.thresholds.iter().any(|threshold| !threshold.column.is_shared_by_family());
        Self { steps, tests_members, passed, offered: 0, scratch: Vec::new() }
    }

    fn hand_over(&mut self) -> &mut B {
        self.offered = 0;
        &mut self.passed
    }
}

impl<B: Batch> Batch for FilteredBatch<'_, B> {
    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        let Self { steps, passed, .. } = self;
        self.offered += 1;
        if self.tests_members {
            family.for_each(&mut self.scratch, |member| {
                if steps.admits(&member) {
                    passed.push(&member.into());
                }
            });
        } else if steps.thresholds.iter().all(|threshold| threshold.admits(&family.base)) {
            passed.push(family);
        }
    }

    /// Grows even if nothing passes, since a search looks at its limits when a batch is full.
    fn bytes(&self) -> usize {
        self.passed.bytes().max(16 * self.offered)
    }
}

/// A sink that narrows what it is given. See [`CheckedNarrowing::collector`].
#[derive(Debug)]
pub struct Collector<'a> {
    narrowing: &'a CheckedNarrowing,
    contest: Arc<Contest>,
    kept: Patterns,
    /// The patterns that met the constraints and thresholds, kept or not.
    passed: u128,
}

/// What a pattern must do to get among the top ones.
#[derive(Debug)]
struct Contest {
    sorter: Sorter,
    /// The place of the last of the top patterns so far. Later ones lose a tie against it.
    bar: RwLock<Option<u64>>,
}

/// What a pattern must reach to get among the top ones of a [`Collector`]. It only rises.
#[derive(Clone, Debug)]
pub struct TopBar(Arc<Contest>);

impl TopBar {
    /// Whether a pattern that comes after all that the collector has taken could be kept, as a
    /// test that is cheap to repeat. It is `None` as long as any pattern could.
    pub fn test(&self) -> Option<impl Fn(&Pattern<'_>) -> bool> {
        let bar = (*self.0.bar.read().expect("no holder panics"))?;
        Some(move |it: &Pattern<'_>| self.0.sorter.family_place(it).is_none_or(|place| place < bar))
    }
}

impl<'a> Collector<'a> {
    /// Sorting is put off until this many patterns beyond twice the top ones have come.
    const SLACK: usize = 64;

    pub(super) fn new(narrowing: &'a CheckedNarrowing) -> Self {
        let sorter = Sorter::new(narrowing.steps.sort, &narrowing.schema);
        let contest = Arc::new(Contest { sorter, bar: RwLock::new(None) });
        Self { narrowing, contest, kept: Patterns::new(narrowing.schema.clone()), passed: 0 }
    }

    /// What a pattern must reach to be kept, for a search to prune with while it fills this.
    pub fn bar(&self) -> TopBar {
        TopBar(Arc::clone(&self.contest))
    }

    /// The narrowed result.
    pub fn finish(self) -> Patterns {
        self.finish_counting().0
    }

    /// The same, with the number of patterns that there were before `top` cut them short.
    pub fn finish_counting(self) -> (Patterns, u128) {
        let (kept, among_held) = self.narrowing.apply_counting(&self.kept);
        (kept, if self.narrowing.steps.compares_rules() { among_held } else { self.passed })
    }

    /// Runs on one thread, as a sink must.
    fn keep_top(&mut self, top: usize) {
        let sorter = &self.contest.sorter;
        let mut order: Vec<usize> = (0..self.kept.len()).collect();
        order.sort_by_cached_key(|&at| sorter.key(&self.kept.get(at)));
        let mut best = self.kept.batch();
        order[..top].iter().for_each(|&at| best.push(self.kept.get(at)));
        let bar = best.iter().last().and_then(|last| sorter.family_place(&last));
        *self.contest.bar.write().expect("no holder panics") = bar;
        self.kept = best;
    }
}

impl<'a> Sink for Collector<'a> {
    type Batch = FilteredBatch<'a, Contenders>;
    type Error = Infallible;

    fn batch(&self) -> Self::Batch {
        let (contest, patterns) = (Arc::clone(&self.contest), self.kept.batch());
        let contenders = Contenders { contest, bar: None, patterns, passed: 0 };
        FilteredBatch::new(&self.narrowing.steps, contenders)
    }

    fn take(&mut self, batch: &mut Self::Batch) -> Result<(), Infallible> {
        let contenders = batch.hand_over();
        self.passed = self.passed.saturating_add(std::mem::take(&mut contenders.passed));
        self.kept.take(&mut contenders.patterns)?;
        let steps = &self.narrowing.steps;
        if let Some(top) = steps.top
            && !steps.compares_rules()
            && self.kept.len() / 2 > top.saturating_add(Self::SLACK)
        {
            self.keep_top(top);
        }
        Ok(())
    }

    fn excess_bytes(&self) -> usize {
        self.kept.excess_bytes()
    }
}

/// The patterns of a batch that may be among the top ones.
#[derive(Clone, Debug)]
pub struct Contenders {
    contest: Arc<Contest>,
    /// The contest's bar when this batch last looked. It only ever gets harder to pass.
    bar: Option<u64>,
    patterns: Patterns,
    passed: u128,
}

impl Batch for Contenders {
    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        self.passed = self.passed.saturating_add(family.size());
        if let Some(place) = self.contest.sorter.family_place(&family.base) {
            if self.bar.is_some_and(|bar| place >= bar) {
                return;
            }
            if self.patterns.is_empty() {
                self.bar = *self.contest.bar.read().expect("no holder panics");
            }
        }
        Batch::push(&mut self.patterns, family);
    }

    fn bytes(&self) -> usize {
        self.patterns.bytes()
    }
}
