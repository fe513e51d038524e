//! What both searches do: screen every pair cheaply, test the few that are left, and control the
//! false discovery rate.
//!
//! Most pairs have next to no chance of being a result, and would use up the significance level all
//! the same. So half of it goes to the *promising* pairs, which makes this a weighted
//! Benjamini-Hochberg procedure. What makes a pair promising must say nothing about its p-value
//! under the null hypothesis.

use cooccur_patterns::{Control, Stopped};
use cooccur_stats::Discoveries;
use cooccur_transactions::Item;
use rayon::prelude::*;

/// A pair with its p-value so far, which later stages can only raise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<T = ()> {
    pub(crate) items: [Item; 2],
    pub(crate) is_promising: bool,
    pub(crate) p_value: f64,
    pub(crate) figures: T,
}

/// What the screen makes of the pairs of one item.
pub(crate) struct Screened<T = ()> {
    rate: f64,
    tests: Tests,
    candidates: Vec<Candidate<T>>,
}

impl<T> Screened<T> {
    /// Counts a test, and keeps its pair if that could pass.
    #[inline]
    pub(crate) fn add(&mut self, pair: Candidate<T>) {
        self.tests.0[usize::from(pair.is_promising)] += 1;
        self.candidates.extend((pair.p_value <= self.rate).then_some(pair));
    }
}

/// The numbers of ordinary and of promising pairs that are tested.
#[derive(Clone, Copy, Default)]
struct Tests([u64; 2]);

impl Tests {
    /// A pair's p-value over its share of the significance level.
    fn weighted<T>(self, pair: &Candidate<T>) -> f64 {
        let kinds = self.0.iter().filter(|&&tests| tests > 0).count();
        pair.p_value * kinds as f64 * self.0[usize::from(pair.is_promising)] as f64
    }
}

/// A family of tests, and those of them that may still pass.
pub(crate) struct Family<T = ()> {
    tests: Tests,
    rate: f64,
    /// By ascending items.
    candidates: Vec<Candidate<T>>,
    discoveries: Option<Discoveries>,
}

impl<T: Send + Sync> Family<T> {
    /// Runs `screen` on each of the first so many `items`, with one `memory` for each thread.
    pub(crate) fn screen<M>(
        items: Item,
        rate: f64,
        control: &Control,
        memory: impl Fn() -> M + Sync + Send,
        screen: impl Fn(&mut M, Item, &mut Screened<T>) + Sync + Send,
    ) -> Result<Self, Stopped> {
        control.begin("counting pairs", items.into());
        let one = |memory: &mut M, item: Item| {
            control.check()?;
            let mut screened = Screened { rate, tests: Tests::default(), candidates: Vec::new() };
            screen(memory, item, &mut screened);
            control.advance(1);
            Ok(screened)
        };
        // The first items cost by far the most, so the threads take one at a time.
        let parts = (0..items).par_bridge().map_init(memory, one).collect::<Result<Vec<_>, _>>()?;
        let tests = Tests([0, 1].map(|kind| parts.iter().map(|part| part.tests.0[kind]).sum()));
        Ok(Self::new(tests, rate, parts.into_iter().flat_map(|part| part.candidates).collect()))
    }

    /// Keeps the candidates that pass. No other could later, as higher p-values only lower the
    /// threshold.
    fn new(tests: Tests, rate: f64, mut candidates: Vec<Candidate<T>>) -> Self {
        candidates.retain(|it| it.p_value <= rate);
        let mut weighted = Vec::from_iter(candidates.iter().map(|it| tests.weighted(it)));
        weighted.par_sort_unstable_by(f64::total_cmp);
        let discoveries = Discoveries::new(&weighted, 1.0, rate);
        let threshold = discoveries.as_ref().map_or(-1.0, Discoveries::threshold);
        candidates.retain(|it| tests.weighted(it) <= threshold);
        candidates.par_sort_unstable_by_key(|it| it.items);
        Self { tests, rate, candidates, discoveries }
    }

    /// The number of all its tests.
    pub(crate) fn tests(&self) -> u64 {
        self.tests.0.iter().sum()
    }

    /// Whether no candidate is left.
    pub(crate) fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    /// Runs `test` on the candidates of each first item. It gives those that are left.
    pub(crate) fn test<M, U: Send + Sync>(
        &self,
        control: &Control,
        memory: impl Fn() -> M + Sync + Send,
        test: impl Fn(&mut M, &[Candidate<T>]) -> Vec<Candidate<U>> + Sync + Send,
    ) -> Result<Family<U>, Stopped> {
        control.begin("testing pairs", self.candidates.len() as u64);
        let one = |memory: &mut M, alike: &[Candidate<T>]| {
            control.check()?;
            control.advance(alike.len() as u64);
            Ok(test(memory, alike))
        };
        let tasks = self.candidates.chunk_by(|a, b| a.items[0] == b.items[0]).par_bridge();
        let left = tasks.map_init(memory, one).collect::<Result<Vec<_>, _>>()?;
        Ok(Family::new(self.tests, self.rate, left.into_iter().flatten().collect()))
    }

    /// Takes out the candidates that have another explanation, and gives their items.
    pub(crate) fn without(
        self,
        is_explained: impl Fn(&Candidate<T>) -> bool + Sync + Send,
    ) -> (Self, Vec<[Item; 2]>) {
        let (explained, left): (Vec<_>, _) =
            self.candidates.into_par_iter().partition(is_explained);
        (Self::new(self.tests, self.rate, left), explained.iter().map(|it| it.items).collect())
    }

    /// The results, the surest first, each with its precision. Where p-values underflow, the
    /// greater `strength` goes first.
    pub(crate) fn finish(
        self,
        strength: impl Fn(&T) -> f64,
        control: &Control,
    ) -> Result<Vec<(Candidate<T>, f64)>, Stopped> {
        let Self { tests, rate, mut candidates, discoveries } = self;
        control.allow(candidates.len() as u64)?;
        let Some(discoveries) = discoveries else { return Ok(Vec::new()) };
        candidates.sort_by(|a, b| {
            let by_strength = || strength(&b.figures).total_cmp(&strength(&a.figures));
            tests.weighted(a).total_cmp(&tests.weighted(b)).then_with(by_strength)
        });
        let with_precision = |it: Candidate<T>| {
            let false_share = discoveries.q_value(tests.weighted(&it)).min(rate);
            (it, 1.0 - false_share)
        };
        Ok(candidates.into_iter().map(with_precision).collect())
    }
}
