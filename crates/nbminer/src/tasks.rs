//! Dividing uneven work among threads that keep their own memory.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cooccur_patterns::Stopped;
use rayon::prelude::*;

const TASKS_PER_THREAD: usize = 512;

/// Ranges that threads take one after another.
pub(crate) struct Tasks {
    bounds: Vec<usize>,
    taken: AtomicUsize,
}

impl Tasks {
    pub(crate) fn even(len: usize) -> Self {
        let step = len.div_ceil(TASKS_PER_THREAD * rayon::current_num_threads()).max(1);
        Self { bounds: (0..len).step_by(step).chain([len]).collect(), taken: 0.into() }
    }

    pub(crate) fn by_weight(weights: &[u32]) -> Self {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let share = total / (TASKS_PER_THREAD * rayon::current_num_threads()) as u64;
        let (mut bounds, mut weight) = (vec![0], 0);
        for (at, &next) in weights.iter().enumerate() {
            weight += u64::from(next);
            if weight > share || at + 1 == weights.len() {
                bounds.push(at + 1);
                weight = 0;
            }
        }
        Self { bounds, taken: 0.into() }
    }

    pub(crate) fn next(&self) -> Option<Range<usize>> {
        let task = self.taken.fetch_add(1, Relaxed);
        Some(*self.bounds.get(task)?..*self.bounds.get(task + 1)?)
    }
}

/// Runs `work` once for each thread, so that each sets up its memory only once.
pub(crate) fn on_each_thread<T: Send>(
    work: impl Fn() -> Result<T, Stopped> + Sync,
) -> Result<Vec<T>, Stopped> {
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(|_| work()).collect()
}
