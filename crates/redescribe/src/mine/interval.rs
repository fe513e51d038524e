//! The most accurate interval that meets the support limits, exactly and in a few linear passes.
//!
//! Accuracy is a ratio of two sums over the interval. Whether any interval beats a given accuracy
//! is thus the question of the largest sum of surpluses, and each answer raises the bar until none
//! does (Dinkelbach's method). As an interval widens, one of the two limited counts only rises and
//! the other only falls. So the starts that an end allows form a window that only moves forward,
//! and a monotone queue has the best of them.

use std::ops::Range;

use super::tally::{Goal, Tally};

/// A run of bins.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    /// It starts and ends with bins that make a difference.
    pub tight: Range<usize>,
    /// The same, but stretched to the first and the last bin where that makes no difference.
    pub open: Range<usize>,
    pub tally: Tally,
}

/// Memory that one search hands to the next.
#[derive(Default)]
pub(super) struct Intervals {
    /// The bins that make a difference.
    bins: Vec<usize>,
    /// The sum of the changes before each of those, and the sum of all.
    sums: Vec<Tally>,
    /// Starts, each with the surplus before it, which rises along the queue.
    queue: Vec<(usize, i64)>,
}

impl Intervals {
    /// The best run of `changes` to add to `base`, if any meets the `goal`.
    ///
    /// In the changes, `both` is never negative and `neither` is never positive; if `negated`, it
    /// is the other way round.
    pub(super) fn best(
        &mut self,
        base: Tally,
        changes: &[Tally],
        negated: bool,
        mut goal: Goal,
    ) -> Option<Span> {
        if !could_beat(base, changes, &goal) {
            return None;
        }
        self.sum_up(changes);
        let mut best = None;
        while let Some(run) = self.largest_surplus(base, negated, &goal) {
            let tally = base + self.sums[run.end] - self.sums[run.start];
            goal.bar = tally.accuracy();
            best = Some((run, tally));
        }
        let (Range { start, end }, tally) = best?;
        let tight = self.bins[start]..self.bins[end - 1] + 1;
        let open_start = if start == 0 { 0 } else { tight.start };
        let open_end = if end == self.bins.len() { changes.len() } else { tight.end };
        Some(Span { tight, open: open_start..open_end, tally })
    }

    fn sum_up(&mut self, changes: &[Tally]) {
        self.bins.resize(changes.len(), 0);
        self.sums.resize(changes.len() + 1, Tally::default());
        let (mut kept, mut sum) = (0, Tally::default());
        // Whether a bin is empty is hard to predict, so each is written and perhaps overwritten.
        for (bin, &change) in changes.iter().enumerate() {
            sum += change;
            (self.bins[kept], self.sums[kept + 1]) = (bin, sum);
            kept += usize::from(change.shared | change.union | change.both | change.neither != 0);
        }
        self.bins.truncate(kept);
        self.sums.truncate(kept + 1);
    }

    /// The run within the limits that is furthest above the bar, if one is above it.
    fn largest_surplus(&mut self, base: Tally, negated: bool, goal: &Goal) -> Option<Range<usize>> {
        let slack = |tally: Tally| {
            let both = i64::from(tally.both) - goal.min_both;
            let neither = i64::from(tally.neither) - goal.min_neither;
            if negated { (neither, both) } else { (both, neither) }
        };
        let Self { sums, queue, .. } = self;
        queue.clear();
        let (mut front, mut next_start, mut most, mut best) = (0, 0, 0, None);
        for (end, &sum) in sums.iter().enumerate().skip(1) {
            let reach = base + sum;
            let is_wide_enough = |start: usize| slack(reach - sums[start]).0 >= 0;
            let is_too_wide = |start: usize| slack(reach - sums[start]).1 < 0;
            while next_start < end && is_wide_enough(next_start) {
                let before = sums[next_start].surplus(goal.bar);
                while queue.len() > front && queue[queue.len() - 1].1 >= before {
                    queue.pop();
                }
                queue.push((next_start, before));
                next_start += 1;
            }
            while queue.get(front).is_some_and(|&(start, _)| is_too_wide(start)) {
                front += 1;
            }
            if let Some(&(start, before)) = queue.get(front)
                && reach.surplus(goal.bar) - before > most
            {
                (most, best) = (reach.surplus(goal.bar) - before, Some(start..end));
            }
        }
        best
    }
}

/// Whether any run is above the bar, whatever the limits. Most variables fail this cheaper test.
fn could_beat(base: Tally, changes: &[Tally], goal: &Goal) -> bool {
    let (mut sum, mut least, mut most) = (0, 0, 0);
    for change in changes {
        sum += change.surplus(goal.bar);
        least = sum.min(least);
        most = (sum - least).max(most);
    }
    base.surplus(goal.bar) + most > 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::parts::Ratio;

    proptest! {
        #[test]
        fn no_interval_beats_the_one_found(
            bins in prop::collection::vec((0..4, 0..4), 1..40),
            (fixed, negated) in ((0..9, 0..9), any::<bool>()),
            (bar, min_both, min_neither) in (0..8_i64, 0..30_i64, 0..30_i64),
        ) {
            // Each bin has so many entities for which the other query is true, and false.
            let outside = |&(yes, no)| Tally { union: yes, neither: no, ..Tally::default() };
            let inside = |&(yes, no)| Tally { shared: yes, union: yes + no, both: yes, neither: 0 };
            let side = |bin, is_in: bool| if is_in == negated { outside(bin) } else { inside(bin) };
            let tally = |run: Range<usize>| {
                let all = bins.iter().enumerate().map(|(at, bin)| side(bin, run.contains(&at)));
                all.fold(inside(&fixed), |sum, tally| sum + tally)
            };
            let changes = Vec::from_iter(bins.iter().map(|bin| side(bin, true) - side(bin, false)));
            let goal = Goal { bar: Ratio::new(bar, 10), min_both, min_neither };

            let runs = (0..bins.len()).flat_map(|start| (start + 1..=bins.len()).map(move |end| start..end));
            let runs = runs.filter(|run| bins[run.clone()].iter().any(|&bin| bin != (0, 0)));
            let best = runs.map(tally).filter(|&it| goal.is_met(it)).map(Tally::accuracy).max();
            let found = Intervals::default().best(tally(0..0), &changes, negated, goal);
            prop_assert_eq!(found.as_ref().map(|span| span.tally.accuracy()), best);
            if let Some(span) = found {
                prop_assert!(goal.is_met(span.tally));
                prop_assert_eq!([tally(span.tight), tally(span.open)], [span.tally; 2]);
            }
        }
    }
}
