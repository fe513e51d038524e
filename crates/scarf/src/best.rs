//! The best rules so far, which all threads share.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cooccur_stats::Counts;

use crate::clauses::Variable;
use crate::lift;
use crate::rule::rule_text;

/// A clause by the position of its variable, and its own among the variable's clauses.
pub(crate) type ClauseId = (usize, usize);

/// A rule that reaches the thresholds. The least is the best.
#[derive(Debug)]
pub(crate) struct Found {
    pub lhs: Vec<Vec<ClauseId>>,
    pub rhs: ClauseId,
    pub counts: Counts,
    pub text: String,
}

impl Found {
    /// The clauses of each group must be in table order. Empty groups are dropped.
    pub(crate) fn new(
        mut lhs: Vec<Vec<ClauseId>>,
        rhs: ClauseId,
        counts: Counts,
        variables: &[Variable],
    ) -> Self {
        lhs.retain(|group| !group.is_empty());
        lhs.sort_unstable_by_key(|group| (group.len(), group[0]));
        let text = |&(variable, clause): &ClauseId| variables[variable].text(clause);
        let text = rule_text(lhs.iter().map(|group| group.iter().map(text).collect()), &text(&rhs));
        Self { lhs, rhs, counts, text }
    }

    fn tie_breaker(&self) -> impl Ord {
        (self.lhs.iter().map(Vec::len).sum::<usize>(), &self.text, &self.lhs, self.rhs)
    }
}

/// The order of rules as far as their counts tell it: by lift, then by support.
pub(crate) fn rank(a: Counts, b: Counts) -> Ordering {
    lift::compare(b, a).then(b.both.cmp(&a.both))
}

impl Ord for Found {
    fn cmp(&self, other: &Self) -> Ordering {
        rank(self.counts, other.counts).then_with(|| self.tie_breaker().cmp(&other.tie_breaker()))
    }
}

impl PartialOrd for Found {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Found {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Found {}

/// The best distinct rules so far.
pub(crate) struct Best {
    rules: Mutex<BTreeSet<Found>>,
    room: usize,
    /// The bits of [`Best::floor`].
    floor: AtomicU64,
}

impl Best {
    pub(crate) fn new(room: usize, min_lift: f64) -> Self {
        Self { rules: Mutex::default(), room, floor: min_lift.to_bits().into() }
    }

    /// The lift below which no rule gets in. It only rises.
    #[inline]
    pub(crate) fn floor(&self) -> f64 {
        f64::from_bits(self.floor.load(Relaxed))
    }

    /// Whether a rule with these counts could get in.
    pub(crate) fn has_room_for(&self, counts: Counts) -> bool {
        let rules = self.lock();
        let worst = rules.last().filter(|_| rules.len() == self.room);
        worst.is_none_or(|worst| rank(counts, worst.counts).is_le())
    }

    /// Returns the number of rules that are held.
    pub(crate) fn add(&self, rule: Found) -> usize {
        let mut rules = self.lock();
        rules.insert(rule);
        if rules.len() > self.room {
            rules.pop_last();
        }
        if let Some(worst) = rules.last().filter(|_| rules.len() == self.room) {
            self.floor.store(worst.counts.lift().to_bits(), Relaxed);
        }
        rules.len()
    }

    pub(crate) fn into_rules(self) -> BTreeSet<Found> {
        self.rules.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<Found>> {
        self.rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
